"""Courses: a map's hole lines, with their numbers and names, sorted into the courses they form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import shapely
from shapely import LineString, Point

from golfc import limits
from golfc.diagnostics import Diagnostic, refusal
from golfc.english import counted, listed
from golfc.importing import words
from golfc.importing.account import Account
from golfc.importing.maps.formats import EXPORT_HINT, MapElement, Position, Tags, too_large
from golfc.importing.maps.ground import kind_tagged
from golfc.importing.maps.shapes import Projection, ends, middle
from golfc.importing.menu import CourseMenu

# In yards. The longest real hole is 1,100.
_SHORTEST, _LONGEST = 15, 1_200
# Holes with no more than this between them may be of one course.
_WALK = 450
SAME_GREEN = 25
_FEWEST = 6
_COURSE_TAGS = ("golf:course:name", "course:name", "golf:course_name", "course", "golf:course")
_NUMBER = re.compile(r"(?<!\d)(\d{1,3})(?!\d)(?:st\b|nd\b|rd\b|th\b|[a-z]\b)?")
_PLAIN = words.HOLE | words.NUMBER | {"golf", "the", "par"}


@dataclass(frozen=True, eq=False)
class HoleLine:
    """The line of play, as mapped. It may run either way."""

    element: MapElement
    line: LineString
    number: int | None = None
    name: str = ""
    # The course that its own tags put it in.
    course: str = ""
    # Whether the map has only its tee and green, or its outline.
    is_guessed: bool = False


@dataclass(eq=False)
class MappedCourse:
    club: str
    part: str
    holes: list[HoleLine]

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
    mapped = [element for element in elements if element.tags.get("golf", "").lower() == "hole"]
    if len(mapped) > limits.MAP_HOLES:
        raise too_large(f"{limits.MAP_HOLES:,} holes")
    marks = [e for e in elements if kind_tagged(e.tags) in ("tee", "green", "pin")]
    starts = sorted(line[0] for element in mapped + marks for line in element.lines if line)
    rough = Projection(starts[len(starts) // 2] if starts else (0, 0))
    holes = list(_hole_lines(mapped, rough, account))
    holes += _unlined_holes(marks, holes, rough)
    if not holes:
        raise _no_holes(mapped, marks, account)
    clubs = [element for element in elements if kind_tagged(element.tags) == "course"]
    picked = _picked(_courses(_named(holes), clubs, rough, account), wanted, account)
    # A map may span a country, so the lines are measured again from a point among them.
    flat = Projection(_origin(picked[0].holes[0].element))
    for course in picked:
        course.holes = [replace(h, line=flat.taken_from(rough, h.line)) for h in course.holes]
    return picked, flat


def number_in(tags: Tags) -> int | None:
    return next(iter(_numbers(tags)), None)


def _numbers(tags: Tags) -> list[int]:
    """Two for a hole that is played on both nines."""
    for key in ("ref", "hole", "golf:hole", "number", "name"):
        text = re.sub(r"(?i)\bpar\W*\d", "", tags.get(key, ""))
        found = [int(n) for n in _NUMBER.findall(text) if 0 < int(n) <= limits.HOLES]
        if found:
            return found[:2] if len(found) == 2 and found[1] == found[0] + 9 else found[:1]
    return []


def _origin(element: MapElement) -> Position:
    return next(line[0] for line in element.lines if line)


def _hole_lines(mapped: list[MapElement], flat: Projection, account: Account) -> Iterator[HoleLine]:
    for element in mapped:
        paths = flat.paths(element.lines)
        line = max(paths, key=lambda path: path.length, default=LineString())
        is_outline = bool(paths) and Point.distance(*ends(line)) < line.length / 3
        if is_outline:
            line = _axis(line)
        if _SHORTEST <= line.length <= _LONGEST:
            smooth = LineString(line.simplify(1).coords)
            for each in _numbers(element.tags) or [0]:
                yield HoleLine(element, smooth, each or None, is_guessed=is_outline)
            continue
        fault = (
            f"its line is {line.length:,.0f} yards long" if paths else "the file has no line for it"
        )
        hole = f"Hole {number}" if (number := number_in(element.tags)) else "A hole"
        message = f"{hole} ({element.label}) cannot be used as it is mapped: {fault}."
        hint = "Export an area that holds all of it, or mend it on openstreetmap.org."
        account.warn(Diagnostic("hole-left-out", message, hint=hint))


def _axis(outline: LineString) -> LineString:
    """The line down the middle of a hole that is mapped as an area, stopping short of its ends."""
    corners = shapely.get_coordinates(outline.oriented_envelope)
    if len(corners) < 5:
        return LineString(corners)
    middles = (corners[:4] + corners[1:]) / 2
    axis = max(LineString(middles[::2]), LineString(middles[1::2]), key=lambda line: line.length)
    inset = min(20, axis.length / 8)
    return LineString([axis.interpolate(inset), axis.interpolate(-inset)])


def _unlined_holes(
    marks: list[MapElement], holes: list[HoleLine], flat: Projection
) -> Iterator[HoleLine]:
    """Holes that have no line, but a tee and a green that bear their number."""
    found: dict[int, dict[bool, list[tuple[Point, MapElement]]]] = {}
    lined = {hole.number for hole in holes}
    used = shapely.STRtree([end for hole in holes for end in ends(hole.line)])
    for mark in marks[: limits.MAP_FEATURES]:
        if (number := number_in(mark.tags)) and number not in lined:
            shape = next(iter(flat.dots(mark)), None) or flat.area(mark)[0]
            is_tee = kind_tagged(mark.tags) == "tee"
            if not shape.is_empty and (is_tee or not len(used.query(shape, "dwithin", 5))):
                found.setdefault(number, defaultdict(list))[is_tee].append((middle(shape), mark))
    for number, ends_of in found.items():
        for cup, green in ends_of[False][:1]:
            lines = [(LineString([tee, cup]), mark) for tee, mark in ends_of[True]]
            if likely := [pair for pair in lines if _SHORTEST <= pair[0].length <= 700]:
                line, tee = max(likely, key=lambda pair: pair[0].length)
                tags = {k: v for k, v in (tee.tags | green.tags).items() if k != "name"}
                yield HoleLine(replace(green, tags=tags), line, number, is_guessed=True)


def _no_holes(mapped: list[MapElement], marks: list[MapElement], account: Account) -> Exception:
    if mapped:
        message = f"The map has {counted(len(mapped), 'hole')}, but none that can be used."
        hint = (
            f"{account.warnings[0].message} The file must have each hole's points, in degrees of"
            " longitude and latitude. In Overpass, end the query with `out geom;`."
        )
        return refusal("no-holes", message, hint)
    hint = EXPORT_HINT
    if marks:
        hint = (
            "It has tees or greens, but not which go together. On openstreetmap.org, draw a line"
            " from each tee to its green, make it a Golf Hole, and export the map again."
        )
    return refusal("no-holes", "The map has no golf holes: nothing is tagged golf=hole.", hint)


def _named(holes: list[HoleLine]) -> list[HoleLine]:
    """Words that several holes have beside their numbers name their course, and not the hole."""

    def rest(hole: HoleLine, key: str) -> str:
        text = hole.element.tags.get(key, "")
        bare = _NUMBER.sub(lambda n: "" if int(n[1]) in _numbers(hole.element.tags) else n[0], text)
        said = [word for word in re.split(r"[\s.,:;/#()–—-]+", bare) if word]
        if all(words.fold(word) in _PLAIN or word.isdigit() for word in said):
            return ""
        if bare != text:
            bare = re.sub(rf"(?i)\b({'|'.join(words.HOLE | {'nr', 'no'})})\b\.?", "", bare)
        return " ".join(bare.replace("()", "").split()).strip(" .,:;/#–—-")

    names = [rest(hole, "name") for hole in holes]
    shared = Counter(name for name, _ in {(n, h.number) for n, h in zip(names, holes, strict=True)})
    named = []
    for hole, name in zip(holes, names, strict=True):
        tags, is_shared = hole.element.tags, shared[name] > 2
        told = (tags[key] for key in _COURSE_TAGS if not re.match(r"\d+_hole|$", tags.get(key, "")))
        course = next(told, "") or hole.element.route or rest(hole, "ref") or name * is_shared
        named.append(replace(hole, name="" if is_shared else name, course=course))
    return named


def _courses(
    holes: list[HoleLine], clubs: list[MapElement], flat: Projection, account: Account
) -> list[MappedCourse]:
    grounds = [(flat.area(club)[0], club.tags.get("name", "")) for club in clubs]
    grounds.sort(key=lambda pair: pair[0].area)
    bounds = shapely.STRtree([shape for shape, _ in grounds])
    groups: dict[tuple[int, str, str], list[HoleLine]] = defaultdict(list)
    for hole, site in zip(holes, _sites(holes), strict=True):
        inside = sorted(bounds.query(hole.line.centroid, "dwithin", 30))
        inside.sort(key=lambda at: not grounds[at][0].contains(hole.line.centroid))
        club = next(filter(None, (grounds[at][1] for at in inside)), "")
        groups[site, club, hole.course].append(hole)
    sites: dict[int, list[MappedCourse]] = defaultdict(list)
    for (site, club, part), found in groups.items():
        rounds = _rounds(_without_twins(found, account))
        sites[site] += [MappedCourse(club, part, each) for each in rounds]
    courses = [course for found in sites.values() for course in _joined(found)]
    for course in courses:
        if sum(other.club == course.club for other in courses) == 1 and course.club:
            course.part = ""
    return sorted(courses, key=lambda course: (-len(course.holes), course.name))


def _sites(holes: list[HoleLine]) -> list[int]:
    """For each hole, the first of those that can be walked to from it."""
    tree = shapely.STRtree([hole.line for hole in holes])
    sites: dict[int, int] = {}
    for first in range(len(holes)):
        waiting = [] if first in sites else [first]
        for at in waiting:
            near = {at, *tree.query(holes[at].line, "dwithin", _WALK).tolist()} - sites.keys()
            sites |= dict.fromkeys(near, first)
            waiting += near - {at}
    return [sites[at] for at in range(len(holes))]


def _without_twins(holes: list[HoleLine], account: Account) -> list[HoleLine]:
    """One line for a hole that is mapped in pieces, or from each of its tees."""
    kept: list[HoleLine] = []
    for hole in sorted(holes, key=lambda hole: -hole.line.length):
        for at, other in enumerate(kept):
            if not hole.number or hole.number != other.number:
                continue
            whole = shapely.line_merge(shapely.MultiLineString([other.line, hole.line]))
            if isinstance(whole, LineString) and Point.distance(*ends(whole)) > other.line.length:
                kept[at] = replace(other, line=whole)
                break
            if max(other.line.distance(end) for end in ends(hole.line)) < 2 * SAME_GREEN or (
                ends(other.line)[1].distance(ends(hole.line)[1]) < SAME_GREEN
            ):
                account.leave(hole.element.label, f"a second, shorter line for hole {hole.number}")
                break
        else:
            kept.append(hole)
    places = {id(hole.element): at for at, hole in enumerate(holes)}
    return sorted(kept, key=lambda hole: places[id(hole.element)])


def _rounds(holes: list[HoleLine]) -> list[list[HoleLine]]:
    """Where numbers repeat, each hole follows the one whose green is nearest to its tee."""
    rounds: list[list[HoleLine]] = []
    for number in sorted({hole.number for hole in holes if hole.number}):
        waiting = [hole for hole in holes if hole.number == number]
        walks = [(_walk(r[-1], hole), at, hole) for at, r in enumerate(rounds) for hole in waiting]
        for _, at, hole in sorted(walks, key=lambda walk: walk[:2]):
            if hole in waiting and rounds[at][-1].number != number:
                rounds[at].append(hole)
                waiting.remove(hole)
        rounds += [[hole] for hole in waiting]
    rounds.sort(key=len, reverse=True)
    loose = [hole for hole in holes if not hole.number]
    # A repeated number or two is a slip, and not another course.
    while len(rounds) > 1 and len(rounds[-1]) < min(len(rounds[0]), 3):
        loose += [replace(hole, number=None) for hole in rounds.pop()]
    if rounds and not _is_whole(rounds[0], len(loose)):
        rounds[0], loose = rounds[0] + loose, []
    return [*rounds, loose] if loose else rounds


def _walk(last: HoleLine, hole: HoleLine) -> float:
    skipped = (hole.number or 0) - (last.number or 0) - 1
    return ends(last.line)[1].distance(ends(hole.line)[0]) + _WALK * skipped


def _is_whole(holes: list[HoleLine], more: int) -> bool:
    """Whether these are a full course, that so many more without numbers do not belong to."""
    count = len(holes)
    is_unbroken = {hole.number for hole in holes} == set(range(1, count + 1))
    return is_unbroken and (count >= 18 or (count == 9 and more < _FEWEST)) and count % 9 == 0


def _joined(courses: list[MappedCourse]) -> list[MappedCourse]:
    """Parts of one site are one course if either is incomplete, and no number is in both."""
    courses = sorted(courses, key=lambda course: -len(course.holes))
    for first, second in combinations(list(courses), 2):
        if first not in courses or second not in courses or first.numbers & second.numbers:
            continue
        is_alike = second.club in ("", first.club) and second.part in ("", first.part)
        is_stray = is_alike and not _is_whole(first.holes, len(second.holes))
        if (first.numbers and second.numbers) or is_stray:
            first.holes += second.holes
            first.club = first.club or second.club
            first.part *= second.part in ("", first.part)
            courses.remove(second)
    return courses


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
        apart = listed(hole.element.label for at in others for hole in courses[at].holes)
        message = f"Left out, as no part of this course: the holes mapped as {apart}."
        hint = "To play them after it, add --course 1 --course 2."
        account.warn(Diagnostic("hole-left-out", message, hint=hint))
    for at in others:
        account.leave(
            f"course {at + 1}, {names[at] or 'with no name'}", f"{sizes[at]}, not asked for"
        )
    return picked
