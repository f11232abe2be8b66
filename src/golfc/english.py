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
