"""Mistakes as they are typed, their fixes, and formatting."""

import pytest
from lsprotocol import types

from tests.editor.editor import course

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOLE = "hole 1 { par 4; hazards water }"
USER = 'use "club.golf"\n' + course(f"rules mine; {HOLE}")
RULE = "rule mine { from green { when green is 3 -> holed in 2 } }\n"


@pytest.mark.slow
async def test_a_mistake_is_marked_and_its_fix_mends_it(editor):
    editor.type(course("hole 1 { par 4; hazards watr }"))
    (found,) = await editor.diagnostics()
    assert (found.code, editor.marked(found.range)) == ("unknown-hazard", "watr")
    assert "Did you mean `water`?" in found.message
    (fix,) = await editor.fixes()
    assert fix.title == "Change `watr` to `water`"
    editor.type(editor.edited(*fix.edit.changes[editor.uri("a.golf")]))
    assert await editor.codes() == []


async def test_a_syntax_error_has_a_fix_too(editor):
    editor.type(course("hole 1 { parr 4; hazards water }"))
    (fix,) = await editor.fixes()
    assert editor.edited(*fix.edit.changes[editor.uri("a.golf")]) == course(HOLE)


async def test_what_only_solving_shows_comes_second(editor):
    game = "game g { die a = 1..6; from tee { when a > 1 -> holed in a } }"
    editor.type(course("hole 1 { par 4 }", "g", game))
    assert await editor.codes() == ["uncovered-throw"]
    assert not editor.published()[0].diagnostics


async def test_a_warning_is_a_warning(editor):
    editor.type(course(f"rules mine; {HOLE}", after=RULE.replace("is 3", "> 3")))
    found = await editor.diagnostics()
    assert {each.severity for each in found} == {types.DiagnosticSeverity.Warning}


async def test_an_unsaved_library_counts_until_it_is_closed(editor):
    (editor.folder / "club.golf").write_text(RULE)
    editor.type(USER)
    assert await editor.codes() == []
    editor.type(RULE.replace("mine", "other"), "club.golf")
    assert await editor.codes() == ["unknown-rule"]
    editor.close("club.golf")
    assert await editor.codes() == []


async def test_a_library_that_appears_on_disk_is_noticed(editor):
    editor.type(USER)
    assert await editor.codes() == ["file-not-found"]
    (editor.folder / "club.golf").write_text(RULE)
    event = types.FileEvent(editor.uri("club.golf"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.codes() == []


async def test_a_fault_in_a_library_shows_there_and_at_the_use(editor):
    (editor.folder / "club.golf").write_text('use "deep.golf"')
    editor.type(RULE.replace("when green", "when gren"), "deep.golf")
    assert await editor.codes("deep.golf") == []
    editor.type(USER)
    (found,) = await editor.diagnostics()
    assert editor.marked(found.range) == 'use "club.golf"'
    assert found.message.startswith("In deep.golf, line 1: ")
    assert found.related_information[0].location.uri == editor.uri("deep.golf")
    (there,) = await editor.diagnostics("deep.golf")
    assert editor.marked(there.range, "deep.golf") == "gren"
    assert [fix.title for fix in await editor.fixes("deep.golf")] == ["Change `gren` to `green`"]
    assert await editor.fixes() == []
    editor.close("a.golf")
    assert await editor.codes("deep.golf") == []
    assert not editor.published()[-1].diagnostics


async def test_a_file_with_no_name_yet(editor):
    editor.type(course(HOLE), "untitled:Untitled-1")
    assert len(await editor.hints("untitled:Untitled-1")) == 2


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_formatting_keeps_line_ends_and_a_mark(editor, newline):
    messy = '\ufeffcourse "😀"{\ngame   golf-dice # hi\nhole 1{par 4}}'.replace("\n", newline)
    tidy = '\ufeffcourse "😀" {\n  game golf-dice  # hi\n  hole 1 { par 4 }\n}\n'
    assert await editor.formatted(messy) == tidy.replace("\n", newline)


async def test_formatting_leaves_a_broken_file(editor):
    assert await editor.formatted('course   "A" {') == 'course   "A" {'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.slow
async def test_columns(start, encoding):
    first = '\ufeffcourse "Żółw 😀" { game golf-dise\r\n # a\x0cb\u2028c\r\n'
    text = first + ' hole 1 "⛳😀e\u0301" { par 4; rules gim|es }\r}'
    async with start(encoding=encoding) as editor:
        offer = (await editor.completions(text))["gimmes"]
        assert editor.marked(offer.text_edit.range) == "gim"
        marked = [editor.marked(found.range) for found in await editor.diagnostics()]
        assert marked == ["golf-dise", "gimes"]
        assert await editor.definitions(first.replace("dise", "dice|") + "}")
        assert not await editor.definitions(first.replace(" golf-dise", "| golf-dice") + "}")
