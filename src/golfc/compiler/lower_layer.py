"""Lowers a game or a house rule."""

import re

from golfc import limits
from golfc.compiler.lower_lines import lower_block, lower_expression
from golfc.compiler.lowering import Fields, Lowering, number
from golfc.compiler.source_map import Spanned
from golfc.syntax.tree import Node, Statement, Token


def lower_layer(lowering: Lowering, definition: Statement, name: Token) -> Spanned:
    fields: Fields = {"name": lowering.name(name), "description": lowering.string(definition.node)}
    for statement in definition.body or ():
        if statement.node:
            _statement(lowering, fields, statement, statement.node)
    return Spanned(fields, lowering.head(definition))


def _statement(lowering: Lowering, fields: Fields, statement: Statement, node: Node) -> None:
    match kind := node.data:
        case "block":
            lowering.extend(fields, "blocks", [lower_block(lowering, statement, node)], node)
        case "die":
            _dice(lowering, fields, statement, node)
        case "terrain":
            lowering.extend(fields, "terrains", [_terrain(lowering, node)], node)
        case "hazards" | "greens":
            lowering.extend(fields, kind, lowering.names(node), node)
        case "pars":
            lowering.settle(fields, kind, lowering.place(lowering.numbers(node), node), kind)
        case "clubs":
            lowering.settle(fields, kind, lowering.place(lowering.names(node), node), kind)
        case "pick_up":
            most = lower_expression(lowering, node.operands()[0])
            lowering.settle(fields, kind, most, "pick up at")
        case "directions" | "cup_catches":
            lowering.settle(fields, kind, lowering.numbers(node)[0], kind.replace("_", " "))
        case "choose_club":
            chosen = lowering.place(True, node)
            lowering.settle(fields, "choose_club_once", chosen, "choose club once on green")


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
    shared["replace"] = _replaces(lowering, node)
    if per_hole := node.find("per_hole"):
        shared["per_hole"] = lowering.place(True, per_hole)
    dice = [lowering.place({"name": name, **shared}, node) for name in names]
    lowering.extend(fields, "dice", dice, node)


def _faces(lowering: Lowering, die: Node) -> Fields | None:
    written = [part for part in die.nodes() if part.data != "per_hole"]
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
