"""What Windows does differently, imitated so that it is tested on every system."""

import ctypes
import errno
import io
import ntpath
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from golfc import cli, host
from golfc.host import streams
from golfc.terminal.text import wants_colour

NAME = "Łódź 東"
COURSE = f'course "{NAME}" {{ game golf-dice; hazards water; hole 1..3 "{NAME}" {{ par 4 }} }}'
CARD = "Hole,Name,Par\n" + "".join(f"{n},{NAME},4\n" for n in range(1, 10))


@pytest.fixture(autouse=True)
def windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(host, "WINDOWS", True)
    Path("course.golf").write_text(COURSE, encoding="utf-8")
    Path("card.csv").write_text(CARD, encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    [
        ["import", "card.csv", "--label", "Name=name"],
        ["analyze", "course.golf", "--csv"],
        ["new", "-", "--title", NAME],
        ["generate", "--holes", "1", "--seed", "1", "--title", NAME],
    ],
    ids=lambda command: command[0],
)
def test_printed_files_are_utf_8_whatever_the_code_page(command):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "golfc", *command], capture_output=True, env=environment
    )
    assert NAME.encode() in done.stdout


@pytest.mark.parametrize("command", [["show", "old-course"], ["completion", "bash"]])
def test_printed_files_go_round_the_code_page_and_its_line_ends(golfc, monkeypatch, command):
    wanted = golfc(*command).stdout.encode()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp500", newline="\r\n"))
    cli.golfc(command, standalone_mode=False)
    assert sys.stdout.buffer.getvalue() == wanted


@pytest.mark.parametrize(
    "command",
    [
        "import card.csv --use club.golf --game ours",
        "generate --holes 1 --seed 1 --use club.golf --game park",
        "tune uses.golf --target 12 --within 9",
    ],
)
def test_a_library_on_another_drive_is_named_in_full(golfc, monkeypatch, command):
    club = Path("club.golf").resolve()
    club.write_text("game ours extends golf-dice {}\ngame park extends living-room-golf {}\n")
    Path("uses.golf").write_text('use "club.golf"\ncourse "C" { game ours; hole 1..3 { par 4 } }')
    Path("stick").mkdir()
    relpath = ntpath.relpath
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", lambda *_: relpath("C:\\club.golf", "E:\\"))
        assert golfc(*command.split(), "-o", "stick/out.golf").exit_code == 0
    assert f'use "{club.as_posix()}"' in Path("stick/out.golf").read_text(encoding="utf-8")
    assert golfc("check", "stick/out.golf").exit_code == 0


@pytest.fixture
def held(monkeypatch):
    """Makes a method of `Path` fail on round.json so many times, and gives the pauses taken."""

    def hold(method, times):
        real, pauses = getattr(Path, method), []

        def refusing(*args, **options):
            if len(pauses) < times and any(str(arg).endswith("round.json") for arg in args):
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*args, **options)

        monkeypatch.setattr(Path, method, refusing)
        monkeypatch.setattr(time, "sleep", pauses.append)
        return pauses

    return hold


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_for_a_moment_is_tried_again(golfc, held, method):
    pauses = held(method, 3)
    assert golfc("play", "course.golf", "--auto", "--save", "round.json").exit_code == 0
    assert len(pauses) == 3
    assert '"finished": true' in golfc("play", "--replay", "round.json", "--json").stdout


def test_a_file_that_stays_held_is_given_up_with_the_right_advice(golfc, held):
    pauses = held("replace", 1000)
    result = golfc("play", "course.golf", "--auto", "--save", "round.json")
    assert result.exit_code == 1
    assert "Close any program that has it open" in result.stderr
    assert 1 < sum(pauses) < 3
    assert sorted(path.name for path in Path().iterdir()) == ["card.csv", "course.golf"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows shuts others out of an open file")
def test_a_file_that_is_really_held(golfc, monkeypatch):
    with Path("course.golf").open("rb") as scanner:
        monkeypatch.setattr(time, "sleep", lambda _: scanner.close())
        assert golfc("fmt", "course.golf").exit_code == 0
        assert scanner.closed


# Every write to standard output fails as it does on Windows when the pipe's reader has gone.
CLOSED_PIPE = """
import errno, io, sys
from golfc import cli, host

class Closed(io.FileIO):
    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")

host.WINDOWS, io.FileIO = True, Closed
sys.stdout = io.TextIOWrapper(Closed(1, "w", closefd=False), write_through=True)
cli.main()
"""
HELLO = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'


def test_a_closed_pipe_is_not_a_full_disk():
    done = subprocess.run([sys.executable, "-c", CLOSED_PIPE, "list"], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")


def test_nor_is_it_to_the_language_server():
    # The server's own writer is a FileIO, so it fails in the same way.
    message = b"Content-Length: %d\r\n\r\n%s" % (len(HELLO), HELLO)
    command = [sys.executable, "-c", CLOSED_PIPE, "lsp"]
    done = subprocess.run(command, input=message, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("typed", "checked"),
    [
        ("links [1].golf", ["Brackets"]),
        ("links [12].golf", []),
        ("links [1]*", ["Brackets"]),
        ("links ?.golf", ["One", "Two"]),
        ("~/links 2.golf", ["Two"]),
    ],
)
def test_only_a_pattern_that_names_no_file_is_expanded(golfc, monkeypatch, typed, checked):
    for name, title in {"[1]": "Brackets", "1": "One", "2": "Two"}.items():
        Path(f"links {name}.golf").write_text(COURSE.replace(NAME, title))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path.cwd()))
    lines = golfc("check", typed).stdout.splitlines()
    assert [line.partition(":")[0] for line in lines if "3 holes" in line] == checked


@pytest.mark.parametrize("title", ["The $$ Open", "%PATH%", "*", "c*.csv", "~"])
def test_a_title_is_taken_as_it_is_typed(monkeypatch, capfd, title):
    monkeypatch.setattr(sys, "argv", ["golfc", "new", "-", "--title", title])
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        cli.main()
    assert f'course "{title}"' in capfd.readouterr().out


@pytest.mark.parametrize("is_modern", [True, False])
def test_a_console_shows_colour_or_is_sent_none(monkeypatch, is_modern):
    def get_mode(console, mode):
        mode.contents.value = 3
        return 1

    kernel = Mock(GetConsoleMode=get_mode, **{"SetConsoleMode.return_value": is_modern})
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(get_osfhandle=int))
    monkeypatch.setattr(sys, "stdout", Mock(isatty=lambda: True, fileno=lambda: 1))
    monkeypatch.setenv("TERM", "")
    monkeypatch.delenv("NO_COLOR", raising=False)
    streams.prepare()
    assert kernel.SetConsoleMode.call_args.args[1] == 7
    assert wants_colour() == is_modern


@pytest.mark.parametrize(
    ("is_windows", "stem", "typed"),
    [
        (True, "my round", '"my round.{}"'),
        (True, "Ann's", '"Ann\'s.{}"'),
        (True, "A&B", '"A&B.{}"'),
        (True, "Zoë", "Zoë.{}"),
        (False, "my round", "'my round.{}'"),
    ],
)
def test_a_hint_quotes_a_name_for_the_platform(golfc, monkeypatch, is_windows, stem, typed):
    monkeypatch.setattr(host, "WINDOWS", is_windows)
    for _ in ("on leaving the round", "on finding the file taken"):
        result = golfc("play", "course.golf", "--save", f"{stem}.json", input="quit\n")
        assert f"golfc play --resume {typed.format('json')}" in result.stderr
    golfc("new", f"{stem}.golf")
    assert f"golfc check {typed.format('golf')}" in Path(f"{stem}.golf").read_text("utf-8")
