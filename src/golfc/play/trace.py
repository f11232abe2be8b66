"""Tracing: follows a throw that is given down the trees of a hole's strokes."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from golfc.analysis.general.search import taking
from golfc.diagnostics import refusal
from golfc.english import closest, listed, runs
from golfc.model import Die, name_key
from golfc.rules.dice import Face, weights_of
from golfc.rules.stroke import Chance, Choice, Done, Node, Option, hole_ends

# The faces that each die is to show, in the order that it is thrown.
Given = Mapping[str, Sequence[Face]]
# The option to take at a choice, with so many strokes taken.
Picker = Callable[[Choice, int], Option]


@dataclass(frozen=True)
class Trace:
    # Where each stroke ended. The last may wait for a die that was not given, or for a choice.
    ends: tuple[Node, ...]
    # None until the hole is over.
    score: int | None
    picked_up: bool
    unread: tuple[str, ...]
    # For each stroke: the choices made in it, each with its option and the strokes taken before.
    choices: tuple[list[tuple[Choice, Option, int]], ...]


def read_throw(words: Iterable[str], dice: Mapping[str, Die]) -> Given:
    """From `red=outbound`, `a=1,3`, or several of those in one word."""
    given: defaultdict[str, list[Face]] = defaultdict(list)
    for word in " ".join(words).replace(" =", "=").replace("= ", "=").split():
        name, equals, faces = word.strip(",").partition("=")
        if not equals or not faces:
            example = next((f"{d.name}={d.faces[0] * d.count}" for d in dice.values()), "d=4")
            hint = f"Write each die and its face with no spaces, such as {example}."
            raise refusal("bad-throw", f"`{word}` is not a die and its face.", hint)
        if not (die := dice.get(name_key(name))):
            meant = closest(name_key(name), dice)
            hint = (
                f"Did you mean `{meant}`?" if meant else f"Its dice are {listed(dice) or 'none'}."
            )
            raise refusal("bad-throw", f"This hole has no die called `{name}`.", hint)
        given[die.name] += [face_named(die, face) for face in faces.split(",")]
    return given


def faces_text(die: Die) -> str:
    faces = weights_of(die)
    if die.is_named:
        return listed(faces, "or")
    spans = runs(map(int, faces))
    return listed((f"{low} to {high}" if high > low else low for low, high in spans), "or")


def trace(node: Node, given: Given, pick: Picker | None = None, taken: int = 0) -> Trace:
    """As far as the dice given go, or without `pick`, to the first choice.

    On a map that is one stroke, after any that are taken back.
    """
    left = {name: deque(faces) for name, faces in given.items()}
    tree, ends, ending = node.stroke.strokes, [], None
    choices: list[list[tuple[Choice, Option, int]]] = []
    while True:
        choices.append([])
        while not isinstance(node, Done):
            if isinstance(node, Chance) and left.get(node.die.name):
                node = node.then(left[node.die.name].popleft())
            elif pick and not isinstance(node, Chance):
                choices[-1].append((node, option := pick(node, taken), taken))
                node = taking(node, option)
            else:
                break
        ends.append(node)
        if not isinstance(node, Done) or (tree.board and not node.retaken):
            break
        taken += node.cost
        if (ending := hole_ends(taken, node.to is None, tree.rules.pick_up)) or node.to is None:
            break
        node = tree.start(node.to)
    score = ending and (tree.rules.pick_up if ending == "limit" else taken)
    unread = tuple(f"{name}={face}" for name, faces in left.items() for face in faces)
    return Trace(tuple(ends), score, ending == "limit", unread, tuple(choices))


def face_named(die: Die, text: str) -> Face:
    faces = {str(face): face for face in weights_of(die)}
    if (face := faces.get(name_key(text).removeprefix("+"))) is not None:
        return face
    meant = closest(name_key(text), faces) if die.is_named else None
    hint = f"Did you mean `{meant}`?" if meant else f"It shows {faces_text(die)}."
    raise refusal("bad-throw", f"The die `{die.name}` has no face `{text}`.", hint)
