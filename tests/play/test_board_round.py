from dataclasses import replace
from math import dist
from random import Random

import pytest

from golfc.diagnostics import GolfError
from golfc.play.events import BallFinished, BallsBlocked, BallStayed
from golfc.play.needs import BoardView, ClubPicked, Conceded, IllegalPlayError, Moved, NeedMove
from golfc.play.reachability import reachability_of
from golfc.players.computer import computer_play, play_out
from golfc.players.look_ahead import LookAhead
from golfc.players.replanning import hole_to_plan_by
from golfc.rules.stroke import Position
from tests.helpers import survey_of
from tests.plain import Plain, expand, first_best, mean_of, play_of
from tests.play.rounds import case, hit, new_round, straight, straight_course, throw, up_next

OPEN = ("1......", ".......", ".......", "......A")


def test_all_tee_off_and_then_the_farthest_plays():
    round, order = new_round(straight(*OPEN), "ABC"), ""
    for move in [("east", 6), ("south", 3), ("south", 1), ("east", 5), ("east", 6)]:
        order += up_next(round)
        hit(round, *move)
    assert order + up_next(round) == "ABC" + "CB" + "A"


def test_balls_equally_far_play_in_the_order_of_teeing_off():
    round = new_round(straight("1..", "...", "..A", holes=2), "AB")
    hit(round, "east", 1), hit(round, "south", 1)
    assert up_next(round) == "A"
    hit(round, "east", 1), hit(round, "south", 1), hit(round, "south", 1), hit(round, "east", 2)
    hit(round, "south", 1)
    assert round.scores == [[4], [3]]
    hit(round, "south", 1), hit(round, "east", 1)
    assert up_next(round) == "B"


def test_a_ball_in_play_cannot_be_hit_onto_or_over():
    round = new_round(straight(*OPEN), "ABC")
    hit(round, "east", 2)
    throw(round, 2)
    assert [shot.direction for shot in round.need.shots] == ["south"]
    with pytest.raises(IllegalPlayError, match="not a legal move from A1"):
        round.feed(Moved(direction="east", distance=2))
    round.feed(Moved(direction="south", distance=2))
    assert any(isinstance(event, BallStayed) for event in throw(round, 3))


def test_a_ball_is_in_the_way_only_from_leaving_the_tee_until_it_is_holed():
    round = new_round(straight(".1~A"), "ABC")
    hit(round, "east", 2), hit(round, "west", 1), hit(round, "east", 1)
    assert up_next(round) == "B"
    assert round.need.turn.view.others == {}
    hit(round, "east", 3)
    assert round.scores == [[1], [2], []]


def test_a_blocked_player_waits_for_the_next_farthest():
    round = new_round(straight("1....A"), "AB")
    hit(round, "east", 3)
    assert BallsBlocked((1,), deadlock=False) in hit(round, "east", 1)
    assert up_next(round) == "A"


def test_in_a_deadlock_the_farthest_plays_as_if_alone():
    # From the fairway a ball can only go 3, so each of these lies in the other's one way.
    moves = "from tee { move 2 or 3 }; from fairway { move 3 }"
    round = new_round(
        survey_of(straight_course("A....1").replace("from pit { move 0 }", moves)), "AB"
    )
    round.feed(Moved(direction="west", distance=3))
    assert BallsBlocked((1, 0), deadlock=True) in round.feed(Moved(direction="west", distance=2))
    round.feed(Moved(direction="west", distance=3))
    assert round.scores == [[], [2]]


def test_a_ball_is_picked_up_at_100_only_among_several():
    alone, together = (new_round(straight("1A"), players) for players in ("A", "AB"))
    throw(alone, *[6] * 120)
    hit(alone, "east", 1)
    throw(together, *[6] * 200)
    assert (alone.scores, together.scores) == ([[121]], [[100], [100]])


def test_penalties_do_not_take_a_score_past_the_limit():
    round = new_round(straight("1~A", more="pick up at 3"))
    hit(round, "east", 1)
    assert BallFinished(0, 0, 3, "limit") in hit(round, "east", 1)


def test_a_ball_that_can_never_be_holed_is_picked_up():
    round = new_round(straight("1.A", "x.."))
    assert BallFinished(0, 0, 100, "stranded") in hit(round, "south", 1)


def test_a_player_may_give_up_the_hole():
    round = new_round(straight(*OPEN, more="pick up at 8"))
    round.feed(Conceded(pick_up=True))
    assert round.scores == [[8]]


def test_foursomes_partners_alternate_on_strokes_and_on_tees():
    round, order = new_round(straight("1~..A", ".....", holes=2), "ABCD", "foursomes-medal"), ""
    for move in [("east", 1), ("east", 4), ("east", 2), ("east", 2), ("east", 4), ("east", 4)]:
        order += up_next(round)
        hit(round, *move)
    assert order == "ACBA" + "DB"
    assert round.scores == [[4, 1], [1, 1]]


def test_the_club_picked_on_the_green_is_kept():
    round = new_round(case("corridor"))
    throw(round, 1, 1)
    round.feed(Moved(direction="east", distance=1))
    throw(round, 2, 3)
    round.feed(Moved(direction="east", distance=5))
    round.feed(ClubPicked(club="putter"))
    round.feed(Moved(direction="east", distance=1))
    assert (round.need.node.stroke.club, round.need.node.distances) == ("putter", (1,))


def test_each_player_starts_from_their_own_tee():
    round = play_out(new_round(case("notebook"), "AB", tees=["back", "front"]), 1)
    starts = {e.need.turn.player: e.need.turn.view.position.square for e in round.log[3::-1]}
    assert starts == {0: (9, 2), 1: (7, 10)}


@pytest.mark.parametrize("seed", range(6))
def test_a_round_of_eight_in_a_corridor_ends(seed):
    round = play_out(new_round(case("corridor"), "ABCDEFGH"), seed, ["best", "casual"] * 4)
    assert all(len(scores) == 2 and max(scores) < 100 for scores in round.scores)


@pytest.mark.parametrize("skill", ["best", "casual"])
@pytest.mark.parametrize("more", ["", "counter unspent per round = 1"], ids=["plain", "general"])
def test_the_computer_goes_round_a_ball_that_plugs_the_short_way(skill, more):
    text = straight_course("1...A", *[".TTT."] * 5, ".....")
    steps = f"from tee {{ move 1 or 3 }}; from any {{ move 1 }}; {more}"
    round = new_round(survey_of(text.replace("from pit { move 0 }", steps)), "AB")
    round.feed(Moved(direction="east", distance=3))
    # One stroke to find the way blocked, one back to the tee, and 14 the long way.
    assert play_out(round, 1, [skill] * 2).scores == [[2], [16]]


def test_a_ball_that_does_not_move_is_planned_round_like_a_tree():
    alone, wooded = straight(*OPEN).hole(1), straight(*OPEN[:3], ".....TA").hole(1)
    held_up = BoardView(alone.board, Position((3, 0)), {1: (3, 5)}, trail=((3, 0), (3, 0)))
    assert hole_to_plan_by(alone, held_up).to_go((3, 0)) == pytest.approx(wooded.to_go((3, 0)))
    assert wooded.to_go((3, 0)) != pytest.approx(alone.to_go((3, 0)))
    assert hole_to_plan_by(alone, replace(held_up, trail=((3, 0),))) is alone


def test_the_computer_does_not_lie_up_behind_a_ball():
    hole, start = straight("1...", "....", "....", "...A").hole(1), (0, 0)
    choice = hole.strokes.start(Position(start)).then(3)

    def direction_among(others):
        outlook = LookAhead(hole, BoardView(hole.board, Position(start), others, (start,)))
        return outlook.best_shot(choice).direction

    assert direction_among({}) == direction_among({1: (3, 1)}) == "east"
    assert direction_among({1: (1, 3)}) == "south"


def plain_cost(hole, square, balls):
    """One stroke among the balls, and then best play alone."""

    def mean(play):
        return mean_of(play, lambda to: hole.to_go(to.square, to.kept) if to else 0)

    return mean(play_of(expand(hole.strokes.start(Position(square), balls)), first_best(mean, 0)))


def test_moves_among_balls_are_priced_as_by_trying_every_throw():
    survey, hindered = case("parkland"), 0
    round = new_round(survey, "ABCD")
    while len(round.log) < 45:
        round.feed(computer_play(survey, round.need, 1, "best"))
    for entry in [entry for entry in round.log if isinstance(entry.need, NeedMove)]:
        need, hole = entry.need, survey.board_hole(entry.need.turn.rules)
        outlook, cup = LookAhead(hole, need.view), hole.board.cup
        costs = [outlook.shot_cost(need.node, shot) for shot in need.shots]
        assert outlook.shot_cost(need.node, need.after(entry.play).shot) == pytest.approx(
            min(costs)
        )
        for shot, cost in list(zip(need.shots, costs, strict=True))[::5]:
            if not outlook.held_up and hole.board.terrain(shot.rests) in ("fairway", "rough"):
                others = need.view.others.values()
                staying = [ball for ball in others if dist(ball, cup) <= dist(shot.rests, cup)]
                assert cost == pytest.approx(shot.penalty + plain_cost(hole, shot.rests, staying))
                hindered += cost > hole.after(shot, None) + 0.01
    assert hindered > 3


@pytest.mark.parametrize("water", ["add 1, replay", "drop back", "slide south"])
@pytest.mark.slow
def test_the_search_for_a_way_agrees_with_trying_everything(water):
    random, answers = Random(1), []
    squares = [(row, column) for row in range(4) for column in range(6)]
    while len(answers) < 300:
        cells = random.sample(["1", "A", *random.choices("......TT~x", k=22)], 24)
        rows = ["".join(cells[start : start + 6]) for start in range(0, 24, 6)]
        try:
            hole = survey_of(straight_course(*rows).replace("add 1, replay", water)).hole(1)
        except GolfError:
            continue
        free = [s for s in squares if hole.board.terrain(s) in ("fairway", "tee", "pit")]
        for _ in range(30):
            start, *balls = random.sample(free, 4)
            plain = Plain(hole.strokes, balls, start=Position(start))
            answers.append(plain.start in plain.hopeful())
            assert reachability_of(hole).reaches_cup(plain.start, frozenset(balls)) == answers[-1]
    assert 30 < sum(answers) < 270
