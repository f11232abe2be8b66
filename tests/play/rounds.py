"""What the tests of play share."""

from functools import cache

from golfc.host.courses import open_course
from golfc.play.needs import Moved, Thrown
from golfc.play.round import Round, line_up
from golfc.scoring.formats import format_named
from tests.helpers import CASES, survey_of

GOOD = CASES / "good"

# One stroke of any length from 1 to 6, so that a test can put a ball where it likes.
STRAIGHT = """
game straight {
  die d = 1..6
  terrain fairway = "."
  terrain trees = "T"
  terrain water = "~"
  terrain pit = "x"
  directions 4
  from pit { move 0 }
  from any { move d }
  onto water { add 1, replay }
  onto trees, ball { forbidden }
  over trees, ball { forbidden }
}
"""


@cache
def case(name):
    return open_course(GOOD / f"{name}.golf").survey


def straight_course(*rows, holes=1, more=""):
    board = "\n".join(rows)
    return f'''{STRAIGHT}
    course "Test" {{
      game straight
      {more}
      board {{ map """\n{board}\n"""; tee t = "1"; green c = "A" }}
      hole 1..{holes} {{ tee t; green c; par 3 }}
    }}'''


def straight(*rows, **options):
    return survey_of(straight_course(*rows, **options))


def new_round(survey, players="A", format="medal", handicaps=(), tees=(), golfers=()):
    format = format_named(format)
    return Round(survey, line_up(survey, format, list(players), handicaps, tees, golfers=golfers))


def throw(round, *faces):
    return [e for face in faces for e in round.feed(Thrown(die=round.need.die.name, face=face))]


def hit(round, direction, distance):
    return throw(round, distance) + round.feed(Moved(direction=direction, distance=distance))


def up_next(round):
    return round.competition.entrants[round.need.turn.player].name
