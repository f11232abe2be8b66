"""The hint: what each option costs, and where the ball may end after one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isinf
from typing import NamedTuple

from golfc.analysis.survey import Survey
from golfc.describe.strokes import counter_name, offer_words
from golfc.describe.text import plain, width
from golfc.describe.wording import capitalised, number_words, spoken
from golfc.play.needs import NeedAim, NeedChoice, NeedClub, NeedMay, NeedMove
from golfc.rules.flight import Shot
from golfc.rules.stroke import Option
from golfc.terminal.play.moves import move_line
from golfc.terminal.play.offers import Offers
from golfc.workbench.rounds import Landing, hint_for

# The scatter names this many places. The map has them all.
_LISTED = 12


class Priced(NamedTuple):
    need: NeedChoice
    option: Option
    cost: float


class HintText:
    """`rows` has every option that the prompt offers, the best first."""

    def __init__(self, survey: Survey, need: NeedChoice, moves: list[Shot]) -> None:
        self._need, self._moves = need, moves
        hint = hint_for(survey, need)
        self._among_balls = hint.among_balls
        self.rows = [Priced(need, *each) for each in hint.costs]
        if isinstance(need, NeedMay):
            offers = Offers.at(need)
            for later in [*offers.mays[1:], *([offers.then] if offers.then else ())]:
                self._in_place_of_declining(later, hint_for(survey, later).costs)
            self.rows[1:] = sorted(self.rows[1:], key=lambda row: row.cost)

    def _in_place_of_declining(
        self, later: NeedChoice, costs: Sequence[tuple[Option, float]]
    ) -> None:
        """The best of the later options is worth what declining was."""
        place = next(i for i, row in enumerate(self.rows) if row.option is False)
        shift = 0 if isinf(costs[0][1]) else self.rows[place].cost - costs[0][1]
        self.rows[place : place + 1] = [Priced(later, o, cost + shift) for o, cost in costs]

    def lines(self) -> Iterator[str]:
        """The best comes last, where it is in sight however long the list."""
        names, best = [self._name(row) for row in self.rows], self.rows[0].cost
        column = max(map(width, names))
        counted_from = "after this one" if isinstance(self._need, NeedMove) else "from here"
        for name, row in reversed(list(zip(names, self.rows, strict=True))):
            if isinf(row.cost):
                price = "may never hole out"
            elif row is self.rows[0]:
                price = f"{best:.2f} strokes {counted_from}"
            else:
                price = f"costs {max(0.0, row.cost - best):.2f} more"
            gap = " " * (column - width(name))
            yield f"  {name}{gap}  {'best: ' * (row is self.rows[0])}{price}"
        rules = self._need.turn.rules
        more_holes = rules.hole.number < len(rules.course.holes)
        if more_holes and any(counter.per_round for counter in rules.counters.values()):
            yield "  These figures include what the round's counters are worth on later holes."
        if self._among_balls == "hole":
            yield "  These figures take the other balls to stay where they are."
        elif self._among_balls:
            yield "  These figures allow for the other balls for one stroke ahead."

    def _name(self, row: Priced) -> str:
        need, option = row.need, row.option
        if isinstance(need, NeedMove) and isinstance(option, Shot):
            return move_line(need, self._moves, option)
        if isinstance(need, NeedMay):
            name = (need.label or capitalised(offer_words(need))) if option else "No"
            return " " * 4 * bool(self._moves) + plain(name)
        return plain(spoken(str(option))) if isinstance(need, NeedClub) else str(option)


def scatter_heading(row: Priced) -> str:
    need, option = row.need, row.option
    if isinstance(option, Shot):
        return f"After {option.as_typed}"
    if isinstance(need, NeedMay):
        return f"{'With' if option else 'Without'} {f'“{need.label}”' if need.label else 'it'}"
    if isinstance(need, NeedAim):
        return f"Aimed {option}"
    return f"With the {spoken(str(option))}{', played best' * bool(need.turn.view)}"


def scatter_items(landings: Sequence[Landing], taken: int) -> list[str]:
    """Each place with its chance, and with the strokes then taken if that is not just one more."""
    chances: defaultdict[str, float] = defaultdict(float)
    for landing in landings:
        chances[_place(landing, taken)] += landing.chance
    likeliest = sorted(chances.items(), key=lambda each: -round(each[1], 12))
    if len(likeliest) > _LISTED:
        likeliest[_LISTED - 1 :] = [("elsewhere", sum(p for _, p in likeliest[_LISTED - 1 :]))]
    return [f"{percent(chance):>3}% {plain(place)}" for place, chance in likeliest]


def _place(landing: Landing, taken: int) -> str:
    if landing.retaken:
        return "taken back"
    place = " ".join(filter(None, (landing.square, spoken(landing.lie or "holed"))))
    return place if landing.strokes == 1 else f"{place} in {taken + landing.strokes}"


def counter_ranges(need: NeedChoice, landings: Sequence[Landing]) -> dict[str, str]:
    """What a stroke may leave of each counter of the hole that it changes, as `120 to 220`."""
    rules, ranges = need.turn.rules, {}
    for name, now in rules.showing(need.node.stroke.start.lasting):
        values = {each.counters[name] for each in landings if each.lie and name in each.counters}
        if values - {now} and rules.counters[name].per_hole:
            ends = dict.fromkeys(map(number_words, (min(values), max(values))))
            ranges[counter_name(name)] = " to ".join(ends)
    return ranges


def percent(chance: float) -> str:
    """Only a certainty is 100."""
    return "100" if chance > 1 - 1e-9 else str(min(round(100 * chance), 99) or "<1")
