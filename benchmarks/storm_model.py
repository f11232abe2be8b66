"""A hole as Storm likes it best: roll, then distance, then direction, reachable states only.

The model is written out beforehand and that is not timed, so Storm is spared reading the map and
the rules. Only the moves come from golfc; none of its values do.
"""

from pathlib import Path

import numpy as np

from golfc.analysis.board import BoardHole


class _Model:
    """A state is known by a key, whose order is the one that Storm sweeps fastest."""

    def __init__(self, hole: BoardHole) -> None:
        self.solution, self.ground = hole.solution, hole.space
        self.most = max(len(club.chance) + len(club.distances) for club in self.solution.clubs)
        self.choices: list[tuple[np.ndarray, np.ndarray]] = []
        self.entries: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        self.count = 0

    def key(self, stage, states, club=None, node=0):
        solution = self.solution
        place = (solution.stage_count - stage) * self.ground.count + states.astype(np.int64)
        within = len(solution.clubs) * self.most if club is None else club * self.most + node
        return -(place * (len(solution.clubs) * self.most + 1) + within)

    def add_choices(self, sources, rewards):
        self.choices.append((sources, np.broadcast_to(rewards, sources.shape)))
        self.count += len(sources)
        return np.arange(self.count - len(sources), self.count)

    def add_steps(self, sources, targets, rewards=0.0):
        self.entries.append((self.add_choices(sources, rewards), targets, np.ones(len(sources))))

    def add_rolls(self, stage, after, number, states):
        club = self.solution.clubs[number]
        lies = self.ground.lie[states]
        rows = self.add_choices(self.key(stage, states), club.cost[lies])
        offer, column = np.nonzero(club.chance[:, lies])
        targets = self.key(after, states[column], number, len(club.distances) + offer)
        self.entries.append((rows[column], targets, club.chance[offer, lies[column]]))

    def add_moves(self, stage, number, states):
        club, ground = self.solution.clubs[number], self.ground
        rests = club.rests[:, :, states]
        legal = rests != ground.nowhere
        for offer, distances in enumerate(club.offers.T):
            distances = np.unique(distances)
            thrown = club.chance[offer, ground.lie[states]] > 0
            own = self.key(stage, states, number, len(club.distances) + offer)
            usable = legal[:, distances].any(axis=0) & thrown
            row, column = np.nonzero(usable)
            self.add_steps(own[column], self.key(stage, states[column], number, distances[row]))
            stays = thrown & ~usable.any(axis=0)
            self.add_steps(own[stays], self.key(stage, states[stays]))
        _, distance, column = np.nonzero(legal)
        ends = rests[legal]
        self.add_steps(
            self.key(stage, states[column], number, distance),
            np.where(ends >= ground.holed, 0, self.key(stage, ends)),
            club.added[:, :, states][legal] + np.maximum(ends - ground.holed, 0),
        )


def write_model(hole: BoardHole, path: Path) -> None:
    model, solution, ground = _Model(hole), hole.solution, hole.space
    played: dict[tuple[int, int], np.ndarray] = {}
    for stage, rests in enumerate(hole.reachable.rests):
        for on_green in (False, True):
            for number in solution.clubs_at(stage, on_green):
                allowed = np.isfinite(solution.clubs[number].cost[ground.lie])
                here = rests & (ground.on_green == on_green) & allowed
                after = solution.stage_after(stage, number, on_green)
                model.add_rolls(stage, after, number, np.flatnonzero(here))
                played[after, number] = played.get((after, number), False) | here
    for (stage, number), here in played.items():
        model.add_moves(stage, number, np.flatnonzero(here))
    model.add_steps(np.zeros(1, int), np.zeros(1, int))

    sources, rewards = map(np.concatenate, zip(*model.choices, strict=True))
    rows, targets, chances = map(np.concatenate, zip(*model.entries, strict=True))
    tee = model.key(0, np.array([ground.state_of(hole.board.tee)]))
    save_model(path, sources, rewards, rows, targets, chances, (tee[0], 0))


def save_model(path: Path, sources, rewards, rows, targets, chances, ends) -> None:
    """A choice has a source and a reward, and an entry a choice, a target and a chance."""
    order = np.argsort(sources, kind="stable")
    keys, groups = np.unique(sources[order], return_index=True)
    rows, columns = np.argsort(order)[rows], np.searchsorted(keys, targets)
    entries = np.lexsort((columns, rows))
    np.savez(
        path,
        rows=rows[entries].astype(np.int32),
        columns=columns[entries].astype(np.int32),
        chances=chances[entries],
        groups=groups.astype(np.int32),
        rewards=rewards[order].astype(float),
        ends=np.searchsorted(keys, ends),
    )
