"""Counters may run to any stated bound, and facts that grow without end are refused by name."""

import pytest
from conftest import CASE, named, slow

INCLUDE = '#include "move.lp".\n'
# Any subset of six facts can follow, so a search by layers would list four million moves.
WIDE = "{ next(bit(1..6)) }. wins(bob) :- now(bit(B)), now(count(N)), B + N < 0."


@pytest.mark.parametrize(
    ("start", "growth"),
    [
        *named(
            doubling_term=("init(count(0)).", "next(count((N, N))) :- now(count(N))."),
            within_a_move=("init(count(0)). next(F) :- now(F).", "next(count(N + 1)) :- next(count(N))."),
        ),
        pytest.param("init(count(0)).", "next(count(N + 1)) :- now(count(N)).", marks=slow),
        pytest.param("init(count(0)).", "next(count(N - 1)) :- now(count(N)).", marks=slow),
        pytest.param("init(count(0)).", "1 { next(count((N, 1..3))) } 1 :- now(count(N)).", marks=slow),
        pytest.param(f"init(count(0)). {WIDE}", "next(count(N + 1)) :- now(count(N)).", marks=slow),
        pytest.param(
            "init(count(0)). next(count(N)) :- now(count(N)).",
            "init(count(N + 1)) :- init(count(N)).",
            marks=slow,
        ),
    ],
)
def test_endless_growth_is_refused_with_its_fact_and_line(shell, start, growth):
    game = shell.write("game.lp", f"{INCLUDE}{start}\n{growth}")
    message = shell.refusal_here(CASE, rules=game, memory=500, timeout=60)
    assert "game.lp:3: through this rule the facts count/1 grow past the limit" in message


def test_a_number_that_keeps_doubling_is_refused_before_it_wraps_round(shell):
    game = shell.write("game.lp", f"{INCLUDE}init(count(1)).\nnext(count(N + N)) :- now(count(N)).")
    assert "game.lp:3: 1073741824 + 1073741824 does not fit" in shell.refusal_here(CASE, rules=game)


@pytest.mark.parametrize(
    "bound", ["31", pytest.param("1101", marks=slow), pytest.param("35 * 35", marks=slow)]
)
def test_a_counter_runs_to_the_bound_that_ends_the_game(shell, bound):
    rules = f"{INCLUDE}init(count(0)). next(count(N + 1)) :- now(count(N)). :- now(count({bound}))."
    assert shell.solved_here(CASE, rules=shell.write("game.lp", rules), timeout=60) == (["Yes"], "", None)


def test_a_score_may_outgrow_every_stated_number(shell):
    rules = """init(left(9); score(0)). :- now(left(0)). next(left(N - 1)) :- now(left(N)).
        1 { next(score(S + S + 1..S + S + 2)) } 1 :- now(score(S))."""
    assert shell.solved_here(CASE, rules=shell.write("game.lp", INCLUDE + rules)) == (["Yes"], "", None)
