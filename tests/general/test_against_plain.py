"""The general solvers against the plain one, on random games. GOLFC_GAMES sets how many."""

import os
from collections import Counter
from math import inf

import pytest
from pytest import approx

from golfc.analysis.general.search import option_values
from golfc.check.examine import examine
from golfc.diagnostics import Source
from golfc.rules.stroke import Done
from tests.general.plain_round import PlainRound
from tests.general.random_games import board_course, dice_course
from tests.plain import TIE, Luck, leaves, lines_of

GAMES = int(os.environ.get("GOLFC_GAMES", 0))
# A random game may be unsound in these ways, and in no other.
UNSOUND = {"endless-retake", "loop-without-pick-up", "forbidden-by-die", "unreachable-cup"}
UNSOUND |= {"too-many-positions", "hole-too-long"}


def sound_games(make, seeds):
    for seed in seeds:
        examined = examine(Source("random.golf", make(seed)))
        errors = {found.code for found in examined.diagnostics if found.severity == "error"}
        assert errors <= UNSOUND, (seed, [str(found) for found in examined.diagnostics])
        if examined.survey:
            yield seed, examined.survey


def compare(survey):
    numbers = [hole.number for hole in survey.course.holes]
    holes = [survey.hole(number) for number in numbers]
    plain = PlainRound([hole.strokes for hole in holes])
    played = plain.positions - {"opening"}
    for place, hole in enumerate(holes):
        if plain.exact or hole.rules.pick_up is None:
            trees = [plain.tree(at) for at in played if at[0] == place]
            applied = {line for tree in trees for leaf in leaves(tree) for line in lines_of(leaf)}
            found = hole.problem.applied
            assert applied == {line for line in found if line.block.trigger != "after"}
    if not plain.exact:
        assert sum(hole.uncapped_mean for hole in holes) == approx(
            plain.values["opening"], abs=1e-9
        )
    mays = {line for hole in holes for line in hole.applied if line.line.may}
    cards = plain.cards(mays.__contains__, least=0 if plain.exact else 1e-13)
    tolerance = 0 if plain.exact else 1e-8
    for place, hole in enumerate([*holes, None]):
        scores, found = Counter(), hole.scores if hole else survey.total(numbers)
        for card, chance in cards.items():
            scores[card[place][0] if hole else sum(score for score, _ in card)] += chance
        if plain.exact:
            assert {s: p * found.total for s, p in scores.items()} == found.weights
        else:
            assert all(
                abs(scores[s] - found.chances.get(s, 0)) < tolerance
                for s in {*scores, *found.chances}
            )
        if hole:
            met = sum(chance for card, chance in cards.items() if card[place][1])
            assert hole.chances([mays])[0] == approx(float(met), abs=1e-8)
            assert bool(hole.taken) == (met > 0)
    for at in sorted(played, key=repr)[:: len(played) // 8 + 1]:
        if plain.values[at] < inf:
            assert_chooses_best(holes[at[0]], plain.tree(at), at[2])


def assert_chooses_best(hole, tree, taken):
    """At every choice, the solver's tables give the option that a search of the tree does."""
    if isinstance(tree, Luck):
        for _, branch in tree.branches:
            assert_chooses_best(hole, branch, taken)
    elif not isinstance(tree, Done):
        choice = tree.node
        values = option_values(choice, lambda done: hole.after(done, taken))
        best = next(i for i, value in enumerate(values) if value <= min(values) + TIE)
        assert hole.pick(choice, taken) == choice.options[best]
        assert_chooses_best(hole, tree.branches[best], taken)


@pytest.mark.parametrize(
    ("make", "seeds"),
    [
        (dice_course, range(GAMES or 20)),
        (board_course, range(GAMES or 9)),
        pytest.param(board_course, range(20, 45), marks=pytest.mark.slow),
    ],
)
def test_the_solvers_agree_with_the_plain_one(make, seeds):
    compared = 0
    for seed, survey in sound_games(make, seeds):
        try:
            compare(survey)
        except AssertionError as error:
            error.add_note(f"Seed {seed}: {make(seed)}")
            raise
        compared += 1
    assert compared > len(seeds) / 3
