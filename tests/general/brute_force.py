"""A second reading of the language, straight from the model. It uses nothing of golfc's own.

A stroke is played from the start with a script of throws and choices. Where the script runs out,
each way of going on is tried, and that makes the stroke's tree.
"""

import operator
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import product

COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
WAYS = {4: COMPASS[::2], 6: [way for way in COMPASS if way not in ("east", "west")], 8: COMPASS}
SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
SUMS |= {"negate": operator.neg, "abs": abs, "min": min, "max": max}
TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TESTS |= {"is": operator.eq, "is not": operator.ne}
READ_ON = ("add", "count as", "rethrow", "throw", "spend", "aim", "drift")

# `at` is a lie, a square, or None once holed. `club` is one that is kept for the hole.
Ball = namedtuple("Ball", "at club lasting")
End = namedtuple("End", "cost ball")
# A throw has `odds`, and a choice has none. Its branches are in the order that settles ties.
Fork = namedtuple("Fork", "odds branches")


class Undecided(Exception):
    """The script has run out, at these options."""


def odds_of(die):
    throws = list(product(die.faces, repeat=die.count))
    faces = Counter(throw[0] if die.count == 1 else sum(throw) for throw in throws)
    return {face: Fraction(ways, len(throws)) for face, ways in faces.items()}


class Setting:
    """A hole, for one tee set and golfer."""

    def __init__(self, course, hole, tee, golfer):
        listed = [rule.name for rule in course.rules if rule.covers(hole.number)]
        names = dict.fromkeys(reversed([*listed, *hole.rules, *filter(None, [golfer])]))
        rules = {rule.name: rule for rule in course.house_rules}
        self.layers = [*(rules[name] for name in names), *course.games]
        self.dice, self.counters = self.declared("dice"), self.declared("counters")
        self.kept = {n: d for n, d in (self.dice | self.counters).items() if d.per_round}
        self.lasting = {n for n, d in (self.dice | self.counters).items() if d.per_hole}
        self.lasting |= set(self.kept)
        self.facts = {"hole": hole.number, "tee": tee}
        self.facts |= {f: course.for_tee(getattr(hole, f), tee) for f in ("par", "yards")}
        listed = {hazard.name for hazard in course.hazards if hazard.covers(hole.number)}
        self.hazards = set(hole.hazards) | (set() if hole.no_hazards else listed)
        self.green, self.pick_up = hole.green, course.pick_up or self.highest("pick_up")
        self.ways, self.tee, self.map = WAYS[self.highest("directions") or 8], "tee", {}
        for board in course.boards:
            if any(green.name == hole.green for green in board.greens):
                self.lay_out(board, course.for_tee(hole.tee, tee))

    def declared(self, kind):
        return {each.name: each for layer in self.layers[::-1] for each in getattr(layer, kind)}

    def highest(self, setting):
        given = [getattr(layer, setting) for layer in self.layers]
        return next((v for v in given if v not in (None, ()) and v is not False), None)

    def lay_out(self, board, tee):
        signs = {(x, y): sign for y, row in enumerate(board.rows) for x, sign in enumerate(row)}
        names = {terrain.character: name for name, terrain in self.declared("terrains").items()}
        names |= {marker.character: "tee" for marker in board.tees}
        self.map = {square: names.get(sign, "other-green") for square, sign in signs.items()}
        where = {sign: square for square, sign in signs.items()}
        self.tee = next(where[each.character] for each in board.tees if each.name == tee)
        self.cup = next(where[each.character] for each in board.greens if each.name == self.green)
        green = [self.cup]
        for square in green:
            self.map[square] = "green"
            beside = [self.step(square, way) for way in WAYS[6 if len(self.ways) == 6 else 4]]
            green += [other for other in beside if signs.get(other) == "g" and other not in green]

    def step(self, square, way):
        (x, y), (east, south) = square, STEPS[COMPASS.index(way)]
        if len(self.ways) == 6 and east:
            south = x % 2 - (south < 0)
        return x + east, y + south

    def turned(self, way, turns):
        return self.ways[(self.ways.index(way) + turns) % len(self.ways)]

    def tree(self, ball, script=()):
        """None stands for a club that is ruled out."""
        try:
            return Stroke(self, ball, script).play()
        except Undecided as undecided:
            options, odds = undecided.args
        branches = tuple(self.tree(ball, (*script, option)) for option in options)
        if script and not any(branches):
            return None
        if odds:
            return Fork(odds, branches) if len(set(branches)) > 1 else branches[0]
        return Fork(None, tuple(dict.fromkeys(filter(None, branches))) or (End(1, ball),))


class Stroke:
    def __init__(self, hole, ball, script=()):
        self.hole, self.ball, self.script = hole, ball, iter(script)
        self.facts = hole.facts | {"lie": hole.map.get(ball.at, ball.at)}
        self.added, self.aim, self.legs, self.looking, self.club = 0, None, [], False, ball.club
        self.shown = {}
        self.shown = {name: self.value(each.start) for name, each in hole.counters.items()}
        self.shown |= dict(ball.lasting)

    def decide(self, options, odds=None):
        for decided in self.script:
            return decided
        raise Undecided(options, odds)

    def value(self, of):
        if isinstance(of, int):
            return of
        if not isinstance(of, str):
            return SUMS[of.op](*[self.value(each) for each in of.of])
        if of in self.hole.dice and of not in self.shown:
            if self.looking:
                raise Undecided
            odds = odds_of(self.hole.dice[of])
            self.shown[of] = self.decide(list(odds), tuple(odds.values()))
        return self.shown[of] if of in self.shown else self.facts[of]

    def opposite(self, left, right):
        """The value of `right`, which beside a named die or fact may be a name of theirs."""
        die = self.hole.dice.get(left)
        if die and die.is_named:
            return right if right in die.faces or right not in self.hole.dice else self.value(right)
        return right if left in ("tee", "lie", "club") else self.value(right)

    def holds(self, when):
        if when.test in ("and", "or"):
            return (all if when.test == "and" else any)(self.holds(each) for each in when.of)
        if when.test == "not":
            return not self.holds(when.of[0])
        if when.test.startswith("has"):
            return when.name in ([self.hole.green] if "green" in when.test else self.hole.hazards)
        left = self.value(when.left)
        if when.test in TESTS:
            return TESTS[when.test](left, self.opposite(when.left, when.right))
        among = [
            range(self.value(each.low), self.value(each.high) + 1)
            if hasattr(each, "low")
            else [self.opposite(when.left, each)]
            for each in when.values
        ]
        return any(left in values for values in among) == (when.test == "in")

    def met(self, when):
        try:
            return when is None or self.holds(when)
        except Undecided:
            if self.looking:
                return False
            raise

    def applies(self, line):
        if not self.met(line.when):
            return False
        if any(self.shown[n] < 1 for a in line.actions if a.do == "spend" for n in a.counters):
            return False
        if line.may and not self.looking:
            for die in [die for a in line.actions if a.do == "rethrow" for die in a.dice]:
                self.value(die)
            return self.decide([False, True])
        return not line.may

    def read(self, trigger, place):
        """The action that closes, if any. The place None is off the map."""
        names = {place, "any"} if place else {"outside"} - set(self.hole.declared("terrains"))
        for block in [block for layer in self.hole.layers for block in layer.blocks]:
            if block.trigger != trigger or not names & set(block.places):
                continue
            applied = False
            for line in block.lines if self.met(block.when) else ():
                if (line.otherwise and applied) or not self.applies(line):
                    continue
                applied = applied or line.when is not None
                for action in line.actions:
                    if action.do not in READ_ON:
                        return action
                    if not self.looking:
                        self.adjust(action)
        return None

    def adjust(self, action):
        if action.do == "add":
            self.added += self.value(action.strokes)
        elif action.do == "count as":
            self.shown[action.die] = self.opposite(action.die, action.value)
        elif action.do == "rethrow":
            self.shown = {n: face for n, face in self.shown.items() if n not in action.dice}
        elif action.do == "throw":
            self.shown |= {die: self.value(die) for die in action.dice}
        elif action.do == "spend":
            self.shown |= {name: self.shown[name] - 1 for name in action.counters}
        elif action.do == "aim":
            self.aim = self.aim or self.decide(self.hole.ways)
        else:
            self.legs.append((self.value(action.squares), self.way(action)))

    def way(self, action):
        """A point of the compass, or a number of turns."""
        return action.direction or self.value(action.die or action.turning)

    def look(self, trigger, square):
        self.looking = True
        action = self.read(trigger, self.hole.map.get(square))
        self.looking = False
        return action.do if action else "play on"

    def end(self, at, strokes=1):
        lasting = frozenset(item for item in self.shown.items() if item[0] in self.hole.lasting)
        return End(strokes + self.added, Ball(at, self.club, lasting))

    def retake(self):
        self.added, self.club = 0, self.ball.club
        return self.end(self.ball.at, 0)

    def play(self):
        hole, clubs = self.hole, self.hole.highest("clubs")
        if clubs and not hole.highest("choose_club_once"):
            self.facts["club"] = self.decide(clubs)
        elif clubs:
            if not self.club and self.facts["lie"] == "green":
                self.club = self.decide(clubs)
            self.facts["club"] = self.club or self.decide(clubs[:1])
        action = self.read("from", self.facts["lie"])
        if action.do == "forbidden":
            return None if clubs and not self.ball.club else End(1, self.ball)
        if action.do == "retake":
            return self.retake()
        if action.do != "move":
            strokes = self.value(action.strokes) - len(set(action.via) - hole.hazards)
            return self.end(getattr(action, "lie", None), strokes)
        distances = sorted({self.value(each) for each in action.distances})
        for move in self.script:
            return self.fly(*move)
        moves = product(distances, [self.aim] if self.aim else hole.ways)
        legal = [move for move in moves if move[0] >= 1 and self.is_legal(self.path(*move))]
        return self.decide(legal) if legal else self.end(self.ball.at)

    def path(self, distance, aim):
        hole, path = self.hole, [self.ball.at]
        for squares, way in [(distance, 0), *self.legs]:
            way = hole.turned(aim, way) if isinstance(way, int) else way
            way = way if squares > 0 else COMPASS[COMPASS.index(way) - 4]
            for _ in range(abs(squares)):
                path.append(hole.step(path[-1], way))
        first = max(1, len(path) - 1 - (hole.highest("cup_catches") or 0))
        return path[1 : path.index(hole.cup, first) + 1 if hole.cup in path[first:] else None]

    def is_legal(self, path):
        *passed, last = path
        landing = "play on" if last == self.hole.cup else self.look("onto", last)
        if last not in self.hole.map and landing in ("forbidden", "play on"):
            return False
        looks = [*(self.look("over", square) for square in passed), landing]
        return next((found for found in looks if found != "play on"), None) != "forbidden"

    def fly(self, distance, aim):
        hole, (*passed, at), rolled = self.hole, self.path(distance, aim), []
        for count, square in enumerate(passed):
            action = self.read("over", hole.map.get(square))
            if action and action.do != "play on":
                return self.stop(action, passed[:count])
        while at != hole.cup:
            action = self.read("onto", hole.map.get(at))
            if action and action.do not in ("play on", "slide"):
                return self.stop(action, passed + rolled)
            rolled.append(at)
            to = at
            if action and action.do == "slide":
                way = self.way(action)
                to = hole.step(at, hole.turned(aim, way) if isinstance(way, int) else way)
            barred = to != hole.cup and self.look("onto", to) == "forbidden"
            if barred or to in rolled or to not in hole.map:
                return self.end(at if at in hole.map else self.ball.at)
            at = to
        return self.end(None)

    def stop(self, action, behind):
        if action.do == "retake":
            return self.retake()
        if action.do == "hole out":
            return self.end(None, 1 + self.value(action.strokes))
        for square in behind[::-1] if action.do == "drop back" else ():
            on_map = square in self.hole.map and square != self.hole.cup
            if on_map and self.look("onto", square) in ("play on", "slide"):
                return self.end(square)
        return self.end(self.ball.at)
