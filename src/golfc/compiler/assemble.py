from golfc.compiler.definitions import Definitions
from golfc.compiler.lower_course import lower_course
from golfc.compiler.lowering import Lowering
from golfc.compiler.result import Compiled
from golfc.compiler.source_map import Placed, SourceMap, plain
from golfc.diagnostics import Diagnostic
from golfc.model import Course


def assemble(definitions: Definitions) -> Compiled:
    tree = definitions.trees[0]
    compiled = Compiled(tree.source, definitions.diagnostics, SourceMap(tree.source))
    compiled.used_files = definitions.used_files
    courses = [s for s in tree.statements if s.kind == "course"]
    if not courses or compiled.diagnostics:
        compiled.is_library = not courses
        return compiled
    lowering = Lowering(tree.source)
    draft = lower_course(lowering, courses[0])
    compiled.diagnostics += lowering.diagnostics
    games, rules = [], {}
    game = draft.game and definitions.find("game", draft.game.value)
    while game and len(games) < 50:
        layer = game.lowered[0]
        games.append(Placed(layer.value, layer.span, draft.game.span if game.built_in else None))
        game = definitions.base_of(game)
    for name, _ in draft.listed_rules():
        if rule := definitions.find("rule", name.value):
            layer = rule.lowered[0]
            rules.setdefault(rule, Placed(layer.value, layer.span, name.span if rule.built_in else None))
    if not games:
        compiled.diagnostics.append(Diagnostic("unknown-game", "No such game.", draft.course.span))
        return compiled
    draft.course.value.update(games=games, house_rules=list(rules.values()))
    compiled.course = Course.model_validate(plain(draft.course))
    compiled.source_map = SourceMap(tree.source, draft.course)
    try:
        from golfc.compiler.validate import validate
    except ImportError:
        compiled.sound_holes = frozenset(h.number for h in compiled.course.holes)
        return compiled
    found = validate(compiled.course)
    compiled.diagnostics += compiled.source_map.diagnose(found.faults)
    compiled.sound_holes = found.sound_holes
    return compiled
