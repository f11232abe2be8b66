"""Guesses for a single wrong word or sign: a habit from elsewhere, or a slip of the finger."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from golfc.syntax import grammar
from golfc.syntax.snag import Mend, Snag

# What golfc's own sign or word does, and what people write for it. The first that parses wins.
_SIGNS = (
    ("is", "To compare two things", "= == === equals"),
    ("is not", "To say that two things differ", "!= !== <> ≠ isnt"),
    ("->", "Between a condition and its actions", "=> → ⇒ ⟶ ➔ ➜ --> ---> ==> –> —> then : = >"),
    ("<=", 'For "at most"', "≤ =<"),
    (">=", 'For "at least"', "≥ =>"),
    ("-", "For a minus sign", "– — −"),
    ("..", "For a range", "- – — − ... … to through thru ."),
    ("*", "To multiply", "× x times"),
    ("and", "To join these", "&& & ,"),
    ("or", "For a choice", "|| | ,"),
    ("not", "For the opposite", "!"),
    ("=", "To say what a name stands for", ": := == is ->"),
    (",", "Between the items of a list", "and & / + ，"),
)
_WORDS = {
    "when": "if elif elseif",
    "otherwise": "else default",
    "use": "import include require",
    "die": "dice",
    "hazards": "hazard",
    "rules": "rule",
    "tees": "tee",
    "tee": "tees",
    "pars": "par",
    "par": "pars",
    "greens": "green",
    "clubs": "club",
    "note": "notes",
    "yards": "yard yds yd length distance yardage",
    "index": "si handicap hcp stroke-index",
    "pick up": "pickup pick-up",
    "rethrow": "reroll re-roll re-throw",
    "holed": "hole",
    "add": "penalty",
    "counts as": "= becomes is",
    "per hole": "per-hole",
    "play on": "play-on",
    "drop back": "drop-back",
}


def wrong_signs(snag: Snag) -> Iterator[Mend]:
    # The parser may take a wrong sign for something else, and stick only a little later.
    for at in (snag.at, snag.at - 1, snag.at - 2):
        for right, purpose, wrong in _SIGNS:
            if snag.word(at) in wrong.split() and _could_mean(snag, at, right):
                sign = "a comma" if right == "," else f"`{right}`"
                message = f"{purpose}, golfc uses {sign}, not {snag.shown(at)}."
                yield Mend(at, at + 1, right, "wrong-symbol", message, "Write {reading}.")
    brackets = [at for at, token in enumerate(snag.tokens) if token.text in "[]"]
    if brackets and snag.word(snag.at) == "[":
        first, stop = brackets[0], brackets[-1] + 1
        for opening, closing, message in (
            ("", "", "This list needs no brackets."),
            ("(", ")", "Brackets are round in golfc."),
        ):
            text = snag.text(first, stop).replace("[", opening).replace("]", closing)
            yield Mend(first, stop, text, "wrong-symbol", message, "Write {reading}.")


def _could_mean(snag: Snag, at: int, right: str) -> bool:
    before = [token.word for token in snag.tokens[:at]]
    if snag.word(at) == "," and "->" not in before and right in ("and", "or"):
        # Only after `via`, `rethrow` or `move` is it plain which of the two a comma stands for.
        return bool({"via", "rethrow", "move"} & set(before))
    if right == ",":
        is_sum = snag.word(at) in "+/" and (snag.context == "in_block" or "=" in before)
        return at == snag.at and not is_sum and snag.word(0) != "pick"
    return right != "-" or "in" not in before[-2:-1] or "->" in before


def wrong_words(snag: Snag) -> Iterator[Mend]:
    for at in (snag.at, snag.at - 1):
        for right, wrong in _WORDS.items():
            if snag.word(at) in wrong.split() and (right != "counts as" or "->" in _before(snag)):
                message = f"The word that golfc uses here is `{right}`, not {snag.shown(at)}."
                yield Mend(at, at + 1, right, "unknown-word", message, "Write {reading}.")
    for at in (snag.at - 1, snag.at - 2, snag.at - 3):
        if snag.word(at) == "is" and "in" in (snag.word(at + 1), snag.word(at + 2)):
            message = "`in` makes a comparison by itself, without `is`."
            yield Mend(at, at + 1, "", "unknown-word", message, "Write {reading}.")
    if snag.word(snag.at) == "+" and "add" in snag.expected:
        message = "To add strokes, golfc uses `add`, not `+`."
        yield Mend(snag.at, snag.at + 1, "add", "wrong-symbol", message, "Write {reading}.")
    if snag.word(snag.at - 1) in ("subtract", "deduct", "minus") and "counts" in snag.expected:
        message = "To take strokes off, golfc adds a negative number."
        is_safe = snag.word(snag.at + 1) in ("", ",")
        yield Mend(
            snag.at - 1, snag.at, "add -", "unknown-word", message, "Write {reading}.", is_safe
        )
    if snag.word(0) in ("else", "otherwise") and snag.word(1) in ("if", "when"):
        message = f"A line cannot start with `{snag.word(0)} {snag.word(1)}`."
        hint = "Start it with `when`. Lines are read in order until one closes."
        yield Mend(0, 2, "when", "unknown-word", message, hint, is_safe=False)


def _before(snag: Snag) -> list[str]:
    return [token.word for token in snag.tokens[: snag.at]]


def slips(snag: Snag) -> Iterator[Mend]:
    # At the start of an action, a misspelt keyword passes for the name of a lie.
    for at in (snag.at, snag.at - 1):
        if snag.type(at) != "NAME" or len(word := snag.word(at)) > 30:
            continue
        expected = (
            snag.expected if at == snag.at else grammar.expected(snag.context, snag.tokens, at)
        )
        keywords = sorted(each for each in expected if each.islower())
        if (glued := re.fullmatch(r"([a-z]+)[-_]?([0-9]+)", word)) and glued[1] in keywords:
            text = f"{glued[1]} {glued[2]}"
            message = f"`{glued[1]}` needs a space between it and its number."
            yield Mend(at, at + 1, text, "unknown-word", message, f"Write `{text}`.")
        elif word not in grammar.literals() and (meant := _slip_for(word, keywords)):
            message = f"{snag.shown(at)} is not a word that golfc knows here."
            yield Mend(at, at + 1, meant, "unknown-word", message, f"Did you mean `{meant}`?")


def _slip_for(word: str, keywords: list[str]) -> str | None:
    """The keyword that this is but for a letter or two."""
    for keyword in keywords:
        changed = sum(a != b for a, b in zip(word, keyword, strict=False))
        is_swapped = changed == 2 and sorted(word) == sorted(keyword)
        if len(word) == len(keyword) > 2 and (changed == 1 or is_swapped):
            return keyword
    return next(iter(get_close_matches(word, keywords, n=1, cutoff=0.75)), None)
