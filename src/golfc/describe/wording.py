"""Expressions, conditions and actions in plain English."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import assert_never

from golfc.english import counted, listed
from golfc.model import (
    NAMED_FACTS,
    NUMBER_FACTS,
    Action,
    Calculation,
    Comparison,
    Condition,
    CountAs,
    Die,
    Drift,
    Expression,
    Has,
    HoleOut,
    Logic,
    Membership,
    Range,
    Reach,
    Slide,
)
from golfc.rules.dice import Face
from golfc.rules.mentions import all_names

FaceWords = Callable[[Die, Face], str]

_TESTS = {
    "is": "is {}",
    "is not": "is not {}",
    "<": "is less than {}",
    "<=": "is {} or less",
    ">": "is more than {}",
    ">=": "is {} or more",
}
_SIGNS = {"+": "+", "-": "−", "*": "×"}
_FACTS = (*NUMBER_FACTS, *NAMED_FACTS, "score")
_FACT_WORDS = {
    "hole": "the hole’s number",
    "yards": "the hole’s yardage",
    "metres": "the hole’s metres",
    "score": "your score",
}
_TAKES_NO_ARTICLE = re.compile(
    r"^out-|s$|(water|sand|rough|gorse|heather|grass|wind|rain|fog|ice|mud|lava|bracken)$"
)
_GOLFS_PLACES = re.compile(
    r"(^|-)(tee|fairway|rough|green|fringe|apron|bunker|sand|trap|water|pond|tree|wood|gorse"
    r"|heather|path|road|bank|slope|beach|ditch|corner)s?(-|$)"
)


def spoken(name: str, *, capital: bool = False) -> str:
    """`out-of-bounds` as `out of bounds`."""
    words = name.replace("-", " ")
    return capitalised(words) if capital else words


def lie_words(lie: str) -> str:
    """`the deep rough`, but `“near”`: a designer's own name for a lie may not be a noun."""
    if lie == "other-green":
        return "another green"
    return f"the {spoken(lie)}" if _GOLFS_PLACES.search(lie) else f"“{spoken(lie)}”"


def lies_words(lies: Sequence[str]) -> str:
    """`the tee, fairway or green`."""
    first, *others = map(lie_words, lies)
    if first.startswith("the "):
        others = [place.removeprefix("the ") for place in others]
    return listed([first, *others], "or")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("x") else "s")


def number_words(number: int) -> str:
    return str(number).replace("-", "−")


def face_words(die: Die, face: Face) -> str:
    """A face's label, or else its name or number."""
    if isinstance(face, int):
        return number_words(face)
    label = next((given.label for given in die.labels if given.face == face), "")
    return label.strip() or spoken(face)


class Wording:
    """Says what lines mean, given the dice in force. `face` may say more of a face than its name.

    Dice and counters are written with a capital, which sets `Green` the die apart from the green.
    A name that is no die and no fact is a counter. `cell` is what a board is made of, and
    `hazards` are those that go without saying. With `instructs` it speaks to a player who is to do
    the sum: `take 1 off Red`, and not `Red counts as Red − 1`.
    """

    def __init__(
        self,
        dice: Mapping[str, Die],
        face: FaceWords = face_words,
        cell: str = "square",
        hazards: Collection[str] = (),
        *,
        instructs: bool = False,
    ) -> None:
        self.dice, self.face, self.cell, self.hazards = dice, face, cell, hazards
        self.instructs = instructs

    def expression(self, expression: Expression, *, inside: bool = False) -> str:
        """`inside` brackets whatever could be misread as part of something longer."""
        if isinstance(expression, int):
            return number_words(expression)
        if isinstance(expression, str):
            if expression in self.dice or expression not in _FACTS:
                return spoken(expression, capital=True)
            return _FACT_WORDS.get(expression, expression)
        words = self._calculation(expression)
        return f"({words})" if inside else words

    def condition(self, condition: Condition, *, inside: bool = False) -> str:
        if isinstance(condition, Has):
            return f"the hole has {_feature(condition.test, condition.name)}"
        if not isinstance(condition, Logic) and condition.left in NAMED_FACTS:
            return _playing(condition)
        if isinstance(condition, Comparison):
            exact = condition.test in ("is", "is not")
            left, value = condition.left, condition.right
            right = self._value(left, value) if exact else self.expression(value)
            if isinstance(value, Calculation) and condition.test in ("<=", ">="):
                bound = "most" if condition.test == "<=" else "least"
                return f"{self.expression(left)} is at {bound} {right}"
            return f"{self.expression(left)} {_TESTS[condition.test].format(right)}"
        if isinstance(condition, Membership):
            return self._membership(condition)
        if condition.test == "not" and isinstance(has := condition.of[0], Has):
            return f"the hole has no {spoken(has.name)}{' green' * (has.test == 'has green')}"
        if condition.test == "not":
            return f"it is not so that {self.condition(condition.of[0], inside=True)}"
        return self._joined(condition, inside)

    def choice(self, label: str | None, actions: Sequence[Action], lie: str | None = None) -> str:
        """What a `may` line offers: `you may throw Red again (“Mulligan”)`."""
        *first, last = (self.action(action, lie) for action in actions)
        if isinstance(actions[-1], Reach) and actions[-1].lie != lie:
            last = f"take {last}"
        words = f"you may {', then '.join([*first, last])}"
        return f"{words} (“{label}”)" if label else words

    def actions(self, actions: Sequence[Action], lie: str | None = None) -> str:
        """What a line does. `lie` is played from."""
        return ", then ".join(self.action(action, lie) for action in actions)

    def action(self, action: Action, lie: str | None = None) -> str:
        match action.do:
            case "reach" | "hole out":
                return self._arrival(action, lie)
            case "add":
                return self._penalty(action.strokes)
            case "count as":
                return self._change(action)
            case "rethrow":
                return f"throw {listed(map(self.expression, action.dice))} again"
            case "throw":
                return f"throw {listed(map(self.expression, action.dice))}"
            case "spend":
                return f"take 1 off {listed(map(self.expression, action.counters))}"
            case "retake":
                return "take the stroke back"
            case "aim":
                return "aim"
            case "drift":
                return self._drift(action)
            case "move":
                return self._move(action.distances)
            case "slide":
                return f"roll one {self.cell} {self.way(action)}"
            case "play on" | "drop back":
                return action.do
            case "forbidden":
                return "not allowed"
            case "replay":
                return f"play again from the same {self.cell}"
            case _:
                assert_never(action.do)

    def way(self, action: Drift | Slide) -> str:
        """`north`, `the way Wind shows`, or a turn from the line of the shot."""
        if action.direction:
            return action.direction
        if action.die:
            return f"the way {self.expression(action.die)} shows"
        turn = action.turning
        assert turn is not None
        if not isinstance(turn, int):
            return f"turning right by {self.expression(turn)}"
        side = "right" if turn > 0 else "left"
        return ("straight on", f"to the {side}", f"turning {side} by {abs(turn)}")[
            min(abs(turn), 2)
        ]

    def _drift(self, action: Drift) -> str:
        if action.squares == 0 and not action.die and not all_names([action.turning]):
            return "no drift"
        comma = "," * (not isinstance(action.squares, int) and not action.direction)
        return f"drift {self._count(action.squares, self.cell)}{comma} {self.way(action)}"

    def _change(self, action: CountAs) -> str:
        name, value = self.expression(action.die), action.value
        is_sum = isinstance(value, Calculation) and value.op in "+-" and value.of[0] == action.die
        if is_sum and (self.instructs or action.die not in self.dice):
            assert isinstance(value, Calculation)
            by = self.expression(value.of[1], inside=True)
            return f"add {by} to {name}" if value.op == "+" else f"take {by} off {name}"
        if action.die in self.dice:
            return f"{name} counts as {self._value(action.die, value)}"
        return f"set {name} to {self.expression(value)}"

    def _penalty(self, strokes: Expression) -> str:
        if isinstance(strokes, int) and strokes <= 0:
            return f"take off {counted(-strokes, 'stroke')}" if strokes else "add nothing"
        return f"add {self._count(strokes, 'stroke')}"

    def _calculation(self, calculation: Calculation) -> str:
        op, parts = calculation.op, calculation.of
        if rounding := _rounding(calculation):
            return f"{self.expression(rounding[0], inside=True)} rounded {rounding[1]}"
        if op in _SIGNS:
            return f" {_SIGNS[op]} ".join(
                self.expression(part, inside=not _runs_on(op, part, first=i == 0))
                for i, part in enumerate(parts)
            )
        if op == "/":
            top, bottom = (self.expression(part, inside=True) for part in parts)
            return f"{top} ÷ {bottom} rounded down"
        if op == "negate":
            return f"−{self.expression(parts[0], inside=True)}"
        if op == "abs" and isinstance(parts[0], Calculation) and parts[0].op == "-":
            return f"the difference between {self._each(parts[0].of)}"
        if op == "abs":
            return f"{self._each(parts)} without its sign"
        ending = "er" if len(parts) == 2 else "est"
        return f"the {'low' if op == 'min' else 'high'}{ending} of {self._each(parts)}"

    def _each(self, parts: Sequence[Expression]) -> str:
        return listed(self.expression(part, inside=True) for part in parts)

    def _value(self, left: Expression, value: Expression | Range) -> str:
        """What `left` is compared with, or turned to."""
        if isinstance(value, Range):
            return f"{self.expression(value.low)} to {self.expression(value.high)}"
        die = self.dice.get(left) if isinstance(left, str) else None
        if die and die.is_named and value in self.dice and value not in die.faces:
            return f"the same as {self.expression(value)}"
        if die and isinstance(value, str if die.is_named else int):
            return self.face(die, value)
        return self.expression(value)

    def _membership(self, condition: Membership) -> str:
        values = [self._value(condition.left, value) for value in condition.values]
        left = self.expression(condition.left)
        if condition.test == "in":
            return f"{left} is {listed(values, 'or')}"
        return f"{left} is {'neither' if len(values) > 1 else 'not'} {listed(values, 'nor')}"

    def _joined(self, condition: Logic, inside: bool) -> str:
        parts = [self.condition(part, inside=True) for part in condition.of]
        for i, (first, second) in reversed(list(enumerate(pairwise(parts)))):
            is_lie = first.startswith("you play from ") and condition.test == "and"
            if is_lie and second.startswith("you play the "):
                parts[i : i + 2] = [second + first.removeprefix("you play")]
        # With an "or" or a list already inside a part, a comma shows where the parts meet.
        crowded = any(re.search(r" n?or | and |not so", part) for part in parts[:-1])
        words = f"{',' if crowded else ''} {condition.test} ".join(parts)
        return f"({words})" if inside else words

    def _count(self, count: Expression, noun: str) -> str:
        if isinstance(count, int):
            return counted(count, noun, plural(noun)).replace("-", "−")
        if isinstance(count, str) and count in self.dice:
            return f"as many {plural(noun)} as {self.expression(count)} shows"
        return f"{self.expression(count, inside=True)} {plural(noun)}"

    def _arrival(self, action: Reach | HoleOut, lie: str | None) -> str:
        owed = [hazard for hazard in action.via if hazard not in self.hazards]
        count = action.strokes
        if isinstance(count, int):
            count -= len(owed)
        elif owed:
            count = Calculation(op="-", of=(count, len(owed)))
        if isinstance(action, HoleOut):
            words = f"hole out in {self._count(count, 'putt' if lie == 'green' else 'stroke')}"
        else:
            strokes, place = self._count(count, "stroke"), lie_words(action.lie)
            again = f"count {strokes}, and play from {place} again"
            words = again if action.lie in (lie, "tee") else f"{strokes} to {place}"
        return words + "".join(f" (+1 if the hole has {_feature('has hazard', h)})" for h in owed)

    def _move(self, distances: Sequence[Expression]) -> str:
        if all(isinstance(distance, int) for distance in distances):
            squares = self.cell if tuple(distances) == (1,) else plural(self.cell)
            return f"move {listed(map(self.expression, distances), 'or')} {squares}"
        if len(distances) == 1:
            return f"move {self._count(distances[0], self.cell)}"
        return f"move your choice of {', or '.join(map(self.expression, distances))}"


def _feature(test: str, name: str) -> str:
    """`water`, `a bunker`, `a fast green`."""
    if test == "has green":
        return with_article(f"{spoken(name)} green")
    return spoken(name) if _TAKES_NO_ARTICLE.search(name) else with_article(spoken(name))


def _playing(condition: Comparison | Membership) -> str:
    """A test of the lie, the club or the tee set."""
    given = condition.values if isinstance(condition, Membership) else (condition.right,)
    names, verb = list(map(str, given)), "play" if condition.test in ("is", "in") else "do not play"
    if condition.left == "lie":
        return f"you {verb} from {lies_words(names)}"
    which = listed(map(spoken, names), "or")
    return (
        f"you {verb} the {which}"
        if condition.left == "club"
        else f"you {verb} off the {which} tees"
    )


def _rounding(product: Calculation) -> tuple[Expression, str] | None:
    """What `x / 10 * 10` or `(x + 5) / 10 * 10` rounds, and how."""
    quotient, step = product.of[0], product.of[-1]
    if product.op != "*" or not isinstance(quotient, Calculation) or not isinstance(step, int):
        return None
    if quotient.op != "/" or quotient.of[1] != step or step < 1:
        return None
    top = quotient.of[0]
    if isinstance(top, Calculation) and top.op == "+" and top.of[1] == step // 2:
        return top.of[0], f"to the nearest {step}"
    return top, f"down to a multiple of {step}"


def _runs_on(op: str, part: Expression, *, first: bool) -> bool:
    """Whether a part of a sum or product reads rightly without brackets."""
    if not isinstance(part, Calculation):
        return True
    if _rounding(part):
        return False
    return part.op == "*" or (op != "*" and part.op in _SIGNS and (first or op == "+"))
