"""Rule induction: a few short rules that fit most of what best play does.

A choice of two is fitted by sequential covering, with FOIL's gain to pick each condition. A choice
of more is fitted by cutting one fact into bands. Each rule knows how often it is right.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import log2
from typing import NamedTuple

from golfc.advice.occasions import Facts, Occasion
from golfc.analysis.result import Circumstance, Tip
from golfc.rules.dice import Face


class _Grain(NamedTuple):
    """How much is worth saying."""

    tips: int
    circumstances: int
    # The share of a tip's occasions that is not worth another circumstance.
    slight: float
    # The share of the takings that a tip must cover.
    least: float


_FINE, _ROUGH = _Grain(4, 3, 0.002, 0.001), _Grain(3, 2, 0.1, 0.08)
_MOST_BANDS, _MOST_RATES = 6, 3
# A tip is given only if best play follows it this often.
_USUALLY = 0.6
# The share of the occasions that is not worth another band.
_SLIGHT = 0.015
# A fact that is less natural to go by must be right this much more often.
_MUCH_BETTER = 0.1

_When = tuple[Circumstance, ...]
# How often each option is taken.
_Times = Counter[str]
_Band = tuple[list[Face], _Times]


class Covering(NamedTuple):
    """When to take a `may` line, and the share of best play's takings that the tips cover.

    Where no rules fit, `covered` is None, and the tips only say how often it is taken.
    """

    tips: list[Tip]
    covered: float | None


def covering(occasions: Sequence[Occasion], *, rough: bool) -> Covering:
    """A tip's share is of the occasions that no tip before it fits."""
    takings, found, left = _taken(occasions), list[_When](), list(occasions)
    grain = _ROUGH if rough else _FINE
    while _taken(left) and len(found) < grain.tips:
        when = _grown(left, grain)
        fitting = _fitting(left, when)
        if _rate(fitting) < _USUALLY or _taken(fitting) < takings * grain.least:
            break
        found = _joined(found, _trimmed(when, fitting))
        left = [occasion for occasion in left if not _fits(occasion.facts, when)]
    # The simplest are said first, and the others then need not repeat them.
    tips, left = list[Tip](), list(occasions)
    for when in sorted(found, key=len):
        if (fitting := _fitting(left, when)) and _rate(fitting) > 0.5:
            tips.append(Tip(option="take", when=_trimmed(when, fitting), share=_rate(fitting)))
            left = [occasion for occasion in left if not _fits(occasion.facts, when)]
    covered = 1 - _taken(left) / takings if takings else 1
    return Covering(tips, covered) if covered >= 0.5 else Covering(_rates(occasions), None)


def _rates(occasions: Sequence[Occasion]) -> list[Tip]:
    """The throws or places on which it is taken most often, and then all the others together."""
    fact, usual = _names(occasions)[0], _rate(occasions)
    rates = {v: times["take"] / times.total() for v, times in _table(occasions, fact).items()}
    high = [value for value in rates if rates[value] > usual * (1 + _MUCH_BETTER)]
    tips, left = [], list(occasions)
    for value in sorted(high, key=lambda value: -round(rates[value], 9))[:_MOST_RATES]:
        when = (_exactly(fact, value),)
        tips.append(Tip(option="take", when=when, share=rates[value]))
        left = [occasion for occasion in left if not _fits(occasion.facts, when)]
    return [*tips, Tip(option="take", when=(), share=_rate(left))] if left else tips


def _exactly(fact: str, value: Face) -> Circumstance:
    if isinstance(value, int):
        return Circumstance(fact=fact, low=value, high=value)
    return Circumstance(fact=fact, values=(value,))


def _joined(found: list[_When], new: _When) -> list[_When]:
    """Two rules that differ only in the names that one fact may have become one."""
    for at, old in enumerate(found):
        apart = [each for each in (*old, *new) if each not in old or each not in new]
        if len(apart) == 2 and apart[0].fact == apart[1].fact and apart[0].values:
            values = (*apart[0].values, *(apart[1].values or ()))
            both = Circumstance(fact=apart[0].fact, values=values)
            return [*found[:at], tuple(both if e in apart else e for e in old), *found[at + 1 :]]
    return [*found, new]


def _trimmed(when: _When, fitting: Sequence[Occasion]) -> _When:
    """Without the names that none of these occasions has, or down to the one number they have."""
    trimmed = []
    for each in when:
        if len(values := tuple(_table(fitting, each.fact))) == 1:
            each = _exactly(each.fact, values[0])
        trimmed.append(Circumstance(fact=each.fact, values=values) if each.values else each)
    return tuple(trimmed)


def _grown(occasions: Sequence[Occasion], grain: _Grain) -> _When:
    """Adds circumstances while they help, and then drops any that the later ones made needless."""
    when: dict[str, Circumstance] = {}
    fitting, slight = occasions, grain.slight
    while 1 - (rate := _rate(fitting)) > slight:
        facts = when if len(when) == grain.circumstances else _names(fitting)
        tried = (found for fact in facts for found in _narrowings(fitting, fact, rate))
        gain, best = max(tried, key=lambda found: round(found[0], 9), default=(0, None))
        if not best or gain <= 0 or _rate(_fitting(fitting, [best])) - rate <= slight / 2:
            break
        if earlier := when.get(best.fact):
            ends = {
                end: getattr(earlier, end) for end in ("low", "high") if getattr(best, end) is None
            }
            best = best.model_copy(update=ends)
        when[best.fact], fitting = best, _fitting(fitting, [best])
    for fact in list(when):
        others = [each for each in when.values() if each.fact != fact]
        if _rate(_fitting(occasions, others)) >= _rate(fitting) - slight / 2:
            del when[fact]
    return tuple(when.values())


def _narrowings(
    occasions: Sequence[Occasion], fact: str, rate: float
) -> Iterator[tuple[float, Circumstance]]:
    """The best way to narrow them by this fact from each end, with its gain."""
    table = _table(occasions, fact)
    if ordered := all(isinstance(value, int) for value in table):
        orders = [sorted(table), sorted(table, reverse=True)]
    else:
        orders = [sorted(table, key=lambda v: -round(table[v]["take"] / table[v].total(), 9))]
    for order, end in zip(orders, ("high", "low"), strict=False):
        sums = accumulate(table[value] for value in order)
        gains = [s["take"] and s["take"] * log2(s["take"] / s.total() / rate) for s in sums]
        at = max(range(len(order)), key=lambda i: round(gains[i], 9))
        limits = {end: order[at]} if ordered else {"values": order[: at + 1]}
        yield gains[at], Circumstance.model_validate({"fact": fact, **limits})


def bands(
    occasions: Sequence[Occasion], gauges: Collection[str], in_any_order: Collection[str] = ()
) -> list[Tip]:
    """The usual option for each band of one fact, which is one of the `gauges` if that will do.

    Numbers are banded in their order, but for the facts named. Bands with no usual option are
    left out.
    """
    whole = _sum(_table(occasions, "lie").values())
    best, right = [_tip(whole, ())], max(whole.values()) / whole.total()
    margin = _SLIGHT
    for fact in sorted(_names(occasions), key=lambda fact: fact not in gauges):
        table = _table(occasions, fact)
        if fact in in_any_order or not all(isinstance(value, int) for value in table):
            parts = _grouped(table)
            when = [Circumstance(fact=fact, values=tuple(values)) for values, _ in parts]
        else:
            parts = _merged(table, whole.total() * _SLIGHT)
            when = [Circumstance(fact=fact, low=int(vs[0]), high=int(vs[-1])) for vs, _ in parts]
        share = sum(max(times.values()) for _, times in parts) / whole.total()
        if share > right + margin:
            best = [_tip(times, (each,)) for (_, times), each in zip(parts, when, strict=True)]
            right, margin = share, _MUCH_BETTER
    return [tip for tip in best if tip.share > 0.5]


def _grouped(table: dict[Face, _Times]) -> list[_Band]:
    groups: defaultdict[str, list[Face]] = defaultdict(list)
    for value, times in table.items():
        groups[_usual(times)].append(value)
    return [(values, _sum(map(table.__getitem__, values))) for values in groups.values()]


def _merged(table: dict[Face, _Times], slight: float) -> list[_Band]:
    """Runs of values with one usual option. Neighbours are joined while little is lost by it."""
    runs = [list(run) for _, run in groupby(sorted(table), lambda value: _usual(table[value]))]
    parts = [(run, _sum(map(table.__getitem__, run))) for run in runs]

    def loss(one: _Band, other: _Band) -> float:
        apart = max(one[1].values()) + max(other[1].values())
        return round(apart - max((one[1] + other[1]).values()), 12)

    losses = [loss(*pair) for pair in pairwise(parts)]
    while losses and (len(parts) > _MOST_BANDS or min(losses) < slight):
        at = losses.index(min(losses))
        (first, its), (second, others) = parts[at : at + 2]
        parts[at : at + 2] = [(first + second, its + others)]
        near = max(at - 1, 0)
        losses[near : at + 2] = [loss(*pair) for pair in pairwise(parts[near : at + 2])]
    return parts


def _tip(times: _Times, when: _When) -> Tip:
    return Tip(option=_usual(times), when=when, share=times[_usual(times)] / times.total())


def _usual(times: _Times) -> str:
    return max(times, key=lambda option: round(times[option] / times.total(), 9))


def _sum(parts: Iterable[_Times]) -> _Times:
    return sum(parts, Counter())


def _table(occasions: Iterable[Occasion], fact: str) -> dict[Face, _Times]:
    """For each value of the fact, how often each option is taken."""
    table: defaultdict[Face, _Times] = defaultdict(Counter)
    for facts, option, times in occasions:
        if fact in facts:
            table[facts[fact]][option] += times  # type: ignore[assignment]
    return table


def _names(occasions: Iterable[Occasion]) -> list[str]:
    return list(dict.fromkeys(name for occasion in occasions for name in occasion.facts))


def _fits(facts: Facts, when: Iterable[Circumstance]) -> bool:
    return all(each.fact in facts and each.allows(facts[each.fact]) for each in when)


def _fitting(occasions: Iterable[Occasion], when: Sequence[Circumstance]) -> list[Occasion]:
    return [occasion for occasion in occasions if _fits(occasion.facts, when)]


def _taken(occasions: Iterable[Occasion]) -> float:
    return sum(occasion.times for occasion in occasions if occasion.option == "take")


def _rate(occasions: Sequence[Occasion]) -> float:
    return _taken(occasions) / sum(occasion.times for occasion in occasions)
