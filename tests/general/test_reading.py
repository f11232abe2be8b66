"""What counters, choices, aim and flight mean, by figures that can be worked out on paper."""

from fractions import Fraction

import pytest
from pytest import approx

import golfc
from golfc.advice import advise
from golfc.analysis.general.problem import CASUAL
from golfc.analysis.summary import summarise
from golfc.check.examine import examine
from golfc.diagnostics import Source
from golfc.rules.geometry import square_called, square_name
from golfc.rules.stroke import Done, Position
from tests.helpers import CASES, diagnostics_of, survey_of
from tests.plain import expand, play_of


def dice(game, course="", holes="hole 1 { par 3 }"):
    return f'game g {{ die d, e = 1, 3\n{game} }}\ncourse "C" {{ game g\n{course}\n{holes} }}'


def board(rows, game, course=""):
    terrains = 'terrain grass = "."; terrain sand = "s"; terrain trees = "T"'
    rows = "\n".join(rows.split())
    hole = f'hole 1 {{ map """\n{rows}\n""" }}'
    return (
        f'game g {{ die d = 1, 2; {terrains}\n{game} }}\ncourse "C" {{ game g\n{course}\n{hole} }}'
    )


def mean(text):
    return Fraction(golfc.analyze(golfc.loads(text)).round.mean_exact)


SETTLE = "may holed in 2; holed in d"
ONE = "counter n per round = 1\n"


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        # Unseen, the die is worth 2. Seen, a 3 is traded for a 2.
        (f"from tee {{ {SETTLE} }}", "2"),
        (f"from tee {{ throw d; {SETTLE} }}", "3/2"),
        (f"from tee {{ when par is 3 or d is 1 -> add 0; {SETTLE} }}", "2"),
        (f"from tee {{ when d is 1 or par is 3 -> add 0; {SETTLE} }}", "3/2"),
        (f"from tee {{ when par in (3, d) -> add 0; {SETTLE} }}", "3/2"),
        (f"from tee {{ when 0 * d is 0 -> add 0; {SETTLE} }}", "3/2"),
        ("from tee { may rethrow d; holed in d }", "3/2"),
        # A line that is not paid for throws nothing, and lets `otherwise` apply.
        (f"counter n = 0\nfrom tee {{ may spend n, rethrow d; {SETTLE} }}", "2"),
        (
            "counter n = 0\nfrom tee { when par is 3 -> spend n; otherwise -> add 4; holed in 1 }",
            "5",
        ),
        ("from tee { when par is 3 -> may add 2; otherwise -> add 1; holed in 1 }", "2"),
        # A retake counts nothing, and the dice are fresh, but not those of the hole.
        (ONE + "from tee { add d; may spend n, retake; holed in 0 }", "3/2"),
        (ONE + "die h per hole = 1, 3\nfrom tee { add h; may spend n, retake; holed in 0 }", "2"),
        ("counter n = 1\nfrom tee { spend n; green in 1 }\nfrom green { holed in 1 + n }", "3"),
        ("from tee { holed in 5 + -7 / 2 }", "1"),
        ("die a, b = up, down\nfrom tee { when a is b -> holed in 1; holed in 2 }", "3/2"),
        ("die a = b, b, c\ndie b = c, c\nfrom tee { when a is b -> holed in 1; holed in 4 }", "2"),
        # The pick-up makes the gamble the better club.
        ("clubs safe, bold\nfrom tee { when club is safe -> holed in 4; holed in d * d }", "4"),
        (
            "clubs safe, bold; pick up at 5\n"
            "from tee { when club is safe -> holed in 4; holed in d * d }",
            "3",
        ),
    ],
)
def test_one_dice_hole(game, expected):
    assert mean(dice(game)) == Fraction(expected)


def test_a_mulligan_is_kept_for_the_hole_where_it_is_worth_more():
    game = ONE + "from tee { may spend n, rethrow d; holed in d * hole * hole }"
    holes = golfc.analyze(golfc.loads(dice(game, holes="hole 1..2 { par 3 }"))).holes
    assert [hole.mean_exact for hole in holes] == ["2", "6"]


def test_the_weather_moves_every_hole_together():
    game = "die sky per round = 1, 3\nfrom tee { holed in sky }"
    found = golfc.analyze(golfc.loads(dice(game, holes="hole 1..18 { par 3 }")))
    assert found.round.distribution_exact == {18: "1/2", 54: "1/2"}
    assert [nine.distribution_exact for nine in found.nines] == [{9: "1/2", 27: "1/2"}] * 2


def test_after_a_hole_reads_the_score_on_the_card():
    game = "counter last per round = 0; pick up at 5\nafter hole { last counts as score }\n"
    game += "from tee { when hole is 1 -> holed in 9; holed in last - 1 }"
    assert mean(dice(game, holes="hole 1..2 { par 3 }")) == 9


def test_par_and_index_are_the_first_golfers():
    text = board("1...A", "from any { move d or 1 }", "golfers fit, slow")
    course = golfc.loads(text + "\nrule fit { cup catches 1 }\nrule slow { from any { add 1 } }")
    fit, slow = (golfc.analyze(course, golfer=name) for name in (None, "Slow"))
    assert (fit.golfer, slow.golfer) == ("fit", "slow")
    assert fit.round.par == slow.round.par == 3
    assert slow.round.mean == approx(2 * fit.round.mean)
    with pytest.raises(golfc.GolfError, match="no golfer called slwo"):
        golfc.analyze(course, golfer="slwo")


def test_the_casual_player_passes_over_a_small_gain():
    game = "die x = 1, 1, 1, 1, 2\nfrom tee { may holed in 1; holed in x }\n"
    for text, behind in [(game, 0.2), (game.replace("1, 2", "1, 6"), 0)]:
        hole = survey_of(dice(text)).hole(1)
        assert hole.casual.mean - hole.mean == approx(behind)
        assert hole.pick(hole.strokes.start(hole.strokes.tee), 0, CASUAL) == (not behind)


def results(rows, game, move, start=None):
    """Where a move ends, with the strokes and the chance. Every `may` is declined."""
    examined = examine(Source("t.golf", board(rows, f"{game}\nfrom any {{ move 3 or 1 }}")))
    strokes = examined.survey.strokes(examined.survey.rules(1))
    at = strokes.tee if start is None else Position(square_called(start), strokes.tee.lasting)
    way, far = move.split()
    choice = strokes.start(at)
    if (shot := choice.shot(way, int(far))) is None:
        return None
    found = {}
    for chance, done in play_of(expand(choice.then(shot)), lambda node, plays: plays[0]):
        assert isinstance(done, Done)
        key = (square_name(*done.to.square) if done.to else "holed", done.cost)
        found[key] = found.get(key, 0) + chance
    return found


TREES = "over trees { rethrow d; when d is 1 -> drop back }"
EDGE = "onto outside { add 1, drop back }"


@pytest.mark.parametrize(
    ("rows", "game", "move", "expected"),
    [
        ("1TT..A", TREES, "east 3", {("A1", 1): 0.5, ("B1", 1): 0.25, ("D1", 1): 0.25}),
        # A die keeps its face, and a look passes over a line that needs one with none.
        (
            "1TT..A",
            "over trees { when d is 1 -> forbidden }",
            "east 3",
            {("A1", 1): 0.5, ("D1", 1): 0.5},
        ),
        ("1TT..A ......", "over trees { forbidden }", "east 3", None),
        ("1TT..A", "over trees { may forbidden }", "east 3", {("D1", 1): 1}),
        ("A.1.", "", "east 3", None),
        ("A.1.", "onto any { add 1, holed in 1 }", "east 3", None),
        ("A.1.", EDGE, "east 3", {("D1", 2): 1}),
        ("A.1.", "onto outside { add 1 }", "east 3", None),
        ("A.1..", "onto outside { slide west }", "east 3", {("E1", 1): 1}),
        ("A.1.", "onto outside { slide west }", "east 3", {("C1", 1): 1}),
        # The path leaves the map and comes back.
        (
            "A.1.",
            "from tee { drift -2 turning 0 }\nover outside { add 1 }",
            "east 3",
            {("D1", 4): 1},
        ),
        ("1.... ...A.", "from tee { drift 1 turning 2 }", "east 3", {("holed", 1): 1}),
        (
            "1..A. .....",
            "cup catches 1\nfrom tee { drift 1 towards south }",
            "east 3",
            {("holed", 1): 1},
        ),
        ("1..A. .....", "from tee { drift 1 towards south }", "east 3", {("D2", 1): 1}),
        ("1s. ..A", "onto sand { slide turning d }", "east 1", {("holed", 1): 0.5, ("B2", 1): 0.5}),
        # Column B sits half a cell lower.
        ("1... .... ...A", "directions 6", "south-east 3", {("D2", 1): 1}),
        ("1... .... ...A", "directions 6", "north-east 1", None),
    ],
)
def test_one_flight(rows, game, move, expected):
    assert results(rows, game, move) == expected


def test_the_aim_comes_before_the_throw():
    rows, lines = "..... .1.A. .....", "drift d - 1 turning 2; move 2 or 1"
    seen, blind = (board(rows, f"from any {{ {aim}{lines} }}") for aim in ("", "aim; "))
    assert survey_of(blind).mean() > survey_of(seen).mean() + 0.01


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (
            dice(
                'from tee { may "Lay up" green in 1; holed in 3 }\n'
                "from green { when d > 1 -> holed in 1 }"
            ),
            "uncovered-throw",
            'when d is 1. The ball gets there like this: from the tee, the player takes "Lay up"',
        ),
        (
            dice(ONE + "from tee { spend n, holed in 1 }", holes="hole 1..2 { par 3 }"),
            "uncovered-throw",
            "On hole 2, no line says where the ball goes from the tee when n is still 0",
        ),
        (
            dice(
                ONE + "clubs a, b\n"
                "from tee { when club is b -> holed in 1; when n is 0 -> forbidden }"
            ),
            "uncovered-throw",
            "with the a when n is still 1",
        ),
        (dice("clubs a, b\nfrom tee { forbidden }"), "no-club", "every club is `forbidden`"),
        (
            dice("clubs a, b\nfrom tee { may forbidden; holed in 1 }"),
            "forbidden-by-die",
            "a choice",
        ),
        (dice("from tee { may tee in 1; holed in 1 }"), "loop-without-pick-up", "the player takes"),
        (dice("from tee { may holed in 0; holed in 1 }"), "score-under-one", "can score 0"),
        (dice("from tee { may add 1; holed in 1 }"), "idle-choice", "never takes"),
        (dice("counter n per hole = yards\nfrom tee { holed in n }"), "missing-fact", "`yards`"),
        (dice("pick up at 8 / (par - 3)\nfrom tee { holed in 1 }"), "out-of-range", "by zero"),
        (
            dice(ONE + "after hole { n counts as 6 / (score - 1) }\nfrom tee { holed in d }"),
            "divide-by-zero",
            "after the hole, score is 1",
        ),
        (
            dice(ONE + "from tee { throw d; may n counts as n + 1, retake; holed in d }"),
            "too-many-positions",
            "The counter `n`",
        ),
        (
            dice(
                ONE + "die x = d100\nfrom tee { n counts as n + x; holed in 1 }",
                "",
                "hole 1..9 { par 3 }",
            ),
            "too-many-positions",
            "The counter `n`",
        ),
        (
            dice(
                "counter n per hole = 0; pick up at 5\n"
                "from tee { may n counts as 1; when n is 1 -> tee in 1; holed in 9 }"
            ),
            "endless-loop",
            "again and again",
        ),
        (
            board(
                "1.s.A",
                "counter n per hole = 0; die x = d40\n"
                "onto sand { when x is 1 -> n counts as n - 1 }\nfrom any { move d or 1 }",
            ),
            "too-many-positions",
            "The counter `n`",
        ),
        (
            board("1.s.A", "onto sand { may retake }\nfrom any { move d }"),
            "endless-retake",
            "for ever",
        ),
        (
            board("1.s.A", "onto sand { add 1 / (d - 1) }\nfrom any { move d }"),
            "divide-by-zero",
            "d is 1",
        ),
        (board("1..A", "from any { drift 501 turning 1; move d }"), "past-limit", "500 squares"),
        (
            board("1s.A", "from sand { forbidden }\nfrom any { aim; move d }\nover sand { add 0 }"),
            "unreachable-cup",
            "it may get stuck for good, as it would at B1",
        ),
        (board("s1.A", "from sand { forbidden }\nfrom any { aim; move 1 }"), "pocket", "at A1"),
    ],
)
def test_what_check_finds(text, code, words):
    [found] = [each for each in diagnostics_of(text) if each.code == code]
    assert words in found.message


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("from any { n counts as n * 2 }", "min(n + 1, 3)"),
        ("from any { n counts as n + 9; add n }", "min(n + 1, 3)"),
        ("onto sand { n counts as n - 1 }", "max(n - 1, 0)"),
    ],
)
def test_a_runaway_counter_is_blamed_at_its_declaration(lines, words):
    text = board("1.s.A", f"\ncounter n per hole = 1\n{lines}\nfrom any {{ move d }}")
    [found] = diagnostics_of(text)
    assert str(found).startswith(f"{found.file}:3:9: error")
    assert "counter `n`" in found.message
    assert words in found.hint


def test_a_built_in_counter_that_runs_away_is_blamed_on_the_authors_line():
    text = "rule r { from any {\nmulligans counts as mulligans + 1 } }\n"
    text += 'course "C" { game pencil-golf; rules r; hole 1 { map """\n1..A\n""" } }'
    [found] = diagnostics_of(text)
    assert str(found).startswith(f"{found.file}:2:1: error[too-many-positions]")


def test_a_counter_that_takes_a_dies_name_is_one_mistake():
    text = 'course "C" { game golf-dice; rules r; hole 1 { par 4; hazards bunker } }\n'
    text += "rule r { counter red = 1 }"
    assert [found.code for found in diagnostics_of(text)] == ["name-clash"]


def test_a_board_that_takes_hundreds_of_strokes_is_solved_as_closely():
    game = "die x = d100\nfrom any { aim; when x is 1 -> move 1; move 0 }"
    assert survey_of(board("1...A", game)).mean() == approx(400, abs=1e-9)


def test_an_edit_solves_only_the_holes_that_changed():
    def opened(last, earlier=None):
        text = board("1..A", "from any { aim; move d or 1 }")[:-1]
        text += f'\nhole 2 {{ map """\n{last}\n""" }} }}'
        return examine(Source("t.golf", text), earlier=earlier).survey

    before = opened("1.A")
    after = opened("1....A", before)
    assert after.hole(1) is before.hole(1)
    assert after.mean() == opened("1....A").mean() > before.mean()


def with_mulligans(middle, on_board):
    if not on_board:
        holes = f"hole 1 {{ par 3 }}; hole 2 {{ par {len(middle)} }}; hole 3 {{ par 4 }}"
        return dice(ONE + "from tee { add d * par; may spend n, retake; holed in 1 }", "", holes)
    text = board("1..A", ONE + "from any { throw d; may spend n, retake; move d or 1 }")[:-1]
    maps = {2: middle, 3: "1...A"}
    return text + "".join(f'\nhole {n} {{ map """\n{row}\n""" }}' for n, row in maps.items()) + "}"


@pytest.mark.parametrize("on_board", [False, True])
def test_an_edit_keeps_what_it_can_where_counters_last_the_round(on_board):
    def holes(survey):
        return [survey.hole(number) for number in (1, 2, 3)]

    before = examine(Source("t.golf", with_mulligans("1.A", on_board))).survey
    for middle in ("1....A", "1..A", "1...A"):
        text = with_mulligans(middle, on_board)
        after = examine(Source("t.golf", text), earlier=before).survey
        pairs = list(zip(holes(before), holes(after), strict=True))
        assert [old.problem is new.problem for old, new in pairs] == [True, False, True]
        assert pairs[2][0].solution is pairs[2][1].solution
        assert summarise(after, casual=True) == summarise(survey_of(text), casual=True)
        assert advise(after) == advise(survey_of(text))
        assert after.mean() != before.mean()
        before = after


@pytest.mark.parametrize("name", ["aim/good/hex-heath", "choices/good/chart-hills"])
def test_a_line_that_rules_a_club_out_is_not_dead(golfc, name):
    path = CASES / f"{name}.golf"
    assert "forbidden" not in golfc("check", path).stderr
