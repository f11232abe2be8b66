"""Map formats: OpenStreetMap XML, Overpass JSON and GeoJSON, each read as tagged elements."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from golfc import limits
from golfc.diagnostics import GolfError, refusal
from golfc.files import decode, encoding_of, suffix_of
from golfc.syntax.words import one_line

# Longitude and latitude.
Position = tuple[float, float]
Tags = dict[str, str]

EXPORT_HINT = "On openstreetmap.org, zoom to the club so that all of it shows, and press Export."
_AGAIN = "It may have been cut short or edited. Export it again."
_PROLOGUE, _LONGEST_TAG = 5_000, 100
_XML = re.compile(r"<(!DOCTYPE\s+)?osm[\s>/\[]")
_SURELY = re.compile(r'"type"\s*:\s*"(Feature|FeatureCollection)"|"osm3s"\s*:')
_ELEMENTS = re.compile(r'"elements"\s*:\s*\[')
_OF_OSM = re.compile(r'"type"\s*:\s*"(node|way|relation)"|"elements"\s*:\s*\[\s*\]\s*\}\s*$')
_PBF = re.compile(rb"\0\0\0.\n\tOSMHeader", re.DOTALL)


@dataclass(eq=False)
class MapElement:
    """A node, a way or a relation. A ring of an area may be in several of its `lines`."""

    # Such as `way 123`.
    label: str
    tags: Tags
    lines: list[list[Position]] = field(default_factory=list)
    inner: list[list[Position]] = field(default_factory=list)
    is_area: bool = False
    # The name of a route that it is a member of.
    route: str = ""


def is_map(data: bytes, name: str) -> bool:
    if suffix_of(name) in (".osm", ".geojson"):
        return True
    text = data.decode(encoding_of(data), "ignore").lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        return bool(_XML.search(start := text[:_PROLOGUE])) and "<html" not in start.lower()
    if text.startswith(("{", "[")):
        return bool(_SURELY.search(text) or (_ELEMENTS.search(text) and _OF_OSM.search(text)))
    return bool(_PBF.match(data))


def read_elements(data: bytes, name: str) -> list[MapElement]:
    """Those that have tags. Points that are missing, or not on the globe, are skipped."""
    if len(data) > limits.MAP_BYTES:
        raise too_large(f"{limits.MAP_BYTES // 1024**2} MB")
    if _PBF.match(data):
        message = f"{name} is a packed map (.pbf), which golfc cannot read."
        raise refusal("unreadable-map", message, EXPORT_HINT)
    text = decode(data, name).strip()
    if text.startswith("<"):
        return list(_from_osm(_xml_records(text)))
    if not text.startswith(("{", "[")):
        # What a failed export saves is its excuse.
        held = f'It starts "{_text(text)}".' if text else "It is empty."
        raise refusal("unreadable-map", f"{name} is not a map. {held}", EXPORT_HINT)
    whole = _json(text)
    if isinstance(whole, dict) and "elements" in whole:
        if re.search("runtime error", str(whole.get("remark"))):
            message = f"The query that made this map failed: {_text(whole['remark'])}"
            raise refusal("unreadable-map", message, "Run it again, on a smaller area.")
        return list(_from_osm(_dicts(whole["elements"])))
    features = whole.get("features", [whole]) if isinstance(whole, dict) else whole
    return [_from_feature(feature, at) for at, feature in enumerate(_dicts(features), 1)]


def too_large(limit: str) -> GolfError:
    hint = "Export a smaller area: the club and no more."
    return refusal("map-too-large", f"The map is past the limit of {limit}.", hint)


def _json(text: str) -> Any:
    try:
        # As floats, since a whole number of thousands of digits is refused.
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        message = f"The map's JSON is damaged at line {error.lineno}, column {error.colno}."
    except RecursionError:
        message = "The map's JSON is nested too deeply to be a map."
    raise refusal("unreadable-map", message, _AGAIN)


def _xml_records(text: str) -> list[dict[str, Any]]:
    """The elements, in the form that Overpass gives them as JSON."""
    records: list[dict[str, Any]] = []
    # What is open: the root, an element, and perhaps a member of it.
    inside: list[dict[str, Any]] = []

    def start(kind: str, record: dict[str, Any]) -> None:
        parent = inside[-1] if inside else {}
        if kind in ("node", "way", "relation"):
            # An editor's file keeps what has been deleted.
            if record.get("action") != "delete" and record.get("visible") != "false":
                records.append(record := record | {"type": kind})
        elif kind == "tag":
            _child(parent, "tags", {})[record.get("k")] = record.get("v")
        elif kind == "nd" and "lat" in record:
            _child(parent, "geometry", []).append(record)
        elif kind == "nd":
            _child(parent, "nodes", []).append(record.get("ref"))
        elif kind == "member":
            _child(parent, "members", []).append(record)
        inside.append(record)

    def refuse(*_: object) -> None:
        message = "The map's XML has a DOCTYPE, and golfc does not expand what one declares."
        raise refusal("unreadable-map", message, "OpenStreetMap writes none. Export it again.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, lambda kind: inside.pop()
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        message = (
            f"The map's XML is damaged at line {error.lineno}: {expat.ErrorString(error.code)}."
        )
        raise refusal("unreadable-map", message, _AGAIN) from None
    return records


def _child(parent: dict[str, Any], key: str, empty: Any) -> Any:
    """An attribute of the same name gives way."""
    if type(parent.get(key)) is not type(empty):
        parent[key] = empty
    return parent[key]


def _from_osm(records: list[dict[str, Any]]) -> Iterator[MapElement]:
    known: dict[str, dict[str, Any]] = {}
    for at, record in enumerate(records):
        # Overpass may give an element twice, once without its tags.
        label = _label(record.get("type"), record.get("id", f"#{at + 1}"))
        known[label] = record | known[label] if label in known else record
    routes = {
        _label(member.get("type"), member.get("ref")): tags.get("name", "")
        for record in known.values()
        if "members" in record and (tags := _tags(record.get("tags"))).get("route") == "golf"
        for member in _dicts(record["members"])
    }
    room = limits.MAP_POINTS

    def line_of(record: dict[str, Any]) -> list[Position]:
        nonlocal room
        nodes = (known.get(_label("node", ref), {}) for ref in _list(record.get("nodes")))
        points = _dicts(record.get("geometry")) or list(nodes) or [record]
        if (room := room - len(points)) < 0:
            raise too_large(f"{limits.MAP_POINTS:,} points")
        return _positions([point.get("lon"), point.get("lat")] for point in points)

    for label, record in known.items():
        if not (tags := _tags(record.get("tags"))):
            continue
        element = MapElement(label, tags, [line_of(record)], route=routes.get(label, ""))
        element.is_area = tags.get("type") in ("multipolygon", "boundary")
        for member in _dicts(record.get("members")):
            if member.get("type") == "way":
                way = (
                    member if "geometry" in member else known.get(_label("way", member.get("ref")))
                )
                lines = element.inner if member.get("role") == "inner" else element.lines
                lines.append(line_of(way or {}))
        yield element


def _from_feature(feature: dict[str, Any], at: int) -> MapElement:
    properties = next(iter(_dicts([feature.get("properties")])), {})
    # Older osmtogeojson nests the tags, and GDAL packs the rarer ones into one string.
    packed = re.findall(r'"([^"]+)"=>"([^"]*)"', str(properties.get("other_tags")))
    tags = _tags(properties) | _tags(properties.get("tags")) | _tags(dict(packed))
    known_as = _text(feature.get("id") or properties.get("@id"))
    label = known_as.replace("/", " ") if "/" in known_as else f"feature {at}"
    element = MapElement(label, tags)
    for relation in _dicts(properties.get("@relations") or properties.get("relations")):
        if (told := _tags(relation.get("reltags"))).get("route") == "golf":
            element.route = told.get("name", "")
    geometries = _dicts([feature.get("geometry")])
    for geometry in geometries:
        geometries += _dicts(geometry.get("geometries"))
        kind, found = str(geometry.get("type")), geometry.get("coordinates")
        for part in _list(found) if kind.startswith("Multi") else [found]:
            if kind.endswith("Polygon"):
                rings = [_positions(_list(ring)) for ring in _list(part)]
                element.lines += rings[:1]
                element.inner += rings[1:]
                element.is_area = True
            else:
                element.lines.append(_positions([part] if kind.endswith("Point") else _list(part)))
    return element


def _positions(pairs: Any) -> list[Position]:
    found = []
    for pair in pairs:
        try:
            longitude, latitude = map(float, _list(pair)[:2])
        except (TypeError, ValueError):
            continue
        # 0, 0 is in the sea, and is what a lost point becomes.
        if abs(longitude) <= 360 and abs(latitude) < 90 and (longitude or latitude):
            found.append((longitude, latitude))
    return found


def _tags(value: Any) -> Tags:
    pairs = value.items() if isinstance(value, dict) else ()
    return {str(key).lower(): text for key, said in pairs if (text := _text(said))}


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return one_line(value[:_LONGEST_TAG]).strip() if isinstance(value, str) else ""


def _label(kind: Any, number: Any) -> str:
    return f"{_text(kind)} {_text(number)}"


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [item for item in _list(value) if isinstance(item, dict)]
