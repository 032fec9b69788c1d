"""What a game by moves settles before play: the first player, endless play, the board and the starts."""

import pytest
from conftest import CASE, FAULTS, named

MOVES = FAULTS / "moves"
# even(4) holds in the only answer set, but the grounder does not make it a fact.
PARITY = '#include "move.lp".\neven(0). even(N + 1) :- N = 0..9, not even(N).\n'
ONE_MOVE = "init(heap(1)). 1 { next(heap(0)) : now(heap(1)) } 1."
ENDLESS = "init(heap(1)). next(heap(1)) :- now(heap(1))."


def test_the_first_player_need_not_be_a_fact(shell):
    assert shell.verdicts(CASE, "--rules", MOVES / "derived-first.lp") == ["No"]


@pytest.mark.parametrize(
    "rules",
    named(
        first=(ONE_MOVE + "first(alice) :- even(size).",),
        endless=(ENDLESS + "endless(alice) :- even(size).",),
        init=("init(heap(1)) :- not even(size). 1 { next(heap(0)) : now(heap(1)) } 1.",),
    ),
)
def test_the_opening_is_read_from_the_answer_set(shell, rules):
    game = shell.write("game.lp", f"{PARITY}#const size = 4. {rules}")
    assert [shell.solved_here(CASE, rules=game, constants={"size": n})[0] for n in (4, 5)] == [
        ["No"],
        ["Yes"],
    ]


@pytest.mark.parametrize("head", ["first(alice)", "endless(alice)", "init(heap(2))", "node(9)"])
def test_an_opening_with_several_answer_sets_is_refused(shell, head):
    rules = f'#include "move.lp".\n{ONE_MOVE} :- not node(1).\na :- not b. b :- not a. {head} :- a.'
    message = shell.refusal_here(CASE, rules=shell.write("game.lp", rules))
    assert "game.lp:3" in message and "settled before play begins" in message


def test_a_derived_vertex_is_offered_as_a_start(shell):
    arguments = [MOVES / "ring.lp", "--rules", MOVES / "chase.lp", "--variant", MOVES / "hub.lp"]
    assert shell.verdicts(*arguments) == ["No"]
    assert shell.run("explain", *arguments).stdout.startswith("Case #1: No")
    assert "hub" in shell.run(*arguments, "--all").stdout


def test_a_derived_edge_must_join_vertices(shell):
    variant = shell.write("hub.lp", "edge(hub, V) :- node(V).")
    message = shell.refusal(MOVES / "ring.lp", "--rules", MOVES / "chase.lp", "--variant", variant)
    assert "hub.lp:1" in message and "edge(hub,1)" in message


def test_a_start_that_is_no_vertex_is_refused_if_the_rules_read_it(shell):
    board = MOVES / "start-is-no-vertex.lp"
    message = shell.refusal(board, "--rules", MOVES / "chase.lp")
    assert "start-is-no-vertex.lp:1: this start is not a vertex: start(alice,c(2,1))" in message
    assert shell.verdicts(board, "--rules", "hunters") == ["No"]


@pytest.mark.parametrize("hook", ["first", "endless"])
def test_a_default_can_be_read_beside_a_rule_that_would_replace_it(shell, hook):
    """Only Bob, the default, is kept from moving, so he loses exactly if the rules can read the default."""
    game = f"""#include "move.lp".
    init(playing). next(playing) :- now(playing).
    {hook}(alice) :- edge(V, V).
    :- turn(Player), {hook}(Player).
    """
    assert shell.solved_here(CASE, rules=shell.write("game.lp", game)) == (["No"], "", None)

    variant = (
        f"{hook}(alice) :- edge(V, V). blocked(P, V, W) :- edge(V, W), {hook}(P). :- edge(1, 1), {hook}(bob)."
    )
    assert shell.solved_here(CASE, variants=[shell.write("variant.lp", variant)]) == (["No"], "", None)


@pytest.mark.parametrize("hook", ["first", "endless"])
def test_a_hook_that_depends_on_itself_must_name_a_player_if_it_is_read(shell, hook):
    rules = f"{hook}(alice) :- edge(V, V), not {hook}(bob)."
    assert shell.solved_here(CASE, variants=[shell.write("unread.lp", rules)]) == (["Yes"], "", None)

    rules += f" blocked(P, V, W) :- edge(V, W), {hook}(P)."
    assert f"derive {hook}(bob) too" in shell.refusal_here(CASE, variants=[shell.write("read.lp", rules)])
