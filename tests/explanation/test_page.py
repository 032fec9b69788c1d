"""The HTML file and its data, without a browser."""

import json
import re

import networkx
import pytest
from conftest import ROOT

INSTANCES = ROOT / "instances"


def test_a_page_past_its_limit_is_refused(shell):
    assert "limit of 200" in shell.refusal("explain", "--html", "a.html", stdin="201 1 1 2 1 2", status=3)
    cops = ["--variant", "cops-and-robber", "-c", "cops=4"]
    assert "124,032 positions" in shell.refusal(
        "explain", INSTANCES / "grid.lp", *cops, "--html", "a.html", status=3
    )
    assert not (shell.folder / "a.html").exists()


def graph6(graph):
    return networkx.to_graph6_bytes(graph).decode()


@pytest.mark.parametrize(
    ("game", "constant"),
    [
        ("hunters", "hunters=2"),
        ("zero-visibility", "cops=3"),
        ("localization", "cops=2"),
        ("damage", "damage=1"),
    ],
)
def test_every_move_and_ending_of_a_shipped_game_has_a_name_of_its_own(shell, game, constant):
    flags = ["--format", "graph6", "--rules", game, "-c", constant, "--html", "a.html"]
    shell.run("explain", *flags, stdin=graph6(networkx.cycle_graph(4)))
    page = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', shell.read("a.html"))[1])
    for moves in page["annotations"]["labels"]:
        assert all(moves) and len(set(map(tuple, moves))) == len(moves)
    assert page["endings"] and all(name for name, _, _ in page["endings"])
