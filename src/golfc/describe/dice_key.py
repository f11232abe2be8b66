"""How to throw any of a game's dice with ordinary six-sided ones."""

from dataclasses import dataclass
from itertools import product, zip_longest

from golfc.describe.wording import face_words
from golfc.english import counted
from golfc.model import Die
from golfc.rules.dice import Face

# The template draws these characters as dice.
PIPS = "⚀⚁⚂⚃⚄⚅"
AGAIN = "throw again"


@dataclass(frozen=True)
class DieKey:
    how: str
    # The pips of all throws but the last, and the face for each result of the last.
    rows: tuple[tuple[str, tuple[str, ...]], ...]


def is_ordinary(die: Die) -> bool:
    return sorted(die.faces) == [1, 2, 3, 4, 5, 6]


def faces_by_pips(die: Die) -> dict[str, Face | None]:
    """The face for each run of ordinary throws, or None for one that must be made again."""
    throws = 1
    while len(PIPS) ** throws < len(die.faces):
        throws += 1
    runs = ["".join(pips) for pips in product(PIPS, repeat=throws)]
    share = len(runs) // len(die.faces)
    # Names go round in the order written, as `golfc play` takes them. Numbers go up in steps.
    faces = die.faces * share if die.is_named else [f for f in die.faces for _ in range(share)]
    return dict(zip_longest(runs, faces))


def die_key(die: Die) -> DieKey:
    if is_ordinary(die):
        added = f"{die.count} ordinary dice, added together"
        return DieKey("An ordinary die" if die.count == 1 else added, ())
    rows: dict[str, list[str]] = {}
    for pips, face in faces_by_pips(die).items():
        rows.setdefault(pips[:-1], []).append(AGAIN if face is None else face_words(die, face))
    how = []
    if first := len(next(iter(rows))):
        if die.faces == tuple(range(1, len(die.faces) + 1)):
            how.append(f"Use a die with {len(die.faces)} sides if you have one.")
        times = (
            f"{first + 1} times, for the row and then" if first > 1 else "twice, for the row and"
        )
        how.append(f"{'If not, throw' if how else 'Throw'} {times} the column.")
    if die.count > 1:
        how.append(f"Add together {counted(die.count, 'such number')}.")
    used = [(pips, tuple(row)) for pips, row in rows.items() if set(row) != {AGAIN}]
    if len(used) < len(rows):
        how.append("If the row is not here, start again.")
    return DieKey(" ".join(how), tuple(used))


def face_with_pips(die: Die, face: Face) -> str:
    """A face, followed by the pips that give it, where one throw of an ordinary die does."""
    if is_ordinary(die) or die.count > 1 or len(die.faces) > len(PIPS):
        return face_words(die, face)
    pips = "".join(pips for pips, shown in faces_by_pips(die).items() if shown == face)
    return f"{face_words(die, face)}\N{NO-BREAK SPACE}{pips}" if pips else face_words(die, face)
