"""Makes a board course from a seed, and has the solver prove it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.check.examine import open_source
from golfc.design.generate import plan
from golfc.design.generate.boards import BoardMaker
from golfc.design.generate.calibration import calibrate
from golfc.design.generate.game import DEFAULT_GAME, TrialGame
from golfc.design.generate.land import Land
from golfc.design.generate.landscape import Setting
from golfc.design.generate.names import course_title, description, hole_names, traits_of
from golfc.design.generate.palette import TREES, WATER, Palette
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import COUNTRIES, DIFFICULTIES, Country, Request, Size
from golfc.diagnostics import Diagnostic, FieldPath
from golfc.english import counted, listed
from golfc.model import Board, Hole, Listing
from golfc.rules.layers import MARK_YOUR_BALL
from golfc.syntax.writer import write_course

__all__ = ["Generated", "Request", "Size", "generate"]


@dataclass(frozen=True)
class Generated:
    text: str
    summary: str
    # What the game lacks, and what of it was left out.
    notes: list[str]
    warnings: list[Diagnostic]


def generate(request: Request, progress: Callable[[float], None] = lambda share: None) -> Generated:
    """`progress` is told of each share of the work as it is done."""
    progress(0)
    game, random = TrialGame(request), RandomSource(request.seed)
    calibration = calibrate(game)
    reach = plan.pars_in_reach(request, calibration, game.name, game.pars)
    pars = plan.round_pars(request, reach, game.name)
    country = _country(game.palette, random.of("country"))
    setting = Setting(game.palette, calibration, DIFFICULTIES[request.difficulty], country)
    maker = BoardMaker(game, setting, reach, request, random.of("boards"), progress)
    nines = plan.nines(pars, reach, setting.level, random.of("card"))
    built = [land for nine in nines for land in maker.boards(nine)]
    title = request.title or course_title(country, random.of("title"))
    source = request.source(_written(request, game, title, built, random.of("names")))
    # What is proved is the text itself, as `check` will read it.
    opened = open_source(source, request.files, warnings=True)
    summary = _summary(opened.survey, request.seed)
    return Generated(source.text, summary, list(_notes(game)), opened.diagnostics)


def _summary(survey: Survey, seed: int) -> str:
    course = survey.course
    sizes = dict.fromkeys(Size(len(board.rows[0]), len(board.rows)) for board in course.boards)
    return (
        f"{course.title}, from seed {seed}. {counted(len(course.holes), 'hole')}, par "
        f"{survey.total_par()}, on {counted(len(course.boards), 'board')} of "
        f"{listed(sizes)}. Best play averages {survey.mean():.1f}."
    )


def _country(palette: Palette, random: RandomSource) -> Country:
    suited = [c for c in COUNTRIES if palette.has(TREES) or c.woods < 0.8]
    return random.pick(suited if palette.has(WATER) else COUNTRIES[: 1 + palette.has(TREES)])


def _written(
    request: Request, game: TrialGame, title: str, built: list[Land], random: RandomSource
) -> str:
    traits = [dict(traits_of(land, hole)) for land in built for hole in land.holes]
    names = hole_names(traits, random)
    boards: list[Board] = []
    holes: list[Hole] = []
    key = "   ".join(f"{terrain.character} {terrain.name}" for terrain in game.palette.used)
    comments: dict[FieldPath, list[str]] = {("boards",): [f"On the map:   {key}   g green"]}
    comments |= {("holes", at): [description(each)] for at, each in enumerate(traits)}
    for land in built:
        own = [game.hole(hole.plan.number, hole.par, next(names)) for hole in land.holes]
        tees, cups = [[hole.tee] for hole in land.holes], [hole.cup for hole in land.holes]
        boards.append(game.board(land.squares, own, tees, cups))
        holes += own
    header = [
        f"Made by: {_command(request, game, sum(hole.par[0] for hole in holes))}",
        "Edit it as you like. `golfc check` says if a hole no longer plays to its par.",
    ]
    rules = (Listing(name=MARK_YOUR_BALL),) * game.minds_balls
    course = game.course(title, boards, holes).model_copy(update={"rules": rules})
    return write_course(course, header=header, comments=comments)


def _command(request: Request, game: TrialGame, par: int) -> str:
    words = [f"golfc generate --holes {request.holes} --par {par} --seed {request.seed}"]
    words += [f"--size {request.size}"] * (request.size is not None)
    words += [f"--difficulty {request.difficulty}"] * (request.difficulty != "medium")
    words += [f"--game {game.name}"] * (game.name != DEFAULT_GAME)
    return " ".join(words)


def _notes(game: TrialGame) -> Iterator[str]:
    if lacks := game.palette.lacks:
        yield f"{game.name} has no {listed(lacks, 'or')}, so the course has none."
    if unknown := [terrain.name for terrain in game.palette.unknown]:
        yield f"Left off the map, as terrain that golfc cannot place: {listed(unknown)}."
