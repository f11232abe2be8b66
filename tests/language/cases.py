"""The language reference, sentence by sentence, as small files.

Each starts at `=== name`. After the name may come a course to append (`@R`, `@G`, `@B`, `@L`),
the mean of each hole, tee set by tee set, and `lax` if it may give warnings that are not marked.
`# error: words & more words` marks a line that must be reported, once, in those words.
"""

import re
from pathlib import Path

MARK = re.compile(r"# (error|warning)(?: at line (\d+))?: (.+)")
COURSES = {
    "@R": 'course "C" { @H; hole 1 { par 4; rules mine } }',
    "@G": 'course "C" { game mine; hole 1 { par 3 } }',
    "@B": 'course "C" { game living-room-golf; board { map """\n1.s~.T.\n.,...gA\n"""\n@M }\n'
    "hole 1 { tee one; green one; rules mine } }",
    "@L": 'course "C" { game mine; board { map """\n1...A\n"""\n@M }\n'
    "hole 1 { tee one; green one } }",
}
SHORTHAND = {
    "@H": "game golf-dice; hazards water, bunker, out-of-bounds",
    "@M": 'tee one = "1"; green one = "A"',
}


def files_in(name):
    whole = Path(__file__).with_name(name).read_text(encoding="utf-8")
    for part in re.split(r"^=== ", whole, flags=re.MULTILINE)[1:]:
        head, _, text = part.partition("\n")
        name, *words = head.split()
        text = "\n".join([text.rstrip("\n"), *(COURSES[w] for w in words if w in COURSES)])
        for short, long in SHORTHAND.items():
            text = text.replace(short, long)
        yield name, [word for word in words if word not in COURSES], text
