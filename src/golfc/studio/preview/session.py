"""The session: makes the report and the card from the file as it stands, or keeps the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup

from golfc import workbench
from golfc.check.examine import OpenCourse
from golfc.diagnostics import Diagnostic, GolfError, Source
from golfc.host.fonts import open_fonts
from golfc.host.watch import Watch


@dataclass(frozen=True)
class PreviewState:
    """All that the pages are made from. It is replaced whole, so the server needs no lock."""

    title: str
    working: bool = True
    report: Markup | None = None
    card: bytes | None = None
    # While there are any, the report and the card are the last good ones.
    problems: tuple[Diagnostic, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    # What kept the card from being made from a course that is otherwise sound.
    card_problems: tuple[Diagnostic, ...] = ()


class PreviewSession:
    """`course` is a file to watch, or text that came from standard input."""

    def __init__(
        self, course: Path | Source, tee: str | None = None, fonts: Sequence[str] = ()
    ) -> None:
        self._course, self._tee, self._fonts = course, tee, fonts
        self.state = PreviewState(title=course.name)

    def follow(self) -> Iterator[OpenCourse | None]:
        """Yields the course, or None if it is broken: now, and after each save for ever."""
        while True:
            watch = Watch()
            yield self.refresh(watch)
            watch.wait()

    def refresh(self, watch: Watch) -> OpenCourse | None:
        self.state = replace(self.state, working=True)
        try:
            return self._show(watch)
        except GolfError as error:
            problems = error.diagnostics
        except Exception as error:
            # Half-typed text is the hardest input there is, and must not end the preview.
            message = f"golfc failed on this version of the file: {error!r}."
            hint = "This is a fault in golfc. Please report it, with the file."
            problems = (Diagnostic("internal-error", message, hint=hint),)
        self.state = replace(self.state, working=False, problems=problems)
        return None

    def _show(self, watch: Watch) -> OpenCourse:
        source = self._course if isinstance(self._course, Source) else watch.read(str(self._course))
        opened = workbench.open_source(source, watch, warnings=True)
        tee = opened.survey.tee_named(self._tee)
        report = workbench.report_body(opened.survey, tee)
        # The card takes longer, so the report does not wait for it.
        warnings = tuple(opened.diagnostics)
        self.state = PreviewState(opened.course.title, True, report, self.state.card, (), warnings)
        try:
            with open_fonts(self._fonts) as fonts:
                entries = workbench.Entries(tees=[tee] if tee else [])
                card = workbench.card(opened.survey, entries, kind="svg", paper=None, fonts=fonts)[
                    0
                ]
            self.state = replace(self.state, working=False, card=card)
        except GolfError as error:
            self.state = replace(self.state, working=False, card_problems=error.diagnostics)
        return opened
