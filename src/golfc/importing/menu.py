"""The menu of the courses in one file, from which `--course` picks."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfc.diagnostics import GolfError, refusal
from golfc.english import listed
from golfc.importing.words import fold

_MOST_NAMED = 12


@dataclass(frozen=True)
class CourseMenu:
    names: Sequence[str]
    # For each course, if any: other words that it can be found by, and what is said after its name.
    captions: Sequence[str] = ()
    remarks: Sequence[str] = ()

    def several(self) -> GolfError:
        message = f"The file holds {len(self.names):,} courses: {self}."
        hint = "Say which with --course NAME, or its number. Give two to join their holes."
        return refusal("several-courses", message, hint)

    def find(self, wanted: str) -> int:
        key, names = fold(wanted.strip()), list(enumerate(map(fold, self.names)))
        found = [at for at, name in names if name == key]
        if not found and key.isdecimal() and len(key) < 9 and 0 < int(key) <= len(names):
            return int(key) - 1
        found = found or [at for at, name in names if key in name.split(", ")]
        found = found or [at for at, name in names if key in name]
        found = found or [at for at, caption in enumerate(self.captions) if key in fold(caption)]
        if not found:
            hint = f"Choose among {self}."
            raise refusal("no-such-course", f'The file has no course called "{wanted}".', hint)
        if len(found) > 1:
            fits = [self.names[at] for at in found[:_MOST_NAMED]]
            hint = "Give more of the name."
            if len(set(fits)) == 1:
                hint = f"Give its number: {self}."
            raise refusal("several-courses", f'--course "{wanted}" fits {listed(fits)}.', hint)
        return found[0]

    def __str__(self) -> str:
        """Numbered, unless a number is one's name."""
        are_ids = any(name.isdigit() for name in self.names)
        items = [
            (f'{"" if are_ids else f"{at + 1}. "}"{name}"' if name else f"{at + 1}. (no name)")
            + (f" {self.remarks[at]}" if self.remarks else "")
            for at, name in enumerate(self.names[:_MOST_NAMED])
        ]
        more = len(self.names) - len(items)
        return listed([*items, f"{more:,} more"] if more else items)
