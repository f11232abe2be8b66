"""Diagrams for the rules sheet, of a stroke and of drift, as shapes for its template to draw."""

from collections.abc import Iterable, Sequence
from typing import Any

from golfc.describe.wording import face_words, plural
from golfc.english import listed
from golfc.model import Action, Die, Direction, Drift, Move
from golfc.rules.geometry import COMPASS, Grid, Point, Square

_BALL = (4, 2)
_USUAL_MOVE, _LONGEST_MOVE = 3, 4


class _Diagram:
    """Lengths are in cells. An arrow is a `move`, a `drift` or a `way` that might be chosen."""

    def __init__(self, ways: int, rows: int) -> None:
        self.grid = Grid(rows, 5, ways)
        self.arrows: list[dict[str, Any]] = []
        self.labels: list[dict[str, Any]] = []
        self.landings: list[Square] = []

    def arrow(self, kind: str, start: Square, way: Direction, steps: int = 1) -> Square:
        end = self.grid.step(start, way, steps)
        ends = [_xy(self.grid.centre(square)) for square in (start, end)]
        self.arrows.append({"kind": kind, "ends": ends})
        return end

    def label(self, square: Square, text: str) -> None:
        self.labels.append({"at": _xy(self.grid.centre(square)), "text": text})

    def data(self, caption: str) -> dict[str, Any]:
        grid = self.grid
        return {
            "size": _xy(grid.bounds(range(grid.height), range(grid.width))[1]),
            "cells": [
                {"corners": list(map(_xy, grid.corners(square))), "lands": square in self.landings}
                for square in grid
            ],
            "ball": _xy(grid.centre(_BALL)),
            "arrows": self.arrows,
            "labels": self.labels,
            "caption": caption,
        }


def stroke_diagram(ways: int, cell: str, actions: Iterable[Action]) -> dict[str, Any]:
    """A move of a length that the game has, if its moves are fixed."""
    distances = [d for action in actions if isinstance(action, Move) for d in action.distances]
    fixed = [d for d in distances if isinstance(d, int) and 0 < d <= _LONGEST_MOVE]
    length = max(fixed) if fixed and len(fixed) == len(distances) else _USUAL_MOVE
    diagram = _Diagram(ways, 6)
    for way in diagram.grid.directions[1:]:
        diagram.arrow("way", _BALL, way)
    diagram.landings.append(diagram.arrow("move", _BALL, "north", length))
    for steps in range(1, length + 1):
        diagram.label(diagram.grid.step(_BALL, "north", steps), str(steps))
    over = f"flies over {listed(range(1, length))}, and " * (length > 1)
    cells = plural(cell) if length > 1 else cell
    return diagram.data(
        f"A move of {length} {cells}, in one of the {ways} ways that you may choose. The ball "
        f"{over}lands on {length}."
    )


def drift_diagram(ways: int, drifts: Sequence[Drift], dice: Iterable[Die]) -> dict[str, Any]:
    """A drift to either side if the game has turns, and otherwise one that its wind can give."""
    diagram = _Diagram(ways, 5)
    aimed = diagram.arrow("move", _BALL, "north", 2)
    if any(drift.turning is not None for drift in drifts):
        for side, turn in (("L", -1), ("R", 1)):
            lands = diagram.arrow("drift", aimed, diagram.grid.turned("north", turn))
            diagram.label(lands, side)
            diagram.landings.append(lands)
        return diagram.data(
            "Aim north and move 2. A drift of 1 to the left ends on L, and one to the right on R."
        )
    winds = [(die, face) for die in dice if die.name == drifts[0].die for face in die.faces]
    given = [drifts[0].direction] if drifts[0].direction else [face for _, face in winds]
    # One across the line of the shot shows best.
    way = min((w for w in COMPASS if w in given), key=lambda way: way in ("north", "south"))
    diagram.landings.append(lands := diagram.arrow("drift", aimed, way))
    diagram.label(lands, "X")
    named = next((face_words(die, face) for die, face in winds if face == way), way)
    return diagram.data(f"Aim north and move 2. A drift of 1, towards {named}, then ends on X.")


def _xy(point: Point) -> tuple[float, float]:
    return round(point.real, 3), round(point.imag, 3)
