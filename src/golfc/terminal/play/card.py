"""The running card, nine holes to a block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import click

from golfc.describe.strokes import counter_words
from golfc.describe.text import plain, width
from golfc.describe.wording import spoken
from golfc.play.round import Round

_BLOCK = 9
_NAME = 20


@dataclass
class _Row:
    label: str
    values: Sequence[int | str]
    summed: bool = True
    # On a ball's row, hole by hole.
    pars: Sequence[int] = ()
    received: Sequence[int] = ()


def card_lines(round: Round) -> Iterator[str]:
    """The card as far as play has got."""
    rows, holes = list(_rows(round)), round.competition.holes
    reached = min(holes, len(round.standing.holes) + (not round.standing.over))
    for start in range(0, reached, _BLOCK):
        yield ""
        yield from _block(rows, range(start, min(start + _BLOCK, holes)), holes)
    marks = {strokes > 0 for row in rows for strokes in row.received if strokes}
    if marks:
        key = ["* receives a stroke"] * (True in marks) + ["+ gives one back"] * (False in marks)
        yield f"  {'; '.join(key)}"
    left = [round.counters(ball) for ball in range(len(round.scores))] if round.need else []
    yield from [""] * any(left)
    for ball, counters in zip(round.competition.balls, left, strict=False):
        if words := ", ".join(counter_words(*each) for each in counters.items()):
            yield plain(f"  {ball.name} {'has' if len(ball.players) == 1 else 'have'} {words}.")


def _rows(round: Round) -> Iterator[_Row]:
    competition, played = round.competition, round.standing.holes
    yield from _by_tee("Par", {entrant.tee: entrant.pars for entrant in competition.entrants})
    if competition.has_handicaps:
        yield from _by_tee(
            "Index", {entrant.tee: entrant.indexes for entrant in competition.entrants}
        )
    contest, paired = competition.format.contest, competition.format.pairing == "better-ball"
    for s, side in enumerate(competition.sides):
        for b in side.balls:
            ball = competition.balls[b]
            yield _Row(ball.name, round.scores[b], pars=ball.pars, received=round.received(b))
        if paired or (contest == "medal" and competition.has_handicaps):
            label = "  better ball" if paired else "  net"
            yield _Row(label, [hole.net[s] for hole in played], summed=contest == "medal")
        if contest in ("stableford", "skins"):
            label = "  points" if contest == "stableford" else "  skins"
            yield _Row(label, [hole.earned[s] for hole in played])
        if contest == "match":
            leads = accumulate(hole.earned[s] - hole.earned[1 - s] for hole in played)
            yield _Row("  up", [lead if lead > 0 else "" if lead else "=" for lead in leads], False)


def _by_tee(label: str, values: dict[str | None, tuple[int, ...]]) -> Iterator[_Row]:
    summed = label == "Par"
    if len(distinct := set(values.values())) == 1:
        yield _Row(label, distinct.pop(), summed)
    else:
        for tee, row in values.items():
            yield _Row(f"{label}, {spoken(str(tee))}", row, summed)


def _block(rows: list[_Row], holes: range, of: int) -> Iterator[str]:
    nine = {0: "Out", _BLOCK: "In"}[holes.start] if of == 2 * _BLOCK else "Sum"
    sums = {nine: holes} if of > _BLOCK else {}
    if holes.start or not sums:
        sums["Total"] = range(holes.stop)
    rows = [_Row("Hole", range(1, of + 1), summed=False), *rows]
    labels = [_cut(row.label, _NAME) for row in rows]
    label_width = max(map(width, labels))
    digits = max(2, *(len(str(v)) for row in rows for v in row.values[holes.start : holes.stop]))
    for row, label in zip(rows, labels, strict=True):
        cells = "".join(_cell(row, hole, digits) for hole in holes)
        totals = list(sums) if row is rows[0] else [_sum(row, span) for span in sums.values()]
        line = f"  {label}{' ' * (label_width - width(label))} {cells}"
        line = (line + "".join(f"{total:>6}" for total in totals)).rstrip()
        yield click.style(line, bold=True) if row is rows[0] else line


def _cell(row: _Row, hole: int, digits: int) -> str:
    value = row.values[hole] if hole < len(row.values) else ""
    text = f"{value:>{digits}}"
    if row.pars and isinstance(value, int) and value != row.pars[hole]:
        text = click.style(text, fg="red" if value < row.pars[hole] else "blue")
    strokes = row.received[hole] if row.received else 0
    # Two marks fit; the hole's heading gives the number.
    return f"{text}{('*' if strokes > 0 else '+') * min(abs(strokes), 2):<2}"


def _sum(row: _Row, holes: range) -> str:
    values = row.values[holes.start : holes.stop]
    return str(sum(map(int, values))) if row.summed and values else ""


def _cut(text: str, columns: int) -> str:
    text = plain(text)
    if width(text) <= columns:
        return text
    while width(text) >= columns:
        text = text[:-1]
    return text + "…"
