"""Rules on which one grounding for many positions could differ from a grounding for each."""

import pytest
from conftest import CASE, FAULTS, ROOT, named

import chase

MOVES = FAULTS / "moves"
INCLUDE = '#include "move.lp".\n'


def value(shell, rules, board="node(1).", **options):
    """Return the opening's winner and plies, after checking that a plain and a verified solve agree."""
    (case,) = chase.read(shell.folder / shell.write("board.lp", board))
    path = shell.folder / shell.write("game.lp", INCLUDE + rules)
    opening = chase.opening(case, chase.Options(rules=path, **options))
    assert chase.solve(case, chase.Options(rules=path, verify=True, **options)).winner == opening.winner
    return opening.winner, opening.plies


@pytest.mark.parametrize(
    ("board", "rules", "flags", "expected"),
    named(
        conditional_literal=("c4.g6", "snort.lp", [], "No"),
        count_unequal=("c4.g6", "count-not-one.lp", [], "No"),
        sum_of_both_signs=("c4.g6", "mixed-sum.lp", [], "No"),
        fact_without_arguments=("c4.g6", "flag.lp", [], "Yes"),
        count_assigned_to_a_fact=("c4.g6", "unnamed-cops.lp", ["--least", "cops"], "cops=2"),
        counter_without_a_bound=("eleven.lp", "counter.lp", ["--least", "moves=9..12"], "moves=11"),
        vertex_named_like_a_constant=("letters.lp", "token.lp", [], "Yes"),
    ),
)
def test_a_natural_game_gets_its_known_answer(shell, board, rules, flags, expected):
    assert shell.verdicts(MOVES / board, "--rules", MOVES / rules, *flags) == [expected]


def test_a_constant_does_not_rewrite_a_position_in_an_explanation(shell):
    text = shell.run("explain", MOVES / "letters.lp", "--rules", MOVES / "token.lp", "-c", "k=2").stdout
    assert "+at(k)" in text and "Bob has no move in {at(k), left(0)}" in text and "token.lp:7" in text


# Two numbers go from 1 and 2 to 4 and 5, and then the player to move, Alice, is stuck.
PAIR = "init(a(1); b(2)). :- now(a(4)). next(a(N + 1)) :- now(a(N)), ok. next(b(N + 1)) :- now(b(N))."


@pytest.mark.parametrize(
    "condition",
    named(
        division_by_zero=("ok :- now(a(A)), now(b(B)), 6 / (B - A) > 0.",),
        overflow=("ok :- now(a(A)), now(b(B)), 2000000000 * (B - A) > 0.",),
        endless_recursion=("up(A) :- now(a(A)). up(N + 1) :- up(N), not now(b(N)). ok :- up(N), now(b(N)).",),
        large_join=("ok :- now(a(A)), now(b(B)), #count { X : X = 0..(B - A - 1) * 9 } = 1.",),
    ),
)
def test_facts_that_never_hold_together_cause_no_error(shell, condition):
    assert value(shell, PAIR + condition, memory=500) == ("bob", 3)


def test_arithmetic_that_is_undefined_in_a_real_position_is_refused(shell):
    rules = shell.write("game.lp", f"{INCLUDE}{PAIR}\nok :- now(a(A)), 6 / (3 - A) > 0.")
    assert "game.lp:3" in shell.refusal_here(CASE, rules=rules)


def test_the_move_is_not_computed_once_the_game_is_over(shell):
    rules = "init(n(2)). next(n(N - N / N)) :- now(n(N)). wins(alice) :- now(n(0))."
    assert value(shell, rules) == ("alice", 2)


def test_a_faulty_move_is_refused_even_if_the_game_is_over_at_once(shell):
    rules = shell.write("game.lp", f"{INCLUDE}init(n(0)). wins(bob) :- now(n(0)).\nnext(n(M)) :- now(n(N)).")
    assert "game.lp:3: unsafe variable M" in shell.refusal_here(CASE, rules=rules)


def test_a_sum_is_not_computed_for_every_subset_of_the_facts(shell):
    rules = """init(bit(0..29)). total(S) :- S = #sum { 2 ** B : now(bit(B)) }.
        next(bit(B)) :- now(bit(B)), total(S), 2 ** B <= S / 2. :- total(0)."""
    assert value(shell, rules, memory=500) == ("alice", 30)


def test_a_rule_is_grounded_for_every_fact_that_its_head_ignores(shell):
    """clingo skips such instances if the facts were added through its backend."""
    rules = "init(n(1)). next(n(N + 1)) :- now(n(N)). alive :- now(n(N)), N < 6. :- not alive."
    assert value(shell, rules) == ("bob", 5)


def test_rules_that_never_leave_a_move_lose_at_once(shell):
    assert value(shell, "init(n(1)). next(n(N)) :- now(n(N)). :- node(1).") == ("alice", 0)


def test_a_game_with_more_facts_than_one_grounding_holds(shell):
    """Whoever faces a multiple of three loses, as each player takes one, two or four."""
    rules = (MOVES / "subtraction.lp").read_text().replace(INCLUDE, "")
    assert [value(shell, rules, constants={"n": n})[0] for n in (99, 100)] == ["alice", "bob"]


def test_an_error_is_reported_only_for_a_position_that_play_reaches(shell):
    rules = f'{PAIR} ok.\nerror("too close") :- now(a(N)), now(b(N + gap)). #const gap = 0.'
    assert value(shell, rules) == ("bob", 3)
    assert "game.lp:3: too close" in shell.refusal_here(CASE, rules="game.lp", constants={"gap": 1})


def test_a_warning_about_a_move_names_its_line(shell):
    rules = shell.write("game.lp", f'{INCLUDE}{PAIR} ok.\nwarning("nearly over") :- next(a(4)).')
    verdicts, warnings, _ = shell.solved_here(CASE, rules=rules)
    assert (verdicts, warnings) == (["Yes"], "game.lp:3: nearly over")


def test_a_winner_that_the_position_does_not_settle_is_refused(shell):
    loop = "\nwins(bob) :- now(a(2)), not calm. calm :- not wins(bob)."
    message = shell.refusal_here(CASE, rules=shell.write("game.lp", f"{INCLUDE}{PAIR} ok.{loop}"))
    assert "game.lp:3" in message and "loop through not" in message


def test_verify_notices_a_symbolic_grounding_that_loses_moves(shell):
    shell.copy_product()
    source = shell.folder / "chase/solving/by_moves/symbolic_position.py"
    source.write_text(source.read_text().replace('"--models=0"', '"--models=1"'))
    arguments = [MOVES / "c4.g6", "--rules", MOVES / "snort.lp"]
    assert "grounding the position afresh gives a move" in shell.refusal(*arguments, "--verify", status=1)


def test_the_limit_on_a_grounding_ignores_the_rules_that_each_batch_adds(shell):
    shell.copy_product()
    source = shell.folder / "chase/solving/by_moves/program.py"
    text = source.read_text()
    assert "MAX_COUNTED_RULES = 100_000" in text
    source.write_text(text.replace("MAX_COUNTED_RULES = 100_000", "MAX_COUNTED_RULES = 500"))
    assert shell.verdicts(ROOT / "instances/grid.lp", "--rules", "hunters", "-c", "hunters=2") == ["Yes"]
