"""The fast solver against the plain one, on random small boards and rules."""

import os
import random
from math import inf

import pytest

from golfc.analysis.board.pockets import pockets_of
from golfc.rules.flight import Hit, shot_of
from golfc.rules.geometry import COMPASS
from golfc.rules.stroke import Chance, ClubChoice, Done, MoveChoice
from tests.board.casual import PlainCasual
from tests.board.courses import course_text, hole_of, random_course
from tests.plain import Plain, leaves, lines_of, play_of

# Set GOLFC_BOARD_SEEDS for a longer run.
SEEDS = range(int(os.environ.get("GOLFC_BOARD_SEEDS", "120")))
STROKES = 12


def check_moves(hole):
    space, board = hole.space, hole.board
    ways = [way for way in board.directions if _fits(board, way)]
    for club in hole.solution.clubs:
        for state, cell in enumerate(space.cells.tolist()):
            square = space.square_of(cell)
            for row, distance in enumerate(club.distances.tolist()):
                if not club.possible[row, space.lie[state]]:
                    continue
                for column, way in enumerate(ways):
                    shot = shot_of(board, Hit(square, club.name, way, distance))
                    rests, added = club.rests[column, row, state], club.added[column, row, state]
                    if shot is None:
                        assert rests == space.nowhere
                    elif shot.holed:
                        assert (rests, added) == (space.holed + shot.putts, shot.penalty)
                    else:
                        assert (rests, added) == (space.state_of(shot.rests), shot.penalty)


def _fits(board, way):
    upright, level = "north" in way or "south" in way, "east" in way or "west" in way
    return (board.height > 1 or not upright) and (board.width > 1 or not level)


def check_values(hole, plain):
    for at in plain.positions:
        if (value := plain.values[at]) <= 500 or value == inf:
            assert hole.to_go(at.square, at.kept) == pytest.approx(value, abs=1e-9, rel=0), at
    assert hole.playable == (plain.values[plain.start] <= 500)


def check_pockets(hole, plain):
    hopeless = {at.square for at in plain.positions - plain.hopeful().keys()}
    found = {square for pocket in pockets_of(hole) for square in pocket.squares}
    assert found >= hopeless
    assert found - hopeless <= hole.board.green


def check_applied(hole, plain):
    """Every line that a legal stroke applies is listed, and any other is one that bars a move."""
    ends = [leaf for position in plain.positions for leaf in leaves(plain.tree(position))]
    applied = {line for leaf in ends for line in lines_of(leaf)}
    assert hole.applied >= applied
    if not any(line.line.actions[-1].do == "forbidden" for line in hole.applied):
        assert hole.applied == applied


def check_scores(chances, expected, pick_up):
    for score in range(pick_up + 1 if pick_up else STROKES):
        assert chances.get(score, 0) == pytest.approx(expected.get(score, 0), abs=1e-11)
    if pick_up:
        assert max(chances) <= pick_up
        assert sum(chances.values()) == pytest.approx(1, abs=1e-11)


def chosen(policy, choice):
    start = choice.stroke.start
    if isinstance(choice, ClubChoice):
        return choice.then(policy.club_at(start))
    place = policy.place(start)
    club = policy.solution.clubs[policy.club[place]]
    way, far = divmod(int(policy.move[place, club.offer_of(choice.distances)]), len(club.distances))
    shot = choice.shot(policy.space.directions[way], int(club.distances[far]))
    assert shot, "The policy's move is legal whenever any is"
    return choice.then(shot)


def checked(hole, policy, play_at):
    """`play_at`, having shown that the policy makes the very same choices."""

    def ends(node):
        if isinstance(node, Chance):
            return [leaf for face in node.weights for leaf in ends(node.then(face))]
        return [node] if isinstance(node, Done) else ends(chosen(policy, node))

    def play(position):
        plain, fast = play_at(position), ends(hole.strokes.start(position))
        assert [(f.stroke.club, f.shot) for f in fast] == [
            (p.stroke.club, p.shot) for _, p in plain
        ]
        return plain

    return play


def check_best_play(hole, plain):
    pick_up = hole.rules.pick_up
    lines = sorted(hole.applied, key=lambda line: line.at)[:-1:2]
    expected, met = plain.follow(
        checked(hole, hole.policies.best, plain.best_play),
        STROKES,
        lambda leaf: any(line in lines for line in lines_of(leaf)),
    )
    chances = hole.scores.chances
    check_scores(chances, expected, pick_up)
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    assert sum(score * p for score, p in chances.items()) == pytest.approx(hole.mean, abs=1e-6)
    unfinished = 1 - sum(expected.values())
    assert met - 1e-11 <= hole.chances([lines])[0] <= met + unfinished + 1e-11


def check_casual_play(hole, plain):
    casual = PlainCasual(hole.board, hole.space.lies)

    def among_balls_too(node, plays):
        play = casual(node, plays)
        if isinstance(node, MoveChoice):
            assert min(node.options, key=hole.policies.casual_play.shot_score) == play[0][1].shot
        return play

    play_at = checked(
        hole, hole.policies.casual, lambda at: play_of(plain.tree(at), among_balls_too)
    )
    pick_up, found = hole.rules.pick_up, hole.casual
    check_scores(found.distribution, plain.follow(play_at, STROKES)[0], pick_up)
    assert (found.mean is None) == (found.stuck > 0 and not pick_up)
    if not pick_up:
        assert found.stuck + sum(found.distribution.values()) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fast_solver_agrees_with_the_plain_one(seed, monkeypatch):
    if seed % 2:
        # Small boards then go in several pieces, as large ones do.
        for module in ("almost_sure", "club", "policy", "policy_iteration"):
            monkeypatch.setattr(f"golfc.analysis.board.{module}.AT_ONCE", 150)
    check_hole(hole_of(random_course(seed)))


def check_hole(hole):
    plain = Plain(hole.strokes)
    assert hole.counterexamples == []
    check_moves(hole)
    check_values(hole, plain)
    check_pockets(hole, plain)
    check_applied(hole, plain)
    if hole.playable:
        check_best_play(hole, plain)
        check_casual_play(hole, plain)


@pytest.mark.parametrize("seed", range(8))
def test_long_rolls_and_rings_of_slopes_end_where_the_plain_reading_says(seed):
    luck = random.Random(seed)
    lines = ["die d = d2", "from any { move d }", "onto trees { forbidden }"]
    lines += ["onto water { add 1, drop back }", "onto sand { add 2, replay }"]
    lines += ["onto bank { holed in 3 }"]
    for number, way in enumerate(COMPASS):
        lines += [f'terrain {way}-slope = "{"hijklmno"[number]}"']
        lines += [f"onto {way}-slope {{ add {number % 3}, slide {way} }}"]
    signs = luck.choices("hjln" * 5 + "ikmo" * 2 + ".s~Tv", k=64)
    signs[9], signs[54] = "1", "A"
    rows = ["".join(signs[first : first + 8]) for first in range(0, 64, 8)]
    check_moves(hole_of(course_text(rows, "\n".join(lines))))
