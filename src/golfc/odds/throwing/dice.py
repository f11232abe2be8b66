"""One die, thrown for many balls at once."""

from functools import cached_property

import numpy as np

from golfc.model import Die
from golfc.odds.weights import Array
from golfc.rules.dice import weights_of

_ONE_BY_ONE = 120


class BulkDie:
    """A throw is given as the place in `results` of what it shows. `2d6` is thrown as two dice."""

    def __init__(self, die: Die) -> None:
        self.die, self.results = die, sorted(weights_of(die))
        # How many equally likely ways there are for it to fall.
        self.ways: int = len(die.faces) ** die.count

    def throw(self, random: np.random.Generator, balls: int) -> Array:
        def faces_up() -> Array:
            return random.integers(len(self.die.faces), size=balls, dtype=np.uint16)

        if self.die.count == 1:
            return self.every_way.take(faces_up())
        faces = np.array(self.die.faces)
        if self.die.count > _ONE_BY_ONE:
            # It is quicker to draw how many of the dice show each face.
            chances = np.full(len(faces), 1 / len(faces))
            sums = random.multinomial(self.die.count, chances, balls) @ faces
        else:
            sums = sum(faces.take(faces_up()) for _ in range(self.die.count))
        return np.asarray(np.searchsorted(self._sums, sums))

    @cached_property
    def every_way(self) -> Array:
        """The result of each way that it can fall."""
        if self.die.count == 1:
            places = {face: place for place, face in enumerate(self.results)}
            return np.array([places[face] for face in self.die.faces])
        sums = faces = np.array(self.die.faces)
        for _ in range(self.die.count - 1):
            sums = np.add.outer(sums, faces).ravel()
        return np.searchsorted(self._sums, sums)

    @cached_property
    def _sums(self) -> Array:
        return np.array(self.results)
