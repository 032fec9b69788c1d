"""Explanations in words, as JSON and as pictures."""

import json
from itertools import pairwise
from xml.etree import ElementTree

import oracle
import pytest
from conftest import ROOT
from graphs import judge_text, random_graph, small_graphs
from hypothesis import given, strategies

import chase

INSTANCES = ROOT / "instances"
RULE_SETS = [
    [],
    ["alice-first"],
    ["endless-alice"],
    ["stuck-passes"],
    ["zombie"],
    ["fast-alice"],
    ["cops-and-robber"],
]


def plain(position):
    return position.bob, position.alice, position.turn


@given(small_graphs(), strategies.sampled_from(RULE_SETS))
def test_the_line_is_legal_and_best(case, variants):
    story, game = chase.explain(case, chase.Options(variants=variants)), oracle.Game(case, variants)
    line = list(map(plain, story.line))
    assert line[0] == (case.bob, case.alice, game.first)
    assert all(after in game.moves(before) for before, after in pairwise(line))
    assert (story.verdict, story.winner) == game.value(case.bob, case.alice)
    assert story.plies == game.plies.get(line[0])
    if story.winner:
        assert [game.plies[position] for position in line] == list(range(story.plies, -1, -1))
        assert {game.winners[position] for position in line} == {story.winner}
    else:
        assert len(set(line)) == len(line) - 1 and line[-1] in line[:-1]
        assert not game.winners.keys() & set(line)
    assert {plain(move.position): (move.winner, move.plies) for move in story.moves} == {
        move: (game.winners.get(move), game.plies[move] + 1 if move in game.plies else None)
        for move in game.moves(line[0])
    }


@pytest.mark.parametrize("size", [8, 12, 16, 20])
def test_in_a_draw_bob_answers_each_move_of_alices(size):
    graph = random_graph(size, size, 0.8, lambda a, b: (b - a) % size in (1, 2, size - 1, size - 3))
    game = oracle.Game(graph)
    start = next(start for start, (_, winner) in game.values().items() if winner is None)
    story = chase.explain(graph.starting_at(*start))
    answers = {(plain(reply.before), plain(reply.after)): reply.answer for reply in story.replies}
    covered = {before for before, _ in answers}
    assert covered >= {plain(position) for position in story.line if position.turn == "alice"}
    assert answers.keys() == {(before, after) for before in covered for after in game.moves(before)}
    for (_, after), answer in answers.items():
        assert plain(answer) in game.moves(after) and game.winners.get(plain(answer)) != "alice"
        assert not story.has_every_reply or plain(answer) in covered or plain(answer) in game.winners


@pytest.mark.parametrize(
    ("case", "flags", "headline"),
    [
        ("2 1 1 2 1 2", [], "Alice catches Bob after 1 ply."),
        ("2 1 1 2 1 1", [], "Alice catches Bob at once."),
        ("2 1 2 1 1 2", [], "Bob gets stuck at once."),
        ("3 1 1 3 1 2", [], "Alice gets stuck after 1 ply."),
        ("3 1 1 3 1 2", ["--variant", "cat-and-mouse", "-c", "hole=3"], "Bob escapes after 1 ply."),
        ("3 3 1 2 2 3 3 1 2 1", [], "Play never ends, which counts for Bob."),
        ("3 3 1 2 2 3 3 1 2 1", ["--variant", "endless-alice"], "Play never ends, which counts for Alice."),
        ("3 2 1 2 2 3 1 2", ["--rules", "win-move"], "Bob gets stuck after 2 plies."),
    ],
)
def test_each_ending_is_named(shell, case, flags, headline):
    assert shell.run("explain", *flags, stdin=case).stdout.splitlines()[1] == headline


def test_a_deep_game_is_exact_in_json_and_abridged_on_screen(shell):
    record = json.loads(shell.run("explain", INSTANCES / "deep.lp", "--json").stdout)
    assert (record["plies"], len(record["line"])) == (4804, 4805)
    assert record["line"][0] == {"bob": 98, "alice": 2, "turn": "bob"}
    screen = shell.run("explain", INSTANCES / "deep.lp").stdout
    assert "4,784 plies left out" in screen and len(screen.splitlines()) < 40


def test_case_picks_a_case(shell):
    assert shell.run("explain", INSTANCES / "contest.in", "--case", 2).stdout.startswith("Case #2: No")
    assert "the last is 3" in shell.refusal("explain", INSTANCES / "contest.in", "--case", 4)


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


def test_names_stay_text_in_a_picture(shell):
    names = ["</script><b>", 'a"]; x -> y [', "\\N \\G & &amp;", "né"]
    ring = zip(names, names[1:] + names[:1], strict=True)
    facts = "".join(
        f"edge({json.dumps(a, ensure_ascii=False)},{json.dumps(b, ensure_ascii=False)})." for a, b in ring
    )
    shell.run("explain", shell.write("a.lp", facts), "--draw", "a.svg")
    assert set(names) <= set(svg_texts(shell, "a.svg"))


def test_without_graphviz_only_svg_and_png_are_refused(shell):
    shell.write("hidden/sitecustomize.py", "import sys\nsys.modules['pygraphviz'] = None\n")
    env = {"PYTHONPATH": str(shell.folder / "hidden")}
    assert "pip install" in shell.refusal("explain", INSTANCES / "case.lp", "--draw", "a.svg", env=env)
    shell.run("explain", INSTANCES / "case.lp", "--draw", "a.dot", "--html", "a.html", env=env)
    assert "digraph" in shell.read("a.dot") and "<html" in shell.read("a.html")


def test_a_page_past_its_limit_is_refused(shell):
    assert "limit of 200" in shell.refusal("explain", "--html", "a.html", stdin="201 1 1 2 1 2", status=3)
    cops = ["--variant", "cops-and-robber", "-c", "cops=4"]
    assert "124,032 positions" in shell.refusal(
        "explain", INSTANCES / "grid.lp", *cops, "--html", "a.html", status=3
    )
    assert not (shell.folder / "a.html").exists()
