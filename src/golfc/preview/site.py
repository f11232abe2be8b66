"""What the preview answers at each address. All of it is made in memory."""

import re
from base64 import b64encode
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup

from golfc.english import counted
from golfc.preview.session import Showing
from golfc.printing.report.markup import notices, renderer

_PAGES = {"/": "report", "/card": "card"}
_render = renderer("golfc.preview")
_SIZE = re.compile(rb'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')


class Answer(NamedTuple):
    content_type: str
    body: bytes


def answer(showing: Showing, path: str) -> Answer | None:
    if path in _PAGES:
        return Answer("text/html; charset=utf-8", _page(showing, _PAGES[path]).encode())
    if path == "/live.js":
        return Answer("text/javascript; charset=utf-8", _render("live.js").encode())
    if path == "/version":
        return Answer("text/plain; charset=utf-8", _version(showing).encode())
    return None


def _page(showing: Showing, view: str) -> Markup:
    problems, result = showing.problems, showing.report
    if view == "card":
        problems, result = problems or showing.card_problems, _card(showing)
    errors = sum(problem.severity == "error" for problem in problems)
    state, status = ("broken", counted(errors, "error")) if problems else ("fine", "Up to date")
    if showing.working:
        state, status = "working", "Working…"
    return _render(
        "preview.html",
        title=showing.title,
        view=view,
        pages=_PAGES,
        version=_version(showing),
        state=state,
        status=status,
        problems=notices(problems),
        result=result,
        result_version=sha256((result or "").encode()).hexdigest(),
    )


def _card(showing: Showing) -> Markup | None:
    if showing.card is None:
        return None
    # With its size given, the page does not jump while the picture loads.
    size = _SIZE.search(showing.card)
    return _render(
        "card.html",
        title=showing.title,
        picture=b64encode(showing.card).decode(),
        size=size and [round(float(side)) for side in size.groups()],
    )


def _version(showing: Showing) -> str:
    return f"{hash(showing) % 2**64:x}"
