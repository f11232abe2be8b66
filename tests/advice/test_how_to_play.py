"""What `analyze` advises is what best play does, and each worth is that of a course so changed."""

import json
from collections import Counter, defaultdict
from functools import cache
from math import sqrt
from random import Random

import pytest

from golfc import workbench
from golfc.advice import advise, occasions
from golfc.host.courses import open_course
from golfc.rules.stroke import AimChoice, Chance, ClubChoice, Done, InFlight, MayChoice, hole_ends
from tests.helpers import CASES, survey_of

CHOICES, AIM = CASES / "choices" / "good", CASES / "aim" / "good"
MULLIGAN = """course "M" { game golf-dice; hazards water, bunker, out-of-bounds; rules mine
  hole 1..%d { par 4 } }
rule mine { %s }"""
ONE = 'counter mulligans per round = 1; from tee { may "Mulligan" spend mulligans, rethrow red }'
YARDAGE = """course "Y" { game yardage-golf; hazards bunker; rules yardage-mulligan
  hole 1 { par 4; yards 400 }; hole 2 { par 3; yards 150; hazards water } }"""
SURVEYS = {
    "one-mulligan": lambda: open_course(CHOICES / "one-mulligan.golf").survey,
    "earned": lambda: open_course(CHOICES / "earned.golf").survey,
    "yardage": cache(lambda: survey_of(YARDAGE)),
    "pocket-links": lambda: open_course(CHOICES / "pocket-links.golf").survey,
    "gale": lambda: open_course(AIM / "gale.golf").survey,
}


def choices_in_a_round(survey, random):
    """Best play, with real throws: each choice's name, what is known, and what is picked."""
    first = survey.rules(1)
    carried = first.opening(random.choice(die.faces) for die in first.round_dice)
    for number in range(1, len(survey.course.holes) + 1):
        hole = survey.general_hole(rules := survey.rules(number))
        at, taken = hole.strokes.tee_with(carried), 0
        while True:
            node = hole.strokes.start(at)
            facts = {**rules.facts, **dict(rules.showing(at.lasting)), "strokes taken": taken}
            while not isinstance(node, Done):
                if isinstance(node, Chance):
                    face = random.choices(*zip(*node.weights.items(), strict=True))[0]
                    facts, node = facts | {node.die.name: face}, node.then(face)
                else:
                    option = hole.pick(node, taken)
                    yield from named(node, option, facts | seen_at(node))
                    node = node.then(option)
            at, taken = node.to, taken + node.cost
            if hole_ends(taken, at is None, rules.pick_up):
                break
        carried = hole.strokes.carried(node.lasting, min(taken, rules.pick_up or taken))


def seen_at(node):
    stroke, board = node.stroke, node.stroke.strokes.board
    facts = {"lie": stroke.lie, "club": stroke.club}
    if isinstance(node, MayChoice):
        facts |= stroke.strokes.rules.showing(
            tuple((slot, face) for slot, face in enumerate(node.state[6:], 6) if face is not None)
        )
    if board:
        facts["steps to cup"] = board.grid.steps_between(stroke.start.square, board.cup)
    if isinstance(getattr(node, "reader", None), InFlight):
        square = node.reader.square
        facts["landing on"] = board.terrain(square) if square in board.grid else "outside"
        facts["steps gained"] = facts["steps to cup"] - board.grid.steps_between(square, board.cup)
    return facts


def named(node, option, facts):
    if isinstance(node, MayChoice):
        name = node.line.line.label or "the choice to throw Green again"
        yield ("may", name), facts, "take" if option else "decline"
    elif isinstance(node, ClubChoice):
        yield ("club", node.stroke.lie), facts, option
    elif isinstance(node, AimChoice) and node.stroke.lie == "tee":
        yield ("line", "tee"), facts, f"{node.stroke.club} {option}"


def fits(tip, facts):
    def value(fact):
        return sum(facts[die] for die in fact.split(" + ")) if " + " in fact else facts.get(fact)

    return all(value(each.fact) is not None and each.allows(value(each.fact)) for each in tip.when)


def assert_true_to_best_play(survey, rounds, slack=0.0):
    advice, random = {(c.kind, c.name): c for c in advise(survey).choices}, Random(1)
    followed, takings = defaultdict(Counter), defaultdict(Counter)
    for _ in range(rounds):
        for name, facts, option in choices_in_a_round(survey, random):
            tips = advice[name].tips if name in advice else ()
            if tip := next((tip for tip in tips if fits(tip, facts)), None):
                followed[tip, name][option == tip.option] += 1
            takings[name][tip is not None] += option == "take"
    assert followed
    shares = [(tip.share, seen) for (tip, _), seen in followed.items()]
    shares += [(c.covered, takings[name]) for name, c in advice.items() if c.covered and c.tips]
    for share, seen in shares:
        error = sqrt(max(share * (1 - share), 0) / seen.total())
        assert abs(seen[True] / seen.total() - share) <= 4 * error + slack + 1e-9


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n == "gale")) for n in SURVEYS]
)
@pytest.mark.slow
def test_each_tip_holds_in_play_as_often_as_it_says(name):
    assert_true_to_best_play(SURVEYS[name](), 300)


def test_tips_from_a_sample_are_near_the_truth_and_are_hedged(monkeypatch):
    monkeypatch.setattr(occasions, "_NODES_ON_A_BOARD", 1000)
    survey = SURVEYS["pocket-links"]()
    assert_true_to_best_play(survey, 200, slack=0.15)
    offers = [choice for choice in advise(survey).choices if choice.kind == "may"]
    assert [(choice.exact, "Otherwise, never" in choice.text) for choice in offers] == [
        (False, False)
    ] * 2


def test_a_mulligan_is_kept_for_an_outbound_drive_until_the_last_hole(golfc):
    said = golfc("analyze", "-", input=MULLIGAN % (18, ONE)).stdout
    assert (
        "“Mulligan”, from the tee: take it when Red is outbound; and when Red is topped, on hole "
        "18. Otherwise, never."
    ) in said
    assert "Mulligans (1 a round): worth 1.05 strokes a round." in said


def test_a_counter_is_worth_what_the_course_scores_without_it():
    def mean(rule):
        return survey_of(MULLIGAN % (3, rule)).mean()

    (worth,) = advise(survey_of(MULLIGAN % (3, ONE))).counters
    assert worth.mean_without == pytest.approx(mean(""))
    assert worth.worth == pytest.approx(mean("") - mean(ONE))
    assert worth.mean_with_one_more == pytest.approx(mean(ONE.replace("= 1", "= 2")))
    earned = f"{ONE.replace('= 1', '= 0')}; after hole {{ mulligans counts as 1 }}"
    (worth,) = advise(survey_of(MULLIGAN % (3, earned))).counters
    assert worth.mean_without == pytest.approx(mean(""))
    assert worth.worth > 0.1


@pytest.mark.parametrize(("setting", "known"), [("", True), ("pick up at 5", False)])
def test_a_worth_that_is_read_from_the_solved_round_is_that_of_solving_again(setting, known):
    def course(mulligans):
        holes = "".join(f'hole {n} {{ map """\n1{"." * (3 * n)}A\n""" }}\n' for n in (1, 2))
        return survey_of(f"""game g {{ die d = d4; die wind per round = 0, 1, 1; terrain grass = "."
              counter m per round = {mulligans}
              from any {{ throw d; may spend m, retake; move d + wind or 1 }} }}
            course "C" {{ game g\n{setting}\n{holes} }}""")

    survey = course(2)
    assert (survey.hole(1).round.mean_with({"m": 0}) is not None) == known
    (worth,) = advise(survey).counters
    assert worth.mean_without == pytest.approx(course(0).mean(), abs=1e-8)
    assert worth.worth > 0.05


def test_a_counter_that_the_course_needs_has_no_worth():
    text = """game g { die d = d6; counter goes per hole = 1
      from tee { spend goes, holed in d } }
      course "C" { game g; hole 1 { par 3 } }"""
    (worth,) = advise(survey_of(text)).counters
    assert (worth.worth, worth.mean_with_one_more) == (None, 3.5)
    assert "cannot be worked out with none" in worth.text


@pytest.mark.slow
def test_only_full_works_out_every_figure(golfc):
    def advice(*options):
        course = CHOICES / "pocket-links.golf"
        return json.loads(golfc("analyze", course, "--json", "--casual", *options).stdout)

    brief, full = advice(), advice("--full")
    assert ["mean_with_one_more" in each for each in brief["advice"]["counters"]] == [False] * 2
    mean = full["round"]["mean"]
    for counter in full["advice"]["counters"]:
        assert counter["mean_with_one_more"] < mean < counter["mean_without"]
    behind = full["round"]["casual"]["mean"] - mean
    assert full["advice"]["skill"]["behind"] == pytest.approx(behind)


def test_clubs_go_by_the_yards_left():
    fairway = next(each for each in advise(SURVEYS["yardage"]()).choices if each.name == "fairway")
    assert fairway.text.startswith("From the fairway: from ")
    assert " yards, the long iron" in fairway.text


@pytest.mark.parametrize("course", ["old-course", CASES / "good" / "corridor.golf"])
def test_a_game_of_only_dice_or_moves_has_none(course):
    assert workbench.analyze(open_course(course).survey, advice="full").advice is None


def test_the_report_says_it_too_with_a_label_kept_as_text():
    page = workbench.report_page(survey_of(MULLIGAN % (2, ONE.replace("Mulligan", "<b>Again"))))
    assert "“&lt;b&gt;Again”, from the tee: take it when Red is" in page
    assert "Mulligans (1 a round): worth" in page
    assert 'id="advice"' not in workbench.report_page(open_course("boxed").survey)
