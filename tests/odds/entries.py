import re

from golfc.play.round import line_up
from golfc.scoring.entries import default_names
from golfc.scoring.formats import FORMATS
from tests.helpers import CASES, ROOT

_FILES = sorted([*(ROOT / "examples").glob("*.golf"), *(CASES / "good").glob("*.golf")])
COURSES = [path for path in _FILES if re.search("(?im)^course ", path.read_text("utf-8-sig"))]


def entered(survey, format, handicaps, tees=()):
    return line_up(survey, FORMATS[format], default_names(len(handicaps)), handicaps, tees)


def corridor(rules=""):
    """Two short holes of a board game in which no line mentions `ball`, unless `rules` does."""
    return f'''
        game strip {{
          die a = 1, 2, 2; terrain fairway = "."; terrain water = "~"
          from any {{ move a }}
          onto water {{ add 1, replay }}
          {rules}
        }}
        course "Strip" {{
          game strip; tees back, front
          board {{
            map """
              1.~2..A
            """
            tee one = "1"; tee two = "2"; green end = "A"
          }}
          hole 1..2 {{ tee one, two; green end }}
        }}
    '''
