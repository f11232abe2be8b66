"""A player who knows only the card and the rules sheet: it reads the English, not the model."""

import operator
import re
from dataclasses import dataclass, field
from functools import cache

from lark import Lark, Token

GRAMMAR = r"""
when: item | item (_AND item)+ -> all | item (_OR item)+ -> any
?item: "(" when ")"
    | sum "is" "less than" sum -> lt | sum "is" "more than" sum -> gt
    | sum "is" sum "or less" -> le | sum "is" sum "or more" -> ge
    | sum "is" "at most" sum -> le | sum "is" "at least" sum -> ge
    | sum "is" value (("," value)* "or" value)? -> among
    | sum "is" "not" value -> outside
    | sum "is" "neither" value ("," value)* "nor" value -> outside
    | "you did not do line" NUMBER (("," NUMBER)* "or" NUMBER)? -> unless
    | "you have" dice "left" -> payable
    | FACT -> fact
?value: sum | FACE | sum "to" sum -> span | "the same as" DIE
?sum: chain
    | "the difference between" atom "and" atom -> gap
    | atom "without its sign" -> abs
    | ("the lower of" | "the lowest of") atom ("," atom)* "and" atom -> min
    | ("the higher of" | "the highest of") atom ("," atom)* "and" atom -> max
    | atom "÷" atom "rounded down" -> floordiv
    | atom "rounded down to a multiple of" NUMBER -> multiple
    | atom "rounded to the nearest" NUMBER -> nearest
    | "−" DIE -> neg | "−" "(" sum ")" -> neg
?chain: product | chain "+" product -> add | chain "− " product -> sub
?product: atom | product "×" atom -> mul
?atom: NUMBER | DIE | NUMBER_ON_CARD | "(" sum ")"
dice: DIE (("," DIE)* "and" DIE)?

then: action (", then" action)*
?action: "add nothing" -> nothing | "add" count -> penalty | "take off" count -> relief
    | DIE "counts as" (sum | FACE) -> turn | "set" DIE "to" sum -> turn
    | "add" atom "to" DIE -> raise | "take" atom "off" dice -> lower | "use one" -> use
    | "throw" dice ("again" | "afresh") -> rethrow | "throw" dice -> throw
    | "hole out in" (count | NUMBER) FACT* -> holed
    | "take"? (count | NUMBER) "to" PLACE FACT* -> reach
    | "count" count ", and play from" PLACE "again" FACT* -> reach
    | "go to chart" NUMBER -> chart
    | "move" count -> move | "move" NUMBER ("," NUMBER)* "or" NUMBER _UNIT -> move
    | "move your choice of" sum (", or" sum)+ -> move
    | "aim" ": choose your direction now"? -> aim
    | "drift" count ","? way -> drift | "no drift" -> nothing | "roll one" _UNIT way -> slide
    | RULING -> ruling
?count: atom "more"? _UNIT | "as many" _UNIT "as" DIE "shows"
?way: COMPASS | "the way" DIE "shows" | "straight on" -> straight
    | "to the" SIDE -> side
    | "turning right by" sum -> right | "turning left by" NUMBER -> left

_AND: /,? ?and/
_OR: /,? ?or/
_UNIT: /(stroke|putt|square)s?|hex(es)?/
RULING: /take the stroke back|not allowed|play on|drop back|play again from the same \w+/
SIDE: /left|right/
COMPASS: /(north|south)(-east|-west)?|east|west/
NUMBER_ON_CARD: /par|your score|the hole’s (number|yardage|metres)/
PLACE: /the [a-z ]+?(?= again| ?\[|$)|“[^”]+”/
NUMBER: /−?\d+/
DIE: /\{[^}]+\}/
FACE: /<[^>]+>/
FACT: /\[[^\]]+\]/
%ignore " "
"""
_PARSER = Lark(GRAMMAR, start=["when", "then", "sum"])
_SUMS = {
    **{n: getattr(operator, n) for n in ("lt", "gt", "le", "ge", "add", "sub", "mul", "floordiv")},
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "gap": lambda a, b: abs(a - b),
    "multiple": lambda a, b: a - a % b,
    "nearest": lambda a, b: min(range(0, a + b, b), key=lambda near: (abs(near - a), -near)),
    "span": lambda low, high: range(low, high + 1),
}
# What the card, or the ball and the club in hand, will answer. It ends where the next test begins.
_FACT = re.compile(
    r"(?:the hole has|you (?:do not )?play) .+?"
    r"(?=$|\)|,? (?:and|or) (?:[(\d−{]|you |par |your |the (?:hole|diff|low|high)))"
)
_PIPS = re.compile(r"\xa0[⚀-⚅]+")


def _any_of(words):
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "$^"


@cache
def _parsed(text, start, faces, names):
    text = re.sub(rf"\b({_any_of(names)})\b", r"{\1}", _PIPS.sub("", text))
    text = text[0].lower() + text[1:]
    text = re.sub(r"\(\+1 if (\[[^\]]+\])\)", r"\1", _FACT.sub(r"[\g<0>]", text))
    before = r"(?:(?<=is )|(?<=or )|(?<=, )|(?<=not )|(?<=as )|(?<=her ))"
    text = re.sub(rf"{before}({_any_of(faces)})\b(?![^\[]*\])", r"<\1>", text)
    return _PARSER.parse(text, start=start)


@cache
def covers(where, number, tee):
    """Whether words such as `holes 1 to 3 and 7; hole 5 from the red tees` take in a hole."""
    for part in where.split("; ") if where else ():
        holes, _, tees = part.partition(" from the ")
        spans = re.findall(r"(\d+)(?: to (\d+))?", holes)
        listed = any(int(low) <= number <= int(high or low) for low, high in spans)
        if listed and (not tees or tee.replace("-", " ") in tees):
            return True
    return not where


@cache
def _names(words):
    words = words.replace("another green", "other green")
    return [re.sub(r"^the |[“”]", "", name) for name in re.split(r", | or | and ", words)]


@cache
def _takes_in(places, lie):
    if places.startswith("anywhere"):
        return lie not in _names(places.removeprefix("anywhere but "))
    return lie in _names(places)


@cache
def _shows(label, face):
    label = _PIPS.sub("", label).replace("−", "-")
    if band := re.fullmatch(r"(-?\d+) or (less|more)", label):
        return face <= int(band[1]) if band[2] == "less" else face >= int(band[1])
    if label == "Any other":
        return True
    if isinstance(face, int) and (run := re.fullmatch(r"(-?\d+) to (-?\d+)", label)):
        return int(run[1]) <= face <= int(run[2])
    return label == str(face)


@dataclass
class Outcome:
    """`end` is the next lie, None if holed, a set of distances, a way to roll, or a ruling."""

    strokes: int = 0
    end: object = "play on"
    aimed: bool = False
    drifts: list = field(default_factory=list)


class Follower:
    """Plays one hole. `card` has its column of the card, and `values` the faces and counters.

    `show(die)` gives the face thrown, in the words of the dice key, and `choose(what)` says
    whether an offer is taken.
    """

    def __init__(self, sheet, card, golfer=None):
        self.sheet, self.card, self.values = sheet, card, {}
        self.lie = self.club = self.show = self.choose = None
        mine = [each for each in sheet["golfers"] if each["name"].lower() == golfer]
        rules = [rule for rule in sheet["rules"] if self._here(rule["where"])]
        for topic, where, text in sheet["points"]:
            if topic == "House rules" and self._here(where):
                order = text.removesuffix(".").split(": ")[1].split(", ")
                rules.sort(key=lambda rule, order=order: order.index(rule["mark"]))
        self.rules, self._to_read = mine + rules, cache(self._parts_from)
        key = [*sheet["dice"], *(die for each in mine for die in each["dice"])]
        faces = {face for die in key for _, row in die["rows"] for face in row}
        self.faces = frozenset(face for face in faces if not re.fullmatch(r"−?\d+", face))
        self.counters = {name: text for name, at, text in sheet["counters"] if self._here(at)}
        self.counters |= dict(s.split(": ") for g in mine for s in g["settings"] if ": " in s)
        self.names = frozenset(die["name"] for die in key) | frozenset(self.counters)
        steps = " ".join(text for _, _, text in sheet["steps"])
        self.aims_once = "keep to it" in steps
        self.kept, self.shared = (
            {name for names in re.findall(found, steps) for name in _names(names)}
            for found in (r"Throw ([^.]*?) (?:only )?once for the hole", r"throw (.*?) once for ev")
        )

    def begin(self, span):
        """Starts a `round`, a `hole` or a `stroke`."""
        lasting = {"round": set(), "hole": self.shared, "stroke": self.shared | self.kept}[span]
        for name in set(self.values) - lasting - set(self.counters):
            del self.values[name]
        for name, text in self.counters.items():
            if start := re.search(rf"starts \w+ {span} (?:at|with) (.*?)\.", text):
                self.values[name] = self._value(self._parse(start[1], "sum"))

    def may_play(self, lie, club):
        bag = [places for clubs, places in self.sheet["bag"] if club in _names(clubs.lower())]
        return all(_takes_in(places.removeprefix("From "), lie) for places in bag)

    def stroke(self, lie, club=None):
        self.lie, self.club = lie, club
        self.begin("stroke")
        outcome = Outcome()
        assert any(self._read(part["rows"], outcome) for part in self._to_read(lie))
        return outcome

    def _parts_from(self, lie):
        def is_from_here(title):
            return title.startswith("From ") and _takes_in(title.removeprefix("From "), lie)

        charts = [c for c in self.sheet["charts"] if self._is_for_par(c["where"])]
        charts = [chart for chart in charts if is_from_here(chart["title"])]
        assert len(charts) <= 1
        return [
            p for rule in self.rules for p in rule["parts"] if is_from_here(p["title"])
        ] + charts

    def ground(self, trigger, name):
        """What the square does to the ball, with the dice as the stroke has left them."""
        outcome, marks = Outcome(), ["", *(rule["mark"] or rule["name"] for rule in self.rules)]
        names = {name, "anywhere"}
        rows = [row for row in self.sheet["terrains"] if names & {*row["name"].lower().split(", ")}]
        for layer in (layer for row in rows for layer in row[trigger]):
            if layer["only"] in marks and self._read(layer["rows"], outcome):
                break
        return outcome

    def after_hole(self, score):
        self.card = {**self.card, "your score": score}
        for part in [*(part for r in self.rules for part in r["parts"]), *self.sheet["charts"]]:
            if part["title"] == "After each hole":
                self._read(part["rows"], Outcome())

    def _here(self, where):
        return covers(where, self.card["the hole’s number"], self.card["tee"])

    def _is_for_par(self, where):
        return not where or str(self.card["par"]) in re.findall(r"\d+", where)

    def _parse(self, text, start):
        return _parsed(text, start, self.faces, self.names)

    def _read(self, rows, outcome):
        """Does each line that fits. Returns whether one in bold was done."""
        done, is_open, number = set(), True, 0
        for row in rows:
            number += "table" not in row
            if "table" in row:
                if self._read(self._cell(row["table"]), outcome):
                    return True
            elif "gate" in row:
                is_open = self._fits(row["gate"].removeprefix("Only ").removesuffix(":"), done)
            elif (is_open or not row.get("inside")) and self._fits(row["when"], done):
                if (then := self._taken(row["then"])) is None:
                    continue
                done.add(number)
                actions = self._parse(then, "then").children
                assert any([self._do(action, outcome) for action in actions]) == row["closes"]  # noqa: C419
                if row["closes"]:
                    return True
        return False

    def _taken(self, then):
        """What is to be done, or None if it is on offer and is declined."""
        if then == "You may not choose this club here":
            return "Not allowed"
        if must := re.fullmatch(r"You must play the ([^.]+)(?:\. (.*))?", then):
            return must[2] if self.club == must[1] else "Not allowed"
        if not (offer := re.fullmatch(r"(?:(Throw .*)\. )?You may (.*?)(?: \(“(.*)”\))?", then)):
            return then
        if offer[1]:
            self._do(self._parse(offer[1], "then").children[0], None)
        return offer[2] if self.choose(offer[3]) else None

    def _cell(self, table):
        def place(axis, labels):
            face = self._value(self._parse(axis, "sum"))
            return next(i for i, some in enumerate(labels) if any(_shows(x, face) for x in some))

        row, column = place(table["down"], table["rows"]), 0
        if table["across"]:
            column = place(table["across"], table["columns"])
        elif table["columns"]:
            heads = [head for [head] in table["columns"]]
            [head] = list(filter(self._is_column, heads)) or ["Any other"]
            column = heads.index(head)
        lines = table["cells"][row][column]["lines"]
        caption, base = table["caption"], table["bases"][column]
        [*_, (_, number, closes)] = lines
        if caption.startswith("Move"):
            lines = [("", f"Move {number.replace('none', '0')} squares", closes)]
        elif caption:
            value = f"({base}) + {number.lstrip('+')}" if base else number
            lines = [("", f"{caption} {value}", closes)]
        if table["shifts"]:
            shift = table["shifts"][column].lstrip("+")
            lines = [*lines, ("", f"Add {shift} to {table['shifted']}", False)]
        return [dict(zip(("when", "then", "closes"), line, strict=True)) for line in lines]

    def _is_column(self, head):
        parts = (part.partition("from ") for part in head.lower().split("; "))
        return any(
            (clubs in ("", "or any club ") or self.club in _names(clubs.strip()))
            and (not places or _takes_in(places, self.lie))
            for clubs, _, places in parts
        )

    def _do(self, action, outcome):
        """Returns whether that settles the matter."""
        first, *rest = action.children or [None]
        match action.data:
            case "penalty" | "relief":
                outcome.strokes += self._value(first) * (1 if action.data == "penalty" else -1)
            case "turn":
                self.values[first[1:-1]] = self._value(rest[0])
            case "raise":
                self.values[rest[0][1:-1]] = self._value(rest[0]) + self._value(first)
            case "lower" | "use":
                for name in rest[0].children if rest else self._paid:
                    self.values[name[1:-1]] = self._value(name) - (
                        self._value(first) if rest else 1
                    )
            case "rethrow":
                for die in first.children:
                    self.values.pop(die[1:-1], None)
            case "throw":
                list(map(self._value, first.children))
            case "aim" if not (outcome.aimed and self.aims_once):
                outcome.aimed = True
                self.choose("aim")
            case "drift":
                outcome.drifts.append((self._value(first), self._way(rest[0])))
            case "chart":
                [chart] = [c for c in self.sheet["charts"] if c["number"] == int(first)]
                return self._read(chart["rows"], outcome)
            case "holed" | "reach":
                outcome.end = _names(rest.pop(0))[0] if action.data == "reach" else None
                outcome.strokes += self._value(first) + sum(map(self._fact, rest))
            case "move":
                outcome.end = {n for n in map(self._value, action.children) if n > 0}
            case "slide":
                outcome.end = ("roll", self._way(first))
            case "ruling":
                outcome.end = str(first)
        return action.data in ("holed", "reach", "move", "slide", "ruling")

    def _way(self, way):
        """A point of the compass, or a number of turns to the right."""
        if isinstance(way, Token):
            return str(way) if way.type == "COMPASS" else self._value(way).replace(" ", "-")
        if way.data == "side":
            return 1 if way.children[0] == "right" else -1
        return sum(map(self._value, way.children)) * (-1 if way.data == "left" else 1)

    def _fits(self, when, done):
        self._done = done
        return when in ("", "Otherwise") or self._value(self._parse(when[3:], "when"))

    def _fact(self, token):
        if has := re.fullmatch(r"\[the hole has (no )?(?:an? )?(.*)\]", token):
            return (has[2] in self.card["has"]) != bool(has[1])
        if both := re.fullmatch(r"\[you play (the .*) (from .*)\]", token):
            return all(self._fact(f"[you play {part}]") for part in both.groups())
        denied, how, names = re.fullmatch(
            r"\[you (do not )?play (from |off |)(.*)\]", token
        ).groups()
        mine = {"from ": self.lie, "off ": self.card["tee"], "": self.club}[how]
        return (mine in _names(names.removesuffix(" tees"))) != bool(denied)

    def _value(self, node):
        if isinstance(node, Token):
            if node.type == "DIE":
                if node[1:-1] not in self.values:
                    self.values[node[1:-1]] = self.show(node[1:-1])
                return self.values[node[1:-1]]
            if node.type == "NUMBER_ON_CARD":
                return self.card[str(node)]
            return node[1:-1] if node.type == "FACE" else int(node.replace("−", "-"))
        values = map(self._value, node.children)
        match node.data:
            case "when" | "all" | "any":
                return any(values) if node.data == "any" else all(values)
            case "fact":
                return self._fact(node.children[0])
            case "unless":
                return self._done.isdisjoint(values)
            case "payable":
                self._paid = node.children[0].children
                return min(map(self._value, self._paid)) > 0
            case "among" | "outside":
                left = next(values)
                found = any(left in v if isinstance(v, range) else left == v for v in values)
                return found == (node.data == "among")
        return _SUMS[node.data](*values)
