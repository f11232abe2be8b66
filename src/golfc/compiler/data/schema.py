"""Checks plain data against a shipped JSON Schema, and says in plain words what does not fit."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from golfc import limits, shipped
from golfc.compiler.data.data_file import DEEPEST, room_to_nest, shortened
from golfc.compiler.validate.names import near_miss, quoted
from golfc.compiler.validate.structure import too_deep
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted, listed

Schema = dict[str, Any]

_MOST_FAULTS = 200
_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object with fields",
    "null": "null",
}
_SURROGATE = re.compile("[\ud800-\udfff]")


def schema_faults(data: object, name: str) -> list[Fault]:
    """What keeps the data from fitting schemas/NAME.schema.json."""
    if faults := list(islice(_unfit_values(data), _MOST_FAULTS)):
        return faults
    with room_to_nest():
        errors = islice(_validator(name).iter_errors(data), _MOST_FAULTS)
        return list(dict.fromkeys(fault for error in errors for fault in _explained(error)))


def flag_fields(name: str) -> set[str]:
    """The names of the fields that are true or false."""
    whole = _schema(name)
    objects = (whole, *whole["$defs"].values())
    fields = (field for each in objects for field in each.get("properties", {}).items())
    return {key for key, schema in fields if schema.get("type") == "boolean"}


def _unfit_values(data: object) -> Iterator[Fault]:
    """What JSON can hold but the libraries that come next cannot take."""
    waiting: list[tuple[object, FieldPath]] = [(data, ())]
    while waiting:
        value, at = waiting.pop()
        if isinstance(value, dict | list):
            if len(at) >= DEEPEST:
                yield too_deep(at[: at.index("of") if "of" in at else 1])
                return
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [(part, (*at, step)) for step, part in parts if not _is_ordinary(part)]
        elif isinstance(value, str) and not _is_ordinary(value):
            message = "This text holds half of a character: an escape from \\ud800 to \\udfff."
            yield Fault("bad-text", message, at, "Type the character itself, or remove the escape.")
        elif not _is_ordinary(value):
            message = f"This number is far past the limit of {limits.NUMBER:,}."
            yield Fault("out-of-range", message, at, "Use a smaller number.")


def _is_ordinary(value: object) -> bool:
    if isinstance(value, str):
        return not _SURROGATE.search(value)
    return abs(value) < 2**64 if isinstance(value, int) else not isinstance(value, dict | list)


@cache
def _schema(name: str) -> Schema:
    schema: Schema = json.loads((shipped.folder("schemas") / f"{name}.schema.json").read_bytes())
    return schema


@cache
def _validator(name: str) -> Any:
    """jsonschema, told to try only the branch of a union that the data means.

    That accepts the same data in a fraction of the time, and leaves one error to explain.
    """
    whole = _schema(name)

    def resolved(schema: Schema) -> Schema:
        return whole["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def reference(validator: Any, _: str, data: object, schema: Schema) -> Iterator[Any]:
        yield from validator.descend(data, resolved(schema))

    def union(validator: Any, listed: list[Schema], data: Any, _: Schema) -> Iterator[Any]:
        branches = [resolved(branch) for branch in listed]
        fitting = [b for b in branches if validator.is_type(data, b.get("type", "object"))]
        if not fitting:
            kinds = dict.fromkeys(branch.get("type", "object") for branch in branches)
            yield from validator.descend(data, {"type": list(kinds)})
        else:
            meant = max(fitting, key=lambda branch: _fields_shared(branch, data))
            yield from validator.descend(data, meant)

    def tagged(validator: Any, _: object, data: Any, schema: Schema) -> Iterator[Any]:
        tag, branches = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
        given = data.get(tag) if isinstance(data, dict) else None
        if isinstance(given, str) and given in branches:
            yield from validator.descend(data, resolved({"$ref": branches[given]}))
        else:
            wanted = {
                "type": "object",
                "required": [tag],
                "properties": {tag: {"enum": [*branches]}},
            }
            yield from validator.descend(data, wanted)

    keywords: dict[str, Any] = {"$ref": reference, "anyOf": union, "oneOf": tagged, "items": _items}
    # What `model.base.checked` puts there is left to the checks that source text gets.
    keywords["allOf"] = lambda *_: iter(())
    return validators.extend(Draft202012Validator, keywords)(whole)  # type: ignore[no-untyped-call]


def _fields_shared(branch: Schema, data: object) -> int:
    return len(data.keys() & branch.get("properties", {}).keys()) if isinstance(data, dict) else 0


def _items(validator: Any, item: Schema, data: object, _: Schema) -> Iterator[Any]:
    """A map may have 250,000 rows and a die 1,000 faces, so each value is looked at once."""
    sound = set()
    for place, value in enumerate(data if isinstance(data, list) else ()):
        key = (type(value), value) if isinstance(value, str | int) else id(value)
        if key not in sound:
            errors = list(islice(validator.descend(value, item, path=place), _MOST_FAULTS))
            yield from errors
            if not errors:
                sound.add(key)


def _explained(error: ValidationError) -> Iterator[Fault]:
    at: FieldPath = tuple(error.absolute_path)
    data: Any = error.instance
    wanted: Any = error.validator_value
    schema: Any = error.schema
    match error.validator:
        case "type":
            yield _wrong_type([wanted] if isinstance(wanted, str) else wanted, data, at)
        case "required":
            misspelt = {_field_meant(key, schema, data) for key in _strays(schema, data)}
            for key in (key for key in wanted if key not in data and key not in misspelt):
                message = f"The field `{key}` is missing."
                yield Fault("missing-field", message, at, f"Add it. This needs {quoted(wanted)}.")
        case "additionalProperties":
            fields = [known for known in schema["properties"] if known != "$schema"]
            for key in _strays(schema, data):
                meant = _field_meant(key, schema, data)
                hint = f"The fields here are {listed(f'`{k}`' for k in fields)}."
                hint = f"Did you mean `{meant}`?" if meant else hint
                message = f"There is no field called `{shortened(key)}` here."
                yield Fault("unknown-field", message, (*at, key), hint, replacement=meant)
        case "enum" | "const":
            choices = wanted if error.validator == "enum" else [wanted]
            if not isinstance(data, str) and "type" in schema:
                return
            meant = near_miss(str(data).lower(), map(str, choices))
            hint = f"Write {listed(map(json.dumps, choices), 'or')}."
            hint = f'Did you mean "{meant}"?' if meant else hint
            yield Fault("bad-value", f"This cannot be {_described(data)}.", at, hint, "", (), meant)
        case "minItems":
            message = f"This list needs at least {counted(wanted, 'item')}."
            yield Fault("bad-value", message, at, "Add what is missing.")
        case _:
            message = f"This cannot be {_described(data)}."
            yield Fault("bad-value", message, at, f"Its `{error.validator}` is {wanted}.")


def _strays(schema: Schema, data: Schema) -> list[str]:
    if schema.get("additionalProperties", True):
        return []
    return list(islice((key for key in data if key not in schema["properties"]), _MOST_FAULTS))


def _field_meant(key: str, schema: Schema, data: Schema) -> str | None:
    return near_miss(key.lower(), (known for known in schema["properties"] if known not in data))


def _wrong_type(kinds: list[str], data: object, at: FieldPath) -> Fault:
    wanted = listed((_KINDS[kind] for kind in kinds), "or")
    hint = f"Write {wanted} here."
    if data is None:
        hint = f"Write {wanted} here, or leave the field out if it is optional."
    elif isinstance(data, dict | list):
        hint = f"Replace it with {wanted}."
    elif "array" in kinds:
        hint = f"Put it in square brackets, even if there is only one: [{_described(data)}]."
    elif "integer" in kinds and isinstance(data, str) and data.strip().lstrip("-").isdecimal():
        hint = "Write it without the quotes."
    elif "string" in kinds and not ("integer" in kinds and isinstance(data, float)):
        hint = "If it is meant as text or a name, put it in quotes."
    return Fault("wrong-type", f"This must be {wanted}, but it is {_described(data)}.", at, hint)


def _described(data: object) -> str:
    if isinstance(data, dict | list):
        return "an object" if isinstance(data, dict) else "a list"
    return json.dumps(shortened(data) if isinstance(data, str) else data, ensure_ascii=False)
