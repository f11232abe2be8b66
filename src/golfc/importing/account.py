"""Tells the user, in lines of text, how the card was read."""

from collections.abc import Iterator

from golfc.english import counted, listed
from golfc.importing.notes import Notes
from golfc.model import Course

_MOST_LINES = 40
_WIDEST = 44


def account(notes: Notes) -> Iterator[str]:
    width = min(max(len(what) for what, _ in notes.taken + notes.left_out), _WIDEST)
    sections = {
        "Took": [f"{what:{width}}  as {meaning}" for what, meaning in notes.taken],
        "Left out": [f"{what:{width}}  {reason}" for what, reason in notes.left_out],
        "Assumed": notes.assumed,
    }
    for heading, lines in sections.items():
        if lines:
            yield heading
            yield from (f"  {line}" for line in lines[:_MOST_LINES])
            if len(lines) > _MOST_LINES:
                yield f"  and {len(lines) - _MOST_LINES:,} more"


def summary(course: Course) -> str:
    par = sum(hole.par[0] for hole in course.holes)
    facts = [f'"{course.title}"', counted(len(course.holes), "hole"), f"par {par}"]
    lengths = [hole.yards or hole.metres for hole in course.holes]
    if all(lengths):
        unit = "yards" if course.holes[0].yards else "metres"
        facts.append(f"{sum(length[0] for length in lengths):,} {unit}")
    tees = f" from the {course.tees[0]} tees" if course.tees else ""
    others = f" (also {listed(course.tees[1:])})" if course.tees[1:] else ""
    return f"{', '.join(facts)}{tees}{others}."
