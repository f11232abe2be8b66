"""Hover: what is under the pointer: a name, a line's chance, or a square of a map."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf, isnan

from golfc import limits
from golfc.describe.numbers import one_in, percent
from golfc.editor.cursor import Cursor, cursor_on
from golfc.editor.document import OpenDocument
from golfc.editor.symbols import Symbol
from golfc.editor.workspace import Workspace
from golfc.english import named_holes
from golfc.files import name_of
from golfc.model import GREEN_CHARACTER
from golfc.model.markers import CUP_CHARACTER, TEE_CHARACTERS
from golfc.rules.geometry import square_name
from golfc.rules.layers import layers_under
from golfc.syntax.tree import map_rows
from golfc.workbench.figures import ByHole, SourceFigures
from golfc.workbench.solves import SolverError

# Seconds to wait for the worker, which may be busy with another file.
_TIMEOUT = 10
_NOT_YET = "The figures are still being worked out."

# Paragraphs of plain text, so that nothing an author wrote is taken for markup, and their place.
HoverText = tuple[list[str], int, int]


async def hover_at(workspace: Workspace, document: OpenDocument, offset: int) -> HoverText | None:
    cursor = cursor_on(document.source, offset)
    if not cursor:
        return None
    if cursor.token.type == "MAP":
        return await _square(workspace, document, cursor, offset)
    meant = document.scope_at(cursor).meant_by(cursor)[:1] if offset <= cursor.token.end else []
    said = [f"{name.name}: {name.about}" for name in meant if name.about != "lie"]
    if cursor.context == "in_block" and (chances := await _line(workspace, document, cursor)):
        return [*chances, *said], cursor.statement.start, cursor.statement.head_end
    return (said, cursor.token.start, cursor.token.end) if said else None


async def _line(workspace: Workspace, document: OpenDocument, cursor: Cursor) -> list[str]:
    """A line of a library or a built-in has a chance on each open course that plays it."""
    said: list[str] = []
    for course in list(workspace.documents.values()):
        if file := _known_as(document, course):
            question = partial(SourceFigures.line_chances, file=file, offset=cursor.statement.start)
            where = "" if course is document else f" on {name_of(course.source.name)}"
            heading = f"Chance that this line applies at least once{where}:"
            said += await _figures(workspace, course, question, heading, _chance)
    return said


def _known_as(file: OpenDocument, course: OpenDocument) -> str | None:
    """The name by which a course knows a file that holds one of its layers."""
    model, source_map = course.compiled.course, course.compiled.source_map
    for at, _ in layers_under(model, (rule.name for rule in model.house_rules)) if model else ():
        source = source_map.span(at).source
        if file.files.identity(source.name) == file.identity and source.text == file.source.text:
            return source.name
    return None


async def _square(
    workspace: Workspace, document: OpenDocument, cursor: Cursor, offset: int
) -> HoverText | None:
    rows = map_rows(cursor.token)
    row = next((r for r, (text, at) in enumerate(rows) if at <= offset < at + len(text)), None)
    if row is None or not cursor.within:
        return None
    square, character = (row, offset - rows[row][1]), document.source.text[offset]
    name = document.scope_at(cursor).marked(character, cursor.within[-1])
    ground = _ground(character, name, on_own_map=cursor.context == "in_hole")
    question = partial(SourceFigures.strokes_to_go, first_row=rows[0][1], square=square)
    heading = "Strokes to go, with best play:"
    to_go = await _figures(workspace, document, question, heading, _strokes)
    return [f"{square_name(*square)}{ground}", *to_go], offset, offset + 1


def _ground(character: str, name: Symbol | None, *, on_own_map: bool) -> str:
    if not name and on_own_map and character in CUP_CHARACTER + TEE_CHARACTERS:
        return ": the cup" if character == CUP_CHARACTER else ": the tee"
    if not name:
        return ": green" if character == GREEN_CHARACTER else ""
    lead = {"tee": "the tee ", "green": "the cup of the green "}.get(name.kind, "")
    return f": {lead}{name.name}"


async def _figures(
    workspace: Workspace,
    course: OpenDocument,
    question: Callable[[SourceFigures], ByHole],
    heading: str,
    show: Callable[[float], str],
) -> list[str]:
    if not course.compiled.sound_holes:
        return []
    if not course.settled.is_set():
        return [_NOT_YET]
    try:
        found = await asyncio.wait_for(workspace.worker.ask(course.job, question), _TIMEOUT)
    except TimeoutError:
        return [_NOT_YET]
    except SolverError as error:
        return [f"There are no figures. {error}"]
    return [heading, _table(found, show)] if found else []


def _table(found: ByHole, show: Callable[[float], str]) -> str:
    """Holes with the same figures share a row."""
    rows: dict[str, list[int]] = {}
    for number, by_tee in found.items():
        texts = {tee: show(value) for tee, value in by_tee.items()}
        if len(set(texts.values())) > 1:
            texts = {tee: f"{tee} {text}" for tee, text in texts.items()}
        rows.setdefault("; ".join(dict.fromkeys(texts.values())), []).append(number)
    return "\n".join(f"- {named_holes(numbers)}: {text}" for text, numbers in rows.items())


def _chance(chance: float) -> str:
    if not chance:
        return "never"
    return f"{percent(chance)} ({one_in(chance)})" if chance < 0.5 else percent(chance)


def _strokes(strokes: float) -> str:
    if isnan(strokes):
        return "a ball cannot rest here"
    if strokes == inf:
        return "no sure way to the cup"
    return f"over {limits.BEST_PLAY_MEAN}" if strokes > limits.BEST_PLAY_MEAN else f"{strokes:.2f}"
