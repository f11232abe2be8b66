"""Precompiling: run once in Pyodide, so that no visitor waits for Python to compile or for lark.

Only modules that the studio imports are compiled, since doing all takes far longer.
Each one's bytecode goes to /stage/bytecode, where the builder finds it.
"""

import marshal
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

STAGE = Path("/stage")
# The flags of bytecode that is never checked against a source, and a hash to match.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
_compiled: dict[str, CodeType] = {}


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    """Importing runs each module's code, which saves compiling it a second time."""
    if event == "exec" and isinstance(code := arguments[0], CodeType):
        _compiled[code.co_filename] = code


def main() -> None:
    sys.addaudithook(_note)
    sys.path += map(str, (STAGE / "parts").iterdir())
    import golfc
    from golfc import shipped
    from golfc.studio.browser import PARSER
    from golfc.syntax import cache

    def keep(key: str, data: bytes) -> None:
        PARSER.write_bytes(data)

    cache.keep = keep
    for name in ("old-course", "hearthrug"):
        golfc.diagnose(shipped.read(shipped.examples()[name]).text)
    for found in pkgutil.walk_packages(golfc.__path__, "golfc."):
        # Some are for what cannot run here, such as shapely.
        with suppress(ModuleNotFoundError):
            import_module(found.name)
    modules: list[Any] = list(sys.modules.values())
    for module in modules:
        path = getattr(module, "__file__", None) or ""
        if path.endswith(".py") and module.__loader__ is not FrozenImporter:
            _write(path, _compiled.get(path) or _compile(module, path))


def _compile(module: Any, path: str) -> CodeType:
    """For one that Pyodide imported before this began."""
    code: CodeType = compile(module.__loader__.get_data(path), path, "exec", dont_inherit=True)
    return code


def _write(path: str, code: CodeType) -> None:
    home, _, inner = path.partition(".zip/")
    name = f"stdlib/{inner}" if inner else home.removeprefix("/stage/parts/")
    file = STAGE / "bytecode" / f"{name}c"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))


if __name__ == "__main__":
    main()
