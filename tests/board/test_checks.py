"""What `check` says about a board, and where it points."""

import pytest

from golfc import limits
from tests.board.courses import course_text
from tests.helpers import diagnostics_of

ONE_STEP = "from any { move 1 }"
ONE_WAY = "from sand { move 0 }\n"


def only(code, text):
    (found,) = [found for found in diagnostics_of(text) if found.code != "dead-line"]
    assert found.code == code
    return found


def codes(text):
    return [found.code for found in diagnostics_of(text)]


def test_a_walled_in_cup_is_reported_once_on_the_first_hole_with_the_cup_marked():
    found = only("unreachable-cup", course_text("1.TA", holes="hole 1..3 { tee one; green one }"))
    assert found.span.text.startswith("hole 1")
    assert [label.span.text for label in found.others] == ["A"]
    assert "holes 2 and 3" in found.message
    assert "D1 cannot be reached from the tee at A1" in found.message


def test_a_cup_that_is_only_likely_names_the_square_that_can_trap_the_ball():
    found = only("unreachable-cup", course_text("1sA", ONE_WAY + "die d = d2\nfrom any { move d }"))
    assert "for certain" in found.message
    assert "B1" in found.message
    assert [label.span.text for label in found.others] == ["A", "s"]


def test_a_pocket_is_underlined_in_the_map():
    found = only("pocket", course_text("ss1A", ONE_WAY + "from any { move 1 or 2 }"))
    assert (found.severity, found.span.text) == ("warning", "s")
    assert "A1 and B1" in found.message


def test_a_pocket_that_no_ball_can_enter_is_not_reported():
    assert codes(course_text(".T1A")) == []


def test_a_pocket_may_be_one_only_for_a_kept_club():
    game = """clubs wood, putter
        choose club once on green
        from sand when club is putter { forbidden }
        from any { move 1 }"""
    assert "once the putter is kept" in only("pocket", course_text("1sgA", game)).message


@pytest.mark.parametrize(("par", "warns"), [(2, True), (3, False), (4, True)])
def test_a_par_a_stroke_from_the_mean_is_warned_of(par, warns):
    text = course_text("1..A", ONE_STEP, holes=f"hole 1 {{ tee one; green one; par {par} }}")
    assert codes(text) == ["odd-par"] * warns
    assert all("par 3" in found.hint for found in diagnostics_of(text))


def test_a_fault_in_the_lines_counts_only_where_a_ball_can_get_to():
    game = "from tee, fairway, green { move 1 }\nonto trees { forbidden }"
    assert "uncovered-throw" not in codes(course_text("sT1.A", game))
    assert codes(course_text("s.1.A", game)) == ["uncovered-throw"]


@pytest.mark.parametrize("place", ["onto sand", "over sand", "onto ball"])
def test_a_missing_fact_on_the_ground_is_found(place):
    game = f"from any {{ move 1 or 2 }}\n{place} {{ when yards > 9 -> add 1 }}"
    assert codes(course_text("1s.A", game)) == ["missing-fact"]


def test_a_line_for_a_terrain_out_of_reach_is_dead():
    game = ONE_STEP + "\nonto trees { forbidden }\nonto water { add 1 }"
    assert codes(course_text("~.1AT", game)) == ["dead-line"]
    assert codes(course_text("T~.1A", game)) == []
    assert codes(course_text("~T1A", game)) == ["dead-line"]


@pytest.mark.parametrize("trigger", ["over", "onto"])
def test_a_line_for_other_balls_can_be_dead(trigger):
    def dead(lines):
        game = "from any { move 1 or 2 }\nonto water { forbidden }\n"
        game += f"{trigger} ball {{\n{lines}\n}}"
        return [
            (found.code, found.span.text) for found in diagnostics_of(course_text("1s.A~", game))
        ]

    assert dead("when lie is sand -> add 1\nforbidden") == []
    for line in ("when lie is water -> add 1", "when hole is 2 -> add 1"):
        assert dead(line) == [("dead-line", line)]
    shadowed = "when lie is sand -> add 1"
    assert dead(f"when lie is not green -> forbidden\n{shadowed}") == [("dead-line", shadowed)]


def test_a_line_for_a_lie_that_only_another_ball_leads_to_is_not_dead():
    game = """from any { move 1 or 2 }
        onto ramp { slide east }
        onto ball { when lie is ramp -> add 1; forbidden }"""
    assert codes(course_text("1^..A", game)) == []


@pytest.mark.parametrize(
    ("rule", "idle"),
    [
        ("onto water { add 2, drop back }", True),
        ("cup catches 0", True),
        ("onto water { add 1, drop back }", False),
        ("onto ball { play on }", False),
        ("from tee { add 1 }", False),
        ("cup catches 1", False),
        ("pick up at 9", False),
    ],
)
def test_a_rule_that_changes_nothing_is_warned_of(rule, idle):
    text = course_text("1.~A", rules=f"rule local {{ {rule} }}", course="rules local")
    assert ("idle-rule" in codes(text)) == idle


@pytest.mark.parametrize(("squares", "expected"), [(500, []), (501, ["hole-too-long"])])
def test_the_limit_on_the_mean_is_exact(squares, expected):
    assert codes(course_text(["1" + "." * (squares - 1) + "A"], ONE_STEP)) == expected


def test_a_long_thin_board_is_played_near_the_cup_and_refused_far_from_it():
    assert codes(course_text(["1.A" + "." * 30_000], ONE_STEP)) == []
    assert codes(course_text(["1" + "." * 30_000 + "A"], ONE_STEP)) == ["hole-too-long"]


def test_a_board_of_water_is_carried_or_refused():
    assert codes(course_text(["1~~", "~~~", "~~A"])) == []
    assert codes(course_text(["1~~", "~~A"])) == ["unreachable-cup"]


def test_a_hole_that_is_almost_never_holed_is_too_long():
    game = "die a, b = 1..1000\nfrom any { when a is 1 and b is 1 -> move 1; otherwise -> move 2 }"
    assert "500" in only("hole-too-long", course_text("1A.", game)).message


def test_a_square_that_is_almost_never_left_is_refused():
    game = """die a, b, c = 1..1000
        from sand { when a is 1 and b is 1 and c is 1 -> move 1; otherwise -> move 0 }
        from tee { when a is 1 and b is 1 and c is 1 -> move 1; otherwise -> move 2 }"""
    assert "1,000,000 strokes" in only("board-too-hard", course_text("1sA", game)).message


def test_too_many_moves_are_refused_before_any_is_made():
    text = course_text(["1A" + "." * 30_000], "die d = 1..1000\nfrom any { move d }")
    found = only("board-too-hard", text)
    assert f"{limits.BOARD_MOVES:,}" in found.message
    assert found.span.text.startswith("hole 1")


def test_a_solve_stops_when_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(limits, "BOARD_STEPS", 100_000)
    assert "100,000 steps" in only("board-too-hard", course_text("1....A")).message


def test_a_board_at_the_size_limit_is_solved():
    rows = ["1" + "." * 499, *["." * 500] * 498, "." * 499 + "A"]
    assert codes(course_text(rows, "from any { move 1 }")) == []
