"""What the rows and columns are taken for, and what is said when that is in doubt."""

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
    ragged,
    read,
    refused,
    separated,
    stacked,
    warnings,
    workbook,
)

HOLE, PARS, SI = ("Hole", HOLES), ("Par", PAR), ("SI", INDEX)
both_ways = pytest.mark.parametrize("shape", [down, across])


def changed(values, hole, value):
    return [*values[: hole - 1], value, *values[hole:]]


@both_ways
@pytest.mark.parametrize(
    "columns",
    [
        [
            ("White", WHITE),
            ("Red", RED),
            ("Men's Par", PAR),
            ("Ladies' Par", LADIES_PAR),
            ("Men's Hcp", INDEX),
            ("Ladies' Hcp", LADIES_INDEX),
        ],
        [
            ("Ladies Par", LADIES_PAR),
            ("SI (L)", LADIES_INDEX),
            ("White", WHITE),
            ("Red", RED),
            PARS,
            ("SI (M)", INDEX),
        ],
        [("White", WHITE), PARS, SI, ("Red", RED), ("Par", LADIES_PAR), ("SI", LADIES_INDEX)],
        [PARS, SI, ("White", WHITE), ("Par", LADIES_PAR), ("SI", LADIES_INDEX), ("Red", RED)],
        [
            ("white_yds", WHITE),
            ("red_yds", RED),
            ("par_red", LADIES_PAR),
            ("par_white", PAR),
            ("si_white", INDEX),
            ("si_red", LADIES_INDEX),
        ],
        [
            ("White", WHITE),
            ("Red", RED),
            ("Par", changed(PAR, 1, "4/5")),
            ("SI", [f"{a}/{b}" for a, b in zip(INDEX, LADIES_INDEX, strict=True)]),
        ],
        [
            ("White", WHITE),
            PARS,
            SI,
            ("Red", RED),
            ("Ladies' Par", [5] + [""] * 17),
            ("Ladies' SI", LADIES_INDEX),
        ],
    ],
)
def test_a_par_and_index_for_each_tee(shape, columns):
    card = read(shape(HOLE, *columns))
    assert card.tees == ("white", "red")
    assert (figures(card, "par"), figures(card, "par", 1)) == (PAR, LADIES_PAR)
    assert (figures(card, "index"), figures(card, "index", 1)) == (INDEX, LADIES_INDEX)


def test_a_par_that_differs_by_tee_in_a_row_per_tee():
    rows = [
        ["Red", sex, hole, pars[hole - 1], RED[hole - 1]]
        for sex, pars in (("M", PAR), ("F", LADIES_PAR))
        for hole in HOLES
    ]
    card = read([["Tee", "Gender", "Hole", "Par", "Length"], *rows])
    assert card.tees == ("red", "red-ladies")
    assert (figures(card, "par"), figures(card, "par", 1)) == (PAR, LADIES_PAR)


def test_two_pars_make_two_tees_without_lengths():
    card = read(down(HOLE, ("Par Men", PAR), ("Par Women", LADIES_PAR)))
    assert (card.tees, figures(card, "par", 1)) == (("men", "women"), LADIES_PAR)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("Blue/White", "Men's Tees"), ("blue-white", "mens")),
        (("Red", "RED"), ("red", "red-2")),
        (("Tee 1", "Tee 2"), ("tee-1", "tee-2")),
        (("Yards", "Yards"), ("tee-1", "tee-2")),
        (("Weiß", "Grün"), ("weiß", "grün")),
        (("Back", "Front"), ("back", "front")),
        (("Hogan", "Palmer"), ("hogan", "palmer")),
        (("Blue M: 71.2/128", "Gold (Rating 68.1, Slope 117)"), ("blue", "gold")),
        (("White (M)", "Red (L)"), ("white", "red")),
        (("Championship", "Club"), ("championship", "club")),
        (("58", "49"), ("tee-58", "tee-49")),
    ],
)
@both_ways
def test_tee_names(shape, labels, names):
    card = read(shape(HOLE, PARS, (labels[0], WHITE), (labels[1], RED)))
    assert (card.tees, figures(card, "yards", 1)) == (names, RED)


@both_ways
@pytest.mark.parametrize(
    ("label", "form", "unit"),
    [
        ("Yardage", "{}", "yards"),
        ("Length (m)", "{}", "metres"),
        ("Meters", "{}.0", "metres"),
        ("distance_m", "{}", "metres"),
        ("Length", "{} m", "metres"),
        ("Distance", "{}yds", "yards"),
        ("Länge [m]", "{},0", "metres"),
        ("Tee", "{}", "yards"),
        ("Hole length", "{}", "yards"),
    ],
)
def test_units(shape, label, form, unit):
    card = read(shape(HOLE, PARS, (label, [form.format(length) for length in WHITE])))
    assert (card.tees, figures(card, unit)) == ((), WHITE)


def test_a_unit_from_the_title_a_column_the_language_or_the_user():
    rows = down(HOLE, PARS, ("White", WHITE))
    assert figures(read([["All distances in metres"], *rows]), "metres") == WHITE
    assert figures(read([*rows, [], ["Distances are in meters"]]), "metres") == WHITE
    assert (
        figures(read(down(HOLE, PARS, ("Length", WHITE), ("Unit", ["m"] * 18))), "metres") == WHITE
    )
    assert figures(read(rows, units="metres"), "metres") == WHITE
    assert "--units metres" in read(rows).account.assumed[0]
    french = read(down(("Trou", HOLES), PARS, ("Blanc", WHITE)))
    assert figures(french, "metres") == WHITE
    assert "--units yards" in french.account.assumed[0]


def test_one_tee_in_both_units():
    metres = [round(length * 0.9144) for length in WHITE]
    card = read(down(HOLE, PARS, ("Yards", WHITE), ("Metres", metres)))
    assert (card.tees, figures(card, "yards")) == ((), WHITE)
    mixed = read(down(HOLE, PARS, ("Red (m)", RED), ("White (yds)", WHITE)))
    assert figures(mixed, "metres", 1) == metres


@both_ways
@pytest.mark.parametrize(
    "column",
    [
        ("Alice", SCORES),
        ("Score to par", [1, 0] * 9),
        ("+/- Par", [1, 2] * 9),
        ("Handicap", [12] * 18),
        ("id", list(range(301, 319))),
        ("Ref", list(range(301, 319))),
        ("course_id", [412] * 18),
        ("Elevation", RED),
        ("Year", [2024] * 18),
        ("Slope", [128] * 18),
        ("index", list(range(18))),
        ("Date", ["01/05/2024"] * 18),
        ("Bob (Hcp 12)", SCORES),
        ("Pace", ["0:14"] * 18),
        ("Course par", [72] * 18),
        ("Visitors", WHITE[::-1]),
        ("Net Par", SCORES),
        ("Club", ["Driver", "7i"] * 9),
    ],
)
def test_what_is_not_the_course_is_left_out_and_said(shape, column):
    card = read(shape(HOLE, column, PARS, ("White", WHITE), SI))
    assert card.tees == ("white",)
    assert [figures(card, field) for field in ("par", "yards", "index")] == [PAR, WHITE, INDEX]
    assert [what for what, _ in card.account.left_out if column[0] in what]


@both_ways
def test_scores_are_never_taken_for_pars(shape):
    rows = shape(HOLE, ("White", WHITE), ("Alice", SCORES))
    error = refused(rows)
    assert error.code == "no-pars"
    assert "--pars-from-lengths" in error.hint
    assert '--label "Alice=par"' in error.hint
    assert figures(read(rows, labels={"alice": "par"}), "par") == SCORES
    assert refused(rows, labels={"Alicia": "par"}).code == "no-such-label"


@both_ways
def test_scores_alone_are_a_card_without_pars(shape):
    for holes in (HOLE, ("Twll", HOLES)):
        assert refused(shape(holes, ("Alice", SCORES))).code == "no-pars"


def test_a_gap_in_a_bare_line_of_pars():
    assert "lacks hole 3" in refused([changed(PAR, 3, "")]).message


@both_ways
def test_a_nine_on_a_form_for_eighteen(shape):
    card = read(shape(HOLE, ("Par", PAR[:9] + [""] * 9), ("White", WHITE[:9] + [0] * 9)))
    assert figures(card, "yards") == WHITE[:9]


def test_pars_from_lengths():
    rows = [["Hole", "Length"], [1, 260], [2, 261], [3, 470], [4, 471]]
    assert figures(read(rows, pars_from_lengths=True), "par") == [3, 4, 4, 5]
    assert figures(read(rows, pars_from_lengths=True, units="metres"), "par") == [4, 4, 5, 5]


@both_ways
def test_one_missing_par(shape):
    rows = shape(HOLE, ("Par", changed(PAR, 7, "")), ("White", WHITE))
    assert "no par for hole 7" in refused(rows).message
    assert figures(read(rows, pars_from_lengths=True), "par") == PAR


@both_ways
@pytest.mark.parametrize(
    ("label", "values", "text"),
    [("Par", PAR, "four"), ("Par", PAR, "44"), ("White", WHITE, "37O"), ("White", WHITE, "3720")],
)
def test_a_cell_that_cannot_be_read_is_named(shape, label, values, text):
    columns = {"Par": PAR, "White": WHITE, label: changed(values, 7, text)}
    error = refused(shape(HOLE, *columns.items()))
    assert error.code == "unreadable-cell"
    assert f'"{text}"' in error.message
    assert "hole 7" in error.message


@both_ways
def test_missing_lengths(shape):
    card = read(shape(HOLE, PARS, ("White", changed(WHITE, 2, "-")), ("Red", changed(RED, 3, ""))))
    assert figures(card, "yards") == changed(WHITE, 2, None)
    assert figures(card, "yards", 1)[2] == WHITE[2]
    assert warnings(card) == ["length-missing"] * 2


def test_a_gap_in_pasted_text_is_placed_only_if_the_lines_are_lined_up():
    rows = stacked(HOLE, ("White", WHITE), PARS)
    rows[1][3] = ""
    assert figures(read(lined_up(rows)), "yards") == changed(WHITE, 3, None)
    assert refused(ragged(rows)).code == "uneven-row"


@pytest.mark.parametrize(
    "index", [changed(INDEX, 2, 9), changed(INDEX, 2, ""), changed(INDEX, 2, 19)]
)
def test_indexes_that_do_not_rank_the_holes_are_left_out(index):
    card = read(down(HOLE, PARS, ("SI", index)))
    assert (figures(card, "index"), warnings(card)) == ([None] * 18, ["index-left-out"])


def test_a_nine_keeps_its_odd_indexes():
    for index in (INDEX[:9], [f"{value}/{value + 1}" for value in INDEX[:9]]):
        card = read(down(("Hole", HOLES[:9]), ("Par", PAR[:9]), ("SI", index)))
        assert figures(card, "index") == INDEX[:9]


def test_nines_ranked_by_themselves_take_turns():
    card = read(stacked(HOLE, PARS, ("SI", [(value + 1) // 2 for value in INDEX])))
    assert figures(card, "index") == INDEX


@pytest.mark.parametrize("at", [10, 20, 21])
def test_a_total_that_disagrees(at):
    rows = across(HOLE, PARS, ("White", WHITE), totals=True)
    rows[2][at] += 10
    for card in (read(rows), read(list(zip(*rows, strict=True)))):
        assert warnings(card) == ["total-disagrees"]
        assert f"{rows[2][at]:,}" in card.account.warnings[0].message
        assert figures(card, "yards") == WHITE


def test_hole_names():
    numbered = [f"{hole}. {name}" for hole, name in zip(HOLES, NAMES, strict=True)]
    for rows in (
        down(HOLE, ("Hole Name", NAMES), PARS),
        across(HOLE, ("Name", NAMES), PARS),
        across(("", NAMES), HOLE, PARS),
        down(("Hole", numbered), PARS),
        down(("No", HOLES), ("Hole", NAMES), PARS),
        down(("Hole", NAMES), PARS),
    ):
        assert [hole.name for hole in read(rows).holes] == NAMES


def test_holes_out_of_order_missing_or_repeated():
    heading, *rows = down(HOLE, PARS, ("White", WHITE))
    assert figures(read([heading, *reversed(rows)]), "yards") == WHITE
    assert "lacks hole 7" in refused([heading, *rows[:6], *rows[7:]]).message
    assert refused(down(("Hole", changed(HOLES, 8, 7)), PARS)).code == "hole-repeated"
    assert refused(across(("Hole", changed(HOLES, 8, 7)), PARS)).code == "hole-repeated"
    back = read([heading, *rows[9:]])
    assert (figures(back, "yards"), warnings(back)) == (WHITE[9:], ["holes-renumbered"])


OLD, NEW = [HOLE, PARS, ("White", WHITE)], [HOLE, ("Par", PAR[::-1]), ("White", WHITE[::-1])]
SEVERAL = {
    "column": separated(
        [
            ["Course", *down(*OLD)[0]],
            *(["Old Links", *row] for row in down(*OLD)[1:]),
            *(["New Links", *row] for row in down(*NEW)[1:]),
        ]
    ),
    "titles across": separated([["Old Links"], *stacked(*OLD), [], ["New Links"], *stacked(*NEW)]),
    "titles down": lined_up([["Old Links"], *down(*OLD), [], ["New Links"], *down(*NEW)]),
    "sheets": workbook(("Old Links", down(*OLD)), ("New Links", across(*NEW))),
    "wide": separated(
        [
            ["name", *(f"par{hole}" for hole in HOLES)],
            ["Old Links", *PAR],
            ["New Links", *PAR[::-1]],
        ]
    ),
    "rows of pars": separated([["Course", *HOLES], ["Old Links", *PAR], ["New Links", *PAR[::-1]]]),
}


@pytest.mark.parametrize("kind", SEVERAL)
def test_several_courses(kind):
    error = refused(SEVERAL[kind])
    assert error.code == "several-courses"
    assert '"Old Links" and 2. "New Links"' in error.message
    assert "--course" in error.hint
    for wanted in ("new", "2"):
        card = read(SEVERAL[kind], courses=(wanted,))
        assert (card.title, figures(card, "par")) == ("New Links", PAR[::-1])
    assert refused(SEVERAL[kind], courses=("links",)).code == "several-courses"
    assert refused(SEVERAL[kind], courses=("jubilee",)).code == "no-such-course"


def test_courses_with_the_same_pars_are_still_several():
    assert (
        refused(
            [
                ["Old"],
                *across(HOLE, PARS, ("White", WHITE)),
                ["New"],
                *across(HOLE, PARS, ("Red", RED)),
            ]
        ).code
        == "several-courses"
    )


def test_untitled_courses_are_still_several():
    assert refused([*across(*OLD), [], *across(*NEW)]).code == "several-courses"


def test_two_of_three_nines_are_joined():
    nines = {"Lake": PAR[:9], "Hill": PAR[9:], "Wood": PAR[:9][::-1]}
    rows = [
        row
        for name, pars in nines.items()
        for row in ([name], *across(("Hole", HOLES[:9]), ("Par", pars)))
    ]
    card = read(rows, courses=("hill", "lake"))
    assert (card.title, figures(card, "par")) == ("Hill and Lake", PAR[9:] + PAR[:9])


def test_choosing_tees():
    rows = down(HOLE, PARS, *((f"Tee {n}", [length + n for length in RED]) for n in range(1, 14)))
    assert refused(rows).code == "too-many-tees"
    card = read(rows, tees=("Tee 13", "tee-2"))
    assert (card.tees, figures(card, "yards")[0]) == (("tee-13", "tee-2"), RED[0] + 13)
    assert refused(rows, tees=("blue",)).code == "no-such-tee"


@pytest.mark.parametrize(
    ("above", "title"),
    [
        ([["Larch Hill Golf Club"], ["Par 72, 6458 yards"]], "Larch Hill Golf Club"),
        ([["Scorecard"], ["Date:", "1 May"], ["Course:", "Larch Hill"]], "Larch Hill"),
        ([["", "", "Larch Hill - Scorecard"], ["Front Nine"]], "Larch Hill"),
        ([["Course rating 71.2", "Slope 128"]], ""),
    ],
)
@both_ways
def test_titles(shape, above, title):
    card = read([*above, *shape(HOLE, PARS, ("White", WHITE))])
    assert (card.title, card.tees, figures(card, "par")) == (title, ("white",), PAR)


@pytest.mark.parametrize("text", ["", "\n\n", "Dear Sir,\nthank you.", "name,age\nAl,41\nBea,38\n"])
def test_what_is_no_scorecard(text):
    assert refused(text).code == "no-scorecard"
