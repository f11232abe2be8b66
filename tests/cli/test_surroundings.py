"""The real program, in surroundings that go wrong."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from golfc.cli import COMMANDS
from golfc.diagnostics import GolfError
from golfc.host.disk import write_whole

GOLFC = [sys.executable, "-m", "golfc"]
COURSE = 'course "Łąka Дмитрия" { game indoor-golf; hazards water; hole 1 "Zoë" { par 4 } }'

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def run(*args, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
    return subprocess.run([*GOLFC, *map(str, args)], **options)


@posix
@pytest.mark.parametrize("args", [("analyze", "boxed", "--full"), ("check", "boxed"), ("--help",)])
def test_a_closed_pipe_ends_quietly(args):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(*args, stdout=writing)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("w") as full:
        done = run("analyze", "boxed", stdout=full)
    assert done.returncode == 1
    assert done.stderr.startswith(b"error[cannot-write]")
    assert b"Traceback" not in done.stderr


@posix
def test_a_disk_that_fills_leaves_the_old_file(tmp_path):
    import resource

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (out := tmp_path / "out.json").write_text("old")
    # Python would leave cut-off bytecode on that disk, and fail on it ever after.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = run("compile", "boxed", "-o", out, "--force", preexec_fn=small_disk, env=env)
    assert (done.returncode, out.read_text(), list(tmp_path.iterdir())) == (1, "old", [out])
    assert b"cannot be written" in done.stderr


@posix
def test_ctrl_c_ends_cleanly():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*GOLFC, "check", "boxed", "-"], **pipes) as process:
        assert b"18 holes" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().strip() == b"Stopped."


def test_ctrl_c_during_a_write_leaves_nothing_behind(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "card.pdf", b"half")
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_to(tmp_path):
    (tmp_path / "file").touch()
    for folder in ("missing", "file"):
        with pytest.raises(GolfError, match="cannot be written"):
            write_whole(tmp_path / folder / "out.json", "{}")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
@pytest.mark.slow
def test_a_console_without_unicode(encoding):
    options = {"input": COURSE.encode(), "env": {**os.environ, "PYTHONIOENCODING": encoding}}
    done = run("analyze", "-", **options)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "4.52" in done.stdout.decode(encoding)
    assert json.loads(run("analyze", "-", "--json", **options).stdout)["course"] == "Łąka Дмитрия"


def test_check_imports_nothing_heavy():
    script = (
        "import sys\nfrom golfc.cli import golfc\n"
        "golfc(['check', 'old-course'], standalone_mode=False)\nprint(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lark" in loaded
    assert not {"numpy", "typst", "yaml", "jsonschema", "pygls", "rich", "jinja2"} & set(loaded)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(golfc, name):
    assert f" {name} " in golfc("--help").stdout
    assert golfc(name, "--help").stdout.startswith("Usage:")


def test_a_misspelt_command_is_the_command_lines_fault(golfc):
    result = golfc("chek")
    assert result.exit_code == 2
    assert "Did you mean 'check'?" in result.stderr


def test_control_codes_in_a_title_do_not_reach_the_terminal(golfc):
    model = json.loads(golfc("compile", "boxed").stdout) | {"title": "A\x1b]0;x\x07\u202eB"}
    for command in ("check", "analyze"):
        result = golfc(command, "-", input=json.dumps(model))
        assert not set("\x1b\x07\u202e") & set(result.output)
