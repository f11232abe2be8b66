"""Reads YAML from the parser's events, so that aliases are counted before anything follows them.

Bare words are read as in YAML 1.2, where `on` and `no` are text, as the faces of a die may be.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import yaml

from golfc import limits
from golfc.compiler.data.data_file import (
    DEEPEST,
    DataFile,
    DataSpan,
    any_number,
    field_twice,
    shortened,
    too_deep,
    whole_number,
)
from golfc.diagnostics import Diagnostic, GolfError, Source, Span

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_FLAG_WORDS = {"yes": True, "on": True, "no": False, "off": False}
_WHOLE = re.compile(r"[-+]?[0-9]+")
_FRACTION = re.compile(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_UNREADABLE = re.compile("[^\t\n\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_CORE = "tag:yaml.org,2002:"
_TAGS = (None, "!", *(_CORE + tag for tag in ("str", "int", "float", "bool", "null", "seq", "map")))
_MERGE = "<<"


@dataclass
class _YamlValue:
    data: Any
    where: DataSpan
    # About how many characters it would take with every alias written out.
    size: int = 1
    anchor: str | None = None
    # In an object that is being read, the key whose value comes next.
    key: "_YamlValue | None" = None


def read_yaml(source: Source, flags: Collection[str] = ()) -> DataFile:
    """Raises GolfError if the text is not YAML. The fields in `flags` also take `yes` and `no`."""
    if found := _UNREADABLE.search(source.text):
        reason = f"it holds the control character U+{ord(found[0]):04X}"
        raise _not_yaml(Span(source, *found.span()), reason, "Remove it.")
    builder = _YamlBuilder(source, flags)
    try:
        for event in yaml.parse(source.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        # libyaml looks ahead, and may meet its own limit first.
        if "depth" in (error.problem or "") and error.problem_mark:
            start = error.problem_mark.index
            raise too_deep(Span(source, start, start)) from None
        raise _explained(source, error) from None
    except (yaml.YAMLError, ValueError):
        hint = "Look for a wrong escape after a backslash."
        raise _not_yaml(Span(source, 0, 0), "it cannot be read", hint) from None
    root = builder.root or _YamlValue(None, DataSpan(0, 0))
    return DataFile(source, root.data, root=root.where)


class _YamlBuilder:
    def __init__(self, source: Source, flags: Collection[str]) -> None:
        self.source, self.flags = source, flags
        self.root: _YamlValue | None = None
        self.inside: list[_YamlValue] = []
        self.anchors: dict[str, _YamlValue] = {}
        self.repeated = 0

    def take(self, event: Any) -> None:
        where = DataSpan(event.start_mark.index, event.end_mark.index)
        if getattr(event, "tag", None) not in _TAGS:
            hint = "Remove it. A compiled course holds only text, numbers, lists and fields."
            raise _not_yaml(self._span(where), "golfc does not read this tag", hint)
        if isinstance(event, yaml.ScalarEvent):
            self._add(_YamlValue(self._scalar(event), where, len(event.value) + 1, event.anchor))
        elif isinstance(event, yaml.AliasEvent):
            self._add(self._alias(str(event.anchor), where))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.inside) >= DEEPEST:
                raise too_deep(self._span(where))
            where.parts = {}
            data: object = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.inside.append(_YamlValue(data, where, anchor=event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._add(self._merged(self.inside.pop()))
        elif isinstance(event, yaml.DocumentStartEvent) and self.root:
            hint = "A compiled file holds one course. Remove this and what follows."
            raise _not_yaml(self._span(where), "a second document starts here", hint)

    def _scalar(self, event: yaml.ScalarEvent) -> object:
        text, holder = event.value, self.inside[-1] if self.inside else None
        is_key = holder and isinstance(holder.data, dict) and not holder.key
        if is_key or event.tag == f"{_CORE}str" or (event.style and not event.tag):
            return text
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        if holder and holder.key and holder.key.data in self.flags:
            return _FLAG_WORDS.get(text.lower(), text)
        if _WHOLE.fullmatch(text):
            return whole_number(text)
        return any_number(text) if _FRACTION.fullmatch(text) else text

    def _alias(self, name: str, where: DataSpan) -> _YamlValue:
        if name not in self.anchors:
            reason = f"`*{shortened(name)}` does not stand for anything that is finished above it"
            hint = "Put text that starts with * in quotes."
            raise _not_yaml(self._span(where), reason, hint)
        value = self.anchors[name]
        self.repeated += value.size
        if self.repeated > limits.FILE_BYTES:
            message = "With its aliases written out, this file would be larger than the limit of "
            message += f"{limits.FILE_BYTES // 1024**2} MB."
            hint = "Use fewer aliases inside aliases."
            raise GolfError([Diagnostic("past-limit", message, self._span(where), hint)])
        return _YamlValue(value.data, replace(where, parts=value.where.parts), value.size)

    def _add(self, value: _YamlValue) -> None:
        if value.anchor:
            self.anchors[value.anchor] = value
        if not self.inside:
            self.root = value
            return
        holder = self.inside[-1]
        holder.size += value.size
        parts = holder.where.parts
        assert parts is not None
        if isinstance(holder.data, list):
            parts[len(holder.data)] = value.where
            holder.data.append(value.data)
        elif holder.key:
            value.where.key = (holder.key.where.start, holder.key.where.end)
            holder.data[holder.key.data], parts[holder.key.data] = value.data, value.where
            holder.key = None
        elif not isinstance(value.data, str):
            hint = "Put text that starts with a bracket in quotes."
            raise _not_yaml(self._span(value.where), "this cannot be the name of a field", hint)
        elif value.data in parts and (first := parts[value.data].key):
            raise field_twice(value.data, self._span(value.where), Span(self.source, *first))
        else:
            holder.key = value

    def _merged(self, value: _YamlValue) -> _YamlValue:
        """An object with the fields that `<<: *name` gives it."""
        if not isinstance(value.data, dict) or _MERGE not in value.data or not value.where.parts:
            return value
        given, where = value.data.pop(_MERGE), value.where.parts.pop(_MERGE)
        for place, base in enumerate(given if isinstance(given, list) else [given]):
            if not isinstance(base, dict):
                hint = "Follow it with the alias of an object, as in `<<: *hole`."
                raise _not_yaml(self._span(where), "`<<` has no fields to copy", hint)
            origin = where.parts[place] if where.parts and isinstance(given, list) else where
            value.data = base | value.data
            value.where.parts = (origin.parts or {}) | value.where.parts
        return value

    def _span(self, where: DataSpan) -> Span:
        return Span(self.source, where.start, where.end)


def _explained(source: Source, error: yaml.MarkedYAMLError) -> GolfError:
    problem, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    reason = "this does not fit with the lines above it"
    hint = "Line it up with the fields or items beside it, and put text with : or # in quotes."
    if "quoted scalar" in context and "escape" in problem + context:
        reason, hint = "this backslash starts no escape", "Write \\\\ for a backslash."
    elif "quoted scalar" in context:
        mark, reason, hint = error.context_mark, "this quote is never closed", "Close it."
    elif "flow" in context:
        reason, hint = "a comma or a closing bracket is missing by here", "Add the missing one."
    elif "simple key" in context:
        mark, reason = error.context_mark, "a colon should follow this"
        hint = "A field is written like `number: 1`, with a space after the colon."
    elif mark and source.text[mark.index : mark.index + 1] == "\t":
        reason, hint = "it is indented with a tab", "YAML is indented with spaces only."
    elif "cannot start any token" in problem:
        reason, hint = "text cannot start with this character", "Put the text in quotes."
    start = min(mark.index if mark else 0, max(0, len(source.text.rstrip()) - 1))
    return _not_yaml(Span(source, start, start + 1), reason, hint)


def _not_yaml(span: Span, reason: str, hint: str) -> GolfError:
    message = f"This file is not valid YAML: {reason}."
    return GolfError([Diagnostic("bad-yaml", message, span, hint)])
