"""Reads a saved round, by playing its throws and choices again under its own course's rules."""

import re
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from golfc.analysis.survey import Survey
from golfc.check.examine import examine_compiled, require_course
from golfc.compiler.compiled_file import course_from_data
from golfc.compiler.data.data_file import read_json
from golfc.diagnostics import Fault, FieldPath, GolfError, Source, refusal
from golfc.play.group import Group
from golfc.play.needs import IllegalPlayError
from golfc.play.round import Round, line_up
from golfc.play.saved import FORMAT, KIND, RoundRecord, SavedTurn
from golfc.scoring.competition import Competition
from golfc.scoring.formats import EntryError, format_named
from golfc.scoring.handicaps import as_written

# A compiled course at its largest, and the longest of rounds.
ROUND_BYTES = 64 * 1024 * 1024
_MARK = re.compile(rf'"kind"\s*:\s*"{KIND}"')
_MOST_SHOWN = 5


def is_saved_round(source: Source) -> bool:
    return source.text.lstrip().startswith("{") and _MARK.search(source.text) is not None


def read_round(source: Source) -> Group:
    if not is_saved_round(source):
        message = f"{source.name} is {'not a saved round' if source.text.strip() else 'empty'}."
        hint = "Give a file that `golfc play COURSE --save FILE` wrote."
        raise refusal("not-a-round", message, hint, source.name)
    try:
        return _Reader(source).group()
    except GolfError as error:
        if error.diagnostics[0].code == "newer-round":
            raise
        message = f"The saved round {source.name} is damaged, and has been left as it is."
        hint = "Mend it in a text editor, or go back to a copy."
        closing = refusal("damaged-round", message, hint, source.name).diagnostics
        # A round cannot be compiled again, as a course can.
        causes = (
            replace(cause, hint=None) if "compile" in (cause.hint or "") else cause
            for cause in error.diagnostics[:_MOST_SHOWN]
        )
        raise GolfError([*causes, *closing]) from None


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source, self.document = source, read_json(source)
        assert isinstance(self.document.data, dict)
        self.data: dict[str, Any] = self.document.data
        # Some editors add this, to find the schema by.
        self.data.pop("$schema", None)

    def group(self) -> Group:
        self._require_known_format()
        record = self._record()
        compiled = course_from_data(self.data.get("course"), self.source)
        survey = require_course(examine_compiled(compiled, warnings=False)).survey
        round = Round(survey, self._competition(record, survey), record.edition)
        for place, turn in enumerate(record.turns):
            self._replay(turn, round, ("turns", place))
        self._compare_scores(record, round)
        computers = tuple(player.computer for player in record.players)
        return Group(round, record.seed, computers, record.real_dice, record.plain_dice)

    def _error(self, *faults: Fault) -> GolfError:
        return GolfError(self.document.diagnose(faults))

    def _impossible(self, message: str, at: FieldPath) -> GolfError:
        return self._error(Fault("impossible-round", message, at))

    def _require_known_format(self) -> None:
        if type(given := self.data.get("format")) is int and given > FORMAT:
            message = f"This round is in a newer format than this golfc reads, which is {FORMAT}."
            raise self._error(Fault("newer-round", message, ("format",), "Upgrade golfc."))

    def _record(self) -> RoundRecord:
        try:
            return RoundRecord.model_validate({k: v for k, v in self.data.items() if k != "course"})
        except ValidationError as error:
            from golfc.compiler.data.schema import schema_faults

            if faults := schema_faults(self.data, "round"):
                raise self._error(*faults) from None
            at = error.errors()[0]["loc"][:4]
            raise self._impossible("This is not a value that the field can hold.", at) from None

    def _competition(self, record: RoundRecord, survey: Survey) -> Competition:
        names = [player.name for player in record.players]
        handicaps = [as_written(player.handicap) for player in record.players]
        tees = [player.tee for player in record.players]
        golfers = [player.golfer for player in record.players]
        at = ("format_of_play",)
        try:
            format = format_named(record.format_of_play)
            at = ("players",)
            return line_up(survey, format, names, handicaps, tees, record.allowance, golfers)
        except EntryError as error:
            raise self._impossible(str(error), at) from None
        except GolfError as error:
            raise self._impossible(error.diagnostics[0].message, at) from None

    def _replay(self, turn: SavedTurn, round: Round, at: FieldPath) -> None:
        for place, play in enumerate(turn.plays):
            if round.need is None:
                raise self._impossible("The round is over before this.", (*at, "plays", place))
            hole = round.need.turn.hole + 1
            player = round.competition.entrants[round.need.turn.player].name
            if (turn.hole, turn.player) != (hole, player):
                raise self._impossible(f"Here it is {player}'s turn, on hole {hole}.", at)
            try:
                round.feed(play)
            except IllegalPlayError as error:
                message = f"In {player}'s turn on hole {hole}, {error}."
                raise self._impossible(message, (*at, "plays", place)) from None

    def _compare_scores(self, record: RoundRecord, round: Round) -> None:
        if len(record.scores) != len(round.scores):
            raise self._impossible("There must be one row of scores for each ball.", ("scores",))
        for ball, (saved, played) in enumerate(zip(record.scores, round.scores, strict=True)):
            if list(saved) != played:
                hole = [*(a == b for a, b in zip(saved, played, strict=False)), False].index(False)
                given = played[hole] if hole < len(played) else "no score"
                name = round.competition.balls[ball].name
                message = f"The turns give {given} for {name} on hole {hole + 1}, unlike this card."
                raise self._impossible(message, ("scores", ball, hole))
