"""Fuzzers of the studio's messages: to its session, its language server and its folder."""

import asyncio
import json
import os
from base64 import b64encode

from golfc.compiler import compile_source
from golfc.diagnostics import GolfError, Source, has_errors
from golfc.scoring.formats import FORMATS
from golfc.studio.folder import Folder
from golfc.studio.language import LanguageLink
from golfc.studio.session import Session
from golfc.syntax.words import one_line
from golfc.workbench.solves import Solver, Solves
from tests.fuzzers import courses
from tests.fuzzers.commands import comments
from tests.fuzzers.sample import ODD_WORDS, patience
from tests.helpers import assert_holds
from tests.importing import test_robustness as cards
from tests.syntax import fuzzing as texts

FIGURES = [None, None, 3, 4, 5, 150, 400, 0, 999_999_999]
NAMES = [*ODD_WORDS, "", " ", "a\tb", "a\u2028b", '"""']


def _course(sample):
    rng = sample.rng
    makers = [courses.built_in_course, courses.built_in_course, courses.random_game]
    text = rng.choice([*makers, lambda rng: rng.choice(courses.originals()).text])(rng)
    sample.write(".golf", text)
    return text


def _ask(sample, session, ask, text=None, /, **details):
    """The result, or None for an error, which must be one that golfc meant to give."""
    sample.steps.append([ask, json.dumps(details)[-200:]])
    if text is not None:
        sample.write(".golf", text)
        details["course"] = {"path": "a.golf", "files": {"a.golf": text}}
    with patience():
        answer = json.loads(session.answer(ask, details), parse_constant=_not_json)
    errors = answer.get("error", [])
    assert errors or "result" in answer, answer
    assert all(error["code"] != "internal-error" for error in errors), errors
    return answer.get("result")


def _not_json(word):
    raise AssertionError(f"A browser cannot read {word}")


def _change(rng, outline, rules):
    """As the page's forms ask for. A second tap can name a hole that has just gone."""
    number = rng.randint(1, len(outline["holes"]) + (rng.random() < 0.1))
    tee, on = rng.choice([None, *range(len(outline["tees"]))]), rng.random() < 0.5
    field = rng.choice(["par", "par", outline["holes"][0]["unit"]])
    changes = [
        ("title", {"title": rng.choice(NAMES)}),
        ("name", {"number": number, "name": rng.choice(NAMES)}),
        ("figure", {"number": number, "field": field, "value": rng.choice(FIGURES), "tee": tee}),
        ("add_hole", {}),
        ("remove_hole", {"number": number}),
    ]
    for hazard in rng.choices(outline["hazards"], k=2) if outline["hazards"] else ():
        changes.append(("hazard", {"number": number, "name": hazard["name"], "on": on}))
    for kind in outline["greens"][:1]:
        changes.append(("green", {"number": number, "kind": kind * on}))
    for rule in rng.choices(rules, k=2) if rules else ():
        changes.append(("rule", {"name": rule["name"], "on": not rule["holes"]}))
    for board, shared in enumerate(outline["maps"]):
        if not shared["is_own"]:
            rows = shared["rows"]
            tee, cup = ([rng.randrange(len(rows)), rng.randrange(len(rows[0]))] for _ in "12")
            changes.append(("add_hole", {"board": board, "tee": tee, "cup": cup}))
    return rng.choice(changes)


def _assert_only_that_changed(before, after, change, details):
    old, compiled = (compile_source(Source("a.golf", text)) for text in (before, after))
    old, new = old.course, compiled.course
    if change == "figure" and details["value"] not in FIGURES[:7]:
        return
    assert old and new, "The edit broke the course"
    if change in ("title", "name", "hazard", "remove_hole") or details == {}:
        assert not has_errors(compiled.diagnostics), compiled.diagnostics[0].message
    assert set(comments(before)) <= set(comments(after)) or change == "remove_hole"
    assert new.title == (one_line(details["title"]) if change == "title" else old.title)
    holes = [[hole.name, hole.par, hole.yards, hole.metres, hole.notes] for hole in old.holes]
    found = [[hole.name, hole.par, hole.yards, hole.metres, hole.notes] for hole in new.holes]
    at = details.get("number", 0) - 1
    if change == "name":
        holes[at][0] = one_line(details["name"].strip()) or None
    elif change == "figure":
        place = ("par", "yards", "metres").index(details["field"]) + 1
        holes[at][place] = figures = found[at][place]
        assert details["value"] in figures if details["value"] else not figures
    elif change == "add_hole":
        del found[-1]
    elif change == "remove_hole":
        del holes[at]
    assert found == holes


def designing(sample):
    """Edits in the studio. They keep the rest of the text, and give a new session's figures."""
    rng, session, text = sample.rng, Session(), _course(sample)
    for _ in range(6):
        outline = _ask(sample, session, "outline", text)["outline"]
        whose = {"tee": rng.choice([None, "red"]), "golfer": rng.choice([None, "two", "plain"])}
        view = {"whose": whose, "hole": rng.randint(1, 2)}
        painted = outline and outline["on_board"] and _ask(sample, session, "hole", text, **view)
        figures = _ask(sample, session, "figures", text, **view)
        if painted and figures["figures"]:
            assert_holds(painted["hole"], figures["hole"])
        if rng.random() < 0.5:
            assert_holds(figures, _ask(sample, Session(), "figures", text, **view))
        if not outline or not outline["holes"]:
            return "broken"
        rules = _ask(sample, session, "rules", text)
        change, details = _change(rng, outline, rules)
        if change == "rule":
            _ask(sample, session, "worth", text, whose=whose, **details)
        if rng.random() < 0.3:
            text = courses.edited(text, rng)
        elif after := _ask(sample, session, "edit", text, change=change, details=details):
            if figures["figures"]:
                _assert_only_that_changed(text, after, change, details)
            text = after
    card = {"name": "card", "data": b64encode(cards.mutated(rng)).decode()}
    game, logo = rng.choice(list(courses.GAMES)), rng.choice([None, None, card["data"]])
    ask, subject, details = rng.choice([
        ("tune", text, {"tee": None, "target": rng.choice([0, 4, 9.5, 1e9])}),
        ("pages", text, {"whose": whose, "round": None, "logo": logo, "kit": not logo}),
        ("convert", None, card | {"game": "golf-dice", "which": "", "guess_pars": True}),
        ("decode", None, card),
        ("generate", None, {"game": game, "holes": 1, "difficulty": "hard", "seed": sample.seed}),
    ])  # fmt: skip
    _ask(sample, session, ask, subject, **details)
    return "edited"


def playing(sample):
    """Rounds in the studio. Each option offered is taken, and a new session goes on the same."""
    rng, session, text = sample.rng, Session(), _course(sample)
    if not (outline := _ask(sample, session, "outline", text)["outline"]):
        return "refused"
    format = rng.choice(list(FORMATS.values()))
    players = [
        {
            "name": name,
            "who": rng.choice(["person", "person", "best", "casual"]),
            "handicap": 0 if format.catch_up else rng.choice([0, 0, 7, -2]),
            "tee": rng.choice([*outline["tees"]] or [None]),
            "golfer": rng.choice(outline["golfers"] or [None]),
        }
        for name in rng.sample(ODD_WORDS[:-1], rng.randint(format.fewest, min(4, format.most)))
    ]
    asked = {"format": format.name, "players": players, "seed": sample.seed}
    if not (view := _ask(sample, session, "start", text, **asked)):
        return "refused"
    for _ in range(30):
        question, saved, asked = view["question"], view["saved"], {"act": "resume"}
        if question:
            answers = [option["answer"] for option in question["options"]] or [None]
            if rng.random() < 0.3:
                hints = _ask(sample, session, "hint", round=saved)
                assert all(hint["answer"] in answers for hint in hints), (hints, answers)
                answers = [hint["answer"] for hint in hints[:1]] or answers
            asked = {"act": "answer", "answer": rng.choice(answers)}
        if rng.random() < 0.15:
            asked = {"act": rng.choice(["undo", "undo", "pick_up", "concede"])}
        if rng.random() < 0.1:
            odd = rng.choice(["", "nowhere", 99, "yes", "no", "Z99"])
            _ask(sample, session, "play", round=saved, act="answer", answer=odd)
        view = _ask(sample, session, "play", round=saved, **asked)
        assert view, "What was offered was refused"
        if rng.random() < 0.1:
            assert view == _ask(sample, Session(), "play", round=saved, **asked)
        if view["finished"]:
            return "finished"
    return "stopped"


class _InProcess(Solver):
    def __init__(self):
        self._solves = Solves()

    async def run(self, task):
        return task(self._solves)


async def _converse(sample):
    rng, heard, text = sample.rng, [], _course(sample)
    link = LanguageLink(_InProcess(), lambda message: heard.append(json.loads(message)))

    async def tell(method, number=None, **params):
        sample.steps.append([method, json.dumps(params)[-200:]])
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        link.receive(json.dumps(message | ({"id": number} if number else {})))
        while number and not any(each.get("id") == number for each in heard):
            await asyncio.sleep(0.002)
        failures = [m for m in heard if "error" in m or m.get("method") == "window/showMessage"]
        assert not failures, failures

    fixes = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    await tell("initialize", 1, capabilities={"textDocument": {"codeAction": fixes}})
    await tell("initialized")
    file = {"uri": "file:///a.golf", "version": 0}
    await tell("textDocument/didOpen", textDocument=file | {"languageId": "golf", "text": text})
    for number in range(2, 60):
        if rng.random() < 0.1:
            sample.write(".golf", now := rng.choice([texts.mutated, courses.edited])(text, rng))
            await tell("textDocument/didChange", textDocument=file, contentChanges=[{"text": now}])
        line = rng.randrange(len(lines := [*text.split("\n"), "", ""]))
        at = {"line": line, "character": rng.randrange(len(lines[line]) + 3)}
        whole = {"start": {"line": 0, "character": 0}, "end": at}
        method, params = rng.choice([
            *((method, {"position": at}) for method in ("hover", "completion", "definition") * 3),
            ("inlayHint", {"range": whole}),
            ("codeAction", {"range": whole, "context": {"diagnostics": []}}),
            ("formatting", {"options": {"tabSize": 2, "insertSpaces": True}}),
            ("documentSymbol", {}),
            ("semanticTokens/full", {}),
        ])  # fmt: skip
        await tell(f"textDocument/{method}", number, textDocument=file, **params)
    link.close()


def language(sample):
    """The language server's messages, anywhere in a text that is being typed."""
    with patience():
        asyncio.run(_converse(sample))
    return "answered"


def folder(sample):
    """Reading and writing by odd paths. Text comes back whole, and nothing outside is touched."""
    # Deep enough that no path below can climb out of the sample's own folder.
    rng, root = sample.rng, sample.folder / "1" / "2" / "3" / "4" / "studio"
    (root / "sub").mkdir(parents=True)
    others = {root.parent / "a.golf": b"outside", root / "notes.txt": b"notes"}
    for path, content in others.items():
        path.write_bytes(content)
    (root / "a.golf").write_bytes("é\r\n".encode(rng.choice(["utf-8-sig", "utf-16", "cp1252"])))
    if os.name != "nt":
        for name, target in (("up", ".."), ("link.golf", "../a.golf"), ("note.golf", "notes.txt")):
            (root / name).symlink_to(target)
        (root / "loop").symlink_to("loop")
    folders = [
        "..",
        ".",
        "sub",
        "up",
        "loop",
        "new",
        "studio",
        "a.golf",
        "é",
        "x" * 300,
        "a\0",
        " ",
    ]
    names = ["a.golf"] * 6 + ["B.GOLF", "link.golf", "note.golf", "notes.txt", ".golf", "a.golf/"]
    names += ["..\\a.golf", "a.golf:b", "\ud800.golf", "x" * 300 + ".golf", "", "sub"]
    studio = Folder(root)
    for _ in range(30):
        path = "/".join([*rng.choices(folders, k=rng.choice([0, 0, 1, 2, 3])), rng.choice(names)])
        path = rng.choice([path] * 9 + [f"{root.parent}/{path}"])
        text = "".join(rng.choices([*NAMES, "\n", "\n", "é", "Ã©", "\0"], k=rng.randint(0, 4)))
        sample.steps.append(["write", ascii(path), ascii(text)])
        try:
            was = studio.read(path)
            assert was not in ("outside", "notes")
            assert not studio.write(path, text, f"not {was}") and studio.read(path) == was
            if not studio.write(path, text, was):
                continue
        except GolfError:
            continue
        assert studio.read(path) == text
    assert all(studio.read(path) != "outside" for path in studio.courses())
    found = {
        os.path.join(place, name)  # noqa: PTH118
        for place, folders, names in os.walk(sample.folder)
        for name in (*folders, *names)
    }
    outside = {path for path in found if not path.startswith(f"{root}{os.sep}")}
    assert outside <= set(map(str, [root, *root.parents, *others])), outside
    assert all(path.read_bytes() == content for path, content in others.items())
    return "kept"
