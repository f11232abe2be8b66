"""Playing a round: starting one, and going through it a question at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from golfc.analysis.survey import Survey
from golfc.describe.commentary import Commentary
from golfc.describe.strokes import shot_outcome
from golfc.describe.wording import face_words, spoken
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.model import Frozen
from golfc.play.group import Group, Skill
from golfc.play.needs import ClubPicked, Moved, Need, NeedClub, NeedDie, NeedMove, Play, Thrown
from golfc.play.round import Round
from golfc.play.saved import RoundWriter
from golfc.play.summary import RoundResult, round_result
from golfc.players.computer import automatic_play
from golfc.rules.flight import Shot
from golfc.rules.geometry import square_name
from golfc.scoring.formats import EntryError
from golfc.workbench import seed_or_new
from golfc.workbench.entries import Entries

if TYPE_CHECKING:
    from golfc.players.look_ahead import LookAhead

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


def look_ahead(survey: Survey, need: NeedClub | NeedMove) -> "LookAhead":
    # Boards need numpy, which a dice game must not wait for.
    from golfc.players.look_ahead import LookAhead

    return LookAhead(survey.plain_board_hole(need.turn.rules), need.view)


def offered_moves(survey: Survey, need: NeedMove, first: int) -> list[Shot]:
    """One move for each square aimed at. The best come `first`, but not so as to give a hint."""

    def evident(shot: Shot) -> tuple[bool, int, int, float]:
        return not shot.holed, shot.putts, shot.penalty, need.view.board.from_cup(shot.rests)

    if len(moves := sorted(need.node.distinct(), key=evident)) <= first:
        return moves
    costs = dict(look_ahead(survey, need).move_costs(need))
    best = sorted(moves, key=lambda shot: round(costs[shot], 7))[:first]
    return sorted(moves, key=lambda shot: shot not in best)


class Question(Frozen):
    """What a round waits for. `kind` is `die`, `club` or `move`."""

    kind: str
    hole: int
    player: str
    strokes: int
    lie: str
    square: str | None
    die: str | None
    # Each answer that may be given, with what it means in words.
    options: dict[Answer, str]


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
        return Question(
            kind=kind,
            hole=turn.hole + 1,
            player=self._group.competition.entrants[turn.player].name,
            strokes=turn.strokes,
            lie=turn.lie,
            square=square_name(*turn.view.position.square) if turn.view else None,
            die=need.die.name if isinstance(need, NeedDie) else None,
            options={answer: words for answer, (words, _) in options.items()},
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
            raise refusal("bad-argument", f"{option!r} is not one of the question's `options`.")
        events, commentary = self._round.feed(play), Commentary(self._group)
        return [line.strip() for event in events for line in commentary.tell(event) if line]

    def hint(self) -> dict[Answer, float]:
        """The options of a choice, the best first, each with the strokes left on average."""
        need = self._round.need
        if need is None or isinstance(need, NeedDie):
            return {}
        ahead = look_ahead(self._group.survey, need)
        if isinstance(need, NeedClub):
            return dict(ahead.club_costs(need.node))
        return {shot.as_typed: cost for shot, cost in ahead.move_costs(need)}

    def undo(self) -> None:
        """Takes back the last answer, if there is one."""
        self._round.rewind(max(len(self._round.log) - 1, 0))

    def save(self) -> str:
        """The text of a saved round."""
        return RoundWriter(self._group).text()


def _options(need: Need) -> tuple[str, dict[Answer, tuple[str, Play]]]:
    match need:
        case NeedDie(die=die):
            faces = need.node.weights
            return "die", {f: (face_words(die, f), Thrown(die=die.name, face=f)) for f in faces}
        case NeedClub():
            return "club", {club: (spoken(club), ClubPicked(club=club)) for club in need.clubs}
        case NeedMove(view=view):
            return "move", {
                shot.as_typed: (
                    f"{square_name(*shot.lands)}: "
                    + shot_outcome(view.board, view.position.square, shot),
                    Moved(direction=shot.direction, distance=shot.distance),
                )
                for shot in need.node.distinct()
            }
        case _:
            assert_never(need)
