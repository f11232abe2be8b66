"""The effects that the docs state are the ones that the rules have."""

import pytest

from golfc import shipped
from golfc.workbench import starter
from tests.helpers import ROOT, diagnostics_of, survey_of

PAGE = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
ROWS = [
    [cell.strip(" `") for cell in line.split("|")[1:-1]]
    for line in PAGE.splitlines()
    if line.startswith("| `") and line.rstrip(" |")[-1].isdigit()
]
DICE = [row for row in ROWS if len(row) == 6]
ROUND = [row for row in ROWS if len(row) == 4]
BOARD = [row for row in ROWS if len(row) == 3]


def course(pars, rule="", needs="", game="golf-dice"):
    needs = needs if needs.startswith("green") or "gorse" in needs else ""
    holes = "\n".join(
        f"hole {n} {{ par {par}; yards 600; {needs} }}" for n, par in enumerate(pars, 1)
    )
    rules = f"rules {rule}" if rule else ""
    return f'course "C" {{ game {game}; hazards water, bunker, out-of-bounds; {rules}\n{holes} }}'


def stated(change):
    return f"{change:+.3f}" if abs(change) > 1e-12 else "0"


def test_every_rule_is_in_the_docs():
    assert sorted(row[0] for row in DICE + ROUND + BOARD) == sorted(shipped.built_ins("rules"))


@pytest.mark.parametrize("row", DICE, ids=lambda row: row[0])
def test_a_dice_rule(row):
    rule, _, needs, *effects = row
    changes = [
        survey_of(course([par], rule, needs)).mean() - survey_of(course([par])).mean()
        for par in (3, 4, 5)
    ]
    assert list(map(stated, changes)) == effects
    assert not diagnostics_of(course([3, 4, 5], rule, needs))
    assert survey_of(course([4], rule, needs, "indoor-golf")).mean() > 4


@pytest.mark.parametrize("row", ROUND, ids=lambda row: row[0])
def test_a_rule_for_the_round(row):
    rule, _, game, effect = row
    plain, ruled = (course([4] * 3, r, game=game).replace("600", "400") for r in ("", rule))
    assert stated(survey_of(ruled).mean() - survey_of(plain).mean()) == effect
    assert not diagnostics_of(ruled)


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, id=row[0], marks=[pytest.mark.slow] * (row[0] == "breeze"))
        for row in BOARD
    ],
)
def test_a_board_rule(row):
    plain = starter("board", None, None, str).replace("  rules mark-your-ball\n", "")
    ruled = plain.replace("  board {", f"  rules {row[0]}\n  board {{")
    assert stated(survey_of(ruled).mean() - survey_of(plain).mean()) == row[2]
    assert not diagnostics_of(ruled)


def test_the_dice_rules_can_all_be_played_at_once():
    every = ", ".join(row[0] for row in DICE)
    assert 12 < survey_of(course([3, 4, 5], every, "hazards gorse")).mean() < 18


@pytest.mark.parametrize("par", [1, 2, 3, 6, 12])
def test_two_dice_golf_plays_any_par(par):
    assert not diagnostics_of(course([par], game="two-dice-golf"))
    assert 0 < survey_of(course([par], game="two-dice-golf")).mean() - max(par, 3) < 1
