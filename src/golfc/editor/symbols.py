"""Symbols: the names that a place in a file can use, and where each is declared.

They are read from tokens and not from the model, so that a statement with a mistake still counts.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from golfc.compiler.definitions import Definition, Definitions
from golfc.diagnostics import Span
from golfc.editor.cursor import Cursor, Wanted
from golfc.model import BUILT_IN_TERRAINS, GREEN_CHARACTER, OUTSIDE, WARNINGS, name_key
from golfc.rules.geometry import COMPASS, Grid
from golfc.syntax.tree import Statement, Token, Tree, map_rows
from golfc.syntax.words import joined

_LISTS = {"hazards": "hazard", "greens": "green", "clubs": "club", "tees": "tee-set"}
_MARKED = ("tee", "green")
_VALUES_OF = {"tee": "tee-set", "lie": "lie", "club": "club"}
_GIVEN_NAMES: dict[str, dict[str, str]] = {
    "number-fact": {
        "hole": "the hole's number",
        "par": "the hole's par",
        "yards": "the hole's length in yards",
        "metres": "the hole's length in metres",
    },
    "named-fact": {
        "tee": "the tee set being played",
        "lie": "where the ball is played from",
        "club": "the club picked for this stroke",
    },
    "function": {
        "abs": "a number without its sign",
        "min": "the least of some numbers",
        "max": "the greatest of some numbers",
    },
    "score": {"score": "the hole's score, as on the card"},
    "anywhere": {"any": "every lie or terrain"},
    "in-flight": {
        "ball": "a square that holds another player's ball",
        OUTSIDE: "all that is off the map",
    },
    "warning": dict.fromkeys(WARNINGS, "warning"),
    "no-hazards": {"none": "no hazards at all"},
}


@dataclass(frozen=True)
class Symbol:
    kind: str
    name: str
    about: str = ""
    # None for a word of the language.
    span: Span | None = None
    # For a face, its die. For a terrain, a tee or a green, its character on a map.
    key: str = ""


class Scope:
    """What is in scope inside `outer`, the file's outermost statement round some place.

    A library's rule names no game, so it takes that of the `courses` that use the library.
    """

    def __init__(
        self, found: Definitions, outer: Statement | None, courses: Sequence[Definitions] = ()
    ) -> None:
        self._found = found
        layers = _layers_round(found, outer, courses)
        self._declared = [name for layer in layers for name in _of_layer(layer)]
        self._declared += [name for each in (found, *courses) for name in _of_course(each.trees[0])]
        taken = {GREEN_CHARACTER, *(name.key for name in self._declared if name.kind == "lie")}
        self._declared += _self_named(found.trees[0], taken)
        self.has_clubs = any(name.kind == "club" for name in self._declared)
        settings = (each for layer in layers for each in layer.statement.body or ())
        ways = next((each.tokens[-1].text for each in settings if each.kind == "directions"), "")
        self._directions = Grid(1, 1, 6).directions if ways == "6" else tuple(COMPASS)
        games = [layer for layer in layers if layer.kind == "game"]
        boards = {any(map(_has_terrain, _chain(found, game))) for game in games}
        has_many = len(boards) > 1 and not (outer and outer.tokens[0].word == "game")
        # None when there is no telling.
        self.on_board = None if has_many or not games else any(boards)

    def fitting(self, wanted: Wanted) -> list[Symbol]:
        if wanted.subject and (values := self._values_of(wanted.subject)) is not None:
            dice = {die.name: die for die in reversed(self._of_kind("named-die"))}
            if wanted.is_compared and wanted.subject in dice:
                values += [die for die in reversed(dice.values()) if die.name != wanted.subject]
            return values
        return [name for kind in wanted.kinds for name in self._of_kind(kind)]

    def meant_by(self, cursor: Cursor) -> list[Symbol]:
        """Several for a lie, which has a block in each layer."""
        word = name_key(cursor.token.text)
        found = [name for name in self.fitting(cursor.wanted) if name_key(name.name) == word]
        if cursor.wanted.kinds[:1] == ("destination",):
            is_die = any(t.word == "counts" for t in cursor.statement.tokens[cursor.index :][:2])
            found = [name for name in found if (name.kind not in ("lie", "reached")) == is_die]
        return [n for n in found if n.kind == "lie" and n.span and not n.key] or found[:1]

    def marked(self, character: str, board: Statement) -> Symbol | None:
        """The terrain, tee or green that a character stands for on this board's map."""
        for name in self._declared:
            is_here = name.span and board.start <= name.span.start <= board.end
            if name.key == character and name.kind in ("lie", *(("tee", "green") * bool(is_here))):
                return name
        return None

    def _values_of(self, subject: str) -> list[Symbol] | None:
        die = next((die for die in self._of_kind("die") if die.name == subject), None)
        if die and die.span and die.kind == "named-die":
            faces = (name for name in self._of_kind("face") if name.key == subject)
            home = die.span.source
            return [face for face in faces if face.span and face.span.source is home]
        return self._of_kind(_VALUES_OF[subject]) if subject in _VALUES_OF else None

    def _of_kind(self, kind: str) -> list[Symbol]:
        match kind:
            case "game" | "rule":
                found = filter(None, (self._found.find(kind, n) for n in self._found.names(kind)))
                return [Symbol(kind, d.name, _title(d.statement) or kind, d.span) for d in found]
            case "die":
                return [n for n in self._declared if n.kind in ("named-die", "number-die")]
            case "direction":
                return [Symbol(kind, way, "direction") for way in self._directions]
            case "way-die":
                faces = self._of_kind("face")
                others = {face.key for face in faces if face.name not in self._directions}
                return [die for die in self._of_kind("named-die") if die.name not in others]
            case "destination":
                return [] if self.on_board else self._of_kind("lie")
            case "lie" if self.on_board:
                terrains = [n for n in self._declared if n.kind == "lie" and n.key]
                return terrains + [Symbol("lie", n, "built-in terrain") for n in BUILT_IN_TERRAINS]
            case "lie":
                lies = [n for k in ("lie", "reached") for n in self._declared if n.kind == k]
                return [*lies, Symbol("lie", "tee", "lie")]
        given = [Symbol(kind, name, about) for name, about in _GIVEN_NAMES.get(kind, {}).items()]
        return given or [name for name in self._declared if name.kind == kind]


def _layers_round(
    found: Definitions, outer: Statement | None, courses: Sequence[Definitions]
) -> list[Definition]:
    """Topmost first, so that of two declarations the first is the one that counts."""
    start = outer.start if outer else None
    own = [d for d in found.own.values() if d.tree is found.trees[0] and d.statement.start == start]
    played = [layer for each in (found, *courses) for layer in _in_force(each)]
    if own and own[0].kind == "game":
        return _chain(found, own[0])
    if own and not any(layer.kind == "game" for layer in played):
        names = [name for kind, name in found.own if kind == "game"] or found.names("game")
        played += [game for name in names for game in _chain(found, found.find("game", name))]
    return list(dict.fromkeys([*own, *played]))


def _in_force(found: Definitions) -> Iterator[Definition]:
    statements = list(_inside_course(found.trees[0]))
    for statement in reversed(statements):
        if statement.tokens[0].word in ("rules", "golfers"):
            yield from filter(None, (found.find("rule", t.text) for t in _listed(statement.tokens)))
    for statement in statements:
        if statement.tokens[0].word == "game" and statement.tokens[1:]:
            yield from _chain(found, found.find("game", statement.tokens[1].text))


def _chain(found: Definitions, game: Definition | None) -> list[Definition]:
    games: list[Definition] = []
    while game and game not in games:
        games.append(game)
        game = found.base_of(game)
    return games


def _has_terrain(game: Definition) -> bool:
    return any(statement.kind == "terrain" for statement in game.statement.body or ())


def _inside_course(tree: Tree) -> Iterator[Statement]:
    courses = (statement for statement in tree.statements if statement.kind == "course")
    return (inner for course in courses for inner in course.walk() if inner.tokens)


def _of_course(tree: Tree) -> Iterator[Symbol]:
    for statement in _inside_course(tree):
        first, *rest = statement.tokens
        if first.word == "tees":
            yield from _each(tree, "tee-set", _listed(statement.tokens), "tee set")
        elif statement.kind in ("tee_marker", "green_marker"):
            character = _title(statement)
            about = f'{first.word} at "{character}" on the map'
            yield from _each(tree, first.word, rest[:1], about, character)


def _self_named(tree: Tree, terrains: set[str]) -> Iterator[Symbol]:
    """The digits and letters on a board's map that nothing declares, as the holes use them."""
    statements = list(_inside_course(tree))
    holes = (inner for each in statements if each.kind == "hole" for inner in each.body or ())
    used = {t.word: each.kind for each in holes if each.kind in _MARKED for t in each.tokens[1:]}
    for board in (each.body or [] for each in statements if each.kind == "board"):
        taken = terrains | {_title(each) for each in board}
        maps = (token for each in board for token in each.tokens if token.type == "MAP")
        for row, start in (found for token in maps for found in map_rows(token)):
            for character in sorted(filter(str.isalnum, set(row) - taken), key=row.index):
                taken.add(character)
                kind = used.get(character.lower()) or ("tee" if character.isdigit() else "green")
                at = start + row.index(character)
                about = f'{kind} at "{character}" on the map'
                yield Symbol(kind, character, about, Span(tree.source, at, at + 1), character)


def _of_layer(layer: Definition) -> Iterator[Symbol]:
    tree, where = layer.tree, f"of the {layer.kind} {layer.name}"
    for statement in layer.statement.body or ():
        tokens = statement.tokens[statement.tokens[0].word == "replace" :]
        word = tokens[0].word if tokens else ""
        if word in _LISTS:
            yield from _each(tree, _LISTS[word], _listed(tokens), f"{_LISTS[word]} {where}")
        elif word == "die":
            yield from _dice(tree, tokens)
        elif word == "counter":
            about = f"counter{_lasting(tokens)}, starting at {joined(_value(tokens)[:60])}"
            yield from _each(tree, "counter", _listed(tokens), about)
        elif word == "terrain":
            character = _title(statement)
            yield from _each(tree, "lie", tokens[1:2], f'terrain "{character}" {where}', character)
        elif word == "from":
            lies = (token for token in _listed(tokens) if token.word != "any")
            yield from _each(tree, "lie", lies, "lie")
            yield from _each(tree, "reached", _destinations(statement), "lie")


def _value(tokens: list[Token]) -> list[Token]:
    """What follows the `=` of a declaration."""
    return tokens[len(list(takewhile(lambda token: token.text != "=", tokens))) + 1 :]


def _lasting(tokens: list[Token]) -> str:
    return next((f" per {b.word}" for a, b in pairwise(tokens) if a.type == "PER"), "")


def _dice(tree: Tree, tokens: list[Token]) -> Iterator[Symbol]:
    faces = _value(tokens)
    is_named = any(t.is_word for t in faces) and not re.fullmatch(r"[dD][0-9]+", joined(faces))
    kind = "named-die" if is_named else "number-die"
    for die in _each(tree, kind, _listed(tokens), f"die{_lasting(tokens)}: {joined(faces[:60])}"):
        yield die
        for face, after in zip(faces, [*faces[1:], None], strict=False):
            label = f": {after.string}" if after and after.type == "STRING" else ""
            yield from _each(tree, "face", [face], f"face of {die.name}{label}", die.name)


def _destinations(block: Statement) -> Iterator[Token]:
    for line in block.body or ():
        actions = line.node.nodes() if line.node else ()
        yield from (action.tokens("NAME")[0] for action in actions if action.data == "reach")


def _listed(tokens: list[Token]) -> list[Token]:
    """The `a, b, c` after a statement's first word."""
    found = tokens[1:2]
    for comma, token in zip(tokens[2::2], tokens[3::2], strict=False):
        if comma.text != ",":
            break
        found.append(token)
    return found


def _each(
    tree: Tree, kind: str, tokens: Iterable[Token], about: str, key: str = ""
) -> list[Symbol]:
    return [Symbol(kind, name_key(t.text), about, tree.span(t), key) for t in tokens if t.is_word]


def _title(statement: Statement) -> str:
    return next((token.string for token in statement.tokens if token.type == "STRING"), "")
