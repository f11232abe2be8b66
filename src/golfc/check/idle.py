"""Warns of what is written or listed but makes no difference."""

from collections.abc import Collection, Iterator
from itertools import islice

from golfc.analysis import pick_up
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.check.wording import places_of
from golfc.compiler.linking import built_in_rules_with
from golfc.compiler.source_map import plain
from golfc.compiler.validate import validate
from golfc.compiler.validate.names import near_miss
from golfc.diagnostics import Fault, FieldPath
from golfc.english import listed
from golfc.model import GREEN_CHARACTER, Course, Layer, Listing, Reach, closes
from golfc.rules.hole import HoleRules
from golfc.rules.layers import (
    declared_hazards,
    hazards_on,
    layers_in_force,
    playable_pars,
    rules_on,
)
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenBlock, WrittenLayer, WrittenLine

_RAISE_PICK_UP = "Raise `pick up at` to let it count, or remove it."


def dead_lines(survey: Survey, sound: Collection[int]) -> Iterator[Fault]:
    course = survey.course
    # A line may be meant for a hole that has an error.
    unsound = (hole for hole in course.holes if hole.number not in sound)
    in_doubt = {at for hole in unsound for at, _ in layers_in_force(course, hole)}
    applied: set[WrittenLine] = set()
    holes: dict[WrittenLayer, dict[object, HoleRules]] = {}
    for rules in _every_way(survey, sound):
        for layer in rules.layers:
            if not layer.layer.built_in and layer.at not in in_doubt:
                holes.setdefault(layer, {}).setdefault(rules.reading_key, rules)
                applied |= survey.solved(rules).applied
    lies = _lies_led_to(course)
    for layer, places in holes.items():
        applied |= _applied_among_balls(survey, sound, layer, applied)
        absent = _absent_terrains(course, layer)
        for block in layer.blocks:
            if not applied.issuperset(block.lines):
                stranded = _never_reached(block, lies)
                waiting = _waiting_for_terrain(block, absent)
                yield from _dead_in(block, stranded, applied, waiting, list(places.values()))


def _every_way(survey: Survey, numbers: Collection[int]) -> list[HoleRules]:
    """These holes, for each golfer and tee set."""
    places = places_of(survey.course, numbers)
    return [golfer.rules(*place) for golfer in survey.every_golfer for place in places]


def _applied_among_balls(
    survey: Survey, sound: Collection[int], layer: WrittenLayer, applied: set[WrittenLine]
) -> set[WrittenLine]:
    """The analysis plays alone, so the lines for other balls get the benefit of the doubt."""
    wanted = {line for block in layer.blocks if block.is_for_balls for line in block.lines}
    missing, tried = wanted - applied, set()
    for rules in _every_way(survey, sound) if missing else ():
        if layer in rules.layers and rules.ignores_balls:
            return wanted
        if layer in rules.layers and (key := (rules.reading_key, rules.hole.green)) not in tried:
            tried.add(key)
            missing -= survey.board_hole(rules).applied_among_balls()
    return wanted - missing


def _absent_terrains(course: Course, layer: WrittenLayer) -> set[str]:
    """The terrains that are on no map that this layer is played on."""
    holes = (h for h in course.holes if any(at == layer.at for at, _ in layers_in_force(course, h)))
    greens = {hole.green for hole in holes} if course.on_board else set()
    boards = [board for board in course.boards if greens & {cup.name for cup in board.greens}]
    drawn = {character for board in boards for row in board.rows for character in set(row)}
    terrains = [each for layer in (*course.games, *course.house_rules) for each in layer.terrains]
    present = {terrain.name for terrain in terrains if terrain.character in drawn}
    absent = {terrain.name for terrain in terrains} - present
    if boards and all(len(board.greens) == 1 for board in boards):
        absent.add("other-green")
    return absent | ({"green"} if boards and GREEN_CHARACTER not in drawn else set())


def _waiting_for_terrain(block: WrittenBlock, absent: set[str]) -> set[WrittenLine]:
    """The lines for terrain that the maps lack. A game is written for more maps than one."""
    if absent.issuperset(block.block.places):
        return set(block.lines)
    asked = {line: all_names([block.block.when, line.line.when]) for line in block.lines}
    return {line for line, names in asked.items() if "lie" in names and names & absent}


def _dead_in(
    block: WrittenBlock,
    stranded: str | None,
    applied: set[WrittenLine],
    excused: set[WrittenLine],
    holes: list[HoleRules],
) -> Iterator[Fault]:
    is_all_dead = applied.isdisjoint(block.lines)
    above, closer = 0, None
    for line in block.lines:
        if line in applied:
            above, closer = above + 1, line if closes(line.line.actions[-1]) else closer
            continue
        if line in excused:
            continue
        others: tuple[tuple[FieldPath, str], ...] = ()
        if stranded:
            hint = stranded
        elif _ruled_out(line, holes):
            hint = "No hole that it is in force on meets its condition. Check it, or remove it."
        elif closer:
            hint = "Lines above take every throw that it is for. Move it up, or remove it."
            others = ((closer.at, "this line is read first"),) if above == 1 else ()
        elif is_all_dead:
            hint = (
                "The ball never gets here, no throw meets its condition, or a rule that lies "
                "above it always decides first."
            )
        else:
            hint = "No throw that gets this far meets its condition. Check it, or remove it."
        message = "This line can never apply on this course."
        yield Fault(
            "dead-line", message, line.at, hint, "never applies", others, severity="warning"
        )


def _lies_led_to(course: Course) -> set[str] | None:
    if course.on_board:
        return None
    layers = (*course.games, *course.house_rules)
    ends = (line.actions[-1] for layer in layers for each in layer.blocks for line in each.lines)
    return {"tee", "any", *(end.lie for end in ends if isinstance(end, Reach))}


def _never_reached(block: WrittenBlock, lies: set[str] | None) -> str | None:
    """The hint for a block of a dice game whose lies no line mentions, as a misspelt one is."""
    if lies is None or lies.intersection(block.block.places):
        return None
    lie = block.block.places[0]
    hint = f"No line takes the ball to `{lie}`."
    if meant := near_miss(lie, sorted(islice(lies, 100))):
        return f"{hint} Did you mean `from {meant}`?"
    return f"{hint} Add one that ends like `{lie} in 1`, or remove the block."


def _ruled_out(line: WrittenLine, holes: list[HoleRules]) -> bool:
    """Whether the facts of the holes rule the line out, before any die is thrown."""
    conditions = [when for when in (line.block.when, line.line.when) if when is not None]
    if holes[0].course.on_board or "any" in line.block.places:
        return False
    holes[0].book.budget.spend(len(line.block.places))
    return all(
        any(rules.scope(lie).settle(when) is False for when in conditions)
        for rules in holes
        for lie in line.block.places
    )


def idle_rules(
    survey: Survey, sound: Collection[int], told: Collection[FieldPath]
) -> Iterator[Fault]:
    """`told` are the rules that have a warning already which says why they do nothing."""
    course = survey.course
    in_force = {hole.number: set(rules_on(course, hole)) for hole in course.holes}
    needed = {
        rule.name
        for i, rule in enumerate(course.house_rules)
        if _only_declares(rule) or ("house_rules", i) in told
    }
    for name, at in _listings(course, "rules").items():
        if name in needed:
            continue
        if (places := _where(survey, sound, in_force, name)) is None:
            continue
        if all(_plays_alike(survey, rules, rules.without(rule=name)) for rules in places):
            message = f"The rule `{name}` changes nothing on any hole that it is listed for."
            hint = (
                "Check that those holes have the par, hazards or green that it needs, or remove it."
            )
            if hidden := _hidden(survey, places, [rules.without(rule=name) for rules in places]):
                message, hint = f"The rule `{name}` changes no score: {hidden}.", _RAISE_PICK_UP
            yield Fault("idle-rule", message, at, hint, "no score changes", severity="warning")


def idle_hazards(survey: Survey, sound: Collection[int]) -> Iterator[Fault]:
    course = survey.course
    in_play = {hole.number: set(hazards_on(course, hole)) for hole in course.holes}
    for name, at in _listings(course, "hazards").items():
        if (places := _where(survey, sound, in_play, name)) is None:
            continue
        if all(_plays_alike(survey, rules, rules.without(hazard=name)) for rules in places):
            message = f"The hazard `{name}` changes nothing on any hole that it is listed for."
            hint = _idle_hazard_hint(survey, places, name)
            if hidden := _hidden(survey, places, [rules.without(hazard=name) for rules in places]):
                message, hint = f"The hazard `{name}` changes no score: {hidden}.", _RAISE_PICK_UP
            yield Fault("idle-hazard", message, at, hint, "no score changes", severity="warning")


def _idle_hazard_hint(survey: Survey, places: list[HoleRules], name: str) -> str:
    course, pars = survey.course, {rules.par for rules in places}
    holes = f"a par {pars.pop()}" if len(pars) == 1 and not course.on_board else "those holes"
    for rule in _built_in_rules_for(course, name):
        numbers = tuple({rules.hole.number for rules in places})
        listing = Listing(name=rule.name, holes=numbers)
        added = {"house_rules": (*course.house_rules, rule), "rules": (*course.rules, listing)}
        trial = Survey(course.model_copy(update=added))
        trial.book.budget = survey.book.budget
        if validate(trial.course).sound_holes.issuperset(numbers) and not prove(trial, numbers):
            tried = (trial.rules(*place) for place in places_of(course, numbers))
            if not all(_plays_alike(trial, each, each.without(hazard=name)) for each in tried):
                return (
                    f"No throw on {holes} finds it without the rule `{rule.name}`. "
                    f"Add `rules {rule.name}`, put it on another hole, or remove it."
                )
    return "No throw on those holes finds it. Put it on another hole, or remove it."


def _built_in_rules_for(course: Course, hazard: str) -> Iterator[Layer]:
    """The built-in rules that ask about this hazard, and that the course does not have."""
    for definition in () if course.on_board else built_in_rules_with(f"has {hazard}"):
        if all(rule.name != definition.name for rule in course.house_rules):
            yield Layer.model_validate(plain(definition.lowered[0]))


def no_hazards(course: Course) -> Iterator[Fault]:
    said = (
        course.hazards or course.no_hazards or any(h.hazards or h.no_hazards for h in course.holes)
    )
    if not said and any(game.hazards for game in course.games):
        names = declared_hazards(course)
        message = (
            f"This course lists no hazards, so no stroke is ever lost to {listed(names, 'or')}."
        )
        hint = (
            f"A hole has only the hazards that are listed. Write `hazards {', '.join(names)}`, "
            "or `hazards none` if you mean it."
        )
        yield Fault("no-hazards", message, (), hint, severity="warning")


def _listings(course: Course, kind: str) -> dict[str, FieldPath]:
    """Each hazard or rule that is listed, with the first place where it is."""
    found: dict[str, FieldPath] = {}
    for i, listing in enumerate(getattr(course, kind)):
        found.setdefault(listing.name, (kind, i, "name"))
    for h, hole in enumerate(course.holes):
        for i, name in enumerate(getattr(hole, kind)):
            found.setdefault(name, ("holes", h, kind, i))
    return found


def _where(
    survey: Survey, sound: Collection[int], names_on: dict[int, set[str]], name: str
) -> list[HoleRules] | None:
    """The holes that have this hazard or rule, or None if it cannot be tried on them all."""
    numbers = [number for number, names in names_on.items() if name in names]
    if not all(number in sound for number in numbers):
        return None
    places = _every_way(survey, numbers)
    survey.book.budget.spend(len(names_on) + len(places))
    return places


def _hidden(survey: Survey, places: list[HoleRules], others: list[HoleRules]) -> str | None:
    """Why no score changes, if it is only because the ball is picked up."""
    if survey.course.on_board or survey.has_memory:
        # There, nothing is idle unless every stroke is the same.
        return None
    pick_ups = {
        rules.pick_up
        for rules, other in zip(places, others, strict=True)
        if rules.pick_up and pick_up.is_hidden(survey, rules, survey, other)
    }
    return pick_up.reason(pick_ups) if pick_ups else None


def _only_declares(rule: Layer) -> bool:
    """Such a rule lends its names to other rules and to holes, which could not do without it."""
    return bool(rule.hazards or rule.greens) and not rule.blocks


def _plays_alike(survey: Survey, rules: HoleRules, other: HoleRules) -> bool:
    if _leans_on_what_is_gone(rules, other):
        return False
    if survey.is_general and (survey.course.on_board or survey.has_memory):
        return _never_comes_into_it(survey, rules, other)
    if survey.course.on_board:
        from golfc.check.board import plays_alike

        return plays_alike(rules, other)
    changed = survey.dice_hole(other)
    return not changed.counterexamples and changed.scores == survey.dice_hole(rules).scores


def _never_comes_into_it(survey: Survey, rules: HoleRules, other: HoleRules) -> bool:
    """Where solving again is slow: whether no line that applies needs what was taken away."""
    gone = [written.layer for written in rules.layers if written not in other.layers]
    lacking = rules.hazard_set - other.hazard_set
    asked = (hazard for w in rules.layers for hazard, wanted in w.asks if not wanted)
    bare = {"name", "description", "built_in", "blocks", "hazards", "greens"}
    if any(layer.model_dump(exclude_defaults=True).keys() - bare for layer in gone):
        return False
    applied = survey.solved(rules).applied
    for_balls = (line for w in rules.layers for b in w.blocks if b.is_for_balls for line in b.lines)
    needed = any(w.layer in gone or w.hazards & lacking for w in (*applied, *for_balls))
    return not needed and lacking.isdisjoint(asked)


def _leans_on_what_is_gone(rules: HoleRules, other: HoleRules) -> bool:
    """Whether the layers that are left could not be read without the one taken away."""
    if other.pick_up_setting and (other.pick_up or 0) < 1:
        return True
    pars = playable_pars(written.layer for written in other.layers)
    if pars and rules.par not in (None, *pars):
        return True
    gone = {
        name
        for name, die in rules.dice.items()
        if name not in other.dice or other.dice[name].is_named != die.is_named
    } | (rules.counters.keys() - other.counters.keys())
    return any(gone & layer.names for layer in other.layers)
