"""Offers: `may` lines in a row, asked as one question with the move or aim that follows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfc.english import listed
from golfc.play.needs import Decided, NeedAim, NeedMay, NeedMove, Play
from golfc.rules.stroke import AimChoice, MayChoice, MoveChoice, Node
from golfc.terminal.play.answers import NO, YES, AmbiguousError, SlipError, pick, tidy


@dataclass(frozen=True)
class Offers:
    """No die is thrown between them, so to see them all at once gives nothing away."""

    mays: tuple[NeedMay, ...]
    # Where the stroke gets to if all are declined, and the need there if it is asked with them.
    declined: Node
    then: NeedMove | NeedAim | None

    @classmethod
    def at(cls, need: NeedMay) -> "Offers":
        """Only a line with a label of its own can be told apart from the others."""
        turn, mays, node = need.turn, [need], need.node.then(False)
        if not (labels := {tidy(need.label or "")} - {""}):
            return cls((need,), node, None)
        while isinstance(node, MayChoice):
            if (label := tidy((may := NeedMay(turn, node)).label or "")) in {"", *labels}:
                break
            labels.add(label)
            mays.append(may)
            node = node.then(False)
        if isinstance(node, MoveChoice) and not node.stroke.aim:
            return cls(tuple(mays), node, NeedMove(turn, node))
        return cls(tuple(mays), node, NeedAim(turn, node) if isinstance(node, AimChoice) else None)

    @property
    def labels(self) -> list[str]:
        return [may.label for may in self.mays if may.label]

    @property
    def spellings(self) -> dict[int, Sequence[str]]:
        return {place: (label,) for place, label in enumerate(self.labels)}

    def taking(self, place: int | None) -> list[Play]:
        """Declines those before it, or with None all of them."""
        if place is None:
            return [Decided(take=False)] * len(self.mays)
        return [*[Decided(take=False)] * place, Decided(take=True)]

    def yes_or_no(self, text: str) -> list[Play] | None:
        if text in NO or (not text and self.then is None):
            return self.taking(None)
        if text in YES and len(self.mays) > 1:
            raise AmbiguousError(f"That could be {listed(self.labels, 'or')}. Type its name.")
        return self.taking(0) if text in YES else None

    def by_name(self, text: str) -> list[Play]:
        if (place := pick(text, self.spellings, ())) is None:
            if len(self.mays) == 1:
                raise SlipError("Type y to take it, or n to play on. `help` lists the commands.")
            raise SlipError(f"Type {listed(self.labels, 'or')}, or n to play on.")
        return self.taking(place)
