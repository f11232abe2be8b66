"""The limits multiply. Each of these files once took minutes or gigabytes."""

import json
import tracemalloc

import numpy as np
import pytest

from golfc import limits
from golfc.analysis.summary import summarise
from golfc.printing.board_view import View
from golfc.printing.report.heat import heat
from golfc.printing.typeset import MOST_ENTRIES
from golfc.rules.geometry import Grid
from tests.helpers import ROOT, diagnostics_of, survey_of
from tests.limits.capped import refusal, works
from tests.limits.courses import board, dice, each, field, lengths, saved, tee_sets

pytestmark = pytest.mark.slow

ALL_DIFFERENT = {"course": tee_sets(12), "holes": lengths(144, 12)}


def balanced(depth, join, leaf):
    """Wide but not deep."""
    half = leaf if depth == 1 else balanced(depth - 1, join, leaf)
    return f"({half} {join} {half})"


def names(count):
    return each(count, "h{}".format, ", ")


# Little here is a throw of the dice, and all of it is work.
LABORIOUS = {
    "a long sum": dice(f"holed in 1 + {balanced(8, '-', 'yards')}", **ALL_DIFFERENT),
    "a long pick-up": dice(game=f"pick up at 9 + {balanced(8, '-', 'yards')}", **ALL_DIFFERENT),
    "a long condition": dice(
        f"when {balanced(8, 'or', 'has green fast')} or yards > a -> holed in 1",
        game="greens fast",
        **ALL_DIFFERENT,
    ),
    "hazards": dice(
        game=f"hazards {names(500)}",
        course=f"{tee_sets(12)}\nhazards {names(500)}",
        holes=ALL_DIFFERENT["holes"],
    ),
    "rules": dice(
        before=each(500, "rule h{} {{ }}".format),
        course=f"{tee_sets(12)}\nrules {names(500)}",
        holes=ALL_DIFFERENT["holes"],
    ),
}


@pytest.mark.parametrize("name", LABORIOUS)
def test_all_work_on_the_lines_counts_against_the_budget(name, monkeypatch):
    monkeypatch.setattr(limits, "DICE_STEPS", 100_000)
    assert [found.code for found in diagnostics_of(LABORIOUS[name])] == ["too-much-work"]


def test_all_the_lines_chances_share_a_budget(monkeypatch, golfc):
    monkeypatch.setattr(limits, "DICE_STEPS", 10_000)
    lies = each(200, lambda i: f"from l{i} {{ l{i + 1} in 1 }}")
    course = saved(dice("l0 in 1", game=f"{lies}\nfrom l200 {{ holed in 1 }}"))
    assert golfc("analyze", course).exit_code == 0
    assert "too-much-work" in golfc("explain", course, "--hole", 1).stderr


def test_a_long_game_under_many_sets_of_rules():
    course = dice(
        f"holed in 1 + {balanced(13, '-', 'par')}",
        before=each(144, "rule h{} {{ }}".format),
        holes=each(144, lambda i: f"hole {i + 1} {{ par 4; rules h{i} }}"),
    )
    assert f"limit of {limits.PARTS_CHECKED:,}" in refusal("check", saved(course))


def test_thousands_of_lines_that_never_apply():
    course = dice(each(3_000, lambda i: f"when a is {6 + i % 2} -> add 1") + "\nholed in 1")
    assert "dead-line" in works("check", saved(course))


@pytest.mark.parametrize(("field", "limit"), [("games", 100), ("rules", limits.PARTS_CHECKED)])
def test_a_compiled_file_with_thousands_of_games_or_listings(field, limit):
    course = dice(course="rules r", before="rule r { }", holes=lengths(144, 1))
    model = json.loads(works("compile", saved(course)))
    model[field] += [{"name": "r"}] * 14_000
    assert f" {limit:,}." in refusal("check", saved(json.dumps(model), "course.json"))


def test_fractions_too_long_to_reduce():
    course = dice(
        "when b > 1 -> rethrow b\n" * 300 + "when b > 1 -> holed in 1\nholed in 2",
        game="die b = 1..100",
        holes="hole 1..144 { par 4 }",
    )
    assert "for fractions so long" in refusal("check", saved(course))


def test_fractions_longer_than_python_will_print():
    course = dice("when b > 560 -> holed in 1\ntee in 1", game="die b = 100d10; pick up at 60")
    exact = json.loads(works("analyze", saved(course), "--json"))["round"]["mean_exact"]
    assert len(exact) > 2 * 4_300


def test_the_worth_of_too_many_hazards():
    listing = f"hazards {names(limits.IMPACTS + 1)}"
    course = saved(dice(game=listing, course=listing))
    assert f"limit is {limits.IMPACTS}" in refusal("analyze", course, "--impact")


@pytest.mark.parametrize(
    "course",
    [
        dice().replace("Test", "n" * 400_000),
        dice(course='note "Again."\n' * MOST_ENTRIES),
        dice("l0 in 1", game=each(600, lambda i: f"from l{i} {{ l{i + 1} in 1 }}")).replace(
            "l600 in", "holed in"
        ),
        dice(game=f"hazards {names(99)}", course=f"hazards {names(99)}", holes=lengths(144, 1)),
    ],
    ids=["title", "notes", "charts", "symbols"],
)
def test_too_much_to_print(course):
    assert f"limit is {MOST_ENTRIES:,}" in refusal("card", saved(course), "--kit", "-o", "kit.pdf")


def test_a_board_covered_in_tees():
    signs = each(4_000, lambda i: chr(0x4E00 + i), "")
    rows = ["1A" + "." * 78, *(signs[i : i + 80] for i in range(0, len(signs), 80))]
    tees = each(len(signs), lambda i: f'tee t{i} = "{signs[i]}"')
    works("report", saved(board(rows).replace("tee one =", f"{tees}\ntee one =")), "-o", "a.html")


def test_every_hole_and_tee_set_on_a_board_full_of_pockets():
    rows = ["1" + "." * 98 + "A", *["T" * 100, ".T" * 50] * 50]
    game = 'terrain wood = "T"; onto wood { forbidden }; die a = d3; from any { move a or 1 }'
    course = board(rows, game, course=tee_sets(12), holes="hole 1..144")
    assert "144 holes" in works("check", saved(course))


def test_long_flights_over_ground_with_many_lines():
    game = f"die a = 1..200; from any {{ move 1 or a }}; over grass {{ {'add 0;' * 1_500} }}"
    course = saved(board(["1" + "." * 200 + "A"], game))
    assert json.loads(works("simulate", course, "--rounds", 99, "--json"))["mean"] > 1


def test_holes_with_tails_of_millions_of_strokes():
    game = (
        "die a = 1..1000; from tee { when a is 1 -> move 1; move 2 }\n"
        "from grass { when a is 1 -> move 1; add 100, move 0 }"
    )
    course = saved(board(["1.A"], game, holes="hole 1..144"))
    assert f"limit of {limits.SCORE_SPAN:,}" in refusal("analyze", course)


def test_a_map_of_a_long_thin_board_is_no_larger_than_the_board():
    tracemalloc.start()
    picture = heat(np.arange(1.0, 24_001).reshape(1, -1), View.whole(Grid(1, 24_000)))
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (picture.width, picture.height, most < 10_000_000) == (1, 1, True)


def test_chains_that_are_dropped_to_save_memory_give_the_same_figures(monkeypatch):
    course = (ROOT / "examples" / "hearthrug.golf").read_text("utf-8")
    kept = summarise(survey_of(course))
    monkeypatch.setattr("golfc.analysis.board.hole._EDGES_KEPT", 0)
    survey = survey_of(course)
    assert summarise(survey) == kept
    assert len(survey._solver.chains._chains) == 1


def test_all_the_holes_chances_share_a_budget(monkeypatch, golfc):
    monkeypatch.setattr(limits, "SCORE_STEPS", 50_000)
    result = golfc("analyze", saved(board(field(5, 5))))
    assert (result.exit_code, "limit of 50,000 steps" in result.stderr) == (1, True)


def test_fewer_rounds_of_a_very_long_course_are_simulated():
    course = dice("add 100\n" * 10 + "holed in a", holes="hole 1..100 { par 4 }")
    assert json.loads(works("simulate", saved(course), "--json"))["rounds"] == 1_000


def test_a_sum_of_hundreds_of_dice_is_thrown_at_once():
    course = saved(dice("when b > 1510 -> holed in 1\nholed in 2", game="die b = 999d2"))
    mean = json.loads(works("analyze", course, "--json"))["round"]["mean"]
    found = json.loads(works("simulate", course, "--seed", 1, "--json"))
    assert abs(found["mean"] - mean) < 4 * found["standard_error"]
