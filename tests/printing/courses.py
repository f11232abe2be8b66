"""Courses made to measure, for the layouts."""

TEES = (
    "black", "gold", "blue", "white", "yellow", "green", "red", "silver", "championship-back",
    "forward", "juniors", "winter",
)  # fmt: skip
NAMES = ("Gate", "The Pond", "Long Drag", "Heron", "Postage Stamp", "Whins", "Kirk")
HAZARDS = ("water", "bunker", "out-of-bounds, water, bunker", "none")


def dice_course(holes, tees=1, title="Test Links", name=None, extra="", hazards=HAZARDS):
    lines = [f'course "{title}" {{', "game golf-dice", f"tees {', '.join(TEES[:tees])}", extra]
    for i in range(holes):
        par = (4, 3, 5, 4)[i % 4]
        yards = ", ".join(str(par * 100 + i - 9 * tee) for tee in range(tees))
        lines.append(
            f'hole {i + 1} "{name if name and i % 3 == 1 else NAMES[i % len(NAMES)]}" '
            f"{{ par {par}; yards {yards}; hazards {hazards[i % len(hazards)]} }}"
        )
    return "\n".join([*lines, "}"])


def open_field(width, height, title="Field"):
    rows = [["."] * width for _ in range(height)]
    for r in range(height):
        for c in range(width):
            if (r * 7 + c * 3) % 23 == 0:
                rows[r][c] = "Ts~,"[(r + c) % 4]
    rows[0][0], rows[-1][-1] = "1", "A"
    picture = "\n".join(map("".join, rows))
    return (
        f'course "{title}" {{\ngame living-room-golf\nboard {{\nmap """\n{picture}\n"""\n'
        'tee first = "1"\ngreen last = "A"\n}\nhole 1 { tee first; green last }\n}'
    )


# The tee shot can only be hit north-east, two hexes, and then drifts left or right one time in six.
HEXES = '''
game drifting {
  directions 6
  die line = -1, 0, 0, 0, 0, 1
  counter mulligans per round = 3
  counter nudges per hole = 2
  terrain rough = ","
  terrain fairway = "."
  terrain sand = "s"
  terrain trees = "T"
  from tee { aim; drift abs(line) turning line; move 2 }
  from sand { may spend mulligans, move 2; may spend nudges, move 3 }
  from any { move 1 }
  onto trees { forbidden }
}
course "Six Sides" {
  game drifting
  hole 1 "Comb" {
    map """
      TTs,,g
      TT.,gA
      1TT,,g
    """
  }
}'''


# A small course for each built-in game that has counters or aim.
BUILT_IN_CHOICES = {
    "yardage-golf": """
course "Chart Hills" {
  game yardage-golf
  golfers steady, wild
  hazards bunker
  hole 1 { par 4; yards 412; hazards out-of-bounds }
  hole 2 { par 3; yards 165; hazards water }
  hole 3 { par 5; yards 538; hazards water }
}
rule steady "Seldom mishits" { replace die swing = 2, 3, 3, 4, 4, 5 }
rule wild "Seldom finds the fairway" { replace die line = 1, 1, 2, 2, 4, 6 }
""",
    "pencil-golf": '''
course "Pocket Links" {
  game pencil-golf
  rules two-mulligans
  hole 1 {
    map """
      ...TT...ff~~.fff
      1f.T...fff~~sfAf
      ff...v.ff.~~.ss^
      ...TT.....~~....
    """
  }
  hole 2 {
    map """
      .A<..
      ss~~.
      .T~~f
      .T..f
      ff.T.
      f..T.
      .s...
      ..1f.
    """
  }
}
rule two-mulligans { replace counter mulligans per round = 2 }
''',
    "hex-golf": '''
course "Hex Heath" {
  game hex-golf
  tees back, front
  hole 1 {
    map """
      ,,,TT,,,..~~,,sg,
      ,..TT,....~~.ggAg
      1..,2.....,~.sgg,
      ,..,,TT,..,~,,,,,
      ,,,,TT,,,,~~,,,,,
    """
  }
}
''',
}
