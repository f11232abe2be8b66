"""A transcript: commands, what they print and the files that they write, as one text."""

import io
import re
import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"


class Transcript:
    def __init__(self, golfc):
        self._golfc, self._parts = golfc, []

    def run(self, *commands, input=None):
        """Runs each command line, and gives the last one's result."""
        for command in commands:
            result = self._golfc(*shlex.split(command), input=input)
            self.add(f"$ golfc {command}", result.stdout)
            if result.stderr:
                self.add("[stderr]", result.stderr)
            if result.exit_code:
                self.add(f"[exit {result.exit_code}]")
        return result

    def show(self, name):
        self.add(f"[{name}]", Path(name).read_text(encoding="utf-8"))

    def add(self, heading, text=""):
        gap = "\n" if self._parts and heading.startswith("$") else ""
        self._parts.append(f"{gap}{heading}\n{text}" + "\n" * (text[-1:] not in ("", "\n")))

    def __str__(self):
        text = "".join(self._parts)
        assert str(ROOT) not in text and str(Path.cwd()) not in text
        if sys.platform != "win32":
            return text
        # Windows has a lower limit, and writes a library's path with backslashes.
        text = text.replace("deeper than the limit of 95", "deeper than the limit of 100")
        return re.sub(r"\\(?=[\w-]+\.golf)", "/", text)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\n")
    return name


def files_of(name):
    """The small files in one of this folder's lists, where each starts at `=== name`."""
    whole = Path(__file__).with_name(name).read_text(encoding="utf-8")
    parts = re.split(r"^=== ", whole, flags=re.MULTILINE)[1:]
    return dict(part.split("\n", 1) for part in parts)


class _Typist(io.RawIOBase):
    def __init__(self, answer):
        self._answer = answer

    def readable(self):
        return True

    def readinto(self, buffer):
        sys.stdout.flush()
        line = self._answer(sys.stdout.buffer.getvalue()[-20_000:].decode(errors="replace"))
        typed = b"" if line is None else f"{line}\n".encode()
        buffer[: len(typed)] = typed
        return len(typed)


def typist(answer):
    """Standard input that types `answer(the screen so far)` at each prompt, and ends at None."""
    return io.BufferedReader(_Typist(answer))
