"""Lowering, from the tree to the model's fields: the parts that courses and layers share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from golfc.budget import Budget, OverBudgetError
from golfc.compiler.source_map import Spanned
from golfc.diagnostics import Diagnostic, Label, Source, Span
from golfc.model import name_key
from golfc.syntax.tree import Node, Statement, Token

Fields = dict[str, Any]

# Each range is within its own limit, but a file has room for a great many.
MOST_EXPANDED = 1_000_000


def expansion_budget() -> Budget:
    """For the values that the ranges in a file and its libraries are written out as."""
    message = f"Written out, the ranges pass the limit of {MOST_EXPANDED:,} values here."
    hint = "Use fewer or smaller dice, and list things on the course, not on every hole."
    return Budget(MOST_EXPANDED, lambda: OverBudgetError("past-limit", message, hint))


class Lowering:
    """Lowers one game, rule or course, and collects what is wrong with it."""

    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self.budget = budget
        self.diagnostics: list[Diagnostic] = []

    def span(self, part: Node | Token) -> Span:
        return Span(self.source, part.start, part.end)

    def head(self, statement: Statement) -> Span:
        return Span(self.source, statement.start, statement.head_end)

    def place(self, value: object, part: Node | Token) -> Spanned:
        return Spanned(value, Span(self.source, part.start, part.end))

    def name(self, token: Token) -> Spanned:
        return self.place(name_key(token.text), token)

    def names(self, node: Node) -> list[Spanned]:
        return [self.name(token) for token in node.tokens("NAME")]

    def markers(self, node: Node) -> list[Spanned]:
        """Its names, among which a digit on a map counts as one."""
        return [self.name(part) for part in node.operands() if isinstance(part, Token)]

    def string(self, node: Node | None) -> Spanned | None:
        strings = node.tokens("STRING") if node else []
        return self.place(strings[0].string, strings[0]) if strings else None

    def expression(self, part: Node | Token, *, as_written: bool = False) -> Spanned:
        if isinstance(part, Token):
            if part.word == "meters" and not as_written:
                return self.place("metres", part)
            return self.name(part) if part.type == "NAME" else self.place(number(part), part)
        values = [self.expression(operand) for operand in part.operands()]
        if part.data == "range":
            return self.place({"low": values[0], "high": values[1]}, part)
        if part.data == "call":
            return self.place({"op": values[0], "of": values[1:]}, part)
        if part.data == "arithmetic":
            return self.place({"op": part.keywords, "of": values}, part)
        if part.keywords != "-":
            return values[0]
        if isinstance(values[0].value, int):
            return self.place(-values[0].value, part)
        return self.place({"op": "negate", "of": values}, part)

    def setting(self, fields: Fields, node: Node) -> None:
        """Lowers a statement that gives one field its value, in any kind of block."""
        key, words = node.data, node.data.replace("_", " ")
        match key:
            case "note":
                self.extend(fields, "notes", [self.string(node)], node)
                return
            case "allow":
                self.extend(fields, key, self.names(node), node)
                return
            case "par" | "pars" | "yards" | "metres" | "index":
                value = self.place([self.expression(each) for each in node.operands()], node)
            case "tee" | "tees" | "clubs" | "golfers":
                value = self.place(self.markers(node), node)
            case "green":
                value = self.markers(node)[0]
            case "directions" | "cup_catches":
                value = self.expression(node.operands()[0])
            case "plays":
                key, words, value = "game", "game", self.names(node)[0]
            case "pick_up":
                words, value = node.keywords, self.expression(node.operands()[0])
            case "choose_club":
                key, words, value = "choose_club_once", node.keywords, self.place(True, node)
            case "ignore_other_balls":
                words, value = node.keywords, self.place(True, node)
            case _:
                raise NotImplementedError(key)
        self.settle(fields, key, value, words)

    def extend(self, fields: Fields, key: str, values: Sequence[object], node: Node) -> None:
        """Adds to a list, which as a whole is placed at the first statement that adds to it."""
        fields.setdefault(key, self.place([], node)).value.extend(values)

    def settle(self, fields: Fields, key: str, value: Spanned, words: str) -> None:
        """Gives a setting that a block may have only once."""
        if key not in fields:
            fields[key] = value
            return
        message = f"`{words}` is given twice in this block."
        first = Label(fields[key].span, "first given here")
        hint = "Keep one of the two."
        if isinstance(value.value, list) and key != "rows":
            hint = f"Keep one of the two, or give all the values in one `{words}`, with commas."
        self.diagnostics.append(
            Diagnostic("set-twice", message, value.span, hint, "given again here", (first,))
        )

    def can_expand(self, values: int, statement: Statement) -> bool:
        """Whether there is room for so many more values. If not, the statement is given up."""
        had_room = self.budget.left >= 0
        try:
            self.budget.spend(values)
        except OverBudgetError as error:
            statement.damaged = True
            if had_room:
                self.diagnostics.append(replace(error.diagnostics[0], span=self.head(statement)))
        return self.budget.left >= 0

    def report(self, code: str, message: str, part: Node | Token, hint: str) -> None:
        self.diagnostics.append(Diagnostic(code, message, self.span(part), hint))


def number(token: Token) -> int:
    return int(token.text.lstrip("0") or "0")
