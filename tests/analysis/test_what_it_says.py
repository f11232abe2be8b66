"""`analyze` gives the answer first and fits the screen, and the commands tell one story."""

import re

import pytest

from golfc import shipped

PICKED_UP = 'course "PU" { game golf-dice; hazards bunker; pick up at 6; hole 1..9 { par 4 } }'
REASON = "changes no score: whenever it applies, the score reaches the pick-up at 6 anyway."
BOARD = '''
course "Eighteen" {
  game living-room-golf
  tees back, front
  board {
    map """
      ..T..~~...ggg
      1.2..ss...gAg
      ..T.......ggg
    """
    tee a = "1"; tee b = "2"; green z = "A"
  }
  hole 1..9 { tee a; green z; yards 400, 300 }
  hole 10..18 { tee b; green z }
}
'''


def one_hole(game, course=""):
    return f'game g {{ {game} }}\ncourse "C" {{ game g; {course}\nhole 1 {{ par 4 }} }}'


@pytest.fixture
def narrow(monkeypatch):
    def to(columns):
        for module in ("tables", "analysis"):
            monkeypatch.setattr(f"golfc.terminal.{module}.screen_width", lambda **_: columns)

    return to


@pytest.mark.parametrize(
    "arguments",
    [
        "old-course",
        "old-course --impact",
        "old-course --break 80 --with gimmes",
        "old-course --impact --with gimmes,wind,yips,mulligan,albatross,long-holes,pot-bunkers",
        "- --casual",
        "- --impact",
    ],
)
def test_the_average_comes_first_and_eighteen_holes_take_45_lines(golfc, arguments):
    result = golfc("analyze", *arguments.split(), input=BOARD)
    lines = result.stdout.splitlines()
    assert result.exit_code == 0, result.output
    assert lines[0].endswith("18 holes")
    assert lines[2].startswith("Average ")
    assert len(lines) <= 45


def test_full_has_what_the_brief_form_leaves_out(golfc):
    brief, full = (golfc("analyze", "old-course", *more).stdout for more in ([], ["--full"]))
    for part in ("How each hole scores", "How often each hazard bites", "Hole 17 Road"):
        assert part in full
        assert part not in brief
    assert "--full" in brief


@pytest.mark.parametrize("options", [[], ["--full"], ["--hole", 1]])
def test_impact_opens_with_a_ranking(golfc, options):
    shown = golfc("analyze", "old-course", "--impact", "--with", "gimmes", *options).stdout
    before, _, after = shown.partition("What each is worth")
    assert len(before.splitlines()) < 10
    ranked = re.findall(r"^(\S+) +(?:rule|hazard) +(\S+)", after, re.MULTILINE)
    sizes = [abs(float(change)) for _, change in ranked]
    assert sizes == sorted(sizes, reverse=True)
    assert ranked[0][0] == "gimmes"
    assert "water" in dict(ranked)


@pytest.mark.parametrize("columns", [30, 40, 60])
@pytest.mark.parametrize(
    "command",
    [
        "analyze old-course",
        "analyze heron-creek --impact --hole 4",
        "analyze hummocks --full --casual --impact",
        "odds heron-creek --format match --handicaps 0,2",
        "simulate heron-creek --seed 1 --rounds 50",
    ],
)
def test_tables_fit_a_narrow_terminal(golfc, narrow, command, columns):
    narrow(columns)
    lines = golfc(*command.split()).stdout.splitlines()
    assert len(lines) > 15
    assert [line for line in lines if len(line) > columns] == []


def test_on_a_narrow_terminal_full_loses_no_figure(golfc, narrow):
    def figures():
        return sorted(re.findall(r"\d+\.\d+", golfc("analyze", "hummocks", "--full").stdout))

    wide = figures()
    narrow(30)
    assert figures() == wide


def test_tee_sets_of_different_lengths_are_said_to_play_alike(golfc):
    def said(*holes, rules=""):
        text = f'course "T" {{ game golf-dice; tees white, red; {rules}\n{"; ".join(holes)} }}'
        result = golfc("analyze", "-", input=text)
        assert result.exit_code == 0, result.output
        return re.findall(r"The white and red tees play alike on (.*):", result.stdout)

    pond = "hole 1 { par 3; yards 230, 90; hazards water }"
    assert said(pond) == ["hole 1"]
    assert said(pond, "hole 2 { par 4; metres 300, 250 }") == ["every hole"]
    assert said(pond, "hole 2 { par 5, 4; yards 500, 400 }") == ["hole 1"]
    assert said(pond, rules="rules long-holes") == []
    assert said("hole 1 { par 3; yards 150 }") == []


@pytest.mark.parametrize(
    "command", ["check", "analyze --impact", "analyze --full", "analyze --hole 2", "report -o -"]
)
def test_a_hazard_that_the_pick_up_hides_has_one_story(golfc, command):
    name, *options = command.split()
    shown = golfc(name, "-", *options, input=PICKED_UP).output
    assert REASON in shown
    for other_story in ("costs a stroke", "No throw on those holes finds it"):
        assert other_story not in shown
    assert "pick-up" not in golfc(name, "-", *options, input=PICKED_UP.replace("6", "7")).output


def test_the_pick_up_is_named_only_on_the_holes_where_it_is_the_reason(golfc):
    text = PICKED_UP.replace("hole 1..9 { par 4 }", "hole 1 { par 3 }; hole 2 { par 4 }")
    assert f"On hole 2, bunker {REASON}" in golfc("analyze", "-", "--impact", input=text).stdout
    never_found = text.replace("par 4", "par 3")
    said = golfc("check", "-", input=never_found).output
    assert ("changes nothing on any hole" in said, REASON in said) == (True, False)


@pytest.mark.parametrize("rough", ["holed in 3", "when d is 1 -> rough in 1; holed in 1"])
def test_a_rule_that_the_pick_up_hides_is_said_to_be(golfc, rough):
    tee = "from tee { when d is 1 -> rough in 6; holed in 4 }"
    text = one_hole(f"die d = d6; {tee}; from rough {{ {rough} }}", "rules r; pick up at 6")
    text += "\nrule r { from tee { when d is 1 -> add 1 } }"
    assert f"`r` {REASON}" in golfc("check", "-", input=text).output
    assert f"r {REASON}" in golfc("analyze", "-", "--impact", input=text).stdout


def test_a_terrain_that_the_pick_up_hides_is_said_to_be(golfc):
    text = '''
    game g { terrain lawn = "."; terrain sand = "s"; from any { move 1 }; onto sand { add 1 } }
    course "C" { game g; pick up at 6
      board { map """
        1..s...gA
      """; tee t = "1"; green a = "A" }
      hole 1 { tee t; green a } }'''
    assert f"sand {REASON}" in golfc("analyze", "-", "--impact", input=text).stdout


def test_json_gains_no_key_for_the_pick_up(golfc):
    assert "hidden" not in golfc("analyze", "-", "--impact", "--json", input=PICKED_UP).stdout


def test_a_simulation_far_from_the_analysis_is_not_put_down_to_its_seed(golfc):
    rare = "when a is 1 and b <= 5 -> holed in 100"
    dice = "die a = 1..100; die b = 1..100; die c = d4"
    text = one_hole(
        f"{dice}; from tee {{ {rare}; when a is 2 and c is 1 -> holed in 5; holed in 4 }}"
    )
    shown = golfc("simulate", "-", "--seed", 1, "--rounds", 1000, input=text).stdout
    assert re.search(r"\d\d standard errors away, which is too far to be chance", shown)
    assert "1 seed in 20" not in shown


def test_two_rounds_are_never_enough_to_rule_out_chance(golfc):
    course = shipped.examples()["crazy-golf"]
    shown = [golfc("simulate", course, "--seed", seed, "--rounds", 2).stdout for seed in range(30)]
    assert not any("too far" in text for text in shown)
    assert any("every round scored the same" in text for text in shown)
