"""Playing on the page with its board, buttons and keys, in Chromium."""

import oracle
import pytest
from browsing import choose_side, click_vertex, status
from conftest import CASE, ROOT
from graphs import judge_text, random_graph

pytestmark = pytest.mark.slow

PETERSEN = [ROOT / "instances/petersen.g6", "--variant", "cops-and-robber", "-c", "cops=3"]


def test_the_keys_step_through_best_play(open_page):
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
    choose_side(page, "Bob")
    click_vertex(page, 1)
    assert "Ply 1:" in status(page)
    click_vertex(page, 3)
    click_vertex(page, 4)
    assert "Alice catches Bob: Alice wins after 4 plies" in status(page)
    page.locator("#undo").click()
    assert "Bob on 3, Alice on 2" in status(page)


def test_playing_alice_lets_bob_move_first(open_page):
    page = open_page(CASE)
    choose_side(page, "Alice")
    page.locator("#moves button").first.press("Enter")
    assert "Ply 4: Alice to move" in status(page) and "draw" in status(page)


@pytest.mark.parametrize("clicked", ["#sides label >> nth=0", "#sides label >> nth=1", "#starts td >> nth=1"])
def test_the_keys_play_the_game_whatever_was_clicked(open_page, clicked):
    page = open_page(CASE)
    page.locator(clicked).click()
    side = page.locator("#sides :checked").input_value()
    for key, has_begun in [("ArrowRight", True), ("ArrowLeft", False), ("End", True), ("Home", False)]:
        page.keyboard.press(key)
        assert ("Ply 1:" not in status(page)) == has_begun
    assert page.locator("#sides :checked").input_value() == side


def test_the_game_goes_on_after_back(open_page):
    page = open_page(CASE)
    choose_side(page, "Bob")
    click_vertex(page, 4)
    page.goto("about:blank")
    page.go_back()
    click_vertex(page, 1)
    assert "Ply 5: Bob to move" in status(page)


def test_without_starts_the_cops_are_placed_and_then_bob(open_page):
    page = open_page(*PETERSEN)
    for number, vertex in enumerate((0, 2, 6), 1):
        assert f"cop {number} of 3" in status(page)
        click_vertex(page, vertex)
    assert "Bob picks a start" in status(page)
    click_vertex(page, 8)
    assert "Ply 1:" in status(page) and "Bob on 8, Alice on (0,2,6)" in status(page)


def test_a_team_moves_by_one_click_a_cop_and_a_wrong_click_loses_nothing(open_page):
    page = open_page(*PETERSEN, "--start", 7, "0,0,0")
    for vertex, prompt in [(4, "cop 2 of 3"), (8, "cop 2 of 3"), (1, "cop 3 of 3"), (0, "Alice on (0,1,4)")]:
        click_vertex(page, vertex)
        assert prompt in status(page)


def test_clicking_ones_piece_lights_its_moves(open_page):
    page = open_page(CASE)
    assert page.locator(".vertex.lit").count() == 0
    page.locator(".piece.bob").click()
    assert page.locator(".vertex.lit title").all_text_contents() == ["3", "4"]


def test_a_draw_stops_at_its_loop(open_page):
    page = open_page(CASE)
    page.keyboard.press("End")
    ended = status(page)
    assert "repeat for ever" in ended and page.locator("#trails .bob").count() == 4
    for key in ("End", "ArrowRight"):
        page.keyboard.press(key)
        assert status(page) == ended


def test_the_board_counts_plies_as_the_text_does(open_page, shell):
    page = open_page(CASE)
    assert "Alice wins in 4 plies  to 3" in shell.run("explain", CASE).stdout
    assert page.locator(".target .worth").all_text_contents() == ["A in 4", "draw"]
    assert "wins in 3 plies with best play" in page.locator("#legend").inner_text()
    assert "With best play" in page.locator("h1").inner_text()


def test_the_cat_cannot_start_in_the_hole(open_page):
    page = open_page(ROOT / "instances/cat-and-mouse.json", "--problem", "leetcode-913")
    assert page.locator("#starts [role=rowheader]").all_text_contents() == ["", *"12345"]


def test_the_focus_stays_off_undo(open_page):
    page = open_page(ROOT / "instances/contest.in", "--case", 2)
    page.locator("#moves button").first.click()
    assert "Ply 2:" in status(page)
    page.locator("#moves button").first.press("Enter")
    assert page.evaluate("document.activeElement.id") == "status"


def test_memory_is_shown_beside_the_pieces(open_page):
    page = open_page(CASE, "--variant", ROOT / "tests/fuel.lp")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert "Alice on 2 [fuel: 2]" in status(page) and page.locator(".vertex").count() == 4


def test_the_grid_shows_every_start_at_100_vertices_on_a_narrow_screen(open_page):
    case = random_graph(3, 100, 0.03)
    page = open_page(stdin=judge_text([case]), width=360)
    values = oracle.Game(case).values()
    letters = {"bob": "B", "alice": "A", None: "="}
    expected = [letters[values[bob, alice][1]] for alice in case.nodes for bob in case.nodes]
    assert page.locator("#starts td").all_text_contents() == expected
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.locator("#starts td").nth(1).click()
    page.locator("#starts td[tabindex]").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert "Bob on 3, Alice on 2" in status(page)
    assert page.locator("#verdict").inner_text() == values[3, 2][0]


def test_a_deep_game_plays_to_its_end(open_page):
    page = open_page(ROOT / "instances/deep.lp")
    page.locator("#finish").click()
    assert "Alice wins after 4,804 plies" in status(page)


def test_a_shared_token_is_shown_as_one_piece_that_belongs_to_neither_player(open_page):
    page = open_page("--rules", "win-move", stdin="3 2 1 2 2 3 1 2")
    click_vertex(page, 2)
    click_vertex(page, 3)
    assert "Bob gets stuck" in status(page) and page.locator(".piece").count() == 1
    text = page.locator("body").inner_text()
    assert "The token is on 3" in text and "Alice on" not in text and "Alice's down" not in text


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


RING = "6 12 " + " ".join(f"{v} {v % 6 + 1} {v % 6 + 1} {v}" for v in range(1, 7))


def on_a_ring(open_page, variant, bob, cops, *flags):
    """Open the page of a variant on a cycle of six vertices, with these starts."""
    first = ["--variant", "bob-first"] if variant not in ("lazy-cops", "cops-and-robber") else []
    count = f"cops={cops.count(',') + 1}"
    return open_page(
        "--variant", variant, *first, "-c", count, "--start", bob, cops, *flags, stdin=f"{RING} 1 2"
    )


@pytest.mark.parametrize("side", [None, "Alice"])
def test_there_is_a_way_back_to_placing_the_cops(open_page, side):
    page = open_page(*PETERSEN)
    if side:
        choose_side(page, side)
    page.locator("#starts td").nth(5).click()
    assert "Ply" in status(page)
    page.locator("#restart").click()
    assert "cop 1 of 3 starts" in status(page)


def test_a_lazy_cop_who_can_only_stay_is_not_asked(open_page):
    page = on_a_ring(open_page, "lazy-cops", 4, "1,2")
    assert page.locator(".target title").all_text_contents() == ["1", "2", "6"]
    click_vertex(page, 2)
    assert (
        "Bob to move" in status(page) and "Alice 1 → 2, now on (2,2)" in page.locator("#history").inner_text()
    )


def test_a_click_on_the_cop_whose_turn_it_is_makes_him_stay(open_page):
    page = on_a_ring(open_page, "cops-and-robber", 5, "1,2")
    page.locator(".piece.to-move").click()
    assert "cop 2 of 2, on 2" in status(page)
    click_vertex(page, 3)
    assert "Alice on (1,3)" in status(page)


@pytest.mark.parametrize("keys", [None, ["ArrowDown"] * 2, ["ArrowRight"] * 2], ids=str)
def test_the_cops_are_not_placed_for_someone_on_the_way_to_playing_them(open_page, keys):
    page = open_page(*PETERSEN)
    if keys:
        page.locator("#sides :checked").focus()
        for key in keys:
            page.keyboard.press(key)
    else:
        choose_side(page, "Bob")
        choose_side(page, "Alice")
    assert page.locator("#sides :checked").input_value() == "1" and "cop 1 of 3 starts" in status(page)


def test_the_status_says_when_a_cop_is_removed(open_page):
    page = on_a_ring(open_page, "attacking-robber", 2, "1")
    click_vertex(page, 1)
    assert "removing a piece of Alice's" in status(page) and "Alice has no piece left" in status(page)


def test_two_quick_taps_place_two_cops(open_page):
    page = open_page(*PETERSEN)
    page.locator(".vertex .disc").first.dblclick(delay=60)
    assert "cop 3 of 3" in status(page)


def test_a_burnt_edge_is_dashed(open_page):
    page = on_a_ring(open_page, "bridge-burning", 4, "1")
    dashes = "paths => paths.filter(path => getComputedStyle(path).strokeDasharray !== 'none').length"
    assert page.locator("#edges .shaft").evaluate_all(dashes) == 0
    click_vertex(page, 5)
    assert page.locator("#edges .shaft").evaluate_all(dashes) == 1 and "Bob on 5 [burnt(4,5)]" in status(page)


def test_a_fast_robbers_run_goes_round_the_cop(open_page):
    page = on_a_ring(open_page, "fast-robber", 2, "1", "-c", "robber_speed=4")
    click_vertex(page, 6)
    assert page.locator("#trails .bob").count() == 4 and page.locator("#run-key").is_visible()


def test_a_vetoed_opening_is_not_offered(open_page):
    page = open_page(ROOT / "instances/petersen.g6", "--variant", "surrounding")
    click_vertex(page, 0)
    assert page.locator(".target title").all_text_contents() == list("123456789")
    assert page.locator("#starts td[role]").count() == 90
