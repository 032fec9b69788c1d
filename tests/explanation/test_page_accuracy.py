"""What the page says and draws is true, and nothing that the reader did is lost."""

import networkx
import pytest
from browsing import choose_side, click_vertex, status
from conftest import CASE, ROOT

pytestmark = pytest.mark.slow

PETERSEN = ROOT / "instances/petersen.g6"
GRID = [ROOT / "instances/grid.lp", "-c", "cops=2"]
TEXT_SIZE = "name => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a"
# The names of the vertices that these paths touch.
TOUCHED = """paths => [...document.querySelectorAll(".vertex")].filter(vertex => paths.some(path => {
    const { e, f } = vertex.transform.baseVal[0].matrix, length = path.getTotalLength();
    return Array.from({ length: 101 }, (_, step) => path.getPointAtLength(length * step / 100))
        .some(point => Math.hypot(point.x - e, point.y - f) < 20);
})).map(vertex => vertex.firstChild.textContent)"""


def ring(size):
    return networkx.to_graph6_bytes(networkx.cycle_graph(size)).decode()


def history(page):
    return page.locator("#history li").all_inner_texts()


def test_the_rules_name_their_own_ending(open_page):
    page = open_page(PETERSEN, "--variant", "surrounding", "-c", "cops=3")
    page.locator("#finish").click()
    assert "Bob is surrounded" in status(page) and "surrounding.lp:" in status(page)
    assert "Bob is surrounded" in page.inner_text("h1") and "catches" not in page.inner_text("body")


def test_a_forbidden_vertex_names_its_rule(open_page, shell):
    page = open_page(CASE, "--variant", shell.write("v.lp", "\nblocked(bob,2,4)."))
    click_vertex(page, 4)
    assert "The rule at v.lp:2 takes 2 → 4 away" in status(page)
    assert page.locator("#vetoes li").all_inner_texts() == ["2 → 4, by v.lp:2"]


@pytest.mark.parametrize("has_graphviz", [True, False])
def test_a_jump_goes_straight_over_a_grid_with_walls(open_page, shell, has_graphviz):
    shell.write("hidden/sitecustomize.py", "import sys\nsys.modules['pygraphviz'] = None\n")
    case, env = '["MC..",".#..","...F"]\n1\n3\n', {} if has_graphviz else {"PYTHONPATH": "hidden"}
    page = open_page("--problem", "leetcode-1728", stdin=case, env=env)
    click_vertex(page, "(0,3)")
    assert page.locator("#trails .shaft").count() == page.locator("#walls rect").count() == 1
    assert page.locator("#trails .shaft").evaluate_all(TOUCHED) == ["(0,0)", "(0,1)", "(0,2)"]


def test_a_players_own_run_is_drawn_and_passes_no_cop(open_page):
    flags = ["--variant", "fast-robber", "--variant", "bob-first", "-c", "robber_speed=5", "--start", 1, 0]
    page = open_page("--format", "graph6", *flags, stdin=ring(7))
    choose_side(page, "Bob")
    assert "0" not in page.locator("#hints path.shaft").evaluate_all(TOUCHED)
    click_vertex(page, 4)
    assert page.locator("#trails .bob .shaft").evaluate_all(TOUCHED) == ["1", "2", "3"]


def test_an_endless_game_says_who_wins_by_it(open_page):
    page = open_page(CASE, "--variant", "endless-alice")
    page.locator("#finish").click()
    assert "Alice wins" in status(page) and "draw" not in page.inner_text("body")


def test_the_outlook_follows_each_cop_that_is_placed(open_page):
    page = open_page(*GRID, "--variant", "cops-and-robber", "--variant", "deadline", "-c", "rounds=3")
    assert "Alice wins" in status(page)
    click_vertex(page, "cell(1,1)")
    assert "Bob wins" in status(page) and "rounds left" not in page.inner_text("#setting")


def test_the_history_shows_the_lazy_cops_own_step(open_page):
    page = open_page(
        "--format", "graph6", "--variant", "lazy-cops", "-c", "cops=2", "--start", 3, "0,1", stdin=ring(6)
    )
    click_vertex(page, 5)
    assert history(page) == ["1. Alice 0 → 5, now on (1,5)"]


@pytest.mark.parametrize("board", ["path", "grid"])
def test_names_can_be_read_on_a_phone(open_page, shell, board):
    path = shell.write("path.lp", "edge(V,V+1; V+1,V) :- V = 1..24.")
    page = open_page(path if board == "path" else GRID[0], width=390, height=720)
    page.locator("#whole").uncheck()
    assert page.locator(".vertex .name").first.evaluate(TEXT_SIZE) >= 12
    assert page.locator("h1").evaluate("heading => heading.scrollHeight <= heading.clientHeight")


def test_a_sign_points_at_a_side_that_is_out_of_view(open_page):
    page, signs = open_page(ROOT / "instances/deep.lp"), set()
    for _ in range(30):
        page.keyboard.press("ArrowRight")
        signs.update(text.split()[1] for text in page.locator(".sign").all_inner_texts())
    assert signs == {"Bob", "Alice"}


def test_a_double_click_on_the_ringed_cop_moves_no_other(open_page):
    page = open_page(PETERSEN, "--variant", "cops-and-robber", "-c", "cops=3", "--start", 7, "0,0,0")
    page.locator(".piece.to-move").dblclick()
    assert "cop 2 of 3" in status(page)


def test_there_is_a_way_back_to_the_files_own_start(open_page):
    page = open_page(CASE)
    assert page.locator("#own-start").is_hidden()
    page.locator("#starts td").last.click()
    page.locator("#own-start").click()
    assert "Bob on 2, Alice on 1" in status(page)


@pytest.mark.parametrize("placed", [2, 3])
def test_a_reload_and_a_change_of_side_keep_the_cops(open_page, placed):
    page = open_page(PETERSEN, "--variant", "cops-and-robber", "-c", "cops=3")
    for vertex in (0, 2, 6)[:placed]:
        click_vertex(page, vertex)
    page.reload()
    choose_side(page, "Alice")
    assert (
        page.locator(".piece.alice").evaluate_all("all => all.map(p => p.dataset.vertex)")
        == list("026")[:placed]
    )


def test_an_answer_that_names_the_winner_is_said_once(open_page):
    assert open_page("--problem", "abc209e", stdin="3 abcd bcda ada").inner_text("#verdict") == "Aoki wins"


def test_a_game_by_moves_is_played_by_the_names_of_its_moves(open_page):
    page = open_page("--format", "graph6", "--rules", "hunters", stdin="Bg")
    assert page.locator(".vertex.marked").count() == 3
    page.locator("#moves button").filter(has_text="shoot(1)").click()
    assert page.locator(".vertex.marked title").all_text_contents() == ["0", "2"]
    page.locator("#finish").click()
    assert "Alice wins after 3 plies" in status(page) and history(page)[-1] == "1. Alice shoot(1)"


def test_a_game_by_moves_is_played_on_the_board_where_its_pieces_stand(open_page):
    page = open_page("--format", "graph6", "--rules", "damage", stdin=ring(5))
    for vertex in (0, 2, 1, 3):
        click_vertex(page, vertex)
    assert (
        history(page)[0] == "4. Bob go_to(3)" and page.locator(".marks").all_text_contents()[2] == "damaged"
    )
