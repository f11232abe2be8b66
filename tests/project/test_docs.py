"""The manual's snippets compile, its links lead somewhere, and it lists every diagnostic."""

import ast
import re
import shlex

import click
import pytest

import golfc as api
from golfc import cli
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
# A snippet that starts like this is the library that later snippets on its page `use`.
FILE_NAME = re.compile(r"# (\S+\.golf)")


def fences(*languages):
    return [
        pytest.param(page, found[2].strip(), found[3], id=f"{page.stem}-{i}")
        for page in PAGES
        for i, found in enumerate(FENCE.finditer(page.read_text("utf-8")))
        if found[1] in languages
    ]


@pytest.mark.parametrize(("page", "expected", "text"), fences("golf"))
def test_snippet(page, expected, text):
    bodies = [found[3] for found in FENCE.finditer(page.read_text("utf-8"))]
    files = {named[1]: body for body in bodies if (named := FILE_NAME.match(body))}

    found = api.diagnose(text, files)
    said = {f"{d.severity}={d.code}" for d in found}
    if expected:
        assert expected in said
    if not expected.startswith("error"):
        assert [str(d) for d in found if d.severity == "error"] == []


@pytest.mark.parametrize(("page", "expected", "text"), fences("sh", "bash", "console"))
def test_commands_use_real_options(page, expected, text):
    for line in re.findall(r"^(?:\$ )?golfc (\w.*)", text, re.MULTILINE):
        name, *words = shlex.split(line.rstrip("\\").split("|")[0], comments=True)
        command = cli.golfc.get_command(click.Context(cli.golfc), name)
        known = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
        assert {w.split("=")[0] for w in words if w.startswith("--")} <= known | {"--help"}, line


def test_the_tutorial_shows_what_golfc_really_prints(golfc):
    course, checked = "", 0
    for language, _, text in FENCE.findall((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        course = text if language == "golf" else course
        if text.startswith("$ golfc check"):
            assert golfc("check", "-", "--strict", input=course).stdout == text.partition("\n")[2]
            checked += 1
        if text.startswith("$ golfc analyze"):
            said = golfc("analyze", "-", input=course).stdout.splitlines()
            assert [line for line in text.splitlines()[1:] if line not in said] == []
    assert checked


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", FENCE.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page_and_command():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
    commands = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in cli.COMMANDS if f"`golfc {name}" not in commands] == []


def test_every_diagnostic_code_is_explained():
    codes = {
        node.args[0].value
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("refusal", "Fault", "Diagnostic", "OverBudgetError")
        and node.args
        and isinstance(node.args[0], ast.Constant)
    }
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert "uncovered-throw" in codes
    assert sorted(code for code in codes if f"`{code}`" not in manual) == []


RECIPES = (ROOT / "docs" / "recipes.md").read_text("utf-8")
RECIPE_COURSES = {
    "golf-dice": "hazards bunker; hole 1 { par 4; yards 400 }; hole 2..3 { par 5; yards 520 }",
    "living-room-golf": 'hole 1 { map """\n1,,T.,,~~~~A\n,,,T,,,~~~~g\n,,,,,s,,~~~g\n""" }',
}


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        pytest.param(game, rule[0], id=rule[1])
        for game, text in re.findall(r"## For `(.+)`([^#]+)", RECIPES)
        for rule in re.finditer(r"(?ms)^rule (\S+).*?^}", text)
    ],
)
def test_a_recipe_is_sound_and_changes_the_score(game, rule):
    course = f'course "C" {{ game {game}; {RECIPE_COURSES[game]}\n%s }}\n{rule}'
    with_it = course % f"rules {rule.split()[1]}"
    assert [str(found) for found in api.diagnose(with_it)] == []
    means = [api.analyze(api.loads(text)).round.mean for text in (with_it, course % "")]
    assert abs(means[0] - means[1]) > 1e-4
