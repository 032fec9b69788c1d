"""Explanations as text in the terminal."""

import json
import re

import networkx
import pytest
from conftest import ROOT
from small_games import BOMB

INSTANCES = ROOT / "instances"
PATH_OF_FIVE = "edge(V, V + 1; V + 1, V) :- V = 1..4."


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


def graph6(graph):
    return networkx.to_graph6_bytes(graph).decode()


def test_the_terminal_names_moves_in_words(shell):
    def explained(game, *flags):
        ring = graph6(networkx.cycle_graph(6))
        return shell.run("explain", "--format", "graph6", "--rules", game, *flags, stdin=ring).stdout

    hunters, cops = explained("hunters"), explained("zero-visibility", "-c", "cops=2")
    assert "holds fire" in hunters and re.search(r"Bob +hops", hunters)
    assert re.search(r"Alice +\d -> \d and \d -> \d", cops) and re.search(r"Bob +moves unseen", cops)
    assert "Bob has nowhere left to hide, so Alice wins" in cops and "no change" not in hunters + cops


def test_opening_moves_with_one_label_show_the_facts_that_tell_them_apart(shell):
    text = shell.run(
        "explain", shell.write("g.lp", PATH_OF_FIVE), "--rules", shell.write("r.lp", BOMB)
    ).stdout
    listed = re.search(r"Alice wins in 1 ply +(.*)", text)[1]
    assert sorted(listed.split(", ")) == ["to(2)", "to(2) +used"]


@pytest.mark.parametrize(
    ("game", "words"),
    [("localization", r"Bob .*distance [12] from \d"), ("damage", "stays and go_to")],
)
def test_shipped_games_say_what_an_answer_means_and_when_a_piece_stays(shell, game, words):
    ring = graph6(networkx.cycle_graph(6))
    assert re.search(words, shell.run("explain", "--format", "graph6", "--rules", game, stdin=ring).stdout)
