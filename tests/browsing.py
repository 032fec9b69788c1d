"""Fixtures that open the page from its file in a real browser. conftest.py makes them known.

`open_page` returns a Playwright page in Chromium. `visit` runs a test in both Chromium and Firefox, and
returns a Tab. Playwright cannot drive Debian's build of Firefox, so Marionette drives that.

Each browser starts once for a test file. It does not outlive the file, because Playwright keeps an event loop
running, which other tests would trip over.
"""

import shutil
import socket
import warnings

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture(scope="module")
def browser():
    """Start Chromium, or skip the test if it is not installed."""
    if not CHROMIUM:
        pytest.skip("needs a browser: install the package chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, shell):
    """Return a function that opens the page of `chase explain` with these arguments in Chromium.

    A script error, or a request for anything but the page itself, fails the test.
    """
    context = browser.new_context(offline=True)
    errors, requests = [], []

    def open_explanation(*arguments, width=1200, height=800, **options):
        """Write the page, open it in a window of this size, and return it."""
        shell.run("explain", *arguments, "--html", "page.html", **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((shell.folder / "page.html").as_uri())
        return page

    yield open_explanation
    context.close()
    assert not errors
    assert all(url.endswith("/page.html") for url in requests)


def status(page):
    return page.locator("#status").inner_text()


def click_vertex(page, name):
    page.locator(".vertex").filter(has=page.locator(f"title:text-is('{name}')")).locator(".disc").click()


def choose_side(page, name):
    page.locator("#sides").get_by_text(f"Play {name}").click()


class Tab:
    """What a user can do and see in either browser.

    A subclass supplies load, go_back, evaluate, click_at, press, screenshot and close.
    """

    def each(self, selector, function):
        """Return the result of a JavaScript function for each element that matches the selector."""
        return self.evaluate(f"s => [...document.querySelectorAll(s)].map({function})", selector)

    def texts(self, selector):
        return self.each(selector, "element => element.textContent")

    def visible_text(self, selector):
        (text,) = self.each(selector, "element => element.innerText")
        return " ".join(text.split())

    def boxes(self, selector):
        """Return the left, top, right and bottom on the screen of each element that matches."""
        box = "e => e.getBoundingClientRect()).map(box => [box.left, box.top, box.right, box.bottom]"
        return self.each(selector, box)

    def centre(self, selector):
        left, top, right, bottom = self.boxes(selector)[0]
        return round((left + right) / 2), round((top + bottom) / 2)

    def click(self, selector, count=1):
        """Click the first match where it is, without scrolling. A count of 2 is a double click."""
        self.click_at(*self.centre(selector), count)

    def click_vertex(self, name):
        self.click(f".vertex[data-vertex='{self.texts('.vertex title').index(str(name))}'] .disc")

    def choose_side(self, name):
        self.click(f"#sides label:nth-of-type({['Watch', 'Bob', 'Alice'].index(name) + 1})")

    def pieces(self, selector):
        """Return the names of the vertices under the pieces that match."""
        names = self.texts(".vertex title")
        return [names[int(vertex)] for vertex in self.each(selector, "piece => piece.dataset.vertex")]

    def status(self):
        return self.visible_text("#status")

    def history(self):
        """Return the moves so far, oldest first."""
        return self.texts("#history li")[::-1]


class ChromiumTab(Tab):
    """A tab in Chromium, driven by Playwright."""

    def __init__(self, browser):
        self._page = browser.new_context(offline=True).new_page()

    def load(self, url, width, height):
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.goto(url)

    def go_back(self):
        self._page.go_back()

    def evaluate(self, function, argument=None):
        return self._page.evaluate(function, argument)

    def click_at(self, x, y, count=1):
        self._page.mouse.click(x, y, click_count=count)

    def press(self, key):
        self._page.keyboard.press(key)

    def screenshot(self):
        return self._page.screenshot()

    def close(self):
        self._page.context.close()


class FirefoxTab(Tab):
    """A tab in Firefox, driven by Marionette."""

    def __init__(self, folder):
        """Start Firefox on a free local port, with its profile and log in this folder."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            driver = pytest.importorskip("marionette_driver", reason="needs the extra test-firefox")
            with socket.socket() as free:
                free.bind(("127.0.0.1", 0))
                port = free.getsockname()[1]
            self._browser = driver.marionette.Marionette(
                bin=FIREFOX, headless=True, port=port, gecko_log=str(folder), workspace=str(folder)
            )
        self._keys = driver.keys.Keys
        self._browser.start_session()

    def load(self, url, width, height):
        """Open the address in a window whose page area has this size."""
        # Marionette sizes the window, which is larger than the page by its toolbars.
        extra_x, extra_y = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._browser.set_window_rect(width=width + extra_x, height=height + extra_y)
        self._browser.navigate(url)
        # A window cannot be narrower than 500 pixels, so a phone's width is set on the document.
        self.evaluate("width => { document.documentElement.style.maxWidth = `${width}px` }", width)

    def go_back(self):
        self._browser.go_back()

    def evaluate(self, function, argument=None):
        return self._browser.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)

    def click_at(self, x, y, count=1):
        mouse = self._browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(
            x, y
        )
        for _ in range(count):
            mouse.click()
        mouse.perform()
        self._browser.actions.release()  # Otherwise the next click could count as part of a double click.

    def press(self, key):
        code = getattr(self._keys, key.replace("Arrow", "Arrow_").upper())
        self._browser.actions.sequence("key", "keyboard").key_down(code).key_up(code).perform()

    def screenshot(self):
        return self._browser.screenshot(format="binary", full=False)

    def close(self):
        self._browser.cleanup()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    """Open a Tab in each browser in turn, skipping one that is not installed."""
    if request.param == "chromium":
        opened = ChromiumTab(request.getfixturevalue("browser"))
    elif FIREFOX:
        opened = FirefoxTab(tmp_path_factory.mktemp("firefox"))
    else:
        pytest.skip("needs the package firefox-esr")
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def written_pages():
    """The file for each command so far, so that the second browser need not run chase again."""
    return {}


@pytest.fixture
def visit(tab, shell, written_pages):
    """Return a function that opens the page of `chase explain` with these arguments, and returns the Tab.

    A script error on the page fails the test.
    """

    def open_explanation(*arguments, stdin="", width=1280, height=800):
        """Write the page unless that is done, load it afresh, and return the Tab."""
        command = (*arguments, stdin)
        if command not in written_pages:
            name = f"page{len(written_pages)}.html"
            shell.run("explain", *arguments, "--html", name, stdin=stdin)
            written_pages[command] = shell.folder / name
        tab.load("about:blank", width, height)  # Loading the same address again would resume its game.
        tab.load(written_pages[command].as_uri(), width, height)
        tab.evaluate(
            "() => addEventListener('error', event => { document.body.dataset.error = event.message })"
        )
        assert tab.status(), "the page's script failed"
        return tab

    yield open_explanation
    assert tab.evaluate("() => document.body.dataset.error ?? ''") == ""
