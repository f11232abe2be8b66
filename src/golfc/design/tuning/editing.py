"""Makes tuning's changes in a course's text, and leaves the rest of it as it was written."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from golfc.compiler import SourceMap
from golfc.design.tuning.effects import Toggle
from golfc.design.tuning.tees import TeeMove
from golfc.diagnostics import Source
from golfc.files import Files, folder_of, is_absolute, path_in
from golfc.model import Listing, name_key
from golfc.syntax.formatter import format_source
from golfc.syntax.parser import parse
from golfc.syntax.tree import Node, Statement
from golfc.syntax.words import quoted
from golfc.syntax.writer import write_listings

# A stretch of the text, and what takes its place.
Edit = tuple[int, int, str]


class Editor:
    def __init__(self, source: Source) -> None:
        self._was_formatted = format_source(source) == source.text
        self._load(source)

    def finished(self) -> str:
        """A file that was in the formatter's style stays in it."""
        return format_source(self.tree.source) if self._was_formatted else self.text

    def move_tees(self, moves: Sequence[TeeMove], source_map: SourceMap) -> None:
        """This must come first, while the source map still fits the text."""
        edits = []
        for move in moves:
            rows = ("boards", move.board, "rows")
            start, end = source_map.span(rows + move.start), source_map.span(rows + move.end)
            edits += [(start.start, start.end, move.ground), (end.start, end.end, start.text)]
        self._apply(edits)

    def toggle(self, toggle: Toggle, holes: int) -> None:
        if not toggle.on:
            self._take_off(toggle, holes)
            return
        # Rules go where tuning tried them: above the course's own, and below each hole's.
        inside = set() if toggle.kind == "rules" else self._listed_inside(toggle)
        self._split(inside)
        self._apply(self._added(hole, toggle) for hole in self._holes(inside))
        if rest := toggle.holes - inside:
            self._put_on_course(toggle, rest, holes)

    def repoint_uses(self, folder: str, files: Files) -> None:
        """Keeps each `use` pointing at its library when the file is written to another folder."""
        home, folder = files.resolve(folder_of(self.tree.source.name)), files.resolve(folder)
        written = [s.tokens[1] for s in self.tree.statements if s.kind == "use" and home != folder]
        self._apply(
            (path.start, path.end, quoted(files.relative(path_in(home, path.string), folder)))
            for path in written
            if not is_absolute(path.string)
        )

    def _take_off(self, toggle: Toggle, holes: int) -> None:
        listing = [h for h in self._holes(toggle.holes) if _listing(h, toggle.kind, toggle.name)]
        inside = {number for hole in listing for number in hole_numbers(hole.node)} & toggle.holes
        self._split(inside)
        edits = []
        for hole in self._holes(inside):
            for statement in _listing(hole, toggle.kind, toggle.name):
                listings = [Listing(name=n) for n in names_in(statement) if n != toggle.name]
                edits.append(self._rewritten(statement, toggle, listings))
        for statement in _listing(self.course, toggle.kind, toggle.name):
            where = where_listed(statement)
            left = tuple(n for n in where or range(1, holes + 1) if n not in toggle.holes)
            if left != (where or tuple(range(1, holes + 1))):
                listings = [
                    Listing(name=name, holes=left if name == toggle.name else where)
                    for name in names_in(statement)
                ]
                if toggle.kind == "hazards":
                    # Their order means nothing, so those that stay as they were stay together.
                    listings.sort(key=lambda listing: listing.name == toggle.name)
                edits.append(self._rewritten(statement, toggle, listings))
        self._apply(edits)

    def _listed_inside(self, toggle: Toggle) -> set[int]:
        """The holes that should list the hazard themselves, following the file's own style."""
        if _listing(self.course, "hazards", "none"):
            return set(toggle.holes)
        by_hole = not _listing(self.course, "hazards", toggle.name) and any(
            inner.kind == "hazards" for s in self.course.body or () for inner in s.body or ()
        )
        return {
            number
            for hole in self._holes(toggle.holes)
            if _listing(hole, "hazards", "none") or (by_hole and len(hole_numbers(hole.node)) == 1)
            for number in toggle.holes.intersection(hole_numbers(hole.node))
        }

    def _added(self, hole: Statement, toggle: Toggle) -> Edit:
        body = hole.body or []
        for statement in body:
            if statement.kind == "hazards" and "none" not in names_in(statement):
                return statement.end, statement.end, f", {toggle.name}"
        return self._after(body[-1], f"hazards {toggle.name}")

    def _put_on_course(self, toggle: Toggle, numbers: frozenset[int], holes: int) -> None:
        def written(where: Iterable[int]) -> list[Listing]:
            chosen = tuple(sorted(where))
            return [Listing(name=toggle.name, holes=None if len(chosen) == holes else chosen)]

        for statement in _listing(self.course, toggle.kind, toggle.name):
            if toggle.kind == "hazards" and names_in(statement) == [toggle.name]:
                joined = written(numbers.union(where_listed(statement) or ()))
                self._apply([self._rewritten(statement, toggle, joined)])
                return
        kinds = ("plays", "tees", "hazards", toggle.kind)
        last = [statement for statement in self.course.body or () if statement.kind in kinds][-1]
        self._apply([self._after(last, *write_listings(toggle.kind, written(numbers)))])

    def _split(self, numbers: set[int]) -> None:
        """Writes `hole 1..9` as several runs, each wholly among these holes or outside them."""
        edits = []
        for hole in self._holes(numbers):
            assert hole.node
            written = hole.node.nodes()[0]
            runs = [list(run) for _, run in groupby(hole_numbers(hole.node), numbers.__contains__)]
            head, rest = self.text[hole.start : written.start], self.text[written.end : hole.end]
            spans = [f"{run[0]}..{run[-1]}" if run[1:] else run[0] for run in runs]
            if len(runs) > 1:
                copies = (f"{head}{span}{rest}" for span in spans)
                edits.append((hole.start, hole.end, self._separator(hole).join(copies)))
        self._apply(edits)

    def _rewritten(self, statement: Statement, toggle: Toggle, listings: list[Listing]) -> Edit:
        if written := write_listings(toggle.kind, listings):
            text = self._comments(statement) + self._separator(statement).join(written)
            return statement.start, statement.end, text
        return self.removed(statement)

    def _comments(self, statement: Statement) -> str:
        """A statement that runs over several lines may hold some."""
        return "".join(
            f"{comment.text}\n{self._indent(statement)}"
            for comment in self.tree.comments
            if statement.start < comment.start < statement.end
        )

    def removed(self, statement: Statement) -> Edit:
        start, end, comments = statement.start, statement.end, self._comments(statement)
        before, after = self.text[:start].rstrip(" \t"), self.text[end:].lstrip(" \t")
        if after.startswith(";"):
            end = len(self.text) - len(after[1:].lstrip(" \t"))
        elif before.endswith(";") and not comments:
            start = len(before) - 1
        elif before.endswith("\n") and after.startswith("\n") and not comments:
            start, end = len(before), len(self.text) - len(after) + 1
        return start, end, comments

    def _after(self, statement: Statement, text: str) -> Edit:
        """A new statement, beneath this one and its comment, or else beside it."""
        line_end = (self.text + "\n").index("\n", statement.end)
        rest, separator = self.text[statement.end : line_end].strip(), self._separator(statement)
        if separator != "; " and (not rest or rest.startswith("#")):
            return line_end, line_end, separator + text
        return statement.end, statement.end, f"; {text}"

    def _indent(self, statement: Statement) -> str:
        line = self.text[self.text.rfind("\n", 0, statement.start) + 1 : statement.start]
        return line[: len(line) - len(line.lstrip())]

    def _separator(self, statement: Statement) -> str:
        new_line = f"\n{self._indent(statement)}"
        return new_line if self.text.endswith(new_line, 0, statement.start) else "; "

    def _holes(self, numbers: Iterable[int]) -> list[Statement]:
        wanted = set(numbers)
        holes = [statement for statement in self.course.body or () if statement.kind == "hole"]
        return [hole for hole in holes if not wanted.isdisjoint(hole_numbers(hole.node))]

    def _apply(self, edits: Iterable[Edit]) -> None:
        text = self.text
        for start, end, replacement in sorted(edits, reverse=True):
            text = text[:start] + replacement + text[end:]
        if text != self.text:
            self._load(Source(self.tree.source.name, text))

    def _load(self, source: Source) -> None:
        self.text, self.tree = source.text, parse(source)[0]
        self.course = next(s for s in self.tree.statements if s.kind == "course")


def names_in(statement: Statement) -> list[str]:
    return [name_key(t.text) for t in statement.node.tokens("NAME")] if statement.node else []


def _listing(owner: Statement, kind: str, name: str) -> list[Statement]:
    return [inner for inner in owner.body or () if inner.kind == kind and name in names_in(inner)]


def hole_numbers(node: Node | None) -> list[int]:
    """The holes that a hole's head, or an `on holes`, stands for."""
    ends = [part.tokens("NUMBER") for part in node.nodes()] if node else []
    return [n for run in ends if run for n in range(int(run[0].text), int(run[-1].text) + 1)]


def where_listed(statement: Statement) -> tuple[int, ...] | None:
    return tuple(hole_numbers(statement.node and statement.node.find("on_holes"))) or None
