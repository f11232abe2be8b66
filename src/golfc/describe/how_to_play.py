"""The rules sheet's prose: what a turn is, and the finer points that this game needs."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from golfc.describe.grouping import grouped, holes_words
from golfc.describe.in_force import InForce
from golfc.describe.local_rules import Paragraph
from golfc.describe.resolved import Resolved, actions_of
from golfc.describe.wording import Wording, capitalised, lies_words, plural, spoken
from golfc.english import counted, listed
from golfc.model import (
    FLIGHT,
    Action,
    Counter,
    Die,
    Drift,
    Expression,
    Layer,
    Move,
    Slide,
    dice_named,
)
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names

_WAYS = {
    4: "along a row or a column, but not diagonally",
    6: "through any of the six sides",
    8: "along a row, a column or a diagonal",
}


@dataclass(frozen=True)
class HowToPlay:
    in_force: InForce
    # All that the sheet goes on to print: its dice, its counters and its lines.
    dice: Collection[Die]
    counters: Collection[Counter]
    lines: Sequence[Resolved]
    has_ground: bool
    has_edge: bool
    # Whether a turn is given as a number, and not only as left or right.
    has_turns: bool
    # Whether some chart is a list of several lines, and whether some house rule has any.
    has_lists: bool
    has_rule_lines: bool
    has_bag: bool
    # What the charts say that a player must know before choosing a club.
    forced_clubs: Sequence[str]
    by_par: bool
    # The lies from which no club may be played.
    stuck: Sequence[str]

    def needs(self) -> str:
        counts = {die.name: die.count for die in self.dice}
        things = ["the card", "a pencil"]
        if self.in_force.course.on_board:
            things += ["the board", "a pawn each"]
        if counts:
            things.append(counted(sum(counts.values()), "ordinary die", "ordinary dice"))
        text, called = f"You need {listed(things)}.", _names(self.dice)
        if len(counts) > 1:
            return f"{text} The dice are called {called}: tell them apart, or throw one at a time."
        one = "die" if sum(counts.values()) == 1 else "throw"
        return f"{text} The {one} is called {called}." if counts else text

    def turn(self) -> Iterator[Paragraph]:
        """The steps of a turn, in order."""
        on_board = self.in_force.course.on_board
        yield "Start", "", " ".join(self._start())
        yield from self._by_hole("Club", self._club)
        if on_board:
            throw = f"Count 1 stroke. {self._throwing()} {self._looking_up()}"
            yield (
                "Throw" if self.dice else "Count",
                "",
                f"{throw} It says how far to move.".replace("  ", " "),
            )
            yield from self._by_hole("Move", self._move)
            if self.has_ground:
                cell = self.in_force.cell
                text = f"Look up each {cell} that the ball flies over, and then the one it lands on"
                yield "Ground", "", f"{text}, unless that is the cup."
            yield from self._by_hole("Cup", self._cup)
        else:
            if self.dice:
                yield "Throw", "", self._throwing()
            yield (
                "Look up",
                "",
                f"{self._looking_up()} It gives the strokes, and where the ball goes.",
            )
            yield "Count", "", "Add up the strokes, and play on from there until the ball is holed."

    def reading(self) -> str:
        if not self.has_lists:
            return ""
        return "Do each line that fits, from the top. Stop once you have done one in bold."

    def finer_points(self) -> Iterator[Paragraph]:
        cell, actions = self.in_force.cell, {action.do for action in self.actions}
        if self.has_turns:
            text = "Turning right by 2 is two directions clockwise from the way you hit the ball"
            yield "Turns", "", f"{text}, by −1 is one to the left, and by 0 is straight on."
        if "retake" in actions:
            lasts = [*self.counters, *(die for die in self.dice if die.per_hole)]
            text = "Count nothing for it, and play it afresh from the same place."
            stays = " What lasts the hole or the round stays as it now is." if lasts else ""
            yield "Take the stroke back", "", text + stays
        if self.in_force.course.on_board:
            yield from self._flight(actions, cell)
            yield from self._by_hole("Order", _order)
        most = {rules.pick_up for rules in self.in_force.holes.values()}
        if len(most) > 1:
            text = "Where the card has a number under “Pick up at”, that is the most you can score"
            yield "Pick up", "", f"{text}: stop when you reach it."
        elif limit := most.pop():
            yield "Pick up", "", f"No hole scores more than {limit}: stop when you reach it."

    def drift(self) -> str:
        """To go with the diagram."""
        cells = plural(self.in_force.cell)
        text = (
            f"After its move the ball flies on, by each drift in the order read. It lands only at "
            f"the end, and flies over all the {cells} before that."
        )
        if any(isinstance(a, Drift) and a.turning is not None for a in self.actions):
            text += " Left and right are from the way you hit it."
        if any(
            isinstance(a, Drift) and not _is_never_negative(a.squares, self.dice)
            for a in self.actions
        ):
            text += " A drift of less than 0 goes the other way."
        return text

    @cached_property
    def actions(self) -> list[Action]:
        return [action for line in self.lines for action in line.actions]

    def _start(self) -> Iterator[str]:
        course = self.in_force.course
        if course.golfers:
            yield "Each player picks one of the “Golfers” for the round."
        if shared := [die for die in self.dice if die.per_round]:
            yield f"Before the round, throw {_names(shared)} once for everyone, and mark the card."
        if course.on_board:
            yield "Put your pawn on the hole’s tee, and take turns to play towards its cup."
        else:
            yield "Each player in turn plays the whole hole, from the tee."

    def _throwing(self) -> str:
        kept = [die for die in self.dice if die.per_hole]
        fresh = [die for die in self.dice if not die.per_hole and not die.per_round]
        if self._dice_wait:
            text = "Throw each die only when you come to its name, and keep it for the stroke."
            if len(self.dice) == len(fresh) == 1:
                text = f"Throw {_names(fresh)} when you come to it, and keep it for the stroke."
            elif not fresh:
                text = "Throw each die only when you come to its name."
            return f"{text} Throw {_names(kept)} only once for the hole." if kept else text
        usual = {die.name for written in self.in_force.game for die in written.layer.dice}
        parts = []
        if always := [die for die in kept if die.name in usual]:
            stay = "them as they lie" if len({die.name for die in always}) > 1 else "it as it lies"
            parts.append(f"Throw {_names(always)} once for the hole, and leave {stay}.")
        if asked := [die for die in kept if die.name not in usual]:
            parts.append(f"Throw {_names(asked)} once for the hole, where a rule asks.")
        if fresh:
            when = "whenever asked" if kept else "each time you play"
            parts.append(f"Throw {_names(fresh)} afresh {when}.")
        return " ".join(parts)

    @property
    def _dice_wait(self) -> bool:
        """Whether a player would choose differently for seeing a die too soon."""
        chooses = any(line.may for line in self.lines) or any(
            action.do in ("aim", "drift") for action in self.actions
        )
        has_clubs = any(rules.clubs[1:] for rules in self.in_force.holes.values())
        later_choice = has_clubs or self.in_force.course.on_board
        lasting = any(die.per_hole for die in self.dice)
        return bool(self.dice) and (
            chooses or self._has_luck_in_flight or (later_choice and lasting)
        )

    @cached_property
    def _has_luck_in_flight(self) -> bool:
        flown = tuple(line for line in self.lines if line.written.block.trigger in FLIGHT)
        named = {
            *all_names(p for line in flown for p in (line.written.block.when, line.written.line)),
            *dice_named(*actions_of(flown)),
        }
        return any(line.may for line in flown) or any(die.name in named for die in self.dice)

    def _looking_up(self) -> str:
        chart = "the chart for where your ball is" + (" and the hole’s par" * self.by_par)
        first = []
        if any(golfer.layer.blocks for golfer in self.in_force.golfers):
            first.append("your golfer’s lines")
        if self.has_rule_lines:
            marked = "any house rules that the card marks for the hole, in order"
            first.append(marked if self.in_force.is_marked else "the house rules, in order")
        return f"Read {', then '.join([*first, chart])}."

    def _by_hole(self, topic: str, say: Callable[[HoleRules], str]) -> Iterator[Paragraph]:
        ways = grouped((say(rules), played) for played, rules in self.in_force.holes.items())
        course = self.in_force.course
        return ((topic, holes_words(course, holes), text) for text, holes in ways.items() if text)

    def _club(self, rules: HoleRules) -> str:
        clubs = [spoken(club) for club in rules.clubs]
        if len(clubs) < 2:
            return ""
        if rules.choose_club_once:
            return (
                f"Play the {clubs[0]} until your ball first rests on its green. There choose the "
                f"{listed(clubs, 'or')}, and keep it for the rest of the hole."
            )
        where = " See “Clubs” for where each is allowed." if self.has_bag else ""
        choose = f"Before each stroke, choose the {listed(clubs, 'or')}.{where}"
        return " ".join([choose, *self.forced_clubs])

    def _move(self, rules: HoleRules) -> str:
        text = f"Go exactly that far in one straight line, {_WAYS[rules.directions]}."
        if any(isinstance(action, Move) and action.distances[1:] for action in self.actions):
            text += " Given several distances, pick one that is more than 0."
        if any(action.do == "aim" for action in self.actions):
            return f"{text} Where the chart says “aim”, choose it there and then, and keep to it."
        return text

    def _cup(self, rules: HoleRules) -> str:
        if not rules.cup_catches:
            return "The ball is holed only if it stops exactly on the cup."
        past = counted(rules.cup_catches, self.in_force.cell, plural(self.in_force.cell))
        return (
            f"The ball is holed if it stops on the cup, or up to {past} past it, whatever lies "
            "there, even the edge."
        )

    def _flight(self, actions: Collection[str], cell: str) -> Iterator[Paragraph]:
        flown = [line for line in self.lines if line.written.block.trigger != "from"]
        has_luck = "drift" in actions or self._has_luck_in_flight
        barred = any(line.actions[-1].do == "forbidden" for line in flown)
        if barred:
            text = "You may not choose that move."
            if has_luck:
                text += (
                    f" If luck takes the ball there all the same, play again from the same {cell}."
                )
            yield "Not allowed", "", text
        text = "You must move if you can" + (
            "." if self.has_edge else ", and may not aim off the map."
        )
        moves = [action.distances for action in self.actions if isinstance(action, Move)]
        if barred or "aim" in actions or self.stuck or any(1 not in each for each in moves):
            text += (
                " If no move is allowed, the ball stays, and the stroke counts with any penalty."
            )
        if self.stuck:
            text += f" No stroke moves it from {lies_words(self.stuck)}."
        if "drift" in actions and not self.has_edge:
            text += f" If the ball drifts off and lands there, play again from the same {cell}."
        yield "Moving", "", text
        if "drop back" in actions:
            yield (
                "Drop back",
                "",
                f"Go back along the ball’s path to the nearest {cell} that it could have stayed or "
                "rolled on, never the cup; failing that, to where it was played from. Nothing more "
                "happens to it there.",
            )
        if slides := [action for action in self.actions if isinstance(action, Slide)]:
            turns = any(slide.turning is not None for slide in slides)
            yield (
                "Roll",
                "",
                f"The ball lands on the next {cell} that way, with whatever that brings. It stops "
                f"short of the edge, of a {cell} that is not allowed, and of one that it has "
                "already landed or rolled on in this stroke. North is the top of the board"
                + (", and a turn is from the way you hit it." if turns else "."),
            )


def counter_words(counter: Counter) -> str:
    start = Wording({}).expression(counter.start)
    if counter.per_round:
        return f"Each player starts the round with {start}. Keep count on the card."
    if counter.per_hole:
        return f"Yours starts each hole at {start}."
    return f"Worked out afresh: it starts each stroke at {start}."


def settings_words(layer: Layer, cell: str) -> Iterator[str]:
    """What a golfer changes, other than by dice and lines."""
    for counter in layer.counters:
        yield f"{spoken(counter.name, capital=True)}: {counter_words(counter)}"
    if layer.clubs:
        yield f"You carry the {listed(map(spoken, layer.clubs))}."
    if layer.choose_club_once:
        yield "You keep the club that you first choose on the green for the rest of the hole."
    if layer.directions:
        yield f"You move {_WAYS[layer.directions]}."
    if layer.cup_catches is not None:
        past = counted(layer.cup_catches, cell, plural(cell))
        yield f"Your ball is holed if it stops on the cup, or up to {past} past it."
    if layer.ignore_other_balls:
        yield "Other balls are never in your way."
    if layer.pick_up is not None:
        yield capitalised(f"you pick up at {Wording({}).expression(layer.pick_up)}.")


def _order(rules: HoleRules) -> str:
    text = "The lowest score on the last hole tees off first. Then the farthest from the cup plays"
    if not rules.minds_balls:
        return f"{text}. Balls never get in each other’s way."
    return (
        f"{text}, a tie going by tee order. Another ball counts from when it leaves the tee until "
        "it is holed. If other balls leave the farthest no way to the cup, the next plays; if that "
        "is so for all, the farthest plays as if alone."
    )


def _names(dice: Collection[Die]) -> str:
    return listed(dict.fromkeys(spoken(die.name, capital=True) for die in dice))


def _is_never_negative(squares: Expression, dice: Collection[Die]) -> bool:
    if isinstance(squares, str):
        faces = [face for die in dice if die.name == squares for face in die.faces]
        return bool(faces) and all(isinstance(face, int) and face >= 0 for face in faces)
    if isinstance(squares, int):
        return squares >= 0
    parts = (_is_never_negative(part, dice) for part in squares.of)
    return squares.op == "abs" or (squares.op in ("+", "*", "/", "min", "max") and all(parts))
