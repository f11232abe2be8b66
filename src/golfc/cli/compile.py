"""`golfc compile`."""

from typing import Literal

import click

from golfc import workbench
from golfc.cli.options import course_argument, force_option, write_or_print
from golfc.describe.text import plain
from golfc.files import COMPILED_SUFFIXES, YAML_SUFFIXES, suffix_of
from golfc.host.courses import open_course
from golfc.terminal.text import say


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
    file = None if output == "-" else output
    kind = _kind_of(file, as_yaml)
    text = workbench.write_compiled(open_course(course).course, kind)
    write_or_print(file, text.encode(), force=force)
    if file:
        say(f"Wrote {plain(file)}.", err=True)


def _kind_of(file: str | None, as_yaml: bool) -> Literal["json", "yaml"]:
    if file is not None and suffix_of(file) not in COMPILED_SUFFIXES:
        raise click.BadParameter("its name must end in .json, .yaml or .yml.", param_hint="-o")
    if as_yaml and suffix_of(file or "") == ".json":
        raise click.UsageError("--yaml cannot be written to a .json file.")
    return "yaml" if as_yaml or suffix_of(file or "") in YAML_SUFFIXES else "json"
