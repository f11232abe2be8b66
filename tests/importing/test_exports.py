"""Cards as programs, apps and web pages leave them, and figures that only look like a course's."""

import io

import pytest

from tests.importing import cards
from tests.importing.cards import across, down, figures, lined_up, read, refused, separated

HOLE, PAR, YARDS = ("Hole", cards.HOLES), ("Par", cards.PAR), ("Yards", cards.WHITE)
INDEX = ("SI", cards.INDEX)
FACTS = (PAR, YARDS, INDEX)
ROWS = down(HOLE, *FACTS)
ROW_NAMED = [ROWS[0], *([row[0], *row] for row in ROWS[1:])]
NINES = list(zip(ROWS[1:10], ROWS[10:], strict=True))
EACH_HOLE = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]

EXPORTS = {
    "holes from 0, down": down(("hole", range(18)), *FACTS),
    "holes from 0, across": across(("", range(18)), *FACTS),
    "only a row count from 0": down(("", range(18)), *FACTS),
    "numbered columns over the card": [[0, 1, 2, 3], *ROWS],
    "R's labels for numbers": across(("X", [f"X{hole}" for hole in cards.HOLES]), *FACTS),
    "R's row names": separated(ROW_NAMED, "\t"),
    "R's write.table": "\n".join(
        ['"hole" "par" "yards" "si"', *('"{}" {} {} {} {}'.format(*row) for row in ROW_NAMED[1:])]
    ),
    "a printed data frame": lined_up(down(("", range(18)), HOLE, *FACTS)),
    "labels among the players": [
        ["Player", "Date", *cards.HOLES],
        *([label, "2024-05-01", *values] for label, values in (*FACTS, ("Ann", cards.SCORES))),
    ],
    "a tall cell between the nines": [
        [*ROWS[0], "", *ROWS[0]],
        *([*out, *[""] * (out[0] == 1), *back] for out, back in NINES),
        ["Out", 36, sum(cards.WHITE[:9]), "", "In", 36, sum(cards.WHITE[9:]), ""],
    ],
    "a second nine without labels": [
        *(row[:10] for row in across(HOLE, *FACTS)),
        *(["", *row[10:]] for row in across(HOLE, *FACTS)),
    ],
    "a guide, a fact to a line": "".join(
        "Hole {Hole}\nPar {Par}\nYards: {Yards}\nStroke Index {SI}\nKeep left.\n".format(**hole)
        for hole in EACH_HOLE
    ),
    "colons": separated(ROWS, ":"),
    "a rank before the index": down(HOLE, ("Rank", cards.LADIES_INDEX), *FACTS),
    "an index by another name": down(HOLE, PAR, YARDS, ("Strokes", cards.INDEX)),
    "a par by another name": down(HOLE, ("Course Par", cards.PAR), YARDS, INDEX),
    "the Players tees": down(HOLE, PAR, INDEX, ("Players", cards.WHITE)),
    "a tee's id": down(("tee_id", [104] * 18), HOLE, *FACTS),
    "the length of a shot": down(HOLE, ("Approach Distance", cards.RED), *FACTS),
    "a count the size of a length": down(HOLE, ("Seen", [280, 291, 285] * 6), *FACTS),
    "an average under the holes": [*ROWS, ["Average", 4, 353, 9]],
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export(name):
    card = read(EXPORTS[name])
    assert [figures(card, field) for field in ("par", "yards", "index")] == [
        values for _, values in FACTS
    ]
    assert len(card.tees) <= 1
    assert not cards.warnings(card)


def test_renumbering_from_0_is_owned_up_to():
    assert "from 0" in read(EXPORTS["holes from 0, down"]).account.assumed[0]


def test_shuffled_ids_are_not_an_index():
    assert not any(figures(read(down(("id", cards.INDEX), HOLE, PAR)), "index"))


def test_a_hole_number_merged_down_beside_its_tees():
    rows = [["Hole", "Tee", "Par", "Yards"]]
    for hole, par, white, red in zip(cards.HOLES, cards.PAR, cards.WHITE, cards.RED, strict=True):
        rows += [[hole, "White", par, white], ["", "Red", "", red]]
    card = read(rows)
    assert card.tees == ("white", "red")
    assert (figures(card, "yards", 1), figures(card, "par", 1)) == (cards.RED, cards.PAR)


def test_front_then_back_are_nines_and_not_tees():
    rows = down(("Side", ["Front"] * 9 + ["Back"] * 9), ("Hole", cards.HOLES[:9] * 2), PAR)
    assert figures(read(rows), "par") == cards.PAR


@pytest.mark.parametrize("layout", [down, across])
@pytest.mark.parametrize("number", ["l8", ""])
def test_a_last_hole_without_its_number_is_warned_of(layout, number):
    card = read(layout(("Hole", [*cards.HOLES[:-1], number]), PAR, YARDS))
    assert cards.warnings(card) == ["hole-left-out"]


@pytest.mark.parametrize(
    "text", ["4-3-4-3-5-4-5-4-4", "pars = [4, 3, 4, 3, 5, 4, 5, 4, 4]", "4 3 4 3 5 4 5 4 4 = 36"]
)
def test_a_list_of_pars(text):
    assert figures(read(text), "par") == cards.PAR[:9]


@pytest.mark.parametrize(
    ("encoding", "hole", "par", "tee"),
    [
        ("cp850", "Loch", "Par", "grün"),
        ("mac-roman", "Loch", "Par", "weiß"),
        ("cp1250", "Dołek", "Par", "żółte"),
        ("cp1251", "Лунка", "Пар", "белые"),
        ("cp932", "ホール", "パー", "レギュラー"),
    ],
)
def test_an_old_encoding(encoding, hole, par, tee):
    rows = down((hole, cards.HOLES), (par, cards.PAR), (tee, cards.WHITE))
    card = read(separated(rows).encode(encoding))
    assert (card.tees, figures(card, "par")) == ((tee,), cards.PAR)


def with_a_hidden_sheet(shown):
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(cards.workbook(("Shown", shown), ("Old", ROWS))))
    book["Old"].sheet_state = "hidden"
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_hidden_sheet_is_named():
    assert ('the sheet "Old"', "hidden") in read(with_a_hidden_sheet(ROWS)).account.left_out
    assert '"Old"' in refused(with_a_hidden_sheet([["Welcome"]])).hint
