"""JSON exports: a table for each list of holes or of figures, with its course and tee beside it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from golfc.diagnostics import refusal
from golfc.importing import cells
from golfc.importing.labels import FACTS, Vocabulary, split_words, title_in
from golfc.importing.table import CELLS, COLUMNS, CardTable, table_of, too_large
from golfc.importing.words import TEE_NAMES

_DEPTH = 30
_WRAPPINGS = ("node", "data", "attributes", "fields", "properties")
# Comments, and the fence round JSON that was copied from a chat or a wiki.
_REMARKS = re.compile(r"(?m)^[ \t]*(```|//|#).*")
# Numbers are kept as they were written.
_Json = str | bool | None | list["_Json"] | dict[str, "_Json"]
_Said = list[tuple[str, str]]
_Rows = list[list[str]]


def is_export(text: str) -> bool:
    return bool(re.match(r"\s*(\[\s*\[|(\[\s*)?\{\s*([\"'}]|\w+:))", _REMARKS.sub("", text)))


def export_tables(text: str, vocabulary: Vocabulary) -> Iterator[CardTable]:
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
    )
    text, values, end, room = _REMARKS.sub("", text), [], 0, CELLS
    if text.count(",") > CELLS:
        raise too_large(f"{CELLS:,} cells")
    try:
        # JSON Lines has one value after another.
        while start := re.compile(r"\S").search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        message = f"The JSON is broken at line {error.lineno}, column {error.colno}."
        raise refusal("unreadable-json", message, "Correct it there, or export it again.") from None
    except RecursionError:
        raise too_large(f"{_DEPTH} levels of nesting") from None
    whole = _plain(values if values[1:] else values[0], _DEPTH, vocabulary)
    for path, rows in _lists(whole, "", "", [], vocabulary):
        table = table_of(rows, vocabulary)
        if (room := room - sum(map(len, table.rows))) < 0:
            raise too_large(f"{CELLS:,} cells")
        yield replace(table, path=path.lstrip(".") or "the file")


def _object(pairs: list[tuple[str, _Json]]) -> _Json:
    found: dict[str, _Json] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            message = f'One object in the JSON gives "{cells.tidy(key)}" twice.'
            raise refusal("unreadable-json", message, "Delete or rename one of the two.")
    return found


def _plain(value: _Json, depth: int, label: Vocabulary) -> _Json:
    """With text for every scalar, and a list for an object whose keys number the holes."""
    if depth < 0:
        raise too_large(f"{_DEPTH} levels of nesting")
    if isinstance(value, list):
        return [_plain(item, depth - 1, label) for item in value]
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    items = {key: _plain(item, depth - 1, label) for key, item in value.items()}
    holes = {(cells.hole(key) or (-int(key != "0"), ""))[0]: item for key, item in items.items()}
    if len(holes) < max(len(items), 3) or -1 in holes or _holds_holes(holes[min(holes)], label):
        return items
    first = 0 if 0 in holes else 1 if min(holes) != 10 else 10
    return [holes.get(hole, "") for hole in range(first, max(holes) + 1)]


def _holds_holes(value: _Json, label: Vocabulary) -> bool:
    """Whether it is a course, a tee or a wrapping for one, and not a single hole."""
    if not isinstance(value, dict):
        return isinstance(value, list) and (
            len(value) >= 9 or any(_holds_holes(item, label) for item in value)
        )
    if any(label(k).kind == "par" and cells.is_par(str(v)) for k, v in value.items()):
        return False
    return any(
        (label(key).kind == "hole" and isinstance(item, list))
        # A hole may have as many tees as a nine has holes.
        or _holds_holes(
            item[:8] if label(key).kind == "tee" and isinstance(item, list) else item, label
        )
        for key, item in value.items()
    )


def _lists(
    value: _Json, path: str, key: str, said: _Said, label: Vocabulary
) -> Iterator[tuple[str, _Rows]]:
    """`said` has the cells, from the objects round this value, that say whose holes these are."""
    if isinstance(value, dict):
        yield from _lists_within(value, path, key, said, label)
    elif not isinstance(value, list) or not value:
        return
    elif all(map(_is_row, value)):
        yield path, [list(map(str, row)) for row in value if isinstance(row, list)]
    elif label(key).kind != "hole" and any(_holds_holes(item, label) for item in value):
        for at, item in enumerate(value):
            yield from _lists(item, f"{path}[{at}]", key, said, label)
    else:
        entries = [dict(_cells(item, "", label)) for item in value]
        kinds = {label(name).kind for name in entries[0]}
        if not kinds & {"hole", "number"} and (len(value) >= 9 or label(key).kind == "hole"):
            entries = [
                {"hole, by position": str(at)} | entry for at, entry in enumerate(entries, 1)
            ]
        names = list(dict.fromkeys(name for entry in entries for name in entry))
        if (len(names) + len(said)) * len(entries) > CELLS:
            raise too_large(f"{CELLS:,} cells")
        rows = (
            [*(text for _, text in said), *(e.get(name, "") for name in names)] for e in entries
        )
        yield path, [[*(name for name, _ in said), *names], *rows]


def _lists_within(
    value: dict[str, _Json], path: str, key: str, said: _Said, label: Vocabulary
) -> Iterator[tuple[str, _Rows]]:
    whose = "tee" if label(key).kind == "tee" or label(key).names_a_tee else "course"
    scalars = {name: item for name, item in value.items() if isinstance(item, str) and item}
    for name, text in list(scalars.items())[:COLUMNS]:
        if label(name).kind in ("course", "tee", "gender", "unit"):
            said = [(name, text), *said] if label(name).kind == "tee" else [*said, (name, text)]
        elif label(name).kind == "name" and not label(name).tee and label(key).kind != "ignore":
            said = [(whose, text), *said] if whose == "tee" else [*said, (whose, text)]
    # A record such as {"par1": 4, "par2": 3, …} is a table of one row.
    if sum(map(str.isdigit, scalars.values())) >= 9:
        yield from _lists([{**scalars}], path, "", said, label)
    # Lists of figures that are as long as one another are the columns of one table.
    within = f"{key} " if label(key).kind in FACTS else ""
    columns = {within + n: v for n, v in value.items() if isinstance(v, list) and _is_row(v)}
    for count in dict.fromkeys(map(len, columns.values())):
        holes: _Json = [
            {n: v[at] for n, v in columns.items() if len(v) == count} for at in range(count)
        ]
        yield from _lists(holes, path, "", said, label)
    # A key may be a name itself: {"Old": [...], "New": [...]} or {"tees": {"blue": ...}}.
    others = {name: item for name, item in value.items() if within + name not in columns}
    names = [n for n, item in others.items() if label(n).tee and _holds_holes(item, label)]
    # The first tee is the default, and the order of keys says nothing about men's and women's.
    for name, item in sorted(others.items(), key=lambda pair: label(pair[0]).gender == "women"):
        more = []
        if name in names and (whose == "tee" or not cells.stretch(" ".join(split_words(name)))):
            kind = "gender" if label(name).gender else "tee" if label(name).names_a_tee else whose
            more = [(kind, name)] if kind != "course" or (names[1:] and title_in([name])) else []
        yield from _lists(item, f"{path}.{name}", name, said + more, label)


def _is_row(value: _Json) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _cells(value: _Json, words: str, label: Vocabulary) -> Iterator[tuple[str, str]]:
    """One entry's scalars, each labelled by the keys or the tee's name that lead to it."""
    if isinstance(value, list):
        for at, item in enumerate(value, 1):
            yield from _cells(item, f"{words} {at}", label)
    elif isinstance(value, dict):
        has_figures = words and any(label(key).kind in FACTS for key in value)
        names = {k: str(v) for k, v in value.items() if has_figures and _is_a_name(k, v, label)}
        said = [text.lower() for text in names.values() if not text.isdigit()]
        words = " ".join(dict.fromkeys(said or [f"tee {text}" for text in names.values()])) or words
        for key, item in value.items():
            path = words if key in _WRAPPINGS else f"{words} {key}".strip()
            yield from () if key in names else _cells(item, path, label)
    elif value:
        yield words, str(value)


def _is_a_name(key: str, value: _Json, label: Vocabulary) -> bool:
    """Whether it says which tee an object is for. Holes need not list their tees in one order."""
    if not isinstance(value, str) or not value[:1].isalnum():
        return False
    if value[0].isdigit():
        return label(key).kind == "tee" and label(key).tee_words == {"id"}
    return label(key).kind in ("tee", "name", "gender") or bool(label(value).tee_words & TEE_NAMES)
