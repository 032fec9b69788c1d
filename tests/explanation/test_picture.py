"""What the figure of an explanation shows."""

import re
from xml.etree import ElementTree

import networkx
from conftest import ROOT
from graphs import judge_text, random_graph
from small_games import CROSSING, NIM

INSTANCES = ROOT / "instances"
PATH_OF_FIVE = "edge(V, V + 1; V + 1, V) :- V = 1..4."


def svg_texts(shell, name):
    return [text.text for text in ElementTree.parse(shell.folder / name).iterfind(".//{*}text")]


def test_a_picture_has_the_pieces_the_line_and_a_legend(shell):
    for name in ("a.svg", "a.PNG", "a.dot"):
        shell.run("explain", "--draw", name, stdin="3 2 1 2 2 3 2 1")
    texts = {text.strip() for text in svg_texts(shell, "a.svg")}
    assert {"Bob", "Alice", "B1", "A2", "Bob stuck", "No. Bob gets stuck after 2 plies."} <= texts
    assert (shell.folder / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert shell.read("a.dot").startswith("digraph")


def test_a_picture_of_a_large_board_says_what_it_leaves_out(shell):
    shell.run("explain", "--draw", "dense.svg", stdin=judge_text([random_graph(0, 100, 0.5)]))
    assert any("edges are left out" in text for text in svg_texts(shell, "dense.svg"))
    shell.run("explain", INSTANCES / "deep.lp", "--draw", "deep.svg")
    assert "Plies 13 to 4,792 are left out." in svg_texts(shell, "deep.svg")


def graph6(graph):
    return networkx.to_graph6_bytes(graph).decode()


def test_a_placement_is_written_in_its_vertex_and_not_drawn_as_a_loop(shell):
    flags = ["--format", "graph6", "--rules", "localization", "-c", "cops=2", "--draw", "a.dot"]
    shell.run("explain", *flags, stdin=graph6(networkx.cycle_graph(6)))
    picture = shell.read("a.dot")
    assert not re.search(r"(v\d+) -> \1\b", picture)
    assert picture.count(">A1</font>") == 2 and "A1 in a vertex: Alice goes there" in picture


def drawn_steps(dot):
    """Return the names at the two ends of each arrow that shows a move."""
    names = dict(re.findall(r"(v\d+) \[label=<<b>(.*?)</b>", dot))
    return {(names[source], names[target]) for source, target in re.findall(r"(v\d+) -> (v\d+) \[label", dot)}


def test_a_figure_draws_the_steps_that_the_labels_name(shell):
    shell.run(
        "explain",
        shell.write("g.lp", PATH_OF_FIVE),
        "--rules",
        shell.write("r.lp", CROSSING),
        "--draw",
        "a.dot",
    )
    assert drawn_steps(shell.read("a.dot")) == {("1", "3"), ("4", "2")}


def test_a_figure_does_not_guess_which_piece_went_where(shell):
    rules = shell.write("r.lp", CROSSING.replace('"->"', "to"))
    shell.run("explain", shell.write("g.lp", PATH_OF_FIVE), "--rules", rules, "--draw", "a.dot")
    assert drawn_steps(shell.read("a.dot")) == set() and shell.read("a.dot").count(">A1</font>") == 2


def test_a_figure_draws_no_step_of_a_team_that_the_rules_forbid(shell):
    # Only the cop on 1 can move, by a jump that catches Bob. Along edges, it would be 1 -> 2 and 2 -> 3.
    variant = shell.write("v.lp", "step(alice,1,3). blocked(alice,1,2; alice,2,1; alice,2,3).")
    flags = ["--variant", "cops-and-robber", "--variant", variant, "-c", "cops=2", "--start", 3, "1,2"]
    shell.run("explain", shell.write("g.lp", PATH_OF_FIVE), *flags, "--draw", "a.dot")
    assert drawn_steps(shell.read("a.dot")) == {("1", "3")}


def test_the_figure_of_a_game_without_a_board_lists_its_facts(shell):
    shell.run(
        "explain", shell.write("g.lp", "node(1..2)."), "--rules", shell.write("r.lp", NIM), "--draw", "a.svg"
    )
    texts = svg_texts(shell, "a.svg")
    assert {"{heap(1,1), heap(2,2)}", "{heap(1,1), heap(2,1)}", "{heap(1,0), heap(2,0)}"} <= set(texts)
    assert "<ellipse" not in shell.read("a.svg")


def test_a_legend_explains_only_what_its_picture_shows(shell):
    shell.run("explain", "--draw", "a.dot", stdin="2 1 1 2 1 2")
    picture = shell.read("a.dot")
    assert "Solid, B1" in picture and not any(
        word in picture for word in ("Dashed", "Thick", "Grey", "walls")
    )
