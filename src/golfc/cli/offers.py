"""What Tab offers for the arguments that several commands share."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from golfc.files import COURSE_SUFFIXES


def offer_courses(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
    """Course files, the folders that may hold more, and the bundled examples."""
    from golfc.library.catalogue import entries

    examples = (e for e in entries() if e.kind == "example" and e.name.startswith(typed))
    return [
        *(CompletionItem(path, type="path") for path in _paths(typed)),
        *(CompletionItem(example.name, help=example.description) for example in examples),
    ]


def offer_tees(ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    """The tee sets of the course already typed, after any that a comma has ended."""
    from golfc.compiler import compile_source
    from golfc.diagnostics import GolfError
    from golfc.host.courses import read_course
    from golfc.host.disk import DISK

    # An option that lacks its value stops click short of giving the arguments their names.
    given = ctx.params.get("course") or ctx.params.get("before") or next(iter(ctx.args), "-")
    try:
        course = compile_source(read_course(given), DISK).course if given != "-" else None
    except GolfError:
        return []
    done = typed[: typed.rfind(",") + 1]
    return [done + tee for tee in course.tees if (done + tee).startswith(typed)] if course else []


def _paths(typed: str) -> list[str]:
    folder, slash, start = typed.rpartition("/")
    try:
        inside = sorted(Path(folder + slash).expanduser().iterdir())
        return [
            folder + slash + path.name + "/" * path.is_dir()
            for path in inside
            if path.name.startswith(start)
            and (start or not path.name.startswith("."))
            and (path.suffix.lower() in COURSE_SUFFIXES or path.is_dir())
        ]
    except (OSError, RuntimeError, ValueError):
        return []
