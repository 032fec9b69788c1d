"""Playing on the page with real clicks and keys, in Chromium and in Firefox."""

import json
import re

import networkx
import pytest
from conftest import CASE, ROOT
from small_games import BOMB, CROSSING, NIM, ONE_OF_TWO

# One group, so that a parallel run starts each browser only once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("both browsers")]

PETERSEN = [ROOT / "instances/petersen.g6", "--variant", "cops-and-robber", "-c", "cops=3"]
FIRST_MOVE = "#moves button"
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


def test_a_game_survives_the_back_button_and_goes_on_by_keyboard(visit):
    tab = visit(CASE)
    tab.choose_side("Bob")
    tab.click_vertex(3)
    assert "Bob on 3, Alice on 2" in tab.status()
    tab.load("about:blank", 1280, 800)
    tab.go_back()
    tab.press("End")
    assert "Alice wins after 4 plies" in tab.status()


@pytest.mark.parametrize(
    ("game", "move"),
    [("localization", "probe(1) and probe(4)"), ("zero-visibility", "starts on 1 and starts on 4")],
)
def test_a_click_places_one_cop_and_asks_for_the_second(play, game, move):
    tab = play(game, cops=2)
    tab.choose_side("Alice")
    tab.click_vertex(1)
    assert tab.history() == [] and tab.pieces(".picked") == ["1"] and len(move_names(tab)) == 6
    assert "Click where piece 2 goes, or 1 again" in tab.status()
    tab.click_vertex(4)
    assert tab.history()[0] == f"1. Alice {move}"


@pytest.mark.parametrize(
    ("clicks", "moves"),
    [
        ([1, 1], [{"starts on 1 with 3 cops"}]),
        ([1, 4, 4], [{"starts on 1 with 2 cops", "starts on 4"}, {"starts on 1", "starts on 4 with 2 cops"}]),
    ],
    ids=["one vertex", "two vertices"],
)
def test_a_second_click_on_a_vertex_lists_the_moves_that_go_nowhere_else(play, clicks, moves):
    tab = play("zero-visibility", cops=3)
    for vertex in clicks:
        tab.click_vertex(vertex)
    assert tab.history() == [] and "Choose a move from the list" in tab.status()
    assert {frozenset(name.split(" and ")) for name in move_names(tab)} == set(map(frozenset, moves))
    tab.click("#undo")
    assert "again to list" in tab.status()


@pytest.fixture
def play_on_ring(visit, shell):
    """Return a function that opens a game, given as the text of its rules, on the cycle from 1 to 6."""

    def open_game(name, rules):
        ring = shell.write("ring.lp", "edge(V, V \\ 6 + 1; V \\ 6 + 1, V) :- V = 1..6.")
        return visit(ring, "--rules", shell.write(f"{name}.lp", rules))

    return open_game


@pytest.mark.parametrize(("piece", "target"), [(1, 6), (2, 3)])
def test_a_click_on_ones_own_piece_does_not_move_the_other_piece(play_on_ring, piece, target):
    tab = play_on_ring("one-of-two", ONE_OF_TWO)
    tab.click_vertex(piece)
    assert tab.history() == [] and "click where it goes" in tab.status()
    tab.click_vertex(target)
    assert tab.history() == [f"1. Alice {piece} → {target}"]


def test_a_move_is_not_played_until_each_vertex_that_it_enters_is_clicked(play_on_ring):
    tab = play_on_ring("crossing", CROSSING)
    tab.click_vertex(3)
    assert tab.history() == []
    tab.click_vertex(2)
    assert tab.history() == ["1. Alice 1 → 3 and 4 → 2"]


@pytest.mark.parametrize(
    ("name", "rules", "arrows"),
    [
        ("one-of-two", ONE_OF_TWO, ["1>6", "2>3"]),
        ("crossing", CROSSING, ["1>3", "4>2"]),
        ("unlabelled", CROSSING.replace('"->"', "to"), []),
    ],
    ids=["one of two", "crossing", "unlabelled"],
)
def test_hints_show_only_steps_that_exist(play_on_ring, name, rules, arrows):
    assert sorted(play_on_ring(name, rules).each("#hints .shaft", ENDS)) == arrows


def test_moves_with_one_label_show_the_facts_that_tell_them_apart(play_on_ring):
    tab = play_on_ring("bomb", BOMB)
    assert sorted(move_names(tab)) == ["to(2)", "to(2) +used", "to(6)", "to(6) +used"]
    tab.click_vertex(2)
    assert tab.history() == [] and sorted(move_names(tab)) == ["to(2)", "to(2) +used"]


def test_a_click_does_not_choose_between_two_board_moves_to_one_vertex(visit, shell):
    rules = """position(at(B, A, Turn)) :- node(B), node(A), player(Turn).
        move(at(2, 1, bob), at(4, 1, alice); at(2, 1, bob), at(4, 3, alice))."""
    tab = visit(CASE, "--rules", shell.write("push.lp", rules))
    tab.click_vertex(4)
    assert tab.history() == [] and len(move_names(tab)) == 2 and "from the list" in tab.status()


def test_the_legend_mentions_rings_only_while_there_are_some(play):
    tab = play("localization")
    assert "ringed" in tab.visible_text("#legend")
    tab.click_vertex(0)
    assert tab.texts(".target") == [] and "ringed" not in tab.visible_text("#legend")


def test_equally_good_moves_after_the_first_are_sorted_by_name(play):
    names = move_names(play("hunters"))
    assert len(names) == 7 and names[1:] == sorted(names[1:])


def test_every_move_of_a_team_is_listed_in_one_form(visit):
    names = move_names(visit(*PETERSEN, "--start", 7, "0,2,6"))
    form = r"(\d → \d, )+now on \(.*\)|stays on \(0,2,6\)"
    assert len(names) > 20 and all(re.fullmatch(form, name) for name in names)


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
    tab.click(FIRST_MOVE)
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
