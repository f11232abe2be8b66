"""Records what a release promises, in tests/corpus: `python scripts/freeze.py`.

It gives each corpus file that lacks one a result, and adds to interface.txt. It never changes or
removes what is recorded, since later releases must go on matching that. The files in studio/ hold
their own results: a share link with its course, and a browser's storage with its files.
"""

import inspect
import json
from pathlib import Path

import click
from click.testing import CliRunner

import golfc
from golfc import cli, shipped

CORPUS = Path(__file__).parents[1] / "tests" / "corpus"
INTERFACE = CORPUS / "interface.txt"
BOARD = CORPUS / "courses" / "corridor.golf"

# Between them, these print every JSON key.
JSON_RUNS = [
    ("check", CORPUS / "faulty.golf"),
    ("analyze", "old-course", "--impact", "--with", "gimmes", "--break", 80),
    ("analyze", BOARD, "--casual"),
    ("analyze", CORPUS.parent / "cases" / "choices" / "good" / "one-mulligan.golf"),
    ("list",),
    ("play", "heron-creek", "--players", "A,B", "--auto", "--seed", 1),
    ("diff", "boxed", "old-course"),
    ("simulate", "boxed", "--rounds", 10, "--seed", 1),
    ("odds", "heron-creek", "--format", "match"),
    ("odds", "heron-creek", "--format", "medal"),
    ("odds", BOARD, "--format", "match", "--rounds", 10),
    ("play", "heron-creek", "--players", "A,B", "--format", "match", "--auto", "--seed", 1),
    ("play", "heron-creek", "--players", "A,B", "--format", "skins", "--auto", "--seed", 1),
    ("play", "heron-creek", "--players", "A,B", "--format", "stableford", "--auto", "--seed", 1),
]
# Their keys are scores or hazards, not part of the interface.
OPEN_MAPS = {"distribution", "distribution_exact", "hazards", "counts", "breaking"}
HOLE_RESULTS = ("number", "name", "par", "index", "yards", "metres", "mean", "mean_exact")
# Where an unfinished round stands, which may be in the middle of a stroke.
QUESTION = ("kind", "player", "hole", "lie", "square", "strokes", "counters", "showing")


def run_json(*arguments):
    result = CliRunner().invoke(cli.golfc, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def stored_files():
    """Each course, compiled course and saved round, with the place of its result."""
    folders = (CORPUS / name for name in ("courses", "compiled", "rounds"))
    paths = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
    return {path: CORPUS / "results" / path.parent.name / f"{path.name}.result" for path in paths}


def result_of(path):
    if path.parent.name == "rounds":
        result = run_json("play", "--replay", path)
        if not result["finished"]:
            asked = golfc.resume_round(path.read_text("utf-8")).question.model_dump(mode="json")
            result["question"] = {key: asked[key] for key in QUESTION} | {
                "options": list(asked["options"])
            }
        return result
    course = golfc.load(path)
    analyses = [golfc.analyze(course, tee) for tee in course.tee_sets]
    analyses += [golfc.analyze(course, golfer=golfer) for golfer in course.golfers[1:]]
    return [
        {
            "course": analysis["course"],
            "tee": analysis["tee"],
            "holes": [
                {key: hole[key] for key in HOLE_RESULTS if key in hole}
                | {
                    "distribution": {
                        s: round(p, 7) for s, p in hole["distribution"].items() if p > 1e-4
                    }
                }
                for hole in analysis["holes"]
            ],
        }
        for analysis in (each.model_dump(mode="json") for each in analyses)
    ]


def interface():
    """One line for each thing that a user's script may rely on."""
    lines = {f"example {name}" for name in shipped.examples()}
    lines |= {
        f"built-in {kind} {n}" for kind in ("games", "rules") for n in shipped.built_ins(kind)
    }
    for name in (*cli.COMMANDS, "analyse"):
        lines |= set(_command(name, cli.golfc.get_command(click.Context(cli.golfc), name)))
    for arguments in JSON_RUNS:
        lines |= {f"json {arguments[0]} {key}" for key in _keys(run_json(*arguments), "")}
    for name in golfc.__all__:
        lines |= set(_api(name, getattr(golfc, name)))
    return lines


def _command(name, command):
    required = [param.opts[-1] for param in command.params if param.required]
    yield f"command {name} requires {' '.join(required) or 'nothing'}"
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"command {name} argument {place}" + (" repeats" if argument.nargs < 0 else "")
    for option in (param for param in command.params if isinstance(param, click.Option)):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"command {name} {flag}" + ("" if option.is_flag else " VALUE")
            for choice in getattr(option.type, "choices", ()):
                yield f"command {name} {flag} {choice}"


def _keys(value, at):
    if isinstance(value, list):
        yield from (key for item in value for key in _keys(item, f"{at}[]"))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{at}.{key}"
            if key not in OPEN_MAPS:
                yield from _keys(item, f"{at}.{key}")


def _api(name, thing):
    yield f"python {name}"
    if inspect.isfunction(thing):
        for place, parameter in enumerate(inspect.signature(thing).parameters.values(), 1):
            default = "" if parameter.default is parameter.empty else f"={parameter.default}"
            yield f"python {name} argument {place} {parameter.name}{default}"
    yield from (f"python {name}.{field}" for field in getattr(thing, "model_fields", ()))
    if thing is golfc.LiveRound:
        for member in (member for member in vars(thing) if not member.startswith("_")):
            yield from _api(f"{name}.{member}", getattr(thing, member))
    if thing is golfc.Diagnostic:
        public = ("severity", "code", "message", "hint", "file", "line", "column", "path")
        yield from (f"python {name}.{field}" for field in public if hasattr(thing("", ""), field))


def main():
    for path, place in stored_files().items():
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_text(json.dumps(result_of(path)) + "\n", encoding="utf-8")
    recorded = INTERFACE.read_text().splitlines() if INTERFACE.exists() else []
    INTERFACE.write_text("\n".join(sorted({*recorded, *interface()})) + "\n")


if __name__ == "__main__":
    main()
