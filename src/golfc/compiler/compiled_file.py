"""Writes a course as JSON or YAML, and reads one back with the checks that source text gets."""

from typing import Any, Literal

from pydantic import ValidationError

from golfc import limits
from golfc.compiler.data.data_file import DataFile, read_json
from golfc.compiler.data.writing import dense_json, tidy_json, tidy_yaml
from golfc.compiler.result import Compiled
from golfc.compiler.source_map import SourceMap
from golfc.compiler.validate import validate
from golfc.compiler.validate.structure import too_deep
from golfc.diagnostics import Fault, FieldPath, GolfError, Source, refusal
from golfc.files import YAML_SUFFIXES, suffix_of
from golfc.model import Course

FORMAT = 1
_COMPILE_AGAIN = "`golfc compile COURSE -o OUT.json` writes one."


def read_compiled(source: Source) -> Compiled:
    try:
        document = _read(source)
    except GolfError as error:
        return Compiled(source, list(error.diagnostics), SourceMap(source))
    return _compile(document)


def course_from_data(data: object, source: Source, at: FieldPath = ("course",)) -> Compiled:
    """A course that has already been read, from the field `at` of the JSON in `source`."""
    return _compile(DataFile(source, data, at))


def write_compiled(course: Course, kind: Literal["json", "yaml"]) -> str:
    """Raises GolfError rather than write a file too large to be read back."""
    data = course.model_dump(mode="json", exclude_defaults=True)
    dense = dense_json(data)
    if (size := len(dense.encode())) > limits.FILE_BYTES:
        message = (
            f"Compiled, this course would take {size / 1024**2:.2f} MB, and golfc reads files "
            f"only up to the limit of {limits.FILE_BYTES // 1024**2} MB."
        )
        hint = "Use its .golf file, which every command reads, or split it into smaller courses."
        raise refusal("past-limit", message, hint)
    tidy = tidy_json(data) if kind == "json" else tidy_yaml(data)
    return tidy if len(tidy.encode()) <= limits.FILE_BYTES else dense


def _read(source: Source) -> DataFile:
    suffix = suffix_of(source.name)
    is_yaml = suffix in YAML_SUFFIXES
    if not source.text.strip():
        return DataFile(source, None)
    if suffix == ".json" or (not is_yaml and source.text.lstrip().startswith("{")):
        return read_json(source)
    from golfc.compiler.data.schema import flag_fields
    from golfc.compiler.data.yaml_reader import read_yaml

    return read_yaml(source, flag_fields("course"))


def _compile(document: DataFile) -> Compiled:
    from golfc.compiler.data.schema import schema_faults

    data = document.data
    if faults := _format_faults(data) or schema_faults(data, "course"):
        return Compiled(document.source, document.diagnose(faults), document)
    try:
        course = Course.model_validate({k: v for k, v in data.items() if k != "$schema"})
    except ValidationError as error:
        return Compiled(document.source, document.diagnose([_refused(data, error)]), document)
    found = validate(_as_authored(course))
    diagnostics = document.diagnose(found.faults)
    return Compiled(
        document.source, diagnostics, document, course, found.sound_holes, is_whole=True
    )


def _format_faults(data: object) -> list[Fault]:
    """Whether this is a compiled course at all, and of a kind that this golfc knows."""
    if data is None:
        return [Fault("not-a-course", "There is no compiled course here.", (), _COMPILE_AGAIN)]
    fields = data if isinstance(data, dict) else {}
    if isinstance(fields.get("course"), dict) and "games" not in fields:
        hint = "Give the course itself. `golfc play --help` says how to go on with a saved round."
        return [Fault("not-a-course", "This is a saved round, not a course.", (), hint)]
    if not fields.keys() & {"format", "games", "title"}:
        return [Fault("not-a-course", "This is not a compiled course.", (), _COMPILE_AGAIN)]
    if "format" not in fields:
        hint = f"Add the field `format`, with the value {FORMAT}."
        return [Fault("missing-field", "The field `format` is missing.", (), hint)]
    given = fields["format"]
    if type(given) is not int or given < FORMAT:
        hint = f"Write the number {FORMAT}, without quotes."
        return [
            Fault("unknown-format", "This is not a format that golfc knows.", ("format",), hint)
        ]
    if given > FORMAT:
        message = f"This file is in a newer format than this golfc reads, which is format {FORMAT}."
        hint = "Upgrade golfc, or compile the course again from its .golf file."
        return [Fault("unknown-format", message, ("format",), hint)]
    return []


def _refused(data: Any, error: ValidationError) -> Fault:
    """For what fits the schema and still does not fit the model."""
    at: FieldPath = ()
    # Among the steps to the field are the names of the union's branches that were tried.
    for step in error.errors()[0]["loc"]:
        is_field = isinstance(data, dict) and step in data
        if is_field or isinstance(step, int):
            data, at = data[step], (*at, step)
    if any(found["type"].startswith("recursion") for found in error.errors()):
        return too_deep(at)
    hint = "Compare it with a course that `golfc compile` has written."
    return Fault("bad-value", "This is not a value that the field can hold.", at, hint)


def _as_authored(course: Course) -> Course:
    """A compiled file has its own copy of each built-in, so a fault in one is mended there."""
    layers = {
        field: tuple(
            layer.model_copy(update={"built_in": False}) for layer in getattr(course, field)
        )
        for field in ("games", "house_rules")
    }
    return course.model_copy(update=layers)
