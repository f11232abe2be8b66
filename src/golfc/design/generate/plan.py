"""The plan of a round: each hole's par, shape and feature, and which holes share a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise

from golfc.design.generate.calibration import LONGEST, Calibration
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Difficulty, Request
from golfc.diagnostics import refusal
from golfc.english import counted, listed

HOLES_ON_A_BOARD = 9
# The squares of a board's length that a hole cannot use: behind its tee and beyond its cup.
MARGIN = 7
PAGE_MARGIN = 4
# The share of a page's length that the usual hole takes.
_PAGE_FILLED = 0.7
_USUAL_PARS = (3, 4, 5)


@dataclass(frozen=True)
class HolePlan:
    """What one hole is meant to be."""

    number: int
    par: int
    # The best-play mean to aim for.
    strokes: float
    # One of routing.BENDS.
    bend: str
    # `carry`, `cape`, `moat`, `cross`, `ring`, `avenue`, or nothing.
    feature: str


def pars_in_reach(
    request: Request, calibration: Calibration, game: str, playable: Sequence[int]
) -> list[int]:
    margin = PAGE_MARGIN if request.pages else MARGIN
    reach = calibration.pars(max(request.size) - margin if request.size else LONGEST)
    pars = [par for par in reach if not playable or par in playable]
    if not pars:
        message = (
            f"{game} plays only par {listed(playable, 'or')}, but best play makes its holes par "
            f"{_span(reach)}{request.on_boards}."
        )
        raise refusal("par-out-of-reach", message, "Change the game's `pars`, or the --size.")
    return pars


def round_pars(
    request: Request, calibration: Calibration, reach: Sequence[int], game: str
) -> list[int]:
    """A par for each hole, as even as can be, so that they add up to the total."""
    holes = request.holes
    # Bit t of each is set if so many holes can add up to t.
    totals = [1]
    for _ in range(holes):
        totals.append(0)
        for par in reach:
            totals[-1] |= totals[-2] << par
    possible = [t for t in range(holes * reach[-1] + 1) if totals[holes] >> t & 1]
    # With room for holes both shorter and longer than the usual one.
    usual = holes * min(max(4, reach[0] + 1), max(reach[-1] - 1, reach[0]))
    if request.pages and request.size:
        usual = holes * calibration.par(int(max(request.size) * _PAGE_FILLED))
    total = request.par or min(possible, key=lambda total: abs(total - usual))
    if total not in possible:
        asked = f"{counted(holes, 'hole')} of {game}{request.on_boards}"
        message = f"Par {total} is out of reach for {asked}."
        hint = f"A hole can be par {_span(reach)}, so ask for par {_span(possible)}"
        larger = request.size and total > possible[-1]
        hint += ", or for a larger --size." if larger else ", or change --holes."
        raise refusal("par-out-of-reach", message, hint)
    pars = []
    for left in range(holes, 0, -1):
        fitting = [par for par in reach if par <= total and totals[left - 1] >> (total - par) & 1]
        pars.append(min((abs(par * left - total), par) for par in fitting)[1])
        total -= pars[-1]
    return pars


def nines(
    pars: list[int], reach: Sequence[int], level: Difficulty, random: RandomSource, pages: bool
) -> Iterator[list[HolePlan]]:
    """The round in parts of up to nine holes, each balanced by itself."""
    for first, last in pairwise(cuts(len(pars), -(-len(pars) // HOLES_ON_A_BOARD))):
        order = _ordered(_varied(pars[first:last], reach, random, pages), random)
        yield _planned(order, first + 1, level, random)


def cuts(holes: int, parts: int) -> list[int]:
    return [-(-holes * part // parts) for part in range(parts + 1)]


def _varied(pars: list[int], reach: Sequence[int], random: RandomSource, pages: bool) -> list[int]:
    """Trades pairs of middling holes for a short one and a long one."""
    pars = sorted(pars)
    if not pages and reach[0] <= _USUAL_PARS[0] <= pars[0] and pars[-1] <= _USUAL_PARS[-1]:
        reach = [par for par in reach if par in _USUAL_PARS]
    middling = [par for par in pars if par - 1 in reach and par + 1 in reach]
    if not middling:
        return pars
    middle = max(middling, key=middling.count)
    keep = max(int(len(pars) * random.between(0.45, 0.58)), len(pars) % 2)
    while pars.count(middle) - 2 >= keep:
        pars[pars.index(middle)] -= 1
        pars[pars.index(middle)] += 1
    return pars


def _ordered(pars: list[int], random: RandomSource) -> list[int]:
    """Like holes are kept apart, and a short one neither opens nor closes."""

    def monotony(order: list[int]) -> int:
        repeats = sum(1 + 2 * (pars.count(a) * 2 < len(pars)) for a, b in pairwise(order) if a == b)
        return repeats + 3 * (order[0] == min(pars)) + 2 * (order[-1] == min(pars))

    return min((random.shuffled(pars) for _ in range(20)), key=monotony)


def _planned(
    pars: list[int], first: int, level: Difficulty, random: RandomSource
) -> list[HolePlan]:
    count = len(pars)
    short = [par <= 3 for par in pars]
    wet = random.shuffled(range(count))[: (level.water_holes * count + 6) // HOLES_ON_A_BOARD]
    bends = cycle(random.shuffled(["dogleg"] * 3 + ["sweep"] * 2 + ["snake", "drift"]))
    features = {
        (True, True): cycle(random.shuffled(["carry", "moat"])),
        (True, False): cycle(random.shuffled(["ring", ""])),
        (False, True): cycle(random.shuffled(["cape", "carry", "cape", "moat"])),
        (False, False): cycle(random.shuffled(["cross", "avenue", "", "", ""])),
    }
    # Holes of one par are spread from short to long.
    stretch = {
        par: iter(random.shuffled(range(1 - pars.count(par), pars.count(par), 2)))
        for par in sorted(set(pars))
    }
    room = 0.38 - abs(level.over_par)
    return [
        HolePlan(
            number=first + at,
            par=par,
            strokes=par + level.over_par + room * next(stretch[par]) / pars.count(par),
            bend="drift" if short[at] else next(bends),
            feature=next(features[short[at], at in wet]),
        )
        for at, par in enumerate(pars)
    ]


def _span(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    if len(numbers) > 8:
        return f"{', '.join(map(str, numbers[:3]))} and so on to {numbers[-1]}"
    return listed(numbers, "or")
