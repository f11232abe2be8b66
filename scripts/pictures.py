"""Draws the README's pictures: `python scripts/pictures.py [FOLDER]`."""

import json
import re
import sys
from pathlib import Path

import typst

from golfc import shipped, workbench
from golfc.check.examine import examine, require_course
from golfc.diagnostics import Source
from golfc.host.courses import open_course
from golfc.host.disk import write_whole
from golfc.play.round import Round, line_up
from golfc.players.computer import play_out
from golfc.printing.board_art import board_svg
from golfc.printing.board_holes import plans
from golfc.printing.card_table import Players
from golfc.printing.document import CardOptions, card_document
from golfc.printing.typeset import typeset
from golfc.scoring.formats import FORMATS
from golfc.terminal.diagnostics import render

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"

BOARD = """
#set page(width: auto, height: auto, margin: 2mm)
#image(bytes(json(bytes(sys.inputs.data))), width: 250mm)
"""
BOOKLET = """
#set page(width: auto, height: auto, margin: 3mm, fill: luma(225))
#let side(number) = image(bytes(json(bytes(sys.inputs.data))), page: number, width: 170mm)
#let cover = box(width: 85mm, clip: true, move(dx: -85mm, box(width: 170mm, side(1))))
#grid(columns: 2, gutter: 3mm, fill: white, cover, side(6))
"""
TERMINAL = """
#set page(width: 250mm, height: auto, margin: 6mm, fill: rgb("#1b2420"))
#set text(font: "DejaVu Sans Mono", size: 10.5pt)
#for (words, colour, bold) in json(bytes(sys.inputs.data)) {
  text(fill: rgb(colour), weight: if bold { 700 } else { 400 }, words)
}
"""
PLAIN = "#e6ebe4"
TERMINAL_COLOURS = {"31": "#ff8578", "33": "#f0cd62", "34": "#82b4f5", "36": "#74d3d0"}


def _readme_course() -> str:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return readme.partition("```golf\n")[2].partition("```")[0]


def card() -> bytes:
    survey = require_course(examine(Source("heron-creek.golf", _readme_course()))).survey
    competition = line_up(survey, FORMATS["medal"], ["Zoë", "Łukasz"], [0, 2])
    round = play_out(Round(survey, competition), seed=4)
    players = Players(competition, scores=round.scores)
    document = card_document(survey, players, CardOptions(event="Spring Medal"), None)
    return typeset(document, "png", dpi=100)[0]


def board() -> bytes:
    survey = open_course(shipped.examples()["hearthrug"]).survey
    return _picture(BOARD, board_svg(survey.course, plans(survey)[0]))


def booklet() -> bytes:
    """The cover, and the pages at the fold."""
    survey = open_course(shipped.examples()["hummocks"]).survey
    return _picture(BOOKLET, list(workbench.card(survey, booklet=True)[0]))


def diagnostic() -> bytes:
    text = _readme_course().replace("bunker", "bunkre").replace("hole 4 ", "hole 3 ")
    found = examine(Source("heron-creek.golf", text)).diagnostics
    screen = "$ golfc check heron-creek.golf\n" + "\n\n".join(render(d).rstrip() for d in found)
    runs, colour, bold = [], PLAIN, False
    for code, words in re.findall(r"(?:\x1b\[(\d+)m)?([^\x1b]*)", screen):
        colour = PLAIN if code == "0" else TERMINAL_COLOURS.get(code, colour)
        bold = code == "1" or (bold and code != "0")
        runs.append((words, colour, bold))
    return _picture(TERMINAL, runs)


def _picture(template: str, data: object) -> bytes:
    return typst.compile(
        template.encode(),
        format="png",
        ppi=100,
        sys_inputs={"data": json.dumps(data)},
        ignore_system_fonts=True,
    )


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for draw in (card, diagnostic, board, booklet):
        write_whole(folder / f"{draw.__name__}.png", draw())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
