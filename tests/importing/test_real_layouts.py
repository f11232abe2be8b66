"""Invented cards, laid out as clubs, apps, wikis and spreadsheets lay theirs out."""

import json

import pytest

from tests.importing import cards
from tests.importing.cards import (
    HOLES,
    INDEX,
    LADIES_PAR,
    NAMES,
    PAR,
    RED,
    SCORES,
    WHITE,
    across,
    down,
    figures,
    markdown,
    page,
    read,
    refused,
    separated,
    workbook,
)

FACTS = [("Par", PAR), ("SI", INDEX), ("White", WHITE)]
HOLE = ("Hole", HOLES)
ROWS, WIDE = down(HOLE, *FACTS), across(HOLE, *FACTS)
EACH = list(zip(HOLES, PAR, INDEX, WHITE, RED, NAMES, strict=True))


def holes(make):
    return [make(*hole) for hole in EACH]


def listed(values, separator=", "):
    return separator.join(map(str, values))


def nine(rows, second):
    return [[row[0], *row[1 + 9 * second : 10 + 9 * second]] for row in rows]


def tee(name, lengths, pars=PAR):
    each = zip(pars, lengths, INDEX, strict=True)
    return {
        "tee_name": name,
        "course_rating": 71.2,
        "total_yards": sum(lengths),
        "number_of_holes": 18,
        "par_total": 72,
        "holes": [{"par": par, "yardage": length, "handicap": si} for par, length, si in each],
    }


def numbered(stem, values):
    return {f"{stem}{hole}": value for hole, value in enumerate(values, 1)}


PLAIN = holes(lambda n, par, si, white, *_: {"hole": n, "par": par, "si": si, "yards": white})
TWO_TEES = {
    "tees by name": {
        "holes": holes(
            lambda n, p, si, w, r, _: {
                "no": n,
                "par": p,
                "hcp": si,
                "yardages": {"white": w, "red": r},
            }
        )
    },
    "a list of tees in each hole": {
        "data": {
            "holes": holes(
                lambda n, p, si, w, r, name: {
                    "holeNumber": n,
                    "name": name,
                    "green": {"lat": 51.5, "lng": -0.1},
                    "teeBoxes": [
                        {
                            "teeColor": c,
                            "hex": "#ffffff",
                            "par": p,
                            "yards": y,
                            "meters": round(y * 0.9144),
                            "hcp": si,
                        }
                        for c, y in (("white", w), ("red", r))
                    ],
                }
            )
        }
    },
    "numbered tee boxes": [
        {
            "name": "Larch",
            "holes": 18,
            "scorecard": holes(
                lambda n, p, si, w, r, _: {
                    "Hole": n,
                    "Par": p,
                    "Handicap": si,
                    "tees": {
                        "teeBox1": {"color": "White", "yards": w},
                        "teeBox2": {"color": "Red", "yards": r},
                    },
                }
            ),
            "teeBoxes": [{"tee": "White", "slope": 128, "handicap": 71.2}],
        }
    ],
    "holes in each tee": {
        "course": {
            "id": 9,
            "club_name": "Larch",
            "course_name": "Larch",
            "location": {"city": "Ayr"},
            "tees": {"male": [tee("White", WHITE)], "female": [tee("Red", RED, LADIES_PAR)]},
        }
    },
    "tees in any order": holes(
        lambda n, p, si, w, r, _: {
            "hole": n,
            "par": p,
            "si": si,
            "tees": [{"type": "White", "yards": w}, {"type": "Red", "yards": r}][
                :: 1 if n % 2 else -1
            ],
        }
    ),
    "tees as keys": {
        "name": "Larch",
        "tees": {
            "white": {"holes": tee("", WHITE)["holes"]},
            "red": {"holes": tee("", RED)["holes"]},
        },
    },
    "lists of figures": {
        "name": "Larch",
        "pars": PAR,
        "handicaps": INDEX,
        "tees": [
            {"name": "White", "slope": 128, "yardages": WHITE},
            {"name": "Red", "yardages": RED},
        ],
    },
    "lists by tee": {"pars": PAR, "strokeIndex": INDEX, "yards": {"white": WHITE, "red": RED}},
    "numbered lengths": {
        "courseName": "Larch",
        "parsMen": PAR,
        "indexesMen": INDEX,
        "tees": [
            {"teeName": name, "slopeMen": 120, **numbered("length", lengths)}
            for name, lengths in (("White", WHITE), ("Red", RED))
        ],
    },
    "a record for each tee and hole": [
        {"course_id": 4, "tee": name, "hole": n, "par": p, "hcp": si, "length": length}
        for n, p, si, w, r, _ in EACH
        for name, length in (("White", w), ("Red", r))
    ],
    "pandas' columns": {
        label: dict(enumerate(values)) for label, values in (HOLE, *FACTS, ("Red", RED))
    },
    "rows of a sheet": {"range": "A1:E19", "values": down(HOLE, *FACTS, ("Red", RED))},
}


@pytest.mark.parametrize("name", TWO_TEES)
def test_an_export_with_two_tees(name):
    card = read(json.dumps(TWO_TEES[name], indent=1))
    assert [tee.removesuffix("-ladies") for tee in card.tees] == ["white", "red"]
    assert [figures(card, field) for field in ("par", "index", "yards")] == [PAR, INDEX, WHITE]
    assert figures(card, "yards", 1) == RED
    assert not cards.warnings(card)


def spanned(rows):
    """With a heading two rows deep, as a club's page has it."""
    heading = '<tr><th rowspan=2>Hole<th rowspan="2">Par<th rowspan=2>S.I.<th>Yards<tr><th>White'
    return (
        "<table>"
        + heading
        + "".join("<tr><td>" + listed(row, "<td>") for row in rows[1:])
        + "</table>"
    )


ONE_COURSE = {
    "JSON in a fence": f"```json\n// from the app\n{json.dumps(PLAIN, indent=1)}\n```",
    "a player's own par": across(HOLE, *FACTS, ("Your Par", [min(par + 1, 5) for par in PAR])),
    "Out 1 to In 18": down(("Hole", [f"{'Out' if n < 10 else 'In'} {n}" for n in HOLES]), *FACTS),
    "JSON, edges and nodes": json.dumps({"holes": {"edges": [{"node": hole} for hole in PLAIN]}}),
    "page, with a leaderboard": page(WIDE)
    + page([["Player", *HOLES], ["Ann", *SCORES], ["Bo", *SCORES[::-1]]]),
    "page, a table for each hole": "".join(
        f"<h2>Hole {n}</h2>{page([['Par', p], ['Yards', w], ['SI', si]])}"
        for n, p, si, w in ROWS[1:]
    ),
    "page, a table for each tee": "".join(
        f"<h3>{name} Tees</h3>{page(across(HOLE, *FACTS[:2], ('Yards', lengths)))}"
        for name, lengths in (("White", WHITE), ("Red", RED))
    ),
    "JSON Lines": "\n".join(map(json.dumps, PLAIN)),
    "JSON, holes by number": json.dumps(
        {"holes": {f"hole{h.pop('hole')}": h for h in map(dict, PLAIN)}}
    ),
    "JSON, figures as text": json.dumps([{k: str(v) for k, v in hole.items()} for hole in PLAIN]),
    "JSON, from 0": json.dumps([hole | {"hole": hole["hole"] - 1} for hole in PLAIN]),
    "JSON, two nines": json.dumps({"name": "Larch", "frontNine": PLAIN[:9], "backNine": PLAIN[9:]}),
    "JSON, with a round": json.dumps(
        {
            "course": {"name": "Larch", "holes": PLAIN},
            "players": [{"name": "Ann", "scores": SCORES}, {"name": "Bo", "scores": SCORES[::-1]}],
        }
    ),
    "JSON, with outlines": json.dumps([hole | {"outline": [[1.5, 2.5]] * 12} for hole in PLAIN]),
    "page, spans": spanned(ROWS),
    "page, within a table": f"<html><table><tr><td><a href=/>Home</a><td>{page(WIDE)}</table>",
    "page, footnotes and sort keys": page(ROWS)
    .replace("394", "394<sup>1</sup>")
    .replace("169", '<span style="display:none">0169</span>169&nbsp;'),
    "page, scripts": "<script>var p = '<table><tr><td>Par';</script><style>td{}</style>"
    + page(WIDE),
    "page, a guide": "<html>"
    + "".join(
        holes(
            lambda n, p, si, w, r, name: (
                f"<h3>Hole {n} &ndash; {name}</h3><ul><li>Par {p}<li>{w} yards"
                f"<li>Stroke Index: {si}</ul>"
                "<p>Carry the burn at 210 yards.</p>"
            )
        )
    ),
    "page, preformatted": f"<html><h1>Larch</h1><pre>{cards.lined_up(WIDE)}</pre>",
    "page, a grid of boxes": "<html>" + "".join(f"<div>{c}</div>" for row in WIDE for c in row),
    "page, among other tables": page([["Weekday", "£45"], ["Weekend", "£60"]])
    + page(nine(WIDE, 0))
    + page(nine(WIDE, 1)),
    "Markdown with a page's table": "# Larch\n\nOur card:\n\n" + spanned(ROWS),
    "wiki markup": '{| class="wikitable"\n! '
    + listed(WIDE[0], " !! ")
    + "".join("\n|-\n| " + listed(row, " || ") for row in WIDE[1:])
    + "\n|}",
    "bold Markdown": markdown([[f"**{cell}**" for cell in row] for row in WIDE]),
    "indexes in a bullet": markdown(down(HOLE, FACTS[0], FACTS[2]))
    + f"\n\n- Handicaps: {listed(INDEX, ' ')}",
    "indexes in a cell": [
        *across(HOLE, FACTS[0], FACTS[2]),
        [],
        ["Stroke index", listed(INDEX, "-")],
    ],
    "indexes for each nine": markdown(down(HOLE, FACTS[0], FACTS[2]))
    + f"\n\nSI (front): {listed(INDEX[:9])}\nSI (back): {listed(INDEX[9:])}",
    "indexes above": f"Stroke index: {listed(INDEX)}\n\n"
    + markdown(across(HOLE, FACTS[0], FACTS[2])),
    "only lists": f"Par: {listed(PAR)}\nYards: {listed(WHITE)}\nSI: {listed(INDEX)}",
    "lists in a settings file": f"name: Larch\npar: [{listed(PAR)}]\n"
    f"yards: [{listed(WHITE)}]\nhcp: [{listed(INDEX)}]",
    "lists in a row's cells": [
        ["name", "pars", "yards", "hcp"],
        ["Larch", listed(PAR), listed(WHITE), listed(INDEX)],
    ],
    "Out 1 to In 9": down(("Hole", [f"{w} {n}" for w in ("Out", "In") for n in HOLES[:9]]), *FACTS),
    "Front 1 to Back 9": down(
        ("Hole", [f"{w} {n}" for w in ("Front", "Back") for n in HOLES[:9]]), *FACTS
    ),
    "OUT1 across": across(("Hole", [f"{w}{n}" for w in ("OUT", "IN") for n in HOLES[:9]]), *FACTS),
    "a column of front and back": down(
        ("Nine", ["Front"] * 9 + ["Back"] * 9), ("Hole", HOLES[:9] * 2), *FACTS
    ),
    "short labels on the front nine": [
        *(
            [short, *row[1:]]
            for short, row in zip(["Hole", "Par", "Str", "Wh"], nine(WIDE, 0), strict=True)
        ),
        *nine(WIDE, 1),
    ],
    "short labels on the back nine": [
        *nine(WIDE, 0),
        *(
            [short, *row[1:]]
            for short, row in zip(["Hole", "P", "Hdi", "Wht"], nine(WIDE, 1), strict=True)
        ),
    ],
    "a league's sheet": [
        ["", "", "Hole", *HOLES],
        ["", "", "Yards", *WHITE],
        ["", "", "Hcp", *INDEX],
        ["Name", "Hcp", "Par", *PAR],
        ["Ann", 11, "", *SCORES],
        ["Bo", 19, "", *SCORES[::-1]],
    ],
    "a team's sheet": [
        ["", "", "Hole", *HOLES],
        ["", "", "Yards", *WHITE],
        ["", "", "Hcp", *INDEX],
        ["Team", "Golfer", "Par", *PAR],
        ["A", "Ann", "", *SCORES],
    ],
    "players with initials": down(HOLE, *FACTS, ("Pat Y", SCORES), ("M Lee", SCORES[::-1])),
    "a player called Si": down(
        HOLE,
        ("Si", [n + at % 4 for at, n in enumerate(SCORES)]),
        ("Par", PAR),
        ("Hcp", INDEX),
        FACTS[2],
    ),
    "a player called Green": across(HOLE, *FACTS, ("Tom Green", SCORES)),
    "described in a cell": [
        ["id", "text"],
        *holes(
            lambda n, p, si, w, r, name: [
                f"x{n}",
                f"Hole {n} ({name}): {w} yds, par {p}, handicap {si}",
            ]
        ),
    ],
    "described beside its number": [
        ["Hole", "About"],
        *holes(lambda n, p, si, w, r, name: [n, f"{name}. Par {p} | {w} yards | SI {si}"]),
    ],
    "described without a number": [
        ["Name", "About"],
        *holes(lambda n, p, si, w, r, name: [name, f"Par {p}, {w} yards, SI {si}"]),
    ],
    "described in prose": "\n".join(
        holes(lambda n, p, si, w, r, name: f"{n}. {name} is a {w}-yard par {p} (index {si}).")
    ),
    "described by tee": "\n".join(
        holes(lambda n, p, si, w, r, _: f"Hole {n} - Par {p} - Hcp {si} - White {w}, Red {r}")
    ),
    "row ids and one course": [[100 + n, 3, n, p, w, si] for n, p, si, w, *_ in EACH],
    "a comment about the columns": "# one row per hole, with its par, index and length\n"
    + separated(ROWS),
}


@pytest.mark.parametrize("name", ONE_COURSE)
def test_one_course(name):
    card = read(ONE_COURSE[name])
    assert [figures(card, field) for field in ("par", "index", "yards")] == [PAR, INDEX, WHITE]
    assert set(cards.warnings(card)) <= {"holes-renumbered"}


NINES = {"Lake": PAR[:9], "Ridge": PAR[9:], "Orchard": PAR[:9][::-1]}
COURSES = {"Hazel Bank": PAR, "Tern Bay": PAR[::-1]}
COLOURS = dict(zip(("Red", "White", "Blue"), NINES.values(), strict=True))
TWO_NINES = dict(list(NINES.items())[:2])
MANY = {f"Links {chr(65 + at)}": PAR[at:] + PAR[:at] for at in range(18)} | {"Pitch": [3] * 18}


def long(courses, *heading, row=lambda name, hole, par: [name, hole, par]):
    body = (row(name, *hole) for name, pars in courses.items() for hole in enumerate(pars, 1))
    return [*filter(None, [list(heading)]), *body]


SEVERAL = {
    "nines named for colours": (COLOURS, long(COLOURS, "Side", "Hole", "Par")),
    "nines in the tee's column": (COLOURS, long(COLOURS, "Tee", "Hole", "Par")),
    "two named nines": (TWO_NINES, long(TWO_NINES, "Section", "Hole", "Par")),
    "nines beside their tees": (
        NINES,
        [
            ["club", "part", "tee", "hole", "par"],
            *(
                ["Sorrel", name, tee, *row]
                for tee in ("White", "Red")
                for name, *row in long(NINES)
            ),
        ],
    ),
    "nines named in the hole's cell": (
        NINES,
        long(NINES, "Hole", "Par", row=lambda n, h, p: [f"{n} {h}", p]),
    ),
    "nines numbered on": (
        NINES,
        [["Course", "Hole", "Par"], *([n, at, p] for at, (n, _, p) in enumerate(long(NINES), 1))],
    ),
    "three untitled nines": (
        NINES,
        [r for pars in NINES.values() for r in across(("Hole", HOLES[:9]), ("Par", pars))],
    ),
    "three nines in a row": (
        NINES,
        [
            ["", *(cell for name in NINES for cell in [name] + [""] * 8)],
            ["Hole", *HOLES[:9] * 3],
            ["Par", *(par for pars in NINES.values() for par in pars)],
        ],
    ),
    "named rows with no heading": (COURSES, long(COURSES)),
    "ids under a heading": (
        COURSES,
        [
            ["row", "ref", "n", "par"],
            *([at, 1 + (at > 18), h, p] for at, (_, h, p) in enumerate(long(COURSES), 1)),
        ],
    ),
    "a row each, with totals": (COURSES, [[name, *pars, 72] for name, pars in COURSES.items()]),
    "a row each, with ratings": (
        COURSES,
        [[name, 71.2, 128, *pars] for name, pars in COURSES.items()],
    ),
    "a row each, with ids": (
        COURSES,
        [[at, name, *pars] for at, (name, pars) in enumerate(COURSES.items(), 3)],
    ),
    "a row each, with indexes": (
        COURSES,
        [[name, *pars, *INDEX] for name, pars in COURSES.items()],
    ),
    "a row each, in one cell": (
        COURSES,
        [["course", "pars"], *([name, listed(pars)] for name, pars in COURSES.items())],
    ),
    "a line each": (
        COURSES,
        "\n".join(f"{name}: {listed(pars, ' ')}" for name, pars in COURSES.items()),
    ),
    "more rows than holes": (MANY, [[name, *pars] for name, pars in MANY.items()]),
    "a column each": (COURSES, down(HOLE, *COURSES.items())),
    "two rows each": (
        COURSES,
        [
            ["Name", "Rating", "", *HOLES],
            *(
                row
                for name, pars in COURSES.items()
                for row in ([name, 70.4, "Par", *pars], ["", "", "SI", *INDEX])
            ),
        ],
    ),
    "two bare rows each": (
        COURSES,
        [
            row
            for name, pars in COURSES.items()
            for row in ([name, "Par", *pars], [name, "SI", *INDEX])
        ],
    ),
    "two rows each, named by the first": (
        COURSES,
        [
            ["", "", *HOLES],
            *(
                row
                for name, pars in COURSES.items()
                for row in ([name, "SI", *INDEX], ["", "Par", *pars])
            ),
        ],
    ),
    "two rows each, of a golf course": (
        COURSES,
        [
            ["", "", *HOLES],
            *(
                row
                for name, pars in COURSES.items()
                for row in ([f"{name} Golf Course", "Par", *pars], ["", "SI", *INDEX])
            ),
        ],
    ),
    "a list after a table": (
        COURSES,
        f"# Hazel Bank\n{markdown(ROWS)}\n\n# Tern Bay\n\n"
        f"A fine test, with wide views of the sea.\n\nPars: {listed(PAR[::-1])}",
    ),
    "pasted after Markdown": (
        COURSES,
        f"# Hazel Bank\n{markdown(WIDE)}\n\n# Tern Bay\n"
        + cards.ragged(down(HOLE, ("Par", PAR[::-1]))),
    ),
    "a bare second sheet": (COURSES, workbook(("Hazel Bank", ROWS), ("Tern Bay", [PAR[::-1]]))),
    "a page": (
        COURSES,
        "".join(
            f"<h2>{name}</h2><p>Book a round with us today.</p>{page(across(HOLE, ('Par', pars)))}"
            for name, pars in COURSES.items()
        ),
    ),
    "JSON, a club's courses": (
        NINES,
        json.dumps(
            {
                "name": "Sorrel",
                "nines": [{"name": name, "pars": pars} for name, pars in NINES.items()],
            }
        ),
    ),
    "JSON, pars by name": (COURSES, json.dumps(COURSES)),
    "JSON, a record for each hole": (
        COURSES,
        json.dumps([{"course": {"name": n}, "hole": h, "par": p} for n, h, p in long(COURSES)]),
    ),
}


@pytest.mark.parametrize("name", SEVERAL)
def test_each_course_that_is_listed_can_be_had(name):
    courses, data = SEVERAL[name]
    error = refused(data)
    assert error.code == "several-courses"
    assert f"holds {len(courses)} courses" in error.message
    is_named = not any(word in name for word in ("untitled", "ids under", "hole's cell"))
    for at, (title, pars) in enumerate(courses.items(), 1):
        for wanted in (str(at), title)[: 1 + is_named]:
            assert figures(read(data, courses=(wanted,)), "par") == pars


@pytest.mark.parametrize(
    ("above", "title"),
    [
        (
            "# Wren Hollow Golf Club, copied from the 2024 card. Lengths as printed.",
            "Wren Hollow Golf Club",
        ),
        (
            "// This is the card of Wren Hollow Golf Club as it stood last year",
            "Wren Hollow Golf Club",
        ),
        ("# Wren Hollow - typed in from the card", "Wren Hollow"),
        ("# Wren Hollow (white tees). One row for each hole.", "Wren Hollow"),
        ("# Typed in from the card by the secretary.", ""),
        ("St. Anne's Old Links", "St. Anne's Old Links"),
        ("Golf de la Vallée de l'Eure", "Golf de la Vallée de l'Eure"),
    ],
)
def test_a_title_is_a_name_and_not_a_remark(above, title):
    assert read(f"{above}\n{separated(ROWS)}").title == title


@pytest.mark.parametrize("names", [("Red", "White"), ("Forward", "Back"), ("Hogan", "Palmer")])
def test_the_second_par_is_for_the_short_tee_wherever_it_stands(names):
    card = read(across(HOLE, ("Par", ["4/5", *PAR[1:]]), (names[0], RED), (names[1], WHITE)))
    assert (figures(card, "par"), figures(card, "par", 1)) == (LADIES_PAR, PAR)


@pytest.mark.parametrize(
    ("rest", "kind"),
    [
        ([[], ["Last year", listed(INDEX[::-1])]], "indexes"),
        ([[], ["Winter", *RED]], "lengths"),
        ([[], *([f"from the mat {length}"] for length in RED)], "lengths"),
        ([[], ["Short course", *PAR[:7]]], "pars"),
    ],
)
def test_figures_that_are_not_used_are_named(rest, kind):
    card = read([*ROWS, *rest])
    assert figures(card, "yards") == WHITE
    assert [why for _, why in card.account.left_out] == [f"was not read, though it could be {kind}"]


def test_the_second_of_two_lengths_in_a_cell_is_owned_up_to():
    card = read(across(HOLE, FACTS[0], ("Yards", holes(lambda *hole: f"{hole[3]}/{hole[4]}"))))
    assert figures(card, "yards") == WHITE
    assert card.account.assumed == ['Where "Yards" (row 3) has two numbers, the first was taken.']


def test_a_hole_described_in_a_cell_keeps_its_name():
    about = holes(lambda n, par, _, white, __, name: f"{n}. {name} – Par {par}, {white} yards")
    card = read(down(("picture", ["a.png"] * 18), ("about", about), ("tip", ["Keep left"] * 18)))
    assert (card.title, [hole.name for hole in card.holes]) == ("", NAMES)
