"""The account of an import: what was taken, left out, assumed and doubted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from golfc.diagnostics import Diagnostic
from golfc.english import counted, listed
from golfc.importing.series import Series
from golfc.model import Course

_MOST_LINES = 40
_WIDEST = 44
_COULD_BE = ", though it could be "


@dataclass
class Account:
    # Each is a part of the card or the map, and what it was taken for or why it was left out.
    taken: list[tuple[str, str]] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    # Where the figures stand that it has spoken of.
    spots: set[object] = field(default_factory=set)

    def take(self, what: Series | str, meaning: str) -> None:
        self.taken.append((str(what), meaning))
        if isinstance(what, Series):
            self.spots |= what.spots

    def leave(self, what: Series | str, reason: str) -> None:
        if isinstance(what, Series):
            self.spots |= what.spots
            if (kind := what.could_be()) and what.label.kind != kind:
                reason += f"{_COULD_BE}{'indexes' if kind == 'index' else f'{kind}s'}"
        self.left_out.append((str(what), reason))

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def warn(self, diagnostic: Diagnostic) -> None:
        self.warnings.append(replace(diagnostic, severity="warning"))

    def lines(self) -> Iterator[str]:
        width = min(max(len(what) for what, _ in self.taken + self.left_out), _WIDEST)
        sections = {
            "Took": [f"{what:{width}}  as {meaning}" for what, meaning in self.taken],
            "Left out": [f"{what:{width}}  {reason}" for what, reason in self.left_out],
            "Assumed": self.assumed,
        }
        for heading, lines in sections.items():
            shown = [x for at, x in enumerate(lines) if at < _MOST_LINES or _COULD_BE in x]
            yield from [heading] if lines else []
            yield from (f"  {line}" for line in shown)
            if len(lines) > len(shown):
                yield f"  and {len(lines) - len(shown):,} more"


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
