from collections import Counter
from dataclasses import replace

import pytest

from golfc.play.group import Group, seeded_throw
from golfc.play.needs import Conceded, IllegalPlayError, Moved, Thrown
from golfc.players.computer import play_out
from tests.helpers import survey_of
from tests.play.rounds import case, new_round, throw, up_next


def test_only_dice_that_are_read_are_asked_for():
    round = new_round(case("boxed"))
    throw(round, "on-green", 2, "topped", "rough", "holed")
    asked = [entry.play.die for entry in round.log]
    assert asked == ["red", "green", "red", "white", "blue"]
    assert round.scores == [[3, 3]]


def test_a_die_kept_for_the_hole_is_not_asked_for_twice():
    survey = survey_of('course "T" { game golf-dice; rules albatross; hole 1 { par 5 } }')
    round = new_round(survey)
    throw(round, "on-green", "holed", "holed", 2, "on-green")
    assert round.need is None
    assert round.scores == [[4]]


@pytest.mark.parametrize(
    "play",
    [
        Thrown(die="white", face="water"),
        Thrown(die="red", face="water"),
        Moved(direction="north", distance=1),
        Conceded(pick_up=True),
    ],
)
def test_an_illegal_play_changes_nothing(play):
    round = new_round(case("boxed"))
    with pytest.raises(IllegalPlayError, match="the die red"):
        round.feed(play)
    throw(round, "on-green", 1)
    assert round.scores == [[2]]


def test_a_ball_is_picked_up_at_the_limit():
    round = new_round(case("pub"))
    throw(round, *[1, 2, 3] * 9)
    assert round.scores == [[9]]
    assert round.need.turn.hole == 1


def test_the_honour_goes_to_the_lowest_score_and_stays_on_a_tie():
    round, order = new_round(case("boxed"), "ABC"), ""
    for putts in (3, 1, 1, 2, 2, 2, 1, 1, 1):
        order += up_next(round)
        throw(round, "on-green", putts)
    assert order == "ABC" + "BCA" + "BCA"


def test_a_match_stops_when_it_is_won():
    round = new_round(case("boxed"), "AB", "match")
    throw(round, *["on-green", 1, "on-green", 2] * 10)
    assert round.need is None
    assert [len(scores) for scores in round.scores] == [10, 10]
    with pytest.raises(IllegalPlayError, match="over"):
        round.feed(Thrown(die="red", face="topped"))


def test_where_one_throw_is_a_hole_partners_take_alternate_holes():
    round = play_out(new_round(case("boxed"), "ABCD", "foursomes-medal"), 1)
    throwers = {(e.need.turn.hole, e.need.turn.ball, e.need.turn.player) for e in round.log}
    assert throwers == {(h, ball, 2 * ball + h % 2) for h in range(18) for ball in (0, 1)}


def test_partners_take_alternate_throws_whatever_the_penalties():
    round, order = new_round(case("two-dice-links"), "ABCD", "foursomes"), ""
    for dice in [(1, 1), (4, 4), (6, 6), (4, 4), (6, 6), (4, 3)]:
        order += up_next(round)
        throw(round, *dice)
    assert order == "ABA" + "CD" + "D"
    assert round.scores == [[4], [2]]


def test_seeded_dice_are_fair_and_a_rethrow_is_a_new_throw():
    survey = survey_of("""game g { die t = 2d6; from tee { when t > 0 -> rethrow t; holed in t } }
        course "T" { game g; hole 1 { par 4 } }""")
    need = new_round(survey).need
    firsts = [seeded_throw(seed, need) for seed in range(3600)]
    counts = Counter(first.face for first in firsts)
    expected = {total: 100 * (6 - abs(total - 7)) for total in range(2, 13)}
    assert sum((counts[total] - n) ** 2 / n for total, n in expected.items()) < 30
    agains = [
        seeded_throw(s, replace(need, node=need.node.then(first.face)))
        for s, first in enumerate(firsts)
    ]
    assert sum(a == b for a, b in zip(firsts, agains, strict=True)) < 500


def test_undo_goes_back_past_the_computer_and_throws_nothing_again():
    group = Group(new_round(case("two-dice-links"), "AB"), 5, (None, "best"))
    played = [entry.play for entry in play_out(group.round, 5).log]
    undone = group.undo()
    assert undone.need.turn.player == 0
    while group.undo():
        pass
    assert group.round.scores == [[], []]
    assert [entry.play for entry in play_out(group.round, 5).log] == played
