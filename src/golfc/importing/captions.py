"""What the lines of text above a table say: the course's name, a tee, a nine or the unit."""

import re
from collections.abc import Iterable

from golfc.importing import cells, words
from golfc.importing.labels import split_words

_NAMED = re.compile(
    r"(?:(?:golf )?course(?: name)?(?::| -)?|club(?: name)?:) +(?!rating|handicap|par\b)(.+)",
    re.IGNORECASE,
)
_ABOUT_THE_FILE = re.compile(r"(date|player|exported|generated|printed)\b", re.IGNORECASE)
_NOT_THE_TITLE = re.compile(
    r"[ :,(–—-]*\b(score ?card|(front|back|first|second) (nine|9))\b[ :)–—-]*", re.IGNORECASE
)
_UNITS = words.YARDS | words.METRES
_OF_A_TEE = words.TEE | words.TEE_NAMES | words.RATINGS | words.PAR | _UNITS
_OF_ANY_CARD = frozenset().union(
    _OF_A_TEE, words.NINE, words.HOLE, words.LENGTH, words.FILLER, words.NOT_THE_COURSE,
    words.INDEX, words.TOTAL, words.COURSE,
    {"scorecard", "card", "all", "are", "sheet", "tabelle", "feuil", "hoja", "blad", "data"},
) - {"course"}  # fmt: skip


def _said(caption: str) -> set[str]:
    return {words.fold(word) for word in split_words(caption) if not word.isdigit()}


def title_in(captions: Iterable[str]) -> str:
    """The caption that most likely names the course."""
    captions = list(captions)
    for caption in captions:
        if named := _NAMED.match(caption):
            return named[1]
    for caption in captions:
        said = _said(caption) - ({"course"} if _said(caption) & words.RATINGS else set())
        if not said <= _OF_ANY_CARD and said != {"course"} and not _ABOUT_THE_FILE.match(caption):
            return _NOT_THE_TITLE.sub(" ", caption).strip()
    return ""


def tee_in(captions: Iterable[str]) -> str:
    """A caption such as `Yellow tees`. `Back` alone is a nine."""
    for caption in captions:
        said = _said(caption)
        if said <= _OF_A_TEE and said & words.TEE_NAMES and not said <= words.NINE:
            return caption
    return ""


def names_a_nine(captions: Iterable[str]) -> bool:
    return any(
        re.search(r"(?i)\b(back|second) (nine|9)\b", caption) or cells.stretch(caption) == "in"
        for caption in captions
    )


def unit_in(captions: Iterable[str]) -> cells.Unit | None:
    """The unit, if the captions name one and only one."""
    said = (
        word
        for caption in captions
        for word in _said(caption)
        if len(word) > 2 or f"({word})" in caption
    )
    units = set(filter(None, map(cells.unit_named, said)))
    return units.pop() if len(units) == 1 else None
