"""Checks a layer's lines against the game that they are read in."""

from itertools import islice
from typing import assert_never

from golfc import limits, model
from golfc.compiler.validate.lookups import hazard_faults, unknown_terrain
from golfc.compiler.validate.names import naming_faults, near_miss, quoted, with_paths
from golfc.compiler.validate.scope import NameScope
from golfc.compiler.validate.structure import constant_strokes, is_well_formed
from golfc.compiler.validate.timing import (
    after_hole_action_faults,
    after_hole_reading_faults,
    pick_up_name_faults,
    start_faults,
)
from golfc.compiler.validate.types import Mentions, TypeChecker
from golfc.compiler.validate.ways import way_faults
from golfc.diagnostics import Fault, FieldPath
from golfc.english import listed
from golfc.model import Action, Block, Condition, CountAs, Die, Layer, Line, Reach
from golfc.rules.mentions import all_names, inner_parts

_BOARD_SETTINGS = {
    "terrains": "terrain",
    "directions": "directions",
    "choose_club_once": "choose club once on green",
    "cup_catches": "cup catches",
    "ignore_other_balls": "ignore other balls",
}
_FACTS = (*model.NAMED_FACTS, *model.NUMBER_FACTS)
# Stands among the names of dice for a `may`.
_A_CHOICE = ""


def line_faults(scope: NameScope, layer: Layer, at: FieldPath, *, well_formed: bool) -> list[Fault]:
    """Unless the layer is known to be `well_formed`, parts that are not are passed over."""
    checker = _LineChecker(scope, well_formed)
    checker.settings(layer, at)
    for place, block in enumerate(layer.blocks):
        checker.block(block, (*at, "blocks", place))
    return checker.faults


def wrong_game(what: str, at: FieldPath, scope: NameScope, hint: str | None = None) -> Fault:
    game, on_board = scope.course.games[0].name, scope.on_board
    wanted, played = ("dice", "board") if on_board else ("board", "dice")
    message = f"{what} is for {wanted} games, and `{game}` is a {played} game."
    usual = "Remove it, or play a board game, which is one that itself declares `terrain`."
    return Fault("wrong-kind-of-game", message, at, hint or usual)


class _LineChecker:
    def __init__(self, scope: NameScope, well_formed: bool) -> None:
        self.scope = scope
        self.on_board = scope.on_board
        self.well_formed = well_formed
        self.types = TypeChecker(scope)
        self.faults = self.types.faults

    def settings(self, layer: Layer, at: FieldPath) -> None:
        if layer.pick_up is not None:
            self.faults += pick_up_name_faults(self.scope, layer.pick_up, (*at, "pick_up"))
        for place, counter in enumerate(layer.counters[: limits.COUNTERS + 1]):
            self.faults += start_faults(self.scope, counter, (*at, "counters", place))
        if self.on_board:
            self._board_settings(layer, at)
            return
        for field, words in _BOARD_SETTINGS.items():
            value = getattr(layer, field)
            if value is not None and value is not False and value != ():
                path = (*at, field, 0) if isinstance(value, tuple) else (*at, field)
                self.faults.append(wrong_game(f"`{words}`", path, self.scope))

    def block(self, block: Block, at: FieldPath) -> None:
        if block.trigger in model.FLIGHT and not self.on_board:
            hint = "A dice game has only `from` blocks, one for each lie, and `after hole`."
            self.faults.append(wrong_game(f"`{block.trigger}`", at, self.scope, hint))
        elif block.trigger == "after" and self.on_board:
            hint = "Remove it. On a board, change a counter in a `from`, `over` or `onto` line."
            self.faults.append(wrong_game("`after hole`", at, self.scope, hint))
        elif block.trigger == "after":
            self._after_hole(block, at)
        else:
            for place, name in enumerate(block.places):
                self._place(block, name, (*at, "places", place))
            self._lines(block, at)

    def _after_hole(self, block: Block, at: FieldPath) -> None:
        first = len(self.types.read)
        self.types.number_facts = (*model.NUMBER_FACTS, "score")
        self._lines(block, at)
        self.types.number_facts = model.NUMBER_FACTS
        self.faults += after_hole_reading_faults(self.scope, self.types.read[first:])
        for place, line in enumerate(block.lines):
            if line.may:
                message = "There is no choice to make once the hole is over."
                hint = "Remove `may`, or offer the choice `from tee` on the next hole."
                path = (*at, "lines", place, "may")
                self.faults.append(Fault("wrong-block", message, path, hint))

    def _lines(self, block: Block, at: FieldPath) -> None:
        on_entry = self._condition(block.when, (*at, "when"))
        above: Mentions = []
        closing_above: Mentions = []
        for place, line in enumerate(block.lines):
            path = (*at, "lines", place)
            luck = self._condition(line.when, (*path, "when"))
            luck += [(_A_CHOICE, (*path, "may"))] * line.may
            if block.trigger == "from" and (self.on_board or self.scope.clubs):
                others = above if line.otherwise else closing_above if line.when is None else []
                self._forbidding(line, path, luck or on_entry or others)
            # One that also asks about the club or the lie may never get as far as its dice for the
            # club that is forbidden. Only running the lines can tell.
            if luck and all_names([line.when]).isdisjoint(_FACTS):
                above += luck if line.when else []
                closing_above += luck if model.closes(line.actions[-1]) else []
            for number, action in enumerate(line.actions):
                self._action(action, block.trigger, (*path, "actions", number))

    def _board_settings(self, layer: Layer, at: FieldPath) -> None:
        if layer.greens:
            hint = 'Remove it. A board names its own greens, as in `green orchard = "A"`.'
            self.faults.append(wrong_game("`greens`", (*at, "greens", 0), self.scope, hint))
        if layer.choose_club_once and not self.scope.clubs and not self.scope.incomplete:
            message = "A club is to be chosen on the green, but this game has no clubs."
            hint = "Declare them, as in `clubs driver, putter`."
            self.faults.append(Fault("unknown-club", message, (*at, "choose_club_once"), hint))

    def _place(self, block: Block, name: str, at: FieldPath) -> None:
        in_flight = ("ball", model.OUTSIDE) if block.trigger != "from" else ()
        if name in ("any", *in_flight) or self.types.is_full:
            return
        if not self.on_board:
            self.faults += naming_faults("lie", name, at)
        elif name not in self.scope.lies and not self.scope.incomplete:
            self.faults.append(unknown_terrain(self.scope, name, at, *in_flight[1:]))

    def _condition(self, condition: Condition | None, at: FieldPath) -> Mentions:
        """Returns the dice that it reads which are sure to be thrown in this stroke."""
        first, dice = len(self.types.read), self.scope.dice
        if condition is not None and (self.well_formed or is_well_formed(condition)):
            self.types.condition(condition, at)
        return [
            (name, path)
            for name, path in self.types.read[first:]
            if name in dice and not (dice[name].it.per_hole or dice[name].it.per_round)
        ]

    def _forbidding(self, line: Line, at: FieldPath, luck: Mentions) -> None:
        if not luck or line.actions[-1].do != "forbidden":
            return
        name, path = luck[0]
        what, label = f"the die `{name}`", "the die is read here"
        hint = "It rules out a club, which is picked before the throw. For a throw that goes "
        hint += "nowhere, write `move 0`." if self.on_board else "badly, name a lie: `rough in 1`."
        if name == _A_CHOICE:
            what, label = "a choice", "the choice is made here"
            hint = "It rules out a club, which is picked before any `may` is offered."
        message = f"In a `from` block, `forbidden` cannot depend on {what}."
        action, others = (*at, "actions", len(line.actions) - 1), ((path, label),)
        self.faults.append(Fault("forbidden-by-die", message, action, hint, others=others))

    def _action(self, action: Action, trigger: str, at: FieldPath) -> None:
        if self.types.is_full:
            return
        if trigger == "after" and (late := [*after_hole_action_faults(self.scope, action, at)]):
            self.faults += late
            return
        if misplaced := self._misplaced(action, trigger, at):
            self.faults.append(misplaced)
            return
        expressions = [found for found in inner_parts(action, at) if found[0] is not None]
        if not (self.well_formed or all(is_well_formed(each) for each, _ in expressions)):
            return
        if not isinstance(action, CountAs):
            for expression, path in expressions:
                self.types.number(expression, path)
        match action.do:
            case "count as":
                self._count_as(action, at)
            case "rethrow" | "throw":
                for name, path in with_paths(action.dice, (*at, "dice")):
                    die = self.types.die(name, path)
                    if die and die.per_round and action.do == "rethrow":
                        self._thrown_once(die, "thrown again", path)
            case "spend":
                for name, path in with_paths(action.counters, (*at, "counters")):
                    self.types.counter(name, path)
            case "drift" | "slide":
                self.faults += way_faults(self.scope, action, at)
            case "reach" | "hole out":
                if isinstance(action, Reach):
                    self._reach(action.lie, (*at, "lie"))
                for name, path in with_paths(action.via[: limits.STROKES], (*at, "via")):
                    self.faults += hazard_faults(self.scope.names, name, path)
            case "add" | "retake" | "aim" | "move":
                pass
            case "forbidden" | "play on" | "drop back" | "replay":
                pass
            case _:
                assert_never(action.do)
        if self.on_board and (constant_strokes(action) or 0) < 0:
            message = f"On a board, `{model.action_words(action)}` cannot take strokes off."
            hint = "A penalty is never negative. Use 0 or more."
            self.faults.append(Fault("out-of-range", message, (*at, "strokes"), hint))

    def _misplaced(self, action: Action, trigger: str, at: FieldPath) -> Fault | None:
        kind, words = model.ACTIONS[action.do], model.action_words(action)
        if not self.on_board and action.do == "forbidden" and not self.scope.clubs:
            message = "`forbidden` rules out a club, or a move on a board, and "
            message += f"`{self.scope.course.games[0].name}` has neither."
            hint = "Declare some, as in `clubs wood, iron`, or close the line with `LIE in N`."
            return None if self.scope.incomplete else Fault("wrong-kind-of-game", message, at, hint)
        if not self.on_board:
            hint = "In a dice game, a line closes with `LIE in N` or `holed in N`."
            if not kind.closes:
                hint = "Remove it. A dice game has no map, and so no directions."
            return None if kind.in_dice_games else wrong_game(f"`{words}`", at, self.scope, hint)
        if isinstance(action, Reach) and near_miss(action.lie, ["holed"]):
            message = f"`{words}` is not an action on a board."
            hint, at = "Did you mean `holed`?", (*at, "lie")
            return Fault("unknown-lie", message, at, hint, replacement="holed")
        if not kind.on_board:
            hint = "On a board, the map says where the ball lands. Give a distance with `move`."
            return wrong_game(f"`{words}`", at, self.scope, hint)
        if trigger not in kind.on_board:
            message = f"On a board, `{words}` cannot be used in {_a_block(trigger)}."
            hint = f"Move it to {listed(map(_a_block, kind.on_board), 'or')}."
            return Fault("wrong-block", message, at, hint)
        if getattr(action, "via", ()):
            hint = "Remove it, and give the penalty with `add`."
            return wrong_game("`via`", (*at, "via", 0), self.scope, hint)
        return None

    def _count_as(self, action: CountAs, at: FieldPath) -> None:
        if action.die in self.scope.counters:
            self.types.number(action.value, (*at, "value"))
            return
        die = self.types.die(action.die, (*at, "die"))
        if die and die.per_round:
            self._thrown_once(die, "turned", (*at, "die"))
        elif die and die.is_named:
            self.types.value(die.name, action.value, (*at, "value"))
        elif die:
            self.types.number(action.value, (*at, "value"))

    def _thrown_once(self, die: Die, what: str, at: FieldPath) -> None:
        message = f"`{die.name}` is thrown once for the round, so it cannot be {what}."
        hint = "Everyone plays by the same throw. For something that changes, use a `per hole` "
        hint += "die or a `per round` counter."
        others = (((*self.scope.dice[die.name].at, "per_round"), "it lasts the round"),)
        self.faults.append(Fault("fixed-die", message, at, hint, others=others))

    def _reach(self, lie: str, at: FieldPath) -> None:
        played_from = self.scope.played_from
        if lie in played_from or self.scope.plays_any_lie or self.scope.incomplete:
            return
        if any(naming_faults("lie", lie, at)):
            return
        message = f"This takes the ball to `{lie}`, but no block says how to play from there."
        block = f"a block `from {lie} {{ ... }}`"
        lies = [place for place in islice(played_from, 100) if place != "any"]
        if meant := near_miss(lie, ("holed", *lies)):
            hint = f"Did you mean `{meant}`? For a new lie, add {block}."
        else:
            hint = f"Add {block}, or use one of the lies {quoted(lies or ['tee'], 'or')}."
        self.faults.append(Fault("unknown-lie", message, at, hint, replacement=meant))


def _a_block(trigger: str) -> str:
    return f"{'a' if trigger == 'from' else 'an'} `{trigger}` block"
