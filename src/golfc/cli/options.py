"""Arguments and options that several commands share."""

from collections.abc import Iterable

import click

from golfc.cli.offers import offer_courses, offer_tees

_SEEDS = 1_000_000

course_argument = click.argument("course", shell_complete=offer_courses)
tee_option = click.option(
    "--tee", metavar="NAME", shell_complete=offer_tees, help="The tee set; the first by default."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Write over the file if it exists.")


def names_in(given: Iterable[str]) -> list[str]:
    """From an option that may repeat, and may hold several with commas or spaces between."""
    return ",".join(given).replace(",", " ").split()


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to type again."""
    from secrets import randbelow

    return randbelow(_SEEDS) if seed is None else seed
