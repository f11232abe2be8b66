"""Real holes: a course's lines in the order of play, each with its green, cup, par and index."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from golfc import limits
from golfc.diagnostics import Diagnostic, refusal
from golfc.english import counted, listed, named_holes
from golfc.importing.account import Account
from golfc.importing.maps.courses import SAME_GREEN, MappedCourse
from golfc.importing.maps.ground import Ground
from golfc.importing.maps.lines import HoleLine, number_in
from golfc.importing.maps.shapes import METRES_IN_A_YARD, ends, middle
from golfc.importing.scorecard import nines_in_turn, par_for, par_rule

# In yards: how far a line may stop from its green or tee, and the radius of a missing green.
_NEAR, _ON, _GREEN = 40, 15, 14
_OFF_THE_TEE = 80
# The lengths that each par is ever given. Short courses have short par 4s.
_LENGTHS = {2: (0, 150), 3: (0, 350), 4: (100, 620), 5: (300, 900), 6: (450, 1200), 7: (700, 1200)}
# The walks that the search keeps, times the square of the number of holes.
_BEAM = 50_000
# As yards of walking: starting on another hole than the first mapped, and a green out of turn.
_FIRST, _OUT_OF_TURN = 100.0, 5_000


@dataclass(eq=False)
class RealHole:
    mapped: HoleLine
    # From the tee to the cup.
    line: LineString
    green: BaseGeometry
    # The map's own, and then as played.
    number: int
    yards: int
    # The sentence that says each thing assumed, with {} for the holes.
    assumed: list[str]
    par: int = 0
    index: int | None = None
    real_number: int = 0

    @property
    def tee(self) -> Point:
        return ends(self.line)[0]

    @property
    def cup(self) -> Point:
        return ends(self.line)[1]

    @cached_property
    def landing(self) -> BaseGeometry:
        """The line, but for its start. What is beside the tee troubles nobody."""
        return substring(self.line, min(_OFF_THE_TEE, self.line.length / 2), self.line.length)

    def shares_green(self, other: "RealHole") -> bool:
        return self.cup.distance(other.cup) < SAME_GREEN


def real_holes(
    courses: Sequence[MappedCourse], ground: Ground, pars: Sequence[int], account: Account
) -> list[RealHole]:
    """`pars` are those that the game can play, or none if it can play any."""
    if (count := sum(len(course.holes) for course in courses)) > limits.HOLES:
        message = f"The course has {count:,} holes, which is past the limit of {limits.HOLES}."
        raise refusal("too-many-holes", message, "Export a smaller area: one course and no more.")
    holes: list[RealHole] = []
    for course in courses:
        found = _in_order([_placed(hole, ground) for hole in course.holes], ground)
        _mind_gaps(found, account)
        holes += found
    said = defaultdict(list)
    for number, hole in enumerate(holes, 1):
        hole.real_number, hole.number, hole.par = hole.number, number, _par(hole)
        for sentence in hole.assumed:
            said[sentence].append(number)
    for sentence, numbers in said.items():
        account.assume(sentence.format(named_holes(numbers)))
    account.take(counted(len(holes), "line"), "the holes, from tee to green")
    _fit_pars(holes, pars, account)
    _index(holes, account)
    return holes


def _placed(mapped: HoleLine, ground: Ground) -> RealHole:
    line, assumed = mapped.line, []
    if mapped.is_guessed:
        assumed.append("There is no line of play for {}, so a straight one was drawn.")
    if _misfit(line.reverse(), ground) < _misfit(line, ground) - _ON / 2:
        line = line.reverse()
        assumed += ["The line of {} ran from green to tee, and was turned round."] * (not assumed)
    start, cup = ends(line)
    reach = min(_NEAR, start.distance(cup) / 3)
    tee, green = ground.nearest("tee", start, reach), ground.nearest("green", cup, reach)
    pin = ground.nearest("pin", cup, min(SAME_GREEN, reach))
    if pin and (not green or green.shape.intersects(pin.shape)):
        cup = middle(pin.shape)
    elif green and not green.shape.contains(cup):
        cup = middle(green.shape & cup.buffer(green.shape.distance(cup) + 2 * _GREEN))
    if not green:
        assumed.append("No green is mapped for {}, so a round one was put at the end of the line.")
    if not tee:
        assumed.append("No tee is mapped for {}, so play starts where the line does.")
    marked = (number_in(mark.tags) for mark in (pin, green, tee) if mark)
    number = mapped.number or next(filter(None, marked), 0)
    played = LineString([*line.coords[:-1], cup.coords[0]])
    shape = green.shape if green else cup.buffer(_GREEN)
    return RealHole(mapped, played, shape, number, _yards(mapped), assumed)


def _misfit(line: LineString, ground: Ground) -> float:
    """How far the line is from starting on a tee and ending on a green."""

    def away(kinds: list[str], place: Point) -> float:
        near = (found for kind in kinds for found in ground.near(kind, place, _ON))
        return min((feature.shape.distance(place) for feature in near), default=_ON)

    start, end = ends(line)
    return away(["green", "pin"], end) + 0.6 * away(["tee"], start)


def _yards(mapped: HoleLine) -> int:
    """The length that is tagged, if the line bears it out. Mappers often leave out the unit."""
    measured = mapped.line.length
    for key in ("dist", "distance", "length"):
        if said := re.match(
            r"(\d{2,4})(\.\d+)? ?([my]?)", mapped.element.tags.get(key, "").lower()
        ):
            readings = {"m": int(said[1]) / METRES_IN_A_YARD, "y": int(said[1])}
            yards = readings.get(said[3]) or min(readings.values(), key=lambda y: abs(y - measured))
            if abs(yards - measured) < measured / 6:
                return round(yards)
    return round(measured)


def _in_order(holes: list[RealHole], ground: Ground) -> list[RealHole]:
    """Holes without numbers fill the gaps in the numbers."""
    times = Counter(hole.number for hole in holes)
    fixed = {h.number: h for h in holes if h.number and (h.mapped.number or times[h.number] == 1)}
    loose = [hole for hole in holes if hole not in fixed.values()]
    if not loose:
        return sorted(holes, key=lambda hole: hole.number)
    free = [n for n in range(1, 2 * limits.HOLES + 1) if n not in fixed][: len(loose)]
    numbers = sorted([*fixed, *free])
    choices = [[fixed[number]] if number in fixed else loose for number in numbers]
    house = next((middle(found.shape) for found in ground.all("clubhouse")), None)
    order = _shortest_walk(holes, choices, house)
    for number, hole in zip(numbers, order, strict=True):
        if hole in loose:
            hole.number = number
            hole.assumed.append("The map does not number {}, so the shortest walk gave the order.")
    return list(order)


def _shortest_walk(
    holes: list[RealHole], choices: list[list[RealHole]], house: Point | None
) -> tuple[RealHole, ...]:
    """A beam search for one hole from each of the choices."""
    walks = {a: {b: a.cup.distance(b.tee) for b in holes} for a in holes}
    # Without a clubhouse, the hole that was mapped first is likeliest to be the first.
    first = {h: house.distance(h.tee) if house else _FIRST * (h is not holes[0]) for h in holes}
    green_of = {a: next(at for at, b in enumerate(holes) if a.shares_green(b)) for a in holes}
    # A course with most of its greens played twice is one loop, and then the same again.
    loop = len(set(green_of.values()))
    is_looped = loop < 0.7 * len(holes)
    beam: list[tuple[float, tuple[RealHole, ...]]] = [(0, ())]
    for choice in choices:
        onward: dict[object, tuple[float, tuple[RealHole, ...]]] = {}
        for cost, way in beam:
            played, greens = frozenset(way), tuple(green_of[hole] for hole in way)
            for hole in (hole for hole in choice if hole not in played):
                total, green = cost + (walks[way[-1]] if way else first)[hole], green_of[hole]
                if is_looped and (green != greens[-loop] if len(way) >= loop else green in greens):
                    total += _OUT_OF_TURN
                key = (greens, green) if is_looped else (played, hole)
                if key not in onward or total < onward[key][0]:
                    onward[key] = (total, (*way, hole))
        beam = sorted(onward.values(), key=lambda found: found[0])[: _BEAM // len(holes) ** 2 + 1]
    return beam[0][1]


def _mind_gaps(holes: list[RealHole], account: Account) -> None:
    numbers = {hole.number for hole in holes}
    if missing := set(range(1, max(numbers))) - numbers:
        message = f"The map lacks {named_holes(missing)}, so the holes after are numbered lower."
        hint = "Export an area that holds the whole course, or add them on openstreetmap.org."
        account.warn(Diagnostic("holes-renumbered", message, hint=hint))
    elif len(holes) % 9 > 6 or 9 < len(holes) < 18:
        account.assume(f"The map has {len(holes)} holes. If there are more, export a larger area.")


def _tagged(hole: RealHole, *keys: str) -> int | None:
    """The first number, as of `4;5`. A hole that is played twice may have one for each time."""
    tags = hole.mapped.element.tags
    text = next((tags[key] for key in keys if key in tags), "")
    if not (
        found := re.fullmatch(r"(?i)(?:par ?)?(\d{1,3})(?:\.0+)?(?: ?[;/,] ?(\d{1,3}).*)?", text)
    ):
        return None
    is_second = found[2] and hole.mapped.number not in (None, number_in(tags))
    return int(found[2 if is_second else 1])


def _par(hole: RealHole) -> int:
    par = _tagged(hole, "par", "golf:par") or 0
    shortest, longest = _LENGTHS.get(par, (0, 0))
    if shortest <= hole.yards <= longest:
        return par
    # A line that stops short is commoner than a wrong par.
    if par in (3, 4, 5):
        hole.assumed.append("The par of {} was kept as mapped, though the length does not suit it.")
        return par
    lack = "no likely par" if {"par", "golf:par"} & hole.mapped.element.tags.keys() else "no par"
    rule = par_rule("yards")
    hole.assumed.append(f"The map gives {lack} for {{}}, so it comes from the length: {rule}.")
    return par_for(hole.yards, "yards")


def _fit_pars(holes: list[RealHole], pars: Sequence[int], account: Account) -> None:
    if odd := [hole for hole in holes if pars and hole.par not in pars]:
        for hole in odd:
            hole.par = min(pars, key=lambda par: abs(par - hole.par))
        message = (
            f"The game plays only par {listed(pars)}, so {named_holes(h.number for h in odd)}"
            " took the nearest."
        )
        hint = "To keep the real pars, choose another game with --game."
        account.warn(Diagnostic("par-changed", message, hint=hint))


def _index(holes: list[RealHole], account: Account) -> None:
    """A few indexes that are missing or repeated take those that are left over."""
    tagged = [_tagged(hole, "handicap", "stroke_index", "golf:handicap") or 0 for hole in holes]
    if not any(tagged):
        return
    tagged = nines_in_turn(tagged) or tagged
    highest = max(18, len(holes))
    taken: dict[int, RealHole] = {}
    for hole, index in zip(holes, tagged, strict=True):
        if 0 < index <= highest:
            taken.setdefault(index, hole)
    odd = [hole for hole in holes if hole not in taken.values()]
    which = named_holes(hole.number for hole in odd)
    if len(odd) > len(holes) / 3:
        message = f"The stroke index of {which} is missing, repeated or too high."
        hint = "The map's indexes were left out, and golfc ranks the holes itself."
        account.warn(Diagnostic("index-left-out", message, hint=hint))
        return
    for hole in odd:
        spare = (index for index in range(1, highest + 1) if index not in taken)
        # The odd indexes are usually on one nine, and the even on the other.
        nine = (other for other in taken.items() if (other[1].number > 9) == (hole.number > 9))
        parities = Counter(index % 2 for index, _ in nine)
        taken[min(spare, key=lambda index: (index > len(holes), -parities[index % 2]))] = hole
    for index, hole in taken.items():
        hole.index = index
    if odd:
        given = listed(f"{hole.index} for hole {hole.number}" for hole in odd)
        account.assume(
            f"Stroke indexes that were missing or repeated are those left over: {given}."
        )
