"""Opens the page from its file in a real browser. conftest.py makes these fixtures known."""

import shutil

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs a browser: install the package chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, shell):
    context = browser.new_context(offline=True)
    errors, requests = [], []

    def opener(*arguments, width=1200, height=800, **options):
        shell.run("explain", *arguments, "--html", "page.html", **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((shell.folder / "page.html").as_uri())
        return page

    yield opener
    context.close()
    assert not errors
    assert all(url.endswith("/page.html") for url in requests)


def status(page):
    return page.locator("#status").inner_text()


def click_vertex(page, name):
    page.locator(".vertex").filter(has=page.locator(f"title:text-is('{name}')")).locator(".disc").click()


def choose_side(page, name):
    page.locator("#sides").get_by_text(f"Play {name}").click()
