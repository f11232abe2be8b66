"""`golfc compile`."""

from pathlib import Path
from typing import Literal

import click

from golfc.cli.options import course_argument, force_option
from golfc.files import YAML_SUFFIXES

Kind = Literal["json", "yaml"]
_KINDS: dict[str, Kind] = {".json": "json", **dict.fromkeys(YAML_SUFFIXES, "yaml")}


@click.command("compile")
@course_argument
@click.option("-o", "--output", metavar="FILE", help="A .json or .yaml file to write.")
@click.option("--yaml", "as_yaml", is_flag=True, help="Print YAML, not JSON, when there is no -o.")
@force_option
def command(course: str, output: str | None, as_yaml: bool, force: bool) -> None:
    """Write a course as one JSON or YAML file.

    The file holds the checked course with its game and house rules, so it needs no other file.
    Every command reads it as a COURSE. With no -o, it is printed.
    """
    from golfc.compiler.compiled_file import write_compiled
    from golfc.describe.text import plain
    from golfc.host.courses import open_course
    from golfc.host.disk import write_whole
    from golfc.terminal.text import say

    if output is None or output == "-":
        text = write_compiled(open_course(course).course, "yaml" if as_yaml else "json")
        # As bytes, so that it is the same file whatever the console's encoding.
        click.echo(text.encode(), nl=False)
        return
    kind = _kind_of(output, as_yaml)
    write_whole(output, write_compiled(open_course(course).course, kind), overwrite=force)
    say(f"Wrote {plain(output)}.", err=True)


def _kind_of(output: str, as_yaml: bool) -> Kind:
    kind = _KINDS.get(Path(output).suffix.lower())
    if kind is None:
        raise click.BadParameter("its name must end in .json, .yaml or .yml.", param_hint="-o")
    if as_yaml and kind == "json":
        raise click.UsageError("--yaml cannot be written to a .json file.")
    return kind
