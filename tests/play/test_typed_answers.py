import pytest

from golfc.play.needs import Moved
from golfc.terminal.play.answers import SlipError, read_move, tidy
from golfc.terminal.play.dice import read_throw
from tests.helpers import survey_of
from tests.play.rounds import case, new_round, straight, throw


def faces(text, round):
    return [face for _, face in read_throw(tidy(text), round.need, plain=False)]


@pytest.mark.parametrize(
    ("text", "face"),
    [
        ("On Green", "on-green"),
        ("on_green", "on-green"),
        ("og", "on-green"),
        ("green", "on-green"),
        ("250", "yards-250"),
        ("250y", "yards-250"),
        ("300 yards.", "yards-300"),
        ("\ufeff“top”", "topped"),
        ("out", "outbound"),
        ("1", "on-green"),
        ("3", "yards-250"),
        ("６", "outbound"),
    ],
)
def test_short_forms_and_pips(text, face):
    assert faces(text, new_round(case("boxed"))) == [face]


@pytest.mark.parametrize("text", ["", "o", "yards", "7", "0", "25", "-250", "water", "top top"])
def test_a_slip_is_never_taken_for_a_face(text):
    with pytest.raises(SlipError):
        faces(text, new_round(case("boxed")))


def test_pips_count_repeated_faces_and_a_numbered_die_is_typed_as_its_number():
    round = new_round(case("boxed"))
    throw(round, "topped", "rough")
    assert [faces(pip, round)[0] for pip in "1245"] == ["holed", "on-green", "on-green", "short"]
    throw(round, "on-green")
    assert faces("3", round) == [3]
    with pytest.raises(SlipError, match="1 for 1-2, 2 for 3-5, 3 for 6"):
        faces("5", round)


def test_three_named_faces_go_twice_round_a_plain_die():
    text = """game g { die c = up, down, flat; from tee { when c is up -> holed in 1; holed in 2 } }
        course "T" { game g; hole 1 { par 4 } }"""
    round = new_round(survey_of(text))
    assert [faces(pip, round)[0] for pip in "123456"] == ["up", "down", "flat"] * 2


def test_2d6_is_typed_as_its_total_or_as_two_dice():
    text = (
        'game g { die t = 2d6; from tee { holed in t } }\ncourse "T" { game g; hole 1 { par 4 } }'
    )
    round = new_round(survey_of(text))
    assert [faces(typed, round) for typed in ("7", "3 4", "3+4", "6 and 6")] == [
        [7],
        [7],
        [7],
        [12],
    ]
    for slip in ("1", "13", "0 7", "1 2 3"):
        with pytest.raises(SlipError):
            faces(slip, round)


def test_dice_share_a_line_if_all_are_sure_to_be_read_or_it_is_a_whole_throw():
    round = new_round(case("pub"))
    assert faces("3, 5", round) == [3, 5]
    assert faces("3", round) == [3]
    with pytest.raises(SlipError, match="Only a, b"):
        faces("3 5 1 1 1 1", round)
    assert faces("3 5 1", round) == [3, 5, 1]
    throw(round, 3)
    with pytest.raises(SlipError, match="Only b is"):
        faces("5 1", round)


@pytest.fixture
def to_move():
    round = new_round(straight("1.....", "......", ".....A"))
    throw(round, 2)
    return round.need


@pytest.mark.parametrize("text", ["1", "*1", "C1", "c1", "e", "east 2", "2 E", "east2", "right"])
def test_ways_to_say_a_move(to_move, text):
    assert read_move(tidy(text), to_move, to_move.shots) == Moved(direction="east", distance=2)


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("3", "1 to 2"),
        ("E2", "put a space: e 2"),
        ("n", "no legal"),
        ("e 3", "east 2"),
        ("", "Type"),
    ],
)
def test_slips_in_a_move(to_move, text, slip):
    with pytest.raises(SlipError, match=slip):
        read_move(tidy(text), to_move, to_move.shots)
