"""The --rounds option of the commands that simulate."""

import re

import click

MOST_ROUNDS = 1_000_000_000


class Rounds(click.ParamType[int]):
    """A count as people write big ones: 50000, 50,000 or 5e4."""

    name = "rounds"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        text = re.sub(r"[,_ ](?=[0-9]{3}(?![0-9]))", "", str(value).strip())
        if not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+(?=[eE]))?([eE]\+?[0-9]+)?", text):
            self.fail(f"{value!r} is not a number of rounds. Give one such as 10000.", param, ctx)
        if (rounds := float(text)) > MOST_ROUNDS:
            self.fail(f"The limit is {MOST_ROUNDS:,} rounds.", param, ctx)
        if rounds < 1 or not rounds.is_integer():
            self.fail("It must be a whole number, 1 or more.", param, ctx)
        return int(rounds)
