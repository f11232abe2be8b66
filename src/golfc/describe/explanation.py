"""A hole's lines as rows to be shown: each with its chance, or with what a throw made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from golfc.analysis.survey import AnyDiceHole
from golfc.describe.resolved import Gate, Resolved, flattened, reached, resolve
from golfc.english import listed
from golfc.model import Line
from golfc.rules.geometry import square_name
from golfc.rules.stroke import Chance, Node
from golfc.rules.written import WrittenBlock, WrittenLine
from golfc.syntax.writer import write_block_head, write_condition, write_line

if TYPE_CHECKING:
    from golfc.analysis.survey import AnyBoardHole

_BOARD_HEADINGS = {"from": "Playing the ball", "over": "In flight", "onto": "On landing"}


@dataclass(frozen=True)
class LineRow:
    layer: str
    text: str
    # That it applies at least once.
    chance: float | None = None
    # Whether it applied to a throw: `?` if it waits for a die, and empty for the head of a block.
    applies: Literal["yes", "no", "?", ""] = ""


@dataclass(frozen=True)
class LineGroup:
    heading: str
    rows: list[LineRow]


def chances_by_lie(hole: AnyDiceHole) -> Iterator[LineGroup]:
    """A line that serves several lies has a chance of its own from each."""
    for lie in reached(hole.rules, hole.applied):
        if live := hole.applied_from.get(lie):
            chances: dict[WrittenLine | WrittenBlock, float] = {}
            chances |= zip(live, hole.chances([[line] for line in live], lie), strict=True)
            entries = list(flattened(resolve(hole.rules, lie, live=live)))
            rows = [
                LineRow(entry.written.layer.name, text, chances.get(entry.written))
                for entry, text in zip(entries, _texts(entries), strict=True)
            ]
            yield LineGroup(f"From the {lie}", rows)


def chances_on_board(hole: "AnyBoardHole", live: Sequence[WrittenLine]) -> Iterator[LineGroup]:
    for trigger, heading in _BOARD_HEADINGS.items():
        lines = [line for line in live if line.block.trigger == trigger]
        rows = [
            LineRow(w.layer.name, f"{write_block_head(w.block)}: {write_line(w.line)}", chance)
            for w, chance in zip(lines, hole.chances([[line] for line in lines]), strict=True)
        ]
        if rows:
            yield LineGroup(heading, rows)


def lines_read(node: Node) -> LineGroup:
    """The `from` lines of a stroke, for as far as they have been read at this node."""
    stroke, rules = node.stroke, node.stroke.strokes.rules
    story = (
        node.story if isinstance(node, Chance) else stroke.reading.story if stroke.reading else ()
    )
    place = f"From the {stroke.lie}"
    if stroke.strokes.board:
        club = f" with the {stroke.club}" if stroke.club else ""
        place = f"From {square_name(*stroke.start.square)} ({stroke.lie}){club}"
    thrown = [f"{event[0].name} is {event[1]}" for event in story if isinstance(event, tuple)]
    entries = list(flattened(resolve(rules, stroke.lie, stroke.club)))
    read = _read_up_to(node) if isinstance(node, Chance) else []
    waiting = read.pop() if read else None
    rows = []
    for entry, text in zip(entries, _texts(entries), strict=True):
        layer = entry.written.layer.name
        if waiting and entry.written not in read:
            if entry.written.at[: len(waiting.at)] == waiting.at:
                rows.append(LineRow(layer, text, applies="?"))
                waiting = None
            break
        if isinstance(entry, Gate):
            rows.append(LineRow(layer, text))
            continue
        rows.append(LineRow(layer, text, applies="yes" if entry.written in story else "no"))
        if entry.written in story and entry.closes:
            break
    # A line may read a die before it comes to the fact that rules it out.
    if isinstance(waiting, WrittenLine):
        rows.append(LineRow(waiting.layer.name, write_line(waiting.line), applies="?"))
    elif waiting:
        rows.append(LineRow(waiting.layer.name, write_block_head(waiting.block), applies="?"))
    return LineGroup(f"{place}: {listed(thrown)}" if thrown else place, rows)


def _read_up_to(node: Chance) -> list[WrittenBlock | WrittenLine]:
    """The heads and lines in order, as far as the one that waits for the die."""
    written: list[WrittenBlock | WrittenLine] = []
    for block in node.stroke.strokes.rules.blocks("from", node.stroke.lie):
        written += [block, *block.lines]
    ends = [i for i, part in enumerate(written, 1) if node.step.at[: len(part.at)] == part.at]
    return written[: max(ends, default=0)]


def _texts(entries: Sequence[Resolved | Gate]) -> Iterator[str]:
    inside, above = 0, None
    for entry in entries:
        if isinstance(entry, Gate):
            inside, above = len(entry.lines), None
            yield f"only when {write_condition(entry.when)}:"
        else:
            # With no line of its own block left above it, `otherwise` would seem to mean another's.
            block = entry.written.block
            otherwise = entry.when is None and entry.written.line.otherwise and above is block
            line = Line(when=entry.when, otherwise=otherwise, actions=entry.actions)
            yield "  " * (inside > 0) + write_line(line)
            inside, above = inside - 1, block
