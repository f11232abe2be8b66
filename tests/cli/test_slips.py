"""What someone new to a terminal types."""

import click
import pytest

from golfc.terminal.diagnostics import render
from tests.helpers import diagnostics_of


def test_help_is_a_word_too_and_cuts_no_summary_short(golfc):
    listed = golfc("help")
    assert (listed.exit_code, listed.stdout) == (0, golfc("--help").stdout)
    assert "..." not in listed.stdout.partition("Commands:")[2]
    assert golfc("help", "tune").stdout == golfc("tune", "--help").stdout


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("analyze Gull Links.golf", "Put quotes round"),
        ("odds boxed --players Ann, Ben", "no space after the comma"),
        ("analyze boxed --hole first", "not a whole number"),
        ("tune boxed --target 80,5", "not a number, such as 12.5"),
    ],
)
def test_a_slip_on_the_command_line_is_put_in_plain_words(golfc, words, advice):
    result = golfc(*words.split())
    assert result.exit_code == 2
    assert advice in result.stderr


@pytest.mark.parametrize(
    ("typed", "saved"), [("note.golf", "note.golf.txt"), ("a1", "a1.golf"), ("Note", "note.golf")]
)
def test_a_file_saved_under_nearly_that_name_is_offered(golfc, tmp_path, typed, saved):
    for name in (saved, "tuned.golf"):
        (tmp_path / name).touch()
    assert f"Did you mean {tmp_path / saved}?" in golfc("check", tmp_path / typed).stdout


def test_a_narrow_screen_breaks_a_diagnostic_between_words():
    [found] = diagnostics_of('course "C" {\ngame golf-dice\nhazards lava\nhole 1 { par 4 } }')
    wide, narrow = click.unstyle(render(found)), click.unstyle(render(found, 40))
    assert max(map(len, narrow.splitlines())) <= 40 < max(map(len, wide.splitlines()))
    assert narrow.split() == wide.split()
