"""Spells strings, names and runs of tokens so that the scanner will read them back."""

import re
import unicodedata

from golfc.model import name_key
from golfc.syntax.tree import Token

NUMBER_WORDS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
# Ways to ask about another hole, as one name, and the answer to them all.
OTHER_HOLES = r"(?:last|previous|prior|earlier|next)-(?:holes?|score)"
OTHER_HOLES_MESSAGE = "A line cannot read another hole, and only `after hole` reads a score."
OTHER_HOLES_HINT = (
    "In a dice game, carry it in a counter: declare `counter birdies per round = 0`, set it with "
    "`after hole { when score < par -> birdies counts as 1 }`, and read `birdies` here."
)
_UNWRITABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


def one_line(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def enquote(text: str) -> str:
    """A string with exactly this text, which must be on one line."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    # Three quotes of any kind in a row would open a map.
    return f'"\\{escaped}"' if re.match('[“”]["“”]', escaped + '"') else f'"{escaped}"'


def quoted(text: str) -> str:
    """Any text as a string. Line ends and control codes become spaces."""
    return enquote(one_line(text))


def as_name(text: str) -> str:
    """Any text as a name: `Men's Blue` is `mens-blue`, and `18` is `n18`."""
    letters = name_key(re.sub("['’]", "", text))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    name = "-".join(kept.split()) or "unnamed"
    return name_key(name if name[0].isalpha() else f"n{name}")


def joined(tokens: list[Token]) -> str:
    return "".join(
        " " * (at > 0 and is_spaced(tokens[max(0, at - 2) : at], token)) + spelling(token)
        for at, token in enumerate(tokens)
    )


def is_spaced(before: list[Token], token: Token) -> bool:
    last = before[-1]
    if token.text in (",", ";", ")", "..") or last.text in ("(", ".."):
        return False
    if last.text in ("-", "+"):
        # Between two values it is a sum. Otherwise it is the sign of what follows.
        return len(before) > 1 and (before[-2].type in ("NAME", "NUMBER") or before[-2].text == ")")
    return not (token.text == "(" and last.type == "NAME")


def spelling(token: Token) -> str:
    if token.type == "STRING":
        return token.text if token.text[0] == token.text[-1] == '"' else enquote(token.string)
    return token.text if token.type == "NAME" else token.word


def shown(text: str, most: int = 40) -> str:
    """The author's text, fit to stand in a message."""
    if len(text) == 1 and not text.isprintable():
        return f"the unseen character U+{ord(text):04X}"
    line = text.split("\n", 1)[0]
    return f"`{line}`" if len(text) <= most and line == text else f"`{line[:most]}…`"
