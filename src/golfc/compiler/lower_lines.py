"""Lowers blocks, with their lines, conditions, actions and expressions."""

from golfc.compiler.lowering import Fields, Lowering, number
from golfc.compiler.source_map import Spanned
from golfc.model import NUMBER_FACTS
from golfc.syntax.tree import Node, Statement, Token

_LOGIC = {"either": "or", "both": "and", "opposite": "not"}


def lower_block(lowering: Lowering, statement: Statement, node: Node) -> Spanned:
    lines = [_line(lowering, line.node) for line in statement.body or () if line.node]
    trigger = statement.tokens[0]
    fields = {
        "trigger": lowering.place(trigger.word, trigger),
        "places": lowering.names(node),
        "when": _guard(lowering, node),
        "lines": lines,
    }
    return lowering.place(fields, node)


def _line(lowering: Lowering, node: Node) -> Spanned:
    actions = [part for part in node.nodes() if part.data not in ("guard", "otherwise")]
    fields: Fields = {
        "when": _guard(lowering, node),
        "actions": [lowering.place(_action(lowering, action), action) for action in actions],
    }
    if otherwise := node.find("otherwise"):
        fields["otherwise"] = lowering.place(True, otherwise)
    return lowering.place(fields, node)


def _guard(lowering: Lowering, node: Node) -> Spanned | None:
    guard = node.find("guard")
    return _condition(lowering, guard.nodes()[0]) if guard else None


def _action(lowering: Lowering, node: Node) -> Fields:
    via = node.find("via")
    hazards = lowering.place(lowering.names(via), via) if via else ()
    parts = [part for part in node.operands() if part is not via]
    # The lie, the die and what may be a face are names, whatever they spell.
    names = {"reach": 1, "count_as": 2, "rethrow": len(parts)}.get(node.data, 0)
    values = [lower_expression(lowering, p, as_written=at < names) for at, p in enumerate(parts)]
    match node.data:
        case "reach":
            return {"do": "reach", "lie": values[0], "strokes": values[1], "via": hazards}
        case "hole_out":
            return {"do": "hole out", "strokes": values[0], "via": hazards}
        case "add":
            return {"do": "add", "strokes": values[0]}
        case "count_as":
            return {"do": "count as", "die": values[0], "value": values[1]}
        case "rethrow":
            return {"do": "rethrow", "dice": values}
        case "move":
            return {"do": "move", "distances": values}
        case "slide":
            return {"do": "slide", "direction": values[0]}
    return {"do": " ".join(_keywords(node))}


def _condition(lowering: Lowering, node: Node) -> Spanned:
    fields: Fields
    if node.data == "brackets":
        return _condition(lowering, node.nodes()[0])
    if node.data in _LOGIC:
        parts = [_condition(lowering, part) for part in _chain(node)]
        fields = {"test": _LOGIC[node.data], "of": parts}
    elif node.data == "has":
        test = "has green" if node.has("green") else "has hazard"
        fields = {"test": test, "name": lowering.names(node)[0]}
    else:
        left, right = node.operands()
        fields = {"test": " ".join(_keywords(node)), "left": lower_expression(lowering, left)}
        subject = fields["left"].value
        may_be_named = isinstance(subject, str) and subject not in NUMBER_FACTS
        as_written = may_be_named and fields["test"][0].isalpha()
        if isinstance(right, Node) and right.data == "values":
            listed = right.operands()
            values = [lower_expression(lowering, part, as_written=as_written) for part in listed]
            fields["values"] = lowering.place(values, right)
        else:
            fields["right"] = lower_expression(lowering, right, as_written=as_written)
    return lowering.place(fields, node)


def _chain(node: Node) -> list[Node]:
    """The parts of `a or b or c`, which the grammar nests to the left."""
    first, *rest = node.nodes()
    return [*_chain(first), *rest] if rest and first.data == node.data else [first, *rest]


def lower_expression(
    lowering: Lowering, part: Node | Token, *, as_written: bool = False
) -> Spanned:
    if isinstance(part, Token) and part.word == "meters" and not as_written:
        return lowering.place("metres", part)
    if isinstance(part, Token):
        return lowering.name(part) if part.type == "NAME" else lowering.place(number(part), part)
    values = [lower_expression(lowering, operand) for operand in part.operands()]
    if part.data == "range":
        return lowering.place({"low": values[0], "high": values[1]}, part)
    if part.data == "call":
        return lowering.place({"op": values[0], "of": values[1:]}, part)
    sign = _keywords(part)[0]
    if part.data == "arithmetic":
        return lowering.place({"op": sign, "of": values}, part)
    if sign != "-":
        return values[0]
    if isinstance(values[0].value, int):
        return lowering.place(-values[0].value, part)
    return lowering.place({"op": "negate", "of": values}, part)


def _keywords(node: Node) -> list[str]:
    """The node's own keywords and punctuation."""
    tokens = (part for part in node.children if isinstance(part, Token))
    return [token.word for token in tokens if token.type not in ("NAME", "NUMBER")]
