"""A player who knows only what the rules sheet says: it reads the English, not the model."""

import operator
import re
from functools import cache

from lark import Lark, Token

GRAMMAR = r"""
when: item | item (_AND item)+ -> all | item (_OR item)+ -> any
?item: "(" when ")"
    | sum "is" "less than" sum -> lt | sum "is" "more than" sum -> gt
    | sum "is" sum "or less" -> le | sum "is" sum "or more" -> ge
    | sum "is" value (("," value)* "or" value)? -> among
    | sum "is" "not" value -> outside
    | sum "is" "neither" value ("," value)* "nor" value -> outside
?value: sum | FACE | sum "to" sum -> span
?sum: chain
    | "the difference between" atom "and" atom -> gap
    | atom "without its sign" -> abs
    | ("the lower of" | "the lowest of") atom ("," atom)* "and" atom -> min
    | ("the higher of" | "the highest of") atom ("," atom)* "and" atom -> max
    | "−" DIE -> neg | "−" "(" sum ")" -> neg
?chain: product | chain "+" product -> add | chain "− " product -> sub
?product: atom | product "×" atom -> mul
?atom: NUMBER | DIE | "(" sum ")"

then: action (("," | ", then") action)* ", and read on"?
?action: "add nothing" -> nothing | "add" count -> penalty | "take off" count -> relief
    | DIE "counts as" (sum | FACE) -> turn
    | "throw" DIE (("," DIE)* "and" DIE)? "again" -> rethrow
    | "hole out in" count -> holed
    | count "to" PLACE -> reach | "count" count ", and play from" PLACE "again" -> reach
    | "skip to line" NUMBER -> skip
    | "move" count -> move | "move" NUMBER ("," NUMBER)* "or" NUMBER _UNIT -> move
    | "move your choice of" sum (", or" sum)+ -> move
?count: atom _UNIT | "as many" _UNIT "as" DIE "shows"

_AND: /,? ?and/
_OR: /,? ?or/
_UNIT: /(stroke|putt|square)s?/
PLACE: /the [a-z ]+?(?= again|$)|“[^”]+”/
NUMBER: /−?\d+/
DIE: /[A-Z][a-z]*/
FACE: /<[^>]+>/
%ignore " "
"""
_PARSER = Lark(GRAMMAR, start=["when", "then"])
_SUMS = {
    **{name: getattr(operator, name) for name in ("lt", "gt", "le", "ge", "add", "sub", "mul")},
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "gap": lambda a, b: abs(a - b),
    "span": lambda low, high: range(low, high + 1),
}


@cache
def _parsed(text, start, faces, dice):
    text = re.sub(r"\xa0[⚀-⚅]+| \(via [^)]+\)", "", text)
    if faces:
        words = "|".join(map(re.escape, sorted(faces, key=len, reverse=True)))
        text = re.sub(
            rf"(?:(?<=is )|(?<=or )|(?<=, )|(?<=not )|(?<=as )|(?<=her ))({words})\b", r"<\1>", text
        )
    if start == "then" and text.split()[0] not in dice:
        text = text[0].lower() + text[1:]
    return _PARSER.parse(text, start=start)


@cache
def covers(where, number, tee):
    """Whether words such as `Holes 1 to 3 and 7; hole 5 from the red tees` take in a hole."""
    if where.lower() in ("", "every hole", "other holes"):
        return True
    for part in where.split("; "):
        holes, _, tees = part.partition(" from the ")
        spans = re.findall(r"(\d+)(?: to (\d+))?", holes)
        listed = any(int(low) <= number <= int(high or low) for low, high in spans)
        if listed and (not tees or tee.replace("-", " ") in tees):
            return True
    return False


def _names(words):
    return [re.sub(r"^the |[“”]", "", name) for name in re.split(r", | or ", words)]


class Follower:
    """Plays one hole. `show(die)` gives the face thrown, in the words of the dice key."""

    def __init__(self, sheet, number, tee):
        self.sheet, self.number, self.tee = sheet, number, tee
        key = [die for die in sheet["dice"] if covers(die["where"], number, tee)]
        self.dice = frozenset(die["name"] for die in key)
        faces = {face for die in key for _, row in die["rows"] for face in row}
        self.faces = frozenset(face for face in faces if not re.fullmatch(r"−?\d+", face))
        throwing = next(text for topic, _, text in sheet["steps"] if topic == "Throw")
        kept = re.search(r"Throw (.*) once for the hole", throwing)
        self.kept = set(re.split(", | and ", kept[1])) if kept else set()
        self.chart = cache(self._chart)

    def _chart(self, lie, club=None):
        found = []
        for chart in self.sheet["charts"]:
            places, _, clubs = chart["title"].removeprefix("From ").partition(", with the ")
            if (
                covers(chart["where"], self.number, self.tee)
                and (places == "anywhere" or lie in _names(places))
                and (not clubs or club in _names(clubs))
            ):
                found.append(chart)
        assert len(found) <= 1
        return found[0] if found else None

    def stroke(self, chart, showing, show):
        """The strokes counted, and the next lie, None if holed, or a set of distances."""
        self.showing, self.show = showing, show
        if "grid" in chart:
            row, column = (
                [face.split("\xa0")[0] for face in faces].index(str(self._die(die)))
                for die, faces in zip(chart["dice"], chart["faces"], strict=True)
            )
            lie, strokes, _ = chart["grid"][row][column]
            return int(strokes), None if lie == "Holed" else lie.lower()
        strokes, applied, start = 0, set(), 1
        for number, line in enumerate(chart["lines"], 1):
            if number < start or not self._fits(line["when"], applied):
                continue
            applied.add(number)
            then = next(
                a["then"] for a in line["answers"] if covers(a["where"], self.number, self.tee)
            )
            for action in _parsed(then, "then", self.faces, self.dice).children:
                first, *rest = action.children or [None]
                if action.data in ("penalty", "relief"):
                    strokes += self._value(first) * (1 if action.data == "penalty" else -1)
                elif action.data == "turn":
                    showing[str(first)] = self._value(rest[0])
                elif action.data == "rethrow":
                    for die in action.children:
                        showing.pop(str(die), None)
                elif action.data == "skip":
                    start = int(first)
                elif action.data == "move":
                    return strokes, {n for n in map(self._value, action.children) if n > 0}
                elif action.data != "nothing":
                    return strokes + self._value(first), _names(rest[0])[0] if rest else None
            assert "read on" in then or "Skip" in then
        raise AssertionError(f"No line of {chart['title']} fits {showing}")

    def _fits(self, when, applied):
        if when.startswith("Unless"):
            return applied.isdisjoint(map(int, re.findall(r"\d+", when)))
        if when in ("Always", "Otherwise", "Then"):
            return True
        return self._value(_parsed(when.removeprefix("If "), "when", self.faces, self.dice))

    def _die(self, name):
        if name not in self.showing:
            self.showing[name] = self.show(name)
        return self.showing[name]

    def _value(self, node):
        if isinstance(node, Token):
            if node.type == "DIE":
                return self._die(str(node))
            return node[1:-1] if node.type == "FACE" else int(node.replace("−", "-"))
        values = map(self._value, node.children)
        if node.data in ("when", "all", "any"):
            return any(values) if node.data == "any" else all(values)
        if node.data in ("among", "outside"):
            left, *rest = values
            found = any(left in v if isinstance(v, range) else left == v for v in rest)
            return found == (node.data == "among")
        return _SUMS[node.data](*values)
