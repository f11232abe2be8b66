"""`golfc play`."""

from typing import TYPE_CHECKING, Any

import click

from golfc import workbench
from golfc.cli.completion import offer_courses
from golfc.cli.entries import (
    allowance_option,
    entries_from,
    entry_errors,
    format_option,
    golfers_option,
    handicaps_option,
    players_option,
    tees_option,
)
from golfc.cli.options import json_option
from golfc.scoring.entries import items_in

if TYPE_CHECKING:
    from golfc.analysis.survey import Survey
    from golfc.play.group import Group


@click.command("play")
@click.argument("course", required=False, shell_complete=offer_courses)
@players_option
@format_option
@handicaps_option
@allowance_option
@tees_option
@golfers_option
@click.option("--seed", type=int, metavar="N", help="The same seed throws the same dice.")
@click.option("--real-dice", is_flag=True, help="Throw your own dice, and type what they show.")
@click.option("--plain-dice", is_flag=True, help="Throw ordinary dice, and type their pips.")
@click.option("--computer", metavar="A,B", multiple=True, help="Players who are the computer.")
@click.option("--casual", metavar="A,B", multiple=True, help="Players who are a casual computer.")
@click.option("--auto", is_flag=True, help="Let the computer play for everyone.")
@click.option("--save", metavar="FILE", help="Keep the round in a new file, after every stroke.")
@click.option("--resume", metavar="FILE", help="Go on with a saved round.")
@click.option("--replay", metavar="FILE", help="Tell a saved round again, and show its card.")
@json_option
def command(
    auto: bool, save: str | None, resume: str | None, replay: str | None, as_json: bool, **new: Any
) -> None:
    """Play a round at the keyboard, or let the computer play it.

    \b
    Examples:
      golfc play course.golf --players Ann,Ben --format match --handicaps 0,4
      golfc play course.golf --players Ann,Ben --computer Ben --save round.json
      golfc play --resume round.json
    """
    from golfc.host.saving import SaveFile, open_round
    from golfc.play.summary import round_result
    from golfc.terminal.play.screen import Screen
    from golfc.terminal.play.sitting import Sitting
    from golfc.terminal.text import say_json

    _require_one_round(new, auto, save, resume, replay)
    file = SaveFile.open(resume) if resume is not None else None
    group = file.group if file else open_round(replay) if replay is not None else _new_group(**new)
    if auto:
        group.computers = tuple(skill or "best" for skill in group.computers)
    people = replay is None and None in group.computers
    if people and new["course"] == "-":
        raise click.UsageError("The keyboard is needed for play. Give the course as a file.")
    if save is not None:
        file = SaveFile.create(save, group)
    screen = Screen(group, err=as_json, silent=as_json and not people)
    if replay is None:
        Sitting(screen, file, SaveFile.create).run()
    else:
        screen.open()
        screen.narrate(group.round.events)
        screen.show_card()
    if as_json:
        say_json(round_result(group))


def _require_one_round(
    new: dict[str, Any], auto: bool, save: str | None, resume: str | None, replay: str | None
) -> None:
    if [new["course"], resume, replay].count(None) != 2:
        raise click.UsageError("Give one of these: a COURSE, --resume FILE or --replay FILE.")
    if {save, resume} & {"-", ""}:
        raise click.UsageError("A round is saved in a file, so --save and --resume need its name.")
    if auto and (new["real_dice"] or new["plain_dice"]):
        kind = "real" if new["real_dice"] else "plain"
        raise click.UsageError(f"With --auto there is nobody to throw --{kind}-dice.")
    if replay is not None and (auto or save):
        raise click.UsageError("--replay only tells the round. To play on, use --resume.")
    given = [name for name, value in new.items() if value or type(value) is int]
    if new["course"] is None and given:
        flag = given[0].removesuffix("_name").replace("_", "-")
        raise click.UsageError(f"A saved round has its own settings, so leave out --{flag}.")


def _new_group(
    course: str,
    players: str | None,
    format_name: str | None,
    handicaps: str | None,
    allowance: str | None,
    tees: str | None,
    golfers: str | None,
    seed: int | None,
    real_dice: bool,
    plain_dice: bool,
    computer: tuple[str, ...],
    casual: tuple[str, ...],
) -> "Group":
    from golfc.play.saved import LARGEST_SEED

    if seed is not None and abs(seed) > LARGEST_SEED:
        raise click.UsageError(f"A --seed may be at most {LARGEST_SEED}.")
    survey = _survey(course)
    with entry_errors():
        return workbench.start_round(
            survey,
            entries_from(format_name, players, handicaps, tees, allowance, golfers),
            seed,
            real_dice=real_dice,
            plain_dice=plain_dice,
            computer=[name for text in computer for name in items_in(text)],
            casual=[name for text in casual for name in items_in(text)],
        )


def _survey(course: str) -> "Survey":
    from golfc.diagnostics import GolfError
    from golfc.host.courses import open_course
    from golfc.host.saving import holds_round

    try:
        return open_course(course).survey
    except GolfError:
        if course != "-" and holds_round(course):
            message = f"{course} is a saved round. Give it after --resume or --replay."
            raise click.UsageError(message) from None
        raise
