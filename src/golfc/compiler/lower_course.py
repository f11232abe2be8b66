"""Lowers a course, with its holes and boards. Its game and rules are looked up afterwards."""

from dataclasses import dataclass, field

from golfc import limits
from golfc.compiler.lowering import Fields, Lowering, number
from golfc.compiler.source_map import Spanned
from golfc.diagnostics import Diagnostic, Label, Span
from golfc.syntax.tree import Node, Statement, map_rows


@dataclass
class LoweredCourse:
    """A course that has yet to be given its games and house rules."""

    course: Spanned
    # The name after `game`.
    game: Spanned | None = None
    # The statements behind `holes` and `boards`, in the model's order.
    holes: list[Statement] = field(default_factory=list)
    boards: list[Statement] = field(default_factory=list)

    def listed_rules(self) -> list[tuple[Spanned, frozenset[int] | None]]:
        """Each mention of a rule, with the holes that it is for, or None for all."""
        found: list[tuple[Spanned, frozenset[int] | None]] = []
        for listing in items(self.course, "rules"):
            numbers = frozenset(hole.value for hole in items(listing, "holes"))
            found.append((listing.value["name"], numbers or None))
        for hole in items(self.course, "holes"):
            numbers = frozenset([hole.value["number"].value])
            found += [(name, numbers) for name in items(hole, "rules")]
        return found + [(name, None) for name in items(self.course, "golfers")]


def items(owner: Spanned, key: str) -> list[Spanned]:
    found: list[Spanned] = owner.value[key].value if key in owner.value else []
    return found


def lower_course(lowering: Lowering, course: Statement) -> LoweredCourse:
    fields: Fields = {"format": 1, "title": lowering.string(course.node) or ""}
    draft = LoweredCourse(Spanned(fields, lowering.head(course)))
    holes: list[tuple[Spanned, Statement]] = []
    for statement, node in course.parsed():
        match node.data:
            case "hazards" | "rules":
                _listings(lowering, fields, statement, node)
            case "board":
                lowering.extend(fields, "boards", [_board(lowering, statement, node)], node)
                draft.boards.append(statement)
            case "hole":
                holes += [(h, statement) for h in _holes(lowering, statement, node, len(holes))]
            case _:
                lowering.setting(fields, node)
    holes.sort(key=lambda pair: pair[0].value["number"].value)
    fields["holes"] = Spanned([hole for hole, _ in holes], draft.course.span)
    draft.holes = [statement for _, statement in holes]
    draft.game = fields.pop("game", None)
    return draft


def _listings(lowering: Lowering, fields: Fields, statement: Statement, node: Node) -> None:
    where: Fields = {}
    names = _without_none(lowering, fields, node)
    if on_holes := node.find("on_holes"):
        numbers: dict[int, Spanned] = {}
        for part in on_holes.nodes():
            run = _hole_numbers(lowering, part)
            if not run or not lowering.can_expand(len(run) * len(names), statement):
                statement.damaged = True
                return
            numbers |= {n: lowering.place(n, part) for n in run if n not in numbers}
        where["holes"] = lowering.place(list(numbers.values()), on_holes)
    listings = [Spanned({"name": name, **where}, name.span) for name in names]
    lowering.extend(fields, node.data, listings, node)


def _without_none(lowering: Lowering, fields: Fields, node: Node) -> list[Spanned]:
    """The names in a list. `hazards none` is not a name but a setting."""
    names = lowering.names(node)
    if node.data != "hazards" or all(name.value != "none" for name in names):
        return names
    if node.find("on_holes"):
        message = "`hazards none` cannot be given for some holes from here."
        lowering.report("misplaced-none", message, node, "Write `hazards none` inside those holes.")
    elif len(names) > 1:
        message = "`none` cannot be one of a list of hazards."
        hint = "Write `hazards none` as a statement of its own, or leave `none` out."
        lowering.report("misplaced-none", message, node, hint)
    else:
        lowering.settle(fields, "no_hazards", lowering.place(True, node), "hazards none")
    return [name for name in names if name.value != "none"]


def _hole_numbers(lowering: Lowering, node: Node) -> range:
    """The holes that `3` or `1..9` stands for, or none if it is refused."""
    ends = [number(token) for token in node.tokens("NUMBER")]
    if ends[-1] < ends[0]:
        message = f"`{ends[0]}..{ends[-1]}` counts backwards, so it holds no holes."
        lowering.report("empty-range", message, node, f"Write `{ends[-1]}..{ends[0]}`.")
    elif ends[-1] > limits.HOLES:
        message = f"Hole {ends[-1]} is past the limit of {limits.HOLES} holes."
        hint = "Number the holes from 1. A longer round can be split into several courses."
        lowering.report("past-limit", message, node, hint)
    else:
        return range(ends[0], ends[-1] + 1)
    return range(0)


def _holes(lowering: Lowering, hole: Statement, head: Node, already: int) -> list[Spanned]:
    written = head.nodes()[0]
    # By now some hole has been written twice, which is reported. More copies would say no more.
    numbers = _hole_numbers(lowering, written) if already <= 2 * limits.HOLES else range(0)
    tokens = (token for statement in hole.body or () for token in statement.tokens)
    size = sum(len(token.text) if token.type == "MAP" else 1 for token in tokens)
    if not numbers or not lowering.can_expand((len(numbers) - 1) * size, hole):
        hole.damaged, numbers = True, range(0)
    fields: Fields = {"name": lowering.string(head)}
    for _, node in hole.parsed():
        if node.data in ("hazards", "rules"):
            lowering.extend(fields, node.data, _without_none(lowering, fields, node), node)
        elif node.data == "map":
            _map(lowering, fields, node)
        else:
            lowering.setting(fields, node)
    for key in ("tee", "green"):
        if key in fields and "rows" in fields:
            message = f"This hole has its own map, so it cannot name a `{key}` as well."
            hint = "Remove it. On a hole's own map, `1` is the tee and `A` is the cup."
            others = (Label(fields["rows"].span, "its map"),)
            span = fields.pop(key).span
            lowering.diagnostics.append(Diagnostic("set-twice", message, span, hint, "", others))
    return [lowering.place({"number": lowering.place(n, written), **fields}, head) for n in numbers]


def _board(lowering: Lowering, board: Statement, head: Node) -> Spanned:
    fields: Fields = {"title": lowering.string(head)}
    for _, node in board.parsed():
        if node.data == "map":
            _map(lowering, fields, node)
        else:
            marker = {"name": lowering.names(node)[0], "character": lowering.string(node)}
            key = "tees" if node.data == "tee_marker" else "greens"
            lowering.extend(fields, key, [lowering.place(marker, node)], node)
    fields.setdefault("rows", lowering.place([], head))
    return lowering.place(fields, head)


def _map(lowering: Lowering, fields: Fields, node: Node) -> None:
    fence = node.tokens("MAP")[0]
    rows = [
        Spanned(row, Span(lowering.source, start, start + len(row)))
        for row, start in map_rows(fence)
    ]
    opening = Span(lowering.source, node.start, fence.start + 3)
    lowering.settle(fields, "rows", Spanned(rows, opening), "map")
