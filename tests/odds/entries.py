import re
from collections import Counter
from fractions import Fraction

import pytest

from golfc.odds.result import Margin
from golfc.play.round import line_up
from golfc.scoring.entries import default_names
from golfc.scoring.formats import FORMATS
from golfc.scoring.standing import Standing
from tests.helpers import CASES, ROOT


def _courses(*folders):
    files = sorted(path for folder in folders for path in folder.glob("*.golf"))
    return [path for path in files if re.search("(?im)^course ", path.read_text("utf-8-sig"))]


_LARGE = ("chart-hills", "hex-nine", "pencil-eighteen", "yardage-eighteen")
# The cases with choices play the same games as these.
_LARGE_EXAMPLES = ("honeycomb", "jotter", "long-acre")
COURSES = [
    path for path in _courses(ROOT / "examples", CASES / "good") if path.stem not in _LARGE_EXAMPLES
]
WITH_CHOICES = [
    pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * (path.stem in _LARGE))
    for path in _courses(CASES / "choices" / "good", CASES / "aim" / "good")
]


def entered(survey, format, handicaps, tees=(), golfers=()):
    names = default_names(len(handicaps))
    return line_up(survey, FORMATS[format], names, handicaps, tees, golfers=golfers)


def scored(competition, cards):
    """The chance of each outcome, from every card with its weight, scored as a played round is."""
    found, total = Counter(), 0
    for rows, weight in cards:
        standing = Standing(competition, rows)
        total += weight
        winners = standing.winners()
        for side in range(len(competition.sides)):
            outcome = "lose" if side not in winners else "win" if len(winners) == 1 else "halve"
            found[side, outcome] += weight
        found["level"] += weight * (len(standing.leaders()) > 1)
        if len(competition.sides) == 2:
            found[Margin.of_standing(standing)] += weight
    return {key: Fraction(weight, total) for key, weight in found.items() if weight}


def figures(odds):
    sides = range(len(odds.competition.sides))
    found = {(side, name): w for side in sides for name, w in odds.outcomes(side).items()}
    found |= {"level": odds.tally.level, **dict(odds.results)}
    return {key: weight for key, weight in found.items() if weight}


def assert_near(tally, odds):
    for name in ("wins", "halves"):
        for times, weight in zip(getattr(tally, name), getattr(odds.tally, name), strict=True):
            chance = odds.chance(weight)
            error = (chance * (1 - chance) / tally.total) ** 0.5
            assert abs(times / tally.total - chance) <= 4 * error + 1 / tally.total


def corridor(rules=""):
    """Two short holes of a board game in which no line mentions `ball`, unless `rules` does."""
    return f'''
        game strip {{
          die a = 1, 2, 2; terrain fairway = "."; terrain water = "~"
          from any {{ move a }}
          onto water {{ add 1, replay }}
          {rules}
        }}
        course "Strip" {{
          game strip; tees back, front
          board {{
            map """
              1.~2..A
            """
            tee one = "1"; tee two = "2"; green end = "A"
          }}
          hole 1..2 {{ tee one, two; green end }}
        }}
    '''
