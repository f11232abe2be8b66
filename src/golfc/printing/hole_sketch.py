"""A sketch of a hole that has no map, made up from its par and hazards. Nothing is played on it."""

from cmath import rect, tau
from collections.abc import Sequence
from random import Random

from golfc.describe.styles import GRASS, GREEN, TerrainStyle, style_of
from golfc.printing.board_art import SVG, line_of_play
from golfc.printing.board_ground import PENCIL, mark_of, patch, pen
from golfc.printing.board_view import pair
from golfc.printing.symbols import flag_svg, tee_svg
from golfc.rules.geometry import Point
from golfc.rules.terrains import kind_of

_WIDTH, _HEIGHT = 640, 720
_FRAME = (0, 0, _WIDTH, _HEIGHT)
# A shape is a union of discs, for keeping others clear of it: each a centre and a radius.
_Disc = tuple[Point, float]


def hole_sketch(number: int, par: int, hazards: Sequence[str], low_ink: bool) -> str:
    # Only `random` is promised to give the same numbers in every Python.
    luck, outline = Random(number).random, PENCIL if low_ink else None
    kinds, side = set(map(kind_of, hazards)), 1 if number % 2 else -1
    tee, cup = complex(320 - 60 * side * luck(), 660), complex(320 - 70 * side * luck(), 125)
    bend = (tee + cup) / 2 + side * (0 if par <= 3 else 70 + 40 * min(par - 4, 1) + 60 * luck())

    def along(part: float, aside: float = 0) -> Point:
        return (1 - part) ** 2 * tee + 2 * part * (1 - part) * bend + part**2 * cup + aside * side

    def blob(centre: Point, radius: float, stretch: float = 1) -> list[Point]:
        spokes = (rect(radius * (0.82 + 0.36 * luck()), tau * i / 9) for i in range(9))
        return [centre + complex(spoke.real, spoke.imag * stretch) for spoke in spokes]

    parts = [0.62, 0.72, 0.82, 0.95] if par <= 3 else [0.17, 0.25, 0.4, 0.55, 0.7, 0.83, 0.97]
    widths = [28, *(58 + 28 * luck() for _ in parts[1:])]
    sides = [[along(p, w * way) for p, w in zip(parts, widths, strict=True)] for way in (1, -1)]
    shapes = [(style_of("fairway"), sides[0] + sides[1][::-1])]
    taken: list[_Disc] = [(along(step / 12), 105) for step in range(13)]
    marks: list[tuple[TerrainStyle, Point]] = []

    def hazard(kind: str, centre: Point, radius: float, stretch: float = 1) -> None:
        shapes.append((style_of(kind), blob(centre, radius, stretch)))
        taken.append((centre, radius * max(stretch, 1) + 22))
        spread = [rect(radius * 0.5, tau * i / 5) for i in range(5)] if radius > 50 else [0j]
        marks.extend((style_of(kind), centre + spot) for spot in spread)

    if "water" in kinds:
        hazard(
            "water", along(0.36) if par <= 3 else along(0.5, -150), 92, 0.85 if par <= 3 else 1.3
        )
    if "sand" in kinds:
        hazard("sand", cup + 98 * side + 22j, 30, 1.4)
        hazard("sand", cup - 78 * side + 72j, 33, 0.8)
        if par > 3:
            hazard("sand", along(0.45, 92), 30, 1.5)
    for i, kind in enumerate(sorted(kinds & {"gorse", "rock", "marsh"})):
        hazard(kind, along(0.14 + 0.3 * i, 165), 52)
    if "bounds" in kinds:
        stakes = [complex(320 + 295 * side, y) for y in range(60, _HEIGHT - 30, 60)]
        marks += [(style_of("bounds"), stake) for stake in stakes]
        taken += [(stake, 48) for stake in stakes]
    shapes.append((GREEN, blob(cup, 72, 0.9)))
    for attempt in range(420):
        spot = complex(30 + (_WIDTH - 60) * luck(), 30 + (_HEIGHT - 60) * luck())
        if all(abs(spot - centre) > radius for centre, radius in taken):
            wooded = abs(spot.real - 320) > 190 and attempt % (8 if low_ink else 2) == 0
            if wooded or attempt % 7 == 0:
                marks.append((style_of("tree" if wooded else "rough"), spot))
                taken.append((spot, 38))
    land = f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="26" fill="{GRASS}"/>' * (not low_ink)
    drawing = [
        *(patch(_smooth(points), style, _FRAME, outline) for style, points in shapes),
        *(
            _placed(spot, 1.35, f"<g {pen(style, outline)}>{mark_of(style, 8, outline, i)}</g>")
            for i, (style, spot) in enumerate(marks)
        ),
        line_of_play([tee, along(0.5), cup], 1.2, low_ink),
        _placed(tee, 1.4, tee_svg(str(number), "#ffffff", 8, outline)),
        _placed(cup - 14j, 1.6, flag_svg(str(number), outline)),
    ]
    return f'<svg {SVG} viewBox="0 0 {_WIDTH} {_HEIGHT}">{land}{"".join(drawing)}</svg>'


def _placed(spot: Point, scale: float, drawing: str) -> str:
    return f'<g transform="translate({pair(spot)}) scale({scale})">{drawing}</g>'


def _smooth(points: list[Point]) -> str:
    """A closed curve that touches the middle of each side."""
    onward = zip(points, [*points[1:], points[0]], strict=True)
    curves = (f"Q{pair(point)} {pair((point + after) / 2)}" for point, after in onward)
    return f"M{pair((points[-1] + points[0]) / 2)}{''.join(curves)}z"
