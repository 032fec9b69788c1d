"""Playing on the page with real clicks and keys, in Chromium and in Firefox."""

import json
import re

import networkx
import pytest
from conftest import CASE, ROOT

# One group, so that a parallel run starts each browser only once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("both browsers")]

PETERSEN = [ROOT / "instances/petersen.g6", "--variant", "cops-and-robber", "-c", "cops=3"]
FIRST_MOVE = "#moves button"
NIM = """#include "move.lp".
init(heap(Heap, Heap)) :- node(Heap).
1 { does(leave(Heap, Left)) : now(heap(Heap, Size)), Left = 0..Size - 1 } 1.
next(heap(Heap, Left)) :- does(leave(Heap, Left)).
next(heap(Heap, Size)) :- now(heap(Heap, Size)), not does(leave(Heap, _)).
"""
# For each arrow, the names of the vertices that are nearest to its two ends.
ENDS = """path => [0, path.getTotalLength()].map(length => {
    const point = path.getPointAtLength(length);
    const distance = vertex => {
        const { e, f } = vertex.transform.baseVal[0].matrix;
        return Math.hypot(point.x - e, point.y - f);
    };
    const vertices = [...document.querySelectorAll(".vertex")];
    return vertices.sort((a, b) => distance(a) - distance(b))[0].firstChild.textContent;
}).join(">")"""


@pytest.fixture
def play(visit, shell):
    """Return a function that opens a game by moves: a shipped one on a graph, or Nim on 1, 2 and 3."""

    def open_game(game, graph=None, cops=None, **size):
        if game == "nim":
            heaps = shell.write("heaps.lp", "node(1..3).")
            return visit(heaps, "--rules", shell.write("nim.lp", NIM), **size)
        constants = ["-c", f"cops={cops}"] if cops else []
        text = networkx.to_graph6_bytes(graph or networkx.cycle_graph(6)).decode()
        return visit("--format", "graph6", "--rules", game, *constants, stdin=text, **size)

    return open_game


def move_names(tab):
    return tab.texts("#moves button span:first-child")


def is_inside(inner, outer):
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def is_on_screen(tab, box):
    return is_inside(box, tab.evaluate("() => [0, 0, innerWidth, innerHeight]"))


def test_clicks_keys_and_going_back(visit):
    tab = visit(CASE)
    tab.choose_side("Bob")
    tab.click_vertex(3)
    assert "Bob on 3, Alice on 2" in tab.status()
    tab.load("about:blank", 1280, 800)
    tab.go_back()
    tab.press("End")
    assert "Alice wins after 4 plies" in tab.status()


@pytest.mark.parametrize(
    ("game", "together", "apart"),
    [
        ("localization", "probe(1)", "probe(1) and probe(4)"),
        ("zero-visibility", "2 cops start on 1", "starts on 1 and starts on 4"),
    ],
)
def test_a_click_places_one_cop_and_asks_for_the_second(play, game, together, apart):
    for second_click, move in [(4, apart), (1, together)]:
        tab = play(game, cops=2)
        tab.choose_side("Alice")
        tab.click_vertex(1)
        assert tab.history() == [] and tab.pieces(".picked") == ["1"] and len(move_names(tab)) == 6
        assert f"Click where piece 2 goes, or click 1 again for “{together}”" in tab.status()
        tab.click_vertex(second_click)
        assert tab.history()[0] == f"1. Alice {move}"


def test_each_unseeing_cop_is_offered_his_own_neighbours(play):
    tab = play("zero-visibility", cops=2)
    tab.choose_side("Alice")
    tab.click_vertex(1)
    tab.click_vertex(4)
    assert sorted(tab.each("#hints .shaft", ENDS)) == ["1>0", "1>2", "4>3", "4>5"]
    tab.click_vertex(2)
    assert sorted(tab.each("#hints .shaft", ENDS)) == ["4>3", "4>5"]
    tab.click_vertex(3)
    assert tab.history()[2] == "3. Alice 1 → 2 and 4 → 3"


def test_two_cops_on_one_vertex_show_as_two(play):
    tab = play("zero-visibility", cops=2)
    tab.click_vertex(1)
    tab.click_vertex(1)
    assert tab.pieces(".piece") == ["1"] and tab.texts(".marks")[1] == "2 cops"


def test_moves_are_listed_in_words(play):
    tab = play("hunters", networkx.cycle_graph(4))
    assert sorted(move_names(tab)) == ["holds fire", *(f"shoot({vertex})" for vertex in range(4))]
    tab.click(FIRST_MOVE)
    assert move_names(tab) == ["hops"]


def test_a_game_without_a_board_shows_its_facts_large(play):
    tab = play("nim")
    assert tab.texts("#stage #facts li") == ["heap(1,1)", "heap(2,2)", "heap(3,3)"]
    assert min(tab.each("#facts li", "fact => parseFloat(getComputedStyle(fact).fontSize)")) >= 24
    assert tab.each("#board", "board => board.checkVisibility()") == [False]
    heap, left = re.findall(r"\d", move_names(tab)[0])
    tab.click(FIRST_MOVE)
    assert f"heap({heap},{left})" in tab.texts("#facts li")


@pytest.mark.parametrize(("game", "keys"), [("hunters", ["may be here"]), ("nim", [])])
def test_the_legend_has_the_instructions_and_keys_of_its_game(play, game, keys):
    tab = play(game)
    legend = tab.visible_text("#legend")
    assert "Click a listed move" in legend and "ringed" not in legend and tab.texts("#legend .chip") == []
    assert [key.strip() for key in tab.texts("#mark-keys > span")] == keys
    swatches = tab.each("#mark-keys i", "swatch => getComputedStyle(swatch).backgroundColor")
    assert set(tab.each(".marked .disc", "disc => getComputedStyle(disc).fill")) == set(swatches)


def test_localization_says_that_bob_is_located(play):
    tab = play("localization", networkx.path_graph(4))
    tab.click_vertex(0)
    assert "Bob is located: Alice wins after 1 ply" in tab.status()
    assert tab.texts(".marks") == ["found if here"] * 4


def test_damage_says_why_bob_wins_with_the_cop_on_him(play):
    tab = play("damage")
    for vertex in (0, 3, 0, 2, 1, 1):
        tab.click_vertex(vertex)
    assert tab.pieces(".piece") == ["1", "1"]
    assert "Too many vertices are damaged: Bob wins" in tab.status()


def test_a_loop_without_pieces_is_shown_in_the_list_of_moves(play):
    tab = play("hunters", networkx.cycle_graph(4))
    tab.click("#finish")
    assert "repeat for ever" in tab.status() and "arrows" not in tab.visible_text("body")
    assert len(tab.texts("#history .in-loop")) == 2


@pytest.mark.parametrize("game", ["hunters", "zero-visibility", "localization", "damage", "nim"])
def test_a_phone_shows_the_position_and_the_moves_together(play, game):
    tab = play(game, cops=2 if game in ("zero-visibility", "localization") else None, width=390, height=720)
    position = tab.boxes("#facts li" if game == "nim" else ".vertex")
    assert all(is_on_screen(tab, box) for box in position + tab.boxes("#moves button")[:2])
    assert all(is_inside(box, tab.boxes("#stage")[0]) for box in position)


def test_a_change_of_side_keeps_the_cops_that_were_placed_and_can_be_undone(visit):
    tab = visit(*PETERSEN)
    tab.click_vertex(7)
    tab.click_vertex(9)
    tab.choose_side("Bob")
    assert "Bob picks a start" in tab.status() and {"7", "9"} <= set(tab.pieces(".piece.alice"))
    tab.click("#undo")
    assert "cop 3 of 3 starts" in tab.status() and tab.pieces(".piece.alice") == ["7", "9"]


def test_a_change_of_side_keeps_a_half_made_move(visit):
    tab = visit(*PETERSEN, "--start", 7, "0,0,0")
    tab.click_vertex(1)
    tab.click_vertex(1)
    tab.choose_side("Bob")
    assert "Alice on (0,1,1)" in tab.status() or "Alice on (1,1," in tab.status()
    tab.click("#undo")
    assert "cop 3 of 3, on 0, goes" in tab.status() and tab.history() == []


@pytest.mark.parametrize(("clicks", "moves"), [([2], 1), ([5], 5), ([1] * 5, 5)], ids=str)
def test_a_double_click_is_one_move_but_five_clicks_are_five(visit, clicks, moves):
    tab = visit(CASE)
    for count in clicks:
        tab.click(FIRST_MOVE, count)
    assert len(tab.history()) == moves


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 1000)])
def test_the_list_stays_in_place_when_a_forbidden_vertex_is_clicked(visit, shell, width, height):
    variant = shell.write(
        "a-variant-with-a-long-name.lp", "blocked(bob, 2, 3) :- " + "node(1), " * 12 + "node(2)."
    )
    tab = visit(CASE, "--variant", variant, width=width, height=height)
    first_row = tab.centre(FIRST_MOVE)
    tab.click_vertex(3)
    assert "takes 2 → 3 away" in tab.status() and tab.centre(FIRST_MOVE) == first_row
    for _ in range(2):
        tab.click_at(*first_row)
        assert tab.centre(FIRST_MOVE) == first_row
    assert tab.history() == ["1. Bob 2 → 4", "2. Alice 1 → 2"]


def test_a_new_list_starts_at_its_best_move(visit):
    tab = visit(*PETERSEN)
    assert tab.each("#moves", "list => { list.scrollTop = 500; return list.scrollTop }") == [500]
    tab.click("#moves")
    assert "Bob picks a start" in tab.status()
    assert tab.each("#moves", "list => [list.scrollTop, list.scrollHeight > list.clientHeight]") == [
        [0, True]
    ]


def test_an_ending_quotes_its_rule_and_names_no_folder(visit):
    tab = visit(CASE, "--start", 3, 2)
    tab.click("#finish")
    line = int(re.search(r"The rule at rules\.lp:(\d+) ends the game", tab.status())[1])
    rule = (ROOT / "encodings/rules.lp").read_text().splitlines()[line - 1]
    assert rule.startswith("caught(") and tab.texts("#status code") == [" ".join(rule.split())]


def test_a_grid_of_eight_by_eight_is_shown_whole(visit):
    rows = ["M.......", *["..#....."] * 3, "C.......", *["....#..."] * 2, ".......F"]
    tab = visit("--problem", "leetcode-1728", stdin=f"{json.dumps(rows)}\n1\n2\n")
    (frame,) = tab.boxes("#frame")
    cells = tab.boxes(".vertex, #walls rect")
    assert is_on_screen(tab, frame) and len(cells) == 64 and all(is_inside(cell, frame) for cell in cells)


def test_a_trail_looks_unlike_the_hints(visit):
    flags = ["--variant", "fast-robber", "--variant", "bob-first", "-c", "robber_speed=3", "--start", 2, 0]
    tab = visit(
        "--format", "graph6", *flags, stdin=networkx.to_graph6_bytes(networkx.cycle_graph(9)).decode()
    )
    tab.choose_side("Bob")
    tab.click_vertex(5)
    assert tab.each("#trails .shaft", ENDS) == ["2>3", "3>4", "4>5"] and "5>4" in tab.each(
        "#hints .shaft", ENDS
    )
    colour = "shaft => getComputedStyle(shaft).stroke"
    assert not set(tab.each("#trails .shaft", colour)) & set(tab.each("#hints .shaft", colour))
    assert tab.texts("#trails .head") == [] and "a run or jump" in tab.visible_text("#legend")


def test_no_move_is_made_on_the_way_to_a_side_by_arrow_keys(visit):
    tab = visit(CASE)
    tab.press("ArrowRight")
    tab.each("#sides :checked", "radio => radio.focus()")
    for _ in range(2):
        tab.press("ArrowRight")
        assert tab.history() == ["1. Bob 2 → 4"]
    assert tab.each("#sides :checked", "radio => radio.value") == ["1"]
    tab.press("ArrowLeft")
    assert "Press Enter to play Bob" in tab.status()
    tab.press("Enter")
    assert tab.history() == ["1. Bob 2 → 4", "2. Alice 1 → 2"]
