"""A product gives what stock clingo gives, unless it would wrap round."""

import clingo
import pytest
from conftest import CASE, named

import chase

PRELUDE = "#const n = 2. #const square = n * n. node(-20..20). small(0..3). node(A) :- small(A).\n"


@pytest.mark.parametrize(
    "body",
    named(
        plain=["small(A), small(B), X = A * B - B ** 2 + 1"],
        solved_for_its_variable=["small(2 * X + 1)"],
        solved_past_a_product=["small(X + n * 2)"],
        solved_in_an_equation=["small(A), A = 2 * X, B = X, B > 0"],
        solved_beside_a_condition=["small(2 * X), 0 < #count { A : small(A), A = X }"],
        solved_once_and_tested_once=["small(2 * X), small(X * X + n)"],
        bounded=["0 <= 2 * X <= 7"],
        bounded_by_a_product=["1 <= X <= n * n"],
        bounded_by_a_constant=["1 <= X <= square"],
        pools_and_intervals=["X = (1; 3) * (1..2) + (0; 10)"],
        negative_powers=["small(A), X = (A + 1) ** -1 + (-1) ** 101"],
        the_largest_integer=["X = 2 ** 30 - 1 + 2 ** 30 - 2147483647"],
    ),
)
def test_a_product_gives_what_stock_clingo_gives(tmp_path, body):
    text = f"{PRELUDE}edge(20, X) :- {body}.\n"
    control = clingo.Control()
    control.add(text)
    control.ground([("base", [])])
    atoms = control.symbolic_atoms.by_signature("edge", 2)
    expected = {tuple(end.number for end in atom.symbol.arguments) for atom in atoms}
    (tmp_path / "a.lp").write_text(text)
    (case,) = chase.read(tmp_path / "a.lp")
    assert set(case.edges) == expected != set()


@pytest.mark.parametrize(
    ("rule", "words"),
    named(
        product=("caught(V, V) :- node(V), V * 50000 * 50000 > 0.", "50000 * 50000"),
        power=("caught(V, V) :- node(V), V > 1, V ** 31 > 0.", "2 ** 31"),
        sum_of_squares=("caught(V, V) :- node(V), D = 40000, D * D + D * D > 0.", "1600000000 + 1600000000"),
        difference=("caught(V, V) :- node(V), -2000000000 - V * 200000000 < 0.", "-2000000000 - 200000000"),
        constant=("#const far = 50000 * 50000. caught(V, V) :- node(V), V < far.", "50000 * 50000"),
        beside_a_solved_term=("caught(V, V) :- node(2 * V), V ** 40 > 0.", "2 ** 40"),
        in_an_aggregate=("caught(V, V) :- node(V), 0 < #sum { W ** 40 : node(W) }.", "2 ** 40"),
    ),
)
def test_what_would_wrap_round_is_refused_with_its_line(shell, rule, words):
    shell.write("v.lp", f"% The rule is on line 2.\n{rule}\n")
    assert f"v.lp:2: {words} does not fit" in shell.refusal_here(CASE, variants=["v.lp"])
