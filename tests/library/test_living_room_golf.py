"""The published rules of Living Room Golf, and our readings, each on a board made to show it."""

from fractions import Fraction
from itertools import product

import pytest

from golfc.rules.board import BoardRules
from golfc.rules.flight import Hit, shot_of
from tests.helpers import survey_of

FACES = range(1, 7)


def survey(*rows):
    other = 'green other = "B"' if "B" in "".join(rows) else ""
    lines = "\n".join(rows)
    return survey_of(f'''course "C" {{ game living-room-golf
        board {{ map """\n{lines}\n"""\n tee one = "1"; green one = "A"; {other} }}
        hole 1 {{ tee one; green one; par 3 }} }}''')


def board(*rows):
    return BoardRules(survey(*rows).rules(1))


def stroke(lie, club, **faces):
    return board("1sgA").swing(lie, club).read(lambda die: faces[die.name])


def test_the_dice_give_their_total_either_one_or_their_difference():
    rules = board("1" + "." * 12 + "A")
    for a, b in product(FACES, FACES):
        chart = rules.swing("tee", "driver")
        distances = chart.read(lambda die, a=a, b=b: {"a": a, "b": b}[die.name]).distances
        moves = {far for far in distances if shot_of(rules, Hit((0, 0), "driver", "east", far))}
        assert moves == {a + b, a, b, abs(a - b)} - {0}


def test_eight_directions():
    rules = board("...", ".1.", "..A")
    assert (
        len({shot_of(rules, Hit((1, 1), "driver", way, 1)).rests for way in rules.directions}) == 8
    )


def test_sand_adds_a_die():
    assert [stroke("sand", "driver", a=1, b=1, trap=face).added for face in FACES] == [
        0,
        1,
        1,
        1,
        2,
        2,
    ]


def test_water_costs_two_and_drops_on_the_last_dry_square():
    shot = shot_of(board("1.~~.A"), Hit((0, 0), "driver", "east", 3))
    assert (shot.penalty, shot.rests) == (2, (0, 1))


def test_the_putter_moves_one_square_and_is_chosen_once_on_the_green():
    rules = board("1.gA")
    assert list(stroke("green", "putter").distances) == [1]
    assert rules.clubs_at((0, 1)) == ("driver",)
    assert rules.clubs_at((0, 2)) == ("driver", "putter")
    assert rules.clubs_at((0, 2), kept="driver") == ("driver",)


@pytest.mark.parametrize(
    ("row", "balls", "legal"),
    [("1.T.", [], [1]), ("1...", [(0, 2)], [1]), ("1.B.", [], [1, 3]), ("1...", [], [1, 2, 3])],
)
def test_trees_balls_and_other_greens(row, balls, legal):
    rules = board(row, "...A")
    assert [
        n for n in (1, 2, 3) if shot_of(rules, Hit((0, 0), "driver", "east", n, balls))
    ] == legal


def test_the_ball_must_stop_on_the_cup_and_a_stroke_with_no_move_counts():
    # 19 throws in 36 offer a 1, and nothing else is a move.
    assert survey("1A").mean() == pytest.approx(Fraction(36, 19))
    assert not shot_of(board("1A."), Hit((0, 0), "driver", "east", 2)).holed
