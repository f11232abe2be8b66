"""What one cell of a scorecard says: a number, a hole, a total or nothing."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from golfc.importing import words

Unit = Literal["yards", "metres"]
Stretch = Literal["out", "in", "total"]

_BLANKS = frozenset({"", "n/a", "na", "nan", "null", "none", "#n/a", "x"})
_NUMBER = re.compile(
    r"(?:(?P<thousands>[1-9]\d?[,.' ’](?!000)\d{3})|(?P<whole>\d{1,9})(?:[.,](?P<part>\d{1,20}))?)"
    r" ?(?P<unit>[^\W\d_]*)\.?[*†]*"
)
_PAIR = re.compile(r"([^/(|]+?) ?[/(|] ?([^/()|]+)\)?")
_HOLE = re.compile(
    r"(?:(?P<word>[^\W\d_]+|#)[ ._#-]{0,3})?(?P<number>\d{1,3})(?:[.,]0+)?(?:st|nd|rd|th|h|番)?"
    r"(?:[.:)*]| hole)?(?:(?: ?[-–—:.] ?| )\(?(?P<name>[^\W\d_].*?)\)?)?",
    re.IGNORECASE,
)
_LONGEST = 200
# Unseen, but part of the spelling of a Persian or Indian word, or of an emoji.
_JOINER = re.compile(r"(?<=[^\0-\u05ff\u2000-\u206f])([\u200c\u200d])(?=[^\0-\u05ff\u2000-\u206f])")
# The same few cells come again and again, and each is looked at by several readers.
_remembered = lru_cache(maxsize=4096)


@_remembered
def tidy(text: str) -> str:
    """A cell on one line, without the marks that spreadsheets and Markdown put round it."""
    text = text.strip()[:_LONGEST]
    if not (text.isascii() and text.isprintable()):
        parts = _JOINER.split(unicodedata.normalize("NFC", text))
        parts[::2] = ("".join(map(_ordinary, part)) for part in parts[::2])
        text = "".join(parts)
    text = " ".join(re.sub(r"\*\*|'''|`(?=\d)|(?<=\d)`", "", text).split())
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?[0-4]", text):
        return f"{float(text):g}"
    if marked := re.fullmatch(r'[*_](\w+)[*_]|\[(.*)\]\(.*\)|="(.*)"|\'([\d./]+)', text):
        return marked[marked.lastindex or 0]
    return text


def _ordinary(character: str) -> str:
    if "\uff01" <= character <= "\uff5e":
        return unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character)
    return "" if category in ("Cf", "Cs") else " " if category == "Cc" else character


@_remembered
def is_blank(text: str) -> bool:
    return text.strip("-–—.?_ ").lower() in _BLANKS


@_remembered
def is_words(text: str) -> bool:
    return not is_blank(text) and number(text) is None and any(map(str.isalpha, text))


def unit_named(word: str) -> Unit | None:
    word = words.fold(word)
    return "yards" if word in words.YARDS else "metres" if word in words.METRES else None


@_remembered
def number(text: str) -> int | None:
    """The whole number in `372`, `372 yds`, `3,252`, `4.0` or `Par 4`; of `4/5`, the first."""
    return next(iter(numbers(text)), None)


def is_par(text: str) -> bool:
    return number(text) in range(3, 7)


@_remembered
def numbers(text: str) -> tuple[int, ...]:
    found = [_one_number(half) for half in _halves(text)]
    return () if None in found else tuple(value for value in found if value is not None)


@_remembered
def unit_of(text: str) -> Unit | None:
    found = _NUMBER.fullmatch(_halves(text)[0])
    return unit_named(found["unit"]) if found else None


def _halves(text: str) -> tuple[str, ...]:
    pair = _PAIR.fullmatch(text)
    return pair.groups() if pair else (text,)


def _one_number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text.lower().removeprefix("par").lstrip())
    if not found or (found["unit"] and not unit_named(found["unit"])):
        return None
    if found["thousands"]:
        return int(re.sub(r"\D", "", found["thousands"]))
    whole, part = int(found["whole"]), float(f"0.{found['part'] or 0}")
    # A length may have been converted and left unrounded. A par or an index is never a fraction.
    return None if part and whole < 20 else whole + (part >= 0.5)


@_remembered
def hole(text: str) -> tuple[int, str] | None:
    """The number and any name in `7`, `Hole 7`, `H7`, `#7`, `7th` or `7. The Pond`."""
    found = _HOLE.fullmatch(text)
    if not found or not int(found["number"]) or unit_named(found["name"] or ""):
        return None
    if found["word"] and words.fold(found["word"]) not in words.HOLE | words.NUMBER:
        return None
    if words.fold(found["name"] or "") in words.HOLE:
        return None
    return int(found["number"]), found["name"] or ""


@_remembered
def stretch(text: str) -> Stretch | None:
    """The holes that `Out`, `Back 9`, `10-18` or `Total` adds up."""
    if span := re.fullmatch(r"(1|10) ?[-–] ?(9|18)", text):
        return "in" if span[1] == "10" else "out" if span[2] == "9" else "total"
    said = set(re.findall(r"\w+", words.fold(text)))
    if not said <= words.NINE | words.TOTAL | words.YARDS | words.METRES | {"grand", "18"}:
        return None
    if said & words.OUT:
        return "out"
    return "in" if said & words.IN else "total" if said & words.TOTAL else None
