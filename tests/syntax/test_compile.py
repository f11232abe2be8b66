"""Lowering, the source map, libraries and built-ins."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from golfc import limits
from golfc.compiler import assemble, compile_source, is_compiled_file, suppression
from golfc.compiler.definitions import gather
from golfc.diagnostics import Fault, Source
from golfc.host.disk import DISK, read_source
from golfc.model import name_key
from tests.syntax.sources import (
    GOOD,
    ROOT,
    as_holes,
    codes,
    compiled,
    course_of,
    good_sources,
    in_block,
    in_course,
    in_hole,
    in_rule,
)


def _leaves(data, at=()):
    if isinstance(data, dict | tuple):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(part, (*at, key))
    else:
        yield at, data


def test_every_name_and_number_is_placed_on_its_own_text():
    checked = 0
    for result in (compile_source(source, DISK) for source in good_sources()):
        for at, value in _leaves(result.course.model_dump() if result.course else {}):
            if value is None or isinstance(value, bool):
                continue
            if at[-1] in ("format", "do", "test", "op", "count"):
                continue
            text = result.source_map.span(at).text
            is_from_range = isinstance(value, int) and (".." in text or "d" in text)
            assert is_from_range or name_key(text.strip('"')) == name_key(str(value)), at
            checked += 1
    assert checked > 1000


def test_the_places_of_wholes():
    source_map = compiled(
        in_rule("from tee when par is 4 {\n  when green > 1 -> add 1\n}")
    ).source_map
    block = ("house_rules", 0, "blocks", 0)
    assert source_map.span(()).text == 'course "C"'
    assert source_map.span(("holes", 0)).text == "hole 1"
    assert source_map.span(("holes", 0, "par")).text == "par 4"
    assert source_map.span(("holes", 0, "yards", 3)).text == "hole 1"
    assert source_map.span(block).text == "from tee when par is 4"
    assert source_map.span((*block, "lines", 0)).text == "when green > 1 -> add 1"


def test_a_square_of_a_map_has_a_place():
    result = compile_source(read_source(GOOD[0].with_name("corridor.golf")), DISK)
    assert result.source_map.span(("boards", 1, "rows", 0, 7)).text == "B"


def test_a_fault_in_a_built_in_points_at_what_names_it():
    source_map = compiled(in_course("rules albatross")).source_map
    in_game = Fault("x", "X.", ("games", 1, "dice", 0, "name"), replacement="y")
    in_a_rule = Fault("x", "X.", ("house_rules", 0, "blocks", 0), others=((("games", 0), "here"),))
    found = source_map.diagnose([in_game, in_a_rule, in_game])
    assert [(d.span.text, d.fix, d.others) for d in found] == [
        ("golf-dice", None, ()),
        ("albatross", None, ()),
    ]


def test_holes_are_put_in_order():
    course = course_of(as_holes("hole 3 { par 3 }\nhole 1..2 { par 5 }"))
    assert [(hole.number, hole.par) for hole in course.holes] == [(1, (5,)), (2, (5,)), (3, (3,))]


@pytest.mark.parametrize(
    ("written", "faces", "count"),
    [
        ("d3", (1, 2, 3), 1),
        ("2D3", (1, 2, 3), 2),
        ("-1..1, +1", (-1, 0, 1, 1), 1),
        ("d3, d4", ("d3", "d4"), 1),
        ('d3 "Label"', ("d3",), 1),
    ],
)
def test_faces(written, faces, count):
    die = course_of(in_rule(f"die x = {written}")).house_rules[0].dice[0]
    assert (die.faces, die.count) == (faces, count)


def test_what_binds_tightest():
    loose = "when not par is 3 and par is 4 or par is 5 -> add 1 - par - 2 * -par"
    tight = "when ((not par is 3) and par is 4) or par is 5 -> add (1 - par) - (2 * (-par))"
    assert course_of(in_block(loose)) == course_of(in_block(tight))


def test_an_authors_name_hides_a_built_in_but_not_from_other_built_ins():
    own = "game indoor-golf { from tee { holed in 4 } }\nrule albatross {}\n"
    course = course_of(own + in_course("rules albatross"))
    assert [game.built_in for game in course.games] == [True, True]
    assert not course.house_rules[0].built_in


def test_a_game_that_extends_its_own_name_extends_the_built_in():
    course = course_of("game golf-dice extends golf-dice {}\n" + in_hole("par 4"))
    assert [game.built_in for game in course.games] == [False, True, True]


def test_games_and_rules_that_are_not_played_are_checked_too():
    spare = "game g { from tee { holed in z } }\nrule r { die a, a = d6 }"
    assert codes(in_hole("par 4") + spare) == ["unknown-name", "defined-twice"]


def test_a_library():
    result = compiled("game g extends golf-dice {}\nrule r { from tee { add anything } }")
    assert (result.course, result.diagnostics, result.library_rules) == (None, [], ["r"])
    assert [course.games[0].name for course, _ in result.library_games] == ["g"]


def test_definitions_are_found_in_built_ins():
    span = gather(Source("a.golf", "")).find("rule", "Fast_Greens").span
    assert span.text == "fast-greens"
    assert read_source(span.source.name).text == span.source.text


@pytest.fixture
def using(tmp_path):
    def compile_with(text, **libraries):
        for name, library in libraries.items():
            (tmp_path / f"{name}.golf").write_text(library)
        (tmp_path / "main.golf").write_text(text)
        return compile_source(read_source(tmp_path / "main.golf"), DISK)

    return compile_with


def test_a_library_loads_once_however_it_is_reached(using):
    main = 'use "a.golf"\nuse "./b.golf"\n' + in_course("rules r")
    result = using(main, a='use "b.golf"', b="rule r {}")
    assert result.diagnostics == []
    assert [Path(path).name for path in result.used_files] == ["a.golf", "b.golf"]


@pytest.mark.parametrize(
    ("library", "code", "file"),
    [
        ('use "main.golf"', "use-cycle", "a.golf"),
        ('use "a.golf"', "use-cycle", "a.golf"),
        (in_hole("par 4"), "not-a-library", "main.golf"),
        ("rule mine {}", "defined-twice", "main.golf"),
        ("rule other { add 1 }", "misplaced-statement", "a.golf"),
        ('use "."', "not-a-file", "a.golf"),
        ("\0", "not-text", "main.golf"),
    ],
)
def test_faults_of_use(using, library, code, file):
    (found,) = using('use "a.golf"\n' + in_rule(""), a=library).diagnostics
    assert (found.code, os.path.basename(found.file)) == (code, file)  # noqa: PTH119


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_use_of_a_pipe_does_not_wait(using, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert [found.code for found in using('use "pipe"').diagnostics] == ["not-a-file"]


def test_a_missing_library_excuses_what_it_might_have_defined(using):
    holes = "hole 1 { par 4; rules theirs; hazards moat }\nhole 2 { par 4; hazards watter }"
    result = using('use "clubs.golf"\n' + as_holes(holes), club="")
    assert [found.span.text for found in result.diagnostics] == ['"clubs.golf"', "watter"]
    assert result.diagnostics[0].hint == "Did you mean club.golf?"


@pytest.mark.parametrize(("files", "expected"), [(limits.FILES, []), (150, ["past-limit"])])
def test_the_limit_on_files(using, files, expected):
    chain = {f"f{n}": f'use "f{n + 1}.golf"' for n in range(2, files)} | {f"f{files}": "rule r {}"}
    assert [found.code for found in using('use "f2.golf"', **chain).diagnostics] == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("<stdin>", ' {"format": 1}', True),
        ("<stdin>", "# A course\nformat: 1\n", True),
        ("<stdin>", 'course "C" {}', False),
        ("a.txt", 'course: "C" {}', False),
        ("a.golf", "{}", False),
        ("a.YML", "", True),
    ],
)
def test_telling_compiled_files_from_source(name, text, expected):
    assert is_compiled_file(Source(name, text)) is expected


def test_the_parser_survives_its_cache(tmp_path):
    def run(cache):
        script = (
            "from golfc.host import parser_cache; parser_cache.install(); "
            "from golfc.syntax import grammar; print(sorted(grammar.first_words('in_board')))"
        )
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
        done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
        assert (done.stdout.strip(), done.stderr) == (b"['green', 'map', 'tee']", b"")

    run(tmp_path)
    (kept,) = (tmp_path / "golfc").iterdir()
    written = kept.stat().st_mtime_ns
    run(tmp_path)
    assert kept.stat().st_mtime_ns == written
    kept.write_bytes(kept.read_bytes()[:500])
    run(tmp_path)
    assert kept.stat().st_size > 500
    run(kept / "not-a-folder")


def test_the_faults_that_are_suppressed_are_ones_that_validation_gives():
    folder = ROOT / "src" / "golfc" / "compiler" / "validate"
    validation = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    named = {*suppression._SUPPLIED_BY, *suppression._BLOCK_MISSING, *assemble._WHATEVER_THE_GAME}
    assert [code for code in named if f'"{code}"' not in validation] == []
