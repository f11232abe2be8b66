"""How diagnostics look. `GOLFC_UPDATE=1 pytest` rewrites gallery.txt."""

import os
from pathlib import Path

import click

from golfc.check.result import placed
from golfc.diagnostics import Diagnostic, Fix, Label, Source, Span
from golfc.terminal.diagnostics import render, show_diagnostics

GALLERY = Path(__file__).with_name("gallery.txt")


def at(text, part, name="a.golf"):
    return Span(Source(name, text), text.index(part), text.index(part) + len(part))


def gallery():
    two = "die a = d6\n" + "\n" * 9 + "die b, a = d4\n"
    first = Label(at(two, "a"), "first here")
    library = Label(at("die a = d8", "a", "club.golf"), "and here")
    yield Diagnostic("labels", "Twice.", at(two, "a = d4"), "Rename.", "again", (first, library))
    yield Diagnostic("tabs", "Tabs.", at("\tpar\t44 # x", "44"), severity="warning")
    yield Diagnostic("wide", "Wide.", at('hole 1 "富士山" { 池 }', "池"))
    yield Diagnostic("long", "Long.", at("." * 500 + "x" + "," * 500, "x"))
    yield Diagnostic("long-span", "Long span.", at("a " + "b" * 500, "b" * 500))
    yield Diagnostic("control", "Says \x1b[2J.", at('note "\x1b[2J\u202e\u200b" x', "x"))
    yield Diagnostic("lines", "Two lines.", at("one two\nthree", "two\nthree"))
    yield Diagnostic("empty", "At the end.", Span(Source("a.golf", ""), 0, 0))
    yield Diagnostic("no-text", "Nothing to point at.", hint="Try again.", file="a.golf")


def test_the_gallery():
    shown = "\n\n".join(click.unstyle(render(each)) for each in gallery()) + "\n"
    if os.environ.get("GOLFC_UPDATE"):
        GALLERY.write_text(shown, encoding="utf-8")
    assert shown == GALLERY.read_text(encoding="utf-8")


def test_a_flood_is_cut_short_with_errors_kept(capsys):
    warnings = [Diagnostic("w", "Hm.", severity="warning")] * 60
    show_diagnostics([*warnings, Diagnostic("e", "No.")], err=True)
    out, err = capsys.readouterr()
    assert (out, err.count("warning[w]"), err.count("error[e]")) == ("", 49, 1)
    assert "11 more warnings" in err
    assert "\x1b" not in err


def test_json_has_the_place_the_labels_and_the_fix():
    span = at("a\n  watter", "watter")
    place = {"file": "a.golf", "line": 2, "column": 3, "end_line": 2, "end_column": 9}
    said = {"severity": "error", "code": "c", "message": "M."}
    assert placed(
        Diagnostic("c", "M.", span, "H.", "here", fix=Fix(span, "water"), path="p")
    ).model_dump(mode="json") == {
        **said,
        **place,
        "hint": "H.",
        "path": "p",
        "labels": [{"message": "here", **place}],
        "fix": {"replacement": "water", **place},
    }
    assert placed(Diagnostic("c", "M.", file="b")).model_dump(mode="json") == {
        **said,
        "file": "b",
        "line": 1,
        "column": 1,
    }
