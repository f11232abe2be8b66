"""Boards for a real course: one for each hole, or one for all, fitted so the round makes par."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import isfinite

from golfc.analysis.survey import Survey
from golfc.diagnostics import Diagnostic
from golfc.english import listed, named_holes
from golfc.importing.account import Account
from golfc.importing.maps.drawing import Scene
from golfc.importing.maps.fitting import ALL_CLEARED, BoardFitter, FittedBoard
from golfc.importing.maps.ground import Ground
from golfc.importing.maps.holes import RealHole
from golfc.importing.maps.legend import MapLegend
from golfc.model import Course, Layer

# In strokes: the most that a hole makes up for the others, and how far off a round may be.
_MAKING_UP, _ROUND_OFF, _FAR_OFF = 0.25, 1.0, 3.0
_REFITS = 2
_NAMES = {"sand": "sand", "water": "water", "tree": "trees"}


def fitted_boards(
    course: Course,
    real: Sequence[RealHole],
    ground: Ground,
    legend: MapLegend,
    account: Account,
    progress: Callable[[float], None],
    *,
    one_board: bool,
) -> list[FittedBoard]:
    """`course` has its holes, but no boards yet."""
    groups = [list(real)] if one_board else [[hole] for hole in real]
    games = tuple(_with_share(game, len(real)) for game in course.games)
    trial = course.model_copy(update={"games": games})
    pars = [sum(hole.par for hole in group) for group in groups]
    fitters, fitted = [], []
    lengths: dict[int, int] = {}
    over = 0.0
    for group, par in zip(groups, pars, strict=True):
        scene = Scene(group, real, ground, legend.terrains, legend.ways)
        fitters.append(
            BoardFitter(scene, [course.holes[h.number - 1] for h in group], trial, legend)
        )
        fitted.append(board := fitters[-1].fit(par - _made_up(over), lengths.get(par)))
        if not isfinite(board.strokes):
            return fitted
        lengths[par] = fitters[-1].open_length
        over += board.strokes - par
        progress(1 / len(groups))
    means = [mean for board in fitted for mean in board.means]
    # Each hole was tried with a share of the round's counters, which is not quite how they go.
    for refits_left in range(_REFITS, -1, -1) if games != course.games else ():
        survey = Survey(with_boards(course, fitted))
        means = [survey.board_hole(survey.rules(hole.number)).uncapped_mean for hole in real]
        if abs(sum(means) - sum(pars)) <= _ROUND_OFF or not refits_left:
            break
        # The counters go to other holes as those change, so all holes take the same correction.
        shift = (sum(means) - sum(board.strokes for board in fitted)) / len(groups)
        over = 0
        for at, (fitter, par) in enumerate(zip(fitters, pars, strict=True)):
            fitted[at] = fitter.rescaled(par - shift - _made_up(over), fitted[at].length)
            over += fitted[at].strokes + shift - par
    _tell(
        fitted, [hole for fitter in fitters for hole in fitter.scene.unmown], legend.cell, account
    )
    if lacks := [
        n for kind, n in _NAMES.items() if ground.all(kind) and kind not in legend.terrains
    ]:
        account.assume(f"The game has no terrain for {listed(lacks, 'or')}, so none is drawn.")
    _mind_par(real, means, account)
    return fitted


def with_boards(course: Course, fitted: Sequence[FittedBoard]) -> Course:
    holes = tuple(hole for board in fitted for hole in board.holes)
    return course.model_copy(update={"boards": tuple(b.board for b in fitted), "holes": holes})


def _made_up(over: float) -> float:
    return min(max(over, -_MAKING_UP), _MAKING_UP)


def _with_share(game: Layer, holes: int) -> Layer:
    """The game with one hole's share of each counter that lasts a round."""
    counters = tuple(
        counter.model_copy(update={"start": round(counter.start / holes)})
        if counter.per_round and isinstance(counter.start, int)
        else counter
        for counter in game.counters
    )
    return game.model_copy(update={"counters": counters})


def _mind_par(real: Sequence[RealHole], means: Sequence[float], account: Account) -> None:
    par = sum(hole.par for hole in real)
    odd = [h.number for h, mean in zip(real, means, strict=True) if abs(mean - h.par) >= 1]
    if odd or abs(sum(means) - par) > _FAR_OFF:
        message = f"Best play takes {sum(means):.1f} strokes for a par of {par}"
        message += f", and is a stroke or more from par on {named_holes(odd)}." if odd else "."
        hint = "No scale did better. Take out a hole's `par` to have golfc work out the game's own."
        account.warn(Diagnostic("par-out-of-reach", message, hint=hint))


def _tell(
    fitted: Sequence[FittedBoard], unmown: Sequence[RealHole], cell: str, account: Account
) -> None:
    if unmown:
        holes = named_holes(hole.number for hole in unmown)
        account.assume(f"No fairway is mapped for {holes}, so one was drawn along the line.")
    scales = sorted(round(board.yards_a_square) for board in fitted)
    span = " to ".join(map(str, dict.fromkeys((scales[0], scales[-1]))))
    account.assume(f"To make best play near par, a {cell} is {span} yards long.")
    cleared: dict[int | None, list[int]] = defaultdict(list)
    for board in fitted:
        cleared[board.clearing] += [hole.number for hole in board.holes]
    felled = cleared.pop(ALL_CLEARED, None)
    if told := [f"{y} yards on {named_holes(cleared[y])}" for y in sorted(filter(None, cleared))]:
        account.assume(f"Trees were cleared each side of the line: {'; '.join(told)}.")
    if felled:
        account.assume(
            f"No trees are drawn on {named_holes(felled)}, which cannot make par with any."
        )
    if bridged := [hole.number for board in fitted if board.is_bridged for hole in board.holes]:
        account.assume(
            f"The water on {named_holes(bridged)} is too wide, so a way was left through."
        )
