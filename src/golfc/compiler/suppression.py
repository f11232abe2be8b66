"""Error suppression: what a syntax error kept out of the model is not also reported as missing."""

from collections.abc import Iterable

from golfc.diagnostics import Fault
from golfc.model import name_key
from golfc.syntax.tree import Statement

# A fault that says something is missing, and the first words or kinds of what could supply it.
_SUPPLIED_BY = {
    "no-holes": {"hole", "holes"},
    "hole-missing": {"hole", "holes"},
    "unknown-hole": {"hole", "holes"},
    "missing-index": {"index"},
    "missing-par": {"par"},
    "missing-tee": {"tee", "map"},
    "missing-green": {"green", "map"},
    "values-per-tee": {"tees"},
    "unknown-tee-set": {"tees"},
    "missing-board": {"board", "map"},
    "unknown-tee": {"tee_marker"},
    "unknown-green": {"green_marker"},
    "empty-map": {"map"},
    "unknown-square": {"terrain", "tee", "green"},
    "par-not-in-game": {"pars"},
    "unknown-club": {"clubs"},
    "no-tee-block": {"from"},
    "rule-misfit": {"die", "counter", "hazards", "greens", "terrain", "clubs", "from"},
}
ABOUT_ONE_HOLE = ("missing-par", "missing-tee", "missing-green")
# Faults that a block, or any statement, of no known kind explains.
_BLOCK_MISSING = ("no-holes", "hole-missing", "unknown-hole", "missing-board", "no-tee-block")
_STATEMENT_MISSING = ("empty-map", "unknown-square", "values-per-tee", "unknown-tee-set")
_ABOUT_A_NAME = ("unknown-", "nothing-to-replace", "not-a-number")


class Unparsed:
    """Some statements that were not read, known only by their words."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.statements = list(statements)
        self.is_vague = any(not statement.kind for statement in self.statements)
        self.has_vague_block = any(s.body is not None and not s.kind for s in self.statements)
        self.words = {s.kind for s in self.statements if s.kind.endswith("_marker")}
        for statement in self.statements:
            # A line declares nothing. The body of a block whose head was salvaged has been read.
            if statement.kind not in ("line", "note", "allow"):
                parts = [statement] if statement.node else statement.walk()
                self.words.update(name_key(t.text) for part in parts for t in part.tokens)

    def has_nameless(self, kind: str) -> bool:
        """Whether a game or rule was lost for want of a name."""
        lost = (statement for statement in self.statements if statement.kind == kind)
        return any(all(token.type != "NAME" for token in each.tokens) for each in lost)

    def may_supply(self, keyword: str) -> bool:
        return keyword in self.words or self.is_vague

    def explains(self, fault: Fault, text: str) -> bool:
        """Whether the fault, which points at this text, might go once these are mended."""
        if self.words & _SUPPLIED_BY.get(fault.code, set()):
            return True
        if self.has_vague_block and fault.code in _BLOCK_MISSING:
            return True
        if self.is_vague and fault.code in _STATEMENT_MISSING:
            return True
        return fault.code.startswith(_ABOUT_A_NAME) and name_key(text) in self.words


def lost(statements: Iterable[Statement]) -> list[Statement]:
    """The damaged statements among these and inside them."""
    found: list[Statement] = []
    for statement in statements:
        if statement.damaged:
            found.append(statement)
        if statement.node and statement.body:
            found += lost(statement.body)
    return found
