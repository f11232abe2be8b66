"""Puts a course together from its files, has it validated, and keeps only the faults that stand."""

from collections.abc import Iterable

from golfc import limits
from golfc.compiler.definitions import Definition, Definitions
from golfc.compiler.linking import GameChain, Linker, spanned, with_declaring_rule
from golfc.compiler.lower_course import LoweredCourse, lower_course
from golfc.compiler.lower_markers import lower_markers
from golfc.compiler.lowering import Lowering
from golfc.compiler.result import Compiled
from golfc.compiler.source_map import SourceMap, Spanned, plain
from golfc.compiler.suppression import ABOUT_ONE_HOLE, Unparsed, lost
from golfc.compiler.validate import validate, validate_games
from golfc.compiler.validate.layers import layer_faults
from golfc.diagnostics import Diagnostic, Fault, Label, Span
from golfc.model import Course, Layer, Listing
from golfc.syntax.parser import in_order
from golfc.syntax.tree import Statement

# The faults of a course that stand whatever its game turns out to be.
_WHATEVER_THE_GAME = (
    "defined-twice", "hazards-and-none", "hole-missing", "hole-twice", "index-twice",
    "missing-index", "no-holes", "out-of-range", "past-limit", "set-twice", "unknown-hole",
    "unknown-warning", "values-per-tee",
)  # fmt: skip
# How much text may be validated for games that are not played, each with all that it extends.
_SPARE_GAMES_TEXT = 2 * limits.FILE_BYTES


def assemble(definitions: Definitions) -> Compiled:
    return _Assembly(definitions).run()


class _Assembly:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.tree = tree = definitions.trees[0]
        self.compiled = Compiled(tree.source, [], SourceMap(tree.source))
        self.compiled.used_files = definitions.used_files
        self.diagnostics = list(definitions.diagnostics)
        self.courses = [s for s in tree.statements if s.kind == "course" and s.node]
        self.draft = self._lower()
        everything = [statement for each in definitions.trees for statement in each.statements]
        self.unparsed = Unparsed(lost(everything))
        # The same, without what lies inside holes, which can declare nothing.
        inside = {part for hole in self._holes() for part in lost(hole.body or ())}
        self.outside_holes = Unparsed(s for s in self.unparsed.statements if s not in inside)
        self.linker = Linker(definitions, self.outside_holes)
        self.checked: set[Definition] = set()

    def run(self) -> Compiled:
        if self.draft:
            self._course(self.draft)
        elif not self.tree.statements and not self.diagnostics:
            hint = 'Start with `course "Title" { … }`, or run `golfc new` for one to fill in.'
            span = Span(self.tree.source, 0, 0)
            self.diagnostics.append(Diagnostic("empty-file", "This file is empty.", span, hint))
        self._spare_games()
        self._spare_rules()
        found = dict.fromkeys([*self.diagnostics, *self.linker.diagnostics])
        by_file: dict[str, list[Diagnostic]] = {t.source.name: [] for t in self.definitions.trees}
        for diagnostic in found:
            by_file.setdefault(diagnostic.file, []).append(diagnostic)
        self.compiled.diagnostics = [each for file in by_file.values() for each in in_order(file)]
        return self.compiled

    def _lower(self) -> LoweredCourse | None:
        for definition in self.definitions.own.values():
            self.diagnostics += definition.lowered[1].diagnostics
        if not self.courses:
            return None
        lowering = Lowering(self.tree.source, self.definitions.budget)
        draft = lower_course(lowering, self.courses[0])
        self.diagnostics += lowering.diagnostics
        for course in self.courses[1:]:
            message, hint = "A file holds only one course.", "Move this one to a file of its own."
            others = (Label(draft.course.span, "the first course"),)
            span = lowering.head(course)
            self.diagnostics.append(Diagnostic("two-courses", message, span, hint, others=others))
        return draft

    def _holes(self) -> Iterable[Statement]:
        return dict.fromkeys(self.draft.holes if self.draft else ())

    def _course(self, draft: LoweredCourse) -> None:
        chain, is_as_named = self._game(draft)
        rules, unsound = self._rules(draft)
        is_blind = self._is_blind(chain)
        fields = draft.course.value
        fields["games"] = [{"name": "unknown"}] if is_blind else chain.layers
        fields["house_rules"] = [] if is_blind else list(rules.values())
        unplaced = lower_markers(draft, [*chain.layers, *rules.values()])
        self.diagnostics += [] if is_blind else unplaced
        unsound.update(range(limits.HOLES + 1) if unplaced else ())
        course = Course.model_validate(plain(draft.course))
        self.compiled.source_map = source_map = SourceMap(self.tree.source, draft.course)
        validation = validate(self._allowing_for_lost_rules(course))
        faults = [
            fault
            for fault in validation.faults
            if fault.code != "unknown-rule" and not self._is_explained(fault, draft, source_map)
        ]
        if is_blind:
            faults = [fault for fault in faults if fault.code in _WHATEVER_THE_GAME]
        else:
            self.checked.update(chain.games, rules)
            self.compiled.course = course
            if is_as_named and all(game.is_whole for game in chain.games):
                self.compiled.sound_holes = validation.sound_holes - unsound - self._harmed(course)
            self.compiled.is_whole = not (self.diagnostics or self.linker.diagnostics)
        explained = (with_declaring_rule(f, source_map, self.definitions) for f in faults)
        self.diagnostics += source_map.diagnose(explained)

    def _game(self, draft: LoweredCourse) -> tuple[GameChain, bool]:
        """The game played, and whether it is the one named or only a guess at it."""
        if not draft.game:
            if not self.outside_holes.may_supply("game") and "game" not in self.unparsed.words:
                self.linker.missing_game(draft.course.span)
            return GameChain(is_broken=True), False
        named = self.definitions.find("game", draft.game.value)
        game = named or self.linker.unknown("game", draft.game.value, draft.game.span)
        chain = self.linker.chain(game, draft.game.span) if game else GameChain(is_broken=True)
        return chain, named is not None

    def _rules(self, draft: LoweredCourse) -> tuple[dict[Definition, Spanned], set[int]]:
        """The rules that the course lists, and the holes of any that were not wholly read."""
        rules: dict[Definition, Spanned] = {}
        unsound: set[int] = set()
        for name, holes in draft.listed_rules():
            if not (rule := self.definitions.find("rule", name.value)):
                self.linker.unknown("rule", name.value, name.span)
            elif rule not in rules:
                rules[rule] = spanned(rule, name.span)
            if not rule or not rule.is_whole:
                unsound.update(holes or range(limits.HOLES + 1))
        return rules, unsound

    def _is_blind(self, chain: GameChain) -> bool:
        """Whether too little of the game was read to tell even which kind of game it is."""
        if chain.is_broken or any("terrains" in layer.value for layer in chain.layers):
            return chain.is_broken
        return "terrain" in Unparsed(lost(game.statement for game in chain.games)).words

    def _allowing_for_lost_rules(self, course: Course) -> Course:
        """With a rule that does not exist in force, validation allows for what it might declare."""
        if "rules" not in self.unparsed.words:
            return course
        return course.model_copy(update={"rules": (*course.rules, Listing(name="?"))})

    def _is_explained(self, fault: Fault, draft: LoweredCourse, source_map: SourceMap) -> bool:
        if fault.code == "missing-board" and self.unparsed.explains(fault, ""):
            return True
        if fault.at[:1] == ("boards",) and fault.at[2:3] in (("rows",), ("tees",), ("greens",)):
            board = draft.boards[int(fault.at[1])]
            if any(part.kind == "map" and part.mended for part in board.walk()):
                return True
        text = source_map.span(fault.at).text
        if fault.code in ABOUT_ONE_HOLE:
            inside = Unparsed(lost([draft.holes[int(fault.at[1])]]))
            if inside.is_vague or inside.explains(fault, text):
                return True
        elif fault.code == "missing-index" and self.unparsed.may_supply("index"):
            return True
        return self.outside_holes.explains(fault, text)

    def _harmed(self, course: Course) -> set[int]:
        """The holes that a syntax error in the course itself may have changed."""
        assert self.draft
        numbers = [hole.number for hole in course.holes]
        shared = [s for s in self.courses[0].body or () if s.kind not in ("hole", "note", "allow")]
        outermost = (statement for tree in self.definitions.trees for statement in tree.statements)
        strays = [s for s in outermost if s.damaged and s.kind not in ("game", "rule")]
        if not all(s.is_whole for s in shared) or any(s.kind != "course" for s in strays):
            return set(numbers)
        return {n for n, hole in zip(numbers, self.draft.holes, strict=True) if not hole.is_whole}

    def _spare_games(self) -> None:
        """Checks the games that the course does not play, which for a library is all of them."""
        games = [each for each in self.definitions.own.values() if each.kind == "game"]
        if not self.draft:
            self.compiled.library_game_names = [g.name for g in games if g.tree is self.tree]
        extended = {self.definitions.base_of(game) for game in games}
        text = 0
        for game in games:
            chain = self.linker.chain(game, game.span)
            # Where a course is checked, a game that only serves as a base is checked as one.
            is_covered = game in self.checked or (self.draft and game in extended)
            text += sum(each.statement.end - each.statement.start + 200 for each in chain.games)
            if text > _SPARE_GAMES_TEXT:
                self.linker.too_many_games(game)
                return
            if not is_covered:
                self._spare_game(chain, is_base=game in extended)

    def _spare_game(self, chain: GameChain, *, is_base: bool) -> None:
        game = chain.games[0]
        if self._is_blind(chain):
            self._by_itself(game)
            return
        fields = {"format": 1, "title": game.name, "games": chain.layers, "holes": []}
        course = Course.model_validate(plain(fields))
        source_map = SourceMap(game.tree.source, Spanned(fields, chain.layers[0].span))
        faults = validate_games(course)
        # A base may leave things to the game that extends it, and is checked along with that.
        self.diagnostics += source_map.diagnose(
            fault
            for fault in ([] if is_base else faults)
            if not self.outside_holes.explains(fault, source_map.span(fault.at).text)
        )
        is_sound = not faults and all(each.is_whole for each in chain.games)
        if is_sound and not self.draft and game.tree is self.tree:
            self.compiled.library_games.append((course, source_map))

    def _spare_rules(self) -> None:
        for rule in self.definitions.own.values():
            if rule.kind == "rule" and rule not in self.checked:
                self._by_itself(rule)
                if not self.draft and rule.tree is self.tree:
                    self.compiled.library_rules.append(rule.name)

    def _by_itself(self, definition: Definition) -> None:
        layer = definition.lowered[0]
        faults = layer_faults(Layer.model_validate(plain(layer)), ())
        self.diagnostics += SourceMap(definition.tree.source, layer).diagnose(faults)
