"""Routes: what the preview answers at each address. All of it is made in memory."""

import re
from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from golfc.english import counted
from golfc.printing.report.markup import notices, renderer
from golfc.studio.preview.session import PreviewSession, PreviewState

ADVICE = "The report is at / and the card at /card."
_PAGES = {"/": "report", "/card": "card"}
_render = renderer("golfc.studio.preview")
_SIZE = re.compile(rb'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')


def routes(session: PreviewSession) -> list[Route]:
    def respond(request: Request) -> Response:
        if (path := request.scope["path"]) == "/live.js":
            return Response(_render("live.js"), media_type="text/javascript")
        if path == "/version":
            return PlainTextResponse(_version(session.state))
        return HTMLResponse(page(session.state, _PAGES[path]))

    return [Route(path, respond) for path in (*_PAGES, "/live.js", "/version")]


def page(state: PreviewState, view: str) -> Markup:
    problems, result = state.problems, state.report
    if view == "card":
        problems, result = problems or state.card_problems, _card(state)
    errors = sum(problem.severity == "error" for problem in problems)
    condition, status = "fine", "Up to date"
    if problems:
        condition, status = "broken", counted(errors, "error")
    elif problems := state.warnings:
        condition, status = "warned", counted(len(problems), "warning")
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
