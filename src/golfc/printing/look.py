"""A printout's look: what a designer may change to make it their own."""

import re
from dataclasses import dataclass
from typing import Any

from golfc.describe.styles import is_dark, named_colour, shaded
from golfc.diagnostics import refusal
from golfc.model import Course

_CLUB_GREEN = "#1c4a33"
# The licence of OpenStreetMap's data asks for its credit wherever a map is shown.
_CREDITED = "OpenStreetMap"


@dataclass(frozen=True)
class Look:
    low_ink: bool = False
    # A name such as `navy`, or `#rrggbb`.
    colour: str | None = None
    author: str = ""

    def data(self, course: Course) -> dict[str, Any]:
        return {
            "look": {"low_ink": self.low_ink, "colour": _heading_colour(self.colour)},
            "imprint": [line for line in (self.author.strip(), *credits_of(course)) if line],
        }


def credits_of(course: Course) -> list[str]:
    """The notes that go at the foot of every sheet, and not among the others."""
    return [note for note in course.notes if _CREDITED in note]


def _heading_colour(given: str | None) -> str:
    """Darkened if need be, since it is both lettered in and lettered on in white."""
    if given is None:
        return _CLUB_GREEN
    written = re.fullmatch(r"#?([0-9a-f]{6})", name := given.strip().lower())
    if not (colour := f"#{written[1]}" if written else named_colour(name)):
        hint = "Give a name such as navy, burgundy or teal, or six hex digits such as 1d3260."
        raise refusal("unknown-colour", f"There is no colour called {given}.", hint)
    while not is_dark(shaded(colour, 0.15)):
        colour = shaded(colour, -0.05)
    return colour
