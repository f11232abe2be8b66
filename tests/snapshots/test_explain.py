"""`golfc explain`: the lines of a hole, and throws followed through them."""

import random
import re

import pytest

from tests.snapshots.transcript import files_of, write

D6 = "1 2 3 4 5 6"
FIVE_DICE = {
    "red": "on-green yards-300 yards-250 yards-150 topped outbound outbound",
    "white": "on-green short over rough bunker water water",
    "blue": "holed on-green short over",
    "yellow": "holed on-green short bunker",
    "green": "1 2 3",
}
ODD_DICE, ODD_BOARDS = files_of("odd-dice.txt"), files_of("odd-boards.txt")


def throw(luck, dice, times):
    return " ".join(
        f"{die}={','.join(luck.choices(faces.split(), k=times))}" for die, faces in dice.items()
    )


@pytest.mark.parametrize(
    ("course", "holes", "dice", "times"),
    [
        ("boxed", [1], FIVE_DICE, 1),
        ("heron-creek", range(1, 10), FIVE_DICE, 2),
        ("layers.golf", range(1, 11), FIVE_DICE, 3),
        ("crazy-golf", [1, 2, 6, 9], {"putt": D6}, 6),
        ("two-dice-links.golf", range(1, 5), {"a": D6, "b": D6}, 5),
        ("pub.golf", [1], {"a": D6, "b": D6, "c": D6}, 9),
    ],
    ids=["boxed", "heron-creek", "layers", "crazy-golf", "two-dice-links", "pub"],
)
def test_dice(transcript, text_snapshot, course, holes, dice, times):
    luck = random.Random(1)
    for hole in holes:
        command = f"explain {course} --hole {hole}"
        transcript.run(command, *(f"{command} {throw(luck, dice, times)}" for _ in range(2)))
    assert transcript == text_snapshot


def test_odd_dice(transcript, text_snapshot):
    luck = random.Random(1)
    dice = {"a": "1 2 3", "c": "2 3 4", "shot": "hook slice true"}
    for name, text in ODD_DICE.items():
        command = f"explain {write(name, text)} --hole"
        transcript.run(
            f"{command} 2",
            f"{command} 1 {throw(luck, dice | {'b': '0 1'}, 6)}",
            f"{command} 2 {throw(luck, dice | {'b': '1 2'}, 6)}",
        )
    assert transcript == text_snapshot


def test_odd_boards(transcript, text_snapshot):
    luck = random.Random(1)
    for name, text in ODD_BOARDS.items():
        command = f"explain {write(name, text)} --hole 1"
        transcript.run(command)
        rows = text.split('"""')[1].split()
        squares = [f"{'ABCDEFGHI'[x]}{y}" for y, row in enumerate(rows, 1) for x in range(len(row))]
        clubs = [f" --club {club}" for club in re.findall(r"wood|iron|putter", text)[:2]]
        for square in luck.sample(squares, 3):
            dice = throw(luck, {"d": "1 1 2 3" if "d4" in text else "1", "e": "1 2"}, 3)
            club = luck.choice(["", *clubs])
            transcript.run(f"{command} --from {square}{club} {dice} rare={luck.choice('12')}")
    assert transcript == text_snapshot


GIVEN = {
    "house-rules": [
        "heron-creek --hole 4 red=topped white=water heron=6 green=2",
        "heron-creek --hole 4 red=topped white=water heron=2 green=3",
        "heron-creek --hole 3 --tee red",
        "heron-creek --hole 1 red=outbound,outbound green=1",
        "heron-creek --hole 2 red=yards-150 white=on-green blue=holed yellow=holed",
        "heron-creek --hole 1 red=topped",
        "heron-creek --hole 1 RED=300 white=On-Green",
        "layers.golf --hole 3 red=on-green white=on-green green=2 luck=11",
        "layers.golf --hole 3 red=on-green white=on-green green=2 luck=3",
        "layers.golf --hole 5 red=outbound,outbound,outbound,outbound,outbound",
        "layers.golf --hole 9 red=topped white=on-green green=2",
        "crazy-golf --hole 9 putt=1,1,1,1,1,1,1,1",
        "built-in-dice-rules.golf --hole 44",
        "built-in-dice-rules.golf --hole 44 wind=1 red=yards-300 white=short green=2",
        "built-in-dice-rules.golf --hole 35 red=outbound,on-green white=water green=1",
    ],
    "living-room-golf": [
        "hearthrug --hole 1",
        "hearthrug --hole 1 a=3",
        "hearthrug --hole 1 a=3 b=5",
        "hearthrug --hole 1 --from C4 a=3 b=3",
        "hearthrug --hole 1 --from C3",
        "hearthrug --hole 1 --from C3 trap=5 a=1 b=2",
        "hearthrug --hole 1 --from B1",
        "hearthrug --hole 1 --from B1 --club putter",
        "hearthrug --hole 1 --from B1 --club driver a=1 b=4",
        "corridor.golf --hole 1 a=2 b=4",
        "corridor.golf --hole 2 --from B1 a=2 b=4",
        *(f"built-in-board-rules.golf --hole {n}" for n in (1, 2, 3)),
        "built-in-board-rules.golf --hole 1 --from H3 trap=1 a=3 b=6",
        "built-in-board-rules.golf --hole 2 a=3 b=2",
        "built-in-board-rules.golf --hole 3 --from D2 a=2 b=1",
    ],
    "clubs-and-slopes": [
        "hummocks --hole 1",
        "hummocks --hole 1 d=4",
        "hummocks --hole 1 --from D7 d=5",
        "hummocks --hole 3 --from O4 --club wedge d=2",
        "hummocks --hole 5 --from F6 --club wood d=1",
        *(f"ricochet.golf --hole {n}" for n in range(1, 6)),
        "ricochet.golf --hole 1 --club driver d=2",
        "ricochet.golf --hole 1 --from E1 --club iron d=3",
        "ricochet.golf --hole 1 --from B3 --club driver d=1",
        "ricochet.golf --hole 2 --from I3 --club iron d=2",
        "ricochet.golf --hole 3 --from L3 --club iron d=1",
        "ricochet.golf --hole 4 --from B4 --club iron d=2",
        "ricochet.golf --hole 5 --from D1 --club iron d=1",
        "ricochet.golf --hole 5 --from D1 --club iron d=3",
        "notebook.golf --hole 1 --tee front d=3",
        "notebook.golf --hole 2 --from E7",
        "notebook.golf --hole 2 --from D5 d=2",
        "notebook.golf --hole 3 d=6",
    ],
    "refusals": [
        "boxed",
        "boxed --hole 19",
        "boxed --hole 1 red",
        "boxed --hole 1 rde=topped",
        "boxed --hole 1 red=toped",
        "boxed --hole 1 green=4",
        "boxed --hole 1 --from A1",
        "boxed --hole 1 --club driver",
        "hearthrug --hole 1 --from Z99",
        "hearthrug --hole 1 --from pond",
        "hearthrug --hole 1 --from B2",
        "hearthrug --hole 1 --from A4",
        "hearthrug --hole 1 --from E5 a=1 b=1",
        "hearthrug --hole 1 --club putter",
        "hearthrug --hole 1 --club spoon",
        "hearthrug --hole 1 a=7",
        "hummocks --hole 1 --from D7 --club wood",
        "notebook.golf --hole 1 --club wood",
    ],
}


@pytest.mark.parametrize("name", GIVEN)
@pytest.mark.slow
def test_given(transcript, text_snapshot, name):
    transcript.run(*(f"explain {words}" for words in GIVEN[name]))
    assert transcript == text_snapshot
