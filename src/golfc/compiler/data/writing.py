"""Writes plain data for people to read: what is short stays on one line."""

import json
import re
from typing import TYPE_CHECKING

from golfc.compiler.data.data_file import room_to_nest

if TYPE_CHECKING:
    import yaml

_WIDTH = 100
_INDENT = "  "
# A map is read as a picture, so each of its rows has a line.
_ONE_A_LINE = "rows"
# Words that some reader of YAML would take for something other than text.
_WORDS = ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
# JSON lets these stand as they are, but terminals obey them and YAML refuses them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def tidy_json(data: object) -> str:
    with room_to_nest():
        return _safe(_json(data, "", "")) + "\n"


def dense_json(data: object) -> str:
    """As short as it can be. It is also YAML."""
    return _safe(json.dumps(data, ensure_ascii=False, separators=(",", ":"))) + "\n"


def tidy_yaml(data: object) -> str:
    import yaml

    with room_to_nest():
        text: str = yaml.serialize(_node(data, "", 0), allow_unicode=True, width=2**30)
    return text


def _safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _one_line(data: object, key: str, indent: int) -> str | None:
    text = json.dumps(data, ensure_ascii=False)
    if not data or not isinstance(data, dict | list):
        return text
    if key == _ONE_A_LINE or f'"{_ONE_A_LINE}": [' in text:
        return None
    is_numbers = isinstance(data, list) and all(isinstance(part, int) for part in data)
    return text if is_numbers or indent + len(key) + len(text) + 5 <= _WIDTH else None


def _json(data: object, key: str, indent: str) -> str:
    if text := _one_line(data, key, len(indent)):
        return text
    inner = indent + _INDENT
    if isinstance(data, dict):
        lines = (f'{inner}"{name}": {_json(part, name, inner)}' for name, part in data.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    assert isinstance(data, list)
    return "[\n" + ",\n".join(inner + _json(part, "", inner) for part in data) + f"\n{indent}]"


def _node(data: object, key: str, indent: int) -> "yaml.Node":
    import yaml

    tag, inner = "tag:yaml.org,2002:", indent + len(_INDENT)
    if isinstance(data, str):
        is_bare = data[:1].isalpha() and key != _ONE_A_LINE and data.lower() not in _WORDS
        style = '"' if not data.isprintable() else None if is_bare else "'"
        return yaml.ScalarNode(f"{tag}str", data, style=style)
    if isinstance(data, dict):
        pairs = [(_node(name, "", 0), _node(part, name, inner)) for name, part in data.items()]
        return yaml.MappingNode(f"{tag}map", pairs, flow_style=bool(_one_line(data, key, indent)))
    if isinstance(data, list):
        items = [_node(part, key, inner) for part in data]
        return yaml.SequenceNode(f"{tag}seq", items, flow_style=bool(_one_line(data, key, indent)))
    return yaml.ScalarNode(tag + ("bool" if isinstance(data, bool) else "int"), json.dumps(data))
