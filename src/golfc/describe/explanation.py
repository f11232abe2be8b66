"""A hole's lines as rows to be shown: each with its chance, or with what a throw made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from golfc.analysis.survey import AnyDiceHole
from golfc.describe.resolved import (
    Gate,
    Known,
    Resolved,
    as_written,
    flattened,
    reached,
    resolve,
    simplified,
)
from golfc.english import listed
from golfc.model import Line
from golfc.rules.flowchart import Declined, Story
from golfc.rules.geometry import Square, square_name
from golfc.rules.stroke import Chance, Done, InFlight, Node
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
    applies: Literal["yes", "no", "declined", "?", ""] = ""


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
    after = [w for block in hole.rules.blocks("after", "hole") for w in block.lines]
    if after := [line for line in after if line in hole.applied]:
        yield LineGroup("After the hole", _rows_in_full(after, hole.chances([[w] for w in after])))


def _rows_in_full(lines: Sequence[WrittenLine], chances: Sequence[float]) -> list[LineRow]:
    pairs = zip(lines, chances, strict=True)
    return [LineRow(line.layer.name, _in_full(line), chance) for line, chance in pairs]


def _in_full(written: WrittenLine) -> str:
    return f"{write_block_head(written.block)}: {write_line(written.line)}"


def chances_on_board(hole: "AnyBoardHole", live: Sequence[WrittenLine]) -> Iterator[LineGroup]:
    for trigger, heading in _BOARD_HEADINGS.items():
        lines = [line for line in live if line.block.trigger == trigger]
        if rows := _rows_in_full(lines, hole.chances([[line] for line in lines])):
            yield LineGroup(heading, rows)


def lines_read(node: Node) -> LineGroup:
    """The `from` lines of a stroke, for as far as they have been read at this node."""
    stroke, rules = node.stroke, node.stroke.strokes.rules
    waits = node if isinstance(node, Chance) and not stroke.reading else None
    story = waits.story if waits else stroke.reading.story if stroke.reading else ()
    place = f"From the {stroke.lie}"
    if stroke.strokes.board:
        place = f"From {square_name(*stroke.start.square)} ({stroke.lie})"
    place += f" with the {stroke.club}" * bool(stroke.club) + f", aimed {stroke.aim}" * bool(
        stroke.aim
    )
    thrown = [f"{event[0].name} is {event[1]}" for event in story if isinstance(event, tuple)]
    counters = {n: value for n, value in rules.showing(stroke.start.lasting) if n in rules.counters}
    known = Known.on([rules], rules.dice).given(
        {"lie": stroke.lie, "club": stroke.club, **counters}
    )
    written = as_written(rules.blocks("from", stroke.lie))
    entries = list(flattened(simplified(written, known, must_close=True)))
    read = _read_up_to(waits) if waits else []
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
        rows.append(LineRow(layer, text, applies=_outcome(entry.written, story)))
        if entry.written in story and entry.closes:
            break
    # A line may read a die before it comes to the fact that rules it out.
    if isinstance(waiting, WrittenLine):
        rows.append(LineRow(waiting.layer.name, write_line(waiting.line), applies="?"))
    elif waiting:
        rows.append(LineRow(waiting.layer.name, write_block_head(waiting.block), applies="?"))
    return LineGroup(f"{place}: {listed(thrown)}" if thrown else place, rows)


def lines_in_flight(node: Node) -> list[LineRow]:
    """The `over` and `onto` lines that applied or were declined, each with its square's throws."""
    stories: list[tuple[Square, Story]] = []
    if isinstance(node, Done) and node.shot:
        stories = [(square, reading.story) for square, reading in node.shot.readings]
    elif isinstance(node, Chance) and isinstance(flying := node.reader, InFlight):
        stories = [(square, reading.story) for square, reading in flying.flight.readings]
        stories.append((flying.square, node.story[flying.told :]))
    rows, board = [], node.stroke.strokes.board
    for square, story in stories:
        place = square_name(*square) if board and square in board.grid else "Off the map"
        thrown = [f"{event[0].name} is {event[1]}" for event in story if isinstance(event, tuple)]
        place += f" ({listed(thrown)})" * bool(thrown)
        for event in story:
            if isinstance(event, Declined):
                line = event.line
                rows.append(
                    LineRow(line.layer.name, f"{place}, {_in_full(line)}", None, "declined")
                )
            elif isinstance(event, WrittenLine):
                rows.append(LineRow(event.layer.name, f"{place}, {_in_full(event)}", None, "yes"))
    return rows


def _outcome(line: WrittenLine, story: Story) -> Literal["yes", "no", "declined"]:
    return "yes" if line in story else "declined" if Declined(line) in story else "no"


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
            line = Line(
                when=entry.when,
                otherwise=otherwise,
                may=entry.may,
                label=entry.label,
                actions=entry.actions,
            )
            yield "  " * (inside > 0) + write_line(line)
            inside, above = inside - 1, block
