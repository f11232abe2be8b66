"""The server's guards, and the folder that it keeps to. Every request goes to the server itself."""

import json
import os
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from golfc.studio.folder import Folder
from golfc.studio.routes import Studio
from golfc.studio.server import serving
from tests.studio.asking import FIRST, example


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    (root := tmp_path_factory.mktemp("outer") / "courses").mkdir()
    (root.parent / "secret.golf").write_text("private")
    (root / "diary.txt").write_text("private")
    studio = Studio(Folder(root), {})
    with closing(studio), serving(studio.routes(), "", 0, 0) as address:
        studio.host = urlsplit(address).netloc
        yield studio


def get(studio, path, **headers):
    with closing(HTTPConnection(studio.host)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


@contextmanager
def tab(studio, token=None, **options):
    address = f"ws://{studio.host}/socket?token={studio.token if token is None else token}"
    with connect(address, proxy=None, **options) as socket:

        def ask(name, **details):
            socket.send(json.dumps({"id": 1, "ask": name, "details": details}))
            return json.loads(socket.recv())["answer"]

        ask.socket = socket
        yield ask


def test_the_page_needs_the_token_and_its_own_host_and_origin(served):
    page = f"/?token={served.token}"
    assert get(served, page) == get(served, page, Origin=f"http://{served.host}") == 200
    assert get(served, "/") == get(served, "/?token=%E9") == 403
    assert get(served, page, Host="example.test") == 403
    assert get(served, page, Origin="http://example.test") == 403
    for path in ("/diary.txt", "/index.html", "/../routes.py"):
        assert get(served, f"{path}?token={served.token}") == 404


@pytest.mark.parametrize(
    "options",
    [{"token": ""}, {"token": "guess"}, {"origin": "http://localhost:1"}, {"origin": "null"}],
    ids=str,
)
def test_so_does_the_socket(served, options):
    with pytest.raises(InvalidStatus, match="403"), tab(served, **options):
        pass


def test_only_golf_files_in_the_folder_are_touched(served):
    root = served.folder.root
    paths = ["../secret.golf", str(root.parent / "secret.golf"), "diary.txt", "a\0.golf", ""]
    if os.name == "posix":
        (root / "link.golf").symlink_to(root.parent / "secret.golf")
        (root / "note.golf").symlink_to(root / "diary.txt")
        (root / "up").symlink_to(root.parent)
        paths += ["link.golf", "note.golf", "up/secret.golf", "up/new.golf"]
        (root / "loop").symlink_to("loop")
        paths += ["loop/../up/new.golf", "loop/../note.golf", "up/new/\ud800.golf"]
    (root / "folder.golf").mkdir()
    with tab(served) as ask:
        for path in paths:
            assert "error" in ask("read", path=path), path
            assert "error" in ask("write", path=path, text="", was="private"), path
        listed = set(ask("list")["result"])
        assert not {"link.golf", "note.golf", "up/secret.golf", "folder.golf"} & listed
        uses = {"path": "a.golf", "files": {"a.golf": f'use "{root.parent}/secret.golf"'}}
        assert "private" not in json.dumps(ask("outline", course=uses))
    assert (
        (root.parent / "secret.golf").read_text() == (root / "diary.txt").read_text() == "private"
    )


def test_a_file_is_written_only_over_what_it_was_and_keeps_its_encoding(served):
    (file := served.folder.root / "Moor.GOLF").write_bytes("# é\r\n".encode("utf-16"))
    with tab(served) as ask:
        assert ask("read", path=file.name) == {"result": "# é\n"}
        for stale in (None, "# other\n"):
            assert ask("write", path=file.name, text="", was=stale) == {"result": False}
        assert "error" in ask("write", path=file.name, text="\0", was="# é\n")
        assert ask("write", path=file.name, text="# ü\n", was="# é\n") == {"result": True}
        assert file.name in ask("list")["result"]
    assert file.read_bytes() == "# ü\r\n".encode("utf-16")


def test_a_message_that_cannot_be_read_leaves_the_socket_open(served):
    with tab(served) as ask:
        for message in ("{", "[]", '{"id": 1, "ask": "read", "details": {"path": 5}}'):
            ask.socket.send(message)
            assert "bad-argument" in ask.socket.recv()
        assert ask("hello")["result"]["folder"] == "courses"


@pytest.mark.slow
def test_a_slow_question_holds_up_no_edit_and_can_be_cancelled(served):
    course = {"path": "a.golf", "files": {"a.golf": example("boxed")}}
    with tab(served) as ask:
        slow = {"game": "living-room-golf", "holes": 144, "difficulty": "hard"}
        ask.socket.send(json.dumps({"id": 2, "ask": "generate", "details": slow}))
        assert '"B"' in ask("edit", course=course, change="title", details={"title": "B"})["result"]
        assert ask("cancel") == {"result": None}
        assert "solver-stopped" in ask.socket.recv()
        assert ask("figures", course=course, whose=FIRST, hole=None)["result"]["figures"]


@pytest.mark.parametrize(
    ("path", "code"), [("mor.golf", "file-not-found"), ("a.csv", "not-source")]
)
def test_a_path_that_is_no_course_is_refused_at_once(golfc, tmp_path, path, code):
    (tmp_path / "a.csv").write_text("Hole,1")
    result = golfc("studio", tmp_path / path, "--no-open")
    assert (result.exit_code, code in result.stderr) == (1, True)
