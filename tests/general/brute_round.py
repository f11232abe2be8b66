"""Best play over a round of `brute_force` strokes: by recursion with dice, by sweeps on a board."""

from collections import Counter
from functools import cache
from itertools import product
from math import floor, inf, prod

from tests.general.brute_force import Ball, End, Setting, Stroke, odds_of

TIE = 1e-7


def ends(tree):
    return {tree} if isinstance(tree, End) else set().union(*map(ends, tree.branches))


def best(tree, worth):
    """The value of a tree, and the chance of each end when it is played for that value."""
    if isinstance(tree, End):
        return worth(tree), [(tree, 1)]
    found = [best(branch, worth) for branch in tree.branches]
    if not tree.odds:
        least = min(value for value, _ in found)
        return next(each for each in found if each[0] - least <= TIE or least == inf)
    found = list(zip(tree.odds, found, strict=True))
    law = [(end, odds * chance) for odds, (_, law) in found for end, chance in law]
    return sum(odds * value for odds, (value, _) in found), law


def lowest(tree, worth):
    if isinstance(tree, End):
        return worth(tree)
    values = [lowest(branch, worth) for branch in tree.branches]
    if not tree.odds:
        return min(values)
    return sum(float(odds) * value for odds, value in zip(tree.odds, values, strict=True))


def can_reach(tree, goal, safe):
    """Whether it can be played so as surely to end in `safe`, and perhaps in `goal`."""
    if isinstance(tree, End):
        return goal(tree)
    if tree.odds and lowest(tree, lambda end: not safe(end)):
        return False
    return any(can_reach(branch, goal, safe) for branch in tree.branches)


class BruteRound:
    def __init__(self, course, tee=None, golfer=None):
        tee, golfer = tee or course.tee_sets[0], golfer or next(iter(course.golfers), None)
        self.holes = [Setting(course, hole, tee, golfer) for hole in course.holes]
        self.tree = cache(lambda place, ball: self.holes[place].tree(ball))
        self.value, self.values = cache(self.value), {}
        self.on_board, first = course.on_board, self.holes[0]
        start = [[((n, c.start), 1)] for n, c in first.counters.items() if c.per_round]
        for name, die in first.dice.items():
            if die.per_round:
                start.append([((name, face), odds) for face, odds in odds_of(die).items()])
        self.openings = {
            frozenset(item for item, _ in each): prod(odds for _, odds in each)
            for each in product(*start)
        }

    def tee(self, place, carried):
        hole = self.holes[place]
        return Stroke(hole, Ball(hole.tee, None, carried)).end(hole.tee).ball

    def carried(self, place, ball, score):
        stroke = Stroke(self.holes[place], ball)
        stroke.facts["score"] = score
        stroke.read("after", "hole")
        return frozenset(item for item in stroke.shown.items() if item[0] in stroke.hole.kept)

    def limit(self, place):
        hole = self.holes[place]
        return Stroke(hole, Ball(hole.tee, None, ())).value(hole.pick_up) if hole.pick_up else inf

    def rest(self, place, carried):
        """The mean of the holes after this one."""
        if place + 1 == len(self.holes):
            return 0
        ball = self.tee(place + 1, carried)
        return self.sweep(place + 1, ball) if self.on_board else self.value(place + 1, ball, 0)[0]

    def value(self, place, ball, taken):
        """What `best` gives. With dice it counts the strokes taken, and on a board it does not."""
        if self.on_board:
            self.sweep(place, ball)
            return best(self.tree(place, ball), lambda end: end.cost + self.values[place, end.ball])

        def worth(end):
            score = min(taken + end.cost, self.limit(place))
            if end.ball.at and score < self.limit(place):
                return self.value(place, end.ball, score)[0]
            return score + self.rest(place, self.carried(place, end.ball, score))

        return best(self.tree(place, ball), worth)

    def sweep(self, place, start):
        """The value of a ball on a board, found with that of every ball that it can lead to."""
        values, trees, waiting = self.values, {}, [start]
        for ball in waiting:
            if (place, ball) in values or ball in trees:
                continue
            if ball.at:
                trees[ball] = self.tree(place, ball)
                waiting += sorted({end.ball for end in ends(trees[ball])}, key=repr)
            else:
                values[place, ball] = self.rest(place, self.carried(place, ball, 0))
        known = {ball for ball in waiting if values.get((place, ball), inf) < inf}
        safe, sure = None, known | set(trees)
        while safe != sure:
            safe, sure, count = sure, set(known), -1
            while count < len(sure):
                count = len(sure)
                tests = [lambda end, balls=balls: end.ball in balls for balls in (sure, safe)]
                sure |= {ball for ball in safe - sure if can_reach(trees[ball], *tests)}
        values |= {(place, ball): 0 if ball in sure else inf for ball in trees}
        change = 1
        while change > 1e-11:
            change = 0
            for ball in [ball for ball in reversed(trees) if ball in sure]:
                value = lowest(trees[ball], lambda end: end.cost + values[place, end.ball])
                change, values[place, ball] = max(change, value - values[place, ball]), value
        return values[place, start]

    def play(self, place, carried, limit):
        """The chance of each score on a hole, together with what is carried to the next."""
        playing, done = {(self.tee(place, carried), 0): 1.0 if self.on_board else 1}, Counter()
        while sum(playing.values()) > 1e-12 * self.on_board:
            before, playing = playing, Counter()
            for (ball, taken), chance in before.items():
                for end, odds in self.value(place, ball, 0 if self.on_board else taken)[1]:
                    score = min(taken + end.cost, limit)
                    if end.ball.at and score < limit:
                        playing[end.ball, score] += chance * odds
                    else:
                        done[score, self.carried(place, end.ball, score)] += chance * odds
        return done

    def scores(self, picking_up=True):
        """The distribution of each hole's score, and then of the round's."""
        found, rounds = [], {(carried, 0): odds for carried, odds in self.openings.items()}
        for place in range(len(self.holes)):
            limit = self.limit(place) if picking_up else inf
            laws = {c: self.play(place, c, limit) for c in {carried for carried, _ in rounds}}
            before, rounds, scores = rounds, Counter(), Counter()
            for (carried, total), chance in before.items():
                for (score, left), odds in laws[carried].items():
                    scores[score] += chance * odds
                    rounds[left, total + score] += chance * odds
            found.append(scores)
        totals = Counter()
        for (_, total), chance in rounds.items():
            totals[total] += chance
        return [*found, totals]

    def derived_pars(self):
        return [floor(mean(scores) + 0.5 + 1e-9) for scores in self.scores(picking_up=False)[:-1]]


def mean(scores):
    return sum(score * chance for score, chance in scores.items())
