"""The front end knows every action that the model has, and no other."""

import json
import re

import pytest

from golfc.compiler import compile_source
from golfc.compiler.compiled_file import write_compiled
from golfc.diagnostics import Source
from golfc.model import ACTIONS
from golfc.syntax import grammar
from golfc.syntax.formatter import format_source
from golfc.syntax.parser import parse
from golfc.syntax.writer import write_action
from tests.actions import SAMPLES
from tests.syntax.sources import ROOT, codes, compiled, course_of, with_action

every_action = pytest.mark.parametrize("do", ACTIONS)
OPENING = "rule r { from tee { "
TEXTMATE = json.loads((ROOT / "editors/vscode/syntaxes/golf.tmLanguage.json").read_text("utf-8"))


def where_it_may_stand(do):
    return [None] * ACTIONS[do].in_dice_games + list(ACTIONS[do].on_board)


def test_the_grammar_has_no_action_that_the_model_lacks():
    rule = (ROOT / "grammar/golf.lark").read_text("utf-8").split("?action:")[1].split("\n\n")[0]
    dos = {name.replace("_", " ") for name in re.findall(r"-> (\w+)", rule)} - {"ruling"}
    rulings = re.search(r"\((.*)\) +-> ruling", rule)[1].replace('"', "").split(" | ")
    assert dos | set(rulings) == ACTIONS.keys()


@every_action
def test_source_to_model_to_source(do):
    text = with_action(SAMPLES[do], where_it_may_stand(do)[0])
    course = course_of(text)
    (action,) = course.house_rules[0].blocks[0].lines[0].actions
    assert action.do == do
    assert write_action(action) == SAMPLES[do]
    assert SAMPLES[do] in format_source(Source("test.golf", text))
    for kind in ("json", "yaml"):
        again = compile_source(Source(f"test.{kind}", write_compiled(course, kind)))
        assert (again.course, again.diagnostics) == (course, [])


@every_action
def test_it_stands_just_where_the_table_says(do):
    for trigger in (None, "from", "over", "onto"):
        found = set(codes(with_action(SAMPLES[do], trigger)))
        is_refused = bool(found & {"wrong-block", "wrong-kind-of-game"})
        assert is_refused == (trigger not in where_it_may_stand(do)), trigger


@every_action
def test_every_name_in_it_is_looked_up(do):
    sample = SAMPLES[do]
    for name in tokens_of(sample):
        if name.type in ("NAME", "NUMBER"):
            start, end = name.start - len(OPENING), name.end - len(OPENING)
            text = with_action(f"{sample[:start]}zzz{sample[end:]}", where_it_may_stand(do)[0])
            assert [found.span.text for found in compiled(text).diagnostics] == ["zzz"], name.text


def tokens_of(line):
    tree, errors = parse(Source("test.golf", f"{OPENING}{line} }} }}"))
    assert errors == []
    return list(tree.walk())[-1].tokens


def keyword_patterns(rule):
    """The patterns of the TextMate grammar that name words, which are those that ignore case."""
    if isinstance(rule, dict | list):
        parts = rule.values() if isinstance(rule, dict) else rule
        return [pattern for part in parts for pattern in keyword_patterns(part)]
    return [rule.replace(r"\p{L}", "[a-z]")] if rule.startswith("(?i)") else []


@every_action
def test_its_keywords_are_highlighted(do):
    patterns = keyword_patterns([TEXTMATE["repository"][key] for key in ("action", "operator")])
    line = OPENING + SAMPLES[do]
    spans = [found.span() for pattern in patterns for found in re.finditer(pattern, line)]
    for token in tokens_of(SAMPLES[do]):
        is_coloured = any(start <= token.start and token.end <= end for start, end in spans)
        assert is_coloured == (token.is_word and token.type != "NAME"), token.text


def test_the_textmate_grammar_has_every_keyword():
    # What a pattern only looks ahead at, it does not colour.
    patterns = re.sub(r"\(\?<?[=!].*?\)|\\.", " ", " ".join(keyword_patterns(TEXTMATE)))
    words = re.compile("|".join(re.findall(r"[a-z][a-z?]+", patterns)))
    assert [
        word for word in grammar.literals() if word.isalpha() and not words.fullmatch(word)
    ] == []
