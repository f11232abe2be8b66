"""What every generated course must be, judged from its text alone."""

import re
from functools import cache
from hashlib import sha256
from itertools import pairwise
from math import dist

import numpy as np
import pytest

from golfc.analysis.scores import round_half_up
from golfc.check.examine import examine
from golfc.design.generate import Request, Size, generate
from golfc.design.generate.masks import AROUND, grown, mask_of, patches
from golfc.diagnostics import Source
from golfc.host.disk import DISK
from golfc.model.markers import own_map
from golfc.syntax.formatter import format_source
from tests.helpers import CASES, ROOT

TERRAIN = """
  terrain fairway = "."; terrain rough = ","; terrain sand = "s"
  terrain water = "~"; terrain trees = "T"
  onto trees { forbidden }
  over trees { forbidden }
"""
WET = "onto water { add 1, drop back }"
GAMES = {
    "long hitter": f"die d = 1..20; cup catches 2; from any {{ move d + 10 or d or 1 }}; {WET}",
    "short hitter": f"die d = 1..2; directions 4; from any {{ move d or 1 }}; {WET}",
    "no putter": f"die d = 1..6; from any {{ move d }}; {WET}",
    "no carries": "die d = 1..6; from any { move d or 1 }; over water { forbidden }; "
    "onto water { forbidden }",
}


def proved(text, name="made.golf"):
    """The survey of a course with no errors or warnings, whose every par is the solver's."""
    examined = examine(Source(name, text), DISK)
    assert examined.diagnostics == []
    survey = examined.survey
    for hole in survey.course.holes:
        assert hole.par == (round_half_up(survey.hole(hole.number).uncapped_mean),)
    return survey


def for_game(folder, text, **asked):
    (folder / "game.golf").write_text(text, encoding="utf-8")
    file = str(folder / "made.golf")
    made = generate(Request(1, library=str(folder / "game.golf"), file=file, files=DISK, **asked))
    return proved(made.text, file), made


@cache
def nine(seed, difficulty="medium"):
    text = generate(Request(seed, par=36, difficulty=difficulty)).text
    return text, proved(text)


def ground(survey, character):
    return np.array(
        [[square == character for square in row] for row in survey.course.boards[0].rows]
    )


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
class TestANine:
    def test_has_the_par_asked_for_on_one_board(self, seed):
        text, survey = nine(seed)
        assert (survey.total_par(), len(survey.course.boards)) == (36, 1)
        assert format_source(Source("made.golf", text)) == text

    def test_holes_differ(self, seed):
        holes = nine(seed)[1].course.holes
        assert {hole.par[0] for hole in holes} == {3, 4, 5}
        assert len({hole.name for hole in holes}) == 9
        assert "dogleg" in nine(seed)[0]

    def test_each_tee_is_near_the_last_green(self, seed):
        boards = [nine(seed)[1].hole(number).board for number in range(1, 10)]
        assert all(dist(last.cup, this.tee) <= 9 for last, this in pairwise(boards))

    def test_greens_are_guarded(self, seed):
        survey = nine(seed)[1]
        trouble = ground(survey, "s") | ground(survey, "~")
        for number in range(1, 10):
            green = mask_of(trouble.shape, list(survey.hole(number).board.green))
            assert green.sum() >= 8
            assert (grown(green) & trouble).any()

    @pytest.mark.parametrize("character", "~T.")
    def test_terrain_lies_in_large_patches(self, seed, character):
        sizes = [len(patch) for patch in patches(ground(nine(seed)[1], character), AROUND)]
        assert sum(size for size in sizes if size >= 8) > 0.8 * sum(sizes)


@pytest.mark.slow
def test_a_seed_gives_the_same_file_everywhere():
    """If this fails after a deliberate change, the release notes must say that seeds changed."""
    unmarked = nine(1)[0].replace("  rules mark-your-ball\n", "")
    assert sha256(unmarked.encode()).hexdigest()[:16] == "6326122356cc6720"
    assert nine(2)[1].course.boards != nine(1)[1].course.boards


@pytest.mark.slow
def test_harder_courses_score_higher_on_less_fairway():
    easy, hard = nine(1, "easy")[1], nine(1, "hard")[1]
    assert easy.mean() < 35 < 37 < hard.mean()
    assert ground(hard, ".").sum() < ground(easy, ".").sum()


@pytest.mark.parametrize(("holes", "par"), [(1, 2), (1, 10), (2, 7), (4, 12), (3, 17), (11, 28)])
@pytest.mark.slow
def test_any_holes_and_par(holes, par):
    survey = proved(generate(Request(3, holes, par)).text)
    assert (len(survey.course.holes), survey.total_par()) == (holes, par)


@pytest.mark.parametrize(("size", "par"), [(Size(32, 16), 16), (Size(11, 30), 13)])
@pytest.mark.slow
def test_holes_spill_on_to_more_boards_of_the_size(size, par):
    done = []
    survey = proved(generate(Request(1, 4, par, size), done.append).text)
    assert survey.total_par() == par
    assert {(len(board.rows[0]), len(board.rows)) for board in survey.course.boards} == {size}
    assert sum(done) == 1
    assert len(done) > len(survey.course.boards) > 1


@pytest.mark.parametrize(
    "path",
    [CASES / "good/notebook.golf", CASES / "good/ricochet.golf", ROOT / "examples/hummocks.golf"],
    ids=lambda path: path.stem,
)
@pytest.mark.slow
def test_serves_games_with_slopes_clubs_and_four_directions(tmp_path, path):
    game = re.search(r"(?ms)^game .*?^}\n", path.read_text(encoding="utf-8"))[0]
    assert for_game(tmp_path, game, holes=5, par=20)[0].total_par() == 20


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.slow
def test_serves_any_hitter(tmp_path, kind):
    survey, _ = for_game(tmp_path, f"game mine {{ {GAMES[kind]}\n{TERRAIN} }}", holes=3)
    assert len(survey.course.holes) == 3


def test_serves_a_game_with_its_own_words_and_characters(tmp_path):
    game = """game mine {
      die d = 2d6; hazards wind; pars 3, 5
      terrain lawn = "1"; terrain pond = "A"; terrain gorse = "#"; terrain lava = "B"
      from any when has wind and yards > 300 { d counts as d - 1 }
      from any { move d or 2 or 1 }
      onto pond { add 1, replay }
      onto gorse { add 1 }
    }"""
    survey, made = for_game(tmp_path, game, holes=4, par=16)
    assert sorted(hole.par[0] for hole in survey.course.holes) == [3, 3, 5, 5]
    assert not ground(survey, "B").any()
    assert "no rough or sand" in made.notes[0]
    assert "lava" in made.notes[1]


def sizes_of(survey):
    return [(len(board.rows[0]), len(board.rows)) for board in survey.course.boards]


@pytest.mark.slow
def test_pencil_golf_has_a_notebook_page_for_each_hole():
    survey = proved(generate(Request(2, holes=6, game="pencil-golf")).text)
    assert sizes_of(survey) == [(16, 26)] * 6
    for hole in survey.course.holes:
        board = survey.hole(hole.number).board
        assert own_map(survey.course, hole)
        assert board.tee[0] - board.cup[0] >= 10


@pytest.mark.slow
def test_hexes_have_pages_at_the_par_asked_for():
    survey = proved(generate(Request(1, 2, 7, Size(12, 20), game="hex-golf")).text)
    assert (survey.total_par(), sizes_of(survey)) == (7, [(12, 20)] * 2)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["hex-golf", "pencil-golf"])
def test_any_game_can_share_boards(game):
    survey = proved(generate(Request(1, 2, 7, pages=False, game=game)).text)
    assert (survey.total_par(), len(survey.course.boards)) == (7, 1)


def test_any_game_can_have_pages():
    text = generate(Request(1, holes=2, pages=True)).text
    assert sizes_of(proved(text)) == [(16, 26)] * 2
    assert text.splitlines()[0].endswith("--pages")


def test_a_game_with_aim_wind_and_choices_on_squares(tmp_path):
    game = f"""game mine {{
      die wind per round = north, east; die d = 2..4; counter goes per round = 1
      from green {{ move 1 }}
      from any {{ aim; drift 1 towards wind; throw d; may spend goes, retake; move d or 2 }}
      {WET}; {TERRAIN} }}"""
    survey, _ = for_game(tmp_path, game, holes=1, size=Size(12, 16))
    assert sizes_of(survey) == [(12, 16)]
