"""Fuzzers that hold a fast path against its plain twin, as the tests do on a few fixed seeds."""

from golfc.check.examine import examine
from golfc.diagnostics import Source
from golfc.odds import two_balls
from golfc.odds.forecast import played_from_tables, played_together
from tests.analysis import test_dice
from tests.board import courses as random_boards
from tests.board import test_against_plain as plain_boards
from tests.fuzzers.courses import built_in_course, random_game
from tests.fuzzers.sample import patience
from tests.general import test_against_plain, test_brute_force
from tests.odds.entries import entered

PLAIN_PATIENCE = 120


def _survey(sample, text):
    sample.write(".golf", text)
    with patience():
        return examine(Source("random.golf", text), warnings=False).survey


def solvers(sample):
    """The games of `choices` and `flights`, solved again by the plain solver or by brute force."""
    if (survey := _survey(sample, random_game(sample.rng))) is None:
        return "refused"
    course, rng = survey.course, sample.rng
    with patience(PLAIN_PATIENCE):
        if rng.random() < 0.5:
            test_against_plain.compare(survey)
        else:
            tee, golfer = (rng.choice(names or [None]) for names in (course.tees, course.golfers))
            test_brute_force.compare(course, tee, golfer)
    return "agreed"


def scans(sample):
    """The games of `dice` and `boards`, solved again by the plain solver."""
    sample.write(".golf", text := random_boards.random_course(sample.seed))
    with patience(PLAIN_PATIENCE):
        test_dice.check_random_rules(sample.seed)
        plain_boards.check_hole(random_boards.hole_of(text))
    return "agreed"


def blocking(sample):
    """Two balls in each other's way, played from tables and then by the round itself."""
    rng = sample.rng
    lines = ["onto ball { forbidden }", "over ball { forbidden }", "onto ball { add 1, drop back }"]
    blocks = "; ".join(rng.sample(lines, rng.randint(1, 2)))
    own = random_boards.random_course(sample.seed).replace("game own {", f"game own {{ {blocks}")
    survey = _survey(sample, rng.choice([own, built_in_course(rng, "living-room-golf")]))
    if survey is None:
        return "refused"
    format = rng.choice(["match", "medal", "skins", "foursomes"])
    competition = entered(survey, format, [0, 1] * (2 if format == "foursomes" else 1))
    if not two_balls.suits(survey, competition):
        return "refused"
    with patience():
        tables, engine = (
            [each.holes for each in play(survey, competition, 10, sample.seed, lambda rounds: None)]
            for play in (played_from_tables, played_together)
        )
    assert tables == engine
    return "agreed"
