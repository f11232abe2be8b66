"""Someone who follows the sheet's English gets what the engine gets."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from golfc import shipped
from golfc.describe.dice_key import AGAIN, die_key, face_with_pips
from golfc.describe.ground import lies_on
from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.wording import face_words, spoken
from golfc.host.courses import open_course
from golfc.model import ACTIONS, Die
from golfc.rules.board import BoardRules
from golfc.rules.dice import weights_of
from tests.helpers import CASES, ROOT, survey_of
from tests.printing.follower import Follower

DICE_CASES = ("layers", "pub", "two-dice-links")
DICE_COURSES = [
    *(CASES / "good" / f"{name}.golf" for name in DICE_CASES),
    *(shipped.examples()[name] for name in ("old-course", "heron-creek", "crazy-golf")),
]


@cache
def opened(path):
    survey = open_course(path).survey
    return survey, RulesSheet(survey).data(2)


def in_words(die, face):
    return face if isinstance(face, int) else face_words(die, face)


def every_hole(survey):
    course = survey.course
    return [survey.rules(hole.number, tee) for hole in course.holes for tee in course.tee_sets]


def dice_by_title(rules):
    return {spoken(name, capital=True): die for name, die in rules.dice.items()}


def play_both(rules, follower, chance):
    """One playing of the hole, in which a die thrown again shows what it showed before."""
    dice, thrown = dice_by_title(rules), {}

    def throw(die):
        return thrown.setdefault(die.name, chance.choice(list(weights_of(die))))

    lie, kept, showing, score = "tee", (), {}, 0
    while lie and score < (rules.pick_up or 100):
        reading = rules.lies[lie].read(throw, kept)
        chart = follower.chart(spoken(lie))
        said = follower.stroke(chart, showing, lambda name: in_words(dice[name], throw(dice[name])))
        lie, kept, score = reading.closing.lie, reading.kept, score + reading.strokes
        assert said == (reading.strokes, lie and spoken(lie)), (chart, thrown)
        thrown = {name: face for name, face in thrown.items() if rules.dice[name].per_hole}
        showing = {name: face for name, face in showing.items() if name in follower.kept}


class NotThrownError(Exception):
    pass


def followed_scores(rules, follower):
    """The chance of each score, over every throw that the sheet can ask for."""
    dice = dice_by_title(rules)

    def strokes(lie, kept, throws=(), chance=Fraction(1)):
        waiting, showing = list(throws), dict(kept)

        def show(name):
            if not waiting:
                raise NotThrownError(name)
            return waiting.pop(0)

        try:
            cost, end = follower.stroke(follower.chart(lie), showing, show)
        except NotThrownError as wanted:
            die = dice[wanted.args[0]]
            weights = weights_of(die)
            for face, weight in weights.items():
                share = chance * weight / sum(weights.values())
                yield from strokes(lie, kept, (*throws, in_words(die, face)), share)
        else:
            yield cost, end, frozenset(i for i in showing.items() if i[0] in follower.kept), chance

    outcomes = cache(lambda lie, kept: list(strokes(lie, kept)))

    @cache
    def scores(lie, kept, taken):
        if lie is None or taken >= (rules.pick_up or 100):
            return {min(taken, rules.pick_up or taken): 1}
        total = Counter()
        for cost, end, after, chance in outcomes(lie, kept):
            for score, share in scores(end, after, taken + cost).items():
                total[score] += chance * share
        return total

    return {score: float(chance) for score, chance in scores("tee", frozenset(), 0).items()}


def hold_against_engine(survey, sheet, playings):
    chance, done = random.Random(1), set()
    for rules in every_hole(survey):
        follower = Follower(sheet, rules.hole.number, rules.tee)
        for _ in range(playings):
            play_both(rules, follower, chance)
        if (solved := survey.dice_hole(rules)) not in done:
            done.add(solved)
            assert followed_scores(rules, follower) == pytest.approx(solved.scores.chances)


@pytest.mark.parametrize("path", DICE_COURSES, ids=lambda path: path.stem)
def test_a_dice_courses_charts_play_as_the_engine_does(path):
    hold_against_engine(*opened(path), playings=20)


def random_course(chance):
    def number(depth=0):
        if depth > 1 or chance.random() < 0.6:
            return chance.choice(["a", "b", "k", "1", "2", "par"])
        form = chance.choice(["({} + {})", "({} - {})", "{} * {}", "min({}, {})", "abs({} - {})"])
        return form.format(number(depth + 1), number(depth + 1))

    def condition(depth=0):
        if depth < 2 and chance.random() < 0.4:
            form = chance.choice(["({} and {})", "({} or {})", "not ({} and {})"])
            return form.format(condition(depth + 1), condition(depth + 1))
        return chance.choice(
            [
                f"{number()} {chance.choice(['is', 'is not', '<', '<=', '>', '>='])} {number()}",
                f"{chance.choice('abk')} {chance.choice(['in', 'not in'])} (1, 3..par)",
                f"wind {chance.choice(['is calm', 'is not gale', 'in (calm, gale)'])}",
                chance.choice(["has water", "par is 3", "lie is tee", "tee is red"]),
            ]
        )

    def line():
        actions = [
            "add 1", "add a", "a counts as b + 1", "k counts as min(3, k + 1)", "rethrow a",
            "wind counts as gale", "rethrow wind and k", "add 1, green in b", "holed in 2",
            "green in 3 via water", "green in a + 1 via water", "tee in 2",
        ]  # fmt: skip
        return f"when {condition()} -> {chance.choice(actions)}"

    def block():
        lines = [line() for _ in range(chance.randint(1, 3))]
        lines += chance.choice([[], [], ["otherwise -> add 2"], ["add 1"]])
        gate = chance.choice(["", f"when {condition()}"])
        return f"from {chance.choice(['tee', 'green', 'any'])} {gate} {{ {'; '.join(lines)} }}"

    return f"""
    game base {{
      hazards water; pick up at 7
      die a, b = 1..3; die k per hole = 1, 2, 2; die wind per hole = calm, breeze, gale
      from tee {{ when a is b -> green in 1; otherwise -> green in 2 }}
      from green {{ holed in k }}
    }}
    rule upper {{ {block()}; {block()} }}
    rule lower {{ {block()} }}
    course "Random" {{
      game base; tees white, red; rules lower
      hole 1 {{ par 3, 4; rules upper; hazards water }}
      hole 2 {{ par 3; rules upper }}
      hole 3 {{ par 4 }}
    }}"""


def test_the_random_house_rules_use_every_action_of_a_dice_game():
    courses = [survey_of(random_course(random.Random(seed))).course for seed in range(12)]
    blocks = [block for course in courses for rule in course.house_rules for block in rule.blocks]
    used = {action.do for block in blocks for line in block.lines for action in line.actions}
    assert used == {do for do, kind in ACTIONS.items() if kind.in_dice_games}


@pytest.mark.parametrize("seed", range(12))
def test_random_house_rules_are_told_truly(seed):
    survey = survey_of(random_course(random.Random(seed)))
    hold_against_engine(survey, RulesSheet(survey).data(2), playings=10)


@pytest.mark.parametrize("name", ["corridor", "notebook", "ricochet"])
def test_a_boards_charts_give_the_engines_moves(name):
    survey, sheet = opened(CASES / "good" / f"{name}.golf")
    chance = random.Random(1)
    for rules in every_hole(survey):
        board, follower = BoardRules(rules), Follower(sheet, rules.hole.number, rules.tee)
        for lie, club in ((lie, club) for lie in lies_on(board) for club in board.clubs):
            chart = follower.chart(spoken(lie), club)
            assert (chart is None or "may not" in str(chart)) != board.allows(lie, club)
            for _ in range(12 * board.allows(lie, club)):
                faces = {name: chance.choice(die.faces) for name, die in rules.dice.items()}
                reading = board.swing(lie, club).read(lambda die, faces=faces: faces[die.name])
                said = follower.stroke(chart, {}, lambda name, faces=faces: faces[name.lower()])
                assert said == (reading.added, set(reading.distances))


def ground_of(name):
    _, sheet = opened(CASES / "good" / f"{name}.golf")
    return {
        f"{row['name']} {row['where']}".strip(): [
            "; ".join(f"{e['when']}: {e['then']}".lstrip(": ") for e in row[trigger])
            for trigger in ("over", "onto")
        ]
        for row in sheet["terrains"]
    }


def test_the_ground_is_told_hole_by_hole_where_it_differs():
    ground = ground_of("notebook")
    assert ground["Water holes 1 and 3"] == ["play on", "not allowed"]
    assert ground["Water hole 2"] == ["play on", "add 1 stroke and play again from the same square"]
    assert ground["Trees hole 3"][0] == "From fairway or green: play on; Otherwise: not allowed"
    assert ground["Slope east"] == ["play on", "roll one square east"]
    assert ground_of("ricochet")["Your green hole 2"][1] == "hole out in 2 more strokes"


def test_other_balls_are_on_the_sheet_though_solo_play_never_meets_one():
    ground = ground_of("corridor")
    assert ground["Another ball"] == ["not allowed", "not allowed"]
    assert ground["Water"] == ["play on", "add 2 strokes and drop back"]
    assert "Trees" not in str(ground)


def test_holes_that_play_alike_share_a_chart():
    _, sheet = opened(CASES / "good" / "boxed.golf")
    assert [chart["title"] for chart in sheet["charts"]] == ["From the tee", "From the green"]
    _, sheet = opened("old-course")
    assert [chart["where"] for chart in sheet["charts"]][1:] == [
        "Holes 5 and 14",
        "Holes 8 and 11",
        "Every hole",
    ]


def test_facts_and_lines_that_cannot_apply_are_left_out():
    survey = survey_of(
        """rule r { from tee {
             when par is 5 or yards > 400 -> add 7
             when red is topped and red is outbound -> add 8
             when has water and yards < 400 and red is topped -> add par - 3 } }
           course "C" { game golf-dice; rules r; hole 1 { par 4; yards 300; hazards water } }"""
    )
    first, *rest = RulesSheet(survey).data(2)["charts"][0]["lines"]
    assert first["when"] == "If Red is topped\xa0⚄"
    assert first["answers"] == [{"where": "", "then": "Add 1 stroke, and read on", "rule": "r"}]
    assert "Add" not in str(rest)


@pytest.mark.parametrize(
    "faces",
    [(1, 2), (1, 1, 2, 2, 2, 3), ("a", "b", "b", "c"), (-1, 0, 1), range(1, 9), range(1, 101)],
)
def test_the_dice_key_keeps_every_chance(faces):
    die = Die(name="d", faces=tuple(faces))
    shown = Counter(face for _, row in die_key(die).rows for face in row if face != AGAIN)
    wanted = {face_words(die, face): times / len(faces) for face, times in Counter(faces).items()}
    assert {face: n / shown.total() for face, n in shown.items()} == pytest.approx(wanted)


def test_the_pips_in_a_chart_are_those_of_the_key():
    die = Die(name="d", faces=("calm", "gale", "calm"))
    assert die_key(die).rows == (("", ("calm", "gale", "calm", "calm", "gale", "calm")),)
    assert face_with_pips(die, "gale") == "gale\xa0⚁⚄"


def test_the_reminder_of_the_house_rules_gets_no_sheet_to_itself(printed):
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    assert len(printed(tutorial.split("```golf")[2].partition("```")[0], "--kit")) == 2


def test_a_kit_for_three_whose_balls_block_names_the_rule(printed):
    def names_it(course, *options):
        text = "".join(page.text for page in printed(course, "--kit", *options))
        return "friendlier" in text and "mark-your-ball" in "".join(text.split())

    corridor = CASES / "good" / "corridor.golf"
    assert names_it(corridor)
    assert not names_it(corridor, "--players", "A,B")
    assert not names_it(
        corridor.read_text("utf-8").replace("  board", "rules mark-your-ball\nboard")
    )
