"""The starts and constants of an .lp instance."""

import json

import pytest
from conftest import FAULTS

RING = 'edge(ely, march). edge(march, room1). edge(room1, "St Ives"). edge("St Ives", 7). edge(7, a). '


@pytest.mark.parametrize(
    ("start", "meant"),
    [
        *((typo, "march") for typo in ("marhc", "mach", "marsh", "marchh", '"march"', '"March"', '"march "')),
        ("eli", "ely"),
        ("rom1", "room1"),
        ('"st ives"', '"St Ives"'),
        ('"7"', "7"),
        ('"a"', "a"),
    ],
)
def test_a_start_that_nearly_matches_a_vertex_is_refused(shell, start, meant):
    message = shell.refusal_here(shell.write("a.lp", f"{RING}\nstart(bob, {start}). start(alice, ely)."))
    assert message.startswith("a.lp:2:") and f"did you mean {meant}?" in message


@pytest.mark.parametrize("start", ["home", "b", "8", "77", "room2", "room10", '"A"'])
def test_another_isolated_start_opens_with_a_warning(shell, start):
    verdicts, warning, _ = shell.solved_here(
        shell.write("a.lp", f"{RING}start(bob, {start}). start(alice, ely).")
    )
    assert verdicts == ["No"] and "which no edge touches" in warning


def test_a_declared_start_opens_whatever_it_resembles(shell):
    shell.write("a.lp", "node(march; marsh; ely). edge(ely, march). start(bob, marsh). start(alice, ely).")
    assert shell.solved_here("a.lp") == (["No"], "", None)


@pytest.mark.parametrize("file", ["misspelt-start.lp", "quoted-start.lp"])
def test_the_command_refuses_a_misspelt_start(shell, file):
    assert "did you mean" in shell.refusal(FAULTS / "rules" / file)


def test_an_instances_constants_never_reach_the_players(shell):
    file = FAULTS / "rules/players-as-constants.lp"
    result = json.loads(shell.run(file, "--json").stdout)
    assert (result["verdict"], result["winner"]) == ("Yes", None)
    assert "#const" not in shell.run("convert", file, "--to", "lp").stdout


def test_a_misspelt_vertex_in_an_instances_own_rule_is_refused(shell):
    shell.write("a.lp", "node(cell(1..2, 1)).\nedge(cell(X, Y), cell(X + 1, Y)) :- node(cel(X, Y)).")
    assert "a.lp:2: node(cel(X,Y)) can never hold" in shell.refusal_here("a.lp")


def test_an_instances_own_rules_may_use_a_constant_named_like_a_player(shell):
    shell.write("a.lp", "#const bob = 3. edge(1, bob). edge(bob, V) :- edge(V, bob).")
    # The graph is 1 <-> 3, so Bob must move onto Alice.
    assert shell.solved_here("a.lp") == (["No"], "", None)


def test_a_constant_that_replaces_the_player_of_a_start_is_named(shell):
    shell.write("a.lp", "edge(1,2). edge(2,3).\n#const bob=2.\nstart(bob,2). start(alice,1).")
    assert "a.lp:2: #const bob also replaces the player" in shell.refusal_here("a.lp")
