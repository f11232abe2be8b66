"""Edits: the small changes to a course's text that a form makes, with comments and layout kept."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase, digits

from golfc import limits
from golfc.compiler.result import Compiled
from golfc.design.tuning.editing import Edit, Editor, hole_numbers, names_in, where_listed
from golfc.design.tuning.effects import Listed, Toggle
from golfc.design.variants import listed_hazards, without_rule
from golfc.diagnostics import refusal
from golfc.english import spans
from golfc.model import GREEN_CHARACTER, Board, Hole, name_key
from golfc.model.markers import own_map
from golfc.rules.geometry import Grid, Square
from golfc.rules.layers import hazards_on, layers_in_force, playable_pars, rules_on
from golfc.syntax.tree import Statement
from golfc.syntax.words import quoted

_NUMBERS = ("par", "yards", "metres", "index")
_SPARE_MARKERS = ascii_uppercase + "".join(map(chr, range(0x391, 0x3A2)))


class CourseEditor(Editor):
    """Make one change, then take `finished`. The text must have no syntax error."""

    def __init__(self, compiled: Compiled) -> None:
        if compiled.course is None:
            raise refusal("no-course", "There is no course to change.", "Mend the text first.")
        super().__init__(compiled.source)
        self._model, self._map = compiled.course, compiled.source_map
        self._count = len(self._model.holes)

    def title(self, title: str) -> None:
        token = self.course.tokens[1]
        self._apply([(token.start, token.end, quoted(title))])

    def name(self, number: int, name: str) -> None:
        hole = self._alone(number)
        assert hole.node
        written = f" {quoted(name.strip())}" if name.strip() else ""
        self._apply([(hole.node.nodes()[0].end, hole.head_end, written)])

    def figure(self, number: int, field: str, value: int | None, tee: int | None = None) -> None:
        """A hole's par or length, for the tee set at that place or for all. None takes it away."""
        assert field in _NUMBERS
        values = [] if value is None else [value]
        old = getattr(self._hole(number), field)
        if value is not None and tee is not None and old:
            values = [*old] * (len(self._model.tees) if len(old) == 1 else 1)
            values[tee : tee + 1] = [value]
        self._set(number, field, ", ".join(map(str, values)))

    def green(self, number: int, kind: str) -> None:
        self._set(number, "green", kind)

    def hazard(self, number: int, name: str, on: bool) -> None:
        self._list("hazards", name, on, [number])

    def rule(self, name: str, on: bool) -> None:
        """On every hole or on none. What only this rule declares goes with it."""
        if not on:
            left = without_rule(self._model, name)
            for hazard in set(listed_hazards(self._model)) - set(listed_hazards(left)):
                self._list("hazards", hazard, False, range(1, self._count + 1))
            for before, after in zip(self._model.holes, left.holes, strict=True):
                if before.green != after.green:
                    self.green(before.number, "")
        self._list("rules", name, on, range(1, self._count + 1))

    def add_hole(self, board: int = 0, tee: Sequence[int] = (), cup: Sequence[int] = ()) -> None:
        """A last hole. On a shared board it is played from the square `tee` to the square `cup`."""
        if self._count >= limits.HOLES:
            raise refusal("past-limit", f"A course can have at most {limits.HOLES} holes.")
        number, last = self._count + 1, self._model.holes[-1] if self._count else Hole(number=1)
        parts = []
        if not self._model.on_board:
            pars = playable_pars(layer for _, layer in layers_in_force(self._model, last))
            parts.append(f"par {4 if 4 in pars or not pars else pars[0]}")
        elif tee and cup:
            parts += self._mark(board, number, (tee[0], tee[1]), (cup[0], cup[1]))
        for field in ("yards", "metres"):
            if lengths := getattr(last, field):
                parts.append(f"{field} {', '.join(map(str, lengths))}")
        if last.index:
            taken = {index for hole in self._model.holes for index in hole.index}
            parts.append(f"index {min(set(range(1, len(taken) + 2)) - taken)}")
        previous = (self._holes([last.number]) or self.course.body or [])[-1]
        body = f" {'; '.join(parts)} "
        if self._model.on_board and not tee:
            lines = [*parts, 'map """', *(f"  {row}" for row in self._blank(last)), '"""']
            indent = f"\n{self._indent(previous)}"
            body = "".join(f"{indent}  {line}" for line in lines) + indent
        self._apply([self._after(previous, f"hole {number} {{{body}}}")])

    def remove_hole(self, number: int) -> None:
        """The holes after it move up, and take their hazards and rules with them."""
        if self._count == 1:
            raise refusal("no-holes", "A course needs at least one hole.")
        self._unmark(self._hole(number))
        for listing in self.course.body or ():
            if listing.kind in ("hazards", "rules") and number in (where_listed(listing) or ()):
                for name in names_in(listing):
                    kind: Listed = "hazards" if listing.kind == "hazards" else "rules"
                    self.toggle(Toggle(kind, name, False, frozenset([number])), self._count)
        self._apply([self.removed(self._alone(number))])
        self._apply(self._renumbered(number))

    def _renumbered(self, gone: int) -> Iterator[Edit]:
        for statement in self.course.body or ():
            node = statement.node
            if node and statement.kind != "hole":
                node = node.find("on_holes")
            if node and (runs := node.nodes()) and max(numbers := hole_numbers(node)) > gone:
                moved = spans([n - (n > gone) for n in numbers], "..", ", ")
                if statement.kind == "hole":
                    moved = moved.replace(", ", "..")
                yield runs[0].start, runs[-1].end, moved

    def _list(self, kind: Listed, name: str, on: bool, numbers: Sequence[int]) -> None:
        listed_on = hazards_on if kind == "hazards" else rules_on
        holes = (hole for hole in self._model.holes if hole.number in numbers)
        changed = frozenset(h.number for h in holes if (name in listed_on(self._model, h)) != on)
        if changed:
            self.toggle(Toggle(kind, name, on, changed), self._count)

    def _set(self, number: int, field: str, value: str) -> None:
        hole = self._alone(number)
        body = hole.body or []
        if found := next((statement for statement in body if statement.kind == field), None):
            edit = (found.tokens[1].start, found.end, value) if value else self.removed(found)
        elif not value:
            return
        elif body:
            earlier = _NUMBERS[: _NUMBERS.index(field)] if field in _NUMBERS else _NUMBERS
            before = [statement for statement in body if statement.kind in earlier]
            edit = (body[0].start, body[0].start, f"{field} {value}{self._separator(body[0])}")
            if before:
                edit = self._after(before[-1], f"{field} {value}")
        else:
            assert hole.opening
            edit = (hole.opening.end, hole.opening.end, f" {field} {value}")
        self._apply([edit])

    def _alone(self, number: int) -> Statement:
        """The hole's statement, parted from any others that it was written with."""
        self._split({self._hole(number).number})
        return self._holes([number])[0]

    def _hole(self, number: int) -> Hole:
        for hole in self._model.holes:
            if hole.number == number:
                return hole
        raise refusal("no-such-hole", f"This course has no hole {number}.")

    def _ground(self, board: Board) -> str:
        """The commonest terrain on a map that a game lists first or second, as it does grass."""
        games = reversed(self._model.games)
        usual = [terrain.character for game in games for terrain in game.terrains][:2]
        return max(usual, key="".join(board.rows).count)

    def _blank(self, like: Hole) -> list[str]:
        """An open map of the same size as this hole's, with a tee and a green at its ends."""
        board = own_map(self._model, like) or Board(rows=("." * 12,) * 16)
        grid, ground = Grid.of(board.rows, self._ways), self._ground(board)
        tee, cup = (grid.height - 1, grid.width // 2), (min(2, grid.height // 3), grid.width // 2)
        if grid.width > grid.height:
            tee, cup = (grid.height // 2, 0), (grid.height // 2, max(1, grid.width - 3))
        marks = dict.fromkeys(grid.touching(cup), GREEN_CHARACTER) | {tee: "1", cup: "A"}
        return [
            "".join(marks.get((row, column), ground) for column in range(grid.width))
            for row in range(grid.height)
        ]

    @property
    def _ways(self) -> int:
        return next((game.directions for game in self._model.games if game.directions), 8)

    def _square(self, board: int, square: Square, character: str) -> Edit:
        span = self._map.span(("boards", board, "rows", *square))
        return span.start, span.end, character

    def _mark(self, index: int, number: int, tee: Square, cup: Square) -> list[str]:
        """Puts a tee and a small green on a board, and gives the statements that name them."""
        board, layers = self._model.boards[index], (*self._model.games, *self._model.house_rules)
        grid = Grid.of(board.rows, self._ways)
        markers = [m for each in self._model.boards for m in (*each.tees, *each.greens)]
        terrains = {terrain.character for layer in layers for terrain in layer.terrains}
        if tee == cup or any(board.rows[r][c] not in {*terrains, "g"} for r, c in (tee, cup)):
            hint = "Choose two squares that have no tee or cup."
            raise refusal("bad-stance", "A new hole cannot go there.", hint)
        taken = {*terrains, *"".join(board.rows), *(marker.character for marker in markers)}
        names = {marker.name for marker in markers}
        free = [c for c in digits[1:] + _SPARE_MARKERS if c not in taken]
        if len(free) < 2:
            raise refusal("past-limit", "This board has no room for more tees.", "Add a board.")
        tee_mark = free.pop(0)
        cup_mark = next((c for c in free if c.isalpha()), free[0])
        suffix = next(n for n in range(number, 1000) if not {f"tee-{n}", f"green-{n}"} & names)
        greens = {(r, c) for r, c in grid if board.rows[r][c] == GREEN_CHARACTER}
        marks = {
            (r, c): GREEN_CHARACTER
            for r, c in grid.touching(cup)
            if (r, c) in grid
            and board.rows[r][c] in terrains
            # Two greens may not be joined.
            and greens.isdisjoint(grid.neighbours((r, c)))
        } | {tee: tee_mark, cup: cup_mark}
        edits = [self._square(index, square, mark) for square, mark in marks.items()]
        start = self._map.span(("boards", index, "rows", 0)).start
        body = next(s for s in self.course.body or () if s.start <= start < s.end).body or []
        for kind, mark in (("green", cup_mark), ("tee", tee_mark)):
            alike = [s for s in body if s.kind == f"{kind}_marker"] or body
            edits.append(self._after(alike[-1], f"{kind} {kind}-{suffix} = {quoted(mark)}"))
        self._apply(edits)
        return [f"tee tee-{suffix}", f"green green-{suffix}"]

    def _unmark(self, hole: Hole) -> None:
        """Takes off a shared board whatever only this hole plays from or to."""
        others = [other for other in self._model.holes if other is not hole]
        edits = []
        for index, board in enumerate(self._model.boards):
            if board is own_map(self._model, hole):
                return
            tees = set(hole.tee).difference(*(other.tee for other in others))
            greens = {hole.green} - {other.green for other in others}
            gone = [("tee", m, self._ground(board)) for m in board.tees if m.name in tees]
            gone += [("green", m, GREEN_CHARACTER) for m in board.greens if m.name in greens]
            for kind, marker, ground in gone:
                edits += [
                    self._square(index, (r, found.start()), ground)
                    for r, row in enumerate(board.rows)
                    for found in re.finditer(re.escape(marker.character), row)
                ]
                edits += [
                    self.removed(s)
                    for s in self.course.walk()
                    if s.kind == f"{kind}_marker" and name_key(s.tokens[1].text) == marker.name
                ]
        self._apply(edits)
