"""Seeded rounds, played by the computer, typed at the prompt and simulated."""

import random
import shutil
from pathlib import Path

import pytest

from tests.snapshots.transcript import CASES, ROOT, files_of, typist, write

ODD_DICE, ODD_BOARDS = files_of("odd-dice.txt"), files_of("odd-boards.txt")
FOUR = "--players Ann,Ben,Cy,Di"
FORMATS = {
    "medal": "--players Ann,Ben,Cy --handicaps 0,2,+1",
    "match": "--players Ann,Ben --handicaps 0,2",
    "four-ball": f"{FOUR} --handicaps 0,1,2,3",
    "four-ball-medal": f"{FOUR} --handicaps 0,1,2,3",
    "foursomes": f"{FOUR} --handicaps 0,1,2,3",
    "foursomes-medal": f"{FOUR} --handicaps 1,3",
    "sunningdale": "--players Ann,Ben",
    "stableford": "--players Ann,Ben --handicaps 0,5",
    "skins": "--players Ann,Ben,Cy --handicaps 0,0,1",
}
AUTO = {
    "boxed": "boxed",
    "heron-creek": "heron-creek --players Zoë,Łukasz --tees white,red --handicaps 0,4",
    "old-course": "old-course --format match",
    "crazy-golf": "crazy-golf --players A,B --casual B",
    "layers": f"layers.golf {FOUR}",
    "dice-rules": "built-in-dice-rules.golf --players A,B",
    "pub": "pub.golf --format sunningdale",
    "foursomes-by-hole": "heron-creek --format foursomes --tees white,red,white,yellow",
    "hearthrug": "hearthrug",
    "hearthrug-casual": "hearthrug --casual A",
    "parkland-four": f"parkland.golf {FOUR} --casual Ben,Di",
    "hearthrug-four": f"hearthrug {FOUR} --casual Ben,Di",
    "hummocks": "hummocks --players Ann,Ben --casual Ben",
    "saltmarsh": "saltmarsh",
    "ricochet": "ricochet.golf --players Ann,Ben,Cy --casual Cy",
    "notebook": "notebook.golf --players Ann,Ben,Cy --tees back,front,back --casual Cy",
    "board-rules-four": f"built-in-board-rules.golf {FOUR}",
    "corridor-four": f"corridor.golf {FOUR}",
    "corridor-four-casual": f"corridor.golf {FOUR} --casual Ann,Ben,Cy,Di",
}
# The options, and the most answers to type.
TYPED = {
    "dice": ("crazy-golf --players Ann,Ben --computer Ben --format match", 30),
    "five-dice": ("heron-creek --players Ann,Ben --tees white,red", 20),
    "real-five-dice": ("heron-creek --real-dice --players Ann,Ben --computer Ben", 60),
    "real-layers": ("layers.golf --real-dice", 70),
    "real-foursomes": ("two-dice-links.golf --real-dice --format foursomes", 70),
    "board": ("hearthrug", 25),
    "board-rules": ("built-in-board-rules.golf --players Ann,Ben --casual Ben", 50),
    "clubs": ("ricochet.golf", 110),
    "clubs-and-slopes": ("hummocks --players Ann,Ben --computer Ben --format match", 30),
    "four-that-block": (f"corridor.golf {FOUR}", 130),
    "four-on-a-board": (f"built-in-board-rules.golf {FOUR} --computer Ben --casual Di", 70),
    "board-foursomes": ("notebook.golf --format foursomes --tees back,front,back,front", 25),
    "real-board": ("built-in-board-rules.golf --real-dice --players Ann,Ben", 70),
    "real-clubs": ("ricochet.golf --real-dice", 60),
}
SCRIPTED = {
    "dice": ("heron-creek", "undo|help|hint|moves|map|pick up|6||card|u|roll|save|q"),
    "real-dice": (
        "heron-creek --real-dice",
        "|yards|o|7|outbound|undo|top|og|4|2|/undo|2|250|wat|1|?|quit",
    ),
    "real-sums": ("two-dice-links.golf --real-dice", "3 5|6,6|1 2 3|0|x|1|undo|2 and 2|4|4|exit"),
    "board": (
        "built-in-board-rules.golf --real-dice --players Ann,Ben",
        "help|moves|hint|1 2|map|moves|h||0|99|A1|e3|north|south|go|s 2|1 1|A3|se|undo|undo|"
        "2 1|down 1|pick up|undo|pick up|card|pick up|pick up|q",
    ),
    "clubs": ("hummocks --real-dice", "spoon|w|putter|hint|wed|undo|wood|6|ne|pickup|2|3|q"),
}
# A course, who plays its computer round, and what is typed with each kind of dice.
CHOOSING = {
    "mulligan": (
        "choices/one-mulligan.golf",
        f"{FOUR} --format four-ball --casual Ben",
        {"--real-dice": "top|hint|help|what|mull|og|2|card|undo|undo|undo|n|4|1|q"},
    ),
    "earned": (
        "choices/earned.golf",
        "--players Ann,Ben --format match",
        {"--real-dice": "hint y|n|300|og|og|short|1|n|og|og|og|3|hint|y|2|card|q"},
    ),
    "weather": (
        "choices/day-of-weather.golf",
        "--players Ann,Ben",
        {"--real-dice --players A,B --computer A --seed 2": "concede|fair|undo|foul|out|top|q"},
    ),
    "yardage": (
        "choices/chart-hills.golf",
        f"{FOUR} --format foursomes --golfers steady,wild",
        {"--seed 3 --golfer wild": "help|hint|putter|wood|hint short|iron|long|undo|3|wedge||q"},
    ),
    "pencil": (
        "choices/pocket-links.golf",
        f"{FOUR} --format foursomes-medal --casual Di",
        {"--seed 3": "hint|y|s 9|free|hint m|m|B2|undo|n|1|card|q"},
    ),
    "wind": (
        "aim/gale.golf",
        "--players Ann,Ben --casual Ben",
        {"--real-dice": "east|wood|hint|loft|e|1|4|hint|y|wood|H3|A1|0|2|putter|ne|q"},
    ),
    "hexes": (
        "aim/hex-heath.golf",
        f"{FOUR} --tees back,front,back,front --casual Ben,Di",
        {
            "--seed 3": "hint iron se|driver|east|hint|3|iron ne|undo|q",
            "--real-dice": "iron se|1|2|5|1|q",
        },
    ),
}


def golfer(seed, answers):
    """Someone who plays at random, mostly towards the cup, asks for hints and takes things back."""
    luck, left, hinted = random.Random(seed), answers, False

    def answer(screen):
        nonlocal left, hinted
        prompt = screen.rpartition("\n")[2].rpartition(": ")[2]
        left -= 1
        if left < 0:
            return None
        moving = prompt.startswith("your move")
        choosing = moving or (" or " in prompt and "(" not in prompt)
        if hinted := choosing and not hinted:
            return "hint"
        if luck.random() < 0.06:
            return luck.choice(["undo", "undo", "moves"])
        if "Enter" in prompt:
            return ""
        return luck.choice("1112" if moving else "12" if choosing else "123456")

    return typist(answer)


@pytest.mark.parametrize("name", AUTO)
def test_auto(transcript, text_snapshot, name):
    transcript.run(f"play {AUTO[name]} --auto --seed 7")
    assert transcript == text_snapshot


@pytest.mark.parametrize("name", FORMATS)
def test_format(transcript, text_snapshot, name):
    options = f"--format {name} {FORMATS[name]} --auto --seed 3"
    transcript.run(
        f"play two-dice-links.golf {options}",
        f"play crazy-golf {options} --json",
        f"play built-in-board-rules.golf {options}",
    )
    assert transcript == text_snapshot


@pytest.mark.parametrize("name", TYPED)
def test_typed(transcript, text_snapshot, name):
    options, answers = TYPED[name]
    transcript.run(f"play {options} --seed 5", input=golfer(1, answers))
    assert transcript == text_snapshot


@pytest.mark.parametrize("name", SCRIPTED)
def test_slips_and_commands(transcript, text_snapshot, name):
    options, typed = SCRIPTED[name]
    transcript.run(f"play {options} --seed 5", input=typed.replace("|", "\n") + "\n")
    assert transcript == text_snapshot


@pytest.fixture
def with_choices(transcript):
    for kind in ("choices", "aim"):
        shutil.copytree(CASES / kind / "good", kind)
    return transcript


@pytest.mark.parametrize("name", CHOOSING)
@pytest.mark.slow
def test_choices_and_aim(with_choices, text_snapshot, name):
    course, group, typed = CHOOSING[name]
    with_choices.run(f"play {course} {group} --auto --seed 7")
    for dice, answers in typed.items():
        with_choices.run(f"play {course} {dice}", input=answers.replace("|", "\n") + "\n")
    assert with_choices == text_snapshot


def test_odd_dice(transcript, text_snapshot):
    for seed, (name, text) in enumerate(ODD_DICE.items()):
        transcript.run(f"play {write(name, text)} --auto --seed {seed} --players Ann,Ben")
        transcript.run(f"play {name} --real-dice", input=golfer(seed, 20))
        transcript.run(f"simulate {name} --seed {seed} --rounds 200")
    assert transcript == text_snapshot


def test_odd_boards(transcript, text_snapshot):
    for seed, (name, text) in enumerate(ODD_BOARDS.items()):
        blocking = "rule crowd { onto ball { forbidden }; over ball { add 1, drop back } }\n"
        crowded = blocking + text.replace("game own\n", "game own; rules crowd\n")
        transcript.run(f"play {write(name, text)} --seed {seed}", input=golfer(seed, 10))
        transcript.run(
            f"simulate {name} --seed {seed} --rounds 100{' --casual' * (seed % 2)}",
            f"play {write(name, crowded)} --auto --seed {seed} --players Ann,Ben,Cy --casual Cy",
        )
    assert transcript == text_snapshot


@pytest.mark.parametrize(
    "options",
    ["two-dice-links.golf --format match", "ricochet.golf --players A,B --casual B"],
    ids=["dice", "board"],
)
def test_saved(transcript, text_snapshot, options):
    transcript.run(f"play {options} --seed 2 --save round.json", input=golfer(1, 9))
    transcript.show("round.json")
    transcript.run("play --replay round.json", "play --replay round.json --json")
    transcript.run("play --resume round.json", input="undo\nsave other.json\nquit\n")
    transcript.run("play --resume other.json --json", input=golfer(2, 4))
    transcript.run("play --resume round.json --auto --save whole.json")
    transcript.show("whole.json")
    transcript.run("play --resume whole.json")
    assert transcript == text_snapshot


def test_released_rounds(transcript, text_snapshot):
    for name in ("board", "dice", "foursomes", "unfinished"):
        shutil.copy(ROOT / "tests" / "corpus" / "rounds" / f"{name}.json", ".")
        transcript.run(f"play --replay {name}.json")
    transcript.run("play --resume unfinished.json --auto")
    assert transcript == text_snapshot


def test_refusals(transcript, text_snapshot):
    transcript.run("play corridor.golf --auto --seed 1 --players A,B --save round.json")
    saved = Path("round.json").read_text(encoding="utf-8")
    for old, new in [
        ('"format": 2', '"format": 3'),
        ('"golfc-round"', '"letter"'),
        ('"face": ', '"face": 1'),
        ('"die": "a"', '"die": "trap"'),
        ('"east"', '"west"'),
        ('"player": "A"', '"player": "B"'),
        ('"scores": [\n    [', '"scores": [\n    [1'),
        ('"seed": 1', '"seed": "one"'),
        ('"2.~~~', '"2.~x~'),
        ('"turns"', "turns"),
    ]:
        assert old in saved
        transcript.run(f"play --replay {write('bad.json', saved.replace(old, new, 1))}")
    wading = '''game wade { terrain water = "~"; terrain grass = "."
        from any { move 1 }; onto water { add 1 } }
        course "Wade" { game wade; hole 1 { tee one; green one }
        board { map """\n.1~A\n"""; tee one = "1"; green one = "A" } }'''
    transcript.run(
        f"simulate {write('wade.golf', wading)} --casual --seed 1",
        "play wade.golf --casual A --seed 1",
        "play",
        "play round.json",
        "play --resume pub.golf",
        "play --resume gone.json",
        "play --resume round.json --seed 1",
        "play --replay round.json --auto",
        "play boxed --auto --save round.json",
        "play boxed --auto --real-dice",
        "play boxed --players Ann --computer Ben",
        "play boxed --format four-ball --players A,B",
        "play boxed --format sunningdale --handicaps 0,4",
        "check round.json",
    )
    assert transcript == text_snapshot


SIMULATED = {
    "dice": [
        "boxed --rounds 2000",
        "heron-creek --rounds 2000 --tee red",
        "crazy-golf --rounds 2000 --json",
        "layers.golf --rounds 1000",
        "two-dice-links.golf --rounds 2000",
        "built-in-dice-rules.golf --rounds 200",
        "pub.golf --rounds 1",
    ],
    "boards": [
        "hearthrug --rounds 200",
        "hummocks --rounds 300 --casual",
        "ricochet.golf --rounds 500 --json",
        "ricochet.golf --rounds 500 --casual",
        "notebook.golf --rounds 300 --tee front",
        "built-in-board-rules.golf --rounds 500 --casual --json",
    ],
}


@pytest.mark.parametrize("name", SIMULATED)
def test_simulate(transcript, text_snapshot, name):
    transcript.run(*(f"simulate {options} --seed 11" for options in SIMULATED[name]))
    assert transcript == text_snapshot
