"""A sum gives what stock clingo gives, unless it would wrap round."""

from random import Random

import clingo
import pytest
from conftest import CASE, FAULTS, named

import chase

LARGE = "big(2000000000). big(1999999999). small(1..3).\n"


def read(tmp_path, text):
    (tmp_path / "a.lp").write_text(text)
    return chase.read(tmp_path / "a.lp")[0]


@pytest.mark.parametrize(
    "rule",
    named(
        comparison=["p(X) :- big(X), big(Y), X + Y < 0."],
        only_after_a_witness=["p(1) :- big(X), small(Y), X + X + Y < 0."],
        head=["p(X + X) :- big(X)."],
        difference=["p(0 - X - X) :- big(X)."],
        body_atom=["p(X) :- big(X), not small(X + X)."],
        inside_a_tuple=["pair((X, X)) :- big(X). p(A + B) :- pair(P), P = (A, B)."],
        assigned=["p(Z) :- big(X), Y = X, Z = Y + Y."],
        pool=["p(X + X) :- big(X; X)."],
        literals=["p(2000000000 + 2000000000)."],
        constant=["#const n = 2000000000. p(n + n)."],
        definition=["#const m = 2000000000. #const n = m + m. p(n)."],
        interval=["p(X + X) :- X = 1999999999..2000000000."],
        condition=["p(1) :- X + X < 0 : big(X)."],
        aggregate_element=["p(N) :- N = #count { X : big(X), X + X < 0 }."],
        constraint=[":- big(X), X + X = 7."],
        choice=["{ p(X + X) : big(X) }."],
        bound_of_a_choice=["{ p(1) } X + X :- big(X)."],
        under_a_product=["p(0 * (X + X)) :- big(X)."],
        after_a_product=["square(X * X) :- X = 40000. p(Y + Y) :- square(Y)."],
        assigned_a_product=["p(Y + Y) :- X = 40000, Y = X * X."],
        doubling_from_one=["p(0, 1). p(N + 1, X + X) :- p(N, X), N < 40."],
        many_operands=["q(300000000). p(X + X + X + X + X + X + X + X) :- q(X)."],
        total=["p(S) :- S = #sum { X : big(X) }."],
        total_of_small_weights=["p(S) :- S = #sum { 900000, N : N = 1..3000 }."],
        negative_total=["p(1) :- #sum { -X : big(X) } > 0."],
    ),
)
def test_a_sum_that_would_wrap_round_is_refused_with_its_line(tmp_path, rule):
    with pytest.raises(chase.InputError, match=r"a\.lp:2: .* does not fit clingo's 32-bit integers"):
        read(tmp_path, f"{LARGE}{rule}\nedge(1,2).")


@pytest.mark.parametrize(
    "body",
    named(
        up_to_the_largest_integer=["big(A), X = A + 147483647"],
        down_to_the_smallest=["big(A), X = -147483648 - A"],
        solved_for_its_variable=["big(X + 5)"],
        equal_tuples_count_once=["X = #sum { 2000000000 : small(A) }"],
        a_total_for_each_value=["big(A), X = #sum { W : big(W), W = A }"],
        two_totals=["X = #sum { A : big(A), A < 2000000000 }, 0 < #sum { A : big(A), A = 2000000000 }"],
        a_pool=["big(A), small(B; B), X = A - (1; B)"],
    ),
)
def test_a_large_sum_that_fits_gives_what_stock_clingo_gives(tmp_path, body):
    text = f"{LARGE}edge(0, X) :- {body}. node(0; V) :- edge(0, V).\n"
    control = clingo.Control()
    control.add(text)
    control.ground([("base", [])])
    atoms = control.symbolic_atoms.by_signature("edge", 2)
    expected = {tuple(end.number for end in atom.symbol.arguments) for atom in atoms}
    case = read(tmp_path, text)
    assert set(case.edges) == expected != set()
    assert {fact.text.partition("(")[0] for fact in case.facts} == {"big", "small"}


def test_random_sums_agree_with_pythons_integers_or_are_refused(tmp_path):
    random, refused = Random(0), 0
    for _ in range(60):
        numbers = [random.randint(-(2**31) + 1, 2**31 - 1) >> random.choice([0, 0, 1, 3]) for _ in range(4)]
        signs = random.choices([1, -1], k=3)
        totals = [numbers[0]]
        for sign, number in zip(signs, numbers[1:], strict=True):
            totals.append(totals[-1] + sign * number)
        term = "A" + "".join("-+"[sign > 0] + name for sign, name in zip(signs, "BCD", strict=True))
        text = f"row{tuple(numbers)}. edge(0, {term}) :- row(A, B, C, D)."
        if all(-(2**31) <= total < 2**31 for total in totals):
            assert read(tmp_path, text).edges == ((0, totals[-1]),)
        else:
            refused += 1
            with pytest.raises(chase.InputError, match="does not fit"):
                read(tmp_path, text)
    assert 10 < refused < 50


def test_weights_that_the_solver_cannot_add_are_refused(tmp_path):
    with pytest.raises(chase.InputError, match="the weights of a #sum do not fit"):
        read(tmp_path, LARGE + "#sum { X : p(X) : big(X) } 5.")


def test_a_sum_in_an_instance_is_refused(shell):
    assert "sum.lp:3: 2000000000 + 2000000000 does not fit" in shell.refusal_here(FAULTS / "rules/sum.lp")


def test_a_large_number_may_come_from_a_setting(shell):
    rules = {"variants": [shell.write("v.lp", "#const k = 1. caught(2, 1) :- k + k < 0.")]}
    assert shell.solved_here(CASE, **rules) == (["Yes"], "", None)
    assert "v.lp:1: 2000000000 + " in shell.refusal_here(CASE, constants={"k": 2000000000}, **rules)


def test_a_stream_stops_at_the_case_with_the_large_number(shell):
    lengths = [2000000000 if number == 30 else number for number in range(1, 41)]
    cases = (
        f"%%%% chase case {n}\n{CASE.read_text()}len({length}).\n" for n, length in enumerate(lengths, 1)
    )
    shell.write("v.lp", "#defined len/1. caught(2, 1) :- len(L), L + L < 0.")
    done = shell.run(shell.write("a.lp", "".join(cases)), "--variant", "v.lp", status=2)
    assert done.stdout.count("Yes") == 29 and "Case #30" not in done.stdout and "does not fit" in done.stderr


@pytest.mark.parametrize("test", ["x(X), X + X < 0", "#sum { X : x(X); 2000000000, b } = S, S < 0"])
def test_a_sum_cannot_take_every_move_away(shell, test):
    variant = shell.write("v.lp", f"x(2000000000). :- {test}.")
    assert "does not fit" in shell.refusal_here(CASE, rules="hunters", variants=[variant])


def test_a_number_that_doubles_in_play_is_refused(shell):
    game = """#include "move.lp". init(x(1)).
    next(x(N + N)) :- now(x(N)). wins(alice) :- now(x(N)), N < 0."""
    assert "g.lp:2" in shell.refusal_here(CASE, rules=shell.write("g.lp", game))


@pytest.mark.parametrize(
    "rules",
    [
        "big(1000000000). far(V, W + 1) :- node(V), big(W). step(alice, V, V) :- far(V, _).",
        "step(alice, V, V) :- node(V), #sum { W : edge(V, W) } > 0.",
        "#sum { 2 : waits(V) } = 2 :- node(V). step(alice, V, V) :- waits(V).",
    ],
)
def test_a_variant_whose_sums_fit_is_solved(shell, rules):
    assert shell.solved_here(CASE, variants=[shell.write("v.lp", rules)]) == (["No"], "", None)
