"""Checks maps and their markers, without playing on them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from golfc import limits
from golfc.compiler.source_map import Clash
from golfc.compiler.validate.findings import Findings, past_limit
from golfc.compiler.validate.layers import character_faults
from golfc.compiler.validate.names import definition_faults
from golfc.compiler.validate.scope import HoleGroup, declarations
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted, listed, named_holes
from golfc.model import GREEN_CHARACTER, Board, Course, Marker
from golfc.model.markers import is_on_own_map, is_own_map, names_itself
from golfc.rules.geometry import Grid, Square, green_squares, square_name

# A map that is wrong throughout is one mistake, so only its first faults of a kind are shown.
_MOST_OF_A_KIND = 20

# The name of the terrain that each character stands for.
Legend = dict[str, str]


def check_boards(course: Course, groups: list[HoleGroup], findings: Findings) -> None:
    if bool(course.boards) != course.on_board:
        findings.add([_wrong_kind(course)])
        return
    for kind, field in (("tee", "tees"), ("green", "greens")):
        names = (
            (marker.name, ("boards", number, field, place, "name"))
            for number, board in enumerate(course.boards)
            for place, marker in enumerate(getattr(board, field))
        )
        faults = definition_faults(kind, names)
        findings.add(f for f in faults if f.code != "bad-name" or _is_declared(course, f.at))
    if not course.boards:
        return
    legends = [_legend(group) for group in groups]
    anywhere = {
        t.character: t.name for x in (*course.games, *course.house_rules) for t in x.terrains
    }
    for number, board in enumerate(course.boards):
        greens = {green.name for green in board.greens}
        holes = {hole.number for hole in course.holes if hole.green in greens}
        uses = [
            (legend, group, played)
            for legend, group in zip(legends, groups, strict=True)
            if (played := holes.intersection(group.numbers))
        ]
        findings.add(_board_faults(board, ("boards", number), uses, anywhere), holes)


def _is_declared(course: Course, at: FieldPath) -> bool:
    """Whether the marker here has a name of the author's choosing."""
    marker: Marker = getattr(course.boards[int(at[1])], str(at[2]))[int(at[3])]
    return not (names_itself(marker) or is_on_own_map(marker.name))


def _legend(group: HoleGroup) -> Legend:
    legend: Legend = {}
    for name, terrain in declarations(group, "terrains").items():
        # Until a clash is settled, either terrain's character may be the one meant.
        if terrain.beneath and not terrain.it.replace:
            legend[terrain.beneath.it.character] = name
        legend[terrain.it.character] = name
    return legend


def _wrong_kind(course: Course) -> Fault:
    game = course.games[0].name
    if course.on_board:
        message = f"`{game}` is played on a board, but this course has none."
        hint = 'Give each hole a `map """ ... """`, with `1` for the tee and `A` for the cup, or '
        hint += "add a `board` for several holes to share."
        return Fault("missing-board", message, (), hint)
    message = f"This course has a board, but `{game}` is a dice game."
    hint = "Remove the board, or play a board game, which is one that declares `terrain`."
    if is_own_map(course.boards[0]):
        message = f"This hole has a map, but `{game}` is a dice game."
        hint = hint.replace("the board", "the map")
    return Fault("wrong-kind-of-game", message, ("boards", 0), hint)


def _board_faults(
    board: Board, at: FieldPath, uses: list[tuple[Legend, HoleGroup, set[int]]], anywhere: Legend
) -> Iterator[Fault]:
    squares = sum(map(len, board.rows))
    if not squares:
        hint = "Draw it between the triple quotes, a character for each square."
        yield Fault(
            "empty-map",
            f"This {'hole' if is_own_map(board) else 'board'}'s map has no squares.",
            at,
            hint,
        )
        return
    if squares > limits.SQUARES:
        hint = "Make the map smaller, or split it into several boards."
        yield past_limit("This board has {} squares", squares, limits.SQUARES, at, hint)
        return
    index = _MapIndex(board, at)
    ragged = list(islice(_ragged_rows(board, at), _MOST_OF_A_KIND))
    yield from ragged
    legend = {c: name for each, _, _ in uses for c, name in each.items()} if uses else anywhere
    cups: list[tuple[Square, Marker]] = []
    yield from _marker_faults(index, legend, cups)
    if not any(group.incomplete for _, group, _ in uses):
        yield from islice(_unknown_squares(index, legend, uses, anywhere), _MOST_OF_A_KIND)
    grids = {group.directions == 6: group for _, group, _ in uses}
    if len(grids) > 1:
        message = "The same map is played both as hexes and as squares."
        hint = "Put `directions 6` in the game, or in a rule for every hole on this map."
        others = ((grids[True].directions_at, "this makes it one of hexes"),)
        yield Fault("mixed-grids", message, at, hint, others=others)
    elif not ragged and len(cups) > 1:
        cups.sort(key=lambda cup: cup[0])
        yield from islice(_shared_greens(index, cups, 6 if True in grids else 8), _MOST_OF_A_KIND)


class _MapIndex:
    """A map's characters, counted, and where each one is."""

    def __init__(self, board: Board, at: FieldPath) -> None:
        self.board, self.at = board, at
        self.counts = Counter("".join(board.rows))
        # A marker of several characters is reported, and they are not unknown squares as well.
        self.markers = {c for marker in (*board.tees, *board.greens) for c in marker.character}

    def find(self, character: str) -> Iterator[Square]:
        for row, text in enumerate(self.board.rows):
            column = text.find(character)
            while column >= 0:
                yield row, column
                column = text.find(character, column + 1)

    def path(self, square: Square) -> FieldPath:
        return (*self.at, "rows", *square)


def _ragged_rows(board: Board, at: FieldPath) -> Iterator[Fault]:
    lengths = [len(row) for row in board.rows]
    usual = Counter(lengths).most_common(1)[0][0]
    model = lengths.index(usual)
    for row, length in enumerate(lengths):
        if length != usual:
            message = (
                f"Row {row + 1} of the map has {counted(length, 'square')}, "
                f"but row {model + 1} has {usual:,}."
            )
            change = f"{'Add' if length < usual else 'Remove'} {abs(usual - length):,}"
            hint = f"Every row must be equally long. {change} here."
            others = (((*at, "rows", model), counted(usual, "square")),)
            label = counted(length, "square")
            yield Fault("ragged-map", message, (*at, "rows", row), hint, label, others)


def _marker_faults(
    index: _MapIndex, legend: Legend, cups: list[tuple[Square, Marker]]
) -> Iterator[Fault]:
    """Also adds to `cups` those that are soundly marked."""
    taken: dict[str, FieldPath] = {}
    for kind, markers in (("tee", index.board.tees), ("green", index.board.greens)):
        for place, marker in enumerate(markers):
            at, character = (*index.at, f"{kind}s", place, "character"), marker.character
            owner = _owner(kind, marker)
            if faults := character_faults(character, at, f"A {kind}"):
                yield from faults
            elif character == GREEN_CHARACTER or character in legend:
                terrain = legend.get(character, "green")
                message = f'"{character}" cannot mark {owner}: it is the terrain `{terrain}`.'
                hint = "Mark it with a character of its own, such as a digit or a capital."
                if is_on_own_map(marker.name):
                    hint = "Give the terrain another character, or draw the map in a `board`."
                yield Fault("character-clash", message, at, hint)
            elif taken.setdefault(character, at) != at:
                message = f'The marker "{character}" is given twice on this board.'
                hint = "Give each tee and each green a character of its own."
                others = ((taken[character], "first used here"),)
                yield Clash("character-clash", message, at, hint, "used again here", others)
            elif index.counts[character] != 1:
                yield _misplaced_marker(index, character, owner, at)
            elif kind == "green":
                cups.append((next(index.find(character)), marker))


def _owner(kind: str, marker: Marker) -> str:
    if not is_on_own_map(marker.name):
        return f"the {kind} `{marker.name.partition(' ')[0]}`"
    if " tee " in marker.name:
        return f"the tee for tee set {marker.character}"
    return "the hole's tee" if kind == "tee" else "the hole's cup"


def _misplaced_marker(index: _MapIndex, character: str, owner: str, at: FieldPath) -> Fault:
    if not index.counts[character]:
        message = f'The marker "{character}" of {owner} is not on the map.'
        hint = f'Put "{character}" on one square of the map.'
        if character.swapcase() in index.counts:
            hint += f' Letter case counts, so "{character.swapcase()}" is not the same.'
        return Fault("marker-not-on-map", message, at, hint)
    first, second = islice(index.find(character), 2)
    message = (
        f'The marker "{character}" of {owner} is on the map more than once: '
        f"at {square_name(*first)} and again at {square_name(*second)}."
    )
    hint = "A marker stands on one square. Remove the others, or give them markers of their own."
    others = ((index.path(first), "first here"),)
    return Fault("marker-repeated", message, index.path(second), hint, "again here", others)


def _unknown_squares(
    index: _MapIndex,
    legend: Legend,
    uses: list[tuple[Legend, HoleGroup, set[int]]],
    anywhere: Legend,
) -> Iterator[Fault]:
    for character, count in index.counts.items():
        if character == GREEN_CHARACTER or character in index.markers:
            continue
        lacking = {hole for known, _, holes in uses if character not in known for hole in holes}
        if character in legend and not lacking:
            continue
        square = next(index.find(character))
        message = f"Square {square_name(*square)} is {_spelt(character)}, which is "
        if character in anywhere:
            message += f"not a terrain on {named_holes(n for n in lacking if abs(n) < 1000)}."
            hint = f"It is `{anywhere[character]}` only under other rules. Every hole played on "
            hint += "this board must know all of its terrains."
        else:
            message += "neither a terrain nor a marker."
            hint = _legend_hint(character, legend, is_own_map(index.board))
        label = f"the first of {count:,}" if count > 1 else ""
        yield Fault("unknown-square", message, index.path(square), hint, label)


def _spelt(character: str) -> str:
    if character == " ":
        return "a space"
    return f'"{character}"' if character.isprintable() else f"the unseen U+{ord(character):04X}"


def _legend_hint(character: str, legend: Legend, is_own: bool) -> str:
    legend = {**legend, GREEN_CHARACTER: "green"}
    if (other := character.swapcase()) in legend:
        return f'Letter case counts in a map. Did you mean "{other}", which is `{legend[other]}`?'
    known = listed(f'"{c}" {name}' for c, name in islice(legend.items(), _MOST_OF_A_KIND))
    hint = f"The terrains are {known}."
    if character.isalnum() and is_own:
        hint += ' The cup is "A". The tee is "1", or "1", "2" and so on for the course\'s `tees`.'
    elif character.isalnum():
        hint += f" To make it a marker, give a hole `tee {character}` or `green {character}`."
    return hint


def _shared_greens(
    index: _MapIndex, cups: list[tuple[Square, Marker]], ways: int
) -> Iterator[Fault]:
    owners: dict[Square, tuple[Square, Marker]] = {}
    for cup, marker in cups:
        beside = Grid.of(index.board.rows, ways).neighbours(cup)
        shared = next((owners[square] for square in beside if square in owners), None)
        if shared is None:
            green = (
                square for square in green_squares(index.board.rows, cup, ways) if square != cup
            )
            owners.update(dict.fromkeys(green, (cup, marker)))
            continue
        first, other = shared
        message = (
            f"One green has two cups: `{other.name}` at {square_name(*first)} "
            f"and `{marker.name}` at {square_name(*cup)}."
        )
        hint = f'A green is all the "{GREEN_CHARACTER}" squares joined to its cup. Part the two '
        hint += "with another terrain, or remove a cup."
        others = ((index.path(first), "the first cup"),)
        yield Fault("two-cups", message, index.path(cup), hint, "the second cup", others)
