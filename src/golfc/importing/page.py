"""Saved web pages: the rows of their tables, and a row for each line of the text between."""

import re
from collections import Counter
from html.parser import HTMLParser

from golfc.importing.labels import Vocabulary
from golfc.importing.table import CELLS, COLUMNS, CardTable, table_of, too_large

_UNSEEN = ("script", "style", "template", "select", "svg", "nav", "sup", "del", "s")
_INLINE = ("a", "abbr", "b", "em", "font", "i", "img", "input", "small", "span", "strong", "u")
_MENU_ITEM = re.compile(r"(?i)home|about( us)?|contact( us)?|news|log ?in")


def page_table(text: str, vocabulary: Vocabulary) -> CardTable:
    page = _PageParser()
    # Left unclosed: what remains is an unfinished tag, which a browser would not show either.
    page.feed(text.replace("<![", "<!") + "<p>")
    table = table_of(page.rows, vocabulary)
    for rows, columns in page.spans:
        table.merge(rows, columns)
    table.menus = _menus(table.rows, page.links)
    return table


def _menus(rows: list[list[str]], links: Counter[int]) -> set[int]:
    """Rows of several links, or of links one under another. A heading may be a link too."""
    linked = {at for at in links if not "".join(rows[at]).startswith("#")}
    return {
        at
        for at, row in enumerate(rows)
        if (at in linked and (links[at] > 1 or linked & {at - 1, at + 1}))
        or (len(row) > 1 and any(map(_MENU_ITEM.fullmatch, row)))
    }


class _PageParser(HTMLParser):
    """Keeps no tree, so that no depth of tables within tables or of unclosed tags matters."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[""]]
        self.spans: list[tuple[range, range]] = []
        # How many each row has.
        self.links: Counter[int] = Counter()
        # For each column, the first row that no cell above reaches into.
        self._free_from: dict[int, int] = {}
        self._room = CELLS
        self._in_row = False
        self._unseen = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        said = {name: value or "" for name, value in attrs}
        # Wikis hide a key for sorting in each cell. A hidden table is only another tab of the page.
        is_hidden = tag == "span" and re.search(r"display: ?none", said.get("style", ""))
        if tag in ("td", "th", "tr", "table"):
            self._unseen = ""
        if self._unseen or tag in _UNSEEN or is_hidden:
            self._unseen = self._unseen or tag
        elif tag in ("td", "th"):
            spans = (
                re.match(r"\s*0*([1-9]\d{,3})", said.get(s, "")) for s in ("rowspan", "colspan")
            )
            self._open_cell(*(int(span[1]) if span else 1 for span in spans))
        elif tag == "tr":
            self._open_row()
        elif tag == "a" and "href" in said:
            self.links[len(self.rows) - 1] += 1
        else:
            self.handle_endtag(tag)
            self.handle_data(said.get("value", "") if tag == "input" and self._in_row else "")
            self.handle_data("# " if re.fullmatch(r"h\d", tag) and not self._in_row else "")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = "" if tag == self._unseen else self._unseen
        elif tag in ("table", "thead", "tbody"):
            self._in_row, self._free_from = False, {}
            self.rows += [[""]] if self.rows[-1] != [""] else []
        elif tag not in _INLINE:
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if self._unseen or not self.rows[-1]:
            return
        for at, line in enumerate([data] if self._in_row else data.split("\n")):
            if at and self.rows[-1][0].strip("# \t"):
                self.rows.append([""])
            self.rows[-1][-1] = (self.rows[-1][-1] + line).lstrip()[:COLUMNS]

    def _open_row(self) -> None:
        self._in_row = True
        self.rows[-1:] = [[]] if self.rows[-1] == [""] else [self.rows[-1], []]

    def _open_cell(self, height: int, width: int) -> None:
        if not self._in_row:
            self._open_row()
        row, line = len(self.rows) - 1, self.rows[-1]
        self._room -= width - 1
        line.append("")
        while self._free_from.get(len(line) - 1, 0) > row:
            line.append("")
            self._room -= 1
        if self._room < 0:
            raise too_large(f"{CELLS:,} cells")
        columns = range(len(line) - 1, len(line) - 1 + width)
        self._free_from |= dict.fromkeys(columns, row + height)
        self.spans += [(range(row, row + height), columns)] if height * width > 1 else []
