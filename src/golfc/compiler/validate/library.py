"""Looks through the built-in games for one to suggest."""

from functools import cache

from golfc import shipped
from golfc.diagnostics import Source
from golfc.model import Course
from golfc.rules.layers import playable_pars


def game_with_par(par: int, *, on_board: bool) -> str | None:
    """A built-in game of this kind that lists this par."""
    for name in shipped.built_ins("games"):
        course = _playing(name)
        if course and course.on_board == on_board:
            pars = playable_pars(course.games)
            if par in pars:
                return name
    return None


@cache
def _playing(game: str) -> Course | None:
    # The compiler imports this package, and only a course that is at fault gets here.
    from golfc.compiler import compile_source

    return compile_source(Source(f"{game}.golf", f'course "" {{ game {game} }}')).course
