"""Small pieces of English that messages and printouts share."""

from collections.abc import Iterable


def listed(items: Iterable[object], word: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {word} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 hole`, `2 holes`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run."""
    found: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        if found and found[-1][1] == number - 1:
            found[-1] = (found[-1][0], number)
        else:
            found.append((number, number))
    return found


def spans(numbers: Iterable[int], to: str = "-", comma: str = "/") -> str:
    """`1-3/5`."""
    return comma.join(f"{low}{to}{high}" if high > low else str(low) for low, high in runs(numbers))


def named_holes(numbers: Iterable[int]) -> str:
    """`hole 4`, `holes 1 to 3 and 7`."""
    unique = set(numbers)
    parts: list[object] = []
    for first, last in runs(unique):
        parts += [f"{first} to {last}"] if last - first > 1 else range(first, last + 1)
    return f"{'hole' if len(unique) == 1 else 'holes'} {listed(parts)}"


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is most likely a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(known), n=1)), None)


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The one known word that this is but for a letter or two: near enough to put in its place."""
    from difflib import SequenceMatcher

    likeness = {}
    for other in known:
        likeness[other] = SequenceMatcher(None, other, word).ratio()
        changed = sum(a != b for a, b in zip(word, other, strict=False))
        is_swapped = changed == 2 and sorted(word) == sorted(other)
        if len(word) == len(other) > 2 and (changed == 1 or is_swapped):
            likeness[other] = max(likeness[other], 0.85)
    best = max([0.75, *likeness.values()])
    nearest = [other for other, ratio in likeness.items() if ratio == best]
    return nearest[0] if len(nearest) == 1 else None
