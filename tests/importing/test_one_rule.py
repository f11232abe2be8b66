"""Generated cards are read rightly, or refused, or the account names what was left."""

import json
import random
from dataclasses import dataclass

import pytest

from golfc.diagnostics import GolfError
from tests.importing.cards import (
    across,
    down,
    figures,
    lined_up,
    markdown,
    page,
    ragged,
    read,
    separated,
    workbook,
)

NAMES = ["Hazel Bank", "Tern Bay", "Otter Vale", "Gorse End"]
LENGTHS = {3: (120, 210), 4: (320, 440), 5: (475, 560)}
LABELS = {
    "hole": ["Hole", "HOLE", "Hole No.", "hole_number", "#"],
    "par": ["Par", "PAR", "Par:", "Men's Par"],
    "index": ["SI", "Hcp", "Handicap", "Stroke Index"],
    "yards": ["Yards", "White", "Yardage", "Blue Tees", "Length"],
}


@dataclass
class Invented:
    name: str
    facts: dict

    @property
    def holes(self):
        return list(range(1, len(self.facts["par"]) + 1))


def invented(chance, count):
    """Courses whose short holes differ, with the same kinds of figure as one another."""
    holes, courses = chance.choice([9, 18, 18]), []
    kinds = ["par", *chance.sample(["index", "yards"], chance.choice([0, 1, 2, 2, 2]))]
    chance.shuffle(kinds)
    while len(courses) < count:
        nines = (chance.sample([3, 3, 4, 4, 4, 4, 4, 5, 5], 9) for _ in range(holes // 9))
        pars = [par for nine in nines for par in nine]
        facts = {
            "par": pars,
            "index": chance.sample(range(1, holes + 1), holes),
            "yards": [chance.randint(*LENGTHS[par]) for par in pars],
        }
        short = [[par == 3 for par in course.facts["par"]] for course in courses]
        if [par == 3 for par in pars] not in short:
            courses.append(Invented(NAMES[len(courses)], {kind: facts[kind] for kind in kinds}))
    return courses


def labelled(course, say):
    return [(say["hole"], course.holes), *((say[k], v) for k, v in course.facts.items())]


def in_nines(course, say):
    rows = across(*labelled(course, say))
    back = [[row[0], *row[10:]] for row in rows if row[10:]]
    return [*(row[:10] for row in rows), [], *back]


def nines_beside(course, say):
    heading, *rows = down(*labelled(course, say))
    if len(rows) == 9:
        return [heading, *rows]
    return [heading * 2, *(a + b for a, b in zip(rows[:9], rows[9:], strict=True))]


def with_a_list_below(shape):
    def layout(course, say):
        *columns, (label, values) = labelled(course, say)
        if len(columns) == 1:
            return shape(*columns, (label, values))
        return [*shape(*columns), [], [f"{label.rstrip(':')}: {', '.join(map(str, values))}"]]

    return layout


def in_sentences(course, say):
    forms = {"par": "Par {}", "index": "SI {}", "yards": "{} yards"}
    return [
        [f"Hole {n}: " + ", ".join(forms[k].format(v[n - 1]) for k, v in course.facts.items())]
        for n in course.holes
    ]


ONE_COURSE = [
    lambda course, say: down(*labelled(course, say)),
    lambda course, say: across(*labelled(course, say)),
    lambda course, say: across(*labelled(course, say)[1:]),
    in_nines,
    nines_beside,
    with_a_list_below(down),
    with_a_list_below(across),
    in_sentences,
]


def under_titles(courses, say, chance):
    """Each course in a layout of its own."""
    tables = ([[c.name], [], *chance.choice(ONE_COURSE)(c, say), []] for c in courses)
    return [row for table in tables for row in table]


def side_by_side(courses, say, chance):
    tables = [down(*labelled(course, say)) for course in courses]
    titles = [
        cell for c, t in zip(courses, tables, strict=True) for cell in [c.name] + [""] * len(t[0])
    ]
    return [
        titles,
        *([cell for row in rows for cell in [*row, ""]] for rows in zip(*tables, strict=True)),
    ]


def with_a_column(courses, say, chance):
    label = chance.choice(["Course", "Nine", "Layout", "Which", "course_id", "cid", "Club"])
    rows = [
        ["Sorrel Hills", at + 101 if "id" in label else course.name, *row]
        for at, course in enumerate(courses)
        for row in down(*labelled(course, say))[1:]
    ]
    rows.sort(key=chance.choice([lambda row: 0, lambda row: row[2]]))
    rows.insert(0, ["Facility", label, *(label for label, _ in labelled(courses[0], say))])
    start = chance.randrange(2)
    return [row[start:] for row in rows]


def with_ids_and_no_heading(courses, say, chance):
    rows = [[at, *row] for at, c in enumerate(courses, 1) for row in down(*labelled(c, say))[1:]]
    return [[at, *row] for at, row in enumerate(rows, 1)]


def under_one_heading(courses, say, chance):
    corner = chance.choice(["Course", "Course - Tees", "Name", ""])
    rows = [[corner, say["hole"], *courses[0].holes]]
    repeats = chance.random() < 0.5
    for course in courses:
        for at, row in enumerate(across(*labelled(course, say)[1:])):
            rows.append([course.name if repeats or not at else "", *row])
    return rows


def titled_under_one_heading(courses, say, chance):
    rows = (row for c in courses for row in [[c.name], *across(*labelled(c, say)[1:])])
    return [[say["hole"], *courses[0].holes], *rows]


def a_column_for_each(courses, say, chance):
    columns = [(f"{c.name} {kind}", values) for c in courses for kind, values in c.facts.items()]
    columns.sort(key=chance.choice([lambda column: 0, lambda column: column[0].split()[-1]]))
    return chance.choice([down, across])((say["hole"], courses[0].holes), *columns)


def a_row_of_pars_for_each(courses, say, chance):
    for course in courses:
        course.facts = {"par": course.facts["par"]}
    heading = chance.choice([[], [["Course", *courses[0].holes]], [["Name", *courses[0].holes]]])
    return [*heading, *([f"{c.name} Golf Course", *c.facts["par"]] for c in courses)]


def wide(courses, say, chance):
    heading = [f"{kind}_{hole}" for kind in courses[0].facts for hole in courses[0].holes]
    rows = ([c.name, *(n for values in c.facts.values() for n in values)] for c in courses)
    return [["name", *heading], *rows]


LAYOUTS = [
    *[under_titles] * 5,
    side_by_side,
    with_a_column,
    with_ids_and_no_heading,
    under_one_heading,
    titled_under_one_heading,
    a_column_for_each,
    a_row_of_pars_for_each,
    wide,
]
SAVED = [
    separated,
    lambda rows: separated(rows, "\t"),
    markdown,
    page,
    lambda rows: workbook(("Sheet1", rows)),
]


def as_json(courses, chance):
    def holes(course):
        each = [{k: v[hole - 1] for k, v in course.facts.items()} for hole in course.holes]
        numbered = [{"number": at, **hole} for at, hole in enumerate(each, 1)]
        by_number = {str(at): hole for at, hole in enumerate(each, 1)}
        return [{"holes": each}, {"scorecard": numbered}, {"holes": by_number}, course.facts][shape]

    shape = chance.randrange(4)
    listed = [{"name": course.name, "id": 7, **holes(course)} for course in courses]
    by_name = {course.name: holes(course) for course in courses}
    return json.dumps(chance.choice([listed, {"data": {"courses": listed}}, by_name]))


def generated(seed):
    chance = random.Random(seed)
    courses = invented(chance, chance.choice([1, 1, 2, 2, 3, 4]))
    say = {kind: chance.choice(labels) for kind, labels in LABELS.items()}
    if chance.random() < 0.15:
        return courses, as_json(courses, chance)
    layout = chance.choice(LAYOUTS)
    saved = chance.choice([*SAVED, lined_up, ragged] if layout is under_titles else SAVED)
    return courses, saved(layout(courses, say, chance))


def judged(card, course):
    """Pars must be right. Lengths and indexes must be right, or missing and owned up to."""
    assert figures(card, "par") == course.facts["par"]
    assert len(card.tees) <= 1
    said = " ".join(why for _, why in card.account.left_out)
    verdict = "right"
    for kind, name in (("index", "could be indexes"), ("yards", "could be lengths")):
        if any(values := figures(card, kind)):
            assert values == course.facts.get(kind)
        elif kind in course.facts:
            assert name in said
            verdict = "named"
    return verdict


def outcome(seed):
    courses, data = generated(seed)
    try:
        card = read(data)
    except GolfError as error:
        refusal = error.diagnostics[0]
        if refusal.code != "several-courses":
            return "refused"
    else:
        assert len(courses) == 1, "It did not ask which course."
        return judged(card, courses[0])
    assert f"holds {len(courses)} courses" in refusal.message
    verdicts = set()
    for at, course in enumerate(courses, 1):
        listed = [name for name in (course.name, str(at + 100)) if name in refusal.message]
        for wanted in {str(at), *listed}:
            verdicts.add(judged(read(data, courses=(wanted,)), course))
    return min(verdicts)


@pytest.mark.slow
def test_no_generated_card_is_silently_misread():
    outcomes = [outcome(seed) for seed in [*range(75), 1674, 2491, 2706, 3886, 4751, 4883]]
    assert outcomes.count("right") >= 72
