"""A hole's own map, and markers that name themselves, become ordinary boards and markers."""

import json

import pytest

from golfc.compiler.compiled_file import write_compiled
from golfc.diagnostics import Source
from golfc.model import Hole
from golfc.model.markers import with_own_map
from golfc.syntax.formatter import format_source
from golfc.syntax.writer import write_course
from tests.helpers import survey_of
from tests.syntax.sources import compiled, course_of


def course(body):
    return f'course "C" {{\n  game living-room-golf\n{body}\n}}'


def characters(model):
    """For each hole: its board's first row, and what marks its tees and its cup."""
    found = []
    for hole in model.holes:
        ((board, cup),) = [(b, g) for b in model.boards for g in b.greens if g.name == hole.green]
        tees = {tee.name: tee.character for tee in board.tees}
        found.append((board.rows[0], "".join(tees[name] for name in hole.tee), cup.character))
    return found


CASES = [
    ('hole 1..2 { map """1.A""" }', [("1.A", "1", "A")] * 2),
    (
        'hole 2 { par 3; map """21.A""" }; hole 1 { map """1.A""" }; tees a, b',
        [("1.A", "1", "A"), ("21.A", "12", "A")],
    ),
    (
        'board { map """1.A.X""" }; hole 1 { tee 1; green A }; hole 2 { tee X; green A }',
        [("1.A.X", "1", "A"), ("1.A.X", "X", "A")],
    ),
    (
        'board { map """1.A.2.B""" }; board { map """1.C.A""" }\n'
        "hole 1 { tee 1; green C }; hole 2 { tee 2; green A }; hole 3 { tee 1; green B }",
        [("1.C.A", "1", "C"), ("1.A.2.B", "2", "A"), ("1.A.2.B", "1", "B")],
    ),
    (
        'board { map """1.A.X"""; green a = "X" }\n'
        'hole 1 { tee 1; green A }; hole 2 { map """1..A""" }',
        [("1.A.X", "1", "X"), ("1..A", "1", "A")],
    ),
]


@pytest.mark.parametrize(("body", "wanted"), CASES)
def test_each_hole_plays_between_the_squares_meant(body, wanted):
    model = course_of(course(body))
    assert characters(model) == wanted
    assert characters(course_of(write_course(model))) == wanted
    assert compiled(write_compiled(model, "yaml"), "c.yaml").course == model


def test_a_hole_with_its_own_map_plays_as_on_a_board():
    rows = '"""\n1.s~..g\n.T...gA\n"""'
    own = survey_of(course(f"hole 1 {{ map {rows} }}"))
    markers = 'tee t = "1"; green c = "A"'
    shared = survey_of(course(f"board {{ map {rows}; {markers} }}; hole 1 {{ tee t; green c }}"))
    assert own.hole(1).mean == shared.hole(1).mean


def test_a_hole_built_from_rows_is_written_with_its_own_map():
    bare = course_of(course('tees a, b; hole 1 { map """1A""" }'))
    hole, board = with_own_map(Hole(number=1, name="Dell", par=(3,)), ["1.2", "..A"], tee_sets=2)
    built = bare.model_copy(update={"holes": (hole,), "boards": (board,)})
    text = write_course(built)
    assert text.endswith(
        '  hole 1 "Dell" {\n    par 3\n    map """\n      1.2\n      ..A\n    """\n  }\n}\n'
    )
    assert course_of(text) == built


def test_formatting_keeps_the_columns_of_a_hex_map():
    text = 'course "C" { game g\nhole 1 { par 3; map """ ,.T,\n\n\t1..A  \n,,~, """ } }'
    tidy = format_source(Source("c.golf", text))
    assert '    map """\n      ,.T,\n      1..A\n      ,,~,\n    """\n' in tidy
    assert format_source(Source("c.golf", tidy)) == tidy


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"actions": [{"do": "slide"}]}, "wrong-value-count", "actions[0]"),
        (
            {"actions": [{"do": "slide", "direction": "north", "turning": 0}]},
            "wrong-value-count",
            "actions[0]",
        ),
        ({"label": "Go"}, "bad-value", "label"),
        ({"trigger": "after"}, "bad-value", "places"),
        ({"per_hole": True, "per_round": True}, "set-twice", "per_round"),
    ],
)
def test_what_only_a_compiled_file_can_get_wrong(change, code, path):
    rule = "rule mine { counter n = 0; onto sand { add n } }"
    model = course_of(course('rules mine; hole 1 { map """1sA""" }') + f"\n{rule}")
    data = json.loads(write_compiled(model, "json"))
    layer = data["house_rules"][0]
    block = layer["blocks"][0]
    owners = {"per_hole": layer["counters"][0], "trigger": block}
    owners.get(next(iter(change)), block["lines"][0]).update(change)
    found = compiled(json.dumps(data), "c.json").diagnostics
    assert any(each.code == code and each.path.endswith(path) for each in found), found
