"""A hole's lines as they resolve, and a throw followed through them."""

from math import isinf

from golfc.describe.numbers import one_in, percent
from golfc.describe.text import plain
from golfc.english import counted
from golfc.scoring.words import score_name
from golfc.terminal.analysis import show_advice
from golfc.terminal.tables import show_heading, show_sentence, show_table
from golfc.terminal.text import say
from golfc.workbench.explaining import ChoiceMade, ExplainedStroke, ExplainedThrow, Explanation

_MOVES_SHOWN = 8
_FACES_SHOWN = 20
_UNFINISHED = "needs another die or another stroke"
_OPTIONS_SHOWN = 3


def show_explanation(hole: Explanation) -> None:
    name = f" {hole.name}" if hole.name else ""
    facts = [f"par {hole.par}", *hole.facts, f"average {hole.average:.2f}"]
    facts[-1] += f" for the golfer {hole.golfer}" * bool(hole.golfer)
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
    if hole.advice and hole.advice.skill:
        how = "from that lie, in best play. The lines have this hole's facts filled in"
    if hole.has_map:
        how = "in best play. At 0%, best play avoids the line, or is barred by it"
    show_sentence(f"Each chance is that of the line applying at least once {how}.")
    if hole.left_out:
        say(f"Left out: {counted(hole.left_out, 'line')} that cannot apply here.")
    show_advice(hole.advice)
    if hole.dice:
        show_heading("To follow a throw, add DIE=FACE for each die")
        show_table(["Die", "Faces"], list(hole.dice.items()), left=(0, 1), fold=1)
    if given := [f"{name}={face}" for name, face in hole.lasting.items() if name not in hole.dice]:
        show_sentence(f"To start a counter at some value, add it too: {' '.join(given)}")


def _chance(chance: float | None) -> tuple[str, str]:
    if chance is None:
        return "", ""
    return percent(chance), one_in(chance) if 0 < chance < 0.995 else ""


def _show_throw(hole: Explanation, throw: ExplainedThrow) -> None:
    taken = throw.taken
    if start := [
        *filter(None, [throw.standing]),
        *[f"{counted(taken, 'stroke')} taken"] * bool(taken),
    ]:
        show_sentence(f"Starting with: {', '.join(start)}")
    for stroke in throw.strokes:
        show_heading(stroke.lines.heading)
        rows = [[row.applies, row.layer, row.text] for row in (*stroke.lines.rows, *stroke.flight)]
        applied = [i for i, row in enumerate(rows) if row[0] == "yes"]
        if rows:
            show_table(["Applies", "Layer", "Line"], rows, left=(0, 1, 2), bold=applied, fold=2)
        for choice in stroke.choices:
            show_sentence(_choice(choice))
        now = f" Now {stroke.changed}." * bool(stroke.changed)
        if stroke.retaken:
            show_sentence(f"The stroke is taken back.{now}")
        elif stroke.cost is not None and not hole.has_map:
            taken += stroke.cost
            place = f"To the {stroke.reaches}" if stroke.reaches else "Holed"
            say(plain(f"{place} in {stroke.cost}: {counted(taken, 'stroke')} so far.{now}"))
    say()
    last = throw.strokes[-1]
    if throw.score is not None:
        ending = "Picked up" if throw.picked_up else "Score"
        say(f"{ending}: {throw.score}, {score_name(throw.score, hole.par)}.")
    elif last.moves[1:] or not (throw.missing or last.shot):
        _show_moves(last)
    if last.shot:
        show_sentence(last.shot + f" Now {last.changed}." * bool(last.changed))
    if throw.missing:
        _show_missing(hole, throw, throw.missing)
    if throw.unread:
        show_sentence(f"Given, but not read: {' '.join(throw.unread)}")


def _choice(choice: ChoiceMade) -> str:
    others = (f"{option}, {_more(strokes)}" for option, strokes in choice.others[:_OPTIONS_SHOWN])
    who = "As given" if choice.given else "Best play"
    return f"{who}: {choice.option}. Instead: {'; '.join(others)}."


def _more(strokes: float) -> str:
    if isinf(strokes):
        return "may never hole out" if strokes > 0 else "is sure to hole out"
    if abs(strokes) < 0.005:
        return "much the same"
    return f"{abs(strokes):.2f} {'worse' if strokes > 0 else 'better'}"


def _show_missing(hole: Explanation, throw: ExplainedThrow, die: str) -> None:
    if not any(throw.scores.values()):
        show_sentence(f"The die `{die}` is read next. Give its face too: {hole.dice[die]}.")
        return
    show_sentence(f"The score depends on the die `{die}`, which was not given:")
    for face, score in list(throw.scores.items())[:_FACES_SHOWN]:
        result = f"scores {score}, {score_name(score, hole.par)}" if score else _UNFINISHED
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
