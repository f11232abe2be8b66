"""The scene: what a person is shown before a question, and by the commands that only look."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from golfc.describe.strokes import (
    declined_words,
    die_words,
    offer_words,
    reasons_to_throw,
    so_far_words,
    standing_words,
)
from golfc.describe.text import plain
from golfc.describe.wording import spoken
from golfc.english import listed
from golfc.model import Die
from golfc.play.events import DiceRead
from golfc.play.needs import (
    Aimed,
    Need,
    NeedAim,
    NeedChoice,
    NeedClub,
    NeedDie,
    NeedMay,
    NeedMove,
    Play,
    play_of,
    standing_at,
)
from golfc.rules.flight import Shot
from golfc.rules.geometry import Square, square_called
from golfc.rules.stroke import AimChoice, Done, InFlight
from golfc.terminal.board import filled
from golfc.terminal.play import dice, hints
from golfc.terminal.play.board import Marks, aim_marks, map_lines, move_marks
from golfc.terminal.play.moves import NUMBERED, aim_lines, club_lines, move_lines
from golfc.terminal.play.offers import Offers
from golfc.terminal.play.screen import Screen
from golfc.workbench.rounds import Landing, offered_moves, scatter_of

# In lines of the screen.
_USEFUL_MAP, _ROOMY_MAP, _TALLEST_MAP = 14, 22, 200


class Scene:
    """`asked` is the need, or the move or aim that is asked for along with its `offers`."""

    def __init__(self, screen: Screen, need: Need, told: set[Hashable]) -> None:
        """`told` has what is said only once: a die's faces, a map's key, what an offer does."""
        self.screen, self.group, self.need, self._told = screen, screen.group, need, told
        self.offers = Offers.at(need) if isinstance(need, NeedMay) else None
        self.asked = asked = (self.offers and self.offers.then) or need
        self.moves: list[Shot] = []
        if isinstance(asked, NeedMove):
            self.moves = offered_moves(self.group.survey, asked, NUMBERED)

    @property
    def has_map(self) -> bool:
        """Whether the question comes with the map."""
        need = self.need
        flying = isinstance(need, NeedMay) and _is_flying(need)
        return need.turn.view is not None and not isinstance(need, NeedDie) and not flying

    @property
    def standing(self) -> str:
        """The ball's counters and lasting dice, where they bear on what is asked."""
        turn = self.need.turn
        if not turn.solved or (turn.view and isinstance(self.need, NeedDie)):
            return ""
        # The dice of this very stroke are told as they fall.
        start = self.need.node.stroke.start.lasting if self.need.node else ()
        earlier, now = dict(turn.rules.showing(start)), standing_at(self.need)
        return plain(
            standing_words(turn.rules, {name: now[name] for name in earlier if name in now})
        )

    def show(self) -> None:
        need, asked = self.need, self.asked
        self._tell_so_far()
        if self.has_map:
            who = self.screen.commentary.striker(need.turn)
            standing = [f"  {who} has {self.standing}."] * bool(self.standing)
            self.show_map([*self._options(), *self._new_offers(), *standing])
        else:
            self.screen.tell(self._new_offers())
            self.screen.tell(self._club_ranges(asked) if isinstance(asked, NeedClub) else ())
        if isinstance(need, NeedDie) and self.group.real_dice:
            self.screen.tell(f"    {plain(text)}" for text in reasons_to_throw(need))
            if need.die not in self._told:
                self.show_faces(dice.dice_asked(need))

    def show_faces(self, wanted: Sequence[Die]) -> None:
        self._told.update(wanted)
        alike: dict[str, list[str]] = {}
        for die in wanted:
            faces = dice.faces_offered(die, plain=self.group.plain_dice)
            alike.setdefault(faces, []).append(die_words(die))
        self.screen.tell(plain(f"    {listed(names)}: {faces}") for faces, names in alike.items())

    def show_offers(self) -> None:
        self.screen.tell(_offer_line(may) for may in self._labelled)

    def show_hint(self, about: Sequence[Play] = ()) -> None:
        """The scatter is for the option that these plays end in, or else for the best."""
        if isinstance(need := self.need, NeedDie):
            self.screen.show(["  There is nothing to choose here: it is up to the dice."])
            return
        hint = hints.HintText(self.group.survey, need, self.moves)
        row = self._row_for(about, hint.rows)
        if isinstance(need, NeedClub) and isinstance(aimed := about and about[-1], Aimed):
            node = need.node.then(str(row.option))
            assert isinstance(node, AimChoice)
            row = row._replace(need=NeedAim(need.turn, node), option=aimed.aim)
        landings = scatter_of(row.need, row.option)
        if not landings or (len(landings) == 1 and not about):
            self.screen.show(hint.lines())
            return
        heading = hints.scatter_heading(row)
        if ranges := hints.counter_ranges(need, landings):
            heading += f" ({', '.join(map(' '.join, ranges.items()))})"
        items = hints.scatter_items(landings, need.turn.strokes)
        lines = [f"  {plain(heading)}:", *filled(items, min(self.screen.size[0], 80))]
        lines += hint.lines()
        if need.turn.view and len(landings) > 1:
            self.show_map(lines, _chance_marks(landings))
        else:
            self.screen.show(lines)

    def show_map(
        self, below: Sequence[str] = (), marks: Marks | None = None, *, whole: bool = False
    ) -> None:
        """Leaves in sight what has just been told, or else waits until that has been read."""
        view, balls = self.need.view, self.group.competition.balls
        columns, lines = self.screen.size
        room = lines - len(below) - 1
        if whole:
            room = _TALLEST_MAP
        elif room - self.screen.unread < min(view.board.height + 3, _USEFUL_MAP):
            self.screen.pause("Enter for the map")
        room -= self.screen.unread
        terrains = frozenset(view.board.legend.values())
        is_roomy = room >= min(view.board.height + 5, _ROOMY_MAP)
        if key := whole or (is_roomy and terrains not in self._told):
            self._told.add(terrains)
        if marks is None:
            aiming = isinstance(self.asked, NeedAim)
            marks = aim_marks(view) if aiming else move_marks(self.moves)
        ball = self.need.turn.ball
        self.screen.show(map_lines(view, ball, balls, marks, (columns, room), key=key))
        self.screen.show(below)

    def _options(self) -> Iterator[str]:
        if isinstance(asked := self.asked, NeedMove):
            yield from move_lines(asked, self.moves)
        elif isinstance(asked, NeedAim):
            yield from aim_lines(asked, self.screen.size[0])
        elif isinstance(asked, NeedClub):
            yield from club_lines(asked)

    def _tell_so_far(self) -> None:
        need, asked = self.need, self.asked
        if isinstance(asked, NeedMove) and asked is not need:
            self.screen.foretell(DiceRead(need.turn, asked.node.reading, asked.node.stroke.club))
        elif not isinstance(need, NeedDie) or _is_flying(need):
            words = [so_far_words(need)]
            if self.offers and isinstance(self.offers.declined, Done):
                words.append(declined_words(need.turn, self.offers.declined))
            self.screen.tell([f"    {plain(' '.join(words).strip())}"] * any(words))

    @property
    def _labelled(self) -> list[NeedMay]:
        return [may for may in self.offers.mays if may.label] if self.offers else []

    def _new_offers(self) -> Iterator[str]:
        for may in self._labelled:
            if may.node.line not in self._told:
                self._told.add(may.node.line)
                yield _offer_line(may)

    def _club_ranges(self, need: NeedClub) -> Iterator[str]:
        by_counter: defaultdict[str, list[str]] = defaultdict(list)
        for club in need.clubs:
            for name, values in hints.counter_ranges(need, scatter_of(need, club)).items():
                by_counter[name].append(f"{spoken(club)} {values}")
        for name, ranges in by_counter.items():
            yield plain(f"  {name} after each club: {'; '.join(ranges)}.")

    def _row_for(self, plays: Sequence[Play], rows: Sequence[hints.Priced]) -> hints.Priced:
        needs: list[Need] = [*self.offers.mays, self.asked] if self.offers else [self.need]
        for need, play in reversed(list(zip(needs, plays, strict=False))):
            for row in rows:
                if _is_same(row.need, need) and play_of(row.need, row.option) == play:
                    return row
        return rows[0]


def _is_same(one: NeedChoice, other: Need) -> bool:
    if isinstance(one, NeedMay) and isinstance(other, NeedMay):
        return one.node.line is other.node.line
    return type(one) is type(other)


def _is_flying(need: NeedDie | NeedMay) -> bool:
    return need.node is not None and isinstance(need.node.reader, InFlight)


def _offer_line(may: NeedMay) -> str:
    return f"  {plain(f'“{may.label}”: {offer_words(may)}.')}"


def _chance_marks(landings: Sequence[Landing]) -> Marks:
    chances: defaultdict[Square, float] = defaultdict(float)
    for landing in landings:
        if landing.square and not landing.retaken and (square := square_called(landing.square)):
            chances[square] += landing.chance
    marks: Mapping[Square, str] = {
        square: f"{hints.percent(min(chance, 0.99)):>2}" for square, chance in chances.items()
    }
    return Marks(marks, "numbers: the chance in 100 of ending there", always_keyed=True)
