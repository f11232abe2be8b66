"""`pencil-golf`, `yardage-golf` and `hex-golf`: the figures that the docs give of them."""

import re

import pytest

from golfc import shipped
from golfc.advice import occasions
from golfc.host.courses import open_course
from golfc.workbench import open_source
from tests.helpers import CASES, ROOT, diagnostics_of, survey_of

PAGE = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")


def yardage(lengths, hazards="bunker"):
    holes = "\n".join(f"hole {n} {{ par 4; yards {y} }}" for n, y in enumerate(lengths, 1))
    survey = survey_of(f'course "C" {{ game yardage-golf; hazards {hazards}\n{holes} }}')
    return [survey.hole(number).mean for number in range(1, len(lengths) + 1)]


def row(name):
    return re.search(rf"(?m)^\| {name} \|(.*)\|$", PAGE)[1].replace("|", " ").split()


def test_pencil_golf_plays_as_the_game_of_the_cases_does():
    path = CASES / "choices" / "good" / "pocket-links.golf"
    built_in = survey_of(re.sub(r"(?m)^use .*", "", path.read_text("utf-8")))
    assert built_in.course.games[0].built_in
    assert built_in.mean() == pytest.approx(open_course(path).survey.mean())


def test_a_longer_hole_takes_longer():
    means = yardage(list(map(int, row("Yards"))))
    assert [f"{mean:.2f}" for mean in means] == row("With bunkers")
    assert means == sorted(means)


def test_any_length_can_be_played():
    assert all(1 < mean <= 9 for mean in yardage([1, 4, 5, 60, 65, 900], "water, out-of-bounds"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["long-acre", "jotter", "honeycomb"])
def test_an_example_is_clean_and_plays_as_the_docs_say(name):
    opened = open_source(shipped.read(shipped.examples()[name]), warnings=True)
    assert opened.diagnostics == []
    survey = opened.survey
    holes = [survey.general_hole(survey.rules(hole.number)) for hole in survey.course.holes]
    casual = sum(hole.casual.mean for hole in holes)
    assert row(f"`{name}`")[1:] == [
        str(survey.total_par()),
        f"{survey.mean():.1f}",
        f"{casual:.1f}",
    ]
    picks = occasions.clubs(occasions.visits_to(holes)).values()
    used = {each.option for found in picks for each in found if each.times > 0.01}
    assert used | {"putter"} >= set(survey.rules(1).clubs)


@pytest.mark.parametrize("starter", ["pencil", "hex"])
def test_a_copy_of_a_game_has_no_line_called_dead_for_ruling_something_out(golfc, starter):
    text = golfc("show", f"{starter}-golf").stdout + golfc("new", starter, "-").stdout
    assert [str(found) for found in diagnostics_of(text)] == []


def test_a_line_that_rules_a_club_out_is_dead_only_if_it_never_does():
    text = """game g { clubs wood, iron; die d = d6; counter n per hole = 1
      from tee when club is wood { when n is 1 -> forbidden
        when n is 2 -> forbidden }
      from tee { holed in d } }
      course "C" { game g; hole 1 { par 3 } }"""
    assert [(found.code, found.line) for found in diagnostics_of(text)] == [("dead-line", 3)]
