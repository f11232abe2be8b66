"""Invented maps, drawn in yards east and north, and saved in each of the formats."""

import json
from math import cos, radians
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from golfc.diagnostics import GolfError
from golfc.importing import Choices, Destination
from golfc.workbench import import_course

# At 45° north a degree of latitude is 111,132 m, and one of longitude 78,847 m.
ORIGIN, YARDS_A_DEGREE = (10, 45), (78_847 / 0.9144, 111_132 / 0.9144)


class Drawn(NamedTuple):
    """A node, a way or, if it has gaps, a multipolygon."""

    tags: dict
    points: list
    gaps: tuple = ()


def ring(x, y, wide, long):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    return [(x + i * wide / 2, y + j * long / 2) for i, j in corners]


def area(x, y, wide, long, **tags):
    return Drawn(tags, ring(x, y, wide, long))


def line(*points, **tags):
    return Drawn({"golf": "hole"} | {k: str(v) for k, v in tags.items() if v}, list(points))


def hole(*points, **tags):
    """Its line, its tee and its green."""
    tee, green = area(*points[0], 8, 12, golf="tee"), area(*points[-1], 24, 26, golf="green")
    return [line(*points, **tags), tee, green]


def round_of(count, x=0, **tags):
    """Par 4s up and down a field. `{}` in a tag is the hole's number."""
    found = []
    for n in range(1, count + 1):
        ends = [(x + 90 * n, 0), (x + 90 * n, 340 + n)]
        found += hole(*ends[:: 1 if n % 2 else -1], **{k: v.format(n) for k, v in tags.items()})
    return found


CLUB = [
    area(200, 250, 460, 800, leisure="golf_course", name="Alder Vale"),
    *hole((0, 0), (0, 380), ref=1, par=4, handicap=2, name="Long Acre"),
    area(0, 250, 36, 220, golf="fairway"),
    area(18, 250, 4, 4, golf="bunker"),
    *hole((150, 380), (150, 220), ref=2, par=3, handicap=3, name="Brook"),
    Drawn({"waterway": "stream"}, [(90, 270), (210, 275)]),
    *hole((300, 0), (300, 280), (380, 500), ref=3, par=5, handicap=1),
    Drawn({"natural": "wood"}, ring(330, 200, 130, 300), (ring(300, 200, 44, 290),)),
    Drawn({"natural": "tree"}, [(-20, 120)]),
]


def degrees(point, origin=ORIGIN):
    narrowing = cos(radians(origin[1])) / cos(radians(ORIGIN[1]))
    longitude = origin[0] + point[0] / YARDS_A_DEGREE[0] / narrowing
    return round((longitude + 180) % 360 - 180, 7), round(
        origin[1] + point[1] / YARDS_A_DEGREE[1], 7
    )


def records(drawn, inline):
    """As Overpass gives them. A multipolygon's outer ring is in two pieces, one reversed."""
    nodes, others = {}, []

    def place(point):
        return dict(zip(("lon", "lat"), degrees(point), strict=True))

    def path(points):
        if inline:
            return {"geometry": [place(point) for point in points]}
        return {"nodes": [nodes.setdefault(point, len(nodes) + 1) for point in points]}

    def member(role, points):
        if not inline:
            others.append({"type": "way", "id": 9000 + len(others), **path(points)})
        return {"type": "way", "role": role} | (
            path(points) if inline else {"ref": others[-1]["id"]}
        )

    for number, (tags, points, gaps) in enumerate(drawn, 5001):
        if gaps:
            members = [member("outer", points[:3]), member("outer", points[2:][::-1])]
            members += [member("inner", gap) for gap in gaps]
            body = {"type": "relation", "members": members}
            tags = tags | {"type": "multipolygon"}
        elif len(points) == 1:
            body = {"type": "node", **place(points[0])}
        else:
            body = {"type": "way", **path(points)}
        others.append(body | {"id": number, "tags": tags})
    return others + [{"type": "node", "id": n, **place(point)} for point, n in nodes.items()]


def overpass(drawn, inline=False):
    return json.dumps({"version": 0.6, "elements": records(drawn, inline)})


def xml(drawn, inline=False):
    def written(kind, record):
        inner = [written("tag", {"k": k, "v": v}) for k, v in record.get("tags", {}).items()]
        inner += [written("nd", {"ref": ref}) for ref in record.get("nodes", ())]
        inner += [written("nd", point) for point in record.get("geometry", ())]
        inner += [written("member", member) for member in record.get("members", ())]
        plain = {k: v for k, v in record.items() if not isinstance(v, list | dict)}
        said = "".join(f" {k}={quoteattr(str(v))}" for k, v in plain.items())
        return f"<{kind}{said}>{''.join(inner)}</{kind}>\n"

    body = "".join(written(record.pop("type"), record) for record in records(drawn, inline))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n{body}</osm>\n'


def geojson(drawn, nested=False, origin=ORIGIN):
    features = []
    for number, (tags, points, gaps) in enumerate(drawn, 5001):
        rings = [[degrees(point, origin) for point in each] for each in (points, *gaps)]
        geometry = {"type": "LineString", "coordinates": rings[0]}
        if len(points) == 1:
            geometry = {"type": "Point", "coordinates": rings[0][0]}
        elif points and points[0] == points[-1]:
            geometry = {"type": "MultiPolygon", "coordinates": [rings]}
        properties = {"type": "way", "tags": tags} if nested else tags
        feature = {"type": "Feature", "id": f"way/{number}", "geometry": geometry}
        features.append(feature | {"properties": properties})
    return json.dumps({"type": "FeatureCollection", "features": features})


FORMATS = {
    "xml": xml,
    "xml-geom": lambda drawn: xml(drawn, inline=True),
    "overpass": overpass,
    "overpass-geom": lambda drawn: overpass(drawn, inline=True),
    "geojson": geojson,
    "osmtogeojson": lambda drawn: geojson(drawn, nested=True),
}


def imported(saved, game="golf-dice", to=None, **choices):
    """`saved` is what is drawn, or a file's text or bytes."""
    saved = geojson(saved) if isinstance(saved, list) else saved
    data = saved.encode() if isinstance(saved, str) else saved
    return import_course(data, "club", Choices(**choices), to or Destination(game=game))


def refused(saved, **options):
    try:
        imported(saved, **options)
    except GolfError as error:
        return error.diagnostics[0]
    raise AssertionError("It was imported")


def said(made):
    return "\n".join([*made.account.lines(), *map(str, made.account.warnings)])


ODD_TAGS = {
    "golf": ["hole", "green", "tee", "pin", "bunker", "fairway", "water_hazard", "out_of_bounds"],
    "natural": ["water", "wood", "coastline", "tree_row", "scrub"],
    "leisure": ["golf_course"],
    "ref": ["", "0", "1", "2", "1;10", "A2", "-3", "144", "9" * 5000, "٣", "²"],
    "par": ["", "0", "2", "6", "44", "4;5", "four", "3.5", "9" * 5000],
    "handicap": ["1", "0", "99", "1/2"],
    "dist": ["1", "350 m", "1e9"],
    "width": ["0", "99", "wide"],
    "name": ['"""', "Hole 2", "{} \\", "a\nb", "“”“", "#", "Lake 1", "\u202e"],
}
ODD_JSON = ["null", "[]", "{}", "1e999", "NaN", '"x"', "true", "[[]]", "-1"]


def mutated(chance):
    drawn = list(CLUB)
    for _ in range(chance.randint(1, 8)):
        tags, points, gaps = drawn[at := chance.randrange(len(drawn))]
        far = chance.choice([1, 10, 100, 400, 100_000])
        dx, dy = chance.uniform(-far, far), chance.uniform(-far, far)
        key, spot = chance.choice(list(ODD_TAGS)), chance.randrange(len(points))
        changed = chance.choice([
            Drawn(tags | {key: chance.choice(ODD_TAGS[key])}, points, gaps),
            Drawn({k: v for k, v in tags.items() if k == "golf"}, points, gaps),
            Drawn({}, points),
            Drawn(tags, points[::-1], gaps),
            Drawn(tags, points[: spot + 1], gaps),
            Drawn(tags, chance.sample(points, len(points)), gaps),
            Drawn(tags, [(x + dx, y + dy) for x, y in points], gaps),
            Drawn(tags, [*points[:spot], (dx, dy), *points[spot:]], gaps),
        ])  # fmt: skip
        drawn[at : at + chance.randint(0, 1)] = [changed]
    text = chance.choice(list(FORMATS.values()))(drawn)
    if text.startswith("{") and chance.random() < 0.3:
        text = _with_odd_value(text, chance)
    data = bytearray(text.encode())
    for _ in range(chance.choice([0, 0, 0, 0, 2])):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def _with_odd_value(text, chance):
    whole = json.loads(text)
    holders = [whole]
    for holder in holders:
        values = holder.values() if isinstance(holder, dict) else holder
        holders += [value for value in values if value and isinstance(value, dict | list)]
    for holder in chance.sample(holders, 3):
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = json.loads(chance.choice(ODD_JSON))
    return json.dumps(whole)


def random_options(chance):
    games = ["golf-dice", "yardage-golf", "living-room-golf", "pencil-golf", "hex-golf"]
    return [
        "--game",
        chance.choice(games),
        *chance.choice([[], [], ["--course", 1], ["--one-board"]]),
    ]
