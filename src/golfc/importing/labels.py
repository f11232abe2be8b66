"""Labels and captions: what the words beside a row, over a column or above a table say."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from golfc.importing import cells, words

LabelKind = Literal[
    "hole", "number", "par", "index", "length", "name", "tee", "course", "gender", "unit",
    "ignore", "unknown",
]  # fmt: skip
Gender = Literal["men", "women"]
# The kinds that give a figure for each hole.
FACTS: tuple[LabelKind, ...] = ("par", "index", "length")

# The first that fits decides, so that `hole par` is a par and `tee name` a tee.
_KINDS: tuple[tuple[LabelKind, frozenset[str]], ...] = (
    ("par", words.PAR),
    ("index", words.INDEX),
    ("unit", words.UNIT),
    ("length", words.LENGTH | words.YARDS | words.METRES),
    ("gender", words.GENDER),
    ("tee", words.TEE),
    ("course", words.COURSE),
    ("name", words.NAME),
    ("hole", words.HOLE),
)
_NOT_A_TEES_NAME = frozenset().union(
    *(known for _, known in _KINDS), words.NUMBER, words.FILLER, words.RATINGS
) - {"club"}
_RATING = re.compile(r"(?:\b[mlwf]\b[: ]*)?\d+[.,]\d\b(?:[ /|,]+\d+)?", re.IGNORECASE)
_ASIDE = re.compile(
    r"\bto[ _](the[ _])?(green|pin|hole|centre|center)\b|\btotal(?=[ _](yard|met|length|dist))",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?:(?:golf )?course(?: name)?(?::| -)?|(?:club(?: name)?|source):)"
    r" +(?!rating|handicap|par\b)(.+)",
    re.IGNORECASE,
)
_ABOUT_THE_FILE = re.compile(r"```|(date|player|exported|generated|printed)\b", re.IGNORECASE)
_NOT_THE_TITLE = re.compile(
    r"(?i)[ :,|(–—-]*\b(score ?card( for| of)?|(front|back|first|second) (nine|9))\b[ :|)–—-]*"
)
# Where a name ends and a remark on it begins.
_REMARK = re.compile(r"(?:[,;:]| [-–—(]) ?(?=[a-z]|\d{4}\b)|(?:(?<=\w{4})|(?<=[A-Z]{2}))\.(?: |$)")
_CLUB = re.compile(r"(?:[A-Z][\w'’.-]* (?:& |and )?){1,6}(?:Club|Course|Links)\b")
_UNITS = words.YARDS | words.METRES
_OF_A_TEE = words.TEE | words.TEE_NAMES | words.RATINGS | words.PAR | _UNITS
_OF_ANY_CARD = frozenset().union(
    _OF_A_TEE, words.NINE, words.HOLE, words.LENGTH, words.FILLER, words.NOT_THE_COURSE,
    words.INDEX, words.TOTAL, words.COURSE,
    {"scorecard", "card", "all", "are", "sheet", "tabelle", "feuil", "hoja", "blad", "data"},
) - {"course"}  # fmt: skip


@dataclass(frozen=True)
class CardLabel:
    text: str
    kind: LabelKind = "unknown"
    # What is left when the words for its kind are taken away: `Blue` of `Blue tees (yds)`.
    tee: str = ""
    unit: cells.Unit | None = None
    gender: Gender | None = None
    # The user said what it is.
    told: bool = False

    @property
    def tee_words(self) -> frozenset[str]:
        return frozenset(words.fold(self.tee).split())

    @property
    def is_known(self) -> bool:
        return self.kind in FACTS or self.names_a_tee

    @property
    def names_a_tee(self) -> bool:
        return self.kind in ("tee", "length") or (
            self.kind == "unknown" and bool(self.tee_words & words.TEE_NAMES)
        )


class Vocabulary:
    """Reads labels: as the user has said for some, and by their words for the rest."""

    def __init__(self, told: Mapping[str, LabelKind]) -> None:
        self._told = {words.fold(cells.tidy(text)): kind for text, kind in told.items()}
        self._read: dict[str, CardLabel] = {}

    def __call__(self, text: str) -> CardLabel:
        if text not in self._read:
            label = _read(text)
            if kind := self._told.get(words.fold(text)):
                tee = label.tee if kind == "length" else ""
                label = replace(label, kind=kind, tee=tee, told=True)
            self._read[text] = label
        return self._read[text]

    def unmet(self) -> set[str]:
        """The labels that the user spoke of and that the card does not have."""
        return set(self._told) - {words.fold(text) for text in self._read}


def split_words(text: str) -> list[str]:
    """The words of `Men's S.I.`, `holeNumber` or `tee_1`, as they are spelt."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2}\b)", " ", re.sub(r"['’`]", "", text))
    text = re.sub(r"(?i)\b(s)[./ ] ?(i)\b|\b(h)[./](cap|cp|c)\b", r"\1\2\3\4", text)
    return re.findall(r"[^\W\d_]+|\d+|#", text)


def _read(text: str) -> CardLabel:
    spelt = split_words(_ASIDE.sub(" ", _RATING.sub(" ", text)))
    folded = [words.fold(word) for word in spelt]
    kind = "ignore" if "+/-" in text or "±" in text else _kind(set(folded))
    men, women = words.MEN, words.WOMEN
    if kind in ("par", "index"):
        men, women = men | words.MEN_INITIALS, women | words.WOMEN_INITIALS
    gender: Gender | None = None
    if men.isdisjoint(folded) != women.isdisjoint(folded):
        gender = "men" if women.isdisjoint(folded) else "women"
    units = filter(None, map(cells.unit_named, folded if kind == "length" else ()))
    return CardLabel(text, kind, _tee(spelt, kind), next(units, None), gender)


def _kind(said: set[str]) -> LabelKind:
    if said & {"id", "key"}:
        # An id still tells one course or tee from another, when nothing else does.
        kinds: dict[str, LabelKind] = {"course": "course", "tee": "tee", "hole": "number"}
        return next((kind for word, kind in kinds.items() if word in said), "ignore")
    if said & words.NOT_THE_COURSE or (said & words.TOTAL and not said & words.TEE_NAMES):
        return "ignore"
    if said & words.RATINGS and not said & (words.TEE_NAMES | words.INDEX):
        return "ignore"
    if "course" in said and said & (words.PAR | words.INDEX):
        return "ignore"
    if "course" in said and said & words.TEE and not said & words.TEE_NAMES:
        return "course"
    if said and said <= words.NUMBER:
        return "number"
    return next((kind for kind, known in _KINDS if said & known), "unknown")


def _tee(spelt: list[str], kind: LabelKind) -> str:
    kept = [word for word in spelt if words.fold(word) not in _NOT_A_TEES_NAME]
    lettered = [word for word in kept if not word.isdigit()]
    if kind not in ("par", "index") and lettered[1:] and lettered[-1].lower() in ("l", "w"):
        lettered.pop()
    if lettered or kind in ("par", "index"):
        return " ".join(lettered)
    return f"tee {kept[0]}" if kept else ""


def _said(caption: str) -> set[str]:
    return {words.fold(word) for word in split_words(caption) if word.isalpha()}


def title_in(captions: Iterable[str]) -> str:
    """The caption that most likely names the course. Failing that, a name within a sentence."""
    captions = [caption.lstrip("#/;%> ") for caption in captions]
    for caption in captions:
        if named := _NAMED.match(caption):
            return _NOT_THE_TITLE.sub(" ", _REMARK.split(named[1])[0]).strip()
    for caption in sorted(captions, key=_is_prose):
        title = _NOT_THE_TITLE.sub(" ", _REMARK.split(caption)[0]).strip()
        if _is_prose(caption) and (_is_prose(title) or sum(map(str.islower, title.split())) > 1):
            title = club[0] if (club := _CLUB.search(caption)) else ""
        said = _said(title) - ({"course"} if _said(title) & words.RATINGS else set())
        if not said <= _OF_ANY_CARD and said != {"course"} and not _ABOUT_THE_FILE.match(title):
            return title
    return ""


def _is_prose(caption: str) -> bool:
    return sum(word.islower() for word in caption.split()) > 4 - 2 * caption.endswith(".")


def tee_in(captions: Iterable[str]) -> str:
    """A caption such as `Yellow tees`. `Back` alone is a nine."""
    for caption in captions:
        said = _said(caption)
        if said <= _OF_A_TEE and said & words.TEE_NAMES and not said <= words.NINE:
            return caption.lstrip("# ")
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
