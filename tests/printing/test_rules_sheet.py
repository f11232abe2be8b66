"""Someone who follows the sheet's English gets what the engine gets."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from golfc import shipped
from golfc.describe.dice_key import AGAIN, die_key, face_with_pips
from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.wording import face_words, spoken
from golfc.host.courses import open_course
from golfc.model import FLIGHT, Die
from golfc.printing.card_table import CourseRows
from golfc.printing.rules_pages import rules_pages
from golfc.rules.board import BoardRules
from golfc.rules.dice import weights_of
from tests.helpers import CASES, ROOT, survey_of
from tests.printing.table import dice_by_title, follower_of, ground_name, in_words, ruling_words

BALANCED = ROOT / "tests" / "printing" / "balanced.golf"
DICE_CASES = ("layers", "pub", "two-dice-links")
DICE_COURSES = [
    *(CASES / "good" / f"{name}.golf" for name in DICE_CASES),
    *(shipped.examples()[name] for name in ("old-course", "heron-creek", "crazy-golf")),
]


@cache
def opened(path):
    survey = open_course(path).survey
    return survey, RulesSheet(survey).data(2)


def every_hole(survey):
    course = survey.course
    return [survey.rules(hole.number, tee) for hole in course.holes for tee in course.tee_sets]


def play_both(rules, follower, chance):
    """One playing of the hole, in which a die thrown again shows what it showed before."""
    dice, thrown = dice_by_title(rules), {}

    def throw(die):
        return thrown.setdefault(die.name, chance.choice(list(weights_of(die))))

    lie, kept, score = "tee", (), 0
    follower.show = lambda name: in_words(dice[name], throw(dice[name]))
    follower.begin("hole")
    while lie and score < (rules.pick_up or 100):
        reading = rules.lies[lie].read(throw, kept)
        said = follower.stroke(spoken(lie))
        lie, kept, score = reading.closing.lie, reading.kept, score + reading.strokes
        assert (said.strokes, said.end) == (reading.strokes, lie and spoken(lie)), thrown
        thrown = {name: face for name, face in thrown.items() if rules.dice[name].per_hole}


class NotThrownError(Exception):
    pass


def followed_scores(rules, follower):
    """The chance of each score, over every throw that the sheet can ask for."""
    dice = dice_by_title(rules)

    def strokes(lie, kept, throws=(), chance=Fraction(1)):
        waiting, follower.values = list(throws), dict(kept)

        def show(name):
            if not waiting:
                raise NotThrownError(name)
            return waiting.pop(0)

        try:
            follower.show = show
            said = follower.stroke(lie)
        except NotThrownError as wanted:
            die = dice[wanted.args[0]]
            weights = weights_of(die)
            for face, weight in weights.items():
                share = chance * weight / sum(weights.values())
                yield from strokes(lie, kept, (*throws, in_words(die, face)), share)
        else:
            showing = frozenset(i for i in follower.values.items() if i[0] in follower.kept)
            yield said.strokes, said.end, showing, chance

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
        follower = follower_of(sheet, rules)
        for _ in range(playings):
            play_both(rules, follower, chance)
        if (solved := survey.dice_hole(rules)) not in done:
            done.add(solved)
            assert followed_scores(rules, follower) == pytest.approx(solved.scores.chances)


@pytest.mark.parametrize(
    "path",
    [*DICE_COURSES, pytest.param(BALANCED, marks=pytest.mark.slow)],
    ids=lambda path: path.stem,
)
@pytest.mark.slow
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


@pytest.mark.parametrize("seed", range(12))
def test_random_house_rules_are_told_truly(seed):
    survey = survey_of(random_course(random.Random(seed)))
    hold_against_engine(survey, RulesSheet(survey).data(2), playings=10)


@pytest.mark.parametrize("name", ["corridor", "notebook", "ricochet", "hummocks"])
def test_a_boards_charts_and_ground_give_the_engines_moves(name):
    survey, sheet = opened(shipped.examples().get(name) or CASES / "good" / f"{name}.golf")
    chance = random.Random(1)
    for rules in every_hole(survey):
        board, follower = BoardRules(rules), follower_of(sheet, rules)
        terrains = sorted({board.terrain(square) for square in board.grid})
        lies = [
            t for t in terrains if board.read("onto", t, "tee", board.clubs[0]).effect.holds_ball
        ]
        for lie, club in product(lies, board.clubs):
            assert follower.may_play(spoken(lie), club) == board.allows(lie, club)
            for _ in range(12 * board.allows(lie, club)):
                faces = {name: chance.choice(die.faces) for name, die in rules.dice.items()}
                reading = board.swing(lie, club).read(lambda die, faces=faces: faces[die.name])
                follower.show = lambda name, faces=faces: faces[name.lower()]
                said = follower.stroke(spoken(lie), club)
                assert (said.strokes, said.end) == (reading.added, set(reading.distances))
            for trigger, terrain in product(FLIGHT, terrains * board.allows(lie, club)):
                said = follower.ground(trigger, ground_name(terrain))
                effect = board.read(trigger, terrain, lie, club).effect
                assert (said.strokes, said.end) == ruling_words(effect, "square")


def told(layers):
    rows = [(layer["only"], row["when"], row["then"]) for layer in layers for row in layer["rows"]]
    return "; ".join(": ".join(filter(None, row)) for row in rows)


def ground_of(sheet):
    return {row["name"]: [told(row[trigger]) for trigger in FLIGHT] for row in sheet["terrains"]}


def sheet_of(text):
    return RulesSheet(survey_of(text)).data(2)


def test_a_house_rule_is_marked_in_the_ground_that_it_changes():
    _, sheet = opened(CASES / "good" / "notebook.golf")
    ground, holes = ground_of(sheet), {rule["mark"]: rule["where"] for rule in sheet["rules"]}
    assert holes == {"A": "hole 2", "B": "hole 2", "C": "hole 3"}
    assert ground["Water"] == [
        "",
        "B: Add 1 stroke, then play again from the same square; Otherwise: Not allowed",
    ]
    assert ground["Trees"][0].startswith("C: If you play from the tee: Not allowed; If you play")
    assert ground["Slope east"] == ["", "Roll one square east"]
    ricochet = ground_of(opened(CASES / "good" / "ricochet.golf")[1])
    assert ricochet["Your green"][1].endswith(": Hole out in 2 more strokes")


def test_other_balls_are_on_the_sheet_though_solo_play_never_meets_one():
    ground = ground_of(opened(CASES / "good" / "corridor.golf")[1])
    assert ground["Another ball"] == ["Not allowed", "Not allowed"]
    assert ground["Water"] == ["", "Add 2 strokes, then drop back"]
    assert "Trees" not in str(ground)


def test_one_rule_is_one_row_whatever_ground_each_board_has():
    sheet = sheet_of(
        '''game g { die d = d6; terrain rough = "."; terrain mud = "m"; terrain trees = "T"
             from any { move d or 1 }; over trees when lie not in (tee, green) { forbidden } }
           course "Split" { game g
             hole 1 { map """\n1.T..A\n""" }; hole 2 { map """\n1.T.mA\n""" } }'''
    )
    assert ground_of(sheet) == {
        "Tee, rough, mud, your green": ["", ""],
        "Trees": ["If you do not play from the tee or green: Not allowed", ""],
    }


def test_a_game_without_dice_is_told_of_nothing_that_it_lacks(printed):
    _, rules, _ = printed(
        '''game g { terrain grass = "."; from any { move 3 or 1 } }
           course "Plain" { game g; hole 1 { map """\n1.....A\n""" } }''',
        "--kit",
    )
    assert "Move 3 or 1 squares" in rules.text
    assert "flies over 1 and 2, and lands on 3" in rules.text
    assert not re.search(
        r"(?i)\bdi(c?)e\b|throw|allowed|ground|house|bold|drop|roll|100", rules.text
    )


def titles(sheet):
    return [f"{chart['title']} {chart['where']}".strip() for chart in sheet["charts"]]


def test_the_game_is_printed_once_with_a_chart_for_each_par():
    assert titles(opened(CASES / "good" / "boxed.golf")[1])[:2] == [
        "From the tee",
        "From the green",
    ]
    _, sheet = opened(BALANCED)
    pars = [f"From the tee Par {par}" for par in (3, 4, 5)]
    assert titles(sheet) == [*pars, "From the green", *["Only when sent here"] * 2]
    [row] = sheet["charts"][1]["rows"]
    assert (row["table"]["down"], row["table"]["across"]) == ("Red", "White")
    assert (
        row["table"]["cells"][0][-1]["lines"][0][1] == "3 to the green (+1 if the hole has water)"
    )


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_club_courses_rules_fit_two_pages_and_name_each_house_rule_once(printed, paper):
    card, *pages = printed(BALANCED, "--kit", "--paper", paper)
    text = " ".join(page.text for page in pages)
    assert len(pages) == 2
    for name, holes in [
        ("Pot bunkers", "Holes 1 to 11"),
        ("Long holes", "Holes 6, 11, 13 and 17 from the white tees"),
        ("Church bell", "Holes 1 and 18"),
        ("Old oak", "Holes 4, 10 and 12"),
    ]:
        assert text.count(name) == text.count(f"{name} {holes}") == 1
    assert "E Church bell (holes 1 and 18)" in card.text


@pytest.mark.parametrize("path", [BALANCED, CASES / "good" / "layers.golf"], ids=lambda p: p.stem)
def test_the_card_marks_each_holes_rules_in_the_order_that_the_sheet_reads_them(path):
    survey, sheet = opened(path)
    rows = [row for row in CourseRows(survey).rows(expected=False) if row.kind == "marks"]
    for rules in every_hole(survey):
        [row] = [row for row in rows if not row.detail or rules.tee in row.detail]
        marks = [rule["mark"] for rule in follower_of(sheet, rules).rules]
        assert row.cells[rules.hole.number - 1].text.split() == marks


def test_facts_and_lines_that_cannot_apply_are_left_out():
    [rule] = sheet_of(
        """rule r { from tee {
             when par is 5 or yards > 400 -> add 7
             when red is topped and red is outbound -> add 8
             when has water and yards < 400 and red is topped -> add par - 3 } }
           course "C" { game golf-dice; rules r; hole 1 { par 4; yards 300; hazards water } }"""
    )["rules"]
    [[row]] = [part["rows"] for part in rule["parts"]]
    assert (row["when"], row["then"]) == ("If Red is topped\xa0⚄", "Add 1 stroke")


@pytest.mark.parametrize("path", [BALANCED, *DICE_COURSES[:3]], ids=lambda path: path.stem)
def test_the_worked_hole_comes_out_as_the_sheet_plays_it(path):
    survey, sheet = opened(path)
    worked, follower, score = (
        rules_pages(survey, 2)["worked"],
        follower_of(sheet, survey.rules(1)),
        0,
    )
    for lie, what, strokes in worked["turns"]:
        shown = dict(re.findall(r"([A-Z]\w*) is ([^,.\xa0]+)", what))
        dice = dice_by_title(survey.rules(1))
        # A grid may name a die that makes no difference to this throw.
        follower.show = lambda name, shown=shown, dice=dice: next(
            face
            for face in (in_words(dice[name], f) for f in dice[name].faces)
            if shown.get(name, str(face)) == str(face)
        )
        said = follower.stroke(lie.lower())
        assert (score := score + said.strokes) == int(strokes)
    assert said.end is None
    assert worked["ending"].startswith(f"Write {score} on the card")


def test_stickers_carry_the_faces_of_the_dice_key(printed, golfc, tmp_path):
    _, stickers = printed("boxed", "--stickers")
    assert (
        "on green Red 300 yards Red 250 yards Red 150 yards Red topped Red outbound"
        in stickers.text
    )
    sizes = Counter(round(s.width) for s in stickers.shapes if s.width > 10 and s.height > 10)
    assert sizes.keys() == {13, 17}
    assert sizes[13] == sizes[17] and sizes[13] % 30 == 0
    refused = golfc("card", "crazy-golf", "--stickers", "-o", tmp_path / "none.pdf")
    assert (refused.exit_code, "no-stickers" in refused.stderr) == (1, True)
    assert (
        golfc("card", "boxed", "--stickers", "--booklet", "-o", tmp_path / "b.pdf").exit_code == 2
    )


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
