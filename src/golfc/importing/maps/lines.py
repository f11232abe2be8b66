"""Hole lines: each hole that a map shows, with the number and the name that its tags give it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import shapely
from shapely import LineString, Point

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import counted
from golfc.importing import words
from golfc.importing.account import Account
from golfc.importing.maps.formats import EXPORT_HINT, MapElement, Tags, too_large
from golfc.importing.maps.ground import kind_tagged
from golfc.importing.maps.shapes import Projection, ends, middle

# In yards. The longest real hole is 1,100.
_SHORTEST, _LONGEST = 15, 1_200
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


def hole_lines(elements: list[MapElement], account: Account) -> tuple[list[HoleLine], Projection]:
    """At least one, and the projection that they are in."""
    mapped = [element for element in elements if element.tags.get("golf", "").lower() == "hole"]
    if len(mapped) > limits.MAP_HOLES:
        raise too_large(f"{limits.MAP_HOLES:,} holes")
    marks = [e for e in elements if kind_tagged(e.tags) in ("tee", "green", "pin")]
    starts = sorted(line[0] for element in mapped + marks for line in element.lines if line)
    flat = Projection(starts[len(starts) // 2] if starts else (0, 0))
    # Some mappers tag the cup as the hole.
    cups = [element for element in mapped if flat.dots(element)]
    holes = list(
        _lined_holes([element for element in mapped if element not in cups], flat, account)
    )
    holes += _unlined_holes(marks + cups, holes, flat)
    lines = shapely.STRtree([hole.line for hole in holes])
    for cup in cups:
        if not len(lines.query(flat.dots(cup)[0], "dwithin", _SHORTEST)):
            account.warn(_left_out(cup, "it is only a point"))
    if not holes:
        raise _no_holes(mapped, marks, account)
    return _named(holes), flat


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


def _lined_holes(
    mapped: list[MapElement], flat: Projection, account: Account
) -> Iterator[HoleLine]:
    for element in mapped:
        if not (paths := flat.paths(element.lines)):
            account.warn(_left_out(element, "the file has no line for it"))
            continue
        line = max(paths, key=lambda path: path.length)
        is_outline = Point.distance(*ends(line)) < line.length / 3
        line = _axis(line) if is_outline else LineString(line.simplify(1).coords)
        if not _SHORTEST <= line.length <= _LONGEST:
            account.warn(_left_out(element, f"its line is {line.length:,.0f} yards long"))
            continue
        for number in _numbers(element.tags) or [0]:
            yield HoleLine(element, line, number or None, is_guessed=is_outline)


def _left_out(element: MapElement, fault: str) -> Diagnostic:
    hole = f"Hole {number}" if (number := number_in(element.tags)) else "A hole"
    message = f"{hole} ({element.label}) cannot be used as it is mapped: {fault}."
    hint = "Export an area that holds all of it, or mend it on openstreetmap.org."
    return Diagnostic("hole-left-out", message, hint=hint)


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
            if not shape.is_empty and (is_tee or not len(used.query(shape, "dwithin", _SHORTEST))):
                found.setdefault(number, defaultdict(list))[is_tee].append((middle(shape), mark))
    for number, ends_of in found.items():
        for cup, green in ends_of[False][:1]:
            lines = [(LineString([tee, cup]), mark) for tee, mark in ends_of[True]]
            if likely := [pair for pair in lines if _SHORTEST <= pair[0].length <= 700]:
                line, tee = max(likely, key=lambda pair: pair[0].length)
                tags = {k: v for k, v in (tee.tags | green.tags).items() if k != "name"}
                yield HoleLine(replace(green, tags=tags), line, number, is_guessed=True)


def _no_holes(mapped: list[MapElement], marks: list[MapElement], account: Account) -> GolfError:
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
