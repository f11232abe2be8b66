"""Fixes for one wrong token: a word or sign from another language, or a typing slip."""

import re
from collections.abc import Iterator
from itertools import product

from golfc.english import slip_for
from golfc.syntax import grammar
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit

# What golfc's own sign or word does, and what people write for it. The first that parses wins.
_SIGNS = (
    ("is", "To compare two things", "= == === equals"),
    ("is not", "To say that two things differ", "!= !== <> ≠ /= =/= isnt isn't isn’t"),
    (
        "->",
        "Between a condition and its actions",
        "=> → ⇒ ⟶ ➔ ➜ --> ---> ==> –> —> then ,then then: : = > - – — ,",
    ),
    ("<=", 'For "at most"', "≤ =< <=="),
    (">=", 'For "at least"', "≥ => >=="),
    ("-", "For a minus sign", "– — −"),
    ("..", "For a range", "- – — − ... … to through thru ."),
    ("*", "To multiply", "× x times"),
    ("/", "To divide", "÷ div dividedby"),
    ("and", "To join these", "&& & ,"),
    ("or", "For a choice", "|| | ,"),
    ("not", "For the opposite", "!"),
    ("=", "To say what a name stands for", ": := == is ->"),
    (",", "Between the items of a list", "and & / + ， then andthen ,then"),
)
_WORDS = {
    "when": "if",
    "otherwise": "else default",
    "use": "import include require",
    "die": "dice",
    "counter": "counters var variable let",
    "golfers": "golfer players characters",
    "hazards": "hazard",
    "rules": "rule",
    "tees": "tee",
    "tee": "tees",
    "pars": "par",
    "par": "pars",
    "greens": "green",
    "clubs": "club",
    "allow": "ignore accept suppress",
    "note": "notes",
    "yards": "yard yds yd length distance yardage",
    "index": "si handicap hcp stroke-index",
    "pick up": "pickup pick-up",
    "rethrow": "reroll re-roll re-throw",
    "throw": "roll",
    "spend": "use pay",
    "retake": "re-take redo retry",
    "may": "can optionally",
    "towards": "toward to with",
    "turning": "turn turned clockwise",
    "holed": "hole",
    "add": "penalty",
    "counts as": "= becomes is",
    "per hole": "per-hole",
    "per round": "per-round",
    "after hole": "after-hole",
    "play on": "play-on",
    "drop back": "drop-back",
}


def wrong_signs(error: ParseFailure) -> Iterator[TokenEdit]:
    # The parser may take a wrong sign for something else, and stick only a little later.
    # A sign with a space in it is several tokens, which must not be mended one at a time.
    for length, at in product((3, 2, 1), (error.at, error.at - 1, error.at - 2)):
        if at < 0 or at + length > len(error.tokens):
            continue
        written = "".join(map(error.word, range(at, at + length)))
        for right, purpose, wrong in _SIGNS:
            is_split = length > 1 and written == right and not right.isalpha()
            if (is_split or written in wrong.split()) and _could_mean(error, at, right):
                sign = "a comma" if right == "," else f"`{right}`"
                typed = error.quoted(at, at + length) if length > 1 else error.shown(at)
                message = f"{purpose}, golfc uses {sign}, not {typed}."
                yield TokenEdit(at, at + length, right, "wrong-symbol", message)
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
        # Only after one of these is it plain which of the two a comma stands for.
        return bool({"via", "rethrow", "throw", "spend", "move"} & set(before))
    if right == ",":
        is_sum = error.word(at) in "+/" and (error.context == "in_block" or "=" in before)
        return at == error.at and not is_sum and error.word(0) != "pick"
    return right != "-" or "in" not in before[-2:-1] or "->" in before


def wrong_words(error: ParseFailure) -> Iterator[TokenEdit]:
    for at in (error.at, error.at - 1):
        for right, wrong in _WORDS.items():
            if error.word(at) in wrong.split() and _suits(error, at, right):
                message = f"The word that golfc uses here is `{right}`, not {error.shown(at)}."
                yield TokenEdit(at, at + 1, right, "unknown-word", message)
    for at in (error.at - 1, error.at - 2, error.at - 3):
        if error.word(at) == "is" and "in" in (error.word(at + 1), error.word(at + 2)):
            message = "`in` makes a comparison by itself, without `is`."
            yield TokenEdit(at, at + 1, "", "unknown-word", message)
    if error.found == "+" and "add" in error.expected:
        message = "To add strokes, golfc uses `add`, not `+`."
        yield TokenEdit(error.at, error.at + 1, "add", "wrong-symbol", message)
    for at in (0, error.at):
        is_pair = error.word(at) in ("else", "otherwise") and error.word(at + 1) in ("if", "when")
        if is_pair or error.word(at) in ("elif", "elseif", "elsif"):
            # `when` means the same only if the lines above close.
            stop, text = at + 1 + is_pair, "; when" if at else "when"
            message = f"A line cannot start with {error.quoted(at, stop)}."
            hint = "Start it with `when`. Lines are read in order until one closes."
            yield TokenEdit(at, stop, text, "unknown-word", message, hint, is_safe=False)


def _suits(error: ParseFailure, at: int, right: str) -> bool:
    """Whether the name beside this word is of the kind that goes with the right one."""
    if right == "counts as":
        is_action = "->" in map(error.word, range(at - 1))
        is_set = error.word(at) == "=" and all(each.text != "->" for each in error.tokens)
        name = error.word(at - 1)
        if name in error.names.counters:
            return is_action or is_set
        return is_action and name in error.names.dice
    kinds = {"throw": error.names.dice, "spend": error.names.counters}
    return right not in kinds or error.word(at + 1) in kinds[right]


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
        elif word not in (*grammar.literals(), "then") and (meant := slip_for(word, keywords)):
            message = f"{error.shown(at)} is not a word that golfc knows here."
            yield TokenEdit(at, at + 1, meant, "unknown-word", message, f"Did you mean `{meant}`?")
