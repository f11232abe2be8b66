import os
import re
import subprocess
import sys

import pytest

from golfc.analysis import overview
from golfc.analysis.summary import summarise
from golfc.printing.report import graphs
from golfc.printing.report.graphs import ticks
from tests.helpers import survey_of
from tests.report.courses import GOOD, dice_course, wordy_course


def analysis_of(text):
    return summarise(survey_of(text))


def fixed_scores(scores, indexes=None, par=4):
    """A course on which each hole always takes its given score."""
    lines = "\n".join(f"when hole is {n} -> holed in {s}" for n, s in enumerate(scores, 1))
    holes = "\n".join(
        f"hole {n} {{ par {par}{f'; index {indexes[n - 1]}' if indexes else ''} }}"
        for n in range(1, len(scores) + 1)
    )
    return f'game g {{ from tee {{ {lines} }} }}\ncourse "Fixed" {{ game g\n{holes} }}'


@pytest.mark.parametrize("name", ["boxed", "three-pars", "layers", "pub", "corridor", "ricochet"])
def test_every_kind_of_course_has_a_report(golfc, tmp_path, name):
    assert golfc("report", GOOD / f"{name}.golf", "-o", tmp_path / "r.html").exit_code == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert 'id="round"' in page
    assert 'id="hole-1"' in page
    assert ('id="map-1"' in page) == (name in ("corridor", "ricochet"))
    assert not re.search(r"\b(None|nan|inf)\b", re.sub(r"data:[^\"]+", "", page))


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes_wherever_it_is(tmp_path):
    text = wordy_course("Zoë")
    pages = []
    for seed in ("1", "2"):
        (course := tmp_path / seed / "course.golf").parent.mkdir()
        course.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "golfc", "report", course, "-o", "-"]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        pages.append(subprocess.run(command, env=environment, capture_output=True).stdout)
    assert b'id="warnings"' in pages[0]
    assert pages[0] == pages[1]


def test_a_tee_set_can_be_chosen(golfc):
    page = golfc("report", GOOD / "heron-creek.golf", "--tee", "RED", "-o", "-").stdout
    assert "Par 37" in page
    assert "2,734 yards" in page
    refused = golfc("report", GOOD / "heron-creek.golf", "--tee", "rad", "-o", "-")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "Did you mean red?" in refused.stderr


def test_a_broken_course_leaves_the_old_report(golfc, tmp_path):
    (output := tmp_path / "r.html").write_text("old")
    result = golfc("report", "-", "-o", output, input=dice_course(more="hazards watter"))
    assert result.exit_code == 1
    assert "unknown-hazard" in result.stderr
    assert output.read_text() == "old"


def test_the_course_cannot_be_written_over(golfc, tmp_path):
    (course := tmp_path / "moor.golf").write_text(dice_course())
    assert golfc("report", course, "-o", course).exit_code == 2
    assert course.read_text() == dice_course()


def test_lengths_are_in_the_unit_written(report):
    text = dice_course(holes=2).replace("par 4", "par 4; metres 333")
    assert "666 metres" in report(text)


def test_control_codes_do_not_reach_the_page(report):
    page = report(dice_course(title="a\x1b[31m\u202eb"))
    assert "a\ufffd[31m\ufffdb" in page


def test_the_boxed_hole_is_made_up_as_published():
    hole = analysis_of((GOOD / "boxed.golf").read_text()).holes[0]
    shares = {kind: 972 * chance for kind, chance in overview.make_up(hole).items()}
    published = {"eagle": 54, "birdie": 189, "par": 177, "bogey": 240, "double": 215, "worse": 97}
    assert shares == pytest.approx(published)


def test_a_very_wide_spread_is_grouped_and_nothing_is_lost():
    analysis = analysis_of(
        "game g { die d = 1..100; from tee { add d, holed in 0 } }"
        'course "Wide" { game g; hole 1..9 { par 50 } }'
    )
    rows = graphs.score_rows(analysis.holes[0])
    assert len(rows) <= 17
    assert sum(row.chance for row in rows) == pytest.approx(1)
    bars = graphs.histogram(analysis.round).bars
    assert len(bars) <= 92
    assert sum(bar.chance for bar in bars) > 0.999
    under = [bar for bar in bars if bar.kind == "birdie"][-1]
    assert (under.last, under.so_far) == (449, pytest.approx(analysis.round.under_par))


def test_a_certain_score_far_from_par_still_has_a_chart(report):
    text = fixed_scores([90, 90])
    histogram = graphs.histogram(analysis_of(text).round)
    assert [(bar.scores, bar.height) for bar in histogram.bars] == [("180", 100)]
    assert histogram.par_x is None
    assert "Every round scores 180." in report(text)


@pytest.mark.parametrize(
    ("scores", "indexes", "misplaced"),
    [
        ([9, 8, 7, 6, 5, 4], [1, 2, 3, 4, 5, 6], []),
        ([9, 8, 7, 6, 5, 4], [2, 1, 4, 3, 6, 5], []),
        ([9, 8, 7, 6, 5, 4], [6, 2, 3, 4, 5, 1], [6, 1]),
        ([9, 8, 7, 6, 5, 4], [1, 3, 5, 7, 9, 11], []),
        ([5, 5, 5, 5, 5, 5], [6, 5, 4, 3, 2, 1], []),
    ],
)
def test_only_an_index_far_from_the_truth_is_marked(report, scores, indexes, misplaced):
    page = report(fixed_scores(scores, indexes))
    columns = re.findall(r'class="(\w*placed)"[^>]*><title>Hole (\d+), index (\d+)', page)
    assert [int(hole) for mark, hole, _ in columns if mark == "misplaced"] == misplaced
    assert [int(index) for *_, index in columns] == sorted(indexes)
    assert ('id="misplaced"' in page) == bool(misplaced)


def test_a_hazard_bites_as_often_as_its_face_is_thrown(report):
    text = dice_course(more="hazards out-of-bounds on holes 1..3")
    page = report(text)
    row = page.partition("<tr><th><bdi>Out of bounds</bdi>")[2].partition("</tr>")[0]
    assert row.startswith("<small>holes 1 to 3</small>")
    assert f"<td>{3 / 6:.2f}</td>" in row


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0, 0.114, [0, 0.05, 0.1, 0.15]), (0, 1, [0, 0.5, 1]), (-3, 14, [-5, 0, 5, 10, 15])],
)
def test_axes_end_on_round_numbers(low, high, expected):
    assert ticks(low, high, 4) == pytest.approx(expected)
