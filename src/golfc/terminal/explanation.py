"""A hole's lines as they resolve, and a throw followed through them."""

from collections.abc import Iterator, Mapping, Sequence
from math import isinf
from typing import TYPE_CHECKING

from golfc.analysis.dice import DiceHole
from golfc.analysis.survey import Survey
from golfc.describe.numbers import one_in, percent
from golfc.describe.resolved import Gate, Resolved, reached, resolve
from golfc.describe.text import plain
from golfc.design.tracing import Given, Trace, TracedStroke, faces_text, scores_by_face
from golfc.english import counted, listed
from golfc.model import Die, Line
from golfc.rules.dice import Face
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenBlock, WrittenLine
from golfc.scoring.words import score_name
from golfc.syntax.writer import write_block_head, write_condition, write_line
from golfc.terminal.tables import show_heading, show_sentence, show_table
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole

_MOVES_SHOWN = 8
_FACES_SHOWN = 20


def show_setting(survey: Survey, rules: HoleRules) -> None:
    hole, tee = rules.hole, rules.tee
    facts = [f"par {survey.par(hole.number, tee)}"]
    if rules.yards is not None:
        facts.append(f"{rules.metres} metres" if hole.metres else f"{rules.yards} yards")
    facts += [f"{tee} tees"] if tee else []
    facts += [f"{rules.green_kind} green"] if rules.green_kind else []
    facts.append(f"average {survey.hole(hole.number, tee).mean:.2f}")
    name = f" {hole.name}" if hole.name else ""
    show_heading(f"Hole {hole.number}{name}: {', '.join(facts)}", first=True)
    show_sentence(f"Layers, from the top: {', '.join(w.layer.name for w in rules.layers)}")
    if rules.hazards or not rules.course.on_board:
        show_sentence(f"Hazards: {', '.join(rules.hazards) or 'none'}")
    if rules.pick_up:
        say(f"Pick up at {rules.pick_up}")


def show_lines(survey: Survey, rules: HoleRules) -> None:
    lines = [line for w in rules.layers for block in w.blocks for line in block.lines]
    applied = survey.solved(rules).applied
    live = [line for line in lines if line in applied]
    if rules.course.on_board:
        sections = list(_board_sections(survey.board_hole(rules), live))
        how = "in best play. At 0%, best play avoids the line, or is barred by it"
    else:
        with rules.book.budget.apart(shared=True):
            sections = list(_lie_sections(survey.dice_hole(rules)))
        how = "from that lie. The lines have this hole's facts filled in"
    for heading, rows in sections:
        show_heading(heading)
        show_table(["Chance", "", "Layer", "Line"], rows, left=(1, 2, 3), fold=3)
    say()
    show_sentence(f"Each chance is that of the line applying at least once {how}.")
    if hidden := len(lines) - len(live):
        say(f"Left out: {counted(hidden, 'line')} that cannot apply here.")
    if rules.dice:
        show_heading("To follow a throw, add DIE=FACE for each die")
        faces = [[die.name, faces_text(die)] for die in rules.dice.values()]
        show_table(["Die", "Faces"], faces, left=(0, 1), fold=1)


def _row(line: WrittenLine, chance: float, text: str) -> list[str]:
    return [percent(chance), one_in(chance) if 0 < chance < 0.995 else "", line.layer.name, text]


Section = tuple[str, list[list[str]]]


def _lie_sections(hole: DiceHole) -> Iterator[Section]:
    """A line that serves several lies has a chance of its own from each."""
    for lie in reached(hole.rules, hole.applied):
        if not (live := hole.applied_from.get(lie)):
            continue
        chances = dict(zip(live, hole.chances([[line] for line in live], lie), strict=True))
        entries = resolve(hole.rules, lie, live=live)
        rows = [
            _row(entry.written, chances[entry.written], text)
            if isinstance(entry, Resolved)
            else ["", "", entry.written.layer.name, text]
            for entry, text in zip(entries, _texts(entries), strict=True)
        ]
        yield f"From the {lie}", rows


def _board_sections(hole: "BoardHole", live: Sequence[WrittenLine]) -> Iterator[Section]:
    headings = {"from": "Playing the ball", "over": "In flight", "onto": "On landing"}
    for trigger, heading in headings.items():
        lines = [line for line in live if line.block.trigger == trigger]
        rows = [
            _row(line, chance, f"{write_block_head(line.block)}: {write_line(line.line)}")
            for line, chance in zip(lines, hole.chances([[line] for line in lines]), strict=True)
        ]
        if rows:
            yield heading, rows


def _texts(entries: Sequence[Resolved | Gate]) -> Iterator[str]:
    inside, above = 0, None
    for entry in entries:
        if isinstance(entry, Gate):
            inside, above = entry.length, None
            yield f"only when {write_condition(entry.when)}:"
        else:
            # With no line of its own block left above it, `otherwise` would seem to mean another's.
            block = entry.written.block
            otherwise = entry.when is None and entry.written.line.otherwise and above is block
            line = Line(when=entry.when, otherwise=otherwise, actions=entry.actions)
            yield "  " * (inside > 0) + write_line(line)
            inside, above = inside - 1, block


def show_trace(rules: HoleRules, par: int, given: Given, trace: Trace) -> None:
    """A throw on a dice hole."""
    taken = 0
    for stroke in trace.strokes:
        _show_stroke(rules, stroke, f"From the {stroke.lie}", None)
        if reading := stroke.reading:
            taken += reading.strokes
            place = f"To the {reading.closing.lie}" if reading.closing.lie else "Holed"
            say(plain(f"{place} in {reading.strokes}: {counted(taken, 'stroke')} so far."))
    say()
    if trace.score is not None:
        ending = "Picked up" if trace.picked_up else "Score"
        say(f"{ending}: {trace.score}, {score_name(trace.score, par)}.")
    elif missing := trace.strokes[-1].stopped_at:
        _show_missing(missing.die, scores_by_face(rules, given, missing.die), par)
    _show_unread(trace)


def _show_missing(die: Die, scores: Mapping[Face, int | None], par: int) -> None:
    if not any(scores.values()):
        _ask_for(die)
        return
    show_sentence(f"The score depends on the die `{die.name}`, which was not given:")
    for face, score in list(scores.items())[:_FACES_SHOWN]:
        result = f"scores {score}, {score_name(score, par)}" if score else "needs more dice"
        say(plain(f"  {die.name}={face} {result}"))
    if len(scores) > _FACES_SHOWN:
        say(f"  and {counted(len(scores) - _FACES_SHOWN, 'more face')}")


def _ask_for(die: Die) -> None:
    show_sentence(f"The die `{die.name}` is read next. Give its face too: {faces_text(die)}.")


def show_swing(hole: "BoardHole", square: Square, club: str | None, trace: Trace) -> None:
    """A throw on a board, and the best of the moves that it allows."""
    from golfc.analysis.board.players import shot_cost
    from golfc.terminal.play.strokes import shot_outcome

    stroke, board = trace.strokes[0], hole.board
    place = f"From {square_name(*square)} ({stroke.lie})" + (f" with the {club}" if club else "")
    _show_stroke(hole.rules, stroke, place, club)
    say()
    if missing := stroke.stopped_at:
        _ask_for(missing.die)
    elif reading := stroke.reading:
        cost, kept = 1 + reading.added, board.kept_club(square, club, None)
        shots = {s.lands: s for s in reversed(list(board.shots(square, club, reading.distances)))}
        priced = [(cost + shot_cost(hole, shot, kept), shot) for shot in reversed(shots.values())]
        priced.sort(key=lambda pair: round(pair[0], 7))
        moves = f"allows {counted(len(priced), 'move')}" if priced else "the ball cannot move"
        say(f"The stroke costs {cost}, and {moves}.")
        rows = [
            [
                f"{shot.direction} {shot.distance}",
                square_name(*shot.lands),
                shot_outcome(board, square, shot),
                "may never hole out" if isinf(total) else f"{total:.2f}",
            ]
            for total, shot in priced[:_MOVES_SHOWN]
        ]
        if rows:
            heads = ["Best moves", "To", "Result", "Average from here"]
            show_table(heads, rows, left=(0, 1, 2), fold=2)
    _show_unread(trace)


def _show_stroke(rules: HoleRules, stroke: TracedStroke, place: str, club: str | None) -> None:
    thrown = [
        f"{event[0].name} is {event[1]}" for event in stroke.story if isinstance(event, tuple)
    ]
    show_heading(f"{place}: {listed(thrown)}" if thrown else place)
    entries = resolve(rules, stroke.lie, club)
    read = _read_up_to(rules, stroke)
    waiting = read.pop() if read else None
    rows = []
    for entry, text in zip(entries, _texts(entries), strict=True):
        if waiting and entry.written not in read:
            if entry.written.at[: len(waiting.at)] == waiting.at:
                rows.append(["?", entry.written.layer.name, text])
                waiting = None
            break
        applies = entry.written in stroke.story
        verdict = "" if isinstance(entry, Gate) else "yes" if applies else "no"
        rows.append([verdict, entry.written.layer.name, text])
        if applies and isinstance(entry, Resolved) and entry.closes:
            break
    # A line may read a die before it comes to the fact that rules it out.
    if isinstance(waiting, WrittenLine):
        rows.append(["?", waiting.layer.name, write_line(waiting.line)])
    elif waiting:
        rows.append(["?", waiting.layer.name, write_block_head(waiting.block)])
    applied = [i for i, row in enumerate(rows) if row[0] == "yes"]
    show_table(["Applies", "Layer", "Line"], rows, left=(0, 1, 2), bold=applied, fold=2)


def _read_up_to(rules: HoleRules, stroke: TracedStroke) -> list[WrittenBlock | WrittenLine]:
    """The heads and lines in order, as far as the one that waits for a die, if any does."""
    written: list[WrittenBlock | WrittenLine] = []
    for block in rules.blocks("from", stroke.lie):
        written += [block, *block.lines]
    at = stroke.stopped_at.at if stroke.stopped_at else ()
    ends = [i for i, part in enumerate(written, 1) if at[: len(part.at)] == part.at]
    return written[: max(ends, default=0)]


def _show_unread(trace: Trace) -> None:
    if trace.unread:
        show_sentence(f"Given, but not read: {' '.join(trace.unread)}")
