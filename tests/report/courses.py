"""Courses that the report's and the preview's tests share."""

from tests.helpers import CASES

GOOD = CASES / "good"
MARKUP = "<script>alert(1)</script><img src=x> &amp; {{ 7 * 7 }} '</title></style>"


def dice_course(title="Moor", holes=18, more=""):
    lines = ["game golf-dice", "hazards bunker", more, f"hole 1..{holes} {{ par 4 }}"]
    return f'course "{title}" {{\n' + "".join(f" {line}\n" for line in lines) + "}\n"


def board_course(rows, holes="hole 1 { tee a; green z }", markers='tee a = "1"; green z = "A"'):
    drawn = "\n".join(rows)
    return f'''course "Field" {{
      game living-room-golf
      board {{ map """\n{drawn}\n"""\n {markers} }}
      {holes}
    }}'''


def wordy_course(text):
    """`text` is in every place where an author may write freely."""
    name = "w" * 70
    return f'''
    game mine "{text}" extends living-room-golf {{ terrain {name} = "<" }}
    rule {name} "{text}" {{ onto {name} {{ add 1 }} }}
    rule unused "{text}" {{ onto sand {{ add 1 }} }}
    course "{text}" {{
      game mine
      tees {name}, red
      rules {name}
      note "{text}"
      board "{text}" {{
        map """
          1..<<.gA
          ...<<.gg
        """
        tee {name} = "1"
        green z = "A"
      }}
      hole 1 "{text}" {{ tee {name}; green z; par 9; index 1; note "{text}" }}
      hole 2 "{text}" {{ tee {name}; green z; par 1; index 2 }}
    }}'''
