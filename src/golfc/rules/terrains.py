"""What a terrain or a hazard is at heart, going by the words in its name."""

from collections.abc import Iterable

from golfc.model import Direction, Layer, Slide

# Courses are generated from these, so a change here can change what a seed gives.
_KINDS = (
    "rough grass meadow field fescue",
    "fairway lawn apron fringe",
    "slope bank hill mound dune",
    "path road track bridge street",
    "marsh bog swamp reed mud",
    "gorse heather bush bushes scrub whin hedge",
    "rock stone boulder wall cliff",
    "bounds ob oob fence",
    "sand bunker trap beach waste desert",
    "water pond lake river burn stream sea ocean creek ditch brook moat",
    "tree wood forest pine oak copse",
)
_KIND_OF_WORD = {word: words.split()[0] for words in _KINDS for word in words.split()}


def kind_of(name: str) -> str:
    """`water` for `mill-pond`. Empty if it is unknown."""
    words = (form for word in reversed(name.split("-")) for form in (word, word.removesuffix("s")))
    return next((_KIND_OF_WORD[word] for word in words if word in _KIND_OF_WORD), "")


def slides_on(terrain: str, layers: Iterable[Layer]) -> set[Direction]:
    """The ways in which these layers slide a ball on a terrain."""
    blocks = [block for layer in layers for block in layer.blocks if terrain in block.places]
    actions = [line.actions[-1] for block in blocks for line in block.lines]
    return {
        action.direction for action in actions if isinstance(action, Slide) and action.direction
    }
