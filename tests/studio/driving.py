"""A tab of the studio, worked as a person would: by what things are called."""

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


class Profile:
    def __init__(self, browser, device):
        self.device, self._shared, self._trouble = device, None, []
        self.context = browser.new_context(reduced_motion="reduce", **DEVICES[device])
        self.context.on("console", self._heard)
        self.context.on("weberror", lambda error: self._trouble.append(str(error.error)))
        self.context.on("request", self._asked)

    def open(self, address, *, shared=False):
        """The shared tab keeps its solver from one test to the next."""
        tab = (shared and self._shared) or Tab(self.context.new_page(), self.device == PHONE)
        self._shared = tab if shared else self._shared
        tab.page.goto(address)
        return tab

    def tidy(self):
        """Gives what went wrong."""
        for page in self.context.pages:
            if self._shared and page is self._shared.page:
                page.evaluate("localStorage.removeItem('golfc:players'); location.hash = 'start'")
                page.wait_for_selector(".start")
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

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def mean_is(self, mean):
        self.shows("#mean", f"{mean:.2f}")
        self.page.wait_for_selector("#mistakes[aria-busy=false]")

    def type_at_the_end(self, text):
        if self.is_phone:
            self.press("Text")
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

    def drag(self, *names):
        first, *rest = map(self.square, names)
        if not self.is_phone:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()
            return
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in [("Start", [first]), *(("Move", [p]) for p in rest), ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        screen.detach()

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def drop(self, name, text):
        self.page.evaluate(
            """([name, text]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([text], name));
              document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            [name, text],
        )

    def is_usable(self):
        assert self.page.evaluate(UNNAMED) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def play_on(self, until):
        """Takes every hint, and presses the big button, until it says this."""
        page = self.page
        while True:
            page.wait_for_selector(".play[data-asking=false]")
            if self.button(until).count():
                return
            if self.button("Hint").count():
                self.press("Hint")
                page.wait_for_selector(".ask [aria-pressed=true]")
            starred = page.locator(".answers .option", has_text="★")
            self.touch(starred if starred.count() else page.locator(".answers .primary"))
