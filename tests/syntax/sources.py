"""Small files around the text that a test is about."""

from pathlib import Path

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.host.disk import DISK, read_source

ROOT = Path(__file__).parents[2]
GOOD = sorted((ROOT / "tests" / "cases" / "good").glob("*.golf"))


def compiled(text, name="test.golf"):
    return compile_source(Source(str(name), text), DISK)


def course_of(text):
    result = compiled(text)
    assert result.diagnostics == []
    return result.course


def codes(text):
    return [diagnostic.code for diagnostic in compiled(text).diagnostics]


def underlined(text):
    return [(diagnostic.code, diagnostic.span.text) for diagnostic in compiled(text).diagnostics]


def good_sources():
    return [read_source(path) for path in GOOD]


def all_good_sources():
    """Those with choices and aim as well."""
    return [read_source(path) for path in sorted((ROOT / "tests/cases").glob("**/good/*.golf"))]


def _block(head, body, indent=""):
    lines = "".join(f"{indent}  {line}\n" for line in body.split("\n"))
    return f"{head} {{\n{lines}{indent}}}"


def as_holes(text):
    return _block('course "C"', f"game golf-dice\nhazards water\n{text}") + "\n"


def in_course(text):
    return as_holes(f"{text}\nhole 1 {{ par 4 }}")


def in_hole(text):
    return as_holes(f"hole 1 {{ {text} }}")


def in_rule(text):
    return in_hole("par 4; rules mine") + _block("rule mine", text) + "\n"


def in_block(text):
    return in_rule(_block("from tee", text))


def in_board(text):
    body = f"game living-room-golf\n{_block('board', text)}\nhole 1 {{ tee one; green one }}"
    return _block('course "C"', body) + "\n"


def with_action(line, trigger=None):
    """A rule with this line, a die `d` and a counter `n`. With a trigger, it is on a board."""
    block = _block(f"{trigger} any" if trigger else "from tee", line)
    rule = _block("rule mine", f"clubs putter\ndie d = d6\ncounter n = 1\n{block}")
    if not trigger:
        return in_hole("par 4; rules mine") + rule
    board = in_board('map """\n1.A\n"""\ntee one = "1"\ngreen one = "A"')
    return board.replace("green one }", "green one; rules mine }") + rule


def whole(text):
    return text
