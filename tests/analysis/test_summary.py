import csv
import io
import json
from fractions import Fraction

import pytest

import golfc as api
from golfc.analysis.scores import round_half_up
from golfc.analysis.survey import derive_indexes
from tests.helpers import CASES

BOXED = CASES / "good" / "boxed.golf"
HERON = CASES / "good" / "heron-creek.golf"


def test_figures_of_the_boxed_hole():
    hole = api.analyze(api.load(BOXED)).holes[0]
    weights = dict(zip(range(2, 10), (54, 189, 177, 240, 215, 77, 16, 4), strict=True))
    variance = sum(w * (s - Fraction(1144, 243)) ** 2 for s, w in weights.items()) / 972
    assert hole.standard_deviation == pytest.approx(float(variance) ** 0.5)
    assert hole.under_par == 1 / 4
    # Exactly a quarter score 3 or better, so the 25th percentile is 3 and not 4.
    assert hole.percentiles == {5: 2, 25: 3, 50: 5, 75: 6, 95: 7}
    assert hole.hazards == pytest.approx(
        {"out-of-bounds": 1 / 6, "water": 4 / 6 / 6, "bunker": 4 / 6 * 4 / 6 * 2 / 6 / 6}
    )


def test_nines_add_up_to_the_round():
    analysis = api.analyze(api.load(BOXED))
    assert [(nine.name, nine.par, nine.mean_exact) for nine in analysis.nines] == [
        ("Out", 36, "1144/27"),
        ("In", 36, "1144/27"),
    ]
    assert sum(map(Fraction, analysis.round.distribution_exact.values())) == 1
    assert analysis.round.standard_scratch_score == 2288 / 27


def test_derived_index_breaks_near_ties_by_hole_number():
    assert derive_indexes([0.5, 0.5 + 1e-8, 0.6, -1]) == [2, 3, 1, 4]
    assert derive_indexes(range(18)) == [*range(17, 0, -2), *range(18, 0, -2)]


def test_golf_rounds_a_half_up():
    assert [round_half_up(mean) for mean in (2.5, 3.5, 4.499, 4.5 - 1e-13)] == [3, 4, 4, 5]


def test_the_api_checks_a_course_that_was_changed_by_hand():
    course = api.load(BOXED)
    changed = course.model_copy(update={"holes": course.holes[1:]})
    with pytest.raises(api.GolfError, match="Hole 1 is missing"):
        api.analyze(changed)
    assert api.analyze(course.model_copy(update={"holes": course.holes[:9]})).round.par == 36


def test_the_api_names_the_tee_sets():
    course = api.load(HERON)
    assert api.analyze(course, tee="RED").round.par == 37
    with pytest.raises(api.GolfError, match="Did you mean yellow"):
        api.analyze(course, tee="yelow")


def test_load_raises_the_diagnostics():
    with pytest.raises(api.GolfError) as raised:
        api.load(CASES / "bad" / "uncovered-throw.golf")
    assert [(d.code, d.line, d.column) for d in raised.value.diagnostics] == [
        ("uncovered-throw", 3, 3)
    ]


def test_a_hole_in_full_has_golf_words_fractions_and_odds(golfc):
    lines = golfc("analyse", BOXED, "--hole", 1, "--break", 6).stdout.splitlines()
    eagle = next(line for line in lines if "eagle" in line).split()
    assert eagle[-6:] == ["5.6%", "1", "in", "18", "5.6%", "1/18"]
    assert "Breaking 6 (5 or better): 67.9%, 1 in 1.47" in lines


def test_breaking_a_score_in_json(golfc):
    result = json.loads(golfc("analyze", BOXED, "--json", "--break", 72).stdout)
    assert result["breaking"]["72"] == pytest.approx(result["round"]["under_par"])


def test_csv_holds_the_figures_and_no_formula(golfc):
    text = 'course "C" { game indoor-golf; hazards water; hole 1 "=1+1" { par 4; yards 300 } }'
    hole, whole = csv.DictReader(io.StringIO(golfc("analyze", "-", "--csv", input=text).stdout))
    assert (hole["name"], hole["metres"], whole["hole"]) == ("'=1+1", "274", "round")
    assert float(hole["chance_of_2"]) == 1 / 18


def test_a_missing_hole_is_refused(golfc):
    result = golfc("analyze", BOXED, "--hole", 19)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "holes 1 to 18" in result.stderr
