"""An AND/OR graph with no cycle, held as arrays: the strokes from every square at once."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.board.arrays import Floats, Ints, Mask, first_true
from golfc.budget import Budget

T = TypeVar("T", bound=Hashable)

# The leaf for a move that is not legal.
ILLEGAL = -1
# Edges fill memory as well as taking time.
_STEPS_AN_EDGE = 20


class Nodes(NamedTuple):
    """An array of nodes, and a bound on the edges from any of them to a leaf."""

    ids: Ints
    height: int = 0


class Block(NamedTuple):
    """Nodes of one kind: `chance`, with `chances`, or a choice. Each has a column of children."""

    kind: str
    chances: tuple[float, ...]
    children: Ints
    height: int

    def below(self, by_node: NDArray[Any]) -> NDArray[Any]:
        # Every index is in range, and clipping is quicker than checking that.
        return by_node.take(self.children, mode="clip")


class GraphBuilder(Generic[T]):
    """Inner nodes count up from 0. A leaf is negative, and stands for an outcome on a square."""

    def __init__(self, squares: int, work: Budget) -> None:
        self.squares, self.work = squares, work
        self.blocks: list[Block] = []
        self.count = 0
        self.outcomes: dict[T, int] = {}

    def leaves(self, outcome: T, squares: Ints) -> Nodes:
        return Nodes(self.first_leaf(outcome) - squares)

    def first_leaf(self, outcome: T) -> int:
        return ILLEGAL - 1 - self.squares * self.outcomes.setdefault(outcome, len(self.outcomes))

    def add(self, kind: str, children: Sequence[Nodes], chances: tuple[float, ...] = ()) -> Nodes:
        """A node for each entry of the children's arrays, which are of one shape."""
        if len(children) == 1:
            return children[0]
        stacked = np.array([child.ids for child in children])
        return self.add_block(kind, stacked, max(child.height for child in children), chances)

    def add_block(
        self, kind: str, children: Ints, below: int, chances: tuple[float, ...] = ()
    ) -> Nodes:
        if len(children) == 1:
            return Nodes(children[0], below)
        first, self.count = self.count, self.count + children.size // len(children)
        self.work.spend(_STEPS_AN_EDGE * children.size)
        self.blocks.append(Block(kind, chances, children.reshape(len(children), -1), below + 1))
        return Nodes(np.arange(first, self.count).reshape(children.shape[1:]), below + 1)


class Graph:
    """A finished graph. Node 0 is the illegal move, then come the leaves, then the inner nodes.

    Blocks that are alike are joined, and each comes after all those that it leads to.
    """

    def __init__(self, built: GraphBuilder[T], roots: Ints) -> None:
        # Shifted by this, every id is an index.
        self._shift = shift = 1 + built.squares * len(built.outcomes)
        alike: dict[Hashable, list[tuple[int, Block]]] = {}
        used, first = np.zeros(shift + built.count, bool), shift
        used[roots + shift] = True
        for block in built.blocks:
            key = (block.height, block.kind, block.chances, len(block.children))
            alike.setdefault(key, []).append((first, block))
            first += block.children.shape[1]
        groups = [alike[key] for key in sorted(alike)]  # type: ignore[type-var]
        joined = [np.concatenate([block.children for _, block in group], 1) for group in groups]
        for children in joined:
            children += shift
            used[children] = True
        used[shift + ILLEGAL] = True
        leaves = np.flatnonzero(used[:shift])[::-1]
        # For each leaf but the illegal one.
        self.outcome, self.square = np.divmod(shift + ILLEGAL - 1 - leaves[1:], built.squares)
        self.leaves = len(leaves)
        was = [np.arange(at, at + b.children.shape[1]) for group in groups for at, b in group]
        order = np.concatenate([leaves, *was])
        self.size = len(order)
        number = np.zeros(len(used), np.intp)
        number[order] = np.arange(self.size)
        self._number = number.astype(np.int32)
        self.roots: Ints = number.take(roots + shift)
        self.blocks: list[tuple[slice, Block]] = []
        first = self.leaves
        for group, children in zip(groups, joined, strict=True):
            run = slice(first, first := first + children.shape[1])
            numbered = number.take(children, mode="clip")
            self.blocks.append((run, group[0][1]._replace(children=numbered)))
        self.edges = sum(children.size for children in joined)

    def node(self, id: int) -> int:
        """The number here of a node of the builder's."""
        return int(self._number.item(id + self._shift))

    def backup(self, leaves: Floats, picks: Ints | None = None) -> Floats:
        """Every node's value, from the leaves'. A choice is the least, unless it has a pick."""
        values = np.empty(self.size)
        values[: self.leaves] = leaves
        for run, block in self.blocks:
            if block.chances:
                np.dot(block.chances, block.below(values), out=values[run])
            elif picks is not None and picks[run.start] >= 0:
                values[run] = values.take(_picked(block, picks[run]))
            else:
                block.below(values).min(axis=0, out=values[run])
        return values

    def pick(self, values: Floats, tie: float, picks: Ints | None = None, *kinds: str) -> Ints:
        """For each choice of these kinds, or of any: the first option that ties with the least."""
        picks = np.full(self.size, -1, np.int32) if picks is None else picks
        for run, block in self.blocks:
            if not block.chances and (block.kind in kinds or not kinds):
                options = block.below(values)
                ties = options <= options.min(axis=0) + tie
                # Where all are infinite, the move must still be a legal one.
                picks[run] = first_true(ties & (block.children > 0))
        return picks

    def ways(self, safe: Mask, good: Mask) -> Mask:
        """The nodes with a play that keeps to `safe` leaves, and has a chance of a `good` one."""
        # 0 is unsafe, 1 safe, and 2 safe with a chance.
        grade = np.empty(self.size, np.int8)
        grade[: self.leaves] = safe * (1 + good)
        for run, block in self.blocks:
            below = block.below(grade)
            grade[run] = below.max(axis=0) * (below.min(axis=0) > 0 if block.chances else 1)
        return np.asarray(grade == 2)

    def spread(self, fresh: Mask, seen: Mask) -> Mask:
        """Marks as `seen` all that the `fresh` nodes lead to, and returns the new leaves."""
        for run, block in reversed(self.blocks):
            if len(columns := np.flatnonzero(fresh[run] & ~seen[run])):
                fresh[block.children.take(columns, axis=1)] = True
        new = fresh[: self.leaves] & ~seen[: self.leaves]
        seen |= fresh
        return new

    def follow(self, picks: Ints, starts: Ints, work: Budget) -> tuple[Ints, Ints, Floats]:
        """Where the picks lead from some nodes: which start, which leaf, and with what chance."""
        # The leaf or chance node that each node comes to.
        comes_to = np.arange(self.size)
        for run, block in self.blocks:
            if not block.chances:
                comes_to[run] = comes_to.take(_picked(block, picks[run]))
        source, node, chance = np.arange(len(starts)), comes_to[starts], np.ones(len(starts))
        for run, block in self._chances_downward():
            if not (here := (node >= run.start) & (node < run.stop)).any():
                continue
            sources, nodes, chances = _merged(source[here], node[here], chance[here], self.size)
            work.spend(20 * len(nodes) * len(block.chances) + len(node), 4)
            below = comes_to.take(block.children.take(nodes - run.start, axis=1))
            source = np.concatenate([source[~here], *[sources] * len(below)])
            node = np.concatenate([node[~here], *below])
            chance = np.concatenate([chance[~here], *np.outer(block.chances, chances)])
        return _merged(source, node, chance, self.size)

    def _chances_downward(self) -> Iterator[tuple[slice, Block]]:
        return ((run, block) for run, block in reversed(self.blocks) if block.chances)


def _picked(block: Block, picks: Ints) -> Ints:
    return block.children[picks, np.arange(len(picks))]


def _merged(source: Ints, node: Ints, chance: Floats, size: int) -> tuple[Ints, Ints, Floats]:
    """In order of source, with one entry for each pair."""
    keys = source * size + node
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    source, node = np.divmod(keys[firsts], size)
    return source, node, np.add.reduceat(chance[order], firsts)
