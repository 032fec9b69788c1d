"""The rules that an explanation names for forbidden moves and for the ending."""

import json
import re

import pytest
from conftest import CASE, ROOT, named

INSTANCES = ROOT / "instances"
PETERSEN = ROOT / "instances/petersen.g6"


def test_shipped_rules_are_named_without_their_folder_and_a_page_has_no_folder_at_all(shell):
    variant = shell.folder / shell.write("private-folder/v.lp", "blocked(bob,2,4).")
    flags = ["explain", INSTANCES / "case.lp", "--variant", variant]
    assert re.search(r"The rule at rules\.lp:\d+ ends", shell.run(*flags, "--html", "a.html").stdout)
    assert json.loads(shell.run(*flags, "--json").stdout)["ending_rule"]["file"] == "rules.lp"
    page = shell.read("a.html")
    assert '"v.lp:1"' in page and "private-folder" not in page and str(ROOT) not in page


@pytest.mark.parametrize(
    "veto",
    named(
        blocked=("blocked(bob,2,4).",),
        banned=("banned(bob,B,1,4) :- node(B).",),
        forbids=("remembers(bob,m,0). forbids(m,0,2,4).",),
        obstructs=("remembers(alice,m,0). obstructs(m,0,2,4).",),
    ),
)
def test_a_move_that_is_taken_away_is_listed_with_its_line(shell, veto):
    flags = ["explain", CASE, "--variant", shell.write("v.lp", f"blocked(alice,1,2).\n{veto}")]
    assert "The rules take these opening moves away:\n  v.lp:2  2 -> 4\n" in shell.run(*flags).stdout
    assert json.loads(shell.run(*flags, "--json").stdout)["vetoes"] == [
        {"move": "2 -> 4", "file": "v.lp", "line": 2}
    ]


@pytest.mark.parametrize(
    "ending",
    named(
        caught=("caught(B,1) :- edge(2,B).",),
        escaped=("escaped(4,A) :- node(A).",),
        decides=("remembers(bob,m,0). ticks(m,0,1). decides(m,1,bob).",),
    ),
)
def test_a_rule_may_name_its_ending(shell, ending):
    shell.write("v.lp", f"spared(1,1).\n% Ending: Bob is tired\n{ending}")
    text = shell.run("explain", CASE, "--variant", "v.lp").stdout
    assert "Bob is tired after 1 ply." in text and "The rule at v.lp:3 ends the game." in text


def test_a_surrounded_robber_is_not_called_caught(shell):
    text = shell.run("explain", PETERSEN, "--variant", "surrounding", "-c", "cops=3").stdout
    assert "Bob is surrounded after" in text and "catches" not in text and "caught" not in text
