"""Hazards: which of a game's lie on each real hole."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from golfc.english import listed, named_holes
from golfc.importing.account import Account
from golfc.importing.maps.ground import Ground
from golfc.importing.maps.holes import RealHole
from golfc.rules.terrains import kind_of

# How many yards from the line of play each kind of hazard is still in play.
_IN_PLAY = {"water": 35, "sand": 35, "bounds": 40, "tree": 25, "gorse": 25, "marsh": 25, "rock": 20}
# And how many from the green, from the line for water to be carried, and for a shared bunker.
_ROUND_THE_GREEN, _CARRIED, _CLOSE = 20, 5, 15


def hazards_of(
    holes: Sequence[RealHole], ground: Ground, names: Sequence[str], account: Account
) -> list[tuple[str, ...]]:
    """For each hole, those of the game's hazards that it has."""
    where = {}
    for name in names:
        if (kind := kind_of(name)) in _IN_PLAY:
            where[name] = [hole for hole in holes if _has(hole, kind, holes, ground)]
    for name, found in where.items():
        if found:
            account.take(name, f"a hazard on {named_holes(hole.number for hole in found)}")
    if absent := [name for name, found in where.items() if not found]:
        account.assume(f"The map shows no {listed(absent, 'or')} in play, so no hole has any.")
    if unknown := [name for name in names if name not in where]:
        account.assume(f"A map does not show {listed(unknown, 'or')}, so it is on every hole.")
    return [tuple(name for name in names if hole in where.get(name, holes)) for hole in holes]


def is_own(bunker: BaseGeometry, hole: RealHole, holes: Sequence[RealHole]) -> bool:
    """Whether a bunker is this hole's rather than a neighbour's."""
    away = [min(bunker.distance(h.landing), bunker.distance(h.green)) for h in (hole, *holes)]
    return away[0] <= max(_CLOSE, min(away) + _CLOSE / 3)


def _has(hole: RealHole, kind: str, holes: Sequence[RealHole], ground: Ground) -> bool:
    green = hole.green & hole.cup.buffer(_ROUND_THE_GREEN)
    zone = hole.landing.buffer(_IN_PLAY[kind]) | green.buffer(_ROUND_THE_GREEN)
    if kind == "water":
        zone |= hole.line.buffer(_CARRIED, cap_style="flat")
    found = ground.near(kind, zone)
    if kind == "sand":
        return any(is_own(bunker.shape, hole, holes) for bunker in found)
    if kind == "bounds" and (club := ground.near("course", hole.line)):
        return bool(found) or not shapely.union_all([part.shape for part in club]).contains(zone)
    return bool(found)
