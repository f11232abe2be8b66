"""Figures that can be worked out on paper."""

from math import inf, isnan

import pytest

from golfc.rules.stroke import Position
from tests.board.courses import course_text, hole_of
from tests.helpers import CASES, survey_of

ONE_STEP = "from any { move 1 }"


def test_a_corridor_of_one_square_is_a_geometric_wait():
    hole = hole_of(course_text("1A"))
    assert hole.mean == pytest.approx(36 / 19, abs=1e-9)
    for score, chance in hole.scores.chances.items():
        assert chance == pytest.approx(19 / 36 * (17 / 36) ** (score - 1), rel=1e-9)
    assert 0 <= 1 - sum(hole.scores.chances.values()) < 1e-12


def test_a_slow_hole_that_wanders_is_still_right_to_nine_places():
    # Only a 1 leaves the odd squares, and from either of them it reaches the cup.
    game = "die d = 1..499\nfrom any { when d is 1 -> move 1\notherwise -> move 2 }"
    hole = hole_of(course_text("1A.", game))
    assert hole.mean == pytest.approx(499, abs=1e-9, rel=0)
    chances = hole.scores.chances
    assert chances[5000] == pytest.approx((498 / 499) ** 4999 / 499, rel=1e-9)
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)


def test_a_small_risk_of_a_very_slow_square_is_counted_in_full():
    game = """die a = 1..1000
        die b = 1..20
        from sand { when a is 1 and b is 1 -> move 3; otherwise -> move 0 }
        from tee { when a is 1 -> move 2; otherwise -> move 5 }"""
    hole = hole_of(course_text("1TsTTA", game + "\nonto trees { forbidden }"))
    assert hole.mean == pytest.approx(1 + 20_000 / 1000, abs=1e-9, rel=0)


def test_pick_up_caps_the_figures_but_not_the_par():
    survey = survey_of(course_text("1......A", ONE_STEP, course="pick up at 3"))
    hole = survey.hole(1)
    assert (hole.scores.chances, hole.mean, survey.par(1)) == ({3: 1}, 3, 7)


def test_ties_go_to_the_shortest_move_and_then_clockwise_from_north():
    hole = hole_of(course_text("1. .A", "directions 4\n" + ONE_STEP))
    assert hole.likely_route() == [(0, 0), (0, 1), (1, 1)]
    hole = hole_of(course_text("1..A", "from any { move 1 or 2 }"))
    assert hole.routes() == [((0, 0), (0, 1), 1), ((0, 1), (0, 3), 1)]
    assert hole.visits_grid.tolist() == [[1, 1, 0, 0]]


def test_ties_go_to_the_first_club():
    game = "clubs long, short\nfrom any { when club is long -> move 2; otherwise -> move 1 }"
    hole = hole_of(course_text("1..A", game))
    assert [hole.policies.best.club_at(Position((0, c))) for c in range(3)] == [
        "long",
        "long",
        "short",
    ]


def test_best_play_keeps_off_a_square_with_any_risk_of_being_stuck():
    game = """die d = 1..1000
        from sand { when d is 1 -> move 2; otherwise -> move 3 }
        from bank { move 0 }
        from any { move 1 or 2 }
        onto water { add 50 }
        onto ramp { add 50 }
        onto fairway { forbidden }"""
    hole = hole_of(
        course_text(".T 1~ s^ .^ v^ A^", game + "\ndirections 4\nonto trees { forbidden }")
    )
    grid = hole.to_go_grid
    assert (grid[2, 0], grid[4, 0], grid[5, 0]) == (inf, inf, 0)
    assert isnan(grid[0, 1])
    assert hole.mean == 4 + 3 * 50


def test_the_grid_has_no_club_kept_and_to_go_can():
    hole = hole_of(course_text("1..ggggA"))
    assert hole.to_go((0, 0), "putter") == pytest.approx(7)
    assert hole.to_go_grid[0, 0] == hole.mean < hole.to_go((0, 0), "driver")


def test_hazards_and_costly_terrains_bite():
    game = """hazards wind
        die d = d4
        from tee { when has wind and d is 1 -> add 1 }
        from tee { when d <= 3 -> move 1; otherwise -> move 2 }
        from any { move 1 }
        onto sand, water { add 1 }"""
    hole = hole_of(course_text("1s.A~", game, course="hazards wind"))
    assert hole.bites == pytest.approx({"wind": 1 / 4, "sand": 3 / 4, "water": 0})


def test_holes_share_a_solve_when_they_share_a_green_and_rules():
    parkland = survey_of((CASES / "good" / "parkland.golf").read_text())
    assert len({parkland.hole(number).solution for number in range(1, 10)}) == 4
    game = "from any { move min(par, 3) }"
    holes = "\n".join(f"hole {n} {{ tee one; green one; par {p} }}" for n, p in enumerate("232", 1))
    survey = survey_of(course_text("1.....A", game, holes=holes))
    assert [survey.hole(number).mean for number in (1, 2, 3)] == [3, 2, 3]
    assert survey.hole(1).solution is survey.hole(3).solution


def test_the_casual_player_goes_round_a_wall_and_putts():
    hole = hole_of(
        course_text(
            "1TA .Tg ...",
            "directions 4\nover trees { forbidden }\nonto trees { forbidden }\n" + ONE_STEP,
        )
    )
    assert hole.casual.distribution == {6: 1}
    hole = hole_of(course_text("1gggggA"))
    assert hole.policies.casual.club_at(Position((0, 1))) == "putter"
    assert hole.policies.best.club_at(Position((0, 1))) == "driver"


SHY = "die d = d2\nfrom tee { move 2 * d - 1 }\nonto water { add 1 }\n" + ONE_STEP


def test_the_casual_player_who_will_not_pay_a_penalty_can_get_stuck():
    hole = hole_of(course_text("1.s~A", SHY))
    assert hole.playable
    assert (hole.casual.mean, hole.casual.stuck) == (None, pytest.approx(0.5))


def test_a_casual_player_who_is_stuck_picks_up():
    casual = hole_of(course_text("1.s~A", SHY, course="pick up at 9")).casual
    assert casual.distribution == pytest.approx({3: 0.5, 9: 0.5})
    assert (casual.mean, casual.stuck) == pytest.approx((6, 0.5))
