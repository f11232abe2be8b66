"""Following a given throw in a game with counters, choices, aim or hexes, as best play would."""

import re
from collections.abc import Sequence
from math import isinf, isnan

from golfc.advice.sentences import offer_words
from golfc.analysis.survey import GeneralHole
from golfc.describe.explanation import lines_in_flight, lines_read
from golfc.describe.strokes import drift_words, landing_name, shot_outcome
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.diagnostics import refusal
from golfc.english import counted, listed
from golfc.model import name_key
from golfc.play.trace import Given, read_throw, trace
from golfc.rules.dice import Face
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Showing
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import (
    AimChoice,
    Chance,
    Choice,
    ClubChoice,
    Done,
    MayChoice,
    MoveChoice,
    Node,
    Option,
    Position,
)
from golfc.workbench.explaining import (
    ChoiceMade,
    ExplainedStroke,
    ExplainedThrow,
    PricedMove,
    square_to_play_from,
)

_Made = tuple[Choice, Option, int]


def usual_start(hole: GeneralHole) -> Position:
    """The tee, with what best play most often brings to it."""
    carried = hole.entering.carried
    total = hole.entering.total
    return hole.strokes.tee_with(max(carried, key=lambda each: round(carried[each] / total, 9)))


def follow(
    hole: GeneralHole, words: Sequence[str], place: str | None, club: str | None, aim: str | None
) -> ExplainedThrow:
    """A `club` and an `aim` are for the first stroke, and for it again if it is taken back."""
    rules = hole.rules
    standing, given = _read(words, rules)
    start, taken = _start(hole, place, standing)
    root, chooser = hole.strokes.start(start), _Chooser(hole, start, taken, club, aim)
    traced = trace(root, given, chooser.pick, taken)
    chooser.require_used(traced.ends[0])
    missing, scores = None, {}
    if isinstance(last := traced.ends[-1], Chance):
        missing = last.die.name
        for face in () if hole.strokes.board else last.weights:
            more = {**given, missing: [*given.get(missing, ()), face]}
            scores[face] = trace(root, more, chooser.pick, taken).score
    strokes = [_stroke(chooser, *each) for each in zip(traced.ends, traced.choices, strict=True)]
    ending = (traced.score, traced.picked_up, missing, scores, traced.unread)
    return ExplainedThrow(strokes, *ending, taken, _standing(rules, start.lasting))


def _read(words: Sequence[str], rules: HoleRules) -> tuple[dict[str, Face], Given]:
    """What is to stand at the start, and the faces to be thrown."""
    standing: dict[str, Face] = {}
    dice = []
    for word in re.sub(r"\s*=\s*", "=", " ".join(words)).split():
        name, _, value = word.strip(",").partition("=")
        if not (counter := rules.counters.get(name_key(name))):
            dice.append(word)
        elif not (counter.per_hole or counter.per_round):
            message = f"The counter `{counter.name}` starts afresh with each stroke."
            raise refusal("bad-throw", message, "Leave it out.")
        elif re.fullmatch(r"[-+]?[0-9]{1,18}", value):
            standing[counter.name] = int(value)
        else:
            message = f"The counter `{counter.name}` holds one whole number."
            raise refusal("bad-throw", message, f"Write it as in {counter.name}=1.")
    given = dict(read_throw(dice, rules.dice))
    for die in rules.round_dice:
        if faces := given.get(die.name):
            standing[die.name], given[die.name] = faces[0], faces[1:]
    return standing, given


def _start(hole: GeneralHole, name: str | None, standing: dict[str, Face]) -> tuple[Position, int]:
    """Of the positions that fit, one that a hole starts at, or else best play's most usual."""
    rules, reachable = hole.rules, hole.reachable()
    place = _place(hole, name, [at for at, _ in reachable])
    where = square_name(*place) if isinstance(place, tuple) else f"the {place}"
    fitting = [(at, taken) for at, taken in reachable if at.place == place]
    if not fitting:
        message = f"No ball from this hole's tee ever comes to rest on {where}."
        raise refusal("bad-stance", message, "Choose a square that a ball can get to.")
    for counter, value in standing.items():
        values = [dict(rules.showing(at.lasting)).get(counter) for at, _ in fitting]
        # A counter that no line reads from there on has no value, and any will do.
        if value not in values and None not in values:
            message = f"No ball on this hole is ever played from {where} with {counter}={value}."
            known = sorted({each for each in values if each is not None})
            if isinstance(value, int):
                known = sorted(sorted(known, key=lambda each: abs(int(each) - int(value)))[:3])
            raise refusal("bad-stance", message, f"Try {listed(known, 'or')}.")
        fitting = [each for each, its in zip(fitting, values, strict=True) if its in (value, None)]
    starts = {hole.strokes.tee_with(carried) for carried in hole.round.arriving(hole.place)}
    visited, usual = hole.visited(), usual_start(hole)
    return max(
        fitting,
        key=lambda each: (
            each == (usual, 0),
            each[0] in starts and not each[1],
            round(visited.get(each, 0), 12),
        ),
    )


def _place(hole: GeneralHole, name: str | None, reachable: Sequence[Position]) -> Square | str:
    if hole.strokes.board:
        return square_to_play_from(hole, name)  # type: ignore[arg-type]
    lies = list(dict.fromkeys(at.place for at in reachable))
    if (lie := _typed(name or "tee")) not in lies:
        message = f"No ball on this hole is ever played from `{name}`."
        raise refusal("bad-stance", message, f"Choose {listed(lies, 'or')}.")
    return lie


def _typed(name: str) -> str:
    return name_key("-".join(name.split()))


class _Chooser:
    """Takes the club and the aim that were given, and otherwise best play's option."""

    def __init__(
        self, hole: GeneralHole, start: Position, taken: int, club: str | None, aim: str | None
    ) -> None:
        self.hole, self._start, self._taken = hole, start, taken
        self._wanted = {ClubChoice: club and _typed(club), AimChoice: aim and _typed(aim)}

    def given(self, choice: Choice, taken: int) -> str | None:
        first = (choice.stroke.start.place, taken) == (self._start.place, self._taken)
        return self._wanted.get(type(choice)) if first else None

    def pick(self, choice: Choice, taken: int) -> Option:
        if not (wanted := self.given(choice, taken)):
            return self.hole.pick(choice, taken)
        if wanted not in choice.options:
            what = "club that can be picked there" if type(choice) is ClubChoice else "direction"
            hint = f"Choose {listed(choice.options, 'or')}."
            raise refusal("bad-stance", f"`{wanted}` is not a {what}.", hint)
        return wanted

    def require_used(self, first: Node) -> None:
        """`first` is where the first stroke has got to."""
        club, aim, stroke = self._wanted[ClubChoice], self._wanted[AimChoice], first.stroke
        if club and club != stroke.club:
            hint = f"Choose {stroke.club}." if stroke.club else "Leave --club out."
            raise refusal("bad-stance", f"`{club}` is not a club that can be picked there.", hint)
        if aim and not stroke.aim and (stroke.reading or not stroke.strokes.board):
            raise refusal("bad-stance", "That stroke is not aimed.", "Leave --aim out.")


def _stroke(chooser: _Chooser, node: Node, made: Sequence[_Made]) -> ExplainedStroke:
    hole, stroke = chooser.hole, node.stroke
    move = next((choice for choice, _, _ in made if isinstance(choice, MoveChoice)), None)
    done = node if isinstance(node, Done) else None
    changed = [each for each in done.lasting if each not in stroke.start.lasting] if done else []
    return ExplainedStroke(
        lines_read(node),
        cost=move.cost if move else done.cost if done else None,
        reaches=str(done.to.place) if done and done.to and not hole.strokes.board else None,
        moves=_moves(hole, move) if move else [],
        choices=[_choice(chooser, *each) for each in made if each[0] is not move],
        flight=lines_in_flight(node),
        retaken=bool(done and done.retaken),
        shot=_shot(move, done.shot) if move and done and done.shot and not done.retaken else None,
        changed=_standing(hole.rules, tuple(changed), dice=False),
    )


def _choice(chooser: _Chooser, choice: Choice, picked: Option, taken: int) -> ChoiceMade:
    hole = chooser.hole
    values = dict[Option, float](
        zip(choice.options, hole.option_values(choice, taken), strict=True)
    )
    more = {option: value - values[picked] for option, value in values.items() if option != picked}
    others = [(_option(choice, option), 0 if isnan(x) else x) for option, x in more.items()]
    others.sort(key=lambda each: round(each[1], 7))
    words = _option(choice, picked)
    if isinstance(choice, MayChoice):
        words = f"{words.removesuffix(' it')} {offer_words(choice.line, Wording(hole.rules.dice))}"
    return ChoiceMade(words, bool(chooser.given(choice, taken)), others)


def _option(choice: Choice, option: Option) -> str:
    if isinstance(choice, MayChoice):
        return "take it" if option else "decline it"
    return f"the {spoken(str(option))}" if isinstance(choice, ClubChoice) else f"aim {option}"


def _moves(hole: GeneralHole, move: MoveChoice) -> list[PricedMove]:
    """A counter that is still to be spent counts as what it would have saved later in the round."""
    start, best = move.stroke.start, hole.pick(move)
    lasting = tuple(each for each in move.reading.kept if each[0] in hole.rules.lasting)
    values = dict(zip(move.options, hole.option_values(move), strict=True))
    settled = hole.spent(start, 0, lasting)
    return [
        PricedMove(
            shot.as_typed,
            landing_name(move.board, shot),
            shot_outcome(move.board, start.square, shot),
            None if isinf(values[shot]) else values[shot] - settled,
        )
        for shot in sorted(move.distinct(), key=lambda each: (each != best, round(values[each], 7)))
    ]


def _shot(move: MoveChoice, shot: Shot) -> str:
    board = move.board
    drift = drift_words(board, shot, move.reading)
    to = f"to {square_name(*shot.lands)}" if shot.lands in board.grid else "off the map"
    outcome = shot_outcome(board, move.stroke.start.square, shot)
    cost = counted(move.cost + shot.penalty + shot.putts, "stroke")
    played = capitalised(shot.as_typed) + f", {drift}," * bool(drift)
    return f"{played} {to}: {outcome}. That counts {cost}."


def _standing(rules: HoleRules, lasting: Showing, *, dice: bool = True) -> str:
    showing = [each for each in rules.showing(lasting) if dice or each[0] in rules.counters]
    return listed(f"{name} is {face}" for name, face in showing)
