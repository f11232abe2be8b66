"""Strokes to go as a picture: a PNG with a pixel to a square or a block, or hexes as paths."""

import struct
import zlib
from base64 import b64encode
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.board.arrays import Floats
from golfc.printing.board_view import View, exact_path
from golfc.printing.report.graphs import ticks

# Pale by the cup and darker with distance, in hues that no usual terrain has.
_RAMP = ("#fffbe0", "#fee9a0", "#fdc877", "#f9a066", "#ec7a6a", "#cf5d7c", "#a34f8c", "#6f4486")
_TRAP = "#3a3a3a"
_MOST_PIXELS_ACROSS = 120
_BANDS = 9
# Past this many, hexes are too small to tell from squares.
_MOST_HEXES = 2_500


@dataclass(frozen=True)
class HeatMap:
    # One of these is empty. A path is a colour and its outline.
    uri: str
    paths: list[tuple[str, str]]
    # The picture's size as a share of the view's. Blocks of squares may overrun its edge.
    width: float
    height: float
    # The colour of each band, and the strokes to go at which it starts.
    bands: list[tuple[str, str]]
    has_traps: bool


def heat(to_go: Floats, view: View) -> HeatMap:
    """Clear where the ball cannot rest, so that the ground shows through."""
    edges = _edges(to_go)
    colours = [_colour(band / max(1, len(edges) - 1)) for band in range(len(edges))]
    block = ceil(max(to_go.shape) / _MOST_PIXELS_ACROSS)
    # On a long, thin board a block is no thicker than the board.
    down, across = (min(block, side) for side in to_go.shape)
    values = _in_blocks(to_go, down, across) if block > 1 else to_go
    pixels = 2 + np.maximum(np.searchsorted(edges, values + 1e-7, side="right") - 1, 0)
    pixels[np.isinf(values)] = 1
    pixels[np.isnan(values)] = 0
    palette, paths, uri = ["#000000", _TRAP, *colours], [], ""
    if view.grid.ways == 6 and block == 1 and to_go.size <= _MOST_HEXES:
        for band in np.unique(pixels[pixels > 0]):
            places = np.argwhere(pixels == band).tolist()
            hexes = {(view.rows[row], view.columns[column]) for row, column in places}
            paths.append((palette[band], exact_path(view.grid, hexes)))
    else:
        uri = f"data:image/png;base64,{b64encode(_png(pixels.astype(np.uint8), palette)).decode()}"
    return HeatMap(
        uri=uri,
        paths=paths,
        width=values.shape[1] * across / to_go.shape[1],
        height=values.shape[0] * down / to_go.shape[0],
        bands=[(colour, f"{edge:g}") for colour, edge in zip(colours, edges, strict=True)],
        has_traps=bool((pixels == 1).any()),
    )


def _edges(to_go: Floats) -> list[float]:
    """The last band has no end, so that a few dire squares do not flatten all the rest."""
    values = to_go[np.isfinite(to_go) & (to_go > 0)]
    low = float(values.min())
    return ticks(low, max(float(np.percentile(values, 98)), low + 1), _BANDS)[:-1]


def _colour(part: float) -> str:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in _RAMP])
    places = np.linspace(0, 1, len(_RAMP))
    return "#" + bytes(round(np.interp(part, places, channel)) for channel in stops.T).hex()


def _in_blocks(to_go: Floats, down: int, across: int) -> Floats:
    """The mean of each block, unless most of its squares have no figure."""
    height, width = ceil(to_go.shape[0] / down), ceil(to_go.shape[1] / across)
    spare = ((0, height * down - to_go.shape[0]), (0, width * across - to_go.shape[1]))
    blocks = np.pad(to_go, spare, mode="edge").reshape(height, down, width, across)
    finite, trapped = (test(blocks).sum(axis=(1, 3)) for test in (np.isfinite, np.isinf))
    totals = np.where(np.isfinite(blocks), blocks, 0).sum(axis=(1, 3))
    means = np.where(trapped > finite, np.inf, totals / np.maximum(finite, 1))
    return np.where(2 * (finite + trapped) < down * across, np.nan, means)


def _png(pixels: NDArray[np.uint8], palette: list[str]) -> bytes:
    """The palette's first colour is clear."""
    height, width = pixels.shape
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(bytes.fromhex(colour[1:]) for colour in palette),
        b"tRNS\0",
        # Each row starts with a zero, for "no filter".
        b"IDAT" + zlib.compress(np.pad(pixels, ((0, 0), (1, 0))).tobytes(), 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
