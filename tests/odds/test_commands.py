import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest

from tests.helpers import CASES
from tests.odds.entries import corridor

CORRIDOR = CASES / "good" / "corridor.golf"
OUTCOMES = ("win", "halve", "lose")


def data_of(result):
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_exact_odds_as_json(golfc):
    data = data_of(golfc("odds", "heron-creek", "--format=match", "--handicaps=0,4", "--json"))
    assert data["method"] == "exact"
    assert sum(Fraction(data[f"{name}_exact"]) for name in OUTCOMES) == 1
    assert data["lose"] == float(Fraction(data["lose_exact"])) == data["sides"][1]["win"] > 0.5
    wins = [Fraction(r["chance_exact"]) for r in data["results"] if r["outcome"] == "win"]
    assert sum(wins) == Fraction(data["win_exact"])
    assert data["results"][0]["margin"] == "5&4"
    assert data["fairest"]["handicaps"] == [0, 0]


def test_a_medal_says_what_a_half_is(golfc):
    data = data_of(golfc("odds", "boxed", "--json"))
    level = [Fraction(r["chance_exact"]) for r in data["results"] if r["by"] == 0]
    assert len(level) == 3
    assert sum(level) == Fraction(data["level_exact"]) > Fraction(data["halve_exact"])
    text = golfc("odds", "boxed").stdout
    assert "countback over the last 9, 6, 3 and 1 holes" in text
    assert f"the totals are level is {data['level']:.1%}" in text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--format match --players Ann,Bo", "Bo wins 3&2"),
        (
            "--format four-ball --handicaps 0,2,+1,3",
            "9 holes: A receives 1; B receives 3; D",
        ),
        ("--format two-ball", "C and D win 1 up"),
        ("--format sunningdale", "two or more down"),
        ("--format stableford --handicaps +2,0", "A gives back 2"),
        ("--format skins", "A wins by 1 skin"),
        ("--players A,B,C", "a tie for the lowest total"),
    ],
)
def test_each_format_in_words(golfc, arguments, said):
    text = golfc("odds", "heron-creek", *arguments.split()).stdout
    assert said in text
    assert "These odds are exact" in text


@pytest.mark.parametrize(
    "arguments",
    [[CORRIDOR, "--format=match"], ["boxed", "--format=skins", "--players=A,B,C,D,E,F,G,H"]],
)
def test_simulated_odds_say_so_and_give_the_interval(golfc, arguments):
    arguments = ["odds", *arguments, "--rounds=20", "--seed=-4"]
    data = data_of(golfc(*arguments, "--json"))
    assert (data["method"], data["rounds"], data["seed"]) == ("simulated", 20, -4)
    assert not any(key.endswith("_exact") for key in data)
    assert sum(data[name] for name in OUTCOMES) == pytest.approx(1)
    low, high = data["win_interval"]
    assert low <= data["win"] < high
    text = golfc(*arguments).stdout
    assert "Simulated, because" in text
    assert f"({100 * low:.1f} to {100 * high:.1f})" in text


def test_the_fairest_handicap_can_be_typed_back_in(golfc):
    arguments = ["odds", "-", "--tees=back,front", "--json"]
    fairest = data_of(golfc(*arguments, input=corridor()))["fairest"]
    strokes, scratch = fairest["handicaps"]
    assert strokes > scratch == 0
    again = data_of(golfc(*arguments, f"--handicaps={strokes},0", input=corridor()))
    assert again["win"] == pytest.approx(fairest["win"])
    assert f"A receives {strokes} strokes" in golfc(*arguments[:-1], input=corridor()).stdout


def test_fractions_longer_than_python_will_print(golfc):
    course = """
        game long {
          pick up at 30; die a = d997
          from tee { when a > 99 -> holed in 1; otherwise -> tee in 1 }
        }
        course "Long" { game long; hole 1..36 { par 2 } }
    """
    data = data_of(golfc("odds", "-", "--format=match", "--json", input=course))
    assert data["win_exact"] == data["lose_exact"]
    assert len(data["win_exact"]) > 2 * 4300


def test_a_seed_repeats_a_simulation(golfc):
    def run(*more):
        return data_of(golfc("simulate", "heron-creek", "--rounds=2,000", "--json", *more))

    first = run()
    assert first == run("--seed", first["seed"])
    assert run("--seed=5")["counts"] != run("--seed=-5")["counts"]
    low, high = first["mean_interval"]
    assert high - low == pytest.approx(2 * 1.961 * first["standard_error"], rel=1e-3)
    analysed = data_of(golfc("analyze", "heron-creek", "--tee=red", "--json"))["round"]
    assert run("--tee=red")["expected_mean_exact"] == analysed["mean_exact"]


def test_a_simulation_is_printed_beside_the_exact_figure(golfc):
    text = golfc("simulate", "boxed", "--seed=1").stdout
    assert "100,000 rounds, seed 1" in text
    assert "95% interval" in text
    assert "Exact average 84.741" in text


def test_a_simulation_for_a_golfer(golfc):
    course = """
        game flick { die a = 3, 4; from tee { holed in a } }
        rule keen { replace die a = 2, 3 }
        rule wild { replace die a = 7, 8 }
        course "Two" { game flick; golfers keen, wild; hole 1 { par 3 } }
    """
    data = data_of(golfc("simulate", "-", "--golfer=Wild", "--json", input=course))
    assert (data["golfer"], data["expected_mean"], [*data["counts"]]) == ("wild", 7.5, ["7", "8"])
    assert "rounds by keen" in golfc("simulate", "-", input=course).stdout


def test_one_round_has_no_interval(golfc):
    data = data_of(golfc("simulate", "boxed", "--rounds=1", "--json"))
    assert (data["standard_error"], data["mean_interval"]) == (None, None)
    assert "One round scored" in golfc("simulate", "boxed", "--rounds=1").stdout


@pytest.mark.parametrize("command", ["odds", "simulate"])
@pytest.mark.parametrize("rounds", ["0", "-3", "1e30", "9" * 5000, "many", "2.5", "1,5", ""])
def test_rounds_that_cannot_be_played(golfc, command, rounds):
    result = golfc(command, "boxed", f"--rounds={rounds}")
    assert result.exit_code == 2
    assert "--rounds" in result.stderr


def test_odds_take_two_players(golfc):
    result = golfc("odds", "boxed", "--players=A")
    assert result.exit_code == 2
    assert "two players or more" in result.stderr


def test_a_casual_player_who_would_never_finish(golfc):
    # Every move from the tee costs a penalty but the one that goes backwards.
    course = '''
        game wade {
          terrain fairway = "."; terrain water = "~"
          from any { move 1 }
          onto water { add 1 }
        }
        course "Wade" {
          game wade
          board {
            map """
              .1~A
            """
            tee one = "1"; green one = "A"
          }
          hole 1 { tee one; green one }
        }
    '''
    result = golfc("simulate", "-", "--casual", input=course)
    assert result.exit_code == 1
    assert "casual-player-stuck" in result.stderr
    capped = course.replace("hole 1", "pick up at 40; hole 1")
    assert data_of(golfc("simulate", "-", "--casual", "--json", input=capped))["mean"] == 40


def test_progress_goes_to_a_terminal_and_results_to_the_pipe():
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "golfc", "simulate", "boxed", "--rounds=1000", "--json"]
    environment = {**os.environ, "TERM": "xterm"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    os.close(terminal)
    shown = os.read(screen, 65536)
    os.close(screen)
    assert b"Playing" in shown
    assert json.loads(done.stdout)["rounds"] == 1000
