"""Tab, pressed in the real shells that are installed."""

import os
import shutil
import sys
from pathlib import Path

import pytest

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import pexpect

# The command, and a line that loads completion.
SHELLS = {
    "bash": ("bash --norc --noprofile", 'eval "$(golfc completion bash)"'),
    "zsh": (
        "zsh -f",
        'bindkey -e; autoload compinit; compinit -uD; eval "$(golfc completion zsh)"',
    ),
    "fish": ("fish --no-config", "golfc completion fish | source"),
}
COMPLETED = {
    "ana\t": "analyze",
    "check old-c\t": "check|old-course",
    "card my\t": "card|my links.golf",
    "diff boxed clu\tin\t": "diff|boxed|club/inner.yaml",
    "analyze heron-creek --tee r\t": "analyze|heron-creek|--tee|red",
    "analyze heron-creek --tee=r\t": "analyze|heron-creek|--tee=red",
    "odds --format=med\theron-creek --tee=r\t": "odds|--format=medal|heron-creek|--tee=red",
}
# Here golfc has nothing to offer, so the shell offers any file.
ANY_FILE = {"import my\\ n\t": "import|my notes.txt"}


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.slow
def test_tab(shell, tmp_path):
    wanted = COMPLETED | ANY_FILE
    assert completed(shell, wanted, tmp_path) == wanted


def completed(shell, lines, tmp_path):
    """The words that each line comes to."""
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "club").mkdir()
    for name in ("my links.golf", "my notes.txt", "club/inner.yaml"):
        (tmp_path / name).touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "TERM": "dumb", "HOME": str(tmp_path)}
    command, load = SHELLS[shell]
    with pexpect.spawn(command, cwd=tmp_path, env=environment, encoding="utf-8") as terminal:
        terminal.delaybeforesend = None
        terminal.sendline(f"{load}; printf '%s|' is ready")
        terminal.expect_exact("is|ready|")
        words = {}
        for typed in lines:
            # Ctrl-A goes back to the start, to print the words instead of running them.
            terminal.sendline(f"golfc {typed}\x05 end\x01printf '%s|' ")
            terminal.expect(r"golfc\|(.*)\|end\|")
            words[typed] = terminal.match[1]
    return words


def test_the_shell_is_that_of_the_user_unless_named(golfc, monkeypatch):
    monkeypatch.setenv("SHELL", "/bin/zsh")
    assert golfc("completion").stdout == golfc("completion", "zsh").stdout
    monkeypatch.setenv("SHELL", "/bin/csh")
    assert golfc("completion").exit_code == 2
