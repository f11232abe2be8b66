"""Says in plain words why a statement cannot be read, when there is no telling what was meant."""

import re

from golfc.diagnostics import Diagnostic, Label, Span
from golfc.english import closest, listed
from golfc.syntax import grammar
from golfc.syntax.snag import Snag
from golfc.syntax.tree import Context, Node
from golfc.syntax.words import joined, shown

_PLACES: dict[Context, str] = {
    "in_file": "at the top of the file, outside all braces",
    "in_course": "in the course",
    "in_hole": "in a hole",
    "in_board": "in a board",
    "in_layer": "in a game or rule",
    "in_block": "in a `from`, `over` or `onto` block",
}
_MOVE_TO: dict[Context, str] = {
    "in_file": "Move it out past the last `}` that holds it.",
    "in_course": 'Move it directly inside `course "Title" { … }`.',
    "in_hole": "Move it inside a hole, as in `hole 1 { … }`.",
    "in_board": "Move it inside `board { … }`.",
    "in_layer": "Move it directly inside `rule NAME { … }`, and list the rule with `rules NAME`.",
    "in_block": "Put it inside a block that says where it is read, such as `from tee { … }`.",
}
# An example of each statement, by its first word. A block's name before it tells two apart.
_EXAMPLES = {
    "use": 'use "club-rules.golf"',
    "course": 'course "Heron Creek" { … }',
    "game": 'game my-game "What it is" { … }',
    "in_course game": "game golf-dice",
    "rule": 'rule gimmes "What it does" { … }',
    "tees": "tees white, yellow, red",
    "hazards": "hazards water, bunker",
    "in_course hazards": "hazards water, bunker on holes 2, 5..7",
    "rules": "rules albatross, fast-greens",
    "pick": "pick up at 10",
    "note": 'note "Winner buys the tea."',
    "board": 'board "Front nine" { … }',
    "hole": 'hole 1 "Gate" { par 4 }',
    "holes": "holes 1..9 { par 4 }",
    "par": "par 4",
    "yards": "yards 372",
    "metres": "metres 340",
    "meters": "meters 340",
    "index": "index 5",
    "tee": "tee clubhouse",
    "green": "green orchard",
    "in_board tee": 'tee clubhouse = "1"',
    "in_board green": 'green orchard = "A"',
    "map": 'map """ … """',
    "die": "die luck = 1..6",
    "replace": "replace die green = 1, 1, 2",
    "greens": "greens fast, tiered",
    "pars": "pars 3, 4, 5",
    "terrain": 'terrain sand = "s" colour "#e8d9a0"',
    "directions": "directions 4",
    "clubs": "clubs driver, putter",
    "choose": "choose club once on green",
    "cup": "cup catches 1",
    "from": "from tee when par is 3 { … }",
    "over": "over trees { forbidden }",
    "onto": "onto water { add 1, drop back }",
}
_TERMINALS = {
    "NUMBER": "a number",
    "NAME": "a name",
    "STRING": "text in double quotes",
    "MAP": "a map between triple quotes",
}
_LINE_HINT = "A line looks like `when red is topped -> add 1, green in 2`."


def home_of(snag: Snag) -> tuple[Context, Node] | None:
    """The kind of block in which this statement would have been right."""
    if snag.context == "in_board" and snag.at == len(snag.tokens):
        return None
    for context in grammar.CONTEXTS:
        if context != snag.context:
            node = grammar.match(context, snag.tokens, has_body=snag.has_body)
            if isinstance(node, Node):
                return context, node
    return None


def misplaced(snag: Snag, home: Context) -> Diagnostic:
    what = "This line" if home == "in_block" else snag.shown(0)
    if snag.word(0) in grammar.first_words(snag.context) or snag.word(0) == "pick":
        what = shown(joined(snag.tokens))
    if home == "in_file" and snag.has_body:
        what = f"The definition of a {snag.word(0)}"
    here = "out here" if snag.context == "in_file" else f"directly {_PLACES[snag.context]}"
    message = f"{what} belongs {_PLACES[home]}, not {here}."
    hint = _MOVE_TO[home]
    if home == "in_block" and snag.context != "in_layer":
        hint = "Put it in a rule, as in `rule mine { from tee { … } }`, and add `rules mine`."
    elif (snag.word(0), snag.context) == ("par", "in_course"):
        hint += " The course's par is the sum of its holes'."
    span = snag.span(0, len(snag.tokens) if snag.type(1) != "MAP" else 1)
    return Diagnostic("misplaced-statement", message, span, hint)


def explain(snag: Snag) -> Diagnostic:
    if snag.at == 0 or (snag.at == 1 and snag.context == "in_block" and snag.type(0) == "NAME"):
        return _bad_start(snag)
    if bracket := _unclosed_bracket(snag):
        return bracket
    if snag.at >= len(snag.tokens):
        return _bad_end(snag)
    if known := _bad_name(snag) or _known_mistake(snag):
        return known
    found, span = snag.shown(snag.at), snag.span(snag.at, snag.at + 1)
    if snag.word(snag.at) in ("/", "÷", "%", "^") and "*" in snag.expected:
        hint = "The arithmetic is `+`, `-`, `*`, `abs`, `min` and `max`, on whole numbers."
        what = f"division, so no {found}," if snag.word(snag.at) in "/÷" else found
        return Diagnostic("wrong-symbol", f"golfc has no {what} in its sums.", span, hint)
    if snag.word(snag.at) == "-" and "NUMBER" in snag.expected:
        message = f"The number after {snag.shown(snag.at - 1)} cannot be negative."
    elif snag.word(snag.at) in "-_" and snag.tokens[snag.at - 1].end == span.start:
        message = f"{found} can stand only in the middle of a name."
    elif grammar.FINISH in snag.expected:
        message = f"The statement is complete before {found}, which does not belong to it."
    else:
        message = f"After {snag.shown(snag.at - 1)} there should be {_wanted(snag)}, not {found}."
    return Diagnostic("unexpected-text", message, span, _hint(snag))


def _bad_name(snag: Snag) -> Diagnostic | None:
    """A run of letters, digits and hyphens that is a name but for its first or last character."""
    token, text = snag.tokens[snag.at], snag.source.text
    near = max(0, token.start - 60)
    for word in re.finditer(r"\w[\w-]*(?!>)", text[near : token.end + 60]):
        span = Span(snag.source, near + word.start(), near + word.end())
        if not span.start <= token.start < span.end or token.type in ("STRING", "MAP", "DICE"):
            continue
        first = next((at for at, each in enumerate(snag.tokens) if each.start == span.start), 0)
        if "NAME" not in grammar.expected(snag.context, snag.tokens, first):
            return None
        if word[0][0].isalpha() and word[0][-1] in "-_":
            message = f"A name cannot end in `{word[0][-1]}`, as {shown(word[0])} does."
            hint = f"Write {shown(word[0].rstrip('-_'))}. A subtraction has a space on each side."
            return Diagnostic("bad-name", message, span, hint)
        if (parts := re.fullmatch(r"([0-9]+)[-_]?([^\W\d_].*)", word[0])) and (
            snag.context != "in_block"
        ):
            message = f"A name must start with a letter, and {shown(word[0])} does not."
            hint = f"Put the number last, as in {shown(f'{parts[2]}-{parts[1]}')}."
            return Diagnostic("bad-name", message, span, hint)
    return None


def _known_mistake(snag: Snag) -> Diagnostic | None:
    at, is_die = snag.at, "die" in (snag.word(0), snag.word(1)) and snag.context == "in_layer"
    if snag.type(at) == "DICE" and snag.context == "in_block":
        message = f"A line cannot throw {snag.shown(at)} by itself. It reads a die by name."
        hint = f"Declare `die luck = {snag.word(at)}` above the block, and write `luck` here."
    elif is_die and snag.type(at) == "STRING" and snag.type(at - 1) in ("NUMBER", "DICE"):
        message = "Only a face that is a name can have a label."
        hint = 'Remove the label, or name the faces, as in `one "One putt", two "Two putts"`.'
    elif is_die and snag.word(at) in ("+", "-", "*") and grammar.FINISH in snag.expected:
        message = "The faces of a die cannot be worked out with a sum."
        hint = "List them, as in `2..7`, or do the sum where the die is read: `add luck + 1`."
    elif snag.word(at) == "via" and grammar.FINISH in snag.expected:
        message = "`via` can only follow an action like `green in 4` or `holed in 2`."
        hint = "To add strokes only on a hole with a hazard, write `when has water -> add 1`."
    elif snag.type(at - 1) == "STRING" and any(t.type == "STRING" for t in snag.tokens[at + 1 :]):
        message = f"The quote before {snag.shown(at)} ends the text."
        hint = 'For a quote inside text, write `\\"`, as in `"The \\"Road\\" Hole"`.'
    elif (snag.word(0), snag.word(at)) == ("rule", "extends"):
        message = "Only a game can have `extends`. A rule lies on top of whatever game is played."
        hint = "Remove it. To play two rules together, list both in the course's `rules`."
    else:
        return None
    return Diagnostic("unexpected-text", message, snag.span(at, at + 1), hint)


def _bad_start(snag: Snag) -> Diagnostic:
    if snag.context != "in_block" and any(token.text == "->" for token in snag.tokens):
        return misplaced(snag, "in_block")
    for context in grammar.CONTEXTS:
        starts = grammar.first_words(context)
        if snag.word(0) in starts and snag.context != "in_block":
            return misplaced(snag, context)
    found, span = snag.shown(0), snag.span(0, 1)
    if snag.context == "in_block":
        message = (
            f"A line starts with `when`, `otherwise` or an action, and {found} is none of them."
        )
        if snag.type(0) == "NAME":
            message = f"{found} is not a whole action."
        hint = "Actions look like `green in 2`, `holed in 1`, `add 1` and `move a or b`."
        return Diagnostic("unknown-word", message, span, hint)
    words = sorted(grammar.first_words(snag.context) - {"holes", "meters"})
    place = "outside all braces" if snag.context == "in_file" else _PLACES[snag.context]
    hint = f"Here one starts with {listed((f'`{word}`' for word in words), 'or')}."
    if meant := closest(snag.word(0)[:30], words):
        hint = f"Did you mean `{meant}`, as in `{_example(snag.context, meant)}`?"
    elif snag.word(0) in ("name", "title") or snag.type(0) == "STRING":
        hint = 'A title goes before the `{`, as in `hole 1 "Gate" {`. Other text needs `note`.'
    return Diagnostic("unknown-word", f"A statement {place} cannot start with {found}.", span, hint)


def _unclosed_bracket(snag: Snag) -> Diagnostic | None:
    opened: list[int] = []
    for at, token in enumerate(snag.tokens):
        if token.text == "(":
            opened.append(at)
        elif token.text == ")" and opened:
            opened.pop()
    if not opened or opened[0] >= snag.at:
        return None
    last = min(snag.at, len(snag.tokens)) - 1
    first = max(at for at in opened if at <= last)
    others = (Label(snag.span(last, last + 1), "perhaps after this"),) if last > first else ()
    hint = "Put a `)` where the brackets end."
    span = snag.span(first, first + 1)
    return Diagnostic("unclosed-bracket", "This `(` is never closed.", span, hint, others=others)


def _bad_end(snag: Snag) -> Diagnostic:
    last = len(snag.tokens) - 1
    whole = snag.span(0, last + 1)
    if snag.has_body and (grammar.FINISH in snag.expected or snag.word(0) in ("when", "otherwise")):
        message = f"{snag.shown(0)} does not take a block in braces."
        return Diagnostic("unexpected-block", message, whole, _hint(snag))
    if "{" in snag.expected and not snag.has_body:
        message = f"This {snag.shown(0)} needs a block in braces after it."
        return Diagnostic("missing-brace", message, whole, _hint(snag))
    wanted = "a title in double quotes" if snag.word(0) == "course" else _wanted(snag)
    message = f"{snag.shown(last)} needs {wanted} after it."
    return Diagnostic("unfinished-statement", message, snag.span(last, last + 1), _hint(snag))


def _wanted(snag: Snag) -> str:
    expected = snag.expected
    if "holed" in expected:
        return "an action"
    if "has" in expected:
        return "a condition"
    if "is" in expected:
        return "a comparison (`is`, `in`, `<` or `>`)"
    if "->" in expected:
        return "`->` and an action"
    if "counts" in expected or snag.word(snag.at - 1) == "holed":
        return "`in` and a number of strokes"
    if snag.at == 1 and snag.word(0) in ("from", "over", "onto"):
        return "the name of a lie or terrain" if snag.word(0) == "from" else "the name of a terrain"
    if "DICE" in expected:
        return "the die's faces"
    if "{" in expected:
        return "`{`"
    kinds = [words for terminal, words in _TERMINALS.items() if terminal in expected]
    literals = sorted(expected - {*_TERMINALS, grammar.FINISH, "+", "-", "*", "holes"})
    return listed(kinds or [f"`{literal}`" for literal in literals], "or")


def _hint(snag: Snag) -> str:
    if snag.word(snag.at) in ("<", "<=", ">", ">=") and "and" in snag.expected:
        return "Compare two things at a time, as in `a > 1 and a < 5`, or write `a in 2..4`."
    if "is" in snag.expected and snag.word(snag.at - 2) in ("when", "not", "and", "or"):
        name = snag.word(snag.at - 1)[:40]
        if snag.type(snag.at - 1) == "NAME" and name not in grammar.literals():
            return f"Compare it, as in `red is topped`. If it is a hazard, write `has {name}`."
    if snag.context == "in_block" and snag.word(snag.at - 1) == "holed":
        return "Say how many strokes it takes, as in `holed in 1`."
    if snag.context == "in_block":
        return _LINE_HINT
    if snag.word(0) in ("hole", "holes") and snag.word(snag.at) == ",":
        return "A block is for one hole or for a run, as in `hole 1..3`. Give others their own."
    if snag.word(0) == "die" and (snag.type(snag.at - 1), snag.type(snag.at)) == ("NUMBER", "NAME"):
        return 'A face is a number, or a name that starts with a letter: `yards-300 "300 yards"`.'
    if snag.word(0) in ("die", "replace") and "=" in map(snag.word, range(snag.at)):
        return "Faces look like `1..6`, `2d6`, `-1, 0, 1` or `on, on, short`."
    return f"Write it like `{_example(snag.context, snag.word(0))}`."


def _example(context: Context, word: str) -> str:
    return _EXAMPLES.get(f"{context} {word}") or _EXAMPLES[word]
