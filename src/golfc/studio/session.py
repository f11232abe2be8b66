"""The session: answers the page's questions, in plain data, on a server or in a browser alike.

Each question brings the texts that it is about. A session keeps only what saves work, so it can be
killed at any moment and another take its place. studio/src/messages.ts has the same questions.
"""

import json
import posixpath
import re
import traceback
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict, is_dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

from pydantic import BaseModel

from golfc import workbench
from golfc.check.examine import Examined, OpenCourse, require_course
from golfc.compiler.assemble import assemble
from golfc.compiler.definitions import gather
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic, GolfError, Source, refusal
from golfc.files import MemoryFiles, decode
from golfc.rules.features import Features
from golfc.scoring.formats import FORMATS, EntryError
from golfc.studio import results
from golfc.studio.results import Whose
from golfc.workbench.solves import Job, Solves

if TYPE_CHECKING:
    from golfc.studio.playing import Sitting

# Those that solve nothing, and so need never wait behind one that does.
QUICK = ("library", "decode", "outline", "edit", "rules")
_SOLVING = ("figures", "hole", "worth", "tune", "generate", "convert", "pages")
_PLAYING = ("start", "play", "hint")
# What the page calls the options that golfc's advice names by their flags.
_CONTROLS = {
    "--game": "“Game”",
    "--course": "“Which course”",
    "--pars-from-lengths": "“Work out missing pars”",
}
_ADVICE = {"missing-glyph": "Leave it out, or print with golfc on a computer that has such a font."}


class Texts(TypedDict):
    """A course's path, and its text and its libraries' by theirs."""

    path: str
    files: dict[str, str]


class _Reading:
    """A course's texts, parsed, and compiled only if that is asked for."""

    def __init__(self, course: Texts) -> None:
        self.course, self._files = course, MemoryFiles(course["files"])
        self._found = gather(Source(course["path"], course["files"][course["path"]]), self._files)
        self.job = Job.of(self._found, self._files)

    @cached_property
    def compiled(self) -> Compiled:
        return replace(assemble(self._found), files=self._files)


class Session(Solves):
    def __init__(self) -> None:
        super().__init__()
        self._reading: _Reading | None = None
        self._sitting: Sitting | None = None

    def answer(self, ask: str, details: dict[str, Any]) -> str:
        """JSON with a `result`, or else an `error`: a list of what was wrong.

        ModuleNotFoundError is left to the host, which may be able to fetch the module.
        """
        try:
            if ask not in (*QUICK, *_SOLVING, *_PLAYING):
                raise refusal("bad-argument", f"The studio has no question called {ask}.")
            return json.dumps({"result": getattr(self, f"_{ask}")(**details)}, default=_plain)
        except GolfError as error:
            return failure(*error.diagnostics)
        except EntryError as error:
            return failure(Diagnostic("bad-argument", str(error)))
        except ModuleNotFoundError:
            raise
        except Exception as error:
            # Half-typed text is the hardest input there is, and must not end the studio.
            traceback.print_exc()
            hint = "This is a fault in golfc. Please report it, with the course."
            return failure(Diagnostic("internal-error", f"golfc failed: {error!r}.", hint=hint))

    def _read(self, course: Texts) -> _Reading:
        if self._reading is None or self._reading.course != course:
            self._reading = _Reading(course)
        return self._reading

    def _examined(self, course: Texts) -> Examined:
        return self.figures(self._read(course).job).examined

    def _opened(self, course: Texts) -> OpenCourse:
        return require_course(self._examined(course))

    def _library(self) -> object:
        return {
            "shipped": [
                {"kind": e.kind, "name": e.name, "about": e.description, "with": e.played_with}
                | {"text": e.text if e.kind == "example" else ""}
                for e in workbench.catalogue()
                if e.kind != "rule"
            ],
            "starters": [
                {"kind": kind, "about": about, "text": workbench.starter(kind, None, None, str)}
                for kind, about in workbench.starters().items()
            ],
            "formats": list(FORMATS.values()),
        }

    def _decode(self, name: str, data: str) -> str:
        return decode(b64decode(data), name)

    def _outline(self, course: Texts) -> object:
        compiled = self._read(course).compiled
        text = compiled.source.text
        return {
            "uses": [posixpath.normpath(path.replace("\\", "/")) for path in compiled.used_files],
            "outline": compiled.course and workbench.outline(compiled.course),
            "map_starts": [results.units(text, at) for at in workbench.map_starts(compiled)],
        }

    def _edit(self, course: Texts, change: str, details: dict[str, Any]) -> str:
        return workbench.edited(self._read(course).compiled, change, **details)

    def _rules(self, course: Texts) -> object:
        return workbench.rule_offers(self._read(course).compiled)

    def _figures(self, course: Texts, whose: Whose, hole: int | None) -> object:
        return results.figures(self._examined(course), whose, hole)

    def _hole(self, course: Texts, whose: Whose, hole: int) -> object:
        compiled = self._read(course).compiled
        if compiled.course and Features(compiled.course).has_memory:
            return results.hole_figures(self._examined(course), whose, hole)
        return results.hole_figures(results.examine_hole(compiled, hole), whose, hole)

    def _worth(self, course: Texts, whose: Whose, name: str, on: bool) -> float:
        return workbench.rule_worth(self._opened(course), name, on, **whose)

    def _tune(self, course: Texts, tee: str | None, target: float) -> object:
        opened = self._opened(course)
        # A tee moves a whole square at a time, so a board cannot be brought so near.
        within = 0.15 if opened.course.on_board else 0.05
        tuned = workbench.tune(opened, target, tee=tee, within=within)
        return {"text": tuned.text, "account": tuned.account}

    def _generate(self, game: str, holes: int, difficulty: str, seed: int | None = None) -> object:
        from golfc.design.generate import Request

        request = Request(workbench.seed_or_new(seed), holes, difficulty=difficulty, game=game)
        made = workbench.generate(request)
        return {"text": made.text, "account": [made.summary, *made.notes]}

    def _convert(self, name: str, data: str, game: str, which: str, guess_pars: bool) -> object:
        from golfc.importing import Choices, Destination

        choices = Choices(courses=(which,) if which else (), pars_from_lengths=guess_pars)
        made = workbench.import_course(b64decode(data), name, choices, Destination(game=game))
        warnings = [f"To check: {found.message}" for found in made.account.warnings]
        return {"text": made.text, "account": [*made.account.lines(), *warnings]}

    def _pages(
        self, course: Texts, whose: Whose, round: str | None, logo: str | None, **layout: Any
    ) -> object:
        subject = self._seated(round).group.round if round else self._opened(course).survey
        tee, golfer = whose["tee"], whose["golfer"]
        entries = workbench.Entries(tees=[tee] if tee else [], golfers=[golfer] if golfer else [])
        layout["logo"] = None if logo is None else b64decode(logo)
        return [b64encode(page).decode() for page in workbench.card(subject, entries, **layout)]

    def _start(
        self,
        course: Texts,
        format: str,
        players: Sequence[dict[str, Any]],
        seed: int | None = None,
    ) -> object:
        from golfc.studio.playing import Sitting

        self._sitting = Sitting.begin(self._opened(course).survey, format, players, seed)
        return self._sitting.act("resume")

    def _play(self, round: str, act: str, answer: int | str | None = None) -> object:
        return self._seated(round).act(act, answer)

    def _hint(self, round: str) -> object:
        return self._seated(round).hints()

    def _seated(self, round: str) -> "Sitting":
        from golfc.studio.playing import Sitting

        if self._sitting is None or self._sitting.live.save() != round:
            self._sitting = Sitting(workbench.read_round(Source("The round", round)))
        return self._sitting


def failure(*diagnostics: Diagnostic) -> str:
    errors = [found for found in diagnostics if found.severity == "error"]
    return json.dumps({"error": [_problem(found) for found in errors]})


def _problem(found: Diagnostic) -> dict[str, object]:
    """Advice about the command line is put in the page's terms, or left out."""
    hint = re.sub(r"--[a-z-]+", lambda flag: _CONTROLS.get(flag[0], flag[0]), found.hint or "")
    sentences = (s for s in re.split(r"(?<=[.?]) ", hint) if not re.search("--[a-z]|`golfc ", s))
    hint = _ADVICE.get(found.code) or " ".join(sentences)
    return {"code": found.code, "message": found.message, "hint": hint}


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    assert is_dataclass(value) and not isinstance(value, type), value
    return asdict(value)
