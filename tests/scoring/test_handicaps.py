import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfc.scoring.entries import for_each_player, parse_handicaps, parse_players
from golfc.scoring.formats import FORMATS, EntryError
from golfc.scoring.handicaps import strokes_received, whole_handicap


@pytest.mark.parametrize(
    ("handicap", "strokes"),
    [(0, (0, 0, 0, 0)), (2, (0, 1, 0, 1)), (5, (1, 2, 1, 1)), (-1, (0, 0, -1, 0))],
)
def test_strokes_go_by_the_order_of_the_indexes(handicap, strokes):
    assert strokes_received(handicap, [9, 1, 17, 5]) == strokes


@given(st.integers(-60, 60), st.lists(st.integers(1, 18), min_size=1, unique=True))
def test_all_strokes_are_given_and_no_easier_hole_gets_more(handicap, indexes):
    strokes = strokes_received(handicap, indexes)
    by_index = [given for _, given in sorted(zip(indexes, strokes, strict=True))]
    assert sum(strokes) == handicap
    assert by_index == sorted(by_index, reverse=True)
    assert by_index[0] - by_index[-1] <= 1


def test_handicaps_as_typed():
    typed = parse_handicaps("0, 12.5,+2, -3,+2.5,12.4, Scratch,")
    assert list(map(float, typed)) == [0, 12.5, -2, -3, -2.5, 12.4, 0]
    assert list(map(whole_handicap, typed)) == [0, 13, -2, -3, -2, 12, 0]


@pytest.mark.parametrize("text", ["", "4,,5", "four", "1e3", "nan", "4 5", "1000", "9" * 5000])
def test_what_is_not_a_handicap(text):
    with pytest.raises(EntryError):
        parse_handicaps(text)


def test_players_as_typed():
    assert parse_players(" Mary  Ann, Łucja，陽子 ") == ["Mary Ann", "Łucja", "陽子"]


@pytest.mark.parametrize("text", ["", "A,,B", "A,a", "A,B,C,D,E,F,G,H,I", "x" * 41, "A\x1b[2J"])
def test_what_is_not_a_list_of_players(text):
    with pytest.raises(EntryError):
        parse_players(text)


def test_a_pair_may_share_one_value():
    assert for_each_player([0, 4], FORMATS["four-ball"], 4, "handicap") == [0, 0, 4, 4]
    with pytest.raises(EntryError, match="2 handicaps for 4 players"):
        for_each_player([0, 4], FORMATS["medal"], 4, "handicap")
