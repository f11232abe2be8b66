"""Routes: what the preview answers at each address. All of it is made in memory."""

import re
from base64 import b64encode
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup

from golfc.english import counted
from golfc.preview.session import PreviewState
from golfc.printing.report.markup import notices, renderer

_PAGES = {"/": "report", "/card": "card"}
_render = renderer("golfc.preview")
_SIZE = re.compile(rb'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')


class Response(NamedTuple):
    content_type: str
    body: bytes


def respond(state: PreviewState, path: str) -> Response | None:
    if path in _PAGES:
        return Response("text/html; charset=utf-8", _page(state, _PAGES[path]).encode())
    if path == "/live.js":
        return Response("text/javascript; charset=utf-8", _render("live.js").encode())
    if path == "/version":
        return Response("text/plain; charset=utf-8", _version(state).encode())
    return None


def _page(state: PreviewState, view: str) -> Markup:
    problems, result = state.problems, state.report
    if view == "card":
        problems, result = problems or state.card_problems, _card(state)
    errors = sum(problem.severity == "error" for problem in problems)
    condition, status = ("broken", counted(errors, "error")) if problems else ("fine", "Up to date")
    if state.working:
        condition, status = "working", "Working…"
    return _render(
        "preview.html",
        title=state.title,
        view=view,
        pages=_PAGES,
        version=_version(state),
        state=condition,
        status=status,
        problems=notices(problems),
        result=result,
        result_version=sha256((result or "").encode()).hexdigest(),
    )


def _card(state: PreviewState) -> Markup | None:
    if state.card is None:
        return None
    # With its size given, the page does not jump while the picture loads.
    size = _SIZE.search(state.card)
    return _render(
        "card.html",
        title=state.title,
        picture=b64encode(state.card).decode(),
        size=size and [round(float(side)) for side in size.groups()],
    )


def _version(state: PreviewState) -> str:
    return f"{hash(state) % 2**64:x}"
