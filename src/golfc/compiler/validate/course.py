"""Checks what a course says of itself: its size, tee sets, rules and the numbers of its holes."""

from collections.abc import Iterator

from pydantic import BaseModel

from golfc import limits, shipped
from golfc.compiler.source_map import Clash
from golfc.compiler.validate.findings import Findings, past_limit, shown
from golfc.compiler.validate.names import definition_faults, suggesting, with_paths
from golfc.compiler.validate.scope import HoleGroup
from golfc.compiler.validate.structure import pick_up_faults
from golfc.diagnostics import Fault, FieldPath
from golfc.english import named_holes
from golfc.model import WARNINGS, Course, Layer

# Checking this many groups is no more work than reading the file was.
_FEW_GROUPS = 4
# Checking a layer with nothing in it is as much work as this many parts.
_LAYER = 10


def check_course(course: Course, findings: Findings) -> bool:
    """Returns whether the course is small enough to look into further."""
    if findings.add(_size_faults(course)):
        return False
    rules = (rule.name for rule in course.house_rules)
    findings.add(definition_faults("tee set", with_paths(course.tees, ("tees",))))
    findings.add(
        fault
        for fault in definition_faults("rule", with_paths(rules, ("house_rules",), "name"))
        if fault.code == "defined-twice"
    )
    golfers = definition_faults("golfer", with_paths(course.golfers, ("golfers",)))
    findings.add(fault for fault in golfers if fault.code == "defined-twice")
    if course.pick_up is not None:
        findings.add(pick_up_faults(course.pick_up, ("pick_up",)))
    if course.no_hazards and course.hazards:
        message = "The course says `hazards none`, but also lists hazards."
        hint = "Remove one of the two. To keep one hole clear, put `hazards none` in that hole."
        others = ((("hazards", 0, "name"), "this says otherwise"),)
        findings.add([Clash("hazards-and-none", message, ("no_hazards",), hint, "", others)])
    findings.add(_allow_faults(course), ())
    _check_numbers(course, findings)
    _check_listed_holes(course, findings)
    _check_listed_rules(course, findings)
    return True


def _size_faults(course: Course) -> Iterator[Fault]:
    if len(course.holes) > limits.HOLES:
        at, hint = ("holes", limits.HOLES), "Split it into several courses."
        yield past_limit("This course has {} holes", len(course.holes), limits.HOLES, at, hint)
    if len(course.games) > limits.GAME_CHAIN:
        what, hint = "There are {} games built on one another", "Join some of them."
        at = ("games", limits.GAME_CHAIN)
        yield past_limit(what, len(course.games), limits.GAME_CHAIN, at, hint)
    # Each hole looks through all that the course lists, to find what is in force on it.
    listed = len(course.rules) + len(course.hazards) + len(course.house_rules)
    listed += len(course.house_rules) * len(course.golfers[1 : limits.GOLFERS])
    if (parts := listed * min(len(course.holes), limits.HOLES)) > limits.PARTS_CHECKED:
        what = "This course lists rules and hazards so often that its holes have"
        yield _too_much_work(what, parts, "List each once, and leave out those not needed.")
    if (golfers := len(course.golfers)) > limits.GOLFERS:
        at, hint = ("golfers", limits.GOLFERS), "Leave some out."
        yield past_limit("This course has {} golfers", golfers, limits.GOLFERS, at, hint)
    if len(course.tees) > limits.TEE_SETS:
        at, hint = ("tees", limits.TEE_SETS), "Leave some out."
        yield past_limit("This course has {} tee sets", len(course.tees), limits.TEE_SETS, at, hint)


def _allow_faults(course: Course) -> Iterator[Fault]:
    for code, at in with_paths(course.allow, ("allow",)):
        if code not in WARNINGS:
            message = f"`{code}` is not the code of a warning."
            hint = "An error cannot be allowed, only mended."
            fault = Fault("unknown-warning", message, at, hint)
            yield suggesting(fault, code, WARNINGS, "The warnings are")


def _check_numbers(course: Course, findings: Findings) -> None:
    if not course.holes:
        inside = "tee one; green one" if course.on_board else "par 4"
        hint = f"Add one, such as `hole 1 {{ {inside} }}`."
        findings.add([Fault("no-holes", "This course has no holes.", (), hint)])
    before = len(findings.faults)
    first: dict[int, int] = {}
    for place, hole in enumerate(course.holes):
        if not 1 <= hole.number <= limits.HOLES:
            message = f"Holes are numbered from 1 to {limits.HOLES}, but this is hole "
            at = ("holes", place)
            fault = Fault("out-of-range", f"{message}{shown(hole.number)}.", at, "Renumber it.")
            findings.add([fault], [hole.number])
        elif first.setdefault(hole.number, place) != place:
            findings.add([_hole_twice(hole.number, place, first[hole.number])], [hole.number])
    misnumbered = len(findings.faults) - before
    last = 0
    for number in sorted(first):
        # A hole with the wrong number may well be the one that is missing.
        if number - last - 1 > misnumbered:
            findings.add([_gap(range(last + 1, number), first[number])], ())
        last = number
    if len(findings.faults) == before:
        findings.add(_order_faults(course))


def _hole_twice(number: int, place: int, first: int) -> Fault:
    # The sentence has no number, so that a repeated `hole 1..18` is reported once.
    message = "The same hole is written twice."
    hint = f"Write hole {number} once: renumber this one, or join the two."
    others = ((("holes", first), f"hole {number} is first written here"),)
    return Fault("hole-twice", message, ("holes", place), hint, "written again here", others)


def _gap(missing: range, place: int) -> Fault:
    verb, rest = ("is", "") if len(missing) == 1 else ("are", f" up to hole {missing[-1]}")
    message = f"{named_holes(missing).capitalize()} {verb} missing before hole {missing.stop}."
    hint = f"Holes run from 1 with no gaps. Add hole {missing[0]}{rest}, or renumber those after."
    return Fault("hole-missing", message, ("holes", place), hint)


def _order_faults(course: Course) -> Iterator[Fault]:
    for place, hole in enumerate(course.holes):
        if hole.number != place + 1:
            message = f"Hole {hole.number} stands where hole {place + 1} should."
            hint = "A compiled file lists its holes in order, from 1."
            yield Fault("holes-out-of-order", message, ("holes", place), hint)
            return


def _check_listed_holes(course: Course, findings: Findings) -> None:
    if not course.holes:
        return
    # A hole missing from the middle has been reported as a gap.
    last = max(len(course.holes), *(hole.number for hole in course.holes))
    for field, listings in (("hazards", course.hazards), ("rules", course.rules)):
        for place, listing in enumerate(listings):
            strays = [i for i, number in enumerate(listing.holes or ()) if not 1 <= number <= last]
            if listing.holes and strays:
                message = f"This course has no hole {shown(listing.holes[strays[0]])}."
                hint = f"It has {named_holes(range(1, min(last, limits.HOLES) + 1))}."
                at = (field, place, "holes", strays[0])
                findings.add([Fault("unknown-hole", message, at, hint)], ())


def _check_listed_rules(course: Course, findings: Findings) -> None:
    known = dict.fromkeys(rule.name for rule in course.house_rules)
    for place, listing in enumerate(course.rules):
        if listing.name not in known:
            findings.add(
                [_unknown_rule(listing.name, ("rules", place, "name"), known)], listing.holes
            )
    for name, at in with_paths(course.golfers, ("golfers",)):
        if name not in known:
            findings.add([_unknown_rule(name, at, known)])
    for place, hole in enumerate(course.holes):
        for name, at in with_paths(hole.rules, ("holes", place, "rules")):
            if name not in known:
                findings.add([_unknown_rule(name, at, known)], [hole.number])


def _unknown_rule(name: str, at: FieldPath, known: dict[str, None]) -> Fault:
    built_in = shipped.built_ins("rules")
    fault = Fault("unknown-rule", f"There is no rule called `{name}`.", at)
    if name in built_in:
        hint = "A compiled file holds its own copy of each rule, under `house_rules`."
        return Fault("unknown-rule", fault.message, at, hint)
    return suggesting(fault, name, {**known, **built_in}, "The rules are")


def work_faults(groups: list[HoleGroup]) -> Iterator[Fault]:
    """Each layer is checked once for every group of holes that it is in force on."""
    if len(groups) <= _FEW_GROUPS:
        return
    layers = {at: layer for group in groups for at, layer in group.layers}
    sizes = {at: _LAYER + _parts(layer) for at, layer in layers.items()}
    parts = sum(sizes[at] for group in groups for at, _ in group.layers)
    if parts > limits.PARTS_CHECKED:
        what = f"The holes have {len(groups)} different sets of house rules. With the game, those"
        yield _too_much_work(f"{what} come to", parts, "Give more of the holes the same rules.")


def _too_much_work(what: str, parts: int, hint: str) -> Fault:
    past = f"which is past the limit of {limits.PARTS_CHECKED:,}"
    return Fault("too-much-work", f"{what} {parts:,} parts to check, {past}.", (), hint)


def _parts(layer: Layer) -> int:
    """Every line, action and operator, and everything in a list."""
    parts: list[object] = [layer]
    for part in parts:
        values = vars(part).values() if isinstance(part, BaseModel) else ()
        for value in values:
            if isinstance(value, tuple):
                parts += value
            elif isinstance(value, BaseModel):
                parts.append(value)
    return len(parts)
