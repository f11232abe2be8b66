"""Makes a board course from a seed, and has the solver prove it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from golfc.analysis.survey import Survey
from golfc.check.examine import open_source
from golfc.design.generate import plan
from golfc.design.generate.boards import BoardMaker
from golfc.design.generate.calibration import calibrate
from golfc.design.generate.fitting import LEEWAY
from golfc.design.generate.game import DEFAULT_GAME, TrialGame, hundredths
from golfc.design.generate.land import Land
from golfc.design.generate.landscape import Setting
from golfc.design.generate.names import course_title, description, hole_names, traits_of
from golfc.design.generate.palette import TREES, WATER, Palette
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import COUNTRIES, DIFFICULTIES, PAGE, Country, Request, Size
from golfc.diagnostics import Diagnostic, FieldPath
from golfc.english import counted, listed
from golfc.model import Board, Hole, Listing
from golfc.model.markers import with_own_map
from golfc.rules.layers import MARK_YOUR_BALL
from golfc.syntax.writer import write_course

__all__ = ["Generated", "Request", "Size", "generate"]

# How often the round is solved, to set right the holes that spend more or less than was thought.
_SETTLINGS = 8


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
    if request.pages or (request.pages is None and game.suits_pages):
        request = replace(request, pages=True, size=request.size or PAGE)
    longest = max(request.size) if request.pages and request.size else None
    calibration = calibrate(game, request.holes, longest)
    reach = plan.pars_in_reach(request, calibration, game.name, game.pars)
    pars = plan.round_pars(request, calibration, reach, game.name)
    country = _country(game.palette, random.of("country"))
    level = DIFFICULTIES[request.difficulty]
    setting = Setting(game.palette, calibration, level, country, bool(request.pages))
    maker = BoardMaker(game, setting, reach, request, random.of("boards"), progress)
    nines = plan.nines(pars, reach, setting.level, random.of("card"), setting.pages)
    built = [land for nine in nines for land in maker.boards(nine)]
    title = request.title or course_title(country, random.of("title"))
    for turn in range(_SETTLINGS):
        source = request.source(_written(request, game, title, built, random.of("names")))
        # What is proved is the text itself, as `check` will read it.
        opened = open_source(source, request.files, warnings=True)
        if not (astray := [land for land in built if not _settles(land, opened.survey, game)]):
            summary = _summary(opened.survey, request)
            return Generated(source.text, summary, list(_notes(game)), opened.diagnostics)
        built = [maker.again(land, turn) if land in astray else land for land in built]
    raise maker.no_layout(astray[0].holes[0].plan)


def _settles(land: Land, survey: Survey, game: TrialGame) -> bool:
    """Whether its holes play to their pars in the whole round. The game learns what each saved."""
    settled = True
    for hole in land.holes if game.spends else ():
        number = hole.plan.number
        strokes = hundredths(survey.board_hole(survey.rules(number)).uncapped_mean)
        settled &= abs(strokes - 100 * hole.par) <= LEEWAY
        game.savings[number] = game.savings.get(number, game.usual_saving) + hole.strokes - strokes
    return settled


def _summary(survey: Survey, request: Request) -> str:
    course, maps = survey.course, "page" if request.pages else "board"
    sizes = dict.fromkeys(Size(len(board.rows[0]), len(board.rows)) for board in course.boards)
    return (
        f"{course.title}, from seed {request.seed}. {counted(len(course.holes), 'hole')}, par "
        f"{survey.total_par()}, on {counted(len(course.boards), maps)} of "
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
        board = game.board(land.squares, own, tees, cups)
        if request.pages and (board.tees[0].character, board.greens[0].character) == ("1", "A"):
            own[0], board = with_own_map(own[0], board.rows, terrains=game.palette.characters)
        boards.append(board)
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
    words += [f"--size {request.size}"] * (request.size not in (None, request.pages and PAGE))
    if bool(request.pages) != game.suits_pages:
        words.append("--pages" if request.pages else "--boards")
    words += [f"--difficulty {request.difficulty}"] * (request.difficulty != "medium")
    words += [f"--game {game.name}"] * (game.name != DEFAULT_GAME)
    return " ".join(words)


def _notes(game: TrialGame) -> Iterator[str]:
    if lacks := game.palette.lacks:
        yield f"{game.name} has no {listed(lacks, 'or')}, so the course has none."
    if unknown := [terrain.name for terrain in game.palette.unknown]:
        yield f"Left off the map, as terrain that golfc cannot place: {listed(unknown)}."
