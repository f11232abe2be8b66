"""Described holes, where each figure stands beside its word: `Hole 1: par 4, 372 yards`."""

import re
from collections import Counter

from golfc.importing import words
from golfc.importing.labels import FACTS, Vocabulary
from golfc.importing.series import HoleCell, Panel, Series
from golfc.importing.table import CardTable

PAR = re.compile(r"\bpar[ :=-]*\d\b(?!\W+\d\b)", re.IGNORECASE)
_HOLE = re.compile(r"(?i)\W*(?:hole|no\.?|#)? ?(\d{1,3})(?:st|nd|rd|th)?\b(?! ?(y|yds?|yards|m)\b)")
# A figure with any unit after it. `Yards: 372` has its unit before it.
_FIGURE = re.compile(r"(?i)(\d+(?:/\d+)?(?: ?(?:y|yds?|yards|m|metres|meters)\b(?! ?[:=]))?)")
_PUNCTUATION = ' \t-–—:=.,;|*()"“”'


def describes_a_hole(text: str) -> bool:
    return bool(_HOLE.match(text) and PAR.search(text))


def panels_described(table: CardTable) -> list[Panel]:
    panels: list[Panel] = []
    found: dict[tuple[str, int], Series] = {}
    has_pars = any(PAR.search(" ".join(line)) for line in table.rows)
    for hole, rows, said in _holes(table) if has_pars else []:
        if not panels or hole <= panels[-1].holes[-1]:
            numbers = Series(table.label("Hole"), [f"{table.row_name(rows[0])} onwards"])
            panels.append(Panel([], [], [], numbered_by=numbers))
            found = {}
        panels[-1].holes.append(hole)
        panels[-1].rows += rows
        seen: Counter[str] = Counter()
        for label, text in said:
            seen[label.lower()] += 1
            if (key := (label.lower(), seen[label.lower()])) not in found:
                found[key] = Series(table.label(label), [f"{table.row_name(rows[0])} onwards"])
                panels[-1].series.append(found[key])
            found[key].cells[hole] = HoleCell(text, table.row_name(rows[0]))
            found[key].spots |= {
                (table.row_name(r), c) for r in rows for c in range(len(table.rows[r]))
            }
    return panels


def _holes(table: CardTable) -> list[tuple[int, list[int], list[tuple[str, str]]]]:
    """Each hole that is given a par: its number, its rows, and its labelled cells."""
    holes: list[tuple[int, list[int], list[tuple[str, str]]]] = []
    for row, line in enumerate(table.rows):
        par = next((at for at, text in enumerate(line) if PAR.search(text)), 0)
        starts = [
            (at, hole) for at, text in enumerate(line[: par + 1]) if (hole := _HOLE.match(text))
        ]
        if starts:
            at, hole = starts[-1]
            rest = ", ".join([line[at][hole.end() :], *line[at + 1 :]])
            holes.append((int(hole[1]), [row], _labelled(rest, table.label)))
        elif (
            holes
            and (said := _labelled(", ".join(line), table.label))
            and all(label not in ("", "Name") for label, _ in said)
        ):
            # A club's guide gives each fact a line under its hole's.
            holes[-1][1].append(row)
            holes[-1][2].extend(said)
    return [h for h in holes if h[0] and any(PAR.search(f"{x} {n}") for x, n in h[2])]


def _labelled(text: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each figure, labelled by the words before it or by its unit, and any name."""
    *parts, last = _FIGURE.split(text)
    said, names = [], []
    for before, figure in zip(parts[::2], parts[1::2], strict=True):
        before = before.strip(_PUNCTUATION)
        spelt = re.split(r"[,;:|(–—]| - ", before)[-1].split()
        if not all(vocabulary(word).is_known or words.fold(word) in words.FILLER for word in spelt):
            spelt = [word for word in spelt[-1:] if vocabulary(word).kind in FACTS]
        names.append(before.removesuffix(" ".join(spelt)).strip(_PUNCTUATION))
        said.append((" ".join(spelt) or ("Length" if figure[-1].isalpha() else ""), figure))
    return said + [("Name", name) for name in filter(None, [*names, last.strip(_PUNCTUATION)])][:1]
