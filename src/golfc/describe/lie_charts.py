"""Gathers every hole's charts into as few as can be read at a glance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfc.describe.dice_key import face_with_pips
from golfc.describe.grouping import Played, gathered, holes_words
from golfc.describe.sheet import Grid, Outcome, Sentence, faces_of
from golfc.describe.styles import colour_of, shaded
from golfc.describe.wording import capitalised, lie_words, number_words, spoken
from golfc.english import listed
from golfc.model import Course

Body = tuple[Sentence, ...] | Grid
# By hole, club and lie.
Cases = Mapping[tuple[Played, str | None, str], Body]

# Holes share a chart while it has no more answers than this over one for each line.
_MOST_EXCEPTIONS = 4
_EVERY_HOLE = "Every hole"
# A chart that would say no more than this is left out.
BARRED = Sentence("Always", "You may not choose this club here")


@dataclass
class _Chart:
    lies: tuple[str, ...]
    clubs: tuple[str | None, ...]
    # Bodies that ask the same questions, each with the holes that it serves.
    versions: list[tuple[tuple[Played, ...], Body]]

    def takes(self, body: Body) -> bool:
        bodies = [body, *(version for _, version in self.versions)]
        lists = [lines for lines in bodies if not isinstance(lines, Grid)]
        asked = {tuple((line.when, line.closes) for line in lines) for lines in lists}
        if len(lists) < len(bodies) or len(asked) > 1:
            return False
        return sum(len(set(line)) - 1 for line in zip(*lists, strict=True)) <= _MOST_EXCEPTIONS


def lie_charts(course: Course, cases: Cases) -> list[dict[str, Any]]:
    """The charts run from the tee to the green."""
    if course.on_board:
        cases = _on_every_board(cases)
    charts: dict[object, list[_Chart]] = {}
    for (played, clubs, lies), body in gathered(cases):
        alike = charts.setdefault((lies, clubs), [])
        chart = next((chart for chart in alike if chart.takes(body)), None)
        if chart is None:
            alike.append(chart := _Chart(lies, clubs, []))
        chart.versions.append((played, body))
    every_lie = sorted(dict.fromkeys(lie for *_, lie in cases), key=lambda lie: lie == "green")
    order = {lie: place for place, lie in enumerate(every_lie)}
    every_club = {club for _, club, _ in cases}
    in_order = sorted(
        (chart for alike in charts.values() for chart in alike),
        key=lambda chart: order[chart.lies[0]],
    )
    drawn = [
        {"title": _title(chart, every_lie, len(every_club)), **_contents(course, chart)}
        for chart in in_order
        if any(body != (BARRED,) for _, body in chart.versions)
    ]
    if all(chart["where"] == _EVERY_HOLE for chart in drawn):
        return [{**chart, "where": ""} for chart in drawn]
    return drawn


def _on_every_board(cases: Cases) -> Cases:
    """A terrain that plays one way wherever it is found needs no list of the holes that have it."""
    bodies: dict[tuple[str | None, str], set[Body]] = {}
    for (_, club, lie), body in cases.items():
        bodies.setdefault((club, lie), set()).add(body)
    in_bag = {(played, club) for played, club, _ in cases}
    filled = {}
    for played in dict.fromkeys(played for played, _, _ in cases):
        for (club, lie), ways in bodies.items():
            if (played, club, lie) in cases or (len(ways) == 1 and (played, club) in in_bag):
                filled[played, club, lie] = cases.get((played, club, lie), next(iter(ways)))
    return filled


def _title(chart: _Chart, every_lie: Sequence[str], clubs: int) -> str:
    first, *others = map(lie_words, chart.lies)
    if first.startswith("the "):
        others = [place.removeprefix("the ") for place in others]
    title = f"From {listed([first, *others], 'or')}"
    if len(chart.lies) == len(every_lie) > 2:
        title = "From anywhere"
    if None not in chart.clubs and len(chart.clubs) < clubs:
        title += f", with the {listed((spoken(club or '') for club in chart.clubs), 'or')}"
    return title


def _contents(course: Course, chart: _Chart) -> dict[str, Any]:
    everywhere = [hole for played, _ in chart.versions for hole in played]
    where = capitalised(holes_words(course, everywhere)) or _EVERY_HOLE
    _, first = chart.versions[0]
    if isinstance(first, Grid):
        return {"where": where, **_grid(first)}
    versions = [(played, body) for played, body in chart.versions if not isinstance(body, Grid)]
    lines = [
        {
            "when": line.when,
            "closes": line.closes,
            "answers": _answers(course, [(played, body[i]) for played, body in versions]),
        }
        for i, line in enumerate(first)
    ]
    return {"where": where, "lines": lines}


def _answers(
    course: Course, versions: Sequence[tuple[tuple[Played, ...], Sentence]]
) -> list[dict[str, str]]:
    """The exceptions first, and then what holds on the other holes."""
    holes: dict[Sentence, list[Played]] = {}
    for played, line in versions:
        holes.setdefault(line, []).extend(played)
    *exceptions, usual = sorted(holes, key=lambda line: len(holes[line]))
    where = {line: capitalised(holes_words(course, holes[line])) for line in (*exceptions, usual)}
    numbers = {number for number, _ in holes[usual]}
    if not exceptions:
        where[usual] = ""
    elif len(numbers) > 2 and len(holes[usual]) == len(numbers) * len(course.tee_sets):
        where[usual] = "Other holes"
    return [{"where": holes, "then": line.then, "rule": line.rule} for line, holes in where.items()]


def _grid(grid: Grid) -> dict[str, Any]:
    return {
        "dice": [spoken(die.name, capital=True) for die in grid.dice],
        "faces": [[face_with_pips(die, face) for face in faces_of(die)] for die in grid.dice],
        "grid": [list(map(_grid_cell, row)) for row in grid.outcomes],
    }


def _grid_cell(outcome: Outcome | None) -> tuple[str, str, str]:
    """Where the ball goes, the strokes to add, and a tint."""
    if outcome is None:
        return "–", "", "#ffffff"
    tint = shaded(colour_of(outcome.lie), 0.45) if outcome.lie else "#ffffff"
    return spoken(outcome.lie or "holed", capital=True), f"+{number_words(outcome.strokes)}", tint
