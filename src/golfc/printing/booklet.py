"""The booklet: a page for each hole, with its picture, its own rules and boxes to fill in."""

from math import ceil
from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe import local_rules
from golfc.describe.in_force import InForce
from golfc.describe.tallies import counter_tallies
from golfc.describe.wording import capitalised, spoken
from golfc.diagnostics import refusal
from golfc.english import counted, listed
from golfc.model import Course, Hole
from golfc.printing.board_art import board_key, board_picture, board_svg
from golfc.printing.board_holes import DrawnHole, Plan, plans
from golfc.printing.board_sheets import board_title
from golfc.printing.board_view import View
from golfc.printing.card_table import CourseRows, Players, player_rows
from golfc.printing.hole_sketch import hole_sketch
from golfc.printing.paper import Paper
from golfc.rules.geometry import square_name
from golfc.rules.layers import hazards_on

# Millimetres: a page's margin, about what its head, key and score boxes take, and a further row.
_MARGIN, _FURNITURE, _ROW = 9, 45, 6
_LETTERING = 2.3
# A square's height: past the first a page looks bare, and below the second it is hard to write in.
_ROOMY, _CRAMPED = 11, 5
# A board with one hole is shown whole, unless that would make its squares smaller than this.
_TINY = 3.5
_UNPLAYABLE = 1.8
# How many squares more than the hole uses may be shown on each side, to fill the page.
_SURROUNDS = 3
# A board is cut, or a page turned on its side, only for squares this much larger.
_WORTH_IT = 1.2
_PAGES_A_NINE = 16


def booklet(survey: Survey, players: Players, paper: Paper, low_ink: bool) -> dict[str, Any]:
    course, about = survey.course, CourseRows(survey)
    boards = plans(survey) if course.on_board else []
    drawn = {hole.number: (plan, hole) for plan in boards for hole in plan.holes}
    rows = [row for row in player_rows(players) if row.kind == "score"]
    pages = []
    for place, hole in enumerate(course.holes):
        par, rules = survey.par(hole.number), _own_rules(about.in_force, hole)
        tallies = list(counter_tallies(about.in_force, hole.number))
        if course.on_board:
            furniture = _FURNITURE + _ROW * (len(tallies) + len(rules))
            picture = _map(course, *drawn[hole.number], paper, furniture, low_ink)
        else:
            picture = {"svg": hole_sketch(hole.number, par, hazards_on(course, hole), low_ink)}
        page = {
            "number": hole.number,
            "name": local_rules.card_name(hole.name or f"Hole {hole.number}"),
            "par": par,
            "facts": _facts(about, place),
            "rules": rules,
            "tallies": tallies,
            "scores": [vars(row.cells[place]) for row in rows],
        }
        pages.append(page | picture)
    cut = {page["number"] for page in pages if page.get("cut")}
    return {
        "most_pages": _PAGES_A_NINE * ceil(len(course.holes) / 9),
        "cover": _cover(survey, boards, low_ink),
        "players": [{"name": row.label, "faint": row.faint} for row in rows],
        "holes": pages,
        "plans": [
            {
                "title": board_title(course, plan) if len(course.boards) > 1 else "The course",
                "svg": board_svg(course, plan, low_ink=low_ink),
                "wide": plan.grid.width > plan.grid.height * 1.2,
            }
            for plan in boards
            if any(hole.number in cut for hole in plan.holes)
        ],
    }


def _map(
    course: Course, plan: Plan, hole: DrawnHole, paper: Paper, furniture: float, low_ink: bool
) -> dict[str, Any]:
    view, square, sideways = _fitted(plan, hole, paper, furniture)
    if square < _UNPLAYABLE:
        size = f"{len(view.columns)} squares by {len(view.rows)}"
        message = f"Hole {hole.number} uses {size}, which is too many for a booklet's page."
        raise refusal("hole-too-large", message, "Print the board on several sheets, as a kit.")
    lettering = _LETTERING / square
    return {
        "svg": board_svg(course, plan, view, holes=[hole], lettering=lettering, low_ink=low_ink),
        "key": board_key(course, plan, view, holes=[hole], low_ink=low_ink),
        "sideways": sideways,
        # A plan of a board with one hole would be no more use than the hole's own page.
        "cut": not view.is_whole and len(plan.holes) > 1,
        "squares": _squares(hole),
    }


def _fitted(
    plan: Plan, hole: DrawnHole, paper: Paper, furniture: float
) -> tuple[View, float, bool]:
    """The part of the board to show, the size of its squares, and whether the page is turned."""
    frame = 2 * _MARGIN + 4 * _LETTERING
    sides = (paper.long / 2 - frame, paper.short - frame)
    upright, turned = (complex(a, max(b - furniture, 30)) for a, b in (sides, sides[::-1]))
    view, whole = hole.view, View.whole(plan.grid)
    alone = len(plan.holes) == 1 and max(map(whole.scale_in, (upright, turned))) >= _TINY
    if alone or whole.scale_in(upright) * _WORTH_IT > min(view.scale_in(upright), _ROOMY):
        view = whole
    square = view.scale_in(upright)
    sideways = square < _CRAMPED and view.scale_in(turned) > square * _WORTH_IT
    room = turned if sideways else upright
    square = min(view.scale_in(room), _ROOMY)
    view = view.filling(room / square, _SURROUNDS)
    return view, view.scale_in(room), sideways


def _facts(about: CourseRows, place: int) -> list[str]:
    survey, course = about.survey, about.course
    hole, several = course.holes[place], len(course.tees) > 1
    facts = [
        f"{spoken(tee or '', capital=True)} {length}" if several else counted(length, unit)
        for tee in course.tee_sets
        if (unit := (about.unit or "")[:-1]) and (length := about.lengths(tee)[place])
    ]
    if facts and several:
        facts[-1] += f" {about.unit}"
    for tee in course.tees[1:]:
        if (par := survey.par(hole.number, tee)) != survey.par(hole.number):
            facts.append(f"Par {par} from {spoken(tee)}")
    facts.append(f"Index {survey.indexes()[place]}")
    if most := survey.rules(hole.number).pick_up:
        facts.append(f"Pick up at {most}")
    return facts


def _squares(hole: DrawnHole) -> str:
    starts = {square_name(*square) for square in hole.tees.values()}
    if len(starts) > 1:
        starts_text = ", ".join(
            f"{spoken(t or '')} {square_name(*s)}" for t, s in hole.tees.items()
        )
        return f"Tees: {starts_text}. Cup: {square_name(*hole.cup)}"
    return f"{starts.pop()} to {square_name(*hole.cup)}"


def _own_rules(in_force: InForce, hole: Hole) -> list[local_rules.Paragraph]:
    """What is true of this hole and not of all, and its notes."""
    course, found = in_force.course, []
    if hazards := hazards_on(course, hole):
        found.append(("Hazards", "", capitalised(listed(map(spoken, hazards))) + "."))
    if hole.green and not course.on_board:
        found.append(("Green", "", spoken(hole.green, capital=True) + "."))
    found += local_rules.rules_of_hole(in_force, hole.number)
    return [*found, *(("", "", note) for note in hole.notes)]


def _cover(survey: Survey, boards: list[Plan], low_ink: bool) -> str:
    course, hole = survey.course, survey.course.holes[0]
    if boards:
        return board_picture(course, boards, low_ink)
    return hole_sketch(hole.number, survey.par(hole.number), hazards_on(course, hole), low_ink)
