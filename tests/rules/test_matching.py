"""Every atom that a rule reads must be able to match something, and no good rule is refused for that."""

import re
from random import Random

import clingo
import pytest
from conftest import CASE, ROOT, named

import chase

GRID = ROOT / "instances/grid.lp"
RABBIT = (ROOT / "encodings/games/hunters.lp").read_text()
CHASE = """#include "move.lp".
init(at(P, V)) :- start(P, V).
option(go(W)) :- now(at(P, V)), turn(P), edge(V, W).
1 { does(Action) : option(Action) } 1.
next(at(P, W)) :- turn(P), does(go(W)).
next(at(P, V)) :- now(at(P, V)), not turn(P).
wins(alice) :- now(at(bob, V)), now(at(alice, V)).
"""


@pytest.mark.parametrize(
    ("mistake", "words"),
    named(
        label=(":- does(og(1)).", "did you mean go/1"),
        label_with_another_arity=(":- does(go(1, 2)).", "did you mean go/1"),
        label_without_arguments=(":- does(go).", "go"),
        negated=(":- not does(goo(1)), turn(bob).", "did you mean go/1"),
        in_an_aggregate=(":- 1 < #count { V : now(on(bob, V)) }.", "on/2"),
        in_a_pool=(":- does((go(1); og(2))).", "og/1"),
        helper=(":- option(og(1)).", "did you mean go/1"),
        player_in_a_fact=("wins(bob) :- now(at(bbo, 3)).", "did you mean bob"),
        quoted_player=('wins(bob) :- now(at("bob", 3)).', "did you mean bob"),
        swapped_arguments=("wins(bob) :- now(at(V, bob)), edge(V, 3).", "put bob there"),
        number_as_player=("#const k = 1. :- turn(k).", "must be bob or alice, not 1"),
        constant_as_player=("#const who = alcie. :- turn(who).", "did you mean alice"),
        constant_in_a_head=("#const k = 1. first(k).", "must be bob or alice, not 1"),
        constant_as_label=("#const k = 1. :- does(k).", "does(k) can never hold"),
        only_its_own_consequence=("next(fuel(N - 1)) :- now(fuel(N)), N > 0.", "fuel/1"),
        hook_that_no_rule_derives=(":- stands(bob, 1).", "no rule can derive stands/2"),
        beside_a_negated_fact=("init(-over). next(-over) :- now(-over). :- now(ta(bob, 1)).", "ta/2"),
        negated_by_mistake=(":- does(-go(1)).", "did you mean go/1"),
        in_a_comparison=(":- does(Move), Move = og(1).", "did you mean go/1"),
        in_a_negated_comparison=(":- does(Move), og(1) != Move.", "did you mean go/1"),
        quoted_player_in_a_comparison=(':- turn(P), P = "alice".', "did you mean alice"),
        capitalised_player=(":- turn(Bob), does(go(1)).", "Bob is a variable"),
        player_in_a_helper=("slow(alcie). :- slow(P), turn(P), does(go(1)).", "did you mean alice"),
        player_in_a_table=("foe(bob, alice; alcie, bob). wins(Q) :- turn(P), foe(P, Q).", "mean alice"),
        player_in_an_initial_fact=("init(at(alcie, 1)).", "did you mean alice"),
        label_read_through_a_variable=(
            "option(stay(1)). banned(sty(1)). :- does(Move), banned(Move).",
            "did you mean stay/1",
        ),
        fact_read_through_a_variable=(
            "init(free(1)). -next(fre(V)) :- does(go(V)). next(F) :- now(F), not -next(F).",
            "did you mean free/1",
        ),
        alternative_of_a_choice=("1 { does(pass); doess(wait) } 1.", "did you mean does/1"),
        alternative_of_a_disjunction=("does(pass) ; doess(wait).", "did you mean does/1"),
        fact_that_is_never_read=("next(ta(bob, 1)) :- turn(bob).", "now/1 never reads it"),
    ),
)
def test_an_atom_that_cannot_match_is_refused_at_its_line(shell, mistake, words):
    message = shell.refusal_here(
        CASE, rules=shell.write("g.lp", CHASE), variants=[shell.write("v.lp", mistake)]
    )
    assert message.startswith("v.lp:1:") and words in message


def test_a_constant_is_checked_with_the_value_that_it_is_given(shell):
    rules = {"variants": [shell.write("v.lp", "#const who = 0. step(who, V, V) :- node(V).")]}
    assert shell.solved_here(CASE, constants={"who": "alice"}, **rules) == (["No"], "", None)
    assert "did you mean alice" in shell.refusal_here(CASE, constants={"who": "alcie"}, **rules)


@pytest.mark.parametrize("pattern", ["cel(1, Y)", "cell(Y)"])
def test_a_misspelt_vertex_of_the_case_is_refused(shell, pattern):
    variant = shell.write("v.lp", f"spared(V, V) :- node(V), node({pattern}).")
    assert "did you mean cell/2" in shell.refusal_here(GRID, variants=[variant])


def test_the_typo_is_named_rather_than_the_rules_that_depend_on_it(shell):
    variant = "wins(bob) :- now(seen(3)).\nnext(seen(V)) :- does(og(V))."
    rules = {"rules": shell.write("g.lp", CHASE), "variants": [shell.write("v.lp", variant)]}
    assert shell.refusal_here(CASE, **rules).startswith("v.lp:2: does(og(V))")


@pytest.mark.parametrize(
    ("facts", "rule"),
    named(
        number_of_a_larger_board=("", ":- does(go(99))."),
        vertex_of_another_board=("", ":- does(go(cell(X, Y))), node(cell(X, Y))."),
        label_from_the_case=("extra(fly(9)).", "option(A) :- extra(A), edge(9, 9). :- does(fly(9))."),
        label_from_an_equation=("", "option(A) :- A = fly(9), edge(9, 9). :- does(fly(9))."),
        switch=("", "#const mode = plain. slow(careful). :- slow(mode)."),
        constant_of_the_case=("#const far = 9. len(far).", ":- does(go(far)), len(far)."),
        flag=("", "next(odd) :- not now(odd). :- now(odd), edge(9, 9)."),
        deep_term=("", "deep(a(b(c(d(e(f(g(1)))))))). :- deep(a(b(c(d(e(f(g(2))))))))."),
        recursive_term=(
            "",
            "list(0, ()). list(N + 1, (N, L)) :- list(N, L), N < 9. :- list(0, (1, (0, ()))).",
        ),
        pooled_premise=("", "p(g(1)). p(f(1)) :- p(f(1); g(1)). :- not p(f(1))."),
        negated_constant=("", "#const k = 1. low(-k). :- not low(-1)."),
        compared_with_a_vertex_of_another_board=("", ":- node(V), V = cell(1, 1)."),
        numbered_names=("", "room(room1; room2). goal(room2). :- room(R), goal(R), edge(9, 9)."),
        similar_name_that_is_read=("", "role(bob; rob). :- role(P), turn(P), not role(rob)."),
        similar_name_for_another_reader=(
            "",
            "tile(black; block). dark(black). :- tile(T), dark(T), edge(9, 9). :- not 2 { tile(_) }.",
        ),
        name_derived_where_it_differs=(
            "",
            "init(mode(slow)). next(mode(fast)) :- now(mode(M)), M != fast. :- now(mode(fast)), edge(9, 9).",
        ),
        name_assigned_beside_a_negation=(
            "",
            "next(side(S)) :- S = (left; right), not now(side(S)). :- now(side(left)), edge(9, 9).",
        ),
        name_derived_beside_a_condition=(
            "",
            "1 { next(paint(red)); next(paint(blue)) : now(paint(red)) } 1. :- now(paint(blue)), edge(9, 9).",
        ),
        guess_by_disjunction=("", "take(V) ; skip(V) :- node(V). :- take(V), edge(9, 9)."),
        guess_by_negation=("", "take(V) ; -take(V) :- node(V). :- take(V), edge(9, 9)."),
        winner_that_no_rule_names=("", ":- wins(bob)."),
    ),
)
def test_a_good_rule_is_accepted(shell, facts, rule):
    rules = {"rules": shell.write("g.lp", CHASE), "variants": [shell.write("v.lp", rule)]}
    assert shell.solved_here(shell.write("a.lp", CASE.read_text() + facts), **rules) == (["Yes"], "", None)


@pytest.mark.parametrize("game", ["hunters", "damage", "localization", "zero-visibility"])
def test_every_misspelt_fact_or_label_in_a_shipped_game_is_refused(game):
    text = re.sub("%.*", "", (ROOT / f"encodings/games/{game}.lp").read_text())
    (case,) = chase.read(CASE)
    reads = list(re.finditer(r"(?:[,:] |:- |not )(?:now|does|next)\(\w+", text))
    assert len(reads) > 4
    for read in reads:
        misspelt = chase.Program(f"{text[: read.end()]}x{text[read.end() :]}")
        line = text.count("\n", 0, read.end()) + 1
        with pytest.raises(chase.RulesError, match=f":{line}: .* can never hold"):
            chase.solve(case, chase.Options(rules=misspelt))


def random_term(random, variables, depth=2):
    if depth == 0 or random.random() < 0.5:
        return random.choice([*variables, *variables, "1", "bob", '"s"'])
    arguments = [random_term(random, variables, depth - 1) for _ in range(random.randint(1, 2))]
    return f"{random.choice('fg')}({random.choice([', ', '; ']).join(arguments)})"


def test_no_atom_that_clingo_derives_is_refused():
    random, (case,) = Random(0), chase.read(CASE)
    for _ in range(25):
        rules = [f"p0({random_term(random, ['V', 'P'])}) :- node(V), player(P)." for _ in range(2)]
        for level in (1, 2, 3):
            rules.append(f"p{level - 1}(f(2); g(2, 2)).")
            head = f"p{level}({random_term(random, ['X'])})"
            rules += [f"{head} :- p{level - 1}(X).", f"p{level}(X) :- p{level - 1}((X; f(X); g(X, _)))."]
        control = clingo.Control()
        control.add(" ".join(["node(1..4). player(bob; alice).", *rules]))
        control.ground()
        derived = sorted(str(atom.symbol) for atom in control.symbolic_atoms.by_signature("p3", 1))
        rules.append(f"caught(2, 1) :- {', '.join(random.sample(derived, min(5, len(derived))))}.")
        assert chase.solve(case, chase.Options(variants=[chase.Program("\n".join(rules))])).verdict == "No"


def test_a_game_by_moves_is_not_a_variant(shell):
    assert "use --rules rabbit.lp" in shell.refusal(CASE, "--variant", shell.write("rabbit.lp", RABBIT))


def test_a_variant_on_the_hooks_does_not_apply_to_a_game_by_moves(shell):
    assert "does not apply to a game by moves" in shell.refusal_here(
        CASE, rules="hunters", variants=["zombie"]
    )
