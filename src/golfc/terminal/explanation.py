"""A hole's lines as they resolve, and a throw followed through them."""

from golfc.describe.numbers import one_in, percent
from golfc.describe.text import plain
from golfc.english import counted
from golfc.scoring.words import score_name
from golfc.terminal.tables import show_heading, show_sentence, show_table
from golfc.terminal.text import say
from golfc.workbench.explaining import ExplainedStroke, ExplainedThrow, Explanation

_MOVES_SHOWN = 8
_FACES_SHOWN = 20


def show_explanation(hole: Explanation) -> None:
    name = f" {hole.name}" if hole.name else ""
    facts = [f"par {hole.par}", *hole.facts, f"average {hole.average:.2f}"]
    show_heading(f"Hole {hole.number}{name}: {', '.join(facts)}", first=True)
    show_sentence(f"Layers, from the top: {', '.join(hole.layers)}")
    if hole.hazards or not hole.has_map:
        show_sentence(f"Hazards: {', '.join(hole.hazards) or 'none'}")
    if hole.pick_up:
        say(f"Pick up at {hole.pick_up}")
    if hole.throw:
        _show_throw(hole, hole.throw)
    else:
        _show_lines(hole)


def _show_lines(hole: Explanation) -> None:
    for group in hole.lines:
        show_heading(group.heading)
        rows = [[*_chance(row.chance), row.layer, row.text] for row in group.rows]
        show_table(["Chance", "", "Layer", "Line"], rows, left=(1, 2, 3), fold=3)
    say()
    how = "from that lie. The lines have this hole's facts filled in"
    if hole.has_map:
        how = "in best play. At 0%, best play avoids the line, or is barred by it"
    show_sentence(f"Each chance is that of the line applying at least once {how}.")
    if hole.left_out:
        say(f"Left out: {counted(hole.left_out, 'line')} that cannot apply here.")
    if hole.dice:
        show_heading("To follow a throw, add DIE=FACE for each die")
        show_table(["Die", "Faces"], list(hole.dice.items()), left=(0, 1), fold=1)


def _chance(chance: float | None) -> tuple[str, str]:
    if chance is None:
        return "", ""
    return percent(chance), one_in(chance) if 0 < chance < 0.995 else ""


def _show_throw(hole: Explanation, throw: ExplainedThrow) -> None:
    taken = 0
    for stroke in throw.strokes:
        show_heading(stroke.lines.heading)
        rows = [[row.applies, row.layer, row.text] for row in stroke.lines.rows]
        applied = [i for i, row in enumerate(rows) if row[0] == "yes"]
        show_table(["Applies", "Layer", "Line"], rows, left=(0, 1, 2), bold=applied, fold=2)
        if stroke.cost is not None and not hole.has_map:
            taken += stroke.cost
            place = f"To the {stroke.reaches}" if stroke.reaches else "Holed"
            say(plain(f"{place} in {stroke.cost}: {counted(taken, 'stroke')} so far."))
    say()
    if throw.score is not None:
        ending = "Picked up" if throw.picked_up else "Score"
        say(f"{ending}: {throw.score}, {score_name(throw.score, hole.par)}.")
    elif throw.missing:
        _show_missing(hole, throw, throw.missing)
    else:
        _show_moves(throw.strokes[-1])
    if throw.unread:
        show_sentence(f"Given, but not read: {' '.join(throw.unread)}")


def _show_missing(hole: Explanation, throw: ExplainedThrow, die: str) -> None:
    if not any(throw.scores.values()):
        show_sentence(f"The die `{die}` is read next. Give its face too: {hole.dice[die]}.")
        return
    show_sentence(f"The score depends on the die `{die}`, which was not given:")
    for face, score in list(throw.scores.items())[:_FACES_SHOWN]:
        result = f"scores {score}, {score_name(score, hole.par)}" if score else "needs more dice"
        say(plain(f"  {die}={face} {result}"))
    if len(throw.scores) > _FACES_SHOWN:
        say(f"  and {counted(len(throw.scores) - _FACES_SHOWN, 'more face')}")


def _show_moves(stroke: ExplainedStroke) -> None:
    if not stroke.moves:
        say(f"The stroke costs {stroke.cost}, and the ball cannot move.")
        return
    say(f"The stroke costs {stroke.cost}, and allows {counted(len(stroke.moves), 'move')}.")
    rows = [
        [m.move, m.to, m.outcome, "may never hole out" if m.average is None else f"{m.average:.2f}"]
        for m in stroke.moves[:_MOVES_SHOWN]
    ]
    show_table(["Best moves", "To", "Result", "Average from here"], rows, left=(0, 1, 2), fold=2)
