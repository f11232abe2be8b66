"""Playing a round: starting one, and going through it a question at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, assert_never

from golfc.analysis.survey import Survey
from golfc.describe.commentary import Commentary
from golfc.describe.strokes import landing_name, offer_words, shot_outcome, so_far_words
from golfc.describe.wording import capitalised, face_words, spoken
from golfc.diagnostics import GolfError, refusal
from golfc.english import listed
from golfc.model import Frozen
from golfc.play.group import Group, Skill
from golfc.play.needs import (
    Need,
    NeedAim,
    NeedChoice,
    NeedClub,
    NeedDie,
    NeedMay,
    NeedMove,
    Play,
    Thrown,
    play_of,
    standing_at,
)
from golfc.play.round import Round
from golfc.play.saved import RoundWriter
from golfc.play.summary import RoundResult, round_result
from golfc.players.computer import automatic_play
from golfc.players.general import GeneralLookAhead
from golfc.rules.flight import Shot
from golfc.rules.geometry import square_name
from golfc.rules.stroke import Option
from golfc.scoring.formats import EntryError
from golfc.workbench import seed_or_new
from golfc.workbench.entries import Entries

Answer = int | str


def start_round(
    survey: Survey,
    entries: Entries,
    seed: int | None = None,
    *,
    real_dice: bool = False,
    plain_dice: bool = False,
    computer: Sequence[str] = (),
    casual: Sequence[str] = (),
) -> Group:
    """`computer` and `casual` name the players who are not people. Raises `EntryError`."""
    competition = entries.competition(survey, 1)
    names = [entrant.name for entrant in competition.entrants]
    skills: dict[str, Skill | None] = {name.casefold(): None for name in names}
    for place, name in enumerate([*computer, *casual]):
        if name.casefold() not in skills:
            raise EntryError(f"{name!r} is not one of the --players: {listed(names)}.")
        skills[name.casefold()] = "best" if place < len(computer) else "casual"
    round, computers = Round(survey, competition), tuple(skills.values())
    return Group(round, seed_or_new(seed), computers, real_dice or plain_dice, plain_dice)


class Hint(NamedTuple):
    """A choice's options, the best first, each with the strokes left on average."""

    costs: Sequence[tuple[Option, float]]
    # For how long the other balls are taken to stay where they are, if they matter.
    among_balls: Literal["hole", "stroke"] | None


def hint_for(survey: Survey, need: NeedChoice) -> Hint:
    if need.turn.solved:
        general = GeneralLookAhead(need)
        return Hint(
            general.costs(), "hole" if general.plan else "stroke" if general.balls else None
        )
    # Boards need numpy, which a dice game must not wait for.
    from golfc.players.look_ahead import LookAhead

    assert isinstance(need, NeedClub | NeedMove)
    ahead = LookAhead(survey.plain_board_hole(need.turn.rules), need.view)
    costs = ahead.club_costs(need.node) if isinstance(need, NeedClub) else ahead.move_costs(need)
    return Hint(costs, "hole" if ahead.held_up else "stroke" if ahead.balls else None)


class Landing(Frozen):
    """One way for a stroke to end. `lie` is None once the ball is holed, and so is `square`."""

    square: str | None
    lie: str | None
    # All that the stroke costs, penalties included. One that is `retaken` costs nothing.
    strokes: int
    retaken: bool
    chance: float
    # The lasting counters, as the stroke leaves them.
    counters: dict[str, int]


def scatter_of(need: NeedChoice, option: Option) -> list[Landing]:
    """Where the ball may end, the likeliest first, with best play for the rest of the stroke.

    It is empty in a game that has only clubs and moves, where a move is picked after all the luck.
    """
    if not need.turn.solved:
        return []
    rules, chances = need.turn.rules, defaultdict[tuple[Any, ...], float](float)
    for end, chance in GeneralLookAhead(need).scatter(option).items():
        square, lie = None, end.place
        if isinstance(end.place, tuple):
            square, lie = square_name(*end.place), need.view.board.terrain(end.place)
        counters = tuple(each for each in rules.showing(end.lasting) if each[0] in rules.counters)
        chances[square, lie, end.strokes, end.retaken, counters] += chance
    landings = [
        Landing(square=square, lie=lie, strokes=cost, retaken=again, chance=p, counters=dict(left))
        for (square, lie, cost, again, left), p in chances.items()
    ]
    return sorted(landings, key=lambda landing: -round(landing.chance, 12))


def offered_moves(survey: Survey, need: NeedMove, first: int) -> list[Shot]:
    """One move for each square aimed at. The best come `first`, but not so as to give a hint."""

    def evident(shot: Shot) -> tuple[bool, int, int, float]:
        ends = shot.rests if shot.certain else shot.lands
        return not shot.holed, shot.putts, shot.penalty, need.view.board.from_cup(ends)

    if len(moves := sorted(need.node.distinct(), key=evident)) <= first:
        return moves
    costs = dict(hint_for(survey, need).costs)
    best = sorted(moves, key=lambda shot: round(costs[shot], 7))[:first]
    return sorted(moves, key=lambda shot: shot not in best)


class Question(Frozen):
    """What a round waits for. `kind` is `die`, `club`, `may`, `aim` or `move`."""

    kind: str
    hole: int
    player: str
    strokes: int
    lie: str
    square: str | None
    die: str | None
    # Each answer that may be given, with what it means in words.
    options: dict[Answer, str]
    # What a `may` line is called, if it has a label.
    label: str | None
    # The ball's lasting counters, and the lasting dice that have been thrown.
    counters: dict[str, int]
    showing: dict[str, Answer]
    # What the stroke has shown so far that no answer has yet told.
    so_far: str


class LiveRound:
    """A round that goes on by one answer at a time."""

    def __init__(self, group: Group) -> None:
        self._group, self._round = group, group.round

    @property
    def question(self) -> Question | None:
        """None once the round is over."""
        if (need := self._round.need) is None:
            return None
        turn, (kind, options) = need.turn, _options(need)
        standing = standing_at(need)
        return Question(
            kind=kind,
            hole=turn.hole + 1,
            player=self._group.competition.entrants[turn.player].name,
            strokes=turn.strokes,
            lie=turn.lie,
            square=square_name(*turn.view.position.square) if turn.view else None,
            die=need.die.name if isinstance(need, NeedDie) else None,
            options={answer: words for answer, (words, _) in options.items()},
            label=need.label if isinstance(need, NeedMay) else None,
            counters={name: int(n) for name, n in standing.items() if name in turn.rules.counters},
            showing={name: face for name, face in standing.items() if name in turn.rules.dice},
            so_far=so_far_words(need),
        )

    @property
    def result(self) -> RoundResult:
        return round_result(self._group)

    def answer(self, option: Answer | None = None) -> list[str]:
        """Returns what came of it, in words. With no option, the seed or the computer answers."""
        if (need := self._round.need) is None:
            raise refusal("bad-argument", "The round is over, so there is nothing to answer.")
        if option is None:
            play = automatic_play(self._group, need)
        elif type(option) in (int, str) and option in (options := _options(need)[1]):
            play = options[option][1]
        else:
            raise _not_an_option(option)
        events, commentary = self._round.feed(play), Commentary(self._group)
        return [line.strip() for event in events for line in commentary.tell(event) if line]

    def hint(self) -> dict[Answer, float]:
        """The options of a choice, the best first, each with the strokes left on average."""
        need = self._round.need
        if need is None or isinstance(need, NeedDie):
            return {}
        return {
            answer_for(option): cost for option, cost in hint_for(self._group.survey, need).costs
        }

    def scatter(self, option: Answer) -> list[Landing]:
        """Where the ball may end after that option of a choice, the likeliest first."""
        need = self._round.need
        if need is None or isinstance(need, NeedDie):
            return []
        if type(option) is not str or option not in (offered := _offered(need)):
            raise _not_an_option(option)
        return scatter_of(need, offered[option])

    def undo(self) -> None:
        """Takes back the last answer, if there is one."""
        self._round.rewind(max(len(self._round.log) - 1, 0))

    def save(self) -> str:
        """The text of a saved round."""
        return RoundWriter(self._group).text()


def _not_an_option(option: object) -> GolfError:
    return refusal("bad-argument", f"{option!r} is not one of the question's `options`.")


def answer_for(option: Option) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return option.as_typed if isinstance(option, Shot) else option


def _offered(need: NeedChoice) -> dict[str, Option]:
    options = need.node.distinct() if isinstance(need, NeedMove) else need.node.options
    return {answer_for(option): option for option in options}


def _options(need: Need) -> tuple[str, dict[Answer, tuple[str, Play]]]:
    if isinstance(need, NeedDie):
        die = need.die
        return "die", {f: (face_words(die, f), Thrown(die=die.name, face=f)) for f in need.weights}
    offered = _offered(need).items()
    return _kind(need), {a: (_words(need, option), play_of(need, option)) for a, option in offered}


def option_words(need: NeedChoice) -> dict[Answer, str]:
    return {answer: _words(need, option) for answer, option in _offered(need).items()}


def _kind(need: NeedChoice) -> str:
    match need:
        case NeedClub():
            return "club"
        case NeedMay():
            return "may"
        case NeedAim():
            return "aim"
        case NeedMove():
            return "move"
    assert_never(need)


def _words(need: NeedChoice, option: Option) -> str:
    if isinstance(option, Shot):
        board, start = need.view.board, need.view.position.square
        return f"{landing_name(board, option)}: {shot_outcome(board, start, option)}"
    if isinstance(need, NeedMay):
        label, offer = need.label, offer_words(need)
        return "Play on" if not option else f"{label}: {offer}" if label else capitalised(offer)
    return spoken(str(option)) if isinstance(need, NeedClub) else str(option)
