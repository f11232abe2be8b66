"""A tab of the studio, worked as a person would: by what things are called."""

from contextlib import contextmanager

from playwright.sync_api import expect

DESKTOP, PHONE = "desktop", "phone"
DEVICES = {
    DESKTOP: {"viewport": {"width": 1280, "height": 720}},
    PHONE: {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
}
PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)

# The controls that have no name for a screen reader.
UNNAMED = """[...document.querySelectorAll("button, a, input, select, textarea, svg[role]")]
  .filter(e => e.checkVisibility() && !e.ariaLabel && !e.labels?.length && !e.textContent.trim()
    && !e.querySelector("img[alt]")).map(e => e.outerHTML)"""

# Playwright's own waiting looks less and less often, and so oversleeps.
UNTIL = """([selector, text, patience]) => new Promise((resolve, reject) => {
  const texts = () => [...document.querySelectorAll(selector)].map(e => e.textContent);
  const look = () => texts().some(each => each.includes(text)) && resolve(watch.disconnect());
  const watch = new MutationObserver(look);
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  watch.observe(document, all);
  setTimeout(() => reject(`${selector} has ${JSON.stringify(texts())}, not ${text}`), patience);
  look();
})"""


class Profile:
    def __init__(self, browser, device):
        self.device, self._shared, self._trouble = device, None, []
        self.context = browser.new_context(reduced_motion="reduce", **DEVICES[device])
        self.context.on("console", self._heard)
        self.context.on("weberror", lambda error: self._trouble.append(str(error.error)))
        self.context.on("request", self._asked)

    def open(self, address, *, shared=False):
        """The shared tab keeps its solver from one test to the next."""
        is_kept = shared and self._shared and not self._shared.page.is_closed()
        tab = self._shared if is_kept else Tab(self.context.new_page(), self.device == PHONE)
        self._shared = tab if shared else self._shared
        tab.page.goto(address)
        return tab

    def close_shared(self):
        if self._shared:
            self._shared.page.close()

    def tidy(self):
        """Gives what went wrong."""
        for page in self.context.pages:
            if self._shared and page is self._shared.page:
                page.evaluate("localStorage.removeItem('golfc:players'); location.hash = 'start'")
                self._shared.shows(".start")
                while (notice := self._shared.button("Dismiss")).count():
                    notice.first.click()
            else:
                page.close()
        trouble, self._trouble = self._trouble, []
        return trouble

    def _heard(self, said):
        # A server that has been stopped is still asked for.
        if "net::ERR_" not in said.text and "WebSocket connection" not in said.text:
            self._trouble.append(said.text)

    def _asked(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            self._trouble.append(request.url)


class Tab:
    def __init__(self, page, is_phone):
        self.page, self.is_phone = page, is_phone
        page.set_default_timeout(PATIENCE_MS)
        page.on("dialog", lambda question: question.accept())

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def touch(self, locator):
        locator.tap() if self.is_phone else locator.click()

    def press(self, *names):
        for name in names:
            self.touch(self.button(name))

    def go(self, view):
        if self.button("Leave").is_visible():
            self.press("Leave")
        self.touch(self.page.get_by_role("navigation", name="Views").get_by_text(view))

    def fill(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    def shows(self, selector, text=""):
        self.page.evaluate(UNTIL, [selector, text, PATIENCE_MS])

    def mean_is(self, mean):
        self.shows("#mean", f"{mean:.2f}")
        self.shows("#mistakes[aria-busy=false]")

    def bring_up(self, tool):
        """At a desk, the text and the usual tool are both there already."""
        if self.is_phone:
            self.press(tool)

    def type_at_the_end(self, text):
        self.bring_up("Text")
        self.page.get_by_label("The course's text").focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)

    def square(self, name):
        """The middle of a square on the screen, found by the letters and numbers round the map."""
        letters = self.page.locator(".coordinates")
        column, row = (
            letters.get_by_text(part, exact=True).bounding_box() for part in (name[0], name[1:])
        )
        return column["x"] + column["width"] / 2, row["y"] + row["height"] / 2

    @contextmanager
    def dragging(self, *names):
        """The finger or the mouse stays down until the block ends."""
        first, *rest = map(self.square, names)
        if self.is_phone:
            screen = self.page.context.new_cdp_session(self.page)

            def send(kind, *points):
                touches = [{"x": x, "y": y} for x, y in points]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

            send("touchStart", first)
            for point in rest:
                send("touchMove", point)
            yield
            send("touchEnd")
            screen.detach()
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            yield
            self.page.mouse.up()

    def drag(self, *names):
        with self.dragging(*names):
            pass

    def hand_over(self, file):
        """At a desk a file is dropped on the page, and on a phone it is picked."""
        if self.is_phone:
            return self.pick("Open a file", file)
        screen = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "dragOver", "drop"):
            screen.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})
        return screen.detach()

    def pick(self, button, file):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(file)

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def is_usable(self):
        assert self.page.evaluate(UNNAMED) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def play_to(self, answer, button):
        """A click plays at once, and a tap only picks."""
        target = self.page.locator(f".target[data-answer='{answer}']")
        if self.is_phone:
            target.tap(force=True)
            self.shows(f".target.picked[data-answer='{answer}']")
            self.press(button)
        else:
            target.click(force=True)

    def play_on(self, until):
        """Takes every hint, and presses the big button, until it says this."""
        page = self.page
        while True:
            self.shows(".play[data-asking=false]")
            if self.button(until).count():
                return
            if self.button("Hint").count():
                self.press("Hint")
                self.shows(".ask [aria-pressed=true]")
            starred = page.locator(".answers .option", has_text="★")
            self.touch(starred if starred.count() else page.locator(".answers .primary"))
