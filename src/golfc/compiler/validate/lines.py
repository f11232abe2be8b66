"""Checks a layer's lines against the game that they are read in."""

from itertools import islice
from typing import assert_never

from golfc import limits, model
from golfc.compiler.validate.names import naming_faults, near_miss, quoted, with_paths
from golfc.compiler.validate.scope import NameScope
from golfc.compiler.validate.structure import constant_strokes, is_well_formed
from golfc.compiler.validate.types import TypeChecker, hazard_faults, unknown_terrain
from golfc.diagnostics import Fault, FieldPath
from golfc.english import listed
from golfc.model import Action, Block, Condition, CountAs, Expression, Layer, Line, Reach
from golfc.rules.mentions import all_names, inner_parts

_BOARD_SETTINGS = {
    "terrains": "terrain",
    "directions": "directions",
    "choose_club_once": "choose club once on green",
    "cup_catches": "cup catches",
    "ignore_other_balls": "ignore other balls",
}
_FACTS = (*model.NAMED_FACTS, *model.NUMBER_FACTS)

_DiceMentions = list[tuple[str, FieldPath]]


def line_faults(scope: NameScope, layer: Layer, at: FieldPath, *, well_formed: bool) -> list[Fault]:
    """Unless the layer is known to be `well_formed`, parts that are not are passed over."""
    checker = _LineChecker(scope, well_formed)
    checker.settings(layer, at)
    for place, block in enumerate(layer.blocks):
        checker.block(block, (*at, "blocks", place))
    return checker.faults


def pick_up_name_faults(scope: NameScope, most: Expression, at: FieldPath) -> list[Fault]:
    types = TypeChecker(scope)
    if is_well_formed(most):
        types.number(most, at)
    for name, path in types.dice_read[:1]:
        message = f"`pick up at` is settled before play, so it cannot read the die `{name}`."
        hint = "Use numbers and facts of the hole, as in `pick up at 2 * par`."
        types.faults.append(Fault("die-not-allowed", message, path, hint))
    return types.faults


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
        if self.on_board:
            self._board_settings(layer, at)
            return
        for field, words in _BOARD_SETTINGS.items():
            value = getattr(layer, field)
            if value is not None and value is not False and value != ():
                path = (*at, field, 0) if isinstance(value, tuple) else (*at, field)
                self.faults.append(wrong_game(f"`{words}`", path, self.scope))

    def block(self, block: Block, at: FieldPath) -> None:
        if block.trigger == "after":
            return
        if block.trigger != "from" and not self.on_board:
            hint = "A dice game has only `from` blocks, one for each lie."
            self.faults.append(wrong_game(f"`{block.trigger}`", at, self.scope, hint))
            return
        for place, name in enumerate(block.places):
            self._place(block, name, (*at, "places", place))
        on_entry = self._condition(block.when, (*at, "when"))
        above: _DiceMentions = []
        closing_above: _DiceMentions = []
        for place, line in enumerate(block.lines):
            path = (*at, "lines", place)
            read = self._condition(line.when, (*path, "when"))
            if self.on_board and block.trigger == "from":
                others = above if line.otherwise else closing_above if line.when is None else []
                self._forbidding(line, path, read or on_entry or others)
            # One that also asks about the club or the lie may never get as far as its dice for the
            # club that is forbidden. Only running the lines can tell.
            if read and all_names([line.when]).isdisjoint(_FACTS):
                above += read
                closing_above += read if model.closes(line.actions[-1]) else []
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
        if (
            name == "any"
            or (name in ("ball", model.OUTSIDE) and block.trigger != "from")
            or self.types.is_full
        ):
            return
        if not self.on_board:
            self.faults += naming_faults("lie", name, at)
        elif name not in self.scope.lies and not self.scope.incomplete:
            self.faults.append(unknown_terrain(self.scope, name, at))

    def _condition(self, condition: Condition | None, at: FieldPath) -> _DiceMentions:
        first = len(self.types.dice_read)
        if condition is not None and (self.well_formed or is_well_formed(condition)):
            self.types.condition(condition, at)
        return [read for read in self.types.dice_read[first:] if read[0] in self.scope.dice]

    def _forbidding(self, line: Line, at: FieldPath, read: _DiceMentions) -> None:
        if read and line.actions[-1].do == "forbidden":
            name, path = read[0]
            message = f"In a `from` block, `forbidden` cannot depend on the die `{name}`."
            hint = "It rules out a club, which is picked before the throw. For a throw that "
            hint += "goes nowhere, write `move 0`."
            others = ((path, "the die is read here"),)
            action = (*at, "actions", len(line.actions) - 1)
            self.faults.append(Fault("forbidden-by-die", message, action, hint, others=others))

    def _action(self, action: Action, trigger: str, at: FieldPath) -> None:
        if self.types.is_full:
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
                    self.types.die(name, path)
            case "reach" | "hole out":
                if isinstance(action, Reach):
                    self._reach(action.lie, (*at, "lie"))
                for name, path in with_paths(action.via[: limits.STROKES], (*at, "via")):
                    self.faults += hazard_faults(self.scope.names, name, path)
            case "add" | "move" | "slide" | "forbidden" | "play on" | "drop back" | "replay":
                pass
            case "spend" | "retake" | "aim" | "drift":
                pass
            case _:
                assert_never(action.do)
        if self.on_board and (constant_strokes(action) or 0) < 0:
            message = f"On a board, `{model.action_words(action)}` cannot take strokes off."
            hint = "A penalty is never negative. Use 0 or more."
            self.faults.append(Fault("out-of-range", message, (*at, "strokes"), hint))

    def _misplaced(self, action: Action, trigger: str, at: FieldPath) -> Fault | None:
        kind, words = model.ACTIONS[action.do], model.action_words(action)
        if not self.on_board:
            hint = "In a dice game, a line closes with `LIE in N` or `holed in N`."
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
        if die and die.is_named:
            self.types.value(die.name, action.value, (*at, "value"))
        elif die:
            self.types.number(action.value, (*at, "value"))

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
