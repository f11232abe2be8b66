"""Every command ends cleanly, and leaves no part of a file, when its surroundings go wrong."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from golfc.cli import COMMANDS
from tests.helpers import CASES
from tests.limits.capped import capped, refusal, resource

pytestmark = pytest.mark.slow

COURSE = (
    'course "Łąka Дмитрия" {game indoor-golf;hazards water;hole 1..3 "Zoë" {par 4}}\n'
    + "# A comment, so that the file is longer than a full disk has room for.\n" * 20
)
CARD = "Hole,Par,Yards\n" + "".join(f"{n},4,{300 + n}\n" for n in range(1, 19))
PRINTS = {
    "import": "import card.csv --title Дмитрия",
    "generate": "generate --holes 1 --seed 1",
    "list": "list",
    "show": "show indoor-golf",
    "check": "check course.golf",
    "analyze": "analyze course.golf --full",
    "explain": "explain course.golf --hole 1",
    "diff": "diff course.golf course.golf",
    "tune": "tune course.golf --target 14 --within 9 -o -",
    "report": "report course.golf -o -",
    "play": "play course.golf --auto --players Zoë,Дима --seed 1",
    "odds": "odds course.golf --players Zoë,Дима",
    "simulate": "simulate course.golf --rounds 10",
    "compile": "compile course.golf",
    "fmt": "fmt --diff course.golf",
    "completion": "completion bash",
}
WRITES = {
    "new": "new dice {}.golf",
    "import": "import card.csv -o {}.golf",
    "generate": "generate --holes 1 --seed 1 -o {}.golf",
    "show": "show indoor-golf -o {}.golf",
    "tune": "tune course.golf --target 14 --within 9 -o {}.golf",
    "card": "card course.golf -o {}.pdf",
    "report": "report course.golf -o {}.html",
    "play": "play course.golf --auto --seed 1 --save {}.json",
    "compile": "compile course.golf -o {}.json",
    "fmt": "fmt course.golf",
}
# What these print is a file, which is UTF-8 wherever it goes.
PRINTS_A_FILE = ("import", "generate", "tune", "report", "compile", "fmt")


@pytest.fixture(autouse=True)
def files():
    Path("course.golf").write_text(COURSE, encoding="utf-8")
    Path("card.csv").write_text(CARD, encoding="utf-8")


def assert_nothing_changed():
    assert sorted(path.name for path in Path().iterdir()) == ["card.csv", "course.golf"]
    assert Path("course.golf").read_text(encoding="utf-8") == COURSE


def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    os.dup2(writing, 1)


def full_output():
    os.dup2(os.open("/dev/full", os.O_WRONLY), 1)


def full_disk():
    # Python would leave cut-off bytecode on that disk, and fail on it ever after.
    sys.dont_write_bytecode = True
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))


def ctrl_c_on_calling(*names):
    def watch(frame, event, called):
        if (called.__name__ if event == "c_call" else frame.f_code.co_name) in names:
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(watch)


def test_no_command_is_left_out():
    # The servers run until they are stopped, so they have tests of their own.
    assert {*PRINTS, *WRITES, "preview", "studio", "lsp"} == set(COMMANDS)


@pytest.mark.parametrize("name", PRINTS)
def test_a_closed_pipe(name):
    done = capped(*PRINTS[name].split(), before=closed_pipe)
    assert (done.status, "error" in done.stderr) == (141, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("name", PRINTS)
def test_a_full_disk_under_standard_output(name):
    assert "cannot be written" in refusal(*PRINTS[name].split(), before=full_output)


@pytest.mark.parametrize("name", [name for name in PRINTS if name not in PRINTS_A_FILE])
def test_a_console_with_only_ascii(name):
    done = capped(*PRINTS[name].split(), encoding="ascii")
    assert done.stdout and done.status == 0


@pytest.mark.parametrize("name", ["import", "tune", "report", "compile", "fmt"])
def test_a_printed_file_keeps_its_letters_on_any_console(name):
    printed = capped(*PRINTS[name].split(), encoding="ascii", read_as="utf-8").stdout
    assert "Дмитрия" in printed


@pytest.mark.parametrize("name", [name for name in WRITES if name != "fmt"])
def test_a_folder_that_cannot_be_written_to(name):
    assert "cannot be written" in refusal(
        *WRITES[name].format("card.csv/Łąka").split(), encoding="ascii"
    )
    assert_nothing_changed()


@pytest.mark.parametrize("name", WRITES)
def test_a_disk_that_fills(name):
    assert "cannot be written" in refusal(*WRITES[name].format("out").split(), before=full_disk)
    assert_nothing_changed()


@pytest.mark.parametrize(
    ("command", "during"),
    [
        *((command, "echo") for command in PRINTS.values()),
        *((command.format("out"), "fsync") for command in WRITES.values()),
        ("analyze boxed", "throw_distribution"),
        ("analyze hearthrug", "bincount"),
        (f"odds {CASES}/good/parkland.golf", "seeded_face"),
    ],
)
def test_ctrl_c(command, during):
    done = capped(*command.split(), before=partial(ctrl_c_on_calling, during))
    assert (done.status, done.stderr.split()[-1:]) == (130, ["Stopped."])
    assert_nothing_changed()


@pytest.mark.parametrize("status", [130, 141], ids=["ctrl-c", "closed pipe"])
def test_the_language_server_stops_though_its_input_is_open(status):
    hello = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "golfc", "lsp"], **pipes) as lsp:
        if status == 141:
            lsp.stdout.close()
        lsp.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(hello), hello))
        lsp.stdin.flush()
        if status == 130:
            assert lsp.stdout.readline().startswith(b"Content-Length")
            lsp.send_signal(signal.SIGINT)
        assert (lsp.wait(120), lsp.stderr.read()) == (status, b"")


def test_streams_that_are_closed_from_the_start():
    command = [sys.executable, "-m", "golfc", "compile", "boxed"]
    done = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=partial(os.closerange, 0, 2))
    assert (done.returncode, done.stderr) == (0, b"")


# Some of these are imported by an extension module, which turns the interruption into an error.
@pytest.mark.parametrize("module", ["click", "golfc.diagnostics", "datetime", "numpy.exceptions"])
def test_ctrl_c_while_starting(module):
    script = (
        "import runpy, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def watch(event, args):\n"
        f"    if event == 'import' and args[0] == {module!r}:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(watch)\n"
        "runpy.run_module('golfc', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "check", "hearthrug"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr.strip()) == (130, "Stopped.")
