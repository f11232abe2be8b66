"""Checks what each hole says: its par, length, stroke index, hazards, tee and green."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from golfc import shipped
from golfc.compiler.source_map import Clash
from golfc.compiler.validate.findings import Findings, out_of_range, shown
from golfc.compiler.validate.lookups import green_faults, hazard_faults
from golfc.compiler.validate.names import quoted, suggesting, with_paths
from golfc.compiler.validate.scope import CourseNames, HoleGroup
from golfc.diagnostics import Fault, FieldPath, Source
from golfc.english import counted, listed, named_holes
from golfc.model import Course, Hole
from golfc.model.markers import is_on_own_map, is_own_map
from golfc.rules.layers import playable_pars

_PER_TEE = ("par", "yards", "metres", "index", "tee")


def check_holes(course: Course, groups: list[HoleGroup], findings: Findings) -> None:
    names = CourseNames(course, groups)
    for place, listing in enumerate(course.hazards):
        findings.add(hazard_faults(names, listing.name, ("hazards", place, "name")), listing.holes)
    for group in groups:
        for place in group.places:
            hole = course.holes[place]
            findings.add(_hole_faults(course, names, group, hole, ("holes", place)), [hole.number])
    _check_indexes(course, findings)


def _hole_faults(
    course: Course, names: CourseNames, group: HoleGroup, hole: Hole, at: FieldPath
) -> Iterator[Fault]:
    for field in _PER_TEE:
        if len(values := getattr(hole, field)) not in (0, 1, len(course.tees)):
            yield _miscounted(course.tees, field, len(values), (*at, field))
    for field, what in (("par", "A par"), ("yards", "`yards`"), ("metres", "`metres`")):
        for place, value in enumerate(getattr(hole, field)):
            yield from out_of_range(what, value, (*at, field, place), 1)
    if hole.yards and hole.metres:
        message = "A hole's length is given in yards or in metres, not both."
        hint = "Remove one. golfc works it out from the other."
        others = (((*at, "yards"), "the length is also given here"),)
        yield Clash("set-twice", message, (*at, "metres"), hint, others=others)
    yield from _par_faults(course, group, hole, at)
    for name, path in with_paths(hole.hazards, (*at, "hazards")):
        yield from hazard_faults(names, name, path)
    if course.on_board and course.boards:
        yield from _board_hole_faults(course, hole, at)
    elif not course.on_board and not course.boards:
        yield from _dice_hole_faults(course, names, hole, at)


def _named(hole: Hole) -> str:
    """For hints only: in the message, it would make 18 faults of one in `hole 1..18`."""
    return f"hole {shown(hole.number)}"


def _miscounted(tees: Sequence[str], field: str, count: int, at: FieldPath) -> Fault:
    message = f"`{field}` has {counted(count, 'value')}, but the course has "
    if not tees:
        hint = "Give one value, or name the tee sets in the course, as in `tees white, red`."
        return Fault("values-per-tee", f"{message}no tee sets.", at, hint)
    message += counted(len(tees), "tee set")
    message += f", so there is none for {quoted(tees[count:], 'or')}." if count < len(tees) else "."
    hint = f"Give one value for all, or one each for {quoted(tees)}, in that order."
    return Fault("values-per-tee", message, at, hint if len(tees) > 1 else "Give one value.")


def _par_faults(course: Course, group: HoleGroup, hole: Hole, at: FieldPath) -> Iterator[Fault]:
    layer = next((layer for _, layer in group.layers if layer.pars), None)
    if layer is None or group.incomplete:
        return
    for place, par in enumerate(hole.par):
        if par not in layer.pars and not out_of_range("", par, at, 1):
            pars = listed(map(shown, sorted(set(layer.pars))[:20]), "or")
            message = f"`{layer.name}` cannot play a par {par}, only par {pars}."
            other = _game_with_par(par, on_board=course.on_board)
            if other and layer.built_in:
                hint = f"Change the par, or play `game {other}`, which has par {par} holes."
            elif layer.built_in:
                hint = "Change the par, or write a rule with its own `pars` that plays such holes."
            else:
                hint = f"Change the par, or add {par} to the `pars` of `{layer.name}`."
            yield Fault("par-not-in-game", message, (*at, "par", place), hint)


def _dice_hole_faults(
    course: Course, names: CourseNames, hole: Hole, at: FieldPath
) -> Iterator[Fault]:
    if not hole.par:
        hint = f"A dice game needs one on every hole. Give {_named(hole)} one, as in `par 4`."
        yield Fault("missing-par", "This hole has no par.", at, hint)
    if hole.tee:
        message = f"`tee` picks a tee on a board, and `{course.games[0].name}` is a dice game."
        hint = "Remove it. Tee sets are named in the course, as in `tees white, red`."
        yield Fault("wrong-kind-of-game", message, (*at, "tee"), hint)
    if hole.green is not None:
        yield from green_faults(names, hole.green, (*at, "green"))


def _board_hole_faults(course: Course, hole: Hole, at: FieldPath) -> Iterator[Fault]:
    boards = list(enumerate(course.boards))
    tees = _boards_with((tee.name, place) for place, board in boards for tee in board.tees)
    greens = _boards_with((each.name, place) for place, board in boards for each in board.greens)
    tee_names, green_names = _as_typed(tees), _as_typed(greens)
    if not (hole.tee or hole.green) and all(map(is_own_map, course.boards)):
        hint = f'Draw one in {_named(hole)}: `map """ … """`, with `1` for the tee and `A` the cup.'
        yield Fault("missing-board", "This hole has no map.", at, hint)
        return
    if not hole.tee:
        hint = f"Say where {_named(hole)} starts, as in `tee {next(iter(tee_names), 'one')}`."
        yield Fault("missing-tee", "This hole has no tee.", at, hint)
    if hole.green is None:
        hint = f"Say where {_named(hole)} ends, as in `green {next(iter(green_names), 'one')}`."
        yield Fault("missing-green", "This hole has no green.", at, hint)
    elif hole.green not in greens:
        message = f"No board has a green called `{hole.green}`."
        fault = Fault("unknown-green", message, (*at, "green"), _to_mark("green", hole.green, "A"))
        yield suggesting(fault, hole.green, green_names, "The greens are")
    for name, path in with_paths(hole.tee, (*at, "tee")):
        if name not in tees:
            hint = _to_mark("tee", name, "1")
            fault = Fault("unknown-tee", f"No board has a tee called `{name}`.", path, hint)
            yield suggesting(fault, name, tee_names, "The tees are")
        elif hole.green in greens and set(tees[name]).isdisjoint(greens[hole.green]):
            message = (
                f"The tee `{name}` and the green `{hole.green}` are on different boards: "
                f"board {tees[name][0] + 1} and board {greens[hole.green][0] + 1}."
            )
            hint = "Choose a tee and a green from the same board."
            others = ((path, "this is on one board"),)
            label = "and this on another"
            yield Clash("different-boards", message, (*at, "green"), hint, label, others)


def _as_typed(markers: Iterable[str]) -> dict[str, None]:
    """The names by which a hole can choose among these markers."""
    return dict.fromkeys(name.partition(" ")[0] for name in markers if not is_on_own_map(name))


def _to_mark(kind: str, name: str, character: str) -> str:
    if name.isdigit():
        return "A marker that names itself is one digit or letter, on one square of a board's map."
    return f'Name it in the board, as in `{kind} {name} = "{character}"`.'


def _boards_with(markers: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    """A name that is on several boards has been reported, and may mean any of them."""
    boards: dict[str, list[int]] = {}
    for name, board in markers:
        boards.setdefault(name, []).append(board)
    return boards


def _check_indexes(course: Course, findings: Findings) -> None:
    """No line reads an index, so these faults leave the holes sound."""
    given = [(place, hole) for place, hole in enumerate(course.holes) if hole.index]
    lacking = [(place, hole) for place, hole in enumerate(course.holes) if not hole.index]
    if given and lacking:
        numbers = [hole.number for _, hole in lacking if abs(hole.number) < 1000]
        verb = "has" if len(numbers) == 1 else "have"
        message = f"Some holes have a stroke index, but {named_holes(numbers)} {verb} none."
        hint = "Give every hole an `index`, or give none and golfc will work them out."
        others = ((("holes", given[0][0], "index"), "this hole has one"),)
        at = ("holes", lacking[0][0])
        findings.add([Fault("missing-index", message, at, hint, others=others)], ())
    highest = max(18, len(course.holes))
    taken: dict[tuple[int, int], FieldPath] = {}
    for place, hole in given:
        if len(hole.index) not in (1, len(course.tees)):
            continue
        faults: dict[FieldPath, list[Fault]] = {}
        for tee_set, tee in enumerate(course.tee_sets):
            which = tee_set if len(hole.index) > 1 else 0
            index, path = hole.index[which], ("holes", place, "index", which)
            first = taken.setdefault((tee_set, index), path)
            if wrong := out_of_range("A stroke index", index, path, 1, highest):
                faults[path] = wrong
            elif (other := course.holes[int(first[1])]).number != hole.number:
                both = f"{_named(other)} and {_named(hole)}"
                faults.setdefault(path, [_index_twice(index, tee, both, path, first)])
        findings.add((fault for found in faults.values() for fault in found), ())


def _index_twice(index: int, tee: str | None, both: str, at: FieldPath, first: FieldPath) -> Fault:
    where = f" from the `{tee}` tees" if tee else ""
    message = f"Two holes have stroke index {index}{where}."
    hint = f"The index ranks the holes from the hardest down, so give {both} one each."
    return Clash("index-twice", message, at, hint, "used again here", ((first, "first used here"),))


def _game_with_par(par: int, *, on_board: bool) -> str | None:
    """A built-in game of this kind that lists this par."""
    for name in shipped.built_ins("games"):
        course = _playing(name)
        if course and course.on_board == on_board and par in playable_pars(course.games):
            return name
    return None


@cache
def _playing(game: str) -> Course | None:
    # The compiler imports this package, and only a course that is at fault gets here.
    from golfc.compiler import compile_source

    return compile_source(Source(f"{game}.golf", f'course "" {{ game {game} }}')).course
