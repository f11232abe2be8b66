"""Guesses for mistakes that take in several words: lists, titles, and things left out or put in."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from golfc import shipped
from golfc.diagnostics import Source
from golfc.files import read_source
from golfc.syntax import grammar
from golfc.syntax.snag import Mend, Snag
from golfc.syntax.words import as_name, quoted, shown

_VALUES = ("NAME", "NUMBER")
_UNITS = ("y", "yd", "yds", "yards", "m", "stroke", "strokes", "shot", "shots", "squares")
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
    ",",
    "is",
)


def several_values(snag: Snag) -> Iterator[Mend]:
    """`red is topped or outbound`, and other ways of asking for one of a few values."""
    first = snag.at - 1
    while first > 0 and (
        snag.type(first) in _VALUES or snag.word(first) in ("or", "and", ",", "(")
    ):
        first -= 1
    if snag.word(first) not in ("is", "not", "in", "has") or snag.type(first) == "NAME":
        return
    is_bracketed = snag.word(first + 1) == "("
    values = [first + 1 + is_bracketed]
    while _is_bare_value(snag, values[-1] + 2):
        values.append(values[-1] + 2)
    if snag.type(values[0]) not in _VALUES:
        return
    names = [snag.tokens[at].text for at in values]
    joins = [snag.word(at - 1) for at in values[1:]]
    stop = values[-1] + 1 + is_bracketed
    if is_bracketed and snag.word(stop - 1) != ")":
        return
    if snag.word(first) == "has":
        if joins and "," not in joins and not is_bracketed:
            text = names[0] + "".join(
                f" {j} has {n}" for j, n in zip(joins, names[1:], strict=True)
            )
            message = "Each hazard needs a `has` of its own."
            yield Mend(first + 1, stop, text, "several-values", message, f"Write `has {text}`.")
        return
    while snag.word(first - 1) in ("is", "not") and snag.type(first - 1) != "NAME":
        first -= 1
    is_not = "not" in (snag.word(first), snag.word(first + 1))
    if "and" in joins and not is_not:
        return
    text = f"{'not in' if is_not else 'in'} ({', '.join(names)})"
    message = "To ask for one of several values, list them in brackets after `in`."
    if "or" in joins:
        message = f"`or` joins whole conditions, and `{names[joins.index('or') + 1]}` is not one."
    left = snag.tokens[first - 1].text if first == 2 or snag.type(first - 1) == "NAME" else "…"
    hint = f"Write `{left} {text}`."
    yield Mend(first, stop, text, "several-values", message, hint)


def _is_bare_value(snag: Snag, at: int) -> bool:
    is_value = snag.type(at) in _VALUES or snag.word(at).isalpha()
    ends = snag.word(at + 1) in ("", "or", "and", ",", ")", "->")
    return snag.word(at - 1) in ("or", "and", ",") and is_value and ends


def names_with_spaces(snag: Snag) -> Iterator[Mend]:
    """`out of bounds`, if `out-of-bounds` is a name that this file or the built-ins have."""
    if snag.type(snag.at - 1) != "NAME" or snag.word(snag.at) == "extends":
        return
    first = snag.at - 1
    for stop in range(min(len(snag.tokens), first + 6), snag.at, -1):
        name = "-".join(token.word for token in snag.tokens[first:stop])
        is_head = snag.has_body and first == 1 and snag.word(0) in ("game", "rule") and stop <= 3
        if name in _names_in(snag.source) or (is_head and name == as_name(name)):
            message = "A name cannot have spaces in it."
            hint = f"Join its words with hyphens: `{name}`."
            yield Mend(first, stop, name, "name-with-spaces", message, hint)


@lru_cache(maxsize=1)
def _names_in(source: Source) -> frozenset[str]:
    return _built_in_names() | _words(source.text)


@cache
def _built_in_names() -> frozenset[str]:
    paths = [*shipped.built_ins("games").values(), *shipped.built_ins("rules").values()]
    return _words(" ".join(read_source(path).text for path in paths))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+(?:-\w+)+", text.lower().replace("_", "-")))


def missing_commas(snag: Snag) -> Iterator[Mend]:
    first = stop = snag.at - 1
    if "," not in snag.expected or snag.type(first) not in _VALUES:
        return
    if snag.context == "in_block" and ")" not in snag.expected:
        return
    while snag.type(stop) == snag.type(first) and snag.word(stop) not in ("when", "per", "hole"):
        if snag.word(stop) == "on" and snag.word(stop + 1) in ("hole", "holes"):
            break
        stop += 1
    if stop > first + 1:
        text = ", ".join(_items([token.text for token in snag.tokens[first:stop]], snag.source))
        hint = f"Write {shown(text, 70)}."
        if snag.type(first) == "NAME":
            hint += " If it is all one name, join its words with hyphens."
        yield Mend(
            first, stop, text, "missing-comma", "A list needs commas between its items.", hint
        )


def _items(words: list[str], source: Source) -> Iterator[str]:
    """The words as the items of a list, those that make up a known name being joined."""
    at = 0
    while at < len(words):
        names = ("-".join(words[at : at + length]).lower() for length in range(5, 1, -1))
        name = next((name for name in names if name in _names_in(source)), words[at])
        yield name
        at += name.count("-") - words[at].count("-") + 1


def quotes(snag: Snag) -> Iterator[Mend]:
    at = snag.at
    if snag.type(at) == "STRING" and snag.expected & {*_VALUES}:
        text = snag.tokens[at].string
        if re.fullmatch(r"[\w-]+", text) or (not snag.has_body and as_name(text) != "unnamed"):
            text = text if text.isdigit() else as_name(text)
            message = f"A {'number' if text.isdigit() else 'name'} is written without quotes."
            yield Mend(at, at + 1, text, "needless-quotes", message, f"Write `{text}`.")
    if "STRING" not in snag.expected or snag.word(at) in ("", "extends"):
        return
    ends = [
        i for i in range(at, len(snag.tokens)) if snag.word(i) in ("extends", "colour", "color")
    ]
    is_single = len(snag.word(at)) > 1 and snag.word(at)[0] in "'‘’`«"
    for stop in [at + 1] * is_single + [end for end in ends[-1:] if end > at] + [len(snag.tokens)]:
        text = snag.text(at, stop)
        if set(text) & set('"“”\n'):
            continue
        if re.fullmatch("['‘’`«].*['‘’`»]", text):
            text, message = text[1:-1], "Text goes between double quotes, not single ones."
        elif snag.word(0) in ("die", "replace") and snag.word(1) != "terrain":
            continue
        elif text[0].isalpha() or snag.word(at - 1) in ("=", "use", "note", "course"):
            message = "This text needs double quotes around it."
        else:
            continue
        hint = f"Write {shown(quoted(text), 70)}."
        yield Mend(at, stop, quoted(text), "missing-quotes", message, hint)


def numbers(snag: Snag) -> Iterator[Mend]:
    at = snag.at
    if "NUMBER" in snag.expected and re.fullmatch(r"[0-9]+\.[0-9]+", snag.word(at)):
        message = f"golfc counts in whole numbers, and {snag.shown(at)} is not one."
        whole = snag.word(at).partition(".")[0]
        yield Mend(at, at + 1, whole, "not-whole", message, "Round it up or down.", is_safe=False)
    if snag.type(at - 1) == "NUMBER" and snag.word(at) in _UNITS and snag.context != "in_layer":
        message = f"A number stands by itself, without {snag.shown(at)} after it."
        # `yards 340 m` is more likely to be metres.
        is_safe = (snag.word(0) == "yards") != (snag.word(at) == "m") or snag.context != "in_hole"
        yield Mend(at, at + 1, "", "unexpected-text", message, "Remove it.", is_safe)
    if at == 0 and snag.type(0) == "NUMBER" and snag.word(1) in ("yards", "metres", "meters"):
        text = f"{snag.word(1)} {snag.word(0)}"
        message = f"`{snag.word(1)}` comes before its number."
        yield Mend(0, 2, text, "unexpected-text", message, f"Write `{text}`.")


def run_together(snag: Snag) -> Iterator[Mend]:
    """Two statements on a line, with a comma or nothing between them."""
    starts = grammar.first_words(snag.context)
    for at in (snag.at, snag.at - 1):
        is_start = snag.word(at) in starts and at > 0
        is_start &= snag.has_body or snag.word(at) not in ("hole", "holes")
        if is_start and (snag.context != "in_block" or snag.word(at) in ("when", "otherwise")):
            first = at - (snag.word(at - 1) == ",")
            message = f"{snag.shown(at)} starts a new statement, so it needs a `;` before it."
            hint = "Write {reading}, or start a new line."
            yield Mend(first, at, ";", "missing-semicolon", message, hint)


def surplus(snag: Snag) -> Iterator[Mend]:
    at, last = snag.at, len(snag.tokens) - 1
    if at > last and snag.word(last) == ",":
        message = "This comma has nothing after it."
        hint = "Remove it, or finish the list. A line that ends in a comma goes on to the next."
        # One tee set too few would put every hole in the wrong.
        yield Mend(last, last + 1, "", "unexpected-text", message, hint, snag.word(0) != "tees")
    elif snag.word(at) == ")" and snag.word(at - 1) == ",":
        yield Mend(
            at - 1, at, "", "unexpected-text", "This comma has nothing after it.", "Remove it."
        )
    elif snag.word(at) in (":", ",", ".", ")", "then") or (
        (at <= last and snag.word(at) == snag.word(at - 1))
        or (snag.word(at) == "=" and snag.word(at - 1) in grammar.literals())
        or (snag.type(at) == "ODD" and not snag.word(at).isprintable())
    ):
        text = snag.shown(at)
        message = f"{text[0].upper()}{text[1:]} does not belong here."
        if snag.word(at) == ")":
            message = "This `)` has no `(` to close."
        # A comma or bracket too many may be something else too few.
        is_safe = snag.word(at) not in (",", ")") or not at
        hint = "Remove it: {reading}." if 0 < at < last else "Remove it."
        yield Mend(at, at + 1, "", "unexpected-text", message, hint, is_safe)


def left_out(snag: Snag) -> Iterator[Mend]:
    at = snag.at
    has_arrow = snag.context == "in_block" and any(token.text == "->" for token in snag.tokens)
    if has_arrow and snag.word(0) not in ("when", "otherwise"):
        message = "A line with a condition starts with `when`."
        yield Mend(0, 0, "when", "missing-word", message, "Write {reading}.")
    if snag.type(0) == "MAP":
        yield Mend(0, 0, "map", "missing-word", "A map starts with `map`.", 'Write `map """`.')
    is_mixed = {snag.type(at - 1), snag.type(at)} == {*_VALUES}
    for word in _LEFT_OUT if snag.word(at) not in ("+", "-") else ("=",):
        if word == "," and is_mixed and snag.context != "in_block":
            continue
        if word in snag.expected and at > 0 and (word != "is" or snag.type(at) in _VALUES):
            what = "A comma" if word == "," else f"`{word}`"
            message = f"{what} is missing after {snag.shown(at - 1)}."
            yield Mend(at, at, word, "missing-word", message, "Write {reading}.")
