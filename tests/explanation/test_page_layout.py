"""What the page looks like, measured in the browser."""

import re

import pytest
from conftest import CASE, ROOT

pytestmark = pytest.mark.slow

# Whether each element's box lies within the screen, and within the board's frame if it is on the board.
IN_VIEW = """elements => elements.map(element => {
    const box = element.getBoundingClientRect(), frame = element.closest("svg")?.closest("#frame");
    const views = [new DOMRect(0, 0, innerWidth, innerHeight), frame?.getBoundingClientRect() ?? box];
    return views.every(view =>
        box.top >= view.top && box.bottom <= view.bottom && box.left >= view.left && box.right <= view.right);
})"""
COVERED_HEADS = """heads => heads.filter(head => {
    const box = head.getBoundingClientRect();
    const topmost = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return topmost.closest(".vertex, .piece");
}).length"""
# The most vertices that any one edge touches.
TOUCHED = """paths => Math.max(...paths.map(path => {
    const length = path.getTotalLength();
    const along = Array.from({ length: 101 }, (_, step) => path.getPointAtLength(length * step / 100));
    return [...document.querySelectorAll(".vertex")].filter(vertex => {
        const { e, f } = vertex.transform.baseVal[0].matrix;
        const radius = vertex.querySelector(".disc").r.baseVal.value;
        return along.some(point => Math.hypot(point.x - e, point.y - f) < radius);
    }).length;
}))"""


def is_in_view(page, selector):
    """Return whether some elements match the selector, and all of them are wholly visible."""
    visible = page.locator(selector).evaluate_all(IN_VIEW)
    return bool(visible) and all(visible)


def test_every_edge_shows_its_direction(open_page):
    page = open_page(CASE)
    for _ in range(9):
        assert page.locator("#edges .head").count() == 5
        assert page.locator("#edges .head").evaluate_all(COVERED_HEADS) == 0
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("has_graphviz", [True, False])
def test_a_large_board_is_readable_and_follows_the_play(open_page, shell, has_graphviz):
    shell.write("hidden/sitecustomize.py", "import sys\nsys.modules['pygraphviz'] = None\n")
    page = open_page(ROOT / "instances/deep.lp", env={} if has_graphviz else {"PYTHONPATH": "hidden"})
    size = "name => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a"
    assert page.locator(".vertex .name").first.evaluate(size) >= 12
    assert page.locator("#edges path.shaft").evaluate_all(TOUCHED) == 1  # the one that it leaves
    for ply in range(30):
        page.keyboard.press("ArrowRight")
        assert is_in_view(page, f".piece.{['bob', 'alice'][ply % 2]}"), "the move just played"
    page.locator("#sides").get_by_text("Play Bob").click()
    page.keyboard.press("ArrowRight")
    assert is_in_view(page, ".piece.to-move")


def test_choosing_a_start_brings_the_board_and_result_into_view(open_page):
    page = open_page(CASE, width=390, height=720)
    page.locator("#starts td").last.click()
    assert (
        is_in_view(page, "#verdict, #frame")
        and "Bob on 4, Alice on 4" in page.locator("#setting").inner_text()
    )


def test_a_phone_has_the_board_and_steady_buttons_on_its_first_screen(open_page):
    page = open_page(ROOT / "instances/petersen.g6", "--variant", "cops-and-robber", width=390, height=720)
    buttons = page.locator("#buttons button").all()
    boxes = [button.bounding_box() for button in buttons]
    assert is_in_view(page, "#frame, #buttons button")
    assert min(box[side] for box in boxes for side in ("width", "height")) >= 44
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "End"):
        page.keyboard.press(key)
        assert [button.bounding_box() for button in buttons] == boxes


def test_long_names_get_different_labels(open_page, shell):
    names = [f"a_very_long_name_{middle}_with_a_long_end" for middle in ("north", "south", "norths")]
    page = open_page(shell.write("a.lp", "edge({0},{1}). edge({1},{2}).".format(*names)))
    assert len(set(page.locator(".vertex .name").all_text_contents())) == 3


def luminance(colour):
    shares = [int(channel) / 255 for channel in re.findall(r"\d+", colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_grid_has_the_contrast_that_wcag_asks_for(open_page):
    page = open_page(stdin="5 4 1 2 2 3 3 1 4 5 1 2")
    assert set(page.locator("#starts td").all_text_contents()) == set("AB=")
    colours = "cells => cells.map(cell => getComputedStyle(cell)).map(s => [s.color, s.backgroundColor])"
    for pair in page.locator("#starts td").evaluate_all(colours):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_the_largest_grid_is_laid_out_only_where_it_is_seen(open_page):
    """Laying out all 40,000 cells is what makes a page slow to open."""
    page = open_page(stdin="200 200 " + " ".join(f"{v} {v % 200 + 1}" for v in range(1, 201)) + " 5 1")
    is_laid_out = "cell => cell.checkVisibility({ contentVisibilityAuto: true })"
    assert page.locator("#starts td").count() == 40_000
    assert not page.locator("#starts td").last.evaluate(is_laid_out)


GRID = [ROOT / "instances/grid.lp", "--variant", "cops-and-robber", "-c", "cops=2"]


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 720)])
@pytest.mark.parametrize(
    "flags", [[ROOT / "instances/exits.lp", "--variant", "exits"], GRID], ids=["exits", "grid"]
)
def test_a_small_board_is_shown_whole(open_page, flags, width, height):
    page = open_page(*flags, width=width, height=height)
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert is_in_view(page, ".vertex, .piece") and page.locator(".piece.alice").count() > 0


def test_a_problems_page_has_its_own_words_and_room_for_them(open_page):
    page = open_page(ROOT / "instances/cat-and-mouse.json", "--problem", "leetcode-913")
    assert page.locator("#verdict").inner_text() == "0: a draw"
    assert "the hole" in page.locator("#legend").inner_text() and "way out" not in page.inner_text("body")
    boxes = [label.bounding_box() for label in page.locator("#sides span:has(span)").all()]
    assert boxes[1]["x"] - boxes[0]["x"] - boxes[0]["width"] >= 8
