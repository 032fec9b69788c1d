"""Edits that plain clingo would turn into a wrong verdict are refused, with their place and mend."""

import pytest
from conftest import CASE, ROOT

RULES = (ROOT / "encodings/rules.lp").read_text()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("step(alice,V,V) :- node(V)", "full stop"),
        ("step(alice,V,V :- node(V).", "parentheses"),
        ("step(alice,V,W) :- node(V).", "unsafe variable W"),
        ("step(alice,V,V) :- nodes(V).", "did you mean node/1"),
        ("step(alice,V,V) :- edge(V).", "did you mean edge/2"),
        ("blocked(bob,A,B) :- edge(A,B), not egde(B,A).", "did you mean edge/2"),
        ("stpe(alice,V,V) :- node(V).", "did you mean step/3"),
        ("step(V,V) :- node(V).", "did you mean step/3"),
        ("cought(1,2).", "did you mean caught/2"),
        ("step(alcie,V,V) :- node(V).", "did you mean alice"),
        ("step(Alice,V,V) :- node(V).", "unsafe variable Alice"),
        (":- step(bob,2,4).", "derive blocked/3"),
        ("{ blocked(bob,A,B) } :- edge(A,B).", "several answer sets"),
        ("blocked(bob,2,4) :- not blocked(bob,2,4).", "no answer set"),
        ("step(alice,V,V+1) :- node(V).", "step(alice,4,5)"),
        ("step(alice,V,V/0) :- node(V).", "undefined"),
        ("-step(bob,2,4).", "derive blocked/3"),
        ("won(at(2,1,bob)).", "worked out from the rules"),
        ('verdict("No").', "worked out from the rules"),
        ("#program other.", "hide the rest"),
        ("#const bob = 1.", "would rewrite"),
        ("start(bob,3).", "starts belong to the instance"),
        ("caught(1,4294967297).", "32-bit"),
        ("step(alice,“a”,1).", "curly quote"),
        ('#include "absent.lp".', "does not exist"),
    ],
)
@pytest.mark.parametrize("flag", ["variants", "rules"])
def test_a_mistake_is_refused_at_its_line(shell, flag, mistake, words):
    before = RULES if flag == "rules" else "% A variant.\ncaught(1,1).\n"
    file = shell.write("edit.lp", before + mistake + "\n")
    message = shell.refusal_here(CASE, **{flag: file if flag == "rules" else [file]})
    assert f"edit.lp:{before.count(chr(10)) + 1}:" in message
    assert words in message


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        *(
            (f"{head} :- node(V).", "must be bob or alice")
            for head in (
                "player(V)",
                "first(V)",
                "endless(V)",
                "passes_when_stuck(V)",
                "place(V,V)",
                "blocked(V,V,V)",
                "banned(V,V,V,V)",
            )
        ),
        ("first(P) :- player(P).", "only one player moves first"),
        ("endless(P) :- player(P).", "endless play counts for one player"),
    ],
)
def test_a_hook_is_checked_when_it_is_the_only_one(shell, rule, words):
    assert words in shell.refusal_here(CASE, variants=[shell.write("v.lp", rule)])


@pytest.mark.parametrize(
    "fact", ["caught(1,9).", "spared(1,9).", "escaped(9,1).", "blocked(bob,1,9).", "banned(bob,1,2,9)."]
)
def test_a_hook_that_misses_the_board_warns(shell, fact):
    warning = shell.run(CASE, "--variant", shell.write("v.lp", fact)).stderr
    assert "v.lp:1" in warning and "names a place that does not exist" in warning


def test_a_constant_that_nothing_has_is_refused(shell):
    assert "did you mean speed" in shell.refusal(CASE, "--variant", "fast-alice", "-c", "sped=3")
    assert "-c speed" in shell.refusal(CASE, "-c", "speed=3")


def test_the_value_of_a_constant_stays_a_term(shell):
    message = shell.refusal(CASE, "--variant", "cat-and-mouse", "-c", "hole=1. caught(2,1)")
    assert "is not a 32-bit integer" in message


def test_a_variant_cannot_hide_the_verdict(shell):
    assert shell.verdicts(CASE, "--variant", shell.write("v.lp", "caught(2,1). #show. #show edge/2.")) == [
        "No"
    ]


def test_a_variant_that_reads_the_start_is_solved_for_each_start(shell):
    shell.write("home.lp", "escaped(Home,Alice) :- start(alice,Home), node(Alice).")
    cases = "2\n" + "3 3\n1 2\n2 3\n3 1\n3 1\n" + "3 3\n1 2\n2 3\n3 1\n2 1\n"
    lines = shell.run("--variant", "home.lp", "--json", "--verify", stdin=cases).stdout.splitlines()
    assert '"alice"' in lines[0] and '"bob"' in lines[1]


def test_an_edit_in_a_checkout_takes_effect_on_the_next_run(shell):
    shell.copy_product()
    assert shell.verdicts(CASE) == ["Yes"]
    shell.write("encodings/rules.lp", RULES + "step(alice,V,V) :- node(V).\n")
    assert shell.verdicts(CASE) == ["No"]
    shell.write("encodings/rules.lp", RULES.replace("caught(Vertex, Vertex) :-", "caught(Vertex) :-"))
    assert "error: rules.lp:11: caught/1" in shell.refusal(CASE)


def test_an_empty_variant_warns(shell):
    assert (
        "v.lp:1: this file has no rules"
        in shell.run(CASE, "--variant", shell.write("v.lp", "% soon\n")).stderr
    )
