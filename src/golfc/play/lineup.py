"""Enters players in a competition on a course."""

from collections.abc import Sequence

from golfc.analysis.survey import Survey
from golfc.scoring.competition import Competition, Entrant
from golfc.scoring.entries import for_each_player
from golfc.scoring.formats import Format


def line_up(
    survey: Survey,
    format: Format,
    names: Sequence[str],
    handicaps: Sequence[int] = (),
    tees: Sequence[str | None] = (),
) -> Competition:
    """Handicaps and tee sets are given for each player or each pair; one tee set will do for all.

    Raises `EntryError` if they do not fit, and `GolfError` for a tee set that the course lacks.
    """
    count = len(names)
    format.require_players(count)
    if len(tees) <= 1:
        tees = [tees[0] if tees else None] * count
    tee_sets = [survey.tee_named(tee) for tee in for_each_player(tees, format, count, "tee set")]
    handicaps = for_each_player(handicaps or [0] * count, format, count, "handicap")
    numbers = [hole.number for hole in survey.course.holes]
    pars = {tee: tuple(survey.par(number, tee) for number in numbers) for tee in set(tee_sets)}
    indexes = {tee: tuple(survey.indexes(tee)) for tee in pars}
    entrants = [
        Entrant(name, pars[tee], indexes[tee], handicap, tee)
        for name, handicap, tee in zip(names, handicaps, tee_sets, strict=True)
    ]
    return Competition(format, entrants)
