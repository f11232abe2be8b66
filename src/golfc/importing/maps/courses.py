"""Courses: a map's hole lines sorted into the courses that they form, and the choice among them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import shapely
from shapely import LineString, Point

from golfc.diagnostics import Diagnostic
from golfc.english import counted, listed
from golfc.importing.account import Account
from golfc.importing.maps.formats import MapElement
from golfc.importing.maps.ground import kind_tagged
from golfc.importing.maps.lines import HoleLine, hole_lines
from golfc.importing.maps.shapes import Projection, ends
from golfc.importing.menu import CourseMenu

# In yards: holes that are a walk apart are on one site, and a course may have sites a drive apart.
_WALK, _DRIVE = 450, 3_000
SAME_GREEN, _SAME_TEES = 25, 60
_SHORT_HOLE = 260
# Fewer holes than this, beside a full course, are not another.
_FEWEST = 6
_MOST_NAMED = 12


@dataclass(eq=False)
class MappedCourse:
    club: str
    part: str
    holes: list[HoleLine]
    site: int

    @property
    def name(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (self.club, self.part))))

    @property
    def numbers(self) -> set[int]:
        return {hole.number for hole in self.holes if hole.number}


def chosen_courses(
    elements: list[MapElement], wanted: Sequence[str], account: Account
) -> tuple[list[MappedCourse], Projection]:
    """The courses to play, one after another, and the projection that their lines are in."""
    holes, rough = hole_lines(elements, account)
    clubs = [element for element in elements if kind_tagged(element.tags) == "course"]
    picked = _picked(_courses(holes, clubs, rough, account), wanted, account)
    # A map may span a country, so the lines are measured again from a point among them.
    flat = Projection(next(line[0] for line in picked[0].holes[0].element.lines if line))
    for course in picked:
        course.holes = [replace(h, line=flat.taken_from(rough, h.line)) for h in course.holes]
    return picked, flat


def _courses(
    holes: list[HoleLine], clubs: list[MapElement], flat: Projection, account: Account
) -> list[MappedCourse]:
    grounds = [(flat.area(club)[0], club.tags.get("name", "")) for club in clubs]
    grounds.sort(key=lambda pair: pair[0].area)
    bounds = shapely.STRtree([shape for shape, _ in grounds])
    groups: dict[tuple[int, str, str], list[HoleLine]] = defaultdict(list)
    for hole, site in zip(holes, _clusters(holes, _WALK), strict=True):
        inside = sorted(bounds.query(hole.line.centroid, "dwithin", 30))
        inside.sort(key=lambda at: not grounds[at][0].contains(hole.line.centroid))
        club = next(filter(None, (grounds[at][1] for at in inside)), "")
        groups[site, club, hole.course].append(hole)
    district_of = _clusters(holes, _DRIVE)
    districts: dict[int, list[MappedCourse]] = defaultdict(list)
    for (site, club, part), found in groups.items():
        rounds = _rounds(_without_twins(found, account))
        districts[district_of[site]] += [MappedCourse(club, part, each, site) for each in rounds]
    courses = [course for found in districts.values() for course in _joined(found)]
    for course in courses:
        if sum(other.club == course.club for other in courses) == 1 and course.club:
            course.part = ""
    return sorted(courses, key=lambda course: (-len(course.holes), course.name))


def _clusters(holes: list[HoleLine], yards: int) -> list[int]:
    """For each hole, the first of those that it is linked to by gaps no wider than this."""
    tree = shapely.STRtree([hole.line for hole in holes])
    firsts: dict[int, int] = {}
    for first in range(len(holes)):
        waiting = [] if first in firsts else [first]
        for at in waiting:
            near = {at, *tree.query(holes[at].line, "dwithin", yards).tolist()} - firsts.keys()
            firsts |= dict.fromkeys(near, first)
            waiting += near - {at}
    return [firsts[at] for at in range(len(holes))]


def _without_twins(holes: list[HoleLine], account: Account) -> list[HoleLine]:
    """One line for a hole that is mapped in pieces, or from each of its tees."""
    kept: list[HoleLine] = []
    for hole in sorted(holes, key=lambda hole: -hole.line.length):
        for at, other in enumerate(kept):
            is_rival = hole.number and hole.number == other.number
            if not is_rival or hole.line.distance(other.line) > SAME_GREEN:
                continue
            whole = shapely.line_merge(shapely.MultiLineString([other.line, hole.line]))
            if isinstance(whole, LineString) and Point.distance(*ends(whole)) > other.line.length:
                kept[at] = replace(other, line=whole)
                break
            farther = max(other.line.distance(end) for end in ends(hole.line))
            apart = min(a.distance(b) for a in ends(hole.line) for b in ends(other.line))
            if farther < SAME_GREEN or (apart < SAME_GREEN and farther < _SAME_TEES):
                account.leave(hole.element.label, f"a second, shorter line for hole {hole.number}")
                break
        else:
            kept.append(hole)
    places = {hole.element: at for at, hole in enumerate(holes)}
    return sorted(kept, key=lambda hole: places[hole.element])


def _rounds(holes: list[HoleLine]) -> list[list[HoleLine]]:
    """Where numbers repeat, each hole follows the one whose green is nearest to its tee."""
    rounds: list[list[HoleLine]] = []
    for number in sorted({hole.number for hole in holes if hole.number}):
        waiting = [hole for hole in holes if hole.number == number]
        walks = [
            (_unlikeliness(r, hole), at, hole) for at, r in enumerate(rounds) for hole in waiting
        ]
        for _, at, hole in sorted(walks, key=lambda walk: walk[:2]):
            if hole in waiting and rounds[at][-1].number != number:
                rounds[at].append(hole)
                waiting.remove(hole)
        rounds += [[hole] for hole in waiting]
    rounds.sort(key=len, reverse=True)
    loose = [hole for hole in holes if not hole.number]
    # A repeated number or two is a slip, and not another course.
    while rounds[1:] and len(rounds[-1]) < min(len(rounds[0]), 3) and not _is_whole(rounds[0], 0):
        loose += [replace(hole, number=None) for hole in rounds.pop()]
    if rounds and not _is_whole(rounds[0], len(loose)):
        rounds[0], loose = rounds[0] + loose, []
    return [*rounds, loose] if loose else rounds


def _unlikeliness(so_far: list[HoleLine], hole: HoleLine) -> float:
    """The walk to the hole, and more if it skips a number or is too long for a short course."""
    skipped = (hole.number or 0) - (so_far[-1].number or 0) - 1
    longest = max(each.line.length for each in so_far)
    is_too_long = len(so_far) > 2 and longest < _SHORT_HOLE < hole.line.length
    return ends(so_far[-1].line)[1].distance(ends(hole.line)[0]) + _WALK * (skipped + is_too_long)


def _is_whole(holes: list[HoleLine], more: int) -> bool:
    """Whether these are a full course, that so many more without numbers do not belong to."""
    count = len(holes)
    is_unbroken = {hole.number for hole in holes} == set(range(1, count + 1))
    return is_unbroken and (count >= 18 or (count == 9 and more < _FEWEST)) and count % 9 == 0


def _joined(courses: list[MappedCourse]) -> list[MappedCourse]:
    courses = sorted(courses, key=lambda course: -len(course.holes))
    for first, second in combinations(courses, 2):
        if first.holes and second.holes and _belongs(second, first):
            first.holes, second.holes = first.holes + second.holes, []
            first.club = first.club or second.club
            first.part = first.part if second.part in ("", first.part) else ""
    return [course for course in courses if course.holes]


def _belongs(part: MappedCourse, course: MappedCourse) -> bool:
    """Whether some holes are the rest of a larger course nearby."""
    if course.numbers & part.numbers:
        return False
    is_whole = _is_whole(course.holes, len(part.holes))
    is_same_club = not (part.club and course.club) or part.club == course.club
    if course.numbers and part.numbers:
        return is_same_club or not is_whole
    is_near = part.site == course.site or len(part.holes) < 3 or part.club == course.club != ""
    return is_same_club and is_near and part.part in ("", course.part) and not is_whole


def _picked(
    courses: list[MappedCourse], wanted: Sequence[str], account: Account
) -> list[MappedCourse]:
    names = [course.name for course in courses]
    sizes = [counted(len(course.holes), "hole") for course in courses]
    menu = CourseMenu(names, remarks=[f"with {size}" for size in sizes])
    picked = [courses[menu.find(name)] for name in wanted] or courses[:1]
    others = [at for at, course in enumerate(courses) if course not in picked]
    if others and not wanted:
        # A few holes beside a full course are a neighbour's, or for practice.
        if len(courses[1].holes) >= min(_FEWEST, len(courses[0].holes) / 2):
            raise menu.several()
        labels = [hole.element.label for at in others for hole in courses[at].holes]
        apart = listed(labels[:_MOST_NAMED] + ["more"] * (len(labels) > _MOST_NAMED))
        message = f"Left out, as no part of this course: the holes mapped as {apart}."
        hint = "To play them after it, name both with --course, as in --course 1 --course 2."
        account.warn(Diagnostic("hole-left-out", message, hint=hint))
    for at in others:
        account.leave(
            f"course {at + 1}, {names[at] or 'with no name'}", f"{sizes[at]}, not asked for"
        )
    return picked
