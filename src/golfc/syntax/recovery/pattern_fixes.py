"""Fixes by pattern, for a condition, an action or a die that is said in plain English.

A pattern is matched against the statement's words, with one space between each and the next.
"""

# The tables read best with one pattern a line.
# ruff: noqa: E501

import re
from collections.abc import Iterator
from dataclasses import replace

from golfc.model import ACTIONS
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit
from golfc.syntax.words import NUMBER_WORDS, quoted, shown

_ONE = r"[\w-]+"
_COUNT = rf"(?:[0-9]+|{'|'.join(NUMBER_WORDS)})"
_STROKES = r"(?:extra |penalty )?(?:strokes?|shots?|penalty)"
_ARROW = r"->|=>|→|then|:"
# What may stand just before an action, just after one, and just after a comparison.
_ACTION = r'(?:^|(?<=-> )|(?<=, )|(?<=may )|(?<=" ))'
_DONE = r"(?= , | else | otherwise |$)"
_COMPARED = rf"(?= (?:{_ARROW}|and|or|\)|,)|$)"
_MORE, _LESS = "more|greater|higher|bigger|larger", "less|fewer|lower|smaller"
_AN_AMOUNT = r"(?= [0-9]| par\b)"

# Each sign, its opposite, and the words for it.
_RELATIONS = (
    (">=", "<", rf"(?:{_MORE}) than or equals?(?: to)?|at least|>="),
    ("<=", ">", rf"(?:{_LESS}) than or equals?(?: to)?|at most|up to|<="),
    (">", "<=", rf"(?:{_MORE}) than|(?:over|above|exceeds){_AN_AMOUNT}|>"),
    ("<", ">=", rf"(?:{_LESS}) than|(?:under|below){_AN_AMOUNT}|<"),
    ("is", "is not", r"equals? to|equals?|exactly|the same as|shows?|rolls?|lands on|comes up"),
)
_NOT = r"(?:is |does )?not?|isn ' t|isn ’ t|doesn ' t|doesn ’ t"

# What is said, and what golfc has for it.
_CONDITIONS = (
    *((rf"(?:{_NOT}) (?:{words})", opposite) for _, opposite, words in _RELATIONS),
    *((rf"(?:is )?(?:{words})", sign) for sign, _, words in _RELATIONS),
    (rf"(?:is|=|==) ({_ONE}) (?:or (?:{_MORE}|above|over)|and (?:up|above|over)|\+){_COMPARED}", r">= \1"),
    (rf"(?:is|=|==) ({_ONE}) (?:or (?:{_LESS}|below|under)|and (?:below|under)){_COMPARED}", r"<= \1"),
    (rf"(?:is )?(not )?(?:between|from) ({_ONE}) (?:and|to|\.\.) ({_ONE})", r"\1in \2..\3"),
    (rf"(?:is|=|==) (not )?({_ONE}) (?:\.\.|to|through) ({_ONE})", r"\1in \2..\3"),
    (rf"is (not )?in (?:the )?([^\W\d][\w-]*){_COMPARED}", r"is \1\2"),
    (rf"not(?: is)?(?= {_ONE}{_COMPARED})", "is not"),
    (rf"({_ONE}) ([<>]=?) ({_ONE}) (and|or) ([<>]=?)", r"\1 \2 \3 \4 \1 \5"),
    (r"(?:the |this )?hole has(?! no )|there is(?: an?)?(?! no )", "has"),
    (r"(?:(?:the |this )?hole )?has no|there is no", "not has"),
    (rf"has an?(?= {_ONE}{_COMPARED})", "has"),
)  # fmt: skip
_ACTIONS = (
    (rf"{_ACTION}(?:add|lose|take|plus) (?:an?|one) {_STROKES}", "add 1"),
    (rf"{_ACTION}(?:add |lose |take |plus )?({_COUNT}) (?:extra|penalty)(?: strokes?| shots?)?", r"add \1"),
    (rf"{_ACTION}(?:lose|plus) ({_COUNT})(?: {_STROKES})?", r"add \1"),
    (rf"{_ACTION}(?:score|strokes?) (\+|-)(?: =)? ({_ONE}){_DONE}", r"add \1\2"),
    (rf"{_ACTION}(?:subtract|deduct|minus|take off|-) (?:an?|one) {_STROKES}", "add -1"),
    (rf"{_ACTION}(?:subtract|deduct|minus|take off|-) ({_ONE})(?: {_STROKES})?{_DONE}", r"add -\1"),
    (rf"{_ACTION}(?:subtract|deduct|take off) ([^,]+ [^,]+?){_DONE}", r"add -(\1)"),
    (rf"{_ACTION}(?:roll|throw) (?:the )?({_ONE})(?: die)? again", r"rethrow \1"),
    (rf"{_ACTION}(?:holed? out|holes out|in the (?:hole|cup))(?= in )", "holed"),
    (rf"((?:rethrow|throw|spend|via) (?:{_ONE} and )*{_ONE}) (?:and(?: then)?|to|for)(?= (?:add|move|rethrow|throw|spend|drift) [^,]| {_ONE} (?:in|counts) )", r"\1,"),
    (rf"(spend {_ONE}) to(?= retake{_DONE})", r"\1,"),
    (rf"{_ACTION}(?:you|(?:the )?(?:player|golfer)) (?:may|can)(?: choose to)?|{_ACTION}may choose to", "may"),
    (r"(?<=spend )(?:1|one|an?) (\w[\w-]*)", r"\1"),
    (rf"{_ACTION}retake (?:the )?(?:stroke|shot)", "retake"),
    (rf"(drift {_ONE}) (?:(?:squares?|hex|hexes) )?(?:(?:towards?|to) )?(?:the )?((?:north|south)(?:-(?:east|west))?|east|west){_DONE}", r"\1 towards \2"),
    (rf"(?<=drift )((?:towards|turning) {_ONE}) (?:by )?({_ONE}){_DONE}", r"\2 \1"),
    (rf"(?<=drift )([a-z-]+) ([0-9]+){_DONE}", r"\2 towards \1"),
    (r"(?<=slide )(?:1 )?(?:towards?|to) (\w[\w-]*)", r"\1"),
)  # fmt: skip
# Each names a counter as `it`, and counts only if there is one of that name.
_COUNTING = (
    (rf"(?P<it>{_ONE}) ([-+]) = ({_ONE})", r"\g<it> counts as \g<it> \2 \3"),
    (rf"(?P<it>{_ONE}) ([-+]) (?:\2|1)", r"\g<it> counts as \g<it> \2 1"),
    (rf"(?:add|gain|earn) ({_ONE}) (?:to )?(?P<it>{_ONE})", r"\g<it> counts as \g<it> + \1"),
    (rf"(?:subtract|take|remove) ({_ONE}) (?:from|off) (?P<it>{_ONE})", r"\g<it> counts as \g<it> - \1"),
    (rf"set (?P<it>{_ONE}) (?:to|=) ([^,]+?)", r"\g<it> counts as \2"),
)  # fmt: skip
_LINES = (
    (rf"^unless ([^,]+?) (?:{_ARROW}|,)", r"when not (\1) ->"),
    (r"^(?!when |if |else |otherwise )((?:(?!->).)+?)(?: ,)? (?:if|when) ((?:(?!->).)+)$", r"when \2 -> \1"),
    (r"^(?!when |if |else |otherwise )((?:(?!->).)+?)(?: ,)? unless ((?:(?!->).)+)$", r"when not (\2) -> \1"),
    (rf"^else(?: (?:then|:|,))?(?! (?:{_ARROW}|if|when)(?: |$))(?= )", "otherwise ->"),
)  # fmt: skip
_SETTINGS = (
    (r"^stroke index", "index"),
    (r"(?<=^after )(?:each|every|the|a) hole|(?<=^after )holes", "hole"),
    (r"(?<=^after hole )([0-9]+)$", r"when hole is \1"),
    (r"(?<=^directions )(?:hex|hexes|hexagonal|hexagons)", "6"),
    (r"(?:per|each|every) (?:game|day|match|course)|(?:each|every) round", "per round"),
    (r"(?:each|every) hole(?= =)", "per hole"),
    (r"(= .+) (?:per|an?|each|every) (hole|round)$", r"per \2 \1"),
    (r"(?<=^pick up )(?:after|on)", "at"),
    (r"(?<= at )(?:double|twice)(?= par)", "2 *"),
    (r"^(?:length|distance) ([0-9 ,]+) (?:m|metres|meters)$", r"metres \1"),
    (r"(?<== )([0-9]+) (d[0-9]+)$", r"\1\2"),
    (r"(?<== )(?:d ([0-9]+)|([0-9]+) (?:- )?(?:sides|sided|faces))$", r"d\1\2"),
    (r"(?<== )(d[0-9]+) \+ \1$", r"2\1"),
    (r"^(per (?:hole|round)) ((?:counter|die) [^=]+?)(?= =)", r"\2 \1"),
    (r"^(?!dic?e )([\w-]+ = [0-9]*d[0-9]+)$", r"die \1"),
)
_ACTION_STARTS = {kind.words.split()[0] for kind in ACTIONS.values()}
# Longer statements than this are not prose, and some of the patterns would be slow on them.
_MOST_WORDS = 60


def plain_english(error: ParseFailure) -> Iterator[TokenEdit]:
    is_line = error.context == "in_block"
    has_condition = is_line or error.word(0) in ("from", "over", "onto", "after")
    rewrites = (*_LINES, *_ACTIONS) if is_line else _SETTINGS
    for pattern, template in (*rewrites, *(_CONDITIONS if has_condition else ())):
        for found, first, stop in _matches(error, pattern):
            text = found.expand(template).replace("add +", "add ")
            if text != found[0]:
                yield TokenEdit(first, stop, text, "unknown-word")


def counting(error: ParseFailure) -> Iterator[TokenEdit]:
    """A counter changed as it would be in English, or in another language."""
    for pattern, template in _COUNTING if error.context == "in_block" else ():
        for found, first, stop in _matches(error, f"{_ACTION}{pattern}{_DONE}"):
            if found["it"] in error.names.counters:
                message = "A counter is changed with `counts as`."
                yield TokenEdit(first, stop, found.expand(template), "unknown-word", message)


def misplaced_may(error: ParseFailure) -> Iterator[TokenEdit]:
    """`may` before a condition or among the actions, or with a label that has no quotes."""
    words = [token.word for token in error.tokens[:_MOST_WORDS]]
    if error.context != "in_block" or "may" not in words or len(words) < len(error.tokens):
        return
    at, start = words.index("may"), words.index("->") + 1 if "->" in words else 0
    stop = at + 1 + (error.type(at + 1) == "STRING")
    may, message = error.text(at, stop), "`may` goes just before a line's actions."
    if at == 0 and error.word(stop) in ("when", "if", "otherwise") and start:
        yield TokenEdit(0, start, f"{error.text(stop, start)} {may}", "unexpected-text", message)
    elif at > start and words[at - 1] == ",":
        hint = "The player takes the whole line or none of it. Start the actions with `may`, or "
        hint += "give the choice a line of its own."
        yield TokenEdit(at, stop, "", "unexpected-text", message, hint, False)
    elif error.word(stop) == "->":
        message = "`may` is followed by its actions, with no `->`."
        yield TokenEdit(stop, stop + 1, "", "unexpected-text", message)
    elif at == start and error.type(at + 1) == "NAME" and words[at + 1] != "not":
        for end in range(at + 2, min(at + 6, len(words))):
            if words[end] in _ACTION_STARTS or error.word(end + 1) in ("in", "counts"):
                label = quoted(error.text(at + 1, end))
                message = "The label of a choice needs double quotes around it."
                yield TokenEdit(at + 1, end, label, "missing-quotes", message)


def inline_else(error: ParseFailure) -> Iterator[TokenEdit]:
    pattern = rf"(?<= )(?:, )?(else|otherwise)(?: (?:{_ARROW}))?(?! (?:{_ARROW}|if|when) )(?= )"
    for found, first, stop in _matches(error, pattern) if error.context == "in_block" else ():
        edit = TokenEdit(first, stop, "; otherwise ->", "unknown-word")
        start = error.tokens[0].start
        above = error.source.text[max(0, start - 2000) : start].rpartition("{")[2]
        if found[1] == "else" and re.search(r"(?i)\b(?:when|if)\b", above):
            message = "golfc has no `else`, and its `otherwise` looks at every `when` in the block."
            hint = "Give the other case a `when` line of its own, or the two a block of their own."
            edit = replace(edit, message=message, hint=hint, is_safe=False)
        yield edit


def places(error: ParseFailure) -> Iterator[TokenEdit]:
    """`on the green`, to ask whether the ball is there, or for an action that takes it there."""
    for found, first, stop in _matches(error, rf"(?<=when )on (?:the )?({_ONE}){_COMPARED}"):
        if found[1] in error.names.lies:
            yield TokenEdit(first, stop, f"lie is {found[1]}", "unknown-word")
    verb = r"(?:(?:go|goes|lands?|is|move) )?(?:on|onto|to|in|into)|reach(?:es)?"
    for found, first, stop in _matches(error, rf"{_ACTION}(?:ball )?(?:{verb}) (?:the )?({_ONE})"):
        lie = "holed" if found[1] in ("hole", "cup") else found[1]
        if error.context != "in_block" or f"on-{lie}" in error.names.lies:
            return
        if lie in ("holed", *error.names.lies) and error.word(stop) == "in":
            yield TokenEdit(first, stop + 1, f"{lie} in", "unknown-word")
        elif lie in ("holed", *error.names.lies):
            message = f"{error.quoted(first, stop)} is not a whole action."
            hint = f"Name the place and the strokes that it takes to get there, as in `{lie} in 2`."
            yield TokenEdit(first, stop, f"{lie} in 2", "unknown-word", message, hint, False)
        elif lie in error.names.hazards:
            message = f"`{lie}` is a hazard, which costs a stroke on the way to somewhere else."
            hint = f"Say where the ball ends up, as in `green in 4 via {lie}`."
            yield TokenEdit(first, stop, "add 1", "unknown-word", message, hint, False)


def needless_words(error: ParseFailure) -> Iterator[TokenEdit]:
    patterns = [
        r"(?<= )the(?= \w)",
        r"(?<=\w )(?:die|dice)(?= (?:is|in|not|counts|shows|[<>=!])|$)",
    ]
    if error.context == "in_block":
        patterns += [
            r"^(?:end ?if|end|fi)$",
            r"(?<=\w )(?:squares?|spaces?|strokes?|shots?)" + _DONE,
        ]
    elif error.context == "in_layer":
        patterns.append(r"per (?:stroke|shot|throw|turn)")
    elif error.context == "in_hole":
        patterns.append(r"(?<=\w )(?:is|are|of)")
    for _, first, stop in _matches(error, "|".join(patterns)):
        # After a number it is a unit, which has an error of its own.
        if error.type(first - 1) != "NUMBER" and "STRING" not in error.expected:
            message = f"{error.quoted(first, stop)} is not needed here."
            hint = "Remove it: {reading}." if first else "Remove it."
            yield TokenEdit(first, stop, "", "unexpected-text", message, hint)


def die_sums(error: ParseFailure) -> Iterator[TokenEdit]:
    """One die with a number added or taken off is a run of faces."""
    for found, first, stop in _matches(error, r"(?<== )1?d([0-9]{1,4}) ([-+]) ([0-9]{1,4})$"):
        shift = int(found[2] + found[3])
        faces = f"{1 + shift}..{int(found[1]) + shift}"
        message = "The faces of a die cannot be worked out with a sum."
        hint = f"Give its lowest and highest faces. Write {shown(faces)}."
        yield TokenEdit(first, stop, faces, "unexpected-text", message, hint)


def _matches(error: ParseFailure, pattern: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """The matches at the place where the parser stuck, each with the tokens that it covers."""
    if len(error.tokens) > _MOST_WORDS:
        return
    text = error.words
    for found in re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text):
        first = text.count(" ", 0, found.start())
        stop = first + found[0].count(" ") + 1
        if first <= error.at <= stop + 1 and '"' not in found[0]:
            yield found, first, stop
