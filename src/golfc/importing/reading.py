"""From a scorecard's bytes to its holes."""

from dataclasses import replace

from golfc import limits
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.importing import text, workbook
from golfc.importing.across import parts_across
from golfc.importing.bare import parts_bare
from golfc.importing.captions import unit_in
from golfc.importing.cards import cards_of
from golfc.importing.choosing import chosen
from golfc.importing.down import parts_down
from golfc.importing.labels import Vocabulary
from golfc.importing.mending import mended
from golfc.importing.notes import Notes
from golfc.importing.parts import Part, captions_in
from golfc.importing.roles import is_fact, like_pars
from golfc.importing.scorecard import Choices, Scorecard, understand
from golfc.importing.table import Table, too_large
from golfc.importing.wide import parts_wide


def read_scorecard(data: bytes, name: str, choices: Choices) -> Scorecard:
    vocabulary, notes = Vocabulary(choices.labels), Notes()
    if workbook.is_workbook(data):
        parts = _of_sheets(workbook.read_workbook(data, notes), vocabulary, notes)
    elif len(data) > limits.FILE_BYTES:
        raise too_large(f"{limits.FILE_BYTES // 1024**2} MB of text")
    else:
        parts = _of_text(text.decoded(data, name), vocabulary, notes)
    if not parts:
        hint = (
            "It should be a table with a row or column of hole numbers and one labelled Par,"
            " as CSV, TSV, .xlsx or text."
        )
        if hidden := [what for what, why in notes.left_out if why == workbook.HIDDEN]:
            hint = f"Hidden sheets are not read. If the card is on {listed(hidden, 'or')}, show it."
        raise refusal("no-scorecard", f"No holes or pars can be found in {name}.", hint)
    if unmet := vocabulary.unmet():
        message = f"The card has no row or column labelled {listed(sorted(unmet), 'or')}."
        raise refusal("no-such-label", message, "Give --label the whole label, as it is spelt.")
    return understand(
        chosen(cards_of(parts, vocabulary, notes), choices.courses, notes), choices, notes
    )


def _of_text(content: str, vocabulary: Vocabulary, notes: Notes) -> list[Part]:
    """The first reading that has a heading; failing that, the first that has pars."""
    tables = []
    for table in text.readings(content, vocabulary):
        if parts := _headed(table, vocabulary, notes):
            return parts
        tables.append(table)
    return next(filter(None, (_bare(table, vocabulary) for table in tables)), [])


def _of_sheets(tables: list[Table], vocabulary: Vocabulary, notes: Notes) -> list[Part]:
    found = [_headed(table, vocabulary, notes) for table in tables]
    if not any(found):
        found = [_bare(table, vocabulary) for table in tables]
    if not any(found) and len(filled := [table for table in tables if table.width]) == 1:
        # Text pasted into a spreadsheet often lands in one column.
        lines = "\n".join(line[0] if line else "" for line in filled[0].rows)
        return _of_text(lines, vocabulary, notes) if filled[0].width == 1 else []
    for table, parts in zip(tables, found, strict=True):
        if not parts and table.width:
            notes.leave(f'the sheet "{table.sheet}"', "no scorecard on it")
    return [part for parts in found for part in parts]


def _headed(table: Table, vocabulary: Vocabulary, notes: Notes) -> list[Part]:
    table = mended(table, vocabulary, notes)
    found = []
    for layout in (parts_wide, parts_across, parts_down):
        found.append(parts := layout(table, vocabulary))
        if any(is_fact(series) for part in parts for series in part.series):
            break
    else:
        # Numbered holes with only scores beside them make a card that lacks its pars.
        parts = next((parts for parts in found if parts and _is_numbered(parts[0])), [])
    unit = unit_in(captions_in(table, range(len(table.rows))))
    return [replace(part, unit=unit) for part in parts]


def _is_numbered(part: Part) -> bool:
    return bool(part.numbered_by) and len(part.holes) > 2 and any(s.values() for s in part.series)


def _bare(table: Table, vocabulary: Vocabulary) -> list[Part]:
    """A few stray numbers could be anything, so they must look like a card's."""
    parts = parts_bare(table, vocabulary)
    found = (series for part in parts if len(part.holes) > 2 for series in part.series)
    return parts if any(is_fact(series) or like_pars(series) for series in found) else []
