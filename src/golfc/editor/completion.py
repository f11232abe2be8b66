"""Completion: what could be typed at the cursor. The grammar says where each word may stand."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from golfc.editor.cursor import Cursor, cursor_typing
from golfc.editor.document import OpenDocument
from golfc.editor.symbols import Scope
from golfc.files import folder_of, path_in, suffix_of
from golfc.model import ACTIONS

_ICONS = {
    "game": Icon.Class,
    "rule": Icon.Module,
    "named-die": Icon.Variable,
    "number-die": Icon.Variable,
    "counter": Icon.Variable,
    "score": Icon.Constant,
    "number-fact": Icon.Constant,
    "named-fact": Icon.Constant,
    "function": Icon.Function,
    "face": Icon.EnumMember,
}

# Each action by its first keyword, but for those that start with a name.
_ACTIONS = {kind.words.split()[0]: kind for kind in ACTIONS.values() if kind.words[0] != "{"}

# Keywords that are always followed by others.
_PHRASES = {
    "after": "after hole",
    "choose": "choose club once on green",
    "counts": "counts as",
    "cup": "cup catches",
    "ignore": "ignore other balls",
    "pick": "pick up at",
    **{word: kind.words for word, kind in _ACTIONS.items()},
}
# Accepted, but not worth offering beside the usual spelling.
_VARIANTS = {"meters": "metres", "color": "colour", "holes": "hole"}

# First words of statements and actions that only one kind of game has a use for.
_ON_BOARDS = frozenset(
    {"board", "map", "tee", "over", "onto", "directions", "choose", "cup", "ignore"}
    | {word for word, kind in _ACTIONS.items() if not kind.in_dice_games}
)
_WITH_DICE = frozenset({"greens", "via", "after"})
_AFTER_A_HOLE = frozenset({"when", "otherwise", "spend"})
# On a board, the actions that a `from` block cannot have, and those that only it can.
_IN_FLIGHT = frozenset(word for word, kind in _ACTIONS.items() if "from" not in kind.on_board)
_AT_THE_THROW = frozenset(word for word, kind in _ACTIONS.items() if {*kind.on_board} <= {"from"})

_Offer = tuple[str, Icon, str | None]


def completions(
    document: OpenDocument, offset: int, *, only_files: bool = False
) -> list[types.CompletionItem]:
    text = document.source.text
    cursor = cursor_typing(document.source, offset)
    if not cursor or not cursor.token.start <= offset < cursor.token.end:
        return []
    start = cursor.token.start
    if cursor.token.type == "STRING" and cursor.first_word == "use":
        start += 1
        offers = list(_libraries(document, text[start:offset]))
    elif cursor.token.is_word and not only_files and not text[start - 1 : start].isdigit():
        offers = list(_words(cursor, document.scope_at(cursor)))
    else:
        return []
    unique: dict[str, _Offer] = {}
    for offer in offers:
        unique.setdefault(offer[0], offer)
    return [
        types.CompletionItem(
            label,
            kind=icon,
            detail=detail,
            sort_text=f"{place:04}",
            text_edit=document.buffer.edit(start, offset, label),
        )
        for place, (label, icon, detail) in enumerate(unique.values())
    ]


def _words(cursor: Cursor, scope: Scope) -> Iterator[_Offer]:
    keywords = [(word, Icon.Keyword, None) for word in _keywords(cursor, scope)]
    fitting = scope.fitting(cursor.wanted)
    named = [(name.name, _ICONS.get(name.kind, Icon.Value), name.about) for name in fitting]
    # A line more often starts with `when` than with a name.
    yield from (*named, *keywords) if cursor.index else (*keywords, *named)


def _keywords(cursor: Cursor, scope: Scope) -> Iterator[str]:
    on_board = scope.on_board
    words = {word for word in cursor.expected if word.islower() or word == "->"}
    words -= {odd for odd, usual in _VARIANTS.items() if usual in words}
    # A game becomes a board game by its first `terrain`, which may not be written yet.
    if on_board is False and cursor.context != "in_layer":
        words -= _ON_BOARDS if scope.has_clubs else _ON_BOARDS | {"forbidden"}
    if cursor.is_after_hole and "may" in words:
        words &= _AFTER_A_HOLE
    if on_board:
        words -= _WITH_DICE
    if on_board and cursor.context == "in_block":
        is_from = cursor.within[-1].tokens[0].word == "from"
        words -= _IN_FLIGHT if is_from else _AT_THE_THROW
    for word in sorted(words, key=lambda word: (word != "when", word)):
        if word == "per":
            yield from ("per hole", "per round")
        else:
            is_listing = word == "on" and cursor.context == "in_course"
            yield "on holes" if is_listing else _PHRASES.get(word, word)


def _libraries(document: OpenDocument, typed: str) -> Iterator[_Offer]:
    files, file = document.files, document.source.name
    start = typed[: typed.rfind("/") + 1]
    folder = path_in(folder_of(file), start)
    for name in sorted(files.listing(folder) or ()):
        if not name.startswith(".") and files.listing(path_in(folder, name)) is not None:
            yield f"{start}{name}/", Icon.Folder, None
        elif suffix_of(name) == ".golf" and path_in(folder, name) != file:
            yield start + name, Icon.File, None
