"""The manual's examples run, its links lead somewhere, and it has every option and error code."""

import ast
import re
import shlex
import shutil
from functools import cache

import click
import pytest

import golfc as api
from golfc import cli, shipped
from golfc.diagnostics import Source
from golfc.model import WARNINGS
from golfc.workbench import open_source
from tests.helpers import CASES, ROOT, codes_listed_in, survey_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEXTS = {page: page.read_text("utf-8") for page in PAGES}
FENCE = re.compile(r"^```(\w*)(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
# A snippet that starts like this is the library that later snippets on its page `use`.
FILE_NAME = re.compile(r"# (\S+\.golf)")


def fences(*languages):
    return [
        pytest.param(page, found[2].strip(), found[3], id=f"{page.stem}-{i}")
        for page in PAGES
        for i, found in enumerate(FENCE.finditer(TEXTS[page]))
        if found[1] in languages
    ]


@pytest.mark.parametrize(("page", "expected", "text"), fences("golf"))
def test_snippet(page, expected, text):
    bodies = [found[3] for found in FENCE.finditer(TEXTS[page])]
    files = {named[1]: body for body in bodies if (named := FILE_NAME.match(body))}

    found = api.diagnose(text, files)
    said = {f"{d.severity}={d.code}" for d in found}
    if expected:
        assert expected in said
    if not expected.startswith("error"):
        assert [str(d) for d in found if d.severity == "error"] == []


def options_of(name):
    command = cli.golfc.get_command(click.Context(cli.golfc), name)
    options = (p for p in command.params if isinstance(p, click.Option) and not p.hidden)
    return [{*p.opts, *p.secondary_opts} for p in options]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_use_real_options(page):
    lines = re.findall(r"`golfc ([a-z][^`]*)`", TEXTS[page])
    for language, _, text in FENCE.findall(TEXTS[page]):
        if language in ("sh", "bash", "console"):
            lines += re.findall(r"^(?:\$ )?golfc (\w.*)", text, re.MULTILINE)
    for line in lines:
        name, *words = shlex.split(line.rstrip("\\").split("|")[0], comments=True)
        known = {"--help"}.union(*options_of(name))
        assert {w.split("=")[0] for w in words if w.startswith("--")} <= known, line


def test_the_manual_has_every_option_and_no_other():
    manual = "".join(text for page, text in TEXTS.items() if page.parent.name == "docs")
    options = [spellings for name in cli.COMMANDS for spellings in options_of(name)]
    written = set(re.findall(r"(?<=[ `])--?[a-z][a-z-]*", manual))
    assert [spellings for spellings in options if not spellings & written] == []
    assert set(re.findall(r"`(--[a-z][a-z-]*)", manual)) <= set().union(*options)


@pytest.mark.parametrize(("page", "expected", "text"), fences("console"))
def test_a_command_prints_what_is_shown(page, expected, text, golfc, tmp_path, monkeypatch):
    """What is shown may stop early, or skip lines at `...`. links.golf is the snippet above it."""
    monkeypatch.chdir(tmp_path)
    above = FENCE.findall(TEXTS[page].partition(text)[0])
    snippets = [body for language, _, body in above if language == "golf"]
    (tmp_path / "links.golf").write_text("".join(snippets[-1:]), "utf-8")
    shutil.copy(CASES / "cards" / "holes-as-columns.csv", "larch-hill.csv")

    command, _, shown = text.removeprefix("$ golfc ").partition("\n")
    said = golfc(*shlex.split(command)).output
    assert shown
    assert re.match("(?s:.*)".join(map(re.escape, shown.split("...\n"))), said), said


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", TEXTS[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", FENCE.sub("", TEXTS[page])):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_every_page_and_command_is_listed():
    readme = TEXTS[ROOT / "README.md"]
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
    commands = TEXTS[ROOT / "docs" / "commands.md"]
    assert [name for name in cli.COMMANDS if f"`golfc {name}" not in commands] == []


def test_the_readme_counts_the_built_ins():
    games, rules = (len(shipped.built_ins(kind)) for kind in ("games", "rules"))
    assert f"{games} games and {rules} house rules" in TEXTS[ROOT / "README.md"]


# The calls that are given a diagnostic's code, and which of their arguments it is.
CODE_ARGUMENT = {"TokenEdit": 3} | dict.fromkeys(
    ("refusal", "Fault", "Diagnostic", "OverBudgetError", "Clash", "report", "_report", "__init__"),
    0,
)


def codes_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            place = CODE_ARGUMENT.get(ast.unparse(node.func).rpartition(".")[2])
            if place is not None and place < len(node.args):
                yield from re.findall(r"'([a-z]+(?:-[a-z]+)+)'", ast.unparse(node.args[place]))


def test_one_page_lists_every_code_once():
    sources = (path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    giving = re.compile(rf"(?:{'|'.join(CODE_ARGUMENT)})\(")
    codes = {code for source in filter(giving.search, sources) for code in codes_in(source)}
    assert sorted(codes_listed_in(TEXTS[ROOT / "docs" / "errors.md"])) == sorted(
        codes | set(WARNINGS)
    )


RECIPES = TEXTS[ROOT / "docs" / "recipes.md"]
RECIPE_COURSES = {
    "golf-dice": "hazards bunker; hole 1 { par 4; yards 400 }; hole 2..3 { par 5; yards 520 }",
    "living-room-golf": 'hole 1 { map """\n1,,T.,,~~~~A\n,,,T,,,~~~~g\n,,,,,s,,~~~g\n""" }',
}


def recipe_course(game, rules=""):
    return f'course "C" {{ game {game}; {RECIPE_COURSES[game]}\n{rules} }}\n'


@cache
def mean_of(text):
    return survey_of(text).mean()


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        pytest.param(game, rule[0], id=rule[1])
        for game, text in re.findall(r"## For `(.+)`([^#]+)", RECIPES)
        for rule in re.finditer(r"(?ms)^rule (\S+).*?^}", text)
    ],
)
def test_a_recipe_is_sound_and_changes_the_score(game, rule):
    text = recipe_course(game, f"rules {rule.split()[1]}") + rule
    opened = open_source(Source("recipe.golf", text), warnings=True)
    assert [str(found) for found in opened.diagnostics] == []
    assert abs(opened.survey.mean() - mean_of(recipe_course(game))) > 1e-4


def test_there_are_twenty_recipes():
    assert len(re.findall(r"(?m)^rule ", RECIPES)) == 20
