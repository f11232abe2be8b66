"""Fixes for mistakes that take in several words: lists, titles, and things left out or put in."""

import re
from collections.abc import Iterator

from golfc.syntax import grammar
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit
from golfc.syntax.recovery.names import DeclaredNames
from golfc.syntax.words import NUMBER_WORDS, as_name, quoted, shown

_VALUES = ("NAME", "NUMBER")
_UNITS = (
    "y",
    "yd",
    "yds",
    "yards",
    "m",
    "metres",
    "meters",
    "stroke",
    "strokes",
    "shot",
    "shots",
    "squares",
)
# What may be missing, from the likeliest.
_LEFT_OUT = (
    "->",
    "=",
    "in",
    "holes",
    "hole",
    "on",
    "at",
    "up",
    "per",
    "as",
    "catches",
    "back",
    "towards",
)


def several_values(error: ParseFailure) -> Iterator[TokenEdit]:
    """`red is topped or outbound`, and other ways of asking for one of a few values."""
    first = error.at - 1
    while first > 0 and (
        error.type(first) in _VALUES or error.word(first) in ("or", "and", ",", "(")
    ):
        first -= 1
    if error.word(first) not in ("is", "not", "in", "has") or error.type(first) == "NAME":
        return
    is_bracketed = error.word(first + 1) == "("
    values = [first + 1 + is_bracketed]
    while _is_bare_value(error, values[-1] + 2):
        values.append(values[-1] + 2)
    if error.type(values[0]) not in _VALUES:
        return
    names = [error.tokens[at].text for at in values]
    joins = [error.word(at - 1) for at in values[1:]]
    stop = values[-1] + 1 + is_bracketed
    if is_bracketed and error.word(stop - 1) != ")":
        return
    if error.word(first) == "has":
        if joins and "," not in joins and not is_bracketed:
            text = names[0] + "".join(
                f" {j} has {n}" for j, n in zip(joins, names[1:], strict=True)
            )
            message = "Each hazard needs a `has` of its own."
            yield TokenEdit(
                first + 1, stop, text, "several-values", message, f"Write `has {text}`."
            )
        return
    while error.word(first - 1) in ("is", "not") and error.type(first - 1) != "NAME":
        first -= 1
    if len(values) == 1 and not is_bracketed and error.word(values[0] - 1) != "in":
        return
    is_not = "not" in (error.word(first), error.word(first + 1))
    if "and" in joins and not is_not:
        return
    text = f"{'not in' if is_not else 'in'} ({', '.join(names)})"
    message = "To ask for one of several values, list them in brackets after `in`."
    if "or" in joins:
        message = f"`or` joins whole conditions, and `{names[joins.index('or') + 1]}` is not one."
    left = error.tokens[first - 1].text if first == 2 or error.type(first - 1) == "NAME" else "…"
    hint = f"Write `{left} {text}`."
    yield TokenEdit(first, stop, text, "several-values", message, hint)


def _is_bare_value(error: ParseFailure, at: int) -> bool:
    is_value = error.type(at) in _VALUES or error.word(at).isalpha()
    ends = error.word(at + 1) in ("", "or", "and", ",", ")", "->")
    return error.word(at - 1) in ("or", "and", ",") and is_value and ends


def names_with_spaces(error: ParseFailure) -> Iterator[TokenEdit]:
    """`out of bounds`, if `out-of-bounds` is a name that this file or the built-ins have."""
    if error.type(error.at - 1) != "NAME" or error.found == "extends":
        return
    first = error.at - 1
    for stop in range(min(len(error.tokens), first + 6), error.at, -1):
        name = "-".join(token.word for token in error.tokens[first:stop])
        is_head = error.has_body and first == 1 and error.word(0) in ("game", "rule") and stop <= 3
        if name in error.names.hyphenated or (is_head and name == as_name(name)):
            message = "A name cannot have spaces in it."
            hint = f"Join its words with hyphens: `{name}`."
            yield TokenEdit(first, stop, name, "name-with-spaces", message, hint)


def missing_commas(error: ParseFailure) -> Iterator[TokenEdit]:
    first = stop = error.at - 1
    if "," not in error.expected or error.type(first) not in _VALUES:
        return
    if error.context == "in_block" and ")" not in error.expected:
        return
    while error.type(stop) == error.type(first) and error.word(stop) not in ("when", "per", "hole"):
        if error.word(stop) == "on" and error.word(stop + 1) in ("hole", "holes"):
            break
        stop += 1
    if stop > first + 1:
        text = ", ".join(_items([token.text for token in error.tokens[first:stop]], error.names))
        hint = f"Write {shown(text, 70)}."
        if error.type(first) == "NAME":
            hint += " If it is all one name, join its words with hyphens."
        yield TokenEdit(
            first, stop, text, "missing-comma", "A list needs commas between its items.", hint
        )


def _items(words: list[str], known: DeclaredNames) -> Iterator[str]:
    """The words as the items of a list, those that make up a known name being joined."""
    at = 0
    while at < len(words):
        names = ("-".join(words[at : at + length]).lower() for length in range(5, 1, -1))
        name = next((name for name in names if name in known.hyphenated), words[at])
        yield name
        at += name.count("-") - words[at].count("-") + 1


def quotes(error: ParseFailure) -> Iterator[TokenEdit]:
    at = error.at
    if error.type(at) == "STRING" and error.expected & {*_VALUES}:
        text = error.tokens[at].string
        if re.fullmatch(r"[\w-]+", text) or (not error.has_body and as_name(text) != "unnamed"):
            known = error.names.joining(re.findall(r"\w+", text))
            text = text if text.isdigit() else known or as_name(text)
            message = f"A {'number' if text.isdigit() else 'name'} is written without quotes."
            yield TokenEdit(at, at + 1, text, "needless-quotes", message, f"Write `{text}`.")
    if "STRING" not in error.expected or error.word(at) in ("", "extends"):
        return
    ends = [
        i for i in range(at, len(error.tokens)) if error.word(i) in ("extends", "colour", "color")
    ]
    is_single = len(error.word(at)) > 1 and error.word(at)[0] in "'‘’`«"
    for stop in [at + 1] * is_single + [end for end in ends[-1:] if end > at] + [len(error.tokens)]:
        text = error.text(at, stop)
        if set(text) & set('"“”\n'):
            continue
        if re.fullmatch("['‘’`«].*['‘’`»]", text):
            text, message = text[1:-1], "Text goes between double quotes, not single ones."
        elif error.word(0) in ("die", "replace") and error.word(1) != "terrain":
            continue
        elif text[0].isalpha() or error.word(at - 1) in ("=", "use", "note", "course"):
            message = "This text needs double quotes around it."
        else:
            continue
        hint = f"Write {shown(quoted(text), 70)}."
        yield TokenEdit(at, stop, quoted(text), "missing-quotes", message, hint)


def numbers(error: ParseFailure) -> Iterator[TokenEdit]:
    at = error.at
    if "NUMBER" in error.expected and re.fullmatch(r"[0-9]+\.[0-9]+", error.word(at)):
        message = f"golfc counts in whole numbers, and {error.shown(at)} is not one."
        whole = error.word(at).partition(".")[0]
        yield TokenEdit(
            at, at + 1, whole, "not-whole", message, "Round it up or down.", is_safe=False
        )
    if "NUMBER" in error.expected and error.found in NUMBER_WORDS:
        digits, message = str(NUMBER_WORDS.index(error.found)), "A number is written in figures."
        yield TokenEdit(at, at + 1, digits, "unexpected-text", message, f"Write `{digits}`.")
    if error.type(at - 1) == "NUMBER" and error.type(at) == "NAME" and error.context != "in_hole":
        name = error.names.joining([error.found, error.previous])
        if name in error.names.faces:
            message = f"{error.quoted(at - 1, at + 1)} is the face called `{name}`."
            yield TokenEdit(at - 1, at + 1, name, "name-with-spaces", message, f"Write `{name}`.")
    is_unit = error.type(at - 1) == "NUMBER" and error.found in _UNITS
    if is_unit and error.context != "in_layer" and "STRING" not in error.expected:
        message = f"A number stands by itself, without {error.shown(at)} after it."
        # In `yards 340 m` there is no telling which unit is meant.
        is_safe = error.context != "in_hole" or error.word(0)[0] == error.found[0]
        hint = "Remove it." if is_safe else "The unit comes first: `yards` or `metres`, not both."
        yield TokenEdit(at, at + 1, "", "unexpected-text", message, hint, is_safe)
    if at == 0 and error.type(0) == "NUMBER" and error.word(1) in ("yards", "metres", "meters"):
        text = f"{error.word(1)} {error.word(0)}"
        message = f"`{error.word(1)}` comes before its number."
        yield TokenEdit(0, 2, text, "unexpected-text", message, f"Write `{text}`.")


def run_together(error: ParseFailure) -> Iterator[TokenEdit]:
    """Two statements on a line, with a comma or nothing between them."""
    starts = grammar.first_words(error.context)
    for at in (error.at, error.at - 1):
        is_start = error.word(at) in starts and at > 0
        is_start &= error.has_body or error.word(at) not in ("hole", "holes")
        if is_start and (error.context != "in_block" or error.word(at) in ("when", "otherwise")):
            first = at - (error.word(at - 1) == ",")
            message = f"{error.shown(at)} starts a new statement, so it needs a `;` before it."
            hint = "Write {reading}, or start a new line."
            yield TokenEdit(first, at, ";", "missing-semicolon", message, hint)


def surplus(error: ParseFailure) -> Iterator[TokenEdit]:
    at, last = error.at, len(error.tokens) - 1
    if at > last and error.word(last) == ",":
        message = "This comma has nothing after it."
        hint = "Remove it, or finish the list. A line that ends in a comma goes on to the next."
        # One tee set too few would put every hole in the wrong.
        yield TokenEdit(
            last, last + 1, "", "unexpected-text", message, hint, error.word(0) != "tees"
        )
    elif error.word(at) == ")" and error.word(at - 1) == ",":
        yield TokenEdit(
            at - 1, at, "", "unexpected-text", "This comma has nothing after it.", "Remove it."
        )
    elif error.word(at) in (":", ",", ".", ")", "then") or (
        (at <= last and error.word(at) == error.word(at - 1))
        or (
            error.word(at) == "="
            and error.previous.isalpha()
            and error.previous in grammar.literals()
        )
        or (error.type(at) == "ODD" and not error.word(at).isprintable())
    ):
        text = error.shown(at)
        message = f"{text[0].upper()}{text[1:]} does not belong here."
        if error.word(at) == ")":
            message = "This `)` has no `(` to close."
        # A comma or bracket too many may be something else too few.
        is_safe = error.word(at) not in (",", ")") or not at
        hint = "Remove it: {reading}." if 0 < at < last else "Remove it."
        yield TokenEdit(at, at + 1, "", "unexpected-text", message, hint, is_safe)


def left_out(error: ParseFailure) -> Iterator[TokenEdit]:
    at = error.at
    has_arrow = error.context == "in_block" and any(token.text == "->" for token in error.tokens)
    if has_arrow and error.word(0) not in ("when", "otherwise"):
        message = "A line with a condition starts with `when`."
        yield TokenEdit(0, 0, "when", "missing-word", message)
    if error.type(0) == "MAP":
        yield TokenEdit(0, 0, "map", "missing-word", "A map starts with `map`.", 'Write `map """`.')
    is_mixed = {error.type(at - 1), error.type(at)} == {*_VALUES}
    for word in (*_LEFT_OUT, ",", "is") if error.word(at) not in ("+", "-") else ("=",):
        if word == "," and is_mixed and error.context != "in_block":
            continue
        if word == "in" and "counts" in error.expected and error.previous not in error.names.lies:
            continue
        if word in error.expected and at > 0 and (word != "is" or error.type(at) in _VALUES):
            what = "A comma" if word == "," else f"`{word}`"
            message = f"{what} is missing after {error.shown(at - 1)}."
            yield TokenEdit(at, at, word, "missing-word", message)
