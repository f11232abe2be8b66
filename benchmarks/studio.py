"""Times the studio: from an edit to new figures, and the built site's start.

    python benchmarks/studio.py [SITE_FOLDER]

An edit is timed on the clock, and as the processor time of the browser, the server and its worker
together, which a busy machine changes less. It needs Linux, playwright and Chromium.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

GOLFC = [sys.executable, "-m", "golfc"]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
# Resolves with the seconds from the end of a click or a stroke to the figures that follow it.
WATCH = """() => { window.timed = new Promise(resolve => addEventListener("pointerup", () => {
  const [start, bar] = [performance.now(), document.getElementById("mistakes")];
  const seconds = () => (performance.now() - start) / 1000;
  new MutationObserver(() => bar.ariaBusy === "false" && resolve(seconds()))
    .observe(bar, { attributeFilter: ["aria-busy"] });
}, { once: true, capture: true })) }"""

# Playwright's own waiting would use the processor.
READY = """new Promise(resolve => new MutationObserver(
  () => document.querySelector(".setup .big:enabled") && resolve()
).observe(document.body, { subtree: true, attributes: true }))"""


def stats(pattern):
    """Each process or thread that matches in /proc: its id, parent, name and processor seconds."""
    for path in Path("/proc").glob(f"{pattern}/stat"):
        with suppress(OSError):
            name, _, rest = path.read_text().rpartition(")")
            _, parent, *fields = rest.split()
            ticks = int(fields[9]) + int(fields[10])
            yield int(path.parent.name), int(parent), name, ticks / os.sysconf("SC_CLK_TCK")


def descendants():
    processes, own = sorted(stats("[0-9]*")), {os.getpid()}
    while more := [each for each in processes if each[1] in own and each[0] not in own]:
        own.update(each[0] for each in more)
        yield from more


def used():
    found, names = list(descendants()), {"golfc": "python", "browser": "chrom"}
    return {who: sum(s for *_, name, s in found if word in name) for who, word in names.items()}


def in_python():
    threads = (thread for each in descendants() for thread in stats(f"{each[0]}/task/*"))
    return sum(seconds for *_, name, seconds in threads if "DedicatedWorker" in name)


def report(name, page, acts):
    page.wait_for_selector(".inlay")
    runs = []
    for act in acts:
        time.sleep(2)
        page.evaluate(WATCH)
        before = used()
        act()
        clock = page.evaluate("timed")
        runs.append([clock, *(now - before[who] for who, now in used().items())])
    clock, golfc, browser = map(median, zip(*runs, strict=True))
    print(f"{name}: {clock:.2f} s; processor {golfc:.2f} s in golfc, {browser:.2f} s in Chromium")


def edits(browser, folder):
    subprocess.run([*GOLFC, "generate", "--seed", "1", "-o", f"{folder}/nine.golf"], check=True)
    command = [*GOLFC, "studio", folder, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            address, page = studio.stdout.readline().strip(), browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(f"{address}#example=old-course")
            ponds = (page.get_by_label(f"Water on hole {n}", exact=True) for n in range(2, 9))
            report("A hazard on the Old Course", page, (pond.click for pond in ponds))
            page.goto(f"{address}#file=nine.golf")
            page.get_by_role("button", name="Sand").click()
            box = page.get_by_role("application").bounding_box()

            def stroke(step):
                x, y = box["x"] + box["width"] * (0.3 + step / 20), box["y"] + box["height"] / 2
                page.mouse.move(x, y)
                page.mouse.down()
                # The worst moment to lift the brush: its hole has just begun to be solved.
                page.wait_for_timeout(500)
                page.mouse.move(x, y + 30)
                page.mouse.up()

            report("A stroke on a generated nine", page, (partial(stroke, n) for n in range(7)))
            page.close()
        finally:
            studio.terminate()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def start(browser, site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(3):
            page = browser.new_page()
            page.set_default_timeout(120_000)
            time.sleep(2)
            before, begun = used()["browser"], time.monotonic()
            page.goto(f"http://127.0.0.1:{server.server_port}/#example=old-course&view=play")
            page.evaluate(READY)
            clock, spent = time.monotonic() - begun, used()["browser"] - before
            print(f"A first visit, to Tee off: {clock:.1f} s; processor {spent:.1f} s in Chromium,")
            print(f"  of which {in_python():.1f} s on Python's thread")
            page.close()


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        program = shutil.which(os.environ.get("GOLFC_CHROMIUM", "chromium"))
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        start(chromium, sys.argv[1]) if sys.argv[1:] else edits(chromium, scratch)
