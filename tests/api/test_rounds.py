"""A round played a question at a time."""

import json

import pytest

import golfc as api
from tests.helpers import CASES, ROOT

CORRIDOR = CASES / "good" / "corridor.golf"


def played_out(round):
    told = []
    while round.question:
        told += round.answer()
    return told


@pytest.mark.parametrize("course", ["heron-creek", CORRIDOR], ids=["dice", "board"])
def test_a_seeded_round_is_the_commands(golfc, course):
    round = api.start_round(api.load(course), ["Ann", "Ben"], "match", (0, 2), seed=5)
    told = played_out(round)
    options = ["--players", "Ann,Ben", "--format", "match", "--handicaps", "0,2", "--seed", 5]
    command = ["play", course, *options, "--auto"]
    assert round.result.model_dump(mode="json") == json.loads(golfc(*command, "--json").stdout)
    printed = [line.strip() for line in golfc(*command).stdout.splitlines()]
    assert len(told) > 10
    assert [line for line in told if line not in printed] == []


def test_choices_are_offered_priced_and_taken_back():
    round = api.start_round(api.load(CORRIDOR), seed=1)
    assert (round.question.kind, round.question.square, round.hint()) == ("die", "A1", {})
    for option in (1, 1, "east 1", 2, 3):
        round.answer(option)
    before = round.question
    assert before.options.keys() == round.hint().keys()
    assert before.options.keys() == {"east 1", "east 2", "east 3", "east 5"}
    assert list(round.hint().values()) == sorted(round.hint().values())
    assert round.answer("east 5")[0].startswith("East 5 to F1")
    round.undo()
    assert round.question == before


def test_the_price_of_the_best_club_is_the_holes_average():
    course = api.load(CASES / "good" / "ricochet.golf")
    best = next(iter(api.start_round(course).hint().values()))
    assert best == pytest.approx(api.analyze(course).holes[0].mean, abs=1e-3)


@pytest.mark.parametrize("option", [7, "1", True, 1.0, [1], "east 1"])
def test_a_wrong_answer_changes_nothing(option):
    round = api.start_round(api.load(CORRIDOR), seed=1)
    saved = round.save()
    with pytest.raises(api.GolfError, match="bad-argument"):
        round.answer(option)
    assert round.save() == saved


def test_a_saved_round_goes_on_alike_here_and_in_the_command(golfc, tmp_path):
    round = api.start_round(api.load(CORRIDOR), ["Ann", "Ben"], seed=2)
    for _ in range(7):
        round.answer()
    (path := tmp_path / "round.json").write_text(round.save(), "utf-8")
    resumed = api.resume_round(round.save())
    assert played_out(resumed) == played_out(round)
    finished = json.loads(golfc("play", "--resume", path, "--auto", "--json").stdout)
    assert finished == round.result.model_dump(mode="json")
    with pytest.raises(api.GolfError, match="is over"):
        round.answer()


def test_a_released_round_opens_and_other_text_does_not():
    text = (ROOT / "tests/corpus/rounds/unfinished.json").read_text("utf-8")
    assert api.resume_round(text).question is not None
    with pytest.raises(api.GolfError, match="not-a-round"):
        api.resume_round("{}")


@pytest.mark.parametrize(
    "arguments", [{"players": "Ann"}, {"players": ["A", "a"]}, {"seed": 2**64}, {"format": "x"}]
)
def test_bad_entries_are_refused(arguments):
    with pytest.raises(api.GolfError, match="bad-argument"):
        api.start_round(api.load("boxed"), **arguments)
