"""How snapshots are stored and compared: text but for rounding error, pictures but for blur."""

import difflib
import re
from io import BytesIO
from itertools import islice

from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

# A float printed in full. Nothing that is rounded for people to read has so many places.
FLOAT = re.compile(r"(?<![\w.])(\d+\.\d{7,}(?:e-\d+)?|\d(?:\.\d+)?e-\d+)(?![\w.])")
DECIMAL = re.compile(r"(\d+\.\d+)")
PLACES, ROUNDING_ERROR = 9, 1e-8
# Anti-aliasing moves ink between neighbouring pixels, so squares of pixels are compared.
SQUARE, SHADES = 4, 10


def _rounded(found):
    return re.sub(r"(?<=\d)0+$", "", f"{float(found[0]):.{PLACES}f}")


def _same_line(one, other):
    if one == other:
        return True
    one, other = DECIMAL.split(one), DECIMAL.split(other)
    return one[::2] == other[::2] and all(
        a == b or (FLOAT.search(f"{a} {b}") and abs(float(a) - float(b)) <= ROUNDING_ERROR)
        for a, b in zip(one[1::2], other[1::2], strict=True)
    )


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    def serialize(self, data, **_):
        return FLOAT.sub(_rounded, str(data))

    def matches(self, *, serialized_data, snapshot_data):
        new, old = serialized_data.split("\n"), snapshot_data.split("\n")
        return len(new) == len(old) and all(map(_same_line, new, old))

    def diff_lines(self, serialized_data, snapshot_data):
        """syrupy's own diff takes minutes on a long transcript."""
        old, new = snapshot_data.split("\n"), serialized_data.split("\n")
        return islice(difflib.unified_diff(old, new, "snapshot", "now", lineterm=""), 200)


def _squares(data):
    """The picture's size, and the mean red, green and blue of each square of its pixels."""
    import numpy
    from PIL import Image

    pixels = numpy.asarray(Image.open(BytesIO(data)).convert("RGB"))
    height, width, _ = pixels.shape
    down, across = height // SQUARE, width // SQUARE
    whole = pixels[: down * SQUARE, : across * SQUARE]
    return (width, height), whole.reshape(down, SQUARE, across, SQUARE, 3).mean(axis=(1, 3))


def picture_difference(new, old):
    """How two PNGs differ, in words, or None if they look the same."""
    if new == old:
        return None
    (size, now), (old_size, before) = _squares(new), _squares(old)
    if size != old_size:
        return f"The picture is {size} pixels, and was {old_size}."
    rows, columns = (abs(now - before).max(axis=2) > SHADES).nonzero()
    if not len(rows):
        return None
    x, y = columns * SQUARE, rows * SQUARE
    return f"{len(rows)} squares differ, within x {x.min()}..{x.max()}, y {y.min()}..{y.max()}."


class Picture(SingleFileSnapshotExtension):
    file_extension = "png"

    def matches(self, *, serialized_data, snapshot_data):
        return picture_difference(serialized_data, snapshot_data) is None

    def diff_lines(self, serialized_data, snapshot_data):
        yield picture_difference(serialized_data, snapshot_data) if snapshot_data else "It is new."
