"""The commands, on a course that passes `check`. They must take it, and their answers agree."""

import json
import re
from math import isclose, sqrt

from golfc.check.examine import examine
from golfc.diagnostics import GolfError, Source
from golfc.host.disk import DISK, read_source
from golfc.rules.geometry import square_name
from golfc.scoring.formats import FORMATS
from golfc.syntax.parser import parse
from tests.fuzzers.sample import ODD_WORDS, patience
from tests.helpers import assert_holds

TYPED = ["", "", "", "1", "1", "1", "2", "3", "y", "n", "n", "hint", "undo", "card", "help", "?"]
TYPED += ["rules", "map", "n 1", "se 2", "B2", "wood", "iron ne", "pick up", "concede", "-1", "é"]


def use(sample):
    try:
        with patience():
            survey = examine(read_source(sample.path), DISK).survey
    except GolfError:
        return "refused"
    if survey is None:
        return "refused"
    saved = sample.path.read_bytes()
    for trial in sample.rng.sample(TRIALS, 4):
        trial(sample, survey.course)
    assert sample.path.read_bytes() == saved
    return "played"


def comments(text):
    return [comment.text.rstrip() for comment in parse(Source("a.golf", text))[0].comments]


def _tee(sample, course):
    return ["--tee", sample.rng.choice(course.tees)] if course.tees else []


def _golfer(sample, course):
    return ["--golfer", sample.rng.choice(course.golfers)] if course.golfers else []


def _entry(sample, course, golfers=True):
    rng = sample.rng
    format = rng.choice(list(FORMATS.values()))
    count = rng.choice([format.fewest, *[max(2, format.fewest)] * 3, min(4, format.most)])
    names = rng.sample(["Ann", "Ben", "Cy", "Di", *ODD_WORDS[:5]], count)
    handicaps = rng.choices(["0", "3", "+2", "20"], k=count)
    options = [] if format.catch_up else [("--handicaps", ",".join(handicaps))]
    for flag, known in (("--tees", course.tees), ("--golfers", course.golfers * golfers)):
        options += [(flag, ",".join(rng.choices(known, k=count)))] if known else []
    return ["--format", format.name, "--players", ",".join(names), *sample.some(*options)]


def _skill(sample, entry):
    return sample.some(("--casual", entry[3].split(",")[-1]))


def analyze(sample, course):
    options = [*_tee(sample, course), *_golfer(sample, course)]
    found = sample.json("analyze", sample.path, *options)
    for figures in (*found["holes"], found["round"]):
        chances = figures["distribution"]
        assert isclose(sum(chances.values()), 1, abs_tol=1e-4)
        assert isclose(sum(int(s) * p for s, p in chances.items()), figures["mean"], rel_tol=1e-3)
    assert isclose(
        sum(hole["mean"] for hole in found["holes"]), found["round"]["mean"], rel_tol=1e-6
    )
    views = [["--full"], ["--csv"], ["--hole", sample.rng.choice(course.holes).number], []]
    sample.run("analyze", sample.path, *options, *sample.rng.choice(views))


def impact(sample, course):
    options = [["--impact"], ["--impact", "--json"], ["--casual"], ["--with", "double-bogey-limit"]]
    options += [["--without", rule.name] for rule in course.house_rules[:1]]
    options = [*sample.rng.choice(options), *_golfer(sample, course)]
    sample.run("analyze", sample.path, *options, may_refuse=True)


def explain(sample, course):
    rng = sample.rng
    asked = ["explain", sample.path, "--hole", rng.choice(course.holes).number]
    asked += [*_tee(sample, course), *_golfer(sample, course)]
    sample.run(*asked)
    layers = (*course.games, *course.house_rules)
    square = square_name(rng.randrange(4), rng.randrange(4))
    options = [("--from", square if course.on_board else rng.choice(["rough", "green"]))]
    options += [("--aim", rng.choice(["north", "south-east"]))] * course.on_board
    options += [("--club", rng.choice(layer.clubs)) for layer in layers if layer.clubs]
    options += [(f"{c.name}={rng.randint(0, 2)}",) for layer in layers for c in layer.counters]
    throw = [
        f"{die.name}={','.join(map(str, rng.choices(die.faces, k=rng.choice([1, 1, 1, 3]))))}"
        for die in {die.name: die for layer in layers for die in layer.dice}.values()
        if rng.random() < 0.8
    ]
    for dice in ([], throw):
        sample.run(*asked, *sample.some(*options), *dice, may_refuse=True)


def simulate(sample, course):
    options = [*_tee(sample, course), *_golfer(sample, course), "--seed", sample.seed]
    casual = sample.some(["--casual"])
    found = sample.json(
        "simulate", sample.path, *options, *casual, "--rounds", 2000, may_refuse=bool(casual)
    )
    if found:
        error = found["standard_deviation"] / sqrt(2000)
        assert abs(found["mean"] - found["expected_mean"]) < 6 * error + 0.05, found


def odds(sample, course):
    asked = ["odds", sample.path, *_entry(sample, course), "--seed", sample.seed]
    sample.run(*asked, *sample.some(["--json"]), "--rounds", 10, may_refuse=True)
    found = sample.json("odds", sample.path, "--format", "match", "--rounds", 10)
    assert isclose(found["win"] + found["halve"] + found["lose"], 1, abs_tol=1e-6)


def computers_play(sample, course):
    """A round that is cut short anywhere and resumed must end as it did."""
    saved, entry = sample.folder / "auto.json", _entry(sample, course)
    asked = ["play", sample.path, "--auto", *entry, *_skill(sample, entry), "--seed", sample.seed]
    if not (result := sample.json(*asked, "--save", saved, may_refuse=True)):
        return
    assert result["finished"] and result == sample.json("play", "--replay", saved)
    sample.run("play", "--replay", saved)
    if sample.rng.random() < 0.3:
        sample.run("card", saved, "-o", sample.folder / "round.svg", may_refuse=True)


def people_play(sample, course):
    """Whatever is typed, stopping and resuming changes nothing."""
    rng, saved, entry = sample.rng, sample.folder / "round.json", _entry(sample, course)
    asked = ["play", sample.path, *entry, "--seed", sample.seed]
    asked += sample.some(("--computer", entry[3].split(",")[-1]))
    asked += rng.choice([[], [], [], ["--real-dice"], ["--plain-dice"]])
    typed = "\n".join(rng.choices(TYPED, k=rng.randint(0, 60))) + "\n"
    if sample.run(*asked, "--save", saved, typed=typed, may_refuse=True) is None:
        return
    stopped = sample.json("play", "--replay", saved)
    assert [p["scores"] for p in stopped["players"]] == [
        p["scores"] for p in sample.json(*asked, typed=typed)["players"]
    ]
    before = json.loads(saved.read_bytes())
    sample.run("play", "--resume", saved, typed="", may_refuse=stopped["finished"])
    assert json.loads(saved.read_bytes()) == before
    sample.run("play", "--resume", saved, typed=typed, may_refuse=stopped["finished"])
    sample.run("play", "--replay", saved)


def card(sample, course):
    rng = sample.rng
    layout = rng.choice([["--kit"], ["--kit"], ["--booklet"], ["--pocket"], ["--stickers"], []])
    options = [["--expected"], ["--low-ink"], ["--paper", "letter"], _entry(sample, course, False)]
    options += [(rng.choice(["--event", "--author", "--date"]), rng.choice(ODD_WORDS))]
    asked = ["card", sample.path, "-o", sample.folder / "card.pdf", *layout, *sample.some(*options)]
    sample.run(*asked, may_refuse=True)


def report(sample, course):
    page = sample.run("report", sample.path, *_tee(sample, course), "-o", "-")
    assert "<b>&amp;" not in page and not re.search(r'[ ",>]-?(nan|inf)[ ",<%]', page)


def tune(sample, course):
    """What it writes has the average that was asked for, and the user's comments."""
    tuned, tee = sample.folder / "tuned.golf", _tee(sample, course)
    mean = sample.json("analyze", sample.path, *tee)["round"]["mean"]
    target = round(mean * sample.rng.uniform(0.9, 1.1), 2)
    asked = ["tune", sample.path, *tee, "--target", target, "--within", 0.3, "-o", tuned]
    if sample.run(*asked, may_refuse=True) is None or not tuned.exists():
        return
    assert abs(sample.json("analyze", tuned, *tee)["round"]["mean"] - target) <= 0.3 + 1e-6
    assert set(comments(read_source(sample.path).text)) <= set(comments(tuned.read_text("utf-8")))
    sample.run("diff", sample.path, tuned)


def rewrite(sample, course):
    """Compiled or formatted, it is the same course."""
    suffix = sample.rng.choice([".json", ".yaml", sample.path.suffix])
    copy = sample.folder / f"copy{suffix}"
    if suffix == ".golf":
        copy.write_bytes(sample.path.read_bytes())
        sample.run("fmt", copy)
        sample.run("fmt", "--check", copy)
    else:
        sample.run("compile", sample.path, "-o", copy)
    options = [*_tee(sample, course), *_golfer(sample, course)]
    assert_holds(*(sample.json("analyze", path, *options) for path in (copy, sample.path)))
    assert sample.run("compile", copy, "-o", "-") == sample.run("compile", sample.path, "-o", "-")
    sample.run("diff", sample.path, copy)


TRIALS = [analyze, impact, explain, simulate, odds, computers_play, people_play]
TRIALS += [card, report, tune, rewrite]
