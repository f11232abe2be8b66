"""Lowers undeclared markers: those on a hole's own map, and those that name themselves.

It is done once the game is known, because a character that is a terrain is no marker.
"""

from collections import Counter, defaultdict
from collections.abc import Collection

from golfc.compiler.lower_course import LoweredCourse, items
from golfc.compiler.source_map import Spanned, plain
from golfc.diagnostics import Diagnostic, Label, Span
from golfc.english import listed
from golfc.model import GREEN_CHARACTER, Hole, name_key
from golfc.model.markers import self_name, with_own_map

# The field of a hole, and the field of a board that it names markers in.
_KINDS = {"tee": "tees", "green": "greens"}


def lower_markers(draft: LoweredCourse, layers: list[Spanned]) -> list[Diagnostic]:
    terrains = {plain(t.value["character"]) for layer in layers for t in items(layer, "terrains")}
    holes = items(draft.course, "holes")
    boards = _SelfNamed(items(draft.course, "boards"), {*terrains, GREEN_CHARACTER})
    for hole in holes:
        if "rows" not in hole.value:
            boards.resolve(hole)
    boards.declare_spare()
    tee_sets = len(items(draft.course, "tees"))
    for hole, statement in zip(holes, draft.holes, strict=True):
        if rows := hole.value.pop("rows", None):
            own = Spanned([], rows.span)
            draft.course.value.setdefault("boards", own).value.append(
                _own_board(hole, rows, tee_sets, terrains)
            )
            draft.boards.append(statement)
    return boards.diagnostics


def _own_board(hole: Spanned, rows: Spanned, tee_sets: int, terrains: Collection[str]) -> Spanned:
    bare = Hole(number=hole.value["number"].value)
    played, board = with_own_map(bare, plain(rows), tee_sets, terrains)
    hole.value |= {"tee": list(played.tee), "green": played.green}
    markers = {key: [m.model_dump() for m in getattr(board, key)] for key in _KINDS.values()}
    return Spanned({"rows": rows, **markers}, rows.span)


class _SelfNamed:
    """A digit or letter is a tee or a cup according to how the holes use it."""

    def __init__(self, boards: list[Spanned], terrains: Collection[str]) -> None:
        self.boards, self.terrains = boards, terrains
        self.counts = [Counter("".join(plain(board.value["rows"]))) for board in boards]
        self.diagnostics: list[Diagnostic] = []
        self.declared: dict[tuple[str, str], int] = {}
        # By name, then by board: each character of that name, and the first square that has it.
        self.free: dict[str, dict[int, dict[str, Span]]] = defaultdict(dict)
        for number, board in enumerate(boards):
            taken = set(terrains)
            for kind, key in _KINDS.items():
                for marker in items(board, key):
                    self.declared[kind, plain(marker.value["name"])] = number
                    taken.update(plain(marker.value["character"]))
            for row in items(board, "rows"):
                for character in filter(str.isalnum, set(row.value) - taken):
                    start = row.span.start + row.value.index(character)
                    square = Span(row.span.source, start, start + 1)
                    self.free[name_key(character)].setdefault(number, {})[character] = square
                    taken.add(character)
        # By kind, board and character.
        self.named: dict[tuple[str, int, str], str] = {}

    def resolve(self, hole: Spanned) -> None:
        """Declares the markers that the hole names by their characters."""
        used = [("tee", name) for name in items(hole, "tee")]
        used += [("green", hole.value["green"])] if "green" in hole.value else []
        places = [self._boards_with(kind, name.value) for kind, name in used]
        shared = set.intersection(*filter(None, places)) if any(places) else set()
        for (kind, name), boards in zip(used, places, strict=True):
            if boards and (kind, name.value) not in self.declared:
                if len(shared) > 1 and kind == "green":
                    self._ambiguous(name, sorted(shared))
                board = min(shared or boards)
                here = self.free[name.value][board]
                # With both `a` and `A` on the map, it is the one that was typed.
                character = name.span.text if name.span.text in here else min(here)
                name.value = self._declare(kind, board, character)

    def declare_spare(self) -> None:
        """One that no hole uses yet is a tee if it is a digit, and a cup if it is a capital.

        On a board that declares every marker in use, it is likelier a slip, and is left unknown.
        """
        used = {(board, character) for _, board, character in self.named}
        declaring = set(self.declared.values()) - {board for board, _ in used}
        for _, boards in sorted(self.free.items()):
            for board in sorted(boards.keys() - declaring):
                for c in sorted(boards[board]):
                    is_marker = c.isdigit() or (c.isupper() and c.lower() not in self.terrains)
                    if is_marker and (board, c) not in used and self.counts[board][c] == 1:
                        self._declare("tee" if c.isdigit() else "green", board, c)

    def _boards_with(self, kind: str, name: str) -> set[int]:
        if (kind, name) in self.declared:
            return {self.declared[kind, name]}
        return set(self.free.get(name, ()))

    def _declare(self, kind: str, board: int, character: str) -> str:
        boards = self.free[name_key(character)]
        if (kind, board, character) not in self.named:
            is_shared = len(boards) > 1 or (kind, name_key(character)) in self.declared
            name = self_name(character, board + 1 if is_shared else None)
            self.named[kind, board, character] = name
            square = boards[board][character]
            markers = self.boards[board].value.setdefault(_KINDS[kind], Spanned([], square))
            markers.value.append(Spanned({"name": name, "character": character}, square))
        return self.named[kind, board, character]

    def _ambiguous(self, name: Spanned, boards: list[int]) -> None:
        message = "This hole's tee and green are on more than one board: boards "
        message += f"{listed(number + 1 for number in boards[:10])}."
        hint = f'Name the green in its board, as in `green orchard = "{name.span.text}"`, '
        hint += "or give each hole its own `map`."
        squares = [square for b in boards[:2] for square in self.free[name.value][b].values()]
        others = tuple(Label(square, "it could be this") for square in squares)
        self.diagnostics.append(
            Diagnostic("ambiguous-marker", message, name.span, hint, others=others)
        )
