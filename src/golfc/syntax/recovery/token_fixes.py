"""Fixes for one wrong token: a word or sign from another language, or a typing slip."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from golfc.syntax import grammar
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit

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


def wrong_signs(error: ParseFailure) -> Iterator[TokenEdit]:
    # The parser may take a wrong sign for something else, and stick only a little later.
    for at in (error.at, error.at - 1, error.at - 2):
        for right, purpose, wrong in _SIGNS:
            if error.word(at) in wrong.split() and _could_mean(error, at, right):
                sign = "a comma" if right == "," else f"`{right}`"
                message = f"{purpose}, golfc uses {sign}, not {error.shown(at)}."
                yield TokenEdit(at, at + 1, right, "wrong-symbol", message)
    brackets = [at for at, token in enumerate(error.tokens) if token.text in "[]"]
    if brackets and error.found == "[":
        first, stop = brackets[0], brackets[-1] + 1
        for opening, closing, message in (
            ("", "", "This list needs no brackets."),
            ("(", ")", "Brackets are round in golfc."),
        ):
            text = error.text(first, stop).replace("[", opening).replace("]", closing)
            yield TokenEdit(first, stop, text, "wrong-symbol", message)


def _could_mean(error: ParseFailure, at: int, right: str) -> bool:
    before = [token.word for token in error.tokens[:at]]
    if error.word(at) == "," and "->" not in before and right in ("and", "or"):
        # Only after `via`, `rethrow` or `move` is it plain which of the two a comma stands for.
        return bool({"via", "rethrow", "move"} & set(before))
    if right == ",":
        is_sum = error.word(at) in "+/" and (error.context == "in_block" or "=" in before)
        return at == error.at and not is_sum and error.word(0) != "pick"
    return right != "-" or "in" not in before[-2:-1] or "->" in before


def wrong_words(error: ParseFailure) -> Iterator[TokenEdit]:
    has_arrow = "->" in map(error.word, range(error.at))
    for at in (error.at, error.at - 1):
        for right, wrong in _WORDS.items():
            if error.word(at) in wrong.split() and (right != "counts as" or has_arrow):
                message = f"The word that golfc uses here is `{right}`, not {error.shown(at)}."
                yield TokenEdit(at, at + 1, right, "unknown-word", message)
    for at in (error.at - 1, error.at - 2, error.at - 3):
        if error.word(at) == "is" and "in" in (error.word(at + 1), error.word(at + 2)):
            message = "`in` makes a comparison by itself, without `is`."
            yield TokenEdit(at, at + 1, "", "unknown-word", message)
    if error.found == "+" and "add" in error.expected:
        message = "To add strokes, golfc uses `add`, not `+`."
        yield TokenEdit(error.at, error.at + 1, "add", "wrong-symbol", message)
    if error.previous in ("subtract", "deduct", "minus") and "counts" in error.expected:
        message = "To take strokes off, golfc adds a negative number."
        is_safe = error.word(error.at + 1) in ("", ",")
        yield TokenEdit(error.at - 1, error.at, "add -", "unknown-word", message, is_safe=is_safe)
    if error.word(0) in ("else", "otherwise") and error.word(1) in ("if", "when"):
        message = f"A line cannot start with `{error.word(0)} {error.word(1)}`."
        hint = "Start it with `when`. Lines are read in order until one closes."
        yield TokenEdit(0, 2, "when", "unknown-word", message, hint, is_safe=False)


def slips(error: ParseFailure) -> Iterator[TokenEdit]:
    # At the start of an action, a misspelt keyword passes for the name of a lie.
    for at in (error.at, error.at - 1):
        if error.type(at) != "NAME" or len(word := error.word(at)) > 30:
            continue
        expected = (
            error.expected if at == error.at else grammar.expected(error.context, error.tokens, at)
        )
        keywords = sorted(each for each in expected if each.islower())
        if (glued := re.fullmatch(r"([a-z]+)[-_]?([0-9]+)", word)) and glued[1] in keywords:
            text = f"{glued[1]} {glued[2]}"
            message = f"`{glued[1]}` needs a space between it and its number."
            yield TokenEdit(at, at + 1, text, "unknown-word", message, f"Write `{text}`.")
        elif word not in grammar.literals() and (meant := _slip_for(word, keywords)):
            message = f"{error.shown(at)} is not a word that golfc knows here."
            yield TokenEdit(at, at + 1, meant, "unknown-word", message, f"Did you mean `{meant}`?")


def _slip_for(word: str, keywords: list[str]) -> str | None:
    """The keyword that this is but for a letter or two."""
    for keyword in keywords:
        changed = sum(a != b for a, b in zip(word, keyword, strict=False))
        is_swapped = changed == 2 and sorted(word) == sorted(keyword)
        if len(word) == len(keyword) > 2 and (changed == 1 or is_swapped):
            return keyword
    return next(iter(get_close_matches(word, keywords, n=1, cutoff=0.75)), None)
