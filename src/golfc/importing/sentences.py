"""Reads a card typed a hole to a line, each number beside its word: `Hole 1: par 4, 372 yards`."""

import re
from collections.abc import Sequence

_HOLE = re.compile(r"\W*(?:hole|no\.?|#)? ?(\d{1,3})(?:st|nd|rd|th)?\b", re.IGNORECASE)
_UNIT = "(?:y|yds?|yards|m|metres|meters)"
_UNIT_FIRST = re.compile(rf"\b({_UNIT}) ?[:=] ?(\d{{2,3}})\b", re.IGNORECASE)
_FACTS = {
    "Par": re.compile(r"\bpar[ :=-]*(\d)\b", re.IGNORECASE),
    "Length": re.compile(rf"\b(\d{{2,3}} ?{_UNIT})\b", re.IGNORECASE),
    "Index": re.compile(
        r"\b(?:s\.?i\.?|hcp|hdcp|handicap|stroke index|index)[ :=-]*(\d+)", re.IGNORECASE
    ),
}
_PUNCTUATION = ' \t-–—:.,;()"“”'


def sentence_rows(lines: Sequence[str]) -> list[list[str]] | None:
    """The lines as a table, or None unless they are such sentences and every number is placed."""
    rows: list[list[str]] = []
    headed = False
    for line in _gathered(lines):
        hole = _HOLE.match(line[:200])
        if not hole or not _FACTS["Par"].search(line):
            rows.append([line])
            continue
        rest = line[hole.end() : 200]
        facts = [found[1] if (found := fact.search(rest)) else "" for fact in _FACTS.values()]
        for fact in _FACTS.values():
            rest = fact.sub("", rest, count=1)
        if any(map(str.isdigit, rest)):
            return None
        if not headed:
            rows.append(["Hole", *_FACTS, "Name"])
            headed = True
        rows.append([hole[1], *facts, rest.strip(_PUNCTUATION)])
    return rows if headed else None


def _gathered(lines: Sequence[str]) -> list[str]:
    """A club's guide gives each fact a line under its hole's. They are moved up to that line."""
    gathered: list[str] = []
    hole = None
    for line in lines:
        line = _UNIT_FIRST.sub(r"\2 \1", line)
        fact = line.strip(_PUNCTUATION)
        if hole is not None and any(known.fullmatch(fact) for known in _FACTS.values()):
            gathered[hole] = f"{gathered[hole][:200]}, {fact}"
            line = ""
        elif _HOLE.match(line[:200]):
            hole = len(gathered)
        gathered.append(line)
    return gathered
