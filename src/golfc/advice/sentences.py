"""Tips as a caddie would say them. Only what best play always does is said without a hedge."""

from collections.abc import Iterator, Sequence

from golfc.advice.induction import Covering
from golfc.advice.occasions import GAINED, HAS, ONTO, OVER, TAKEN, TO_CUP, TOTAL, Offer
from golfc.analysis.result import ChoiceAdvice, Circumstance, Tip
from golfc.describe.wording import (
    Wording,
    capitalised,
    face_words,
    lie_words,
    lies_words,
    number_words,
    plural,
    spoken,
)
from golfc.english import listed, named_holes
from golfc.model import Line
from golfc.rules.dice import weights_of
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine
from golfc.syntax.writer import write_line

_ALWAYS, _NEARLY_ALWAYS = 1 - 1e-9, 0.95


class Caddie:
    """Words for the choices on these holes."""

    def __init__(self, holes: Sequence[HoleRules]) -> None:
        self._numbers = [rules.hole.number for rules in holes]
        self._pars = sorted({rules.par for rules in holes if rules.par is not None})
        self._dice = {name: die for rules in holes for name, die in rules.dice.items()}
        self._cell = "hex" if holes[0].directions == 6 else "square"
        self._units = {
            name: unit
            for name in holes[0].counters
            for unit in ("yards", "metres")
            if all(_measures(rules, name, unit) for rules in holes)
        }
        # The facts that say how far there is to go.
        self.gauges = [*self._units, TO_CUP]

    def clubs(self, lie: str, tips: Sequence[Tip]) -> ChoiceAdvice:
        said = [self._band(tip, f"the {spoken(tip.option)}") for tip in tips]
        text = f"{capitalised(_place(lie))}: {'; '.join(said)}."
        return ChoiceAdvice(kind="club", name=lie, tips=tuple(tips), exact=True, text=text)

    def line(self, tips: Sequence[Tip]) -> ChoiceAdvice:
        said = []
        for tip in tips:
            club, _, way = tip.option.rpartition(" ")
            said.append(
                self._band(tip, f"the {spoken(club)} to the {way}" if club else f"hit {way}")
            )
        text = f"From the tee: {'; '.join(said)}."
        return ChoiceAdvice(kind="line", name="tee", tips=tuple(tips), exact=True, text=text)

    def offer(self, offer: Offer, found: Covering) -> ChoiceAdvice:
        name = offer_words(offer.line, Wording(self._dice, cell=self._cell))
        if not found.tips:
            text = f"{'never' if offer.exact else 'seldom'} worth taking."
        elif found.covered is None:
            text = f"no short rule says when. Best play takes it {self._rates(found.tips)}."
        else:
            text = "; ".join(self._takings(found.tips, offer.exact))
            text += f".{_otherwise(found.covered, offer.exact) if found.tips[0].when else ''}"
        lies = list({str(each.facts["lie"]) for each in offer.occasions})
        place = f", {_place(lies[0])}" if len(lies) == 1 and offer.exact else ""
        return ChoiceAdvice(
            kind="may",
            name=offer.line.line.label or name,
            tips=tuple(found.tips),
            covered=found.covered,
            exact=offer.exact,
            text=f"{capitalised(name)}{place}: {text}",
        )

    def _takings(self, tips: Sequence[Tip], exact: bool) -> Iterator[str]:
        for tip in tips:
            hedge, when = _hedge(tip.share, exact), self._when(tip)
            if tip is tips[0]:
                yield f"{hedge}take it {when}" if when else f"{hedge or 'always '}take it"
            else:
                yield f"and {hedge}{when}"

    def _rates(self, tips: Sequence[Tip]) -> str:
        otherwise = "otherwise" if tips[1:] else ""
        return listed(
            f"{_about(tip.share)}{' of the time' * (tip is tips[0])} {self._when(tip) or otherwise}"
            for tip in tips
        ).rstrip()

    def _when(self, tip: Tip) -> str:
        phrases = [self._circumstance(each) for each in tip.when]
        whens = [phrase.removeprefix("when ") for phrase in phrases if phrase.startswith("when ")]
        places = [phrase for phrase in phrases if not phrase.startswith("when ")]
        return ", ".join([f"when {' and '.join(whens)}"] * bool(whens) + places)

    def _band(self, tip: Tip, option: str) -> str:
        return ", ".join([*map(self._circumstance, tip.when), _hedge(tip.share) + option])

    def _circumstance(self, it: Circumstance) -> str:
        fact, values = it.fact, [str(value) for value in it.values or ()]
        cells = self._cell if it.low == it.high == 1 else plural(self._cell)
        if fact in self._units:
            return f"{'at' if it.low == it.high else 'from'} {_span(it, f' {self._units[fact]}')}"
        if fact.startswith(HAS):
            hazard = spoken(fact.removeprefix(HAS))
            return f"on holes {'with' if values == ['yes'] else 'without'} {hazard}"
        if fact == "hole":
            return self._holes(it)
        if fact == "lie":
            return f"from {lies_words(values)}"
        if fact == "club":
            return f"with the {listed(map(spoken, values), 'or')}"
        if fact in (OVER, ONTO):
            places = listed(
                ("the edge of the map" if v == "outside" else spoken(v) for v in values), "or"
            )
            return f"when the ball {'flies over' if fact == OVER else 'finds'} {places}"
        phrases = {
            "par": f"on a par {listed((par for par in self._pars if it.allows(par)), 'or')}",
            TAKEN: f"after {_span(it, ' stroke' if it.low == it.high == 1 else ' strokes')}",
            TO_CUP: f"{_span(it, f' {cells}')} from the cup",
            GAINED: f"when the ball gains {_span(it, f' {cells}')}",
        }
        if fact in phrases:
            return phrases[fact]
        name = TOTAL.join(spoken(each, capital=True) for each in fact.split(TOTAL))
        if die := self._dice.get(fact):
            # A die that has been turned may show what is on none of its faces.
            faces = [face for face in weights_of(die) if it.allows(face)]
            if it.values or 0 < len(faces) <= 2:
                words = (face_words(die, face) for face in faces or it.values or ())
                return f"when {name} is {listed(words, 'or')}"
        return f"when {name} is {_span(it)}"

    def _holes(self, it: Circumstance) -> str:
        numbers = [number for number in self._numbers if it.allows(number)]
        if it.high is None and it.low is not None and len(numbers) > 2:
            return f"from hole {it.low} on"
        return f"on {named_holes(numbers)}"


def offer_words(line: WrittenLine, wording: Wording) -> str:
    """Its label, or else what it does."""
    if line.line.label:
        return f"“{line.line.label}”"
    actions = [action for action in line.line.actions if action.do != "spend"] or line.line.actions
    if actions[1:] or actions[0].do == "count as":
        # In words, this would be too long for a name.
        return f"the choice `{write_line(Line(may=True, actions=line.line.actions))}`"
    return wording.choice(None, actions).replace("you may", "the choice to", 1)


def skill_words(casual: float | None, behind: float | None) -> str:
    if casual is None or behind is None:
        return "A casual player can get stuck and never hole out."
    if round(behind, 2) <= 0:
        return f"A casual player averages {casual:.2f}, so skill counts for next to nothing."
    return (
        f"A casual player averages {casual:.2f}, which is {behind:.2f} strokes a round behind "
        "best play. That is how much skill counts for."
    )


def _place(lie: str) -> str:
    return f"{'on' if lie == 'green' else 'from'} {lie_words(lie)}"


def _measures(rules: HoleRules, name: str, unit: str) -> bool:
    """Whether the counter starts at about the hole's length, and so holds the distance to go."""
    counter, length = rules.counters.get(name), rules.yards if unit == "yards" else rules.metres
    if not (counter and counter.per_hole and length and unit in all_names([counter.start])):
        return False
    return abs((rules.scope().number(counter.start) or 0) - length) <= max(length / 20, 10)


def _span(it: Circumstance, unit: str = "") -> str:
    low, high = (None if end is None else number_words(end) for end in (it.low, it.high))
    if low is None or high is None:
        return f"{low}{unit} or more" if low else f"{high}{unit} or less"
    to = "or" if it.high == (it.low or 0) + 1 else "to"
    return f"{low}{unit}" if low == high else f"{low} {to} {high}{unit}"


def _hedge(share: float, exact: bool = True) -> str:
    if share >= _ALWAYS and exact:
        return ""
    return "nearly always " if share >= _NEARLY_ALWAYS else "usually "


def _otherwise(covered: float, exact: bool) -> str:
    if covered >= _ALWAYS and exact:
        return " Otherwise, never."
    if covered >= _NEARLY_ALWAYS:
        return " Otherwise, hardly ever."
    return f" That covers {_about(covered)} of the times that it is worth taking."


def _about(share: float) -> str:
    return f"about {round(share * 20) * 5}%" if share >= 0.025 else "under 3%"
