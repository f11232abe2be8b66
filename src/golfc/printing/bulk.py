"""Refuses a document too large to lay out, since typst would take minutes and gigabytes."""

from golfc.diagnostics import refusal

# An entry is a cell, a symbol or a line of text, and takes typst about 120 kB.
MOST_ENTRIES = 10_000
_CHARACTERS_AN_ENTRY = 30
_ENTRIES_A_CHART = 15


def require_printable(document: object) -> None:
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
