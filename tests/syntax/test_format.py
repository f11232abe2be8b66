"""The formatter, the writer and `golfc fmt`."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.host.disk import DISK
from golfc.syntax import writer
from golfc.syntax.formatter import format_source
from golfc.syntax.parser import parse
from golfc.syntax.scanner import scan
from golfc.syntax.words import as_name, one_line, quoted
from tests.syntax.fuzzing import check_formatting, from_grammar, scrambled
from tests.syntax.sources import all_good_sources, compiled, course_of, in_block, in_course, in_rule

MESSY = """

# Top
COURSE “Links”   # head
{   game golf-dice;;hazards water ,bunker


# Out
HOLE 9 "Home"{par 4;yards 98;index 1}
hole 10 "池"{par 4,5;yards 412;hazards water} # long
hole 11{
}
hole 12 { par 3
}

board{map\"\"\"1#A\"\"\"}

}
rule r{from tee when par is 3 and # why
has water{when(a+1)*-2 in 1 .. 3->add max (1,- a),
holed in 2
# last
}}"""
TIDY = """\
# Top
course "Links" {  # head
  game golf-dice
  hazards water, bunker

  # Out
  hole 9  "Home" { par 4;    yards 98;  index 1 }
  hole 10 "池"   { par 4, 5; yards 412; hazards water }  # long
  hole 11        {}
  hole 12 {
    par 3
  }

  board {
    map \"\"\"
      1#A
    \"\"\"
  }
}
rule r {
  from tee when par is 3 and  # why
      has water {
    when (a + 1) * -2 in 1..3 -> add max(1, -a),
      holed in 2
    # last
  }
}
"""
SEEDS = st.integers(0, 2**32).map(random.Random)


def test_the_style():
    assert format_source(Source("a.golf", MESSY)) == TIDY


@given(SEEDS)
@settings(max_examples=150)
def test_formatting_is_idempotent_and_keeps_every_word_comment_and_map(rng):
    assume(check_formatting(Source("a.golf", from_grammar(rng))))


@given(st.sampled_from(all_good_sources()), SEEDS)
@settings(max_examples=40)
def test_formatting_never_changes_the_model(source, rng):
    messy = Source(source.name, scrambled([token.text for token in scan(source).tokens], rng))
    assert check_formatting(messy)
    result = compile_source(Source(source.name, format_source(messy)), DISK)
    assert (result.diagnostics, result.course) == ([], compile_source(source, DISK).course)


def test_a_written_course_reads_back_the_same():
    for source in all_good_sources():
        if course := compile_source(source, DISK).course:
            tree, _ = parse(source)
            rest = [tree.span(each).text for each in tree.statements if each.kind != "course"]
            text = writer.write_course(course)
            assert format_source(Source("a.golf", text)) == text
            assert compiled("\n".join([*rest, text]), source.name).course == course


def test_comments_are_written_above_their_statements():
    comments = {("hazards",): ["Wet"], ("holes", 0): ["Two\nlines"]}
    text = writer.write_course(course_of(in_course("")), header=["Top"], comments=comments)
    assert text.startswith("# Top\ncourse")
    assert "  # Wet\n  hazards water\n" in text
    assert "  # Two\n  # lines\n  hole 1" in text


@given(SEEDS)
def test_a_written_line_reads_back_the_same(rng):
    def number(depth):
        shapes = ["({} + {})", "({} - {})", "({} * {})", "-({})", "min({}, {})", "par", "-2"]
        shapes.append("({} / {})")
        return rng.choice(shapes).format(number(depth - 1), number(depth - 1)) if depth else "hole"

    def condition(depth):
        if depth:
            shapes = ["({} and {})", "({} or {})", "not {}", "has water"]
            return rng.choice(shapes).format(condition(depth - 1), condition(depth - 1))
        shapes = ["{} is not {}", "{} in {}..9", "{} not in ({})", "{} in ({}, 1..2)"]
        return rng.choice(shapes).format(number(2), number(2))

    def line_of(text):
        return compiled(in_block(text)).course.house_rules[0].blocks[0].lines[0]

    line = line_of(f"when {condition(3)} -> rethrow red and white, holed in {number(3)} via water")
    assert line_of(writer.write_line(line)) == line


@given(st.text() | st.text('"“”\\ a#'))
def test_any_text_can_be_written_as_a_string(text):
    assume(not set(text) & set("\u00a0\u2007\u202f"))
    assert course_of(in_course(f"note {quoted(text)}")).notes == (one_line(text),)


@given(st.text())
def test_any_text_can_be_written_as_a_name(text):
    name = as_name(text)
    assert course_of(in_rule(f"greens {name}")).house_rules[0].greens == (name,)


@pytest.fixture
def messy(tmp_path):
    path = tmp_path / "messy.golf"
    path.write_text(MESSY, "utf-8")
    return path


def test_fmt_rewrites_a_file_and_then_leaves_it(golfc, messy):
    assert golfc("fmt", messy.parent).stdout == f"Formatted {messy}.\n"
    assert messy.read_text("utf-8") == TIDY
    result = golfc("fmt", "--check", messy)
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize(("flag", "said"), [("--check", "not formatted"), ("--diff", "+  hole 9 ")])
def test_fmt_can_look_without_touching(golfc, messy, flag, said):
    result = golfc("fmt", flag, messy)
    assert result.exit_code == 1
    assert said in result.stdout
    assert messy.read_text("utf-8") == MESSY


def test_fmt_leaves_a_file_with_a_syntax_error_and_goes_on(golfc, messy):
    broken = messy.with_name("broken.golf")
    broken.write_text("rule   r { par: }")
    result = golfc("fmt", broken, messy)
    assert result.exit_code == 1
    assert "broken.golf:1" in result.stderr
    assert (broken.read_text(), messy.read_text("utf-8")) == ("rule   r { par: }", TIDY)


def test_fmt_is_a_filter_for_standard_input(golfc):
    assert golfc("fmt", "-", input=MESSY).stdout == TIDY
    assert golfc("fmt", "-", input=TIDY).stdout == TIDY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_fmt_keeps_the_encoding_and_line_ends(golfc, messy, encoding):
    messy.write_bytes("rule  été {\r\n}\r\n".encode(encoding))
    golfc("fmt", messy)
    assert messy.read_bytes() == "rule été {}\r\n".encode(encoding)


def test_fmt_refuses_a_compiled_file(golfc):
    assert "not-source" in golfc("fmt", "-", input='{"format": 1}').stderr
