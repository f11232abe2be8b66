import errno
import json
import os
from random import Random

import jsonschema
import pytest

from golfc.diagnostics import GolfError, Source
from golfc.host.saving import SaveFile, open_round
from golfc.play.group import Group
from golfc.play.record import read_round
from golfc.players.computer import play_out
from tests.helpers import ROOT
from tests.play.rounds import GOOD, case, new_round, throw

HERON = GOOD / "heron-creek.golf"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "round.json"


def saved_text(name, path):
    round = play_out(new_round(case(name), "AB", handicaps=[0, 3]), 1)
    SaveFile.create(str(path), Group(round, 1, (None, "casual")))
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("course", [HERON, GOOD / "ricochet.golf"], ids=["dice", "board"])
@pytest.mark.slow
def test_a_round_fits_its_schema_and_replays_without_its_seed(golfc, path, course):
    arguments = ("--players", "Zoë,Łukasz", "--handicaps", "+1,5", "--casual", "zoë", "--auto")
    told = golfc("play", course, *arguments, "--seed", 4321, "--save", path).stdout
    text = path.read_text(encoding="utf-8")
    schema = json.loads((ROOT / "schemas" / "round.schema.json").read_bytes())
    jsonschema.validate(json.loads(text), schema)
    path.write_text(text.replace('"seed": 4321', '"seed": 9'), encoding="utf-16", newline="\r\n")
    assert golfc("play", "--replay", path).stdout == told.replace("seed 4321", "seed 9")


@pytest.mark.parametrize(("course", "key"), [(HERON, "\n"), (GOOD / "corridor.golf", "1\n")])
def test_stopping_and_undoing_change_no_dice(golfc, path, course, key):
    start = ("play", course, "--players", "A,B", "--computer", "B", "--seed", 3, "--json")
    unbroken = json.loads(golfc(*start, input=key * 200).stdout)
    assert not json.loads(golfc(*start, "--save", path, input=key).stdout)["finished"]
    golfc("play", "--resume", path, input="undo\nquit\n")
    assert open_round(path).round.scores == [[], []]
    assert json.loads(golfc("play", "--resume", path, "--json", input=key * 200).stdout) == unbroken
    assert unbroken["finished"]


def test_save_never_writes_over_a_file(golfc, path):
    path.write_text("my notes")
    result = golfc("play", HERON, "--auto", "--save", path)
    assert (result.exit_code, path.read_text()) == (1, "my notes")
    path.unlink()
    golfc("play", HERON, "--save", path, input="\n")
    before = path.read_bytes()
    assert "--resume" in golfc("play", HERON, "--save", path).stderr
    assert "--resume" in golfc("play", path).stderr
    assert path.read_bytes() == before


def test_two_sittings_at_one_file_do_not_undo_each_other(golfc, path):
    golfc("play", GOOD / "boxed.golf", "--real-dice", "--save", path, input="")
    first, second = SaveFile.open(str(path)), SaveFile.open(str(path))
    throw(first.group.round, "on-green", 1)
    first.save()
    with pytest.raises(GolfError, match="round-changed"):
        second.save()
    assert open_round(path).round.scores == [[2]]


def test_a_full_disk_keeps_the_last_save_and_lets_the_round_be_saved_elsewhere(
    golfc, path, monkeypatch
):
    golfc("play", HERON, "--save", path, input="\n")
    before, spare, failures = path.read_bytes(), path.with_name("spare.json"), [1, 2]

    def fill_up(descriptor):
        if failures:
            failures.pop()
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fill_up)
    result = golfc("play", "--resume", path, input=f"save\nsave\nsave {spare}\n\n")
    assert "no space left" in result.stderr
    assert (result.exit_code, path.read_bytes()) == (0, before)
    assert len(open_round(spare).round.scores[0]) == 2
    failures += [1] * 100
    result = golfc("play", "--resume", path, input="\n\n")
    assert "The round goes on" in result.stderr
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert sorted(path.parent.iterdir()) == [path, spare]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 2', '"format": 3', "newer format"),
        ('"format": 1', '"format": 2', "newer format"),
        ('"golfc-round"', '"shopping"', "not a saved round"),
        ('"medal"', '"four-ball"', "is for 4 players"),
        ('"seed": 1', '"seed": "one"', "seed: This must be a whole number"),
        ('"tee": "white"', '"tee": "pink"', "no tee set called pink"),
        ('"player": "A"', '"player": "B"', "it is A's turn, on hole 1"),
        ('"die": "red"', '"die": "blue"', "the die red is to be thrown"),
        ('"green", "face": ', '"green", "face": 1', "the die green cannot show"),
        ('"scores": [\n    [', '"scores": [\n    [1', "for A on hole 1, unlike this card"),
        ('"course": {', '"course": {{', "not valid JSON"),
        ('"title": "Heron Creek",', "", "`title` is missing"),
    ],
)
def test_a_damaged_round_is_refused_and_left_alone(golfc, path, old, new, message):
    damaged = saved_text("heron-creek", path).replace(old, new, 1)
    path.write_text(damaged, encoding="utf-8")
    result = golfc("play", "--resume", path)
    assert result.exit_code == 1
    assert message in result.stderr
    assert path.read_text(encoding="utf-8") == damaged


ODD_VALUES = [None, True, 0, -1, 7, 2**70, 1.5, "", "north", "\ud800", [], [[]], {}, {"club": 1}]


def mutated(text, random):
    """With its text cut about, or else with one value of its data changed, dropped or doubled."""
    if random.random() < 0.3:
        start = random.randrange(len(text))
        end = start + random.choice([0, 1, 10, len(text)])
        return text[:start] + random.choice(["", *'{}[],:"\\9-']) + text[end:]
    data = holder = json.loads(text)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or not holder[key] or random.random() < 0.15:
            break
        holder = holder[key]
    match random.randrange(4):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, holder[key])
        case _:
            holder[key] = random.choice(ODD_VALUES)
    return json.dumps(data)


@pytest.mark.parametrize("name", ["two-dice-links", "corridor"])
@pytest.mark.slow
def test_a_mutated_round_is_refused_or_gives_the_card_that_it_states(path, name):
    text, random, refused = saved_text(name, path), Random(1), 0
    for _ in range(100):
        changed = mutated(text, random)
        try:
            scores = read_round(Source("round.json", changed)).round.scores
        except GolfError:
            refused += 1
        else:
            assert scores == json.loads(changed)["scores"]
    assert refused > 50
