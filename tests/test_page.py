"""The page, in a real browser."""

import shutil

import oracle
import pytest
from conftest import ROOT
from graphs import judge_text, random_graph
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: install the package chromium")
CASE = ROOT / "instances/case.lp"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, shell):
    context = browser.new_context(offline=True)
    errors, requests = [], []

    def opener(*arguments, width=1200, **options):
        shell.run("explain", *arguments, "--html", "page.html", **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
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


def test_stepping_through_best_play_by_keyboard(open_page):
    page = open_page(CASE)
    assert page.locator("#moves button").all_text_contents() == ["2 → 4 draw", "2 → 3 Alice wins in 4 plies"]
    for key, pieces in [
        ("ArrowRight", (4, 1)),
        ("ArrowRight", (4, 2)),
        ("ArrowLeft", (4, 1)),
        ("Home", (2, 1)),
    ]:
        page.keyboard.press(key)
        assert "Bob on {}, Alice on {}".format(*pieces) in status(page)
    page.keyboard.press("End")
    assert "has come back" in status(page)


def test_the_opponent_punishes_a_mistake_and_undo_takes_it_back(open_page):
    page = open_page(CASE)
    page.get_by_text("Play Bob").click()
    click_vertex(page, 1)
    assert "Ply 1:" in status(page)
    click_vertex(page, 3)
    click_vertex(page, 4)
    assert "Alice catches Bob: Alice wins after 4 plies" in status(page)
    page.locator("#undo").click()
    assert "Bob on 3, Alice on 2" in status(page)


def test_playing_alice_lets_bob_move_first(open_page):
    page = open_page(CASE)
    page.get_by_text("Play Alice").click()
    page.locator("#moves button").first.press("Enter")
    assert "Ply 4: Alice to move" in status(page) and "draw" in status(page)


def test_a_team_moves_by_one_click_a_cop(open_page):
    flags = ["--variant", "cops-and-robber", "-c", "cops=2", "--start", 7, "0,0"]
    page = open_page(ROOT / "instances/petersen.g6", *flags)
    page.locator("#next").click()
    click_vertex(page, 4)
    click_vertex(page, 1)
    assert "Alice on (1,4)" in status(page)


def test_the_grid_shows_every_start_at_100_vertices_on_a_narrow_screen(open_page):
    case = random_graph(3, 100, 0.03)
    page = open_page(stdin=judge_text([case]), width=360)
    values = oracle.Game(case).values()
    letters = {"bob": "B", "alice": "A", None: "="}
    expected = [letters[values[bob, alice][1]] for alice in case.nodes for bob in case.nodes]
    assert page.locator("#starts td").all_text_contents() == expected
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.locator("#starts td").nth(1).click()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert "Bob on 3, Alice on 2" in status(page)
    assert page.locator("#verdict").inner_text() == values[3, 2][0]


def test_a_deep_game_plays_to_its_end(open_page):
    page = open_page(ROOT / "instances/deep.lp")
    page.locator("#finish").click()
    assert "Alice wins after 4,804 plies" in status(page)


def test_a_game_with_one_shared_token(open_page):
    page = open_page("--rules", "win-move", stdin="3 2 1 2 2 3 1 2")
    click_vertex(page, 2)
    click_vertex(page, 3)
    assert "Bob gets stuck" in status(page)


def test_names_stay_text(open_page, shell):
    shell.write("<i>$data.lp", 'edge("</script><b>","<!--<script>"). edge("<!--<script>","$style").')
    page = open_page("<i>$data.lp")
    assert set(page.locator(".vertex title").all_text_contents()) == {
        "</script><b>",
        "<!--<script>",
        "$style",
    }
    assert page.locator("#title").inner_text().startswith("<i>$data.lp")
    assert page.locator("#board b, #starts b, #title i").count() == 0
