"""The scatter of a hole's tee shot: where best play's comes to rest, and what each place leaves."""

from dataclasses import dataclass

from golfc.analysis.survey import AnyBoardHole
from golfc.describe.wording import spoken
from golfc.printing.report.map_frame import MapFrame
from golfc.rules.geometry import Square

_MOST_SPOTS = 60
_MARGIN = 2


@dataclass(frozen=True)
class TeeShot:
    frame: MapFrame
    # The likeliest squares, each with its chance.
    spots: list[tuple[Square, float]]
    # For each lie: its name, its chance, and the average strokes to go from it.
    lies: list[tuple[str, float, float]]


def tee_shot(hole: AnyBoardHole) -> TeeShot:
    board = hole.board
    scatter = sorted(hole.scatter().items(), key=lambda spot: (-round(spot[1], 9), spot[0]))
    named = {board.cup: "In the cup", board.tee: "Still on the tee"}
    totals: dict[str, tuple[float, float]] = {}
    for square, chance in scatter:
        name = named.get(square) or spoken(board.terrain(square), capital=True)
        so_far, to_go = totals.get(name, (0, 0))
        totals[name] = so_far + chance, to_go + chance * float(hole.to_go_grid[square])
    lies = [(name, chance, to_go / chance) for name, (chance, to_go) in totals.items() if chance]
    spots = scatter[:_MOST_SPOTS]
    frame = MapFrame.around(board.grid, [board.tee, *(square for square, _ in spots)], _MARGIN)
    return TeeShot(frame, spots, sorted(lies, key=lambda lie: -round(lie[1], 9)))
