import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfc.analysis import throws
from golfc.analysis.scores import ExactScores, FloatScores, exact_total, fraction_text, total_of
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.check.warnings import warn
from golfc.compiler import compile_source
from golfc.diagnostics import Source
from tests.analysis.brute_force import BruteForce, UnsoundError
from tests.analysis.random_rules import random_course
from tests.helpers import survey_of
from tests.plain import Plain, lines_of

TWENTY = [f"die{n}" for n in "abcdefghijklmnopqrst"]


def fractions(scores):
    return {score: Fraction(weight, scores.total) for score, weight in scores.weights.items()}


def one_hole(lines, dice="die d = d6", hole=""):
    text = f'game g {{ {dice}\n {lines} }}\ncourse "C" {{ game g; hole 1 {{ par 3; {hole} }} }}'
    return survey_of(text).hole(1)


def check_against_plain(survey, number):
    hole, plain = survey.hole(number), Plain(survey.strokes(survey.rules(number)), exact=True)
    scores, met = plain.follow(
        watched=lambda leaf: any("water" in w.hazards for w in lines_of(leaf))
    )
    assert fractions(hole.scores) == scores
    assert hole.bites["water"] == pytest.approx(met)


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_analysis_agrees_with_brute_force_and_the_plain_solver_on_random_rules(seed):
    check_random_rules(seed)


def check_random_rules(seed):
    compiled = compile_source(Source("random.golf", random_course(random.Random(seed))))
    assert compiled.diagnostics == []
    survey = Survey(compiled.course)
    for hole in compiled.course.holes:
        codes = [fault.code for fault in prove(survey, [hole.number])]
        try:
            expected = BruteForce(compiled.course, hole).scores()
        except UnsoundError as unsound:
            assert unsound.args[0] in codes or "loop-without-pick-up" in codes
        else:
            assert codes == []
            assert fractions(survey.hole(hole.number).scores) == expected
            check_against_plain(survey, hole.number)
    if not prove(survey):
        assert {fault.severity for fault in warn(survey)} <= {"warning"}


@pytest.mark.parametrize(
    ("lines", "mean"),
    [
        ("\n".join(f"when {d} > 4 -> add 1" for d in TWENTY) + "\nholed in 1", 1 + Fraction(20, 3)),
        (f"add 1, holed in {' + '.join(TWENTY)} - 20", 51),
        (
            f"when {' or '.join(f'{d} is 6' for d in TWENTY)} -> holed in 1; holed in 2",
            1 + Fraction(5, 6) ** 20,
        ),
        (f"holed in min({', '.join(TWENTY)})", sum(Fraction(n, 6) ** 20 for n in range(1, 7))),
    ],
    ids=["lines", "sum", "or", "min"],
)
@pytest.mark.parametrize("kept", ["", " per hole"])
def test_twenty_dice_read_in_turn_take_little_work(lines, mean, kept):
    dice = "\n".join(f"die {name}{kept} = d6" for name in TWENTY)
    hole = one_hole(f"from tee {{ {lines} }}", dice)
    assert hole.scores.mean_exact == mean
    assert hole.rules.book.budget.left > 2_950_000


def test_a_hazard_that_can_bite_twice_counts_once():
    lines = """hazards water; pick up at 100
        from tee { when d is 1 and has water -> tee in 2; holed in 1 }"""
    assert one_hole(lines, hole="hazards water").bites == {"water": pytest.approx(1 / 6)}


def test_every_hazard_is_watched_however_many_there_are():
    names = [f"h{n}" for n in range(1, 11)]
    lines = "\n".join(f"when d <= {n} and has h{n} -> add 1" for n in range(1, 11))
    listed = f"hazards {', '.join(names)}"
    hole = one_hole(f"{listed}; from tee {{ {lines}; holed in 1 }}", "die d = d10", listed)
    assert hole.bites == {f"h{n}": pytest.approx(n / 10) for n in range(1, 11)}


@pytest.mark.parametrize(("holes", "size"), [(5, 10), (12, 10**150)], ids=["int", "decimal"])
def test_packed_totals_agree_with_plain_sums(holes, size):
    dice = random.Random(1)
    parts = [
        ExactScores.reduced({s: dice.randint(1, size) for s in dice.sample(range(1, 16), 6)})
        for _ in range(holes)
    ]
    expected = Counter({0: 1})
    for part in parts:
        before, expected = expected, Counter()
        for total, weight in before.items():
            for score, times in part.weights.items():
                expected[total + score] += weight * times
    assert exact_total(parts).weights == expected


def test_long_tails_add_up_as_plain_sums_do():
    even = FloatScores(dict.fromkeys(range(1, 20_001), 1 / 20_000), 10_000.5)
    total = total_of([even, even]).chances
    assert (min(total), max(total)) == (2, 40_000)
    assert [total[s] * 20_000**2 for s in (2, 20_001, 39_999)] == pytest.approx([1, 20_000, 2])


@pytest.mark.slow
def test_fractions_may_be_longer_than_python_prints():
    survey = survey_of("""
        game g { die d = 1..997; pick up at 100; from tee { when d is 1 -> holed in 1; tee in 1 } }
        course "Long" { game g; hole 1..16 { par 4 } }""")
    chances = summarise(survey).round.distribution_exact
    assert chances[16] == f"1/{997**16}"
    assert chances[1600] == fraction_text(996 ** (99 * 16), 997 ** (99 * 16))
    assert len(chances[1600]) > 2 * 4300


def test_holes_that_share_the_start_of_a_throw_score_as_they_do_alone(monkeypatch):
    for cost in ("_COSTLY", "_PER_STEP", "_PER_STATE"):
        monkeypatch.setattr(throws, cost, 0)
    resume, skipped = throws.Checkpoints.resume, []
    monkeypatch.setattr(
        throws.Checkpoints, "resume", lambda *a: skipped.append(resume(*a)) or skipped[-1]
    )
    for seed in range(25):
        text = random_course(random.Random(seed))
        text = text.replace("par 3; hazards water, bunker", "par 2; hazards water")
        course = compile_source(Source("random.golf", text)).course
        together = Survey(course)
        if not prove(together):
            assert together.hole(3).scores == Survey(course).hole(3).scores
    assert sum(steps > 3 for steps in skipped) > 5


def test_holes_share_their_throws_where_their_facts_give_the_same_answers():
    def survey_with(lines):
        holes = [f"hole {n} {{ par 4; yards {y} }}" for n, y in enumerate((410, 450, 300), 1)]
        text = f"""game g {{ die d = d6; from tee {{ {lines}; holed in 4 }} }}
            course "C" {{ game g; {"; ".join(holes)} }}"""
        return Survey(compile_source(Source("a.golf", text)).course)

    asking = survey_with("when yards > 400 and d > 3 -> add 1")
    assert asking.hole(1) is asking.hole(2)
    assert [asking.hole(n).mean for n in (1, 2, 3)] == [4.5, 4.5, 4]
    counting = survey_with("when yards > 400 and d > 3 -> add yards / 50")
    assert [counting.hole(n).mean for n in (1, 2, 3)] == [8, 8.5, 4]
    comparing = survey_with("when yards / 75 > d -> add 1")
    assert [6 * (comparing.hole(n).mean - 4) for n in (1, 2, 3)] == pytest.approx([4, 5, 3])
    failing = survey_with("when 1 / (yards - 450) > 5 -> add 1")
    assert [bool(failing.hole(n).counterexamples) for n in (1, 2, 3)] == [False, True, False]
