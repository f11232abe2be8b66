"""Building: lays the parts out, has Pyodide compile them, and packs them beside the page."""

import gzip
import json
import os
import re
import tarfile
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from golfc import shipped, workbench
from golfc.check.examine import OpenCourse
from golfc.diagnostics import GolfError, Source, refusal
from golfc.files import MemoryFiles
from golfc.host.disk import DISK, write_whole
from golfc.studio.session import QUICK, Session, Texts
from golfc.studio.site import parts

Files = dict[str, bytes]

_MANIFEST = "site.json"
# Some hosts do not know that .mjs is JavaScript.
_RUNTIME = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
_RUNTIME |= {name: name for name in ("pyodide.asm.wasm", "pyodide-lock.json")}
# A part smaller than this is kept for use offline, whether or not it has been needed yet.
_SMALL_PART = 1024**2
_STDLIB = "python_stdlib.zip"
# Of golfc, what has no place in a browser.
_LEFT_OUT = (
    "__main__.py", "cli/", "terminal/", "editor/stdio.py", "studio/page/", "studio/preview/",
    "studio/site/", "studio/folder.py", "studio/routes.py", "studio/server.py", "_shipped/",
)  # fmt: skip
_LICENCE = re.compile(r"dist-info/.*(LICEN[CS]E|COPYING)")
_RULE = f"\n{'-' * 72}\n\n"
_NOTICE = (
    f"{_RULE}Pyodide {{}} is under the Mozilla Public License 2.0. It holds CPython, under the "
    "Python Software Foundation's licence.\n"
)


def front_page(opened: OpenCourse) -> Texts:
    """A course and its libraries, by their paths from the nearest folder that holds them all."""
    compiled = opened.compiled
    sources = [compiled.source, *map(DISK.read, compiled.used_files)]
    paths = [os.path.abspath(source.name) for source in sources]  # noqa: PTH100 (links stay)
    root = os.path.commonpath([Path(path).parent for path in paths])
    files = {DISK.relative(path, root): s.text for path, s in zip(paths, sources, strict=True)}
    path = next(iter(files))
    try:
        workbench.open_source(Source(path, files[path]), MemoryFiles(files))
    except GolfError:
        message = f"{compiled.source.name} uses a library by its place on this computer."
        hint = "Write each `use` as a path from the file that it is in."
        raise refusal("cannot-build", message, hint) from None
    return {"path": path, "files": files}


def build(folder: Path, front: Texts | None, say: Callable[[str], None]) -> Path:
    """Writes the site in a folder that is new, empty or an earlier site. Gives its zip file."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100
    archive = folder.with_name(f"{folder.name}.zip")
    earlier = _earlier_files(folder, archive)
    node = parts.program("node")
    say("Fetching the parts.")
    fetched = parts.fetched()
    say("Compiling them.")
    files = _site(*_packed(fetched, node), front)
    try:
        for path in files:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        # The manifest goes first, so that a build that is cut short can be done again.
        for path in sorted(files, key=lambda path: path != _MANIFEST):
            write_whole(folder / path, files[path])
        for path in earlier - files.keys():
            (folder / path).unlink()
        for inner in folder.glob("python-*/"):
            if not any(inner.iterdir()):
                inner.rmdir()
    except OSError as error:
        message = f"{folder} cannot be written: {error.strerror or error}."
        raise refusal("cannot-write", message, "Choose a folder that you may write to.") from None
    write_whole(archive, _zipped(files))
    return archive


def _earlier_files(folder: Path, archive: Path) -> set[str]:
    """What an earlier build wrote there. Nothing else is ever written over or removed."""
    hint = "Choose a name that is free."
    present = set(_tree(folder))
    try:
        if archive.exists():
            with ZipFile(archive) as zipped:
                zipped.getinfo(_MANIFEST)
    except (OSError, KeyError, BadZipFile):
        raise refusal("file-exists", f"{archive} already exists.", hint) from None
    try:
        own = json.loads((folder / _MANIFEST).read_bytes())["golfc_files"] if present else []
    except (OSError, ValueError, LookupError, TypeError):
        raise refusal("file-exists", f"{folder} has other files in it.", hint) from None
    if folder.is_file():
        raise refusal("file-exists", f"{folder} already exists, and is not a folder.", hint)
    return present.intersection(own)


def _packed(fetched: Mapping[str, bytes], node: str) -> tuple[Files, dict[str, Files]]:
    """Pyodide's own files, and each part's."""
    with tarfile.open(fileobj=BytesIO(fetched["pyodide"])) as tar:
        streams = {name: tar.extractfile(f"package/{name}") for name in (*_RUNTIME, _STDLIB)}
        runtime = {name: stream.read() for name, stream in streams.items() if stream}
    contents = {
        name: {path: data for wheel in part["wheels"] for path, data in _unzipped(fetched[wheel])}
        for name, part in parts.PINS["parts"].items()
    }
    contents["golfc"] |= _golfc()
    with TemporaryDirectory() as scratch:
        stage = Path(scratch)
        laid = {f"parts/{name}": files for name, files in contents.items()} | {"runtime": runtime}
        for home, files in laid.items():
            for path, data in files.items():
                (file := stage / home / path).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
        parts.run([node, str(parts.HOME / "precompile.mjs")], stage, "Pyodide could not run golfc")
        contents["golfc"] = _read(stage / "parts" / "golfc")
        contents["stdlib"] = dict(_unzipped(runtime[_STDLIB]))
        for name, files in contents.items():
            for path, data in _read(stage / "bytecode" / name).items():
                del files[path.removesuffix("c")]
                files[path] = data
    packed = {new: runtime[old] for old, new in _RUNTIME.items()}
    return packed | {_STDLIB: _zipped(contents.pop("stdlib"))}, contents


def _golfc() -> Files:
    package = shipped.LIBRARY.parent
    paths = (path for path in _tree(package) if "__pycache__" not in path)
    files = {f"golfc/{p}": (package / p).read_bytes() for p in paths if not p.startswith(_LEFT_OUT)}
    for name in ("examples", "grammar", "schemas"):
        files |= {f"golfc/_shipped/{name}/{p}": d for p, d in _read(shipped.folder(name)).items()}
    about = f"Metadata-Version: 2.1\nName: golfc\nVersion: {version('golfc')}\n"
    return files | {f"golfc-{version('golfc')}.dist-info/METADATA": about.encode()}


def _site(runtime: Files, contents: dict[str, Files], front: Texts | None) -> Files:
    """Large files are named after their contents, so that no cache can serve a stale one."""
    files = _read(shipped.STUDIO_PAGE)
    files["index.html"] = files["index.html"].replace(b'host="server"', b'host="browser"')
    files["licences.txt"] += _NOTICE.format(parts.PINS["runtime"]["pyodide"][0]).encode()
    for inner in contents.values():
        for path in filter(_LICENCE.search, inner):
            files["licences.txt"] += f"{_RULE}{path}\n\n".encode() + inner[path]
    home = f"python-{_mark(*runtime.values())}"
    files |= {f"{home}/{name}": data for name, data in runtime.items()}
    shell, listed = [*files.keys() - {"offline.js"}, _MANIFEST], []
    for name, inner in contents.items():
        data = _tarred(inner)
        # A host that saw .gz might have the browser unpack it first.
        files[file := f"{name}-{_mark(data)}.bin"] = data
        shell += [file] * (len(data) < _SMALL_PART)
        modules = sorted({path.partition("/")[0].partition(".")[0] for path in inner})
        words = parts.PINS["parts"][name]["words"]
        listed.append({"file": file, "bytes": len(data), "modules": modules, "words": words})
    hello = {"folder": None, "key": "browser", "front": {"course": front} if front else {}}
    answers = {"hello": hello, "library": json.loads(Session().answer("library", {}))["result"]}
    mark = _mark(json.dumps(answers).encode(), *files.values())
    manifest = {"version": mark, "runtime": home, "parts": listed, "answers": answers}
    manifest |= {"quick": QUICK, "golfc_files": sorted([*files, _MANIFEST])}
    offline = json.dumps({"version": mark, "shell": sorted(shell)})
    files["offline.js"] = f"const SITE = {offline};\n".encode() + files["offline.js"]
    return files | {_MANIFEST: json.dumps(manifest).encode()}


def _mark(*contents: bytes) -> str:
    return sha256(b"".join(contents)).hexdigest()[:10]


def _tree(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def _read(folder: Path) -> Files:
    return {path: (folder / path).read_bytes() for path in _tree(folder)}


def _unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    with ZipFile(BytesIO(data)) as zipped:
        for entry in zipped.infolist():
            if not entry.is_dir() and "/tests/" not in entry.filename:
                yield entry.filename, zipped.read(entry)


def _zipped(files: Files) -> bytes:
    with ZipFile(result := BytesIO(), "w") as zipped:
        for path, data in sorted(files.items()):
            entry = ZipInfo(path)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, data, ZIP_DEFLATED, 0 if path.endswith((".zip", ".bin")) else 4)
    return result.getvalue()


def _tarred(files: Files) -> bytes:
    """A browser can unpack this itself, several times faster than Pyodide can a zip."""
    with tarfile.open(fileobj=(result := BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for path, data in sorted(files.items()):
            entry = tarfile.TarInfo(path)
            entry.size = len(data)
            tar.addfile(entry, BytesIO(data))
    return gzip.compress(result.getvalue(), 4, mtime=0)
