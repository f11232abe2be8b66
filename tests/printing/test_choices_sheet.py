"""With choices and counters too, the sheet plays as the engine does, and shows no die too soon."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.wording import spoken
from golfc.diagnostics import GolfError
from golfc.host.courses import open_course
from golfc.model import ACTIONS, FLIGHT
from golfc.rules.dice import weights_of
from golfc.rules.flowchart import May, Reading, Throw
from golfc.rules.hole import OFF_MAP
from golfc.rules.stroke import AimChoice, Chance, ClubChoice, Done, MayChoice, MoveChoice
from tests.general.random_games import board_course, dice_course
from tests.helpers import CASES, survey_of
from tests.printing.courses import BUILT_IN_CHOICES
from tests.printing.table import dice_by_title, follower_of, ground_name, in_words, ruling_words
from tests.printing.test_rules_sheet import random_course

SEEDS = 12
BIG_HITTER = """
course "Long" { game yardage-golf; golfers big; hole 1 { par 4; yards 380; hazards bunker } }
rule big { from any when club in (driver, wood) { swing counts as swing + 3 } }"""


class SideBySide:
    """One hole at random. A die shows the same face as often as it is thrown in a stroke."""

    def __init__(self, survey, sheet, rules, luck):
        self.strokes, self.rules, self.luck = survey.strokes(rules), rules, luck
        self.follower, self.cell = follower_of(sheet, rules, rules.golfer), sheet["cell"]
        self.dice, self.faces = dice_by_title(rules), {}
        self.follower.show, self.follower.choose = self.show, self.choose

    def play(self, carried):
        """Returns what is carried on to the next hole."""
        position, score = self.strokes.tee_with(carried), 0
        self.follower.values = self.in_words(carried)
        self.follower.begin("hole")
        for _ in range(12):
            done = self.stroke(position)
            score, position = score + done.cost, done.to
            if position is None:
                break
        self.follower.after_hole(score)
        carried = self.strokes.carried(done.lasting, score)
        assert self.in_words(carried).items() <= self.follower.values.items()
        return carried

    def stroke(self, position):
        follower, node = self.follower, self.strokes.start(position)
        self.faces = {die: face for die, face in self.faces.items() if die.per_hole}
        if isinstance(node, Done) and node.stroke.reading is None:
            return node
        if isinstance(node, ClubChoice):
            assert all(follower.may_play(node.stroke.lie, spoken(c)) for c in node.options)
            node = node.then(self.luck.choice(node.options))
        self.start_again()
        while not isinstance(node, Done | MoveChoice):
            node = node.then(self.answer(node))
        stroke, reading = node.stroke, node.stroke.reading
        said = follower.stroke(spoken(stroke.lie), stroke.club and spoken(stroke.club))
        assert not self.choices
        if reading.closing.action.do == "retake":
            assert said.end == "take the stroke back"
        elif self.strokes.board:
            assert (said.strokes, said.end) == (reading.added, set(reading.distances))
            assert [leg for leg in said.drifts if leg[0]] == [leg for leg in reading.legs if leg[0]]
            self.try_a_square(stroke)
            while not isinstance(node, Done):
                node = node.then(self.answer(node))
            follower.values = self.in_words(self.rules.showing(node.lasting))
        else:
            assert (said.strokes, said.end) == (node.cost, node.to and spoken(node.to.place))
        assert self.in_words(self.rules.showing(node.lasting)).items() <= follower.values.items()
        return node

    def try_a_square(self, stroke):
        board, trigger = self.strokes.board, self.luck.choice(FLIGHT)
        terrain = self.luck.choice([*sorted({*map(board.terrain, board.grid)}), OFF_MAP])
        if terrain == OFF_MAP and OFF_MAP not in str(self.follower.sheet["terrains"]).lower():
            return
        chart = board.flight_lines(stroke.lie, stroke.club).chart(trigger, terrain)
        self.start_again()
        step, state = chart.steps[0].advance(chart.start(stroke.reading.kept), [])
        while isinstance(step, Throw | May):
            if isinstance(step, Throw):
                step, state = step.next.advance(step.showing(self.throw(step.die), state), [])
            else:
                step, state = (step.yes if self.decide() else step.no).advance(state, [])
        strokes, end = ruling_words(Reading((), step, state).effect, self.cell)
        if (trigger, terrain, end) == ("onto", OFF_MAP, "play on"):
            end = "not allowed"
        said = self.follower.ground(trigger, ground_name(terrain))
        assert (said.strokes, said.end, self.choices) == (strokes, end, [])

    def start_again(self):
        self.choices, self.thrown, self.seen = [], Counter(), Counter()

    def answer(self, node):
        if isinstance(node, Chance):
            return self.throw(node.die)
        if isinstance(node, MayChoice | AimChoice):
            take = self.decide()
            return take if isinstance(node, MayChoice) else self.luck.choice(node.options)
        return self.luck.choice(node.options)

    def face(self, die):
        return self.faces.setdefault(die, self.luck.choice(list(weights_of(die))))

    def throw(self, die):
        self.thrown[spoken(die.name, capital=True)] += 1
        return self.face(die)

    def decide(self):
        self.choices.append((self.luck.random() < 0.4, self.thrown.copy()))
        return self.choices[-1][0]

    def show(self, name):
        self.seen[name] += 1
        return in_words(self.dice[name], self.face(self.dice[name]))

    def choose(self, what):
        take, thrown = self.choices.pop(0)
        assert self.seen == thrown, what
        return take

    def in_words(self, faces):
        """The sheet leaves out what no line uses."""
        named = {spoken(name, capital=True): face for name, face in faces}
        told = self.follower.names.intersection(named)
        return {name: in_words(self.dice.get(name), named[name]) for name in told}


def hold_against_engine(survey, rounds):
    sheet, luck = RulesSheet(survey).data(2), random.Random(1)
    for golfer in survey.every_golfer * rounds:
        first = golfer.rules(1)
        carried = first.opening([luck.choice(die.faces) for die in first.round_dice])
        table = SideBySide(golfer, sheet, first, luck)
        table.follower.begin("round")
        assert table.follower.values.items() <= table.in_words(carried).items()
        for hole in survey.course.holes:
            carried = SideBySide(golfer, sheet, golfer.rules(hole.number), luck).play(carried)


@cache
def opened(name):
    if name in BUILT_IN_CHOICES:
        return survey_of(BUILT_IN_CHOICES[name])
    return open_course(next(CASES.glob(f"*/good/{name}.golf"))).survey


@pytest.mark.parametrize(
    "name", [*BUILT_IN_CHOICES, "earned", "day-of-weather", "gale", "old-outside"]
)
def test_whole_games_are_told_truly(name):
    hold_against_engine(opened(name), rounds=6)


def test_a_die_that_a_golfer_adds_to_is_told_truly():
    hold_against_engine(survey_of(BIG_HITTER), rounds=20)


@cache
def random_games():
    surveys = []
    for text in (make(seed) for make in (dice_course, board_course) for seed in range(SEEDS)):
        try:
            surveys.append(survey_of(text))
        except GolfError:
            continue
    return surveys


@pytest.mark.slow
def test_random_games_are_told_truly():
    assert len(random_games()) > SEEDS
    for survey in random_games():
        hold_against_engine(survey, rounds=3)


@pytest.mark.slow
def test_the_random_games_use_every_action():
    surveys = [*random_games(), *(survey_of(random_course(random.Random(n))) for n in range(12))]
    layers = [layer for s in surveys for layer in (*s.course.games, *s.course.house_rules)]
    lines = [line for layer in layers for block in layer.blocks for line in block.lines]
    assert {action.do for line in lines for action in line.actions} == set(ACTIONS)


def tables_of(sheet):
    return [row["table"] for chart in sheet["charts"] for row in chart["rows"] if "table" in row]


@pytest.mark.slow
def test_a_club_chart_gives_the_carry_and_counters_are_not_among_the_dice():
    sheet = RulesSheet(opened("chart-hills")).data(2)
    table, *_ = tables_of(sheet)
    assert (table["caption"], table["down"]) == ("Set Carry to", "Swing")
    assert table["columns"] == [["Wood"], ["Long iron"], ["Short iron"], ["Wedge"]]
    assert [cell["lines"][0][1] for cell in table["cells"][0]] == ["190", "150", "95", "−25"]
    assert table["bases"][-1] == "the lower of Left and 80"
    assert [die["name"] for die in sheet["dice"]] == ["Swing", "Line", "Putt"]
    assert [name for name, *_ in sheet["counters"]] == ["Left", "Carry"]
    cards = {each["name"]: [die["name"] for die in each["dice"]] for each in sheet["golfers"]}
    assert cards == {"Steady": ["Swing"], "Wild": ["Line"]}


def test_yardage_golf_is_a_club_chart_two_grids_and_a_few_lines():
    sheet = RulesSheet(survey_of(BIG_HITTER)).data(2)
    carry, landing, putting = tables_of(sheet)
    assert (carry["rows"][-1], carry["cells"][-1][0]["lines"][0][1]) == (["9"], "310")
    assert (carry["shifted"], carry["shifts"]) == ("Line", ["−2", "−2", "−1", "0", "0"])
    assert landing["columns"] == [["20 or less"], ["21 or more"]]
    assert putting["columns"] == [["5 or less"], ["6 to 15"], ["16 or more"]]
    first, *others = (row for row in sheet["charts"][0]["rows"] if "table" not in row)
    assert first["then"] == "You must play the wedge. Go to chart 3"
    assert len(others) == 3
    (choosing,) = (text for step, _, text in sheet["steps"] if step == "Club")
    assert choosing.endswith("the green, if Yards left is 60 or less, you must play the wedge.")


@pytest.mark.parametrize(
    "line", ["when d is 6 and par is 3 -> add 1", "when d is 6 or par is 4 -> add 1"]
)
@pytest.mark.parametrize("in_game", [True, False])
def test_a_test_that_only_shows_a_die_before_a_choice_is_printed(line, in_game):
    early, in_rule = (line, "") if in_game else ("", f"from tee {{ {line} }}")
    survey = survey_of(
        f"""game g {{ die d = d6
              from tee {{ {early}
                may "Lay up" holed in 4
                when d > 3 -> holed in 3; holed in 5 }} }}
            rule r {{ {in_rule} }}
            course "C" {{ game g; rules r; hole 1 {{ par 4 }} }}"""
    )
    hold_against_engine(survey, rounds=2)


@pytest.mark.slow
def test_the_kit_offers_choices_explains_drift_and_has_boxes_for_the_round(printed):
    card, rules, *_ = printed(CASES / "aim" / "good" / "gale.golf", "--kit", "--players", "A,B,C")
    assert re.search(r"Wind\. north east Second goes Lofts", card.text)
    boxes = [shape for shape in card.shapes if 2.5 < shape.width < 4.2 and shape.y < 70]
    assert len(boxes) == 2 + 3 * 2
    assert rules.text.count("You may use one, then take the stroke back (“Second go”)") == 1
    assert "A drift of 1, towards east, then ends on X" in rules.text
    assert "Water, off the map" in rules.text
