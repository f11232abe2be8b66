"""Finds few changes that bring a round to a mean, and makes them in the course's own text."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfc import shipped
from golfc.analysis.survey import Survey
from golfc.check.examine import OpenCourse, open_source
from golfc.compiler import is_compiled_file
from golfc.compiler.compiled_file import write_compiled
from golfc.design.tuning.editing import Editor
from golfc.design.tuning.effects import Toggle, with_toggles
from golfc.design.tuning.goal import Goal
from golfc.design.tuning.listings import choose_listings
from golfc.design.tuning.tees import TeeMove, choose_tees, with_tees_moved
from golfc.design.variants import hazards_named, rules_named
from golfc.diagnostics import Diagnostic, Source, refusal
from golfc.english import counted, listed
from golfc.files import COMPILED_SUFFIXES, YAML_SUFFIXES, Files, folder_of, path_in
from golfc.model import Layer, name_key


@dataclass(frozen=True)
class Tuning:
    text: str
    warnings: list[Diagnostic]
    # The changes, and what they come to, in sentences.
    account: list[str]


def tune(
    opened: OpenCourse,
    target: float,
    *,
    within: float = 0.05,
    tee: str | None = None,
    locked: Collection[int] = (),
    hazards: Iterable[str] = (),
    rules: Iterable[str] = (),
    radius: int | None = None,
    output: str | None = None,
) -> Tuning:
    """`hazards` and `rules` name those that it may put on a hole or take off.

    With neither, it may move any hazard, and put built-in rules on the whole course.
    `output` is where the text will be saved, if not where the course is.
    """
    before, source, files = opened.survey, opened.compiled.source, opened.compiled.files
    for number in sorted(locked):
        before.require_hole(number)
    goal = Goal(target, within, before.tee_named(tee))
    hazards, rules = list(hazards), list(rules)
    allowed = rules_named(opened, [name for name in rules if name_key(name) != "none"])
    if golfers := [rule.name for rule in allowed if rule.name in opened.course.golfers]:
        message = f"`{golfers[0]}` is a golfer, whom a player takes, so tune cannot move it."
        raise refusal("unknown-rule", message, "Leave it out of --rules.")
    movable = hazards_named(opened.course, hazards, allowed)
    home = output or source.name
    compiled = is_compiled_file(source)
    if compiled and output and not output.lower().endswith(COMPILED_SUFFIXES):
        message = "This course is compiled, so there is no .golf text to edit."
        hint = "Give the .golf file that it was compiled from, or write to a .json or .yaml file."
        raise refusal("not-source", message, hint)
    if output:
        _require_a_place(path_in("", output), opened.compiled.used_files, files)
    moves: list[TeeMove] = []
    toggles: list[Toggle] = []
    if opened.course.on_board:
        moves = choose_tees(before, goal, locked, radius)
    else:
        spare = [] if hazards or rules else _spare_rules(opened)
        toggles = choose_listings(before, goal, locked, movable, allowed, spare)
        allowed += spare
    if compiled:
        course = with_toggles(with_tees_moved(opened.course, moves), toggles, allowed)
        text = write_compiled(course, "yaml" if home.lower().endswith(YAML_SUFFIXES) else "json")
    else:
        editor = Editor(source)
        editor.move_tees(moves, opened.compiled.source_map)
        for toggle in toggles:
            editor.toggle(toggle, len(opened.course.holes))
        editor.repoint_uses(folder_of(home), files)
        text = editor.finished()
    tuned = open_source(Source(home, text), files, warnings=True)
    goal.require(tuned.survey.mean(goal.tee))
    account = [
        *_changes(before, goal, moves, toggles, allowed),
        *_outcome(before, tuned.survey, goal.tee),
    ]
    return Tuning(text, tuned.diagnostics, account)


def _spare_rules(opened: OpenCourse) -> list[Layer]:
    """The built-in rules that are only lines and dice, and that the course has nowhere."""
    taken = {rule.name for rule in opened.course.house_rules}
    return [
        rule
        for rule in rules_named(opened, sorted(shipped.built_ins("rules").keys() - taken))
        if rule.built_in
        and rule.pick_up is None
        and not (rule.hazards or rule.greens or rule.counters)
        and not any(die.per_round for die in rule.dice)
        and {block.trigger for block in rule.blocks} == {"from"}
    ]


def _changes(
    before: Survey,
    goal: Goal,
    moves: Sequence[TeeMove],
    toggles: Sequence[Toggle],
    rules: Sequence[Layer],
) -> Iterator[str]:
    """What kind of change it is, and then each of them."""
    if not moves and not toggles:
        yield "It is near enough as it is."
        return
    holes, gap = len(before.course.holes), goal.mean - before.mean(goal.tee)
    kinds = [f"moves {counted(len(moves), 'tee')}"] * bool(moves)
    for kind, noun in (("rules", "house rule"), ("hazards", "hazard")):
        alike = [toggle for toggle in toggles if toggle.kind == kind]
        whole = [toggle for toggle in alike if len(toggle.holes) == holes]
        for on, count in Counter(toggle.on for toggle in whole).items():
            kinds.append(f"{'adds' if on else 'drops'} {counted(count, noun)} for the whole course")
        if some := [toggle.holes for toggle in alike if toggle not in whole]:
            kinds.append(f"changes the {noun}s of {counted(len(frozenset.union(*some)), 'hole')}")
    way = "harder" if gap > 0 else "easier"
    yield f"To make the round {abs(gap):.2f} strokes {way}, tune {listed(kinds)}."
    yield from (f"{move.text}." for move in moves)
    about = {rule.name: rule.description for rule in rules}
    for toggle in sorted(toggles, key=lambda toggle: toggle.kind == "hazards"):
        said = about.get(toggle.name) if toggle.kind == "rules" and toggle.on else None
        yield toggle.text(holes) + (f" (“{said}”)." if said else ".")


def _outcome(before: Survey, after: Survey, tee: str | None) -> Iterator[str]:
    yield f"Average {before.mean(tee):.2f} before, and {after.mean(tee):.2f} analysed again."
    if (was := before.total_par(tee)) != (now := after.total_par(tee)):
        yield f"Par follows best play, and goes from {was} to {now}."
    if tee:
        yield f"That is from the {tee} tees."
    if golfers := before.course.golfers[1:]:
        others = (f"{name} {after.for_golfer(name).mean(tee):.2f}" for name in golfers)
        yield f"That is for the golfer {before.golfer}. The others now average: {listed(others)}."
    for other in before.course.tees:
        means = [f"{survey.mean(other):.2f}" for survey in (before, after)]
        if other != tee and means[0] != means[1]:
            yield f"From the {other} tees it goes from {' to '.join(means)}."


def _require_a_place(output: str, libraries: Sequence[str], files: Files) -> None:
    """The result is checked as if it were already there."""
    if files.listing(folder_of(output)) is None:
        message = f"{output} cannot be written: there is no folder {folder_of(output)}."
        raise refusal("cannot-write", message, "Make the folder first, or choose another.")
    if files.identity(output) in map(files.identity, libraries):
        message = f"{output} cannot be written: it is a library that this course uses."
        raise refusal("cannot-write", message, "Choose another name.")
