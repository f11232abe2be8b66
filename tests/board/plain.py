"""Boards solved the slow, obvious way: square by square, from `BoardRules.shots`."""

from collections import defaultdict
from math import inf, isinf

import numpy as np

from golfc.rules.dice import weights_of
from golfc.rules.flowchart import read
from golfc.rules.geometry import COMPASS

TIE = 1e-7
HOLED = "holed"


class NeedsThrowError(Exception):
    pass


def throws_of(chart, faces=(), chance=1.0):
    """Every (reading, chance), found by trying each face of each die as it is asked for."""
    given = iter(faces)

    def throw(die):
        if (face := next(given, None)) is None:
            raise NeedsThrowError(die)
        return face

    try:
        return [(read(chart, throw), chance)]
    except NeedsThrowError as error:
        weights = weights_of(error.args[0])
    total = sum(weights.values())
    return [
        found
        for face, weight in weights.items()
        for found in throws_of(chart, (*faces, face), chance * weight / total)
    ]


class Plain:
    """A state is (square, kept club). `options[state][club]` lists (chance, reading, moves)."""

    def __init__(self, board):
        self.board, self.start = board, (board.tee, None)
        self.options, self._throws, self._shots = {}, {}, {}
        waiting = [self.start]
        while waiting:
            if (state := waiting.pop()) != HOLED and state not in self.options:
                self.options[state] = {
                    club: self._play(state, club) for club in board.clubs_at(*state)
                }
                waiting += self.successors(state)
        self.values = self._solve()

    def successors(self, state):
        throws = [throw for throws in self.options[state].values() for throw in throws]
        return {after for _, _, moves in throws for _, _, after in moves}

    def _play(self, state, club):
        square, kept = state
        key = (self.board.terrain(square), club)
        if key not in self._throws:
            self._throws[key] = throws_of(self.board.swing(*key))
        kept = self.board.kept_club(square, club, kept)
        found = []
        for reading, chance in self._throws[key]:
            if (aim := (square, club, reading.distances)) not in self._shots:
                self._shots[aim] = list(self.board.shots(*aim))
            cost = 1 + reading.added
            moves = [
                (
                    shot,
                    cost + shot.penalty + shot.putts,
                    HOLED if shot.holed else (shot.rests, kept),
                )
                for shot in self._shots[aim]
            ]
            found.append((chance, reading, moves or [(None, cost, (square, kept))]))
        return found

    def hopeful(self, safe=None):
        """The states with a way to the cup that never risks leaving `safe`, each with its play."""
        plays = {HOLED: None}
        while True:
            fresh = {}
            for state in self.options.keys() - plays.keys():
                for throws in self.options[state].values():
                    play = [
                        (
                            chance,
                            reading,
                            max(moves, key=lambda m: (m[2] in plays, m[2] in (safe or ()))),
                        )
                        for chance, reading, moves in throws
                    ]
                    ends = [move[2] for _, _, move in play]
                    if any(end in plays for end in ends) and (not safe or safe.issuperset(ends)):
                        fresh[state] = play
            if not (fresh := {s: play for s, play in fresh.items() if not safe or s in safe}):
                return plays
            plays |= fresh

    def _solve(self):
        safe = {*self.options, HOLED}
        while len(plays := self.hopeful(safe)) < len(safe):
            safe = set(plays)
        del plays[HOLED]
        while True:
            self.values = dict.fromkeys(self.options, inf) | {HOLED: 0.0} | worth_of(plays)
            better = {state: self.best_play(state, 0)[1] for state in plays}
            better = {s: p for s, p in better.items() if self._worth(p) < self.values[s] - 1e-11}
            if not better:
                return self.values
            plays |= better

    def _worth(self, play):
        return sum(chance * (cost + self.values[after]) for chance, _, (_, cost, after) in play)

    def best_play(self, state, tie=TIE):
        """The club, and for each throw (chance, reading, move)."""

        def first_best(choices, score):
            scores = [score(choice) for choice in choices]
            return next(c for c, s in zip(choices, scores, strict=True) if s <= min(scores) + tie)

        plays = [
            (
                club,
                [(p, r, first_best(ms, lambda m: m[1] + self.values[m[2]])) for p, r, ms in throws],
            )
            for club, throws in self.options[state].items()
        ]
        return first_best(plays, lambda play: self._worth(play[1]))

    def is_certain(self, state):
        return not isinf(self.values[state])


def worth_of(plays):
    number = {state: i for i, state in enumerate(plays)}
    matrix, costs = np.eye(len(plays)), np.zeros(len(plays))
    for state, play in plays.items():
        for chance, _, (_, cost, after) in play:
            costs[number[state]] += chance * cost
            if after != HOLED:
                matrix[number[state], number[after]] -= chance
    return dict(zip(plays, np.linalg.solve(matrix, costs), strict=True))


def follow(start, play_of, strokes, lines=()):
    """The chance of each score under `strokes`, and of meeting one of `lines` on the way."""
    scores, met, plays = defaultdict(float), 0.0, {}
    waiting = defaultdict(lambda: defaultdict(float), {0: {(start, False): 1.0}})
    for played in range(strokes):
        for (state, has_met), weight in waiting.pop(played, {}).items():
            if state not in plays:
                plays[state] = play_of(state)
            for chance, reading, (shot, cost, after) in plays[state]:
                applied = (
                    [*reading.lines, *(line for _, line in shot.lines)] if shot else reading.lines
                )
                meets = any(line in lines for line in applied)
                met += weight * chance * (meets and not has_met)
                if after != HOLED:
                    waiting[played + cost][after, has_met or meets] += weight * chance
                elif played + cost < strokes:
                    scores[played + cost] += weight * chance
    return scores, met


class PlainCasual:
    """The casual player, as docs/boards.md defines it."""

    def __init__(self, plain, lies):
        self.plain, self.board = plain, plain.board
        board = self.board

        def is_obstacle(square):
            return all(
                any(
                    board.effect("over", board.terrain(square), lie, club).closing.action.do
                    != "play on"
                    for lie in lies
                )
                for club in board.clubs
            )

        self.path, front = {board.cup: 0}, [board.cup]
        for square in front:
            for down, across in map(COMPASS.get, board.directions):
                near = (square[0] + down, square[1] + across)
                if near in board.grid and near not in self.path:
                    self.path[near] = self.path[square] + 1
                    front += [] if is_obstacle(near) else [near]

    def _offsets(self, square):
        return [abs(own - cup) for own, cup in zip(square, self.board.cup, strict=True)]

    def move_key(self, move):
        shot = move[0]
        if shot is None or shot.holed:
            return (shot.penalty, -1, shot.putts) if shot else ()
        straight = sum(offset**2 for offset in self._offsets(shot.rests))
        return shot.penalty, self.path.get(shot.rests, inf), straight

    def _steps(self, state):
        if state == HOLED:
            return 0
        return self.path.get(state[0], 20_000 + max(self._offsets(state[0])))

    def play(self, state):
        """The club and its play, or None if no club may be picked."""

        def score(play):
            if state[0] in self.board.green:
                return sum(p * max(reading.distances, default=0) for p, reading, _ in play)
            return sum(p * self._steps(move[2]) for p, _, move in play)

        plays = {
            club: [(p, reading, min(moves, key=self.move_key)) for p, reading, moves in throws]
            for club, throws in self.plain.options[state].items()
        }
        best = min(map(score, plays.values()), default=0)
        return next(((c, play) for c, play in plays.items() if score(play) <= best + TIE), None)
