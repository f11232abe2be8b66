"""What could be typed at the cursor."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from golfc.editor import vocabulary
from golfc.editor.buffers import Ruler
from golfc.editor.cursor import Cursor, cursor_typing
from golfc.editor.names import Names
from golfc.editor.study import Study

_ICONS = {
    "game": Icon.Class,
    "rule": Icon.Module,
    "named-die": Icon.Variable,
    "number-die": Icon.Variable,
    "number-fact": Icon.Constant,
    "named-fact": Icon.Constant,
    "function": Icon.Function,
    "face": Icon.EnumMember,
}
_Offer = tuple[str, Icon, str | None]


def completions(
    study: Study, ruler: Ruler, offset: int, *, only_files: bool = False
) -> list[types.CompletionItem]:
    text = study.buffer.source.text
    cursor = cursor_typing(study.buffer.source, offset)
    if not cursor or not cursor.token.start <= offset < cursor.token.end:
        return []
    start = cursor.token.start
    if cursor.token.type == "STRING" and cursor.first_word == "use":
        start += 1
        offers = list(_libraries(Path(study.buffer.source.name), text[start:offset]))
    elif cursor.token.is_word and not only_files and not text[start - 1 : start].isdigit():
        offers = list(_words(cursor, study.names_at(cursor)))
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
            text_edit=ruler.edit(start, offset, label),
        )
        for place, (label, icon, detail) in enumerate(unique.values())
    ]


def _words(cursor: Cursor, names: Names) -> Iterator[_Offer]:
    keywords = [(word, Icon.Keyword, None) for word in _keywords(cursor, names.on_board)]
    named = [
        (name.name, _ICONS.get(name.kind, Icon.Value), name.about)
        for name in names.fitting(cursor.wanted)
    ]
    # A line more often starts with `when` than with a name.
    yield from (*named, *keywords) if cursor.index else (*keywords, *named)


def _keywords(cursor: Cursor, on_board: bool | None) -> Iterator[str]:
    words = {word for word in cursor.expected if word.islower() or word == "->"}
    words -= {odd for odd, usual in vocabulary.VARIANTS.items() if usual in words}
    # A game becomes a board game by its first `terrain`, which may not be written yet.
    if on_board is False and cursor.context != "in_layer":
        words -= vocabulary.ON_BOARDS
    if on_board:
        words -= vocabulary.WITH_DICE
    if on_board and cursor.context == "in_block":
        is_from = cursor.within[-1].tokens[0].word == "from"
        words -= vocabulary.IN_FLIGHT if is_from else vocabulary.AT_THE_THROW
    for word in sorted(words, key=lambda word: (word != "when", word)):
        is_listing = word == "on" and cursor.context == "in_course"
        yield "on holes" if is_listing else vocabulary.PHRASES.get(word, word)


def _libraries(file: Path, typed: str) -> Iterator[_Offer]:
    folder = typed[: typed.rfind("/") + 1]
    try:
        found = [(path, path.is_dir()) for path in sorted((file.parent / folder).iterdir())]
    except (OSError, ValueError):
        return
    for path, is_folder in found:
        if is_folder and not path.name.startswith("."):
            yield f"{folder}{path.name}/", Icon.Folder, None
        elif path.suffix.lower() == ".golf" and path != file:
            yield folder + path.name, Icon.File, None
