"""The scanner: text to tokens. It reports the mistakes that would swallow what follows them."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache

from golfc import limits
from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.syntax import grammar
from golfc.syntax.tree import Token

QUOTES = '"“”„'
_JOINERS = "\u200c\u200d"
# What people bring from other languages. Each is one token, so that it gets one error.
_ODD = r"[0-9]+\.[0-9]+|\.{3,}|-{2,9}>|[–—]>|==>|===?|!==?|=>|=<|<>|&&|\|\||:="
_FOREIGN_COMMENT = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|(?<![^\n])[ \t]*--[ \t][^\n]*"
_DIVISOR = r"(?m)//[ \t]*[0-9]+[ \t]*(?:$|[-+*,;)}<>]|is |or )"
_SINGLE_QUOTED = r"(?<!\w)['‘’`«](?:[^'‘’`»\n{};]|(?<=\w)['’](?=\w)){0,200}['‘’`»]"
_OVER_SEVERAL_LINES = r'.(?:[^"“”{}\n]*+\n){1,5}[^"“”{}\n]*+(?<=\S)["”](?=\s|$)'
_AFTER_A_STRING = r"(?i)[{}\n]|\s#\s|\s(?:extends|colou?r)\s|;\s*(?:par|yards|index|haz|note|rul)"
_WRONG_FENCES = r"([\"“”'‘’`]{1,3})([^\S\n]*\n[^\"“”'‘’`]*+)[\"“”'‘’`]{1,3}"
_AFTER_A_MAP = (
    r"(?im)^[^\S\n]*(?:\}[^\S\n]*$|(?:tee|green|hole|par|yards|index|note)[^\S\n]|[\"“”]+[^\S\n]*$)"
)


@dataclass
class Scan:
    source: Source
    tokens: list[Token] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def add(self, kind: str, start: int, end: int, text: str | None = None) -> None:
        text = self.source.text[start:end] if text is None else text
        self.tokens.append(Token(kind, text, start, end, text.lower()))


@cache
def _tokens() -> re.Pattern[str]:
    marks = sorted((text for text in grammar.literals() if not text.isalpha()), key=len)
    kinds = {
        "foreign_comment": _FOREIGN_COMMENT,
        **{kind: grammar.pattern(kind) for kind in ("SPACE", "NAME", "END", "COMMENT", "DICE")},
        "ODD": f"{_ODD}|{_SINGLE_QUOTED}",
        "NUMBER": grammar.pattern("NUMBER"),
        "mark": "|".join(map(re.escape, reversed(marks))),
        "fence": '["“”]{3}',
        "STRING": grammar.pattern("STRING"),
        "quote": f"[{QUOTES}]",
        "other": ".",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()))


def scan(source: Source, read_before: int = 0) -> Scan:
    """It stops at the first word past the limit, counting those `read_before`."""
    most = limits.WORDS - read_before
    found, text, at = Scan(source), source.text, 0
    next_token, marks = _tokens().match, grammar.literals()
    tokens, comments = found.tokens, found.comments
    while len(tokens) + len(comments) <= most and (match := next_token(text, at)):
        kind, start, at = match.lastgroup or "", at, match.end()
        if kind == "SPACE":
            continue
        follows_map = kind != "fence" and found.tokens and found.tokens[-1].word == "map"
        if follows_map and (end := _wrongly_fenced_map(found, start)):
            at = end
        elif kind == "NAME" and not match[0].isascii():
            at = _foreign_name(found, start, at)
        elif kind == "mark":
            found.add(marks[match[0]], start, at)
        elif kind == "COMMENT":
            found.comments.append(Token(kind, match[0], start, at, ""))
        elif kind == "fence":
            at = _map(found, start)
        elif kind == "quote":
            at = _unclosed_string(found, start)
        elif kind == "foreign_comment":
            _foreign_comment(found, at - len(match[0].lstrip()), at)
        else:
            found.add("ODD" if kind == "other" else kind, start, at)
    return found


def _foreign_name(found: Scan, start: int, end: int) -> int:
    length = _name_length(found.source.text[start:end])
    # A long run of letters and symbols is taken whole, so as not to scan it once for each symbol.
    if length and end - start - length < 200:
        found.add("NAME", start, start + length)
    else:
        found.add("ODD", start, end if end - start >= 200 else start + 1)
    return found.tokens[-1].end


def _name_length(word: str) -> int:
    """How much of a word is a name. Python's patterns cannot tell an accent from a symbol."""
    if not word[:1].isalpha():
        return 0
    for at, character in enumerate(word):
        if unicodedata.category(character)[0] not in "LMN" and character not in f"-_{_JOINERS}":
            return len(word[:at].rstrip("-_"))
    return len(word.rstrip("-_"))


def _map(found: Scan, start: int) -> int:
    text = found.source.text
    whole = re.compile(grammar.pattern("MAP")).match(text, start)
    # Without its own closing fence, a map runs on to the opening fence of the next.
    if whole and not re.search(r"(?i)(?:^|[\s{;])map[^\S\n]+\Z", whole[0][3:-3][-80:]):
        found.add("MAP", start, whole.end())
        return whole.end()
    after = re.compile(_AFTER_A_MAP).search(text, start + 3)
    end = start + 3 + len(text[start + 3 : after.start() if after else None].rstrip())
    found.add("MAP", start, end, text[start:end].rstrip(QUOTES + " ").ljust(3, '"') + '"""')
    message = "This map is never closed."
    hint = 'Put three quotes, `"""`, on a line of their own after its last row.'
    span = Span(found.source, start, start + 3)
    found.diagnostics.append(Diagnostic("unclosed-map", message, span, hint, "it starts here"))
    return after.end() if after and after[0].strip()[0] in QUOTES else end


def _wrongly_fenced_map(found: Scan, start: int) -> int | None:
    """Reads a map between one quote, or between backticks, as the map that it is."""
    text = found.source.text
    if not (whole := re.compile(_WRONG_FENCES).match(text, start)):
        return None
    found.add("MAP", start, whole.end(), f'"""{whole[2]}"""')
    message, hint = "A map goes between triple quotes.", 'Put `"""` before it and after it.'
    span, fix = Span(found.source, *whole.span(1)), Span(found.source, *whole.span())
    found.diagnostics.append(
        Diagnostic("unclosed-map", message, span, hint, fix=Fix(fix, found.tokens[-1].text))
    )
    return whole.end()


def _unclosed_string(found: Scan, start: int) -> int:
    """Reads the text as if it were closed in the likeliest place, and says where that is."""
    source, start = found.source, _first_unclosed(found, start)
    hint, fix = 'Put a `"` where the text ends.', None
    if re.match(r"\w.(?:\s|$)", source.text[max(0, start - 1) : start + 2]):
        message = "This text has a closing quote but no opening quote."
        hint, end = 'Put a `"` where the text starts.', start + 1
    elif lines := re.compile(_OVER_SEVERAL_LINES).match(source.text, start):
        message = "Text in quotes must end on the line where it starts."
        hint, end = "Join the lines, or give each its own `note` and quotes.", lines.end()
    else:
        message = "This text has an opening quote but no closing quote."
        stop = re.compile(_AFTER_A_STRING).search(source.text, start + 1)
        text = source.text[start + 1 : stop.start() if stop else None].rstrip()
        end = start + 1 + len(text)
        if text and not text.endswith("\\") and not set(text) & set(QUOTES + "'’"):
            fix = Fix(Span(source, end, end), '"')
    found.add("STRING", start, end, source.text[start:end].replace("\n", " ") + '"')
    span = Span(source, start, end)
    found.diagnostics.append(Diagnostic("unclosed-quote", message, span, hint, fix=fix))
    return end


def _first_unclosed(found: Scan, start: int) -> int:
    """In `hole 1 "Gate { note "Hello" }` it is the first text that lacks its quote."""
    for back, token in enumerate(reversed(found.tokens[-30:]), 1):
        if token.text == "\n":
            break
        is_whole = token.type == "STRING" and len(token.text) == token.end - token.start
        if is_whole and re.search(r"(?i)[\s{;](?:note|colou?r|=)\s+.$", token.text[-20:]):
            del found.tokens[-back:]
            return token.start
    return start


def _foreign_comment(found: Scan, start: int, end: int) -> None:
    span = Span(found.source, start, start + 2)
    message = f"A comment starts with `#`, not `{span.text}`."
    hint = "Put `#` at the start of each line of the comment."
    fix = None if span.text == "/*" else Fix(span, "#")
    is_in_sum = found.tokens and found.tokens[-1].type != "END" and found.tokens[-1].text != "}"
    if is_in_sum and re.compile(_DIVISOR).match(found.source.text, start):
        hint, fix = f"{hint} To divide, write one `/`, which rounds down.", None
    found.diagnostics.append(Diagnostic("comment-style", message, span, hint, fix=fix))
    if span.text == "/*" and not found.source.text.endswith("*/", start, end):
        found.add("ODD", start, start + 2)
