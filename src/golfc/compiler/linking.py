"""Linking: follows the names of games and rules to their definitions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from golfc import limits, shipped
from golfc.compiler.definitions import Definition, Definitions, LayerKind, built_in
from golfc.compiler.source_map import SourceMap, Spanned, plain
from golfc.compiler.suppression import Unparsed
from golfc.compiler.validate.names import quoted
from golfc.diagnostics import Diagnostic, Fault, Fix, Span
from golfc.english import closest
from golfc.model import name_key
from golfc.syntax.words import shown

# Suggestions are slow to find, so they are made for so many names, from among so many.
_MOST_SUGGESTED = 200
_DECLARED_BY = {
    "unknown-hazard": "hazards",
    "unknown-green": "greens",
    "unknown-die": "dice",
    "unknown-name": "dice",
    "unknown-counter": "counters",
}
_MOST_NAMED = 3


@dataclass
class GameChain:
    """A game, the game that it extends, and so on."""

    games: list[Definition] = field(default_factory=list)
    layers: list[Spanned] = field(default_factory=list)
    # A link is missing, so nothing can be said of what names mean.
    is_broken: bool = False


class Linker:
    def __init__(self, definitions: Definitions, unparsed: Unparsed) -> None:
        self.definitions = definitions
        self.unparsed = unparsed
        self.diagnostics: list[Diagnostic] = []
        self._reported: set[Span] = set()

    def chain(self, game: Definition, named_at: Span) -> GameChain:
        chain = GameChain()
        while True:
            chain.games.append(game)
            chain.layers.append(spanned(game, named_at))
            if not (base := game.extends):
                # What could not be read of its head may have been `extends`.
                chain.is_broken = game.statement.damaged
                return chain
            span = game.tree.span(base)
            named_at = named_at if game.built_in else span
            below = self.definitions.base_of(game)
            if not below:
                self.unknown("game", base.text, span, besides=game.name)
            elif below in chain.games:
                self._cycle(chain.games[chain.games.index(below) :])
            elif len(chain.games) >= limits.GAME_CHAIN:
                self.too_many_games(chain.games[0])
            else:
                game = below
                continue
            chain.is_broken = True
            return chain

    def unknown(
        self, kind: LayerKind, name: str, span: Span, besides: str = ""
    ) -> Definition | None:
        """Reports a name with no definition. Returns the one meant, if there is little doubt."""
        from difflib import SequenceMatcher

        if span in self._reported or len(self._reported) > _MOST_SUGGESTED:
            return None
        name = name.lower().replace("_", "-")
        known = [each for each in self.definitions.names(kind) if each != besides]
        meant = closest(name[:100], known[:_MOST_SUGGESTED])
        is_sure = meant is not None and SequenceMatcher(None, name[:100], meant).ratio() >= 0.85
        may_exist = self.definitions.incomplete or self.unparsed.has_nameless(kind)
        if name in self.unparsed.words or (may_exist and not is_sure):
            return None
        message = f"There is no {kind} called {shown(name)}."
        other: LayerKind = "rule" if kind == "game" else "game"
        if name == besides:
            message = f"`{name}` extends itself, and there is no built-in game of that name."
            hint, meant = "Extend another game, or leave out `extends`.", None
        elif self.definitions.find(other, name):
            statement = "game" if other == "game" else "rules"
            hint, meant = f"It is a {other}. A course names it with `{statement} {name}`.", None
        elif meant:
            hint = f"Did you mean `{meant}`?"
        else:
            hint = f"The {kind}s are {quoted(known)}. Write your own with `{kind} NAME {{ … }}`, "
            hint += "or bring in its file with `use`."
        fix = Fix(span, meant) if meant else None
        if kind == "game":
            self._report(Diagnostic("unknown-game", message, span, hint, fix=fix))
        else:
            self._report(Diagnostic("unknown-rule", message, span, hint, fix=fix))
        return self.definitions.find(kind, meant) if meant and is_sure else None

    def missing_game(self, course: Span) -> None:
        hint = f"Add a `game` statement with one of {quoted(self.definitions.names('game'))}."
        message = "This course does not say which game it is for."
        self._report(Diagnostic("missing-game", message, course, hint))

    def too_many_games(self, game: Definition) -> None:
        message = "There are too many games built on one another here."
        if all(each.message != message for each in self.diagnostics):
            hint = f"The limit is {limits.GAME_CHAIN} in a chain, and fewer if they are long."
            self._report(Diagnostic("past-limit", message, game.span, hint))

    def _cycle(self, games: list[Definition]) -> None:
        order = list(self.definitions.own.values())
        last = games.index(max(games, key=order.index))
        names = [f"`{game.name}`" for game in (*games[last:], *games[: last + 1])]
        message = f"{names[0]} extends {', which extends '.join(names[1:])} again."
        hint = "That is a cycle: games cannot extend each other in a circle. Remove one `extends`."
        span = games[last].tree.span(games[last].extends or games[last].token)
        self._report(Diagnostic("extends-cycle", message, span, hint))

    def _report(self, diagnostic: Diagnostic) -> None:
        if diagnostic.span and diagnostic.span not in self._reported:
            self._reported.add(diagnostic.span)
            self.diagnostics.append(diagnostic)


def spanned(definition: Definition, named_at: Span) -> Spanned:
    layer = definition.lowered[0]
    return Spanned(layer.value, layer.span, named_at if definition.built_in else None)


def with_declaring_rule(fault: Fault, places: SourceMap, definitions: Definitions) -> Fault:
    """Names the rule that would declare a hazard, green, die or counter, if it were listed."""
    field = _DECLARED_BY.get(fault.code)
    # On a board a green is marked on the map, and no rule can declare it.
    if not field or (field == "greens" and places.is_written(("boards",))):
        return fault
    # A slip is likelier than a missing rule, and a listed rule has been pointed out already.
    if field in ("dice", "counters") and (fault.replacement or fault.others):
        return fault
    name = name_key(places.span(fault.at).text)
    rules = [
        rule.name
        for rule in _rules_that_may_declare(name, definitions)
        if name in _declared(rule, field) and not (field in ("dice", "counters") and rule.built_in)
    ]
    if not rules:
        return fault
    owners = quoted(rules[:_MOST_NAMED], "or")
    hint = f"It comes with the rule {owners}. Add `rules {rules[0]}` to the course."
    return replace(fault, hint=hint, replacement=None)


def _declared(rule: Definition, field: str) -> list[str]:
    fields = rule.lowered[0].value
    parts = fields[field].value if field in fields else ()
    return [plain(part.value["name"] if type(part.value) is dict else part) for part in parts]


def _rules_that_may_declare(name: str, definitions: Definitions) -> Iterator[Definition]:
    for definition in islice(definitions.own.values(), _MOST_SUGGESTED):
        if definition.kind == "rule":
            yield definition
    yield from (r for r in built_in_rules_with(name) if ("rule", r.name) not in definitions.own)


def built_in_rules_with(words: str) -> Iterator[Definition]:
    for rule, text in _built_in_texts().items():
        if words in text and (found := built_in("rule", rule)):
            yield found


@cache
def _built_in_texts() -> dict[str, str]:
    """Looking for a word is much quicker than parsing every built-in."""
    return {name: shipped.read(path).text for name, path in shipped.built_ins("rules").items()}
