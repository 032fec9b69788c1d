"""One game on the page in Firefox, which Playwright cannot drive in Debian's build."""

import shutil
import socket

import pytest
from conftest import CASE

pytestmark = pytest.mark.slow

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.skipif(not FIREFOX, reason="needs the package firefox-esr")
def test_clicks_keys_and_going_back(shell):
    driver = pytest.importorskip("marionette_driver", reason="needs the extra test-firefox")
    shell.run("explain", CASE, "--html", "page.html")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = str(shell.folder)
    browser = driver.marionette.Marionette(
        bin=FIREFOX, headless=True, port=port, gecko_log=folder, workspace=folder
    )

    def find(selector):
        return browser.find_element("css selector", selector)

    try:
        browser.start_session()
        browser.navigate((shell.folder / "page.html").as_uri())
        find("#sides label:nth-of-type(2)").click()
        find(".vertex[data-vertex='2'] .disc").click()
        assert "Bob on 3, Alice on 2" in find("#status").text
        browser.navigate("about:blank")
        browser.go_back()
        find("#status").send_keys(driver.keys.Keys.END)
        assert "Alice wins after 4 plies" in find("#status").text
    finally:
        browser.cleanup()
