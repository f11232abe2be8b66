"""The page's side of a session, for tests that need no browser."""

import json

from golfc import shipped
from golfc.studio.session import Session

SESSION = Session()
FIRST = {"tee": None, "golfer": None}


def reply(name, /, text=None, session=SESSION, **details):
    if text is not None:
        details["course"] = {"path": "a.golf", "files": {"a.golf": text}}
    return json.loads(session.answer(name, details))


def ask(name, /, text=None, **details):
    answer = reply(name, text, **details)
    assert "result" in answer, answer
    return answer["result"]


def example(name):
    return shipped.read(shipped.examples()[name]).text


def starter(kind):
    return next(each["text"] for each in ask("library")["starters"] if each["kind"] == kind)


ROWS = """
      ,,,,,,,,,,,
      ,...~..ggg,
      1.....sgAg,
      ,......ggg,
      ,,,,,,,,,,,
    """
HEXES = f'course "Hexes" {{\n  game hex-golf\n  hole 1 {{\n    map """{ROWS}"""\n  }}\n}}\n'
SQUARES = HEXES.replace("hex-golf", "living-room-golf").replace("Hexes", "Squares")
PENCIL = HEXES.replace("hex-golf", "pencil-golf").replace(".", "f").replace(",", ".")
YARDAGE = 'course "Yards" { game yardage-golf; hazards none; hole 1 { par 3; yards 150 } }'
