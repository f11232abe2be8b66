import os
import socket

import pytest

from golfc import workbench
from golfc.host.watch import Watch
from golfc.studio import server
from golfc.studio.preview.routes import page
from golfc.studio.preview.session import PreviewSession
from tests.report.courses import dice_course
from tests.report.running import Preview, eventually

WITH_LIBRARY = 'use "rules/club.golf"\n' + dice_course(holes=2, more="rules club")


def library(description):
    return f'rule club "{description}" {{ from green {{ add 1 }} }}'


@pytest.fixture
def course(tmp_path):
    (path := tmp_path / "moor.golf").write_text(dice_course(holes=2))
    return path


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "moor.golf").write_text(dice_course(holes=2))
    (folder / "diary.txt").write_text("private")
    with Preview("moor.golf", "--port", 0, cwd=folder) as preview:
        preview.page_with("<img", "/card")
        yield preview


@pytest.mark.parametrize(
    "path",
    ["/moor.golf", "/diary.txt", "/../diary.txt", "/%2e%2e/diary.txt", "/card/", "/page.css"],
)
def test_nothing_is_served_from_disk(running, path):
    assert running.get(path) == (404, "Not Found. The report is at / and the card at /card.\n")


@pytest.mark.parametrize("path", ["/", "/card", "/version"])
@pytest.mark.parametrize(
    "hosts",
    [["example.test"], ["localhost.example.test"], ["127.0.0.1.test:80"], [], ["localhost", "b"]],
    ids=str,
)
def test_a_foreign_host_header_is_refused(running, hosts, path):
    status, text = running.get(path, hosts)
    # HTTP itself asks for exactly one.
    assert status == (403 if len(hosts) == 1 else 400)
    assert "Moor" not in text


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "LocalHost"])
def test_its_own_names_are_accepted(running, name):
    status, text = running.get("/?from=bookmark", [f"{name}:{running.port}"])
    assert status == 200
    assert "Moor" in text


def test_it_listens_on_loopback_alone():
    with server.listen(0, 0) as listening:
        assert listening.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(golfc, course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = golfc("preview", course, "--no-open", "--port", port)
        assert result.exit_code == 1
        assert f"Port {port} is already in use." in result.stderr

        with server.serving([], "", None, usual_port=port) as address:
            assert not address.endswith(f":{port}/")


def test_a_misspelt_name_is_refused_at_once(golfc, course):
    result = golfc("preview", course.with_name("mor.golf"), "--no-open")
    assert result.exit_code == 1
    assert "moor.golf?" in result.stderr


@pytest.mark.slow
def test_it_follows_every_kind_of_saving(course, tmp_path):
    club, draft = tmp_path / "rules" / "club.golf", tmp_path / "draft"
    course.write_text(WITH_LIBRARY)
    with Preview(course, "--port", 0) as preview:
        assert "will appear here" in preview.page_with("file-not-found")

        club.parent.mkdir()
        club.write_text(library("first"))
        assert "file-not-found" not in preview.page_with(">first<")

        # Neither its size nor its time stamp changes.
        before = club.stat()
        club.write_text(library("again"))
        os.utime(club, ns=(before.st_atime_ns, before.st_mtime_ns))
        preview.page_with(">again<")

        draft.write_text(library("renamed"))
        draft.replace(club)
        preview.page_with(">renamed<")

        course.unlink()
        assert ">renamed<" in preview.page_with("file-not-found")

        course.write_text(dice_course("Heath", holes=2), encoding="utf-16")
        assert "file-not-found" not in preview.page_with("Heath")

        status, said = preview.interrupt()
    assert status == 0
    assert "Heath: par 8" in said
    assert "Traceback" not in said
    assert said.endswith("Stopped.\n")


def test_a_save_made_during_the_work_is_not_missed(course, monkeypatch):
    live = PreviewSession(course)
    saves = live.follow()

    def save_meanwhile(*args, **named):
        course.write_text(dice_course("Heath", holes=2))
        return [b"<svg/>"]

    monkeypatch.setattr(workbench, "card", save_meanwhile)
    assert [next(saves).course.title, next(saves).course.title] == ["Moor", "Heath"]


def test_a_card_that_cannot_be_printed_leaves_the_report_standing(course):
    course.write_text(dice_course("Moor \U0010ff00", holes=2), encoding="utf-8")
    (live := PreviewSession(course)).refresh(Watch())
    assert "missing-glyph" in page(live.state, "card")
    report = page(live.state, "report")
    assert "Moor \U0010ff00" in report
    assert "missing-glyph" not in report


def test_a_fault_in_golfc_does_not_end_the_preview(course, monkeypatch):
    monkeypatch.setattr(workbench, "report_body", lambda *args: 1 / 0)
    assert (live := PreviewSession(course)).refresh(Watch()) is None
    assert "internal-error" in page(live.state, "report")


@pytest.mark.skipif(os.name != "posix", reason="its browser is a shell script")
def test_it_reads_standard_input_and_opens_a_browser(course, tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    (opened := tmp_path / "opened").touch()
    environment = {**os.environ, "BROWSER": str(browser)}
    with (
        course.open() as text,
        Preview("-", "--port", 0, opens=True, stdin=text, env=environment) as preview,
    ):
        preview.page_with("Moor")
        assert eventually(opened.read_text).strip() == preview.address
