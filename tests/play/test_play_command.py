import json
import os
import signal
import sys

import pytest

from golfc.host.saving import SaveFile, open_round
from golfc.scoring.formats import FORMATS
from tests.play.rounds import GOOD, straight_course

HERON, BOXED = GOOD / "heron-creek.golf", GOOD / "boxed.golf"


@pytest.fixture
def small_board(tmp_path):
    path = tmp_path / "board.golf"
    path.write_text(straight_course("1.~...", "......", "...T.A"))
    return path


@pytest.mark.parametrize("format", FORMATS.values(), ids=list(FORMATS))
def test_every_format_plays_to_a_result(golfc, format):
    names = list("ABCD"[: format.most])
    arguments = ("--players", ",".join(names), "--format", format.name, "--seed", 7, "--auto")
    data = json.loads(golfc("play", HERON, *arguments, "--json").stdout)
    assert [player["name"] for player in data["players"]] == names
    assert all(player["total"] == sum(player["scores"]) > 0 for player in data["players"])
    assert data["finished"]
    assert golfc("play", HERON, *arguments).stdout.endswith(f"\n{data['result']}.\n")


def test_the_seed_decides_the_round(golfc):
    runs = [golfc("play", HERON, "--auto", "--json", "--seed", seed).stdout for seed in (0, 0, 1)]
    scores = [json.loads(run)["players"] for run in runs]
    assert scores[0] == scores[1] != scores[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([HERON, "--players", "A,B,C", "--format", "match"], "is for 2 players, not 3"),
        ([HERON, "--players", "A,B", "--handicaps", "1"], "1 handicap for 2 players"),
        ([HERON, "--players", "A,B", "--computer", "C"], "not one of the --players"),
        ([HERON, "--auto", "--real-dice"], "nobody to throw"),
        ([HERON, "--save", "-"], "need its name"),
        (["--resume", "round.json", "--seed", "0"], "leave out --seed"),
        ([], "Give one of these"),
    ],
)
def test_a_command_line_that_does_not_fit(golfc, arguments, message):
    result = golfc("play", *arguments)
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())


def test_real_dice_with_a_slip_and_an_undo(golfc):
    typed = "o\ntop\nundo\nout\n9\n2\ncard\n"
    result = golfc("play", BOXED, "--real-dice", "--json", input=typed)
    assert "That could be on green or outbound" in result.stderr
    assert "Taken back, for A: Red topped." in result.stderr
    assert "Red outbound. Out of bounds. On the green in 4." in result.stderr
    assert "A makes 6, a double bogey." in result.stderr
    data = json.loads(result.stdout)
    assert (data["players"][0]["scores"], data["finished"]) == ([6], False)


def test_a_house_rule_is_named_when_it_applies(golfc, tmp_path):
    course = tmp_path / "fast.golf"
    course.write_text(
        'course "F" { game golf-dice; rules fast-greens; hole 1..2 { par 3; green fast } }'
    )
    first, second = golfc("play", course, "--real-dice", input="top\n2\ntop\n3\n").stdout.split(
        "Hole 2"
    )
    assert "House rule" not in first
    assert "House rule fast-greens: On a fast green three putts become four" in second


def test_a_die_that_a_house_rule_calls_for_is_explained_before_it_is_asked(golfc, tmp_path):
    course = tmp_path / "again.golf"
    course.write_text("""rule luck "A 6 holes it" {
          die luck = 1..6; from green { when luck is 6 -> holed in 1 } }
        course "A" { game golf-dice; rules mulligan, luck; hazards out-of-bounds
          hole 1 { par 4 } }""")
    shown = golfc("play", course, "--real-dice", input="out\nout\n").stdout
    _, second, third = shown.split(" > out\n")
    assert "outbound.\n    Throw Red again.\n    House rule mulligan: " in second
    assert second.endswith("A from the tee: Red again")
    assert (
        "    House rule luck: A 6 holes it.\n    Luck: 1 to 6\n  A on the green: Luck > " in third
    )


def test_dice_and_lies_that_are_not_nouns_are_told_in_english(golfc, tmp_path):
    course = tmp_path / "near.golf"
    course.write_text("""game g { die a, b = 1..6
        from tee { when a > b -> near in 1; otherwise -> fairway in 1 }
        from near, fairway { holed in a } }
        course "Near" { game g; hole 1..2 { par 3 } }""")
    shown = golfc("play", course, "--real-dice", input="5 4\n1\n4 5\n").stdout
    assert "A from the tee: throws 5 and 4. Reaches “near” in 1." in shown
    assert "A from “near”: throws 1. Into the cup." in shown
    assert "Reaches the fairway in 1." in shown


def test_a_face_may_be_called_after_a_command(golfc, tmp_path):
    course = tmp_path / "odd.golf"
    course.write_text("""game g { die d = quit, undo
        from tee { when d is quit -> holed in 2; otherwise -> holed in 5 } }
        course "Odd" { game g; hole 1..3 { par 3 } }""")
    result = golfc("play", course, "--real-dice", "--json", input="quit\nundo\n/undo\nq\n/quit\n")
    assert json.loads(result.stdout)["players"][0]["scores"] == [2, 2]


def test_the_board_shows_balls_moves_and_what_each_costs(golfc, small_board):
    typed = "1\ne\n2\nhint\n"
    shown = golfc("play", small_board, "--players", "Ann,Ben", "--real-dice", input=typed).stdout
    assert "  1 @B@A ~ . . .\n  2  . . . . . .\n  3 *1 . . T .()\n" in shown
    assert "Enter for the only one" in shown
    shown = golfc("play", small_board, "--real-dice", input="2\nhint\n").stdout
    assert "water, penalty 1, back to A1" in shown
    assert shown.count(" costs ") == shown.count(" best: ") == 1


def test_clubs_are_offered_with_their_ranges_and_a_hidden_ball_is_named(golfc):
    arguments = ("play", "hummocks", "--players", "Ann,Ben", "--real-dice")
    shown = golfc(*arguments, input="wood\n3\nF5\n" * 2).stdout
    assert "Squares moved: wood 3 to 8; wedge 1 to 4." in shown
    assert "@A Ann  @B Ben, also on F5" in shown


def test_the_computer_alone_is_saved_after_every_stroke(golfc, tmp_path, monkeypatch):
    path, kept, save = tmp_path / "round.json", [], SaveFile.save

    def counting(file):
        save(file)
        kept.append(len(json.loads(path.read_text())["turns"]))

    monkeypatch.setattr(SaveFile, "save", counting)
    golfc("play", HERON, "--auto", "--seed", "1", "--save", path)
    assert kept == list(range(kept[-1] + 1))
    assert kept[-1] > 9 and open_round(path).round.standing.over


def test_the_card_marks_strokes_and_sums_each_nine(golfc):
    typed = "og\n3\n" * 18
    shown = golfc("play", BOXED, "--real-dice", "--handicaps", "18", input=typed).stdout
    rows = [line.split() for line in shown.splitlines()]
    assert ["A", *["4*"] * 9, "36", "72"] in rows
    assert ["net", *["3"] * 9, "27", "54"] in rows
    assert shown.endswith("A scores net 54, 18 under par.\n")


def test_names_and_titles_cannot_drive_the_terminal(golfc, tmp_path):
    course = tmp_path / "odd.json"
    golfc("compile", HERON, "-o", course)
    course.write_text(course.read_text().replace("Heron Creek", "\\u009b2J"))
    shown = golfc("play", course, "--auto", "--players", "[b]\u202eA").output
    assert "[b]\ufffdA" in shown
    assert not {"\x9b", "\u202e"} & set(shown)


@pytest.fixture
def spawn(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")
    children = []

    def start(*arguments):
        command = ["-m", "golfc", "play", *map(str, arguments)]
        child = pexpect.spawn(sys.executable, command, cwd=tmp_path, encoding="utf-8", timeout=120)
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def answer(child, *pairs):
    for prompt, typed in pairs:
        child.expect_exact(prompt)
        child.sendline(typed)


@pytest.mark.slow
def test_a_round_on_a_terminal_survives_ctrl_c_and_a_kill(spawn, tmp_path):
    course = tmp_path / "one.golf"
    course.write_text('course "One" { game indoor-golf; hole 1 { par 4 } }')
    child = spawn(course, "--format", "match", "--real-dice", "--save", "round.json")
    answer(child, ("Red >", "og"), ("Green >", "1"), ("Red >", "250"))
    child.expect_exact("White >")
    child.sendintr()
    child.expect_exact("golfc play --resume round.json")
    child.read()
    assert child.wait() == 130

    child = spawn("--resume", "round.json")
    answer(child, ("White >", "wet"), ("White >", "water"))
    child.expect_exact("Green >")
    child.kill(signal.SIGKILL)
    child.wait()

    child = spawn("--resume", "round.json")
    answer(child, ("Green >", "3"), ("or undo >", "undo"), ("Green >", "2"), ("undo >", ""))
    assert "A wins 1 up." in child.read()
    assert child.wait() == 0
    assert open_round(tmp_path / "round.json").round.scores == [[2], [5]]


@pytest.mark.parametrize("said", [["n"], ["No."], ["y", ""]])
def test_no_to_saving_means_no(spawn, tmp_path, said):
    child = spawn("boxed", "--real-dice")
    answer(child, ("Red >", "og"), ("Green >", "quit"))
    answer(child, *zip(["Enter to leave >", "such as round.json >"], said, strict=False))
    assert "was not saved" in child.read()
    assert (child.wait(), list(tmp_path.iterdir())) == (0, [])


def test_quitting_a_board_on_a_terminal_offers_to_save(spawn, small_board, tmp_path):
    child = spawn(small_board, "--players", "A,B", "--computer", "B", "--seed", "1")
    answer(child, ("your move", "1"), (" > ", "quit"), ("Enter to leave >", "later.json"))
    child.read()
    assert child.wait() == 0
    assert open_round(tmp_path / "later.json").round.log
