"""The account of an import: what was taken, left out, assumed and doubted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from golfc.diagnostics import Diagnostic
from golfc.english import counted, listed
from golfc.model import Course

_MOST_LINES = 40
_WIDEST = 44


@dataclass
class Account:
    # Each is a part of the card, and what it was taken for or why it was left out.
    taken: list[tuple[str, str]] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    def take(self, what: object, meaning: str) -> None:
        self.taken.append((str(what), meaning))

    def leave(self, what: object, reason: str) -> None:
        self.left_out.append((str(what), reason))

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def warn(self, diagnostic: Diagnostic) -> None:
        self.warnings.append(replace(diagnostic, severity="warning"))

    def lines(self) -> Iterator[str]:
        width = min(max(len(what) for what, _ in self.taken + self.left_out), _WIDEST)
        panels = {
            "Took": [f"{what:{width}}  as {meaning}" for what, meaning in self.taken],
            "Left out": [f"{what:{width}}  {reason}" for what, reason in self.left_out],
            "Assumed": self.assumed,
        }
        for heading, lines in panels.items():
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
