"""Error messages for a statement that cannot be read, when there is no telling what was meant."""

import re
from itertools import takewhile

from golfc.diagnostics import Diagnostic, Label, Span
from golfc.english import listed, slip_for
from golfc.syntax import grammar
from golfc.syntax.recovery.failure import ParseFailure
from golfc.syntax.recovery.names import DeclaredNames
from golfc.syntax.tree import Context, Node
from golfc.syntax.words import OTHER_HOLES, OTHER_HOLES_HINT, OTHER_HOLES_MESSAGE, joined, shown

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
    "golfers": "golfers steady, wild",
    "allow": "allow odd-par",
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
    "counter": "counter mulligans per round = 2",
    "replace": "replace die green = 1, 1, 2",
    "greens": "greens fast, tiered",
    "pars": "pars 3, 4, 5",
    "terrain": 'terrain sand = "s" colour "#e8d9a0"',
    "directions": "directions 4",
    "clubs": "clubs driver, putter",
    "choose": "choose club once on green",
    "cup": "cup catches 1",
    "ignore": "ignore other balls",
    "from": "from tee when par is 3 { … }",
    "over": "over trees { forbidden }",
    "onto": "onto water { add 1, drop back }",
    "after": "after hole { when score < par -> tokens counts as 1 }",
}
_TERMINALS = {
    "NUMBER": "a number",
    "NAME": "a name",
    "STRING": "text in double quotes",
    "MAP": "a map between triple quotes",
}
# What each of these keywords is followed by.
_NAMED_AFTER = {
    "THROW": "the name of a die",
    "SPEND": "the name of a counter",
    "DRIFT": "a number of squares",
    "TOWARDS": "a direction",
    "TURNING": "a number of turns",
}
# An example of each action whose form is not plain, by its keyword.
_ACTION_EXAMPLES = {
    "MAY": '`may "Mulligan" spend mulligans, rethrow red`',
    "THROW": "`throw red and white`",
    "SPEND": "`spend mulligans`",
    "DRIFT": "`drift 1 towards north` or `drift gust turning 2`",
    "SLIDE": "`slide north`, `slide kick` or `slide turning 1`",
}
_ACTION_HINT = "Actions look like `green in 2`, `holed in 1`, `add 1` and `move a or b`."
_LINE_HINT = "A line looks like `when red is topped -> add 1, green in 2`."


def home_of(error: ParseFailure) -> tuple[Context, Node] | None:
    """The kind of block in which this statement would have been right."""
    if error.context == "in_board" and error.at == len(error.tokens):
        return None
    for context in grammar.CONTEXTS:
        if context != error.context:
            node = grammar.match(context, error.tokens, has_body=error.has_body)
            if isinstance(node, Node):
                return context, node
    return None


def misplaced(error: ParseFailure, home: Context, line: str = "…") -> Diagnostic:
    """`line` is how a misplaced line would read, for the hint to show."""
    line = line if len(line) < 100 else "when … -> …"
    what = "This line" if home == "in_block" else error.shown(0)
    if error.word(0) in grammar.first_words(error.context) or error.word(0) == "pick":
        what = shown(joined(error.tokens))
    if home == "in_file" and error.has_body:
        what = f"The definition of a {error.word(0)}"
    here = "out here" if error.context == "in_file" else f"directly {_PLACES[error.context]}"
    message = f"{what} belongs {_PLACES[home]}, not {here}."
    hint = _MOVE_TO[home].replace("from tee { … }", f"from tee {{ {line} }}")
    if home == "in_block" and error.context != "in_layer":
        hint = f"Put it in a rule, as in `rule mine {{ from tee {{ {line} }} }}`, "
        hint += "and add `rules mine`."
    elif (error.word(0), error.context) == ("par", "in_course"):
        hint += " The course's par is the sum of its holes'."
    span = error.span(0, len(error.tokens) if error.type(1) != "MAP" else 1)
    return Diagnostic("misplaced-statement", message, span, hint)


def unrepaired(error: ParseFailure) -> Diagnostic:
    for at in range(max(0, error.at - 2), error.at + 1):
        if re.fullmatch(OTHER_HOLES, f"{error.word(at)}-{error.word(at + 1)}"):
            span = error.span(at, at + 2)
            return Diagnostic("unexpected-text", OTHER_HOLES_MESSAGE, span, OTHER_HOLES_HINT)
    if error.at == 0 or (error.at == 1 and error.context == "in_block" and error.type(0) == "NAME"):
        return _bad_start(error)
    if bracket := _unclosed_bracket(error):
        return bracket
    if error.at >= len(error.tokens):
        return _bad_end(error)
    if known := _bad_name(error) or _known_mistake(error):
        return known
    found, span = error.shown(error.at), error.span(error.at, error.at + 1)
    if error.found in ("%", "^") and "*" in error.expected:
        hint = "The arithmetic is `+`, `-`, `*`, `/`, `abs`, `min` and `max`, on whole numbers."
        return Diagnostic("wrong-symbol", f"golfc has no {found} in its sums.", span, hint)
    if error.found == "-" and "NUMBER" in error.expected:
        message = f"The number after {error.shown(error.at - 1)} cannot be negative."
    elif error.found in "-_" and error.tokens[error.at - 1].end == span.start:
        message = f"{found} can stand only in the middle of a name."
    elif grammar.FINISH in error.expected:
        message = f"The statement is complete before {found}, which does not belong to it."
    else:
        message = (
            f"After {error.shown(error.at - 1)} there should be {_wanted(error)}, not {found}."
        )
    return Diagnostic("unexpected-text", message, span, _hint(error))


def _bad_name(error: ParseFailure) -> Diagnostic | None:
    """A run of letters, digits and hyphens that is a name but for its first or last character."""
    token, text = error.tokens[error.at], error.source.text
    near = max(0, token.start - 60)
    for word in re.finditer(r"\w[\w-]*(?!>)", text[near : token.end + 60]):
        span = Span(error.source, near + word.start(), near + word.end())
        if not span.start <= token.start < span.end or token.type in ("STRING", "MAP", "DICE"):
            continue
        if re.match("[0-9]+[dD][0-9]+-[0-9]", word[0]):
            return None
        first = next((at for at, each in enumerate(error.tokens) if each.start == span.start), 0)
        if "NAME" not in grammar.expected(error.context, error.tokens, first):
            return None
        if word[0][0].isalpha() and word[0][-1] in "-_":
            message = f"A name cannot end in `{word[0][-1]}`, as {shown(word[0])} does."
            hint = f"Write {shown(word[0].rstrip('-_'))}. A subtraction has a space on each side."
            return Diagnostic("bad-name", message, span, hint)
        if (parts := re.fullmatch(r"([0-9]+)[-_]?([^\W\d_].*)", word[0])) and (
            error.context != "in_block"
        ):
            message = f"A name must start with a letter, and {shown(word[0])} does not."
            hint = f"Put the number last, as in {shown(f'{parts[2]}-{parts[1]}')}."
            return Diagnostic("bad-name", message, span, hint)
    return None


def _known_mistake(error: ParseFailure) -> Diagnostic | None:
    at, is_die = error.at, "die" in (error.word(0), error.word(1)) and error.context == "in_layer"
    if error.type(at) == "DICE" and error.context == "in_block":
        message = f"A line cannot throw {error.shown(at)} by itself. It reads a die by name."
        hint = f"Declare `die luck = {error.word(at)}` above the block, and write `luck` here."
    elif is_die and error.type(at) == "STRING" and error.type(at - 1) in ("NUMBER", "DICE"):
        message = "Only a face that is a name can have a label."
        hint = 'Remove the label, or name the faces, as in `one "One putt", two "Two putts"`.'
    elif is_die and error.word(at) in ("+", "-", "*", "/") and grammar.FINISH in error.expected:
        message = "The faces of a die cannot be worked out with a sum."
        hint = "Leave the sum out here, and do it where the die is read, as in `add luck + 1`."
    elif error.word(at) == "via" and grammar.FINISH in error.expected:
        message = "`via` can only follow an action like `green in 4` or `holed in 2`."
        hint = "To add strokes only on a hole with a hazard, write `when has water -> add 1`."
    elif error.type(at - 1) == "STRING" and any(t.type == "STRING" for t in error.tokens[at + 1 :]):
        message = f"The quote before {error.shown(at)} ends the text."
        hint = 'For a quote inside text, write `\\"`, as in `"The \\"Road\\" Hole"`.'
    elif error.type(at - 1) == "SPEND" and error.type(at) == "NUMBER":
        message = "`spend` takes 1 from a counter, so it has no number."
        hint = "To take more, write `when tokens >= 2 -> tokens counts as tokens - 2`."
    elif error.type(at - 2) == "DRIFT" and error.previous in ("towards", "turning"):
        message = f"`drift` needs a number of squares before `{error.previous}`."
        hint, at = f"Write it like {_ACTION_EXAMPLES['DRIFT']}.", at - 1
    elif error.type(at - 1) == "AIM":
        message = "`aim` stands by itself: it is the player who picks the direction."
        hint = "To push the ball some way, follow it with `drift 1 towards north`."
    elif error.type(at - 1) == "SLIDE" and error.type(at) == "NUMBER":
        message = "`slide` rolls the ball one square, so it has no distance."
        hint = "Give just the way, as in `slide north`, `slide kick` or `slide turning 1`."
    elif error.context == "in_board" and at == 1 and error.type(at) == "NUMBER":
        message = "A marker's name must start with a letter."
        hint = "Remove the statement. A digit on the map names itself, as in a hole's `tee 1`."
    elif error.type(0) == "COUNTER" and error.word(at) in ("..", ",") and "*" in error.expected:
        message = "A counter starts at one number."
        hint = "For something that is thrown, write `die` in place of `counter`."
    elif error.type(0) == "AFTER" and at == 1:
        message = "Lines can be read after a hole, and after nothing else."
        hint = f"Write it like `{_EXAMPLES['after']}`."
    elif (error.word(0), error.word(at)) == ("rule", "extends"):
        message = "Only a game can have `extends`. A rule lies on top of whatever game is played."
        hint = "Remove it. To play two rules together, list both in the course's `rules`."
    else:
        return None
    return Diagnostic("unexpected-text", message, error.span(at, at + 1), hint)


def _bad_start(error: ParseFailure) -> Diagnostic:
    if error.context != "in_block" and any(token.text == "->" for token in error.tokens):
        return misplaced(error, "in_block")
    for context in grammar.CONTEXTS:
        starts = grammar.first_words(context)
        if error.word(0) in starts and error.context != "in_block":
            return misplaced(error, context)
    found, span = error.shown(0), error.span(0, 1)
    if error.context == "in_block":
        message = (
            f"A line starts with `when`, `otherwise` or an action, and {found} is none of them."
        )
        if error.type(0) == "NAME":
            message = f"{found} is not a whole action."
        hint = _lone_name(error.word(0), error.names)
        return Diagnostic("unknown-word", message, span, hint)
    words = sorted(grammar.first_words(error.context) - {"holes", "meters"})
    place = "outside all braces" if error.context == "in_file" else _PLACES[error.context]
    hint = f"Here one starts with {listed((f'`{word}`' for word in words), 'or')}."
    if error.word(0) in ("on", "in", "at") and error.context == "in_layer":
        hint = "`from green { … }` is for playing from there, and `onto` for landing on a board."
    elif error.word(1) == "=" and error.context == "in_layer":
        hint = "Say what it is, as in `counter tokens = 3` or `die luck = 1..6`."
    elif error.word(0) == "if" and error.context == "in_layer":
        hint = "A block with a condition looks like `from tee when par is 3 { … }`."
    elif meant := slip_for(error.word(0)[:30], words):
        hint = f"Did you mean `{meant}`, as in `{_example(error.context, meant)}`?"
    elif error.word(0) in ("name", "title") or error.type(0) == "STRING":
        hint = 'A title goes before the `{`, as in `hole 1 "Gate" {`. Other text needs `note`.'
    return Diagnostic("unknown-word", f"A statement {place} cannot start with {found}.", span, hint)


def _unclosed_bracket(error: ParseFailure) -> Diagnostic | None:
    opened: list[int] = []
    for at, token in enumerate(error.tokens):
        if token.text == "(":
            opened.append(at)
        elif token.text == ")" and opened:
            opened.pop()
    if not opened or opened[0] >= error.at:
        return None
    last = min(error.at, len(error.tokens)) - 1
    first = max(at for at in opened if at <= last)
    others = (Label(error.span(last, last + 1), "perhaps after this"),) if last > first else ()
    hint = "Put a `)` where the brackets end."
    span = error.span(first, first + 1)
    return Diagnostic("unclosed-bracket", "This `(` is never closed.", span, hint, others=others)


def _bad_end(error: ParseFailure) -> Diagnostic:
    last = len(error.tokens) - 1
    whole = error.span(0, last + 1)
    if error.has_body and (
        grammar.FINISH in error.expected or error.word(0) in ("when", "otherwise")
    ):
        message = f"{error.shown(0)} does not take a block in braces."
        return Diagnostic("unexpected-block", message, whole, _hint(error))
    if "{" in error.expected and not error.has_body:
        message = f"This {error.shown(0)} needs a block in braces after it."
        return Diagnostic("missing-brace", message, whole, _hint(error))
    wanted = "a title in double quotes" if error.word(0) == "course" else _wanted(error)
    message = f"{error.shown(last)} needs {wanted} after it."
    return Diagnostic("unfinished-statement", message, error.span(last, last + 1), _hint(error))


def _wanted(error: ParseFailure) -> str:
    expected = error.expected
    if "holed" in expected:
        return "an action"
    if "has" in expected:
        return "a condition"
    if "is" in expected:
        return "a comparison (`is`, `in`, `<` or `>`)"
    if "->" in expected:
        return "`->` and an action"
    if "towards" in expected:
        return "`towards` or `turning`"
    if "turning" in expected:
        return "a direction"
    if error.type(error.at - 1) in _NAMED_AFTER:
        return _NAMED_AFTER[error.type(error.at - 1)]
    if "counts" in expected or error.previous == "holed":
        return "`in` and a number of strokes"
    if error.at == 1 and error.word(0) in ("from", "over", "onto"):
        return (
            "the name of a lie or terrain" if error.word(0) == "from" else "the name of a terrain"
        )
    if "DICE" in expected:
        return "the die's faces"
    if "{" in expected:
        return "`{`"
    kinds = [words for terminal, words in _TERMINALS.items() if terminal in expected]
    literals = sorted(expected - {*_TERMINALS, grammar.FINISH, "+", "-", "*", "/", "holes"})
    return listed(kinds or [f"`{literal}`" for literal in literals], "or")


def _hint(error: ParseFailure) -> str:
    if error.found in ("<", "<=", ">", ">=") and "and" in error.expected:
        return "Compare two things at a time, as in `a > 1 and a < 5`, or write `a in 2..4`."
    if "is" in error.expected and error.word(error.at - 2) in ("when", "not", "and", "or"):
        name = error.previous[:40]
        if error.type(error.at - 1) == "NAME" and name not in grammar.literals():
            return _as_a_condition(name, error.names)
    if error.context == "in_block" and error.previous == "holed":
        return "Say how many strokes it takes, as in `holed in 1`."
    is_choice = error.type(error.at - 2) == "MAY" and error.previous not in error.names.lies
    if error.context == "in_block" and "counts" in error.expected and not is_choice:
        return _lone_name(error.previous, error.names)
    if error.context == "in_block":
        action = takewhile(lambda token: token.text != ",", reversed(error.tokens[: error.at]))
        example = next((_ACTION_EXAMPLES[t.type] for t in action if t.type in _ACTION_EXAMPLES), "")
        return f"Write it like {example}." if example else _LINE_HINT
    if error.previous == "hole" and error.source.text.startswith((" #", "#"), error.tokens[-1].end):
        return "`#` starts a comment, so leave it out of a hole's number, as in `hole 1 {`."
    if error.word(0) in ("hole", "holes") and error.found == ",":
        return "A block is for one hole or for a run, as in `hole 1..3`. Give others their own."
    if error.word(0) == "die" and (error.type(error.at - 1), error.type(error.at)) == (
        "NUMBER",
        "NAME",
    ):
        return 'A face is a number, or a name that starts with a letter: `yards-300 "300 yards"`.'
    if error.word(1) == "counter":
        return f"Write it like `replace {_EXAMPLES['counter']}`."
    if error.word(0) in ("die", "replace") and "=" in map(error.word, range(error.at)):
        return "Faces look like `1..6`, `2d6`, `-1, 0, 1` or `on, on, short`."
    return f"Write it like `{_example(error.context, error.word(0))}`."


def _as_a_condition(name: str, known: DeclaredNames) -> str:
    """The hint for a name that stands where a whole condition should."""
    ways = [f"`{known.faces[name]} is {name}` for a throw"] if name in known.faces else []
    ways += [f"`has {name}` for a hole with that hazard"] if name in known.hazards else []
    ways += [f"`{name} > 0` for a counter that is not used up"] if name in known.counters else []
    if ways:
        return f"Say what to look at, as in {listed(ways, 'or')}."
    return "A condition compares a die or a fact, as in `red is topped` or `par >= 4`."


def _lone_name(name: str, known: DeclaredNames) -> str:
    """The hint for a name that stands where a whole action should."""
    if name in ("roll", "reroll", "re-roll"):
        return "To throw a die again, name it, as in `rethrow red`."
    if name in known.counters:
        return f"To change a counter, write `{name} counts as …`, or `spend {name}` to take 1."
    if name == "then":
        return "golfc has `->` for `then`. It goes after the condition, on the same line."
    if name in known.lies:
        return f"Say how many strokes it takes to get there, as in `{name} in 2`."
    return _ACTION_HINT


def _example(context: Context, word: str) -> str:
    return _EXAMPLES.get(f"{context} {word}") or _EXAMPLES[word]
