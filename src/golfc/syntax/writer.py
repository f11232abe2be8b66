"""Writes the model as .golf text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import assert_never

from golfc import model
from golfc.diagnostics import FieldPath, Source
from golfc.english import spans
from golfc.model.markers import is_own_map, names_itself, own_map
from golfc.syntax.words import one_line, quoted

Comments = Mapping[FieldPath, Sequence[str]]

# How tightly each operator binds.
_BINDING = {"or": 1, "and": 2, "not": 3, "+": 1, "-": 1, "*": 2, "/": 2, "negate": 3}


def write_course(
    course: model.Course, *, header: Sequence[str] = (), comments: Comments = MappingProxyType({})
) -> str:
    """The course block, formatted. It names the game and the rules, and does not define them.

    `header` is comment lines for the top. Each of `comments` goes above the statement at its path,
    such as ("hazards",) or ("holes", 0), or where that statement would be.
    """
    from golfc.syntax.formatter import format_source

    lines = [*_comments(header), *_comments(comments.get((), ()))]
    lines += [f"course {quoted(course.title)} {{", *_body(course, comments), "}"]
    return format_source(Source("course", "\n".join(lines)))


def _body(course: model.Course, comments: Comments) -> Iterator[str]:
    pick_up = [] if course.pick_up is None else [write_expression(course.pick_up)]
    settings = {
        "games": [f"game {course.games[0].name}"],
        "tees": _listed("tees", course.tees),
        "hazards": ["hazards none"] * course.no_hazards + write_listings("hazards", course.hazards),
        "rules": write_listings("rules", course.rules),
        "golfers": _listed("golfers", course.golfers),
        "pick_up": _listed("pick up at", pick_up),
        "allow": _listed("allow", course.allow),
        "notes": [f"note {quoted(note)}" for note in course.notes],
    }
    for key, statements in settings.items():
        yield from _comments_within((key,), comments)
        yield from statements
    yield ""
    yield from _comments(comments.get(("boards",), ()))
    for at, board in enumerate(course.boards):
        yield from _comments_within(("boards", at), comments)
        yield from [] if is_own_map(board) else [*_board(board), ""]
    yield from _comments(comments.get(("holes",), ()))
    for at, hole in enumerate(course.holes):
        yield from _comments_within(("holes", at), comments)
        yield from _hole(hole, own_map(course, hole))


def _comments_within(path: FieldPath, comments: Comments) -> list[str]:
    found = (text for at, texts in comments.items() if at[: len(path)] == path for text in texts)
    return _comments(found)


def _comments(texts: Iterable[str]) -> list[str]:
    return [f"# {one_line(line)}" for text in texts for line in text.splitlines() or [""]]


def _listed(keyword: str, values: Sequence[object]) -> list[str]:
    return [f"{keyword} {', '.join(map(str, values))}"] if values else []


def write_listings(keyword: str, listings: Sequence[model.Listing]) -> list[str]:
    """Neighbours that are on the same holes share a statement."""
    statements: list[tuple[list[str], tuple[int, ...] | None]] = []
    for listing in listings:
        if statements and statements[-1][1] == listing.holes:
            statements[-1][0].append(listing.name)
        elif listing.holes != ():
            statements.append(([listing.name], listing.holes))
    return [f"{keyword} {', '.join(names)}{_on_holes(holes)}" for names, holes in statements]


def _on_holes(holes: tuple[int, ...] | None) -> str:
    if holes is None:
        return ""
    return f" on {'hole' if len(holes) == 1 else 'holes'} {spans(holes, '..', ', ')}"


def _board(board: model.Board) -> list[str]:
    markers = [("tee", tee) for tee in board.tees] + [("green", green) for green in board.greens]
    return [
        f"board{_title(board.title)} {{",
        *_map(board),
        *(
            f"{kind} {marker.name} = {quoted(marker.character)}"
            for kind, marker in markers
            if not names_itself(marker) or marker.name.isalpha()
        ),
        "}",
    ]


def _map(board: model.Board) -> list[str]:
    return ['map """', *board.rows, '"""']


def _marker(name: str) -> str:
    """How a hole names it: `A`, for `a on board 2`."""
    return name.split()[0].upper() if " " in name else name


def _hole(hole: model.Hole, board: model.Board | None) -> list[str]:
    """`board` is the hole's own, if it has one."""
    tees = [] if board else [_marker(tee) for tee in hole.tee]
    statements = [
        *_listed("tee", tees),
        *_listed("green", [_marker(hole.green)] if hole.green and tees else []),
        *_listed("par", hole.par),
        *_listed("yards", hole.yards),
        *_listed("metres", hole.metres),
        *_listed("index", hole.index),
        *["hazards none"] * hole.no_hazards,
        *_listed("hazards", hole.hazards),
        *_listed("green", [hole.green] if hole.green and not hole.tee else []),
        *_listed("rules", hole.rules),
        *(f"note {quoted(note)}" for note in hole.notes),
    ]
    head = f"hole {hole.number}{_title(hole.name)} {{"
    if board:
        return [head, *statements, *_map(board), "}"]
    return [f"{head} {'; '.join(statements)} }}"]


def _title(text: str | None) -> str:
    return "" if text is None else f" {quoted(text)}"


def write_block_head(block: model.Block) -> str:
    guard = "" if block.when is None else f" when {write_condition(block.when)}"
    return f"{block.trigger} {', '.join(block.places)}{guard}"


def write_line(line: model.Line) -> str:
    actions = ", ".join(map(write_action, line.actions))
    if line.may:
        actions = f"may{_title(line.label)} {actions}"
    if line.when is not None:
        return f"when {write_condition(line.when)} -> {actions}"
    return f"otherwise -> {actions}" if line.otherwise else actions


def write_action(action: model.Action) -> str:
    words = model.action_words(action)
    match action:
        case model.Reach() | model.HoleOut():
            via = f" via {' and '.join(action.via)}" if action.via else ""
            return f"{words} {write_expression(action.strokes)}{via}"
        case model.Add(strokes=value) | model.CountAs(value=value):
            return f"{words} {write_expression(value)}"
        case model.Rethrow() | model.ThrowNow() | model.Spend():
            return f"{words} {' and '.join(model.dice_named(action))}"
        case model.Drift():
            return f"{words} {write_expression(action.squares)} {_way(action, 'towards ')}"
        case model.Slide():
            return f"{words} {_way(action)}"
        case model.Move():
            return f"{words} {' or '.join(map(write_expression, action.distances))}"
        case model.Ruling() | model.Retake() | model.TakeAim():
            return words
    assert_never(action)


def _way(action: model.Drift | model.Slide, towards: str = "") -> str:
    if action.turning is None:
        return f"{towards}{action.direction or action.die}"
    return f"turning {write_expression(action.turning)}"


def write_condition(condition: model.Condition) -> str:
    match condition:
        case model.Comparison(test=test, left=left, right=right):
            return f"{write_expression(left)} {test} {write_expression(right)}"
        case model.Membership(test=test, left=left, values=values):
            written = ", ".join(map(_member, values))
            is_bare = len(values) == 1 and isinstance(values[0], model.Range)
            return f"{write_expression(left)} {test} {written if is_bare else f'({written})'}"
        case model.Has(test=test, name=name):
            return f"has green {name}" if test == "has green" else f"has {name}"
    parts = [
        f"({write_condition(part)})"
        if isinstance(part, model.Logic)
        and part.test != "not"
        and _BINDING[part.test] <= _BINDING[condition.test]
        else write_condition(part)
        for part in condition.of
    ]
    return f"not {parts[0]}" if condition.test == "not" else f" {condition.test} ".join(parts)


def _member(value: model.Expression | model.Range) -> str:
    if isinstance(value, model.Range):
        return f"{write_expression(value.low)}..{write_expression(value.high)}"
    return write_expression(value)


def write_expression(expression: model.Expression) -> str:
    if not isinstance(expression, model.Calculation):
        return str(expression)
    op, values = expression.op, expression.of
    if op in model.FUNCTIONS:
        return f"{op}({', '.join(map(write_expression, values))})"
    if op == "negate":
        return f"-{_operand(values[0], _BINDING[op])}"
    # Sums are read from the left, so only a later operand needs brackets against its equals.
    later = [_operand(value, _BINDING[op] + 1) for value in values[1:]]
    return f" {op} ".join([_operand(values[0], _BINDING[op]), *later])


def _operand(value: model.Expression, binding: int) -> str:
    is_looser = isinstance(value, model.Calculation) and _BINDING.get(value.op, 9) < binding
    return f"({write_expression(value)})" if is_looser else write_expression(value)
