"""A hole's lines as they resolve, and a throw followed through them."""

from collections.abc import Iterator, Sequence
from math import isinf
from typing import TYPE_CHECKING

from golfc.analysis.survey import Survey
from golfc.design.tracing import Given, Trace, TracedStroke, faces_text, scores_by_face
from golfc.english import counted, listed
from golfc.model import Line
from golfc.rules.grid import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.resolved import Gate, Resolved, resolve
from golfc.rules.sheet import reached
from golfc.rules.written import WrittenLine
from golfc.scoring.words import score_name
from golfc.syntax.writer import write_block_head, write_condition, write_line
from golfc.terminal.tables import one_in, percent, show_heading, show_table
from golfc.terminal.text import plain, say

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
    say(plain(f"Layers, from the top: {', '.join(w.layer.name for w in rules.layers)}"))
    if rules.hazards or not rules.course.on_board:
        say(plain(f"Hazards: {', '.join(rules.hazards) or 'none'}"))
    if rules.pick_up:
        say(f"Pick up at {rules.pick_up}")


def show_lines(survey: Survey, rules: HoleRules) -> None:
    hole = survey.hole(rules.hole.number, rules.tee)
    lines = [line for w in rules.layers for block in w.blocks for line in block.lines]
    live = [line for line in lines if line in hole.applied]
    chances = dict(zip(live, hole.chances([[line] for line in live]), strict=True))
    sections = _board_sections(live) if rules.course.on_board else _lie_sections(rules, set(live))
    for heading, entries in sections:
        show_heading(heading)
        rows = [
            [*_odds(chances[line]), line.layer.name, text] if line else ["", "", "", text]
            for line, text in entries
        ]
        show_table(["Chance", "", "Layer", "Line"], rows, left=(1, 2, 3))
    how = "under best play" if rules.course.on_board else "with this hole's facts filled in"
    say(f"\nEach chance is that of the line applying at least once on the hole, {how}.")
    if hidden := len(lines) - len(live):
        say(f"Left out: {counted(hidden, 'line')} that cannot apply here.")


def _odds(chance: float) -> list[str]:
    return [percent(chance), one_in(chance) if 0 < chance < 0.995 else ""]


Section = tuple[str, list[tuple[WrittenLine | None, str]]]


def _lie_sections(rules: HoleRules, live: set[WrittenLine]) -> Iterator[Section]:
    for lie, entries in reached(rules, live).items():
        texts = _texts(entries)
        lines = [entry.written if isinstance(entry, Resolved) else None for entry in entries]
        yield f"From the {lie}", list(zip(lines, texts, strict=True))


def _board_sections(live: Sequence[WrittenLine]) -> Iterator[Section]:
    headings = {"from": "Playing the ball", "over": "In flight", "onto": "On landing"}
    for trigger, heading in headings.items():
        entries: list[tuple[WrittenLine | None, str]] = [
            (line, f"{write_block_head(line.block)}: {write_line(line.line)}")
            for line in live
            if line.block.trigger == trigger
        ]
        if entries:
            yield heading, entries


def _texts(entries: Sequence[Resolved | Gate]) -> Iterator[str]:
    inside = 0
    for entry in entries:
        if isinstance(entry, Gate):
            inside = entry.length
            yield f"only when {write_condition(entry.when)}:"
        else:
            otherwise = entry.when is None and entry.written.line.otherwise
            line = Line(when=entry.when, otherwise=otherwise, actions=entry.actions)
            yield "  " * (inside > 0) + write_line(line)
            inside -= 1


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
        scores = scores_by_face(rules, given, missing.die)
        say(plain(f"The score depends on the die `{missing.die.name}`, which was not given:"))
        for face, score in list(scores.items())[:_FACES_SHOWN]:
            result = f"scores {score}, {score_name(score, par)}" if score else "needs more dice"
            say(plain(f"  {missing.die.name}={face} {result}"))
        if len(scores) > _FACES_SHOWN:
            say(f"  and {counted(len(scores) - _FACES_SHOWN, 'more face')}")
    _show_unread(trace)


def show_swing(hole: "BoardHole", square: Square, club: str | None, trace: Trace) -> None:
    """A throw on a board, and the best of the moves that it allows."""
    from golfc.analysis.board.players import shot_cost
    from golfc.terminal.play.strokes import shot_outcome

    stroke, board = trace.strokes[0], hole.board
    place = f"From {square_name(*square)} ({stroke.lie})" + (f" with the {club}" if club else "")
    _show_stroke(hole.rules, stroke, place, club)
    say()
    if missing := stroke.stopped_at:
        die = missing.die
        say(plain(f"The die `{die.name}` is read next. Give its face too: {faces_text(die)}."))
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
            show_table(["Best moves", "To", "Result", "Average from here"], rows, left=(0, 1, 2))
    _show_unread(trace)


def _show_stroke(rules: HoleRules, stroke: TracedStroke, place: str, club: str | None) -> None:
    thrown = [
        f"{event[0].name} is {event[1]}" for event in stroke.story if isinstance(event, tuple)
    ]
    show_heading(f"{place}: {listed(thrown)}" if thrown else place)
    entries = resolve(rules, stroke.lie, club)
    rows = []
    for entry, text in zip(entries, _texts(entries), strict=True):
        waiting = stroke.stopped_at and entry.written.at[: len(stroke.stopped_at.at)]
        if stroke.stopped_at and waiting == stroke.stopped_at.at:
            rows.append(["?", entry.written.layer.name, text])
            break
        applies = entry.written in stroke.story
        verdict = "" if isinstance(entry, Gate) else "yes" if applies else "no"
        rows.append([verdict, entry.written.layer.name, text])
        if applies and isinstance(entry, Resolved) and entry.closes:
            break
    applied = [i for i, row in enumerate(rows) if row[0] == "yes"]
    show_table(["Applies", "Layer", "Line"], rows, left=(0, 1, 2), bold=applied)


def _show_unread(trace: Trace) -> None:
    if trace.unread:
        say(plain(f"Given, but not read: {' '.join(trace.unread)}"))
