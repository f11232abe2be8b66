"""Snapshots pass over noise, and over nothing else."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.snapshots.comparison import Text, picture_difference


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("mean 3.0", "mean 2.9999999999999996", True),
        ("0.1234567894999", "0.1234567895001", True),
        ("[0.0, 1]", "[3e-17, 1]", True),
        ("mean 3.1234567", "mean 3.1234568", False),
        ("mean 3.1", "mean 3.10", False),
        ("mean 3.14", "mean 3.15", False),
        ("par 3", "par  3", False),
        ("par 3", "par 3\n", False),
    ],
)
def test_text(old, new, same):
    text = Text()
    stored, printed = text.serialize(old), text.serialize(new)
    assert text.matches(serialized_data=printed, snapshot_data=stored) == same


def ruled(*shades):
    """A white square, with a line down it whose columns of pixels have these shades."""
    pixels = np.full((16, 16), 255, np.uint8)
    pixels[:, 7 : 7 + len(shades)] = shades
    Image.fromarray(pixels).save(file := io.BytesIO(), "png")
    return file.getvalue()


def test_a_line_may_blur_but_not_move_or_go():
    assert picture_difference(ruled(200, 255), ruled(230, 225)) is None
    assert picture_difference(ruled(200, 255), ruled(255, 255, 200))
    assert picture_difference(ruled(200), ruled(255))
