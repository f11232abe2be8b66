"""Solving is off the path of requests. To show the order of things, the solver is frozen."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from tests.editor.editor import course

pytestmark = pytest.mark.slow

# Under Wine the folder is there, but knows nothing of its processes.
has_proc = os.name == "posix" and Path("/proc/self/task").is_dir()
needs_proc = pytest.mark.skipif(not has_proc, reason="finds it in /proc")


def board(size, hole="tee a; green b"):
    rows = ["1" + "." * (size - 1), *["." * size] * (size - 2), "." * (size - 2) + "gA"]
    fenced = '"""\n' + "\n".join(rows) + '\n"""'
    inside = f'hole 1 {{ {hole} }}\nboard {{ map {fenced}; tee a = "1"; green b = "A" }}'
    return course(inside, "living-room-golf")


def solver_of(editor):
    """The one process that this test's server has started."""
    threads = Path(f"/proc/{editor.client._server.pid}/task").iterdir()
    (child,) = [pid for thread in threads for pid in (thread / "children").read_text().split()]
    return int(child)


async def solved(editor, text):
    editor.type(text)
    await editor.until(lambda: [p for p in editor.published() if p.version == editor.version])
    await editor.until(lambda: editor.heard[-1] == "refresh")
    return await editor.labels()


@needs_proc
async def test_typing_goes_on_while_a_solve_does(start):
    async with start(refresh=True) as editor:
        small = await solved(editor, board(8))
        frozen = solver_of(editor)
        os.kill(frozen, signal.SIGSTOP)
        editor.heard.clear()

        big = board(200).replace("1...", "1.|..")
        assert await editor.hover(big, solved=False) == (
            "C1: fairway\n\nThe figures are still being worked out."
        )
        assert await editor.labels() == {}
        assert len(await editor.outline()) == 1
        assert "b" in await editor.completions(board(200, "tee a; green |"))
        editor.type(board(200, "tee a; green c"))
        await editor.until(lambda: editor.published()[-1].version == editor.version)
        assert [editor.marked(d.range) for d in editor.published()[-1].diagnostics] == ["c"]

        # The frozen solve can never end, so these figures come only if it is killed.
        assert await solved(editor, board(8)) == small
        assert not Path(f"/proc/{frozen}").exists()


@needs_proc
async def test_hints_wait_where_they_cannot_be_refreshed_and_are_for_the_newest_text(start):
    async with start() as editor:
        editor.type(board(8))
        small = await editor.labels()
        solver = solver_of(editor)
        os.kill(solver, signal.SIGSTOP)
        editor.type(board(60))
        waiting = asyncio.create_task(editor.labels())
        for _ in range(2):
            await editor.outline()
        assert not waiting.done()
        editor.type("\n" + board(8))
        os.kill(solver, signal.SIGCONT)
        assert await waiting == {line + 1: label for line, label in small.items()}

        os.kill(solver_of(editor), signal.SIGKILL)
        assert "- hole 1: " in await editor.hover(board(8).replace("1...", "|1..."))
        solver = solver_of(editor)
        os.kill(solver, signal.SIGSTOP)
        editor.type(board(9))
    assert editor.client._server.returncode == 0
    assert not Path(f"/proc/{solver}").exists()
