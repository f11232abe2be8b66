"""The same course, in every layout and every way of saving it, is the same course."""

import csv

import pytest

from tests.importing.cards import (
    HOLES,
    INDEX,
    LADIES_INDEX,
    LADIES_PAR,
    NAMES,
    PAR,
    RED,
    SCORES,
    WHITE,
    across,
    down,
    figures,
    lined_up,
    markdown,
    ragged,
    read,
    separated,
    stacked,
    warnings,
    with_totals,
    workbook,
)

PLAIN = [("Hole", HOLES), ("White", WHITE), ("Red", RED), ("Par", PAR), ("SI", INDEX)]
WORDY = [
    ("Hole", HOLES),
    ("White Tees", WHITE),
    ("Red Tees", RED),
    ("Par", PAR),
    ("Stroke Index", INDEX),
    ("Alice", SCORES),
]
NAMED = [
    ("Hole", HOLES),
    ("Name", NAMES),
    ("Par", PAR),
    ("Hcp", INDEX),
    ("White", WHITE),
    ("Red", RED),
]


def per_tee(order=lambda row: 0):
    rows = [
        [100 + hole, "2024-05-01", tee, hole, PAR[hole - 1], lengths[hole - 1], INDEX[hole - 1]]
        for tee, lengths in (("White", WHITE), ("Red", RED))
        for hole in HOLES
    ]
    return [["id", "date", "tee", "hole", "par", "yards", "handicap"], *sorted(rows, key=order)]


def beside():
    rows = down(*PLAIN, totals=True)
    return [rows[0] * 2, *(a + b for a, b in zip(rows[1:11], rows[11:21], strict=True))]


def wide():
    heading = [f"{kind}_{hole}" for kind in ("par", "hcp", "yards") for hole in HOLES]
    return [
        ["course_id", "course_name", "tee_name", "slope", *heading, "par_total"],
        [7, "Larch", "White", 128, *PAR, *INDEX, *WHITE, 72],
        [7, "Larch", "Red", 121, *PAR, *INDEX, *RED, 72],
    ]


LAYOUTS = {
    "down": down(*PLAIN),
    "down with totals": down(*PLAIN, totals=True),
    "down wordy": down(*WORDY, totals=True),
    "down named": down(*NAMED, totals=True),
    "down titled": [["Larch Hill"], [], *down(*PLAIN), [], ["Marker's signature"]],
    "down in two nines": [
        *down(*PLAIN, totals=True)[:11],
        [],
        down(*PLAIN)[0],
        *down(*PLAIN, totals=True)[11:],
    ],
    "down from 1 twice": down(("Hole", HOLES[:9] * 2), *PLAIN[1:]),
    "down unnumbered": down(*PLAIN[1:]),
    "down beside": beside(),
    "across": across(*PLAIN),
    "across with totals": across(*PLAIN, totals=True),
    "across wordy": [["Larch Hill"], *across(*WORDY, totals=True), ["Player B"]],
    "across holes in the middle": across(*PLAIN[1:3], PLAIN[0], *PLAIN[3:], totals=True),
    "across with no corner": across(("", HOLES), *PLAIN[1:], totals=True),
    "across unnumbered": across(*PLAIN[1:], totals=True),
    "across beside": [row[:11] + row[:1] + row[11:] for row in across(*PLAIN, totals=True)],
    "across rated": across(
        PLAIN[0], ("White 71.2/128", WHITE), ("Red (69.0 / 117)", RED), *PLAIN[3:], totals=True
    ),
    "stacked": stacked(*PLAIN),
    "stacked wordy": stacked(*WORDY),
    "stacked from 1 twice": stacked(*PLAIN, again=True),
    "stacked holes in the middle": stacked(*PLAIN[1:3], PLAIN[0], *PLAIN[3:]),
    "a row per tee": per_tee(),
    "a row per tee, by hole": per_tee(lambda row: row[3]),
    "a table per tee": [
        ["White tees"],
        *across(PLAIN[0], ("Yards", WHITE), *PLAIN[3:]),
        [],
        ["Red tees"],
        *across(PLAIN[0], ("Yards", RED), *PLAIN[3:]),
    ],
    "wide": wide(),
}
SAVED = {
    "csv": separated,
    "quoted": lambda rows: separated(rows, quoting=csv.QUOTE_ALL),
    "semicolons": lambda rows: "sep=;\r\n" + separated(rows, ";"),
    "spaced commas": lambda rows: separated(rows).replace(",", " , "),
    "unicode text": lambda rows: separated(rows, "\t").encode("utf-16"),
    "shouted": lambda rows: separated(rows).upper(),
    "markdown": markdown,
    "right-aligned": lined_up,
    "left-aligned": lambda rows: lined_up(rows, str.ljust),
    "ragged": ragged,
    "xlsx": lambda rows: workbook(("Sheet1", rows)),
}


def assert_is_the_course(card):
    assert card.tees == ("white", "red")
    assert figures(card, "par") == figures(card, "par", 1) == PAR
    assert figures(card, "index") == figures(card, "index", 1) == INDEX
    assert figures(card, "yards") == WHITE
    assert figures(card, "yards", 1) == RED


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout, saved):
    card = read(SAVED[saved](LAYOUTS[layout]))
    assert_is_the_course(card)
    assert warnings(card) == ["holes-renumbered"] * ("twice" in layout)


@pytest.mark.parametrize("shape", [down, across])
@pytest.mark.parametrize(
    "form", ["Hole {}", "H{}", "#{}", "{}.", "{}.0", "No. {}", "hole_{}", "{:02}"]
)
def test_hole_numbers_as_people_write_them(shape, form):
    assert_is_the_course(read(shape(("Hole", [form.format(hole) for hole in HOLES]), *PLAIN[1:])))


@pytest.mark.parametrize(
    "label", ["#", "No.", "Hole #", "hole_number", "HoleNo", "Nr", "", "Holes"]
)
def test_labels_for_the_hole(label):
    assert_is_the_course(read(down((label, HOLES), *PLAIN[1:])))


@pytest.mark.parametrize(
    "label",
    [
        "S.I.",
        "S/I",
        "HCP",
        "Hdcp",
        "H'cap",
        "Handicap",
        "Index",
        "strokeIndex",
        "Hole Handicap",
        "Men's Hcp",
        "Stroke",
        "Vorgabe",
    ],
)
@pytest.mark.parametrize("shape", [down, across])
def test_labels_for_the_index(shape, label):
    assert_is_the_course(read(shape(*PLAIN[:4], (label, INDEX))))


@pytest.mark.parametrize("shape", [down, across])
def test_a_table_copied_one_cell_to_a_line(shape):
    assert_is_the_course(read("\n".join(str(cell) for row in shape(*PLAIN) for cell in row)))


def test_tabs_used_as_padding():
    rows = across(*WORDY, totals=True)
    text = "\n".join(
        row[0] + "\t" * (1 if len(row[0]) > 7 else 2) + "\t".join(map(str, row[1:])) for row in rows
    )
    assert_is_the_course(read(text))


def test_a_drawn_table():
    lines = markdown(down(*PLAIN)).replace("|", "│").split("\n")
    assert_is_the_course(read("\n".join(["┌──┬──┐", lines[0], "├──┼──┤", *lines[2:], "└──┴──┘"])))


def test_a_heading_that_lost_its_corner():
    rows = across(*PLAIN, totals=True)
    assert_is_the_course(read(separated([rows[0][1:], *rows[1:]], "\t")))


def test_indexes_that_skip_the_total_cells():
    assert_is_the_course(read([*across(*PLAIN[:4], totals=True), ["SI", *INDEX]]))


def test_totals_before_the_holes():
    rows = [[row[0], row[-1], *row[1:-1]] for row in across(*PLAIN, totals=True)]
    assert_is_the_course(read(rows))


def test_rating_and_slope_in_columns_of_their_own():
    extra = [["Rating", "Slope"], [71.2, 128], [69, 117], ["", ""], ["", ""]]
    rows = [
        [row[0], *more, *row[1:]]
        for row, more in zip(across(*PLAIN, totals=True), extra, strict=True)
    ]
    for saved in (separated, lined_up, ragged):
        assert_is_the_course(read(saved(rows)))


def test_pasted_thousands_are_not_separators():
    rows = [
        [f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in stacked(*PLAIN)
    ]
    for saved in (separated, lined_up, ragged):
        card = read(saved(rows))
        assert_is_the_course(card)
        assert not warnings(card)


def test_tees_merged_over_their_columns():
    rows = down(
        ("Hole", HOLES),
        ("Yards", WHITE),
        ("Par", PAR),
        ("SI", INDEX),
        ("Yards", RED),
        ("Par", LADIES_PAR),
        ("SI", LADIES_INDEX),
    )
    card = read(
        workbook(("Card", [["", "White", "", "", "Red"], *rows]), merged=["B1:D1", "E1:G1"])
    )
    assert card.tees == ("white", "red")
    assert (figures(card, "par"), figures(card, "par", 1)) == (PAR, LADIES_PAR)
    assert (figures(card, "index"), figures(card, "index", 1)) == (INDEX, LADIES_INDEX)


def test_a_unit_merged_over_its_tees():
    rows = [["Hole", "Metres", "", "Par", "SI"], ["", "White", "Red"], *down(*PLAIN)[1:]]
    card = read(rows)
    assert (card.tees, figures(card, "metres", 1), figures(card, "index")) == (
        ("white", "red"),
        RED,
        INDEX,
    )


def test_a_tee_merged_down_beside_its_rows():
    card = read(
        [
            ["Tee", "Hole", *HOLES],
            ["White", "Yards", *WHITE],
            ["", "Par", *PAR],
            ["", "SI", *INDEX],
            ["Red", "Yards", *RED],
            ["", "Par", *LADIES_PAR],
            ["", "SI", *INDEX],
        ]
    )
    assert (card.tees, figures(card, "par", 1)) == (("white", "red"), LADIES_PAR)


def test_a_tee_named_only_on_its_first_row():
    rows = per_tee()
    for row in rows[1:]:
        row[2] = row[2] if row[3] == 1 else ""
    assert_is_the_course(read(rows))


def test_a_tee_column_under_any_label():
    rows = per_tee()
    rows[0][2] = "Set"
    assert_is_the_course(read(rows))


def test_a_sheet_for_each_nine_or_tee():
    both = stacked(*PLAIN)
    assert_is_the_course(
        read(workbook(("Front", both[:5]), ("Notes", [["Hello"]]), ("Back", both[6:])))
    )
    sheets = [(tee, down(PLAIN[0], ("Yards", lengths), *PLAIN[3:])) for tee, lengths in PLAIN[1:3]]
    assert_is_the_course(read(workbook(*sheets)))


def test_rounds_played_on_the_course_are_not_other_courses():
    heading, *rows = down(*PLAIN)
    rounds = [
        [player, *row, SCORES[row[0] - 1] + len(player)] for player in ("Al", "Bea") for row in rows
    ]
    assert_is_the_course(read([["Player", *heading, "Score"], *rounds]))
    scores = across(PLAIN[0], PLAIN[3], ("Alice", SCORES))
    assert_is_the_course(read(workbook(("Card", down(*PLAIN)), ("Saturday", scores))))


@pytest.mark.parametrize(
    "text",
    [
        ",".join(map(str, PAR)),
        " ".join(map(str, PAR)),
        "\n".join(map(str, PAR)),
        "Par\n" + "\n".join(map(str, PAR)),
        "Pars: " + ", ".join(map(str, PAR)),
        "Larch Hill\nPar;" + ";".join(map(str, with_totals(PAR))),
        ragged([PAR[:9], PAR[9:]]),
        ragged([["Out", *PAR[:9], 36], ["In", *PAR[9:], 36]]),
        separated(zip(HOLES, PAR, strict=True)),
        separated([HOLES, PAR]),
    ],
)
def test_pars_and_nothing_else(text):
    card = read(text)
    assert (figures(card, "par"), card.tees) == (PAR, ())


def test_a_table_with_no_labels_says_what_it_assumed():
    card = read(separated(zip(HOLES, WHITE, PAR, INDEX, strict=True)))
    assert [figures(card, field) for field in ("yards", "par", "index")] == [WHITE, PAR, INDEX]
    assert "Nothing is labelled par, so column C was taken for the pars." in card.account.assumed


def test_a_sentence_for_each_hole():
    lines = zip(HOLES, NAMES, PAR, WHITE, INDEX, strict=True)
    card = read("\n".join("Hole {} - {}: Par {}, {} yards, SI {}".format(*line) for line in lines))
    assert [figures(card, field) for field in ("yards", "par", "index")] == [WHITE, PAR, INDEX]
    assert [hole.name for hole in card.holes] == NAMES


@pytest.mark.parametrize("shape", [down, across])
@pytest.mark.parametrize("count", [1, 2, 3, 6, 12, 27, 144])
def test_any_number_of_holes(shape, count):
    pars, lengths = (PAR * 8)[:count], (WHITE * 8)[:count]
    card = read(shape(("Hole", list(range(1, count + 1))), ("Par", pars), ("Yards", lengths)))
    assert (figures(card, "par"), figures(card, "yards")) == (pars, lengths)


@pytest.mark.parametrize("saved", [separated, lined_up])
@pytest.mark.parametrize("card", [down(*PLAIN, totals=True), stacked(*PLAIN)])
@pytest.mark.parametrize(
    "summary",
    [
        [["18 holes, par 72"]],
        [["Holes", 18], ["Par", 72], ["Yards", 6458]],
        [["Tee", "Par", "Rating", "Slope"], ["White", 72, 71.2, 128], ["Red", 73, 70.1, 121]],
    ],
)
def test_a_summary_above_or_below(summary, card, saved):
    assert_is_the_course(read(saved([*summary, [], *card])))
    assert_is_the_course(read(saved([*card, [], *summary])))


def test_pasted_labels_of_two_words():
    columns = [("White Yards", WHITE), ("Red Yards", RED), ("Par", PAR), ("Stroke Index", INDEX)]
    card = read(ragged(down(PLAIN[0], ("Name", NAMES), *columns, totals=True)))
    assert_is_the_course(card)
    assert ([hole.name for hole in card.holes], warnings(card)) == (NAMES, [])


@pytest.mark.parametrize("label", ["Total Yards", "Distance to green"])
def test_a_length_with_an_aside(label):
    card = read(down(PLAIN[0], PLAIN[3], (label, WHITE)))
    assert (card.tees, figures(card, "yards")) == ((), WHITE)
