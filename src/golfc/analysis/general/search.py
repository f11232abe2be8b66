"""Expectimax over one stroke's tree, for hints and for play among other balls."""

from collections.abc import Callable, Hashable

from golfc.rules.stroke import Chance, Choice, Done, Node, Option


def taking(choice: Choice, option: Option) -> Node:
    return choice.then(option)  # type: ignore[arg-type]


def onward(choice: Choice) -> list[Node]:
    return [taking(choice, option) for option in choice.options]


def option_values(choice: Choice, worth: Callable[[Done], float]) -> list[float]:
    """The lowest mean `worth` that can be had after each option."""
    known: dict[Hashable, float] = {}

    def value(node: Node) -> float:
        if isinstance(node, Done):
            return worth(node)
        if not isinstance(node, Chance):
            return min(map(value, onward(node)))
        if (key := node.key) not in known:
            weighted = [weight * value(node.then(face)) for face, weight in node.weights.items()]
            known[key] = sum(weighted) / sum(node.weights.values())
        return known[key]

    return [value(node) for node in onward(choice)]
