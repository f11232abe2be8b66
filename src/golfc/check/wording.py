"""How a fault names the holes that it is on, and the throw that shows it."""

from collections.abc import Iterable, Sequence

from golfc.analysis.counterexamples import PlayedThrow
from golfc.english import listed, named_holes
from golfc.model import Course
from golfc.rules.flowchart import Declined
from golfc.rules.written import WrittenLine
from golfc.syntax.writer import write_line

Place = tuple[int, str | None]

_STROKES_TOLD = 3
_DICE_TOLD = 8


def places_of(course: Course, numbers: Iterable[int] | None = None) -> list[Place]:
    """Each hole with each tee set."""
    chosen = [hole.number for hole in course.holes] if numbers is None else sorted(numbers)
    return [(number, tee) for number in chosen for tee in course.tee_sets]


def on_holes(course: Course, places: Sequence[Place]) -> str:
    """`hole 3`, `hole 3 from the red tees`, `hole 1 (and holes 4 to 6)`."""
    first = places[0][0]
    text = f"hole {first}"
    tees = [tee for number, tee in places if number == first]
    if len(set(tees)) < len(course.tee_sets):
        text += f" from the {listed(dict.fromkeys(tees))} tees"
    others = {number for number, _ in places} - {first}
    return f"{text} (and {named_holes(others)})" if others else text


def _choice(written: WrittenLine) -> str:
    return f'"{written.line.label}"' if written.line.label else f"`{write_line(written.line)}`"


def throw_text(played: PlayedThrow) -> str:
    """`red is topped and white is water`, as a condition would say it."""
    faces = [f"{name} is {'still ' * bool(played.lie)}{face}" for name, face in played.showing]
    for event in played.reading.story:
        if isinstance(event, tuple):
            faces.append(f"{event[0].name} is {event[1]}")
        elif isinstance(event, Declined):
            faces.append(f"the player declines {_choice(event.line)}")
        elif event.line.may:
            faces.append(f"the player takes {_choice(event)}")
    if len(faces) > _DICE_TOLD:
        faces[_DICE_TOLD // 2 : -_DICE_TOLD // 2] = ["…"]
    return listed(faces)


def route_text(route: Sequence[PlayedThrow], club: str | None = None) -> str:
    """`from the tee, red is topped; then from the green, green is 1`."""
    strokes = []
    for played in route[-_STROKES_TOLD:]:
        held = played.club or club
        place = f"from the {played.lie}" + (f" with the {held}" if held else "")
        place = place if played.lie else "after the hole"
        strokes.append(f"{place}, {throw_text(played) or 'whatever is thrown'}")
    return "; then ".join(strokes)
