"""Runs typst on the templates. Data goes in as JSON, so users' text is never markup."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import typst

from golfc import shipped
from golfc.describe.text import plain
from golfc.diagnostics import Diagnostic, GolfError, Source, Span, refusal
from golfc.english import listed
from golfc.printing.paper import imposition

FileKind = Literal["pdf", "svg", "png"]
# A folder that typst can read, and the families in it to print with.
Font = tuple[str, list[str]]

_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{(\w+)\}")
# A string in a course, short of its closing quote.
_STRING = r'"(?:[^"\\\n]|\\.)*'
_MOST_NAMED = 5
# A booklet's rules and card are set smaller, in these steps, while it has too many pages.
_ZOOMS = ("1", "0.85", "0.72")
LOGO_BYTES = 5 * 1024**2
# An entry is a cell, a symbol or a line of text, and takes typst about 120 kB.
MOST_ENTRIES = 10_000
_CHARACTERS_AN_ENTRY = 30
_ENTRIES_A_CHART = 15


def typeset(
    data: dict[str, Any],
    kind: FileKind,
    *,
    fonts: Sequence[Font] = (),
    dpi: int = 150,
    logo: bytes | None = None,
    sources: Iterable[Source] = (),
) -> list[bytes]:
    """One PDF, or a picture for each page. An error points into `sources` if it can."""
    _require_printable(data)
    families = [family for _, named in fonts for family in named]
    inputs = {"data": json.dumps(_printable({**data, "fonts": families}))}
    if logo is not None:
        inputs["logo"] = _usable_logo(logo)
    try:
        tried = []
        for zoom in _ZOOMS:
            compiler, pdf = _compiled(inputs | {"zoom": zoom}, [folder for folder, _ in fonts])
            tried.append(pdf)
            if "booklet" not in data or _pages_in(pdf) <= data["booklet"]["most_pages"]:
                break
    except typst.TypstError as error:
        raise _refusal(error, list(sources)) from None
    if "booklet" in data:
        compiler = _imposer(min(tried, key=_pages_in), data)
    elif kind == "pdf":
        return [pdf]
    pages = compiler.compile(format=kind, ppi=dpi, timestamp=0, pdf_tags=False)
    assert pages is not None
    return [pages] if isinstance(pages, bytes) else pages


def _compiled(inputs: dict[str, str], folders: list[str]) -> tuple[typst.Compiler, bytes]:
    """The machine's own fonts are a last resort, so that most cards are the same everywhere."""

    def attempt(*, installed: bool) -> tuple[typst.Compiler, bytes]:
        fonts = typst.Fonts(installed, True, [*folders])
        template = shipped.TEMPLATES / "main.typ"
        compiler = typst.Compiler(template, font_paths=fonts, sys_inputs=inputs)
        return compiler, _archival_pdf(compiler)

    try:
        return attempt(installed=False)
    except typst.TypstError as error:
        if not _NO_GLYPH.search(error.diagnostic):
            raise
    return attempt(installed=True)


def _archival_pdf(compiler: typst.Compiler) -> bytes:
    """Only PDF/A refuses to print a box for a character, so pictures are made after one."""
    pdf = compiler.compile(format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _imposer(pdf: bytes, data: dict[str, Any]) -> typst.Compiler:
    """Sets a booklet's pages two to a side. typst cannot reorder the pages that it lays out."""
    plan = {
        "title": _printable(data["title"]),
        "paper": data["paper"],
        "sides": imposition(_pages_in(pdf)),
    }
    inputs = {"plan": json.dumps(plan), "pages": _as_input(pdf)}
    fonts = typst.Fonts(False, False)
    return typst.Compiler(shipped.TEMPLATES / "imposed.typ", font_paths=fonts, sys_inputs=inputs)


def _pages_in(pdf: bytes) -> int:
    """The root of the page tree counts them all, and no branch counts more."""
    return max(map(int, re.findall(rb"/Type\s*/Pages\s*/Count (\d+)", pdf)))


def _as_input(data: bytes) -> str:
    """typst takes only text."""
    return json.dumps(list(data), separators=(",", ":"))


def _usable_logo(logo: bytes) -> str:
    hint = f"Give a PNG, JPEG or SVG picture of at most {LOGO_BYTES // 1024**2} MB."
    if len(logo) > LOGO_BYTES:
        raise refusal("bad-logo", "The logo is too large.", hint)
    inputs = {"logo": _as_input(logo)}
    trial = b"#image(bytes(json(bytes(sys.inputs.logo))), width: 1cm, height: 1cm)"
    try:
        _archival_pdf(typst.Compiler(trial, font_paths=typst.Fonts(False), sys_inputs=inputs))
    except typst.TypstError:
        raise refusal("bad-logo", "The logo is not a picture that can be printed.", hint) from None
    return inputs["logo"]


def _printable(data: object) -> object:
    if isinstance(data, str):
        return unicodedata.normalize("NFC", plain(data))
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(item) for item in data] if isinstance(data, list | tuple) else data


def _refusal(error: typst.TypstError, sources: Sequence[Source]) -> GolfError:
    written = _NO_GLYPH.findall(error.diagnostic)
    found = dict.fromkeys(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) for text in written)
    # The invisible joiners inside an emoji are not worth naming beside it.
    missing = [text for text in found if text.isprintable()] or list(found)
    if not missing:
        hint = "If you gave --font, try another font."
        return refusal("cannot-typeset", f"The card cannot be made: {error.message}.", hint)
    named = [_named(text) for text in missing[:_MOST_NAMED]]
    if len(missing) > _MOST_NAMED:
        named.append(f"{len(missing) - _MOST_NAMED} more")
    them = "it" if len(missing) == 1 else "them"
    hint = (
        f"Use other characters, install a font that has {them}, or give one with --font: a .ttf or "
        ".otf file, or a folder."
    )
    message = f"No installed font can print {listed(named)}."
    span = next(filter(None, (_written(text, sources) for text in missing)), None)
    return GolfError([Diagnostic("missing-glyph", message, span, hint)])


def _written(text: str, sources: Sequence[Source]) -> Span | None:
    """Where the text first comes outside a comment."""
    pattern = re.compile(rf"""^(?:[^"#\n]|{_STRING}")*?(?:{_STRING}?)?({re.escape(text)})""", re.M)
    for source in sources:
        if text in source.text and (found := pattern.search(source.text)):
            return Span(source, *found.span(1))
    return None


def _named(text: str) -> str:
    return f"{text} ({' '.join(f'U+{ord(character):04X}' for character in text)})"


def _require_printable(document: object) -> None:
    """The size limit: past it, typst would take minutes and gigabytes."""
    if (entries := _entries(document)) > MOST_ENTRIES:
        message = (
            f"There is too much to print: about {entries:,} cells and lines of text, and the "
            f"limit is {MOST_ENTRIES:,}."
        )
        hint = "Leave out --kit, or use fewer or shorter notes, rules, hazards and tee sets."
        raise refusal("too-much-to-print", message, hint)


def _entries(data: object, key: str = "") -> int:
    if isinstance(data, str):
        # Pictures are limited by the sheets that they take.
        return 1 if data.startswith("<svg") else -(-len(data) // _CHARACTERS_AN_ENTRY)
    if isinstance(data, dict):
        return sum(_entries(value, name) for name, value in data.items())
    if not isinstance(data, list | tuple):
        return 0
    each = {"charts": _ENTRIES_A_CHART, "symbols": 1}.get(key, 0)
    return sum(each + _entries(item) for item in data)
