"""Lowers a game or a house rule, with its dice, terrains and lines."""

import re
from typing import get_args, get_origin

from golfc import limits
from golfc.compiler.lowering import Fields, Lowering, number
from golfc.compiler.source_map import Spanned
from golfc.model import ACTION_MODELS, ACTIONS, NUMBER_FACTS, Direction
from golfc.syntax.tree import Node, Statement, Token

_LOGIC = {"either": "or", "both": "and", "opposite": "not"}


def lower_layer(lowering: Lowering, definition: Statement, name: Token) -> Spanned:
    fields: Fields = {"name": lowering.name(name), "description": lowering.string(definition.node)}
    for statement, node in definition.parsed():
        match node.data:
            case "block":
                lowering.extend(fields, "blocks", [_block(lowering, statement, node)], node)
            case "die":
                _dice(lowering, fields, statement, node)
            case "counter":
                _counters(lowering, fields, statement, node)
            case "terrain":
                lowering.extend(fields, "terrains", [_terrain(lowering, node)], node)
            case "hazards" | "greens":
                lowering.extend(fields, node.data, lowering.names(node), node)
            case _:
                lowering.setting(fields, node)
    return Spanned(fields, lowering.head(definition))


def _terrain(lowering: Lowering, node: Node) -> Spanned:
    fields = {
        "name": lowering.names(node)[0],
        "character": lowering.string(node),
        "colour": lowering.string(node.find("colour")),
        "replace": _replaces(lowering, node),
    }
    return lowering.place(fields, node)


def _replaces(lowering: Lowering, node: Node) -> Spanned | bool:
    return lowering.place(True, node.children[0]) if node.has("replace") else False


def _dice(lowering: Lowering, fields: Fields, statement: Statement, node: Node) -> None:
    names = lowering.names(node)
    # Refused here because each die gets its own copy of up to a thousand faces.
    if len(names) + len(fields["dice"].value if "dice" in fields else ()) > limits.DICE:
        message = f"There are more dice here than the limit of {limits.DICE}."
        if all(found.message != message for found in lowering.diagnostics[-100:]):
            hint = "Use fewer. A die can be thrown again with `rethrow`."
            lowering.report("past-limit", message, node, hint)
        statement.damaged = True
        return
    shared = _faces(lowering, node) if lowering.can_expand(0, statement) else None
    if not shared or not lowering.can_expand(len(names) * len(shared["faces"].value), statement):
        statement.damaged = True
        return
    lowering.extend(fields, "dice", _declared(lowering, node, names, shared), node)


def _counters(lowering: Lowering, fields: Fields, statement: Statement, node: Node) -> None:
    *before, start = node.operands()
    names = [lowering.name(part) for part in before if isinstance(part, Token)]
    if lowering.can_expand((len(names) - 1) * len(statement.tokens), statement):
        shared = {"start": lowering.expression(start)}
        lowering.extend(fields, "counters", _declared(lowering, node, names, shared), node)


def _declared(
    lowering: Lowering, node: Node, names: list[Spanned], shared: Fields
) -> list[Spanned]:
    """The dice, or the counters, of one statement."""
    shared = {**shared, "replace": _replaces(lowering, node)}
    if per := node.find("per"):
        shared[per.keywords.replace(" ", "_")] = lowering.place(True, per)
    return [lowering.place({"name": name, **shared}, node) for name in names]


def _faces(lowering: Lowering, die: Node) -> Fields | None:
    written = [part for part in die.nodes() if part.data != "per"]
    all_of_them = Node("faces", [*written, *die.tokens("DICE")])
    last = written[0].children[-1] if len(written) == 1 else all_of_them.children[-1]
    text = last.text if isinstance(last, Token) and len(written) <= 1 else ""
    if dice := re.fullmatch(r"0*([0-9]{0,18})[dD]0*([0-9]{1,18})", text):
        count = int(dice[1] or ("1" if text[0] in "dD" else "0"))
        if not _has_room(lowering, all_of_them, 1, int(dice[2]), 0):
            return None
        sides = lowering.place(list(range(1, int(dice[2]) + 1)), all_of_them)
        return {"faces": sides, "count": lowering.place(count, all_of_them)}
    faces: list[Spanned] = []
    labels: list[Spanned] = []
    for face in written:
        if face.data == "named_face":
            faces += lowering.names(face)
            if label := lowering.string(face):
                labels.append(lowering.place({"face": faces[-1], "label": label}, face))
            continue
        ends = [_integer(end) for end in face.nodes() or [face]]
        if not _has_room(lowering, face, ends[0], ends[-1], len(faces)):
            return None
        faces += [lowering.place(value, face) for value in range(ends[0], ends[-1] + 1)]
    return {"faces": lowering.place(faces, all_of_them), "labels": labels}


def _integer(node: Node) -> int:
    value = number(node.tokens("NUMBER")[0])
    return -value if node.has("minus") else value


def _has_room(lowering: Lowering, node: Node, low: int, high: int, already: int) -> bool:
    if high < low:
        message = f"`{lowering.span(node).text}` gives the die no faces."
        example = f"{high}..{low}" if node.data == "face_range" else "1..6"
        hint = f"Count up from the lowest face to the highest, as in `{example}`."
        lowering.report("empty-range", message, node, hint)
    elif already + high - low + 1 > limits.FACES:
        message = f"This die has more faces than the limit of {limits.FACES:,}."
        lowering.report("past-limit", message, node, "Use a smaller die, or several dice.")
    else:
        return True
    return False


def _block(lowering: Lowering, statement: Statement, node: Node) -> Spanned:
    lines = [_line(lowering, line) for _, line in statement.parsed()]
    trigger = statement.tokens[0]
    fields = {
        "trigger": lowering.place(trigger.word, trigger),
        "places": lowering.names(node) or [lowering.name(statement.tokens[1])],
        "when": _guard(lowering, node),
        "lines": lines,
    }
    return lowering.place(fields, node)


def _line(lowering: Lowering, node: Node) -> Spanned:
    actions = [part for part in node.nodes() if part.data not in ("guard", "otherwise", "may")]
    fields: Fields = {
        "when": _guard(lowering, node),
        "actions": [lowering.place(_action(lowering, action), action) for action in actions],
    }
    if otherwise := node.find("otherwise"):
        fields["otherwise"] = lowering.place(True, otherwise)
    if may := node.find("may"):
        fields |= {"may": lowering.place(True, may), "label": lowering.string(may)}
    return lowering.place(fields, node)


def _guard(lowering: Lowering, node: Node) -> Spanned | None:
    guard = node.find("guard")
    return _condition(lowering, guard.nodes()[0]) if guard else None


def _action(lowering: Lowering, node: Node) -> Fields:
    """The grammar names an action as `do` does, and has its operands in the order of its fields."""
    do = node.keywords if node.data == "ruling" else node.data.replace("_", " ")
    kind, via = ACTIONS[do], node.find("via")
    fields: Fields = {
        "do": do,
        **({"via": lowering.place(lowering.names(via), via)} if via else {}),
    }
    parts = [part for part in node.operands() if part is not via]
    if "turning" in kind.expressions:
        fields |= _way(lowering, parts.pop())
    for name, field in ACTION_MODELS[do].model_fields.items():
        if parts and name not in fields:
            # A lie, a die and what may be one of its faces are names, whatever they spell.
            as_written = name not in kind.expressions or kind.effect == "turns"
            count = len(parts) if get_origin(field.annotation) is tuple else None
            values = [lowering.expression(p, as_written=as_written) for p in parts[: count or 1]]
            fields[name], parts = values if count else values[0], parts[count or 1 :]
    return fields


def _way(lowering: Lowering, way: Node | Token) -> Fields:
    if isinstance(way, Node):
        return {"turning": lowering.expression(way.operands()[0])}
    name = lowering.name(way)
    return {"direction" if name.value in get_args(Direction) else "die": name}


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
        fields = {"test": node.keywords, "left": lowering.expression(left)}
        subject = fields["left"].value
        may_be_named = isinstance(subject, str) and subject not in NUMBER_FACTS
        as_written = may_be_named and fields["test"][0].isalpha()
        if isinstance(right, Node) and right.data == "values":
            listed = right.operands()
            values = [lowering.expression(part, as_written=as_written) for part in listed]
            fields["values"] = lowering.place(values, right)
        else:
            fields["right"] = lowering.expression(right, as_written=as_written)
    return lowering.place(fields, node)


def _chain(node: Node) -> list[Node]:
    """The parts of `a or b or c`, which the grammar nests to the left."""
    first, *rest = node.nodes()
    return [*_chain(first), *rest] if rest and first.data == node.data else [first, *rest]
