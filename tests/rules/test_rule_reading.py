"""Rules that could silently never fire, or always fire; and good rules that must not be refused."""

import pytest
from conftest import CASE, ROOT

RING = "#const n = 5. node(1..n). edge(V, V \\ n + 1) :- node(V). start(bob,3). start(alice,1)."
TRIANGLE = "edge(1,2). edge(2,3). edge(3,1)."
SHORT_CUT = CASE.read_text()
OWN_PLACES = """place(alice,(V,F)) :- node(V), F = 0..3.  piece((V,F),1,V) :- place(alice,(V,F)).
begins(alice,V,(V,3)) :- node(V).  caught(V,(V,F)) :- place(alice,(V,F)).
step(alice,(U,F),(V,F-1)) :- edge(U,V), F = 1..3.  step(alice,P,P) :- place(alice,P)."""


def complaint(shell, variant, status):
    """The error for status 2, and otherwise the warnings."""
    _, warnings, error = shell.solved_here(CASE, variants=[variant])
    assert bool(error) == (status == 2)
    return error or warnings


@pytest.mark.parametrize(
    ("instance", "variant", "verdict"),
    [
        (RING, "blocked(bob,F,n) :- edge(F,n).", "No"),
        (TRIANGLE, "blocked(bob,F,V) :- start(alice,V), node(F).", "No"),
        (SHORT_CUT, "step(alice,P,P) :- place(alice,P).", "No"),
        (SHORT_CUT, "caught(2,1) :- first(bob).", "No"),
        (SHORT_CUT, "caught(2,1) :- not endless(bob).", "Yes"),
        (SHORT_CUT + "a_edge(1,4).", "#defined a_edge/2. step(alice,A,B) :- a_edge(A,B).", "No"),
        (SHORT_CUT + "edge(1,4,red).", "step(alice,A,B) :- edge(A,B,red).", "No"),
        (SHORT_CUT + "mode(patient).", "step(alice,V,V) :- node(V), mode(patient).", "No"),
        ("#program base.\n" + SHORT_CUT, "#program base.\nstep(alice,V,V) :- node(V).", "No"),
        (SHORT_CUT, OWN_PLACES, "No"),
        (SHORT_CUT, "#const mode = patient. step(alice,V,V) :- node(V), mode = patient.", "No"),
        (SHORT_CUT, "#const mode = plain. step(alice,V,V) :- node(V), mode = patient.", "Yes"),
        (SHORT_CUT, "#const mode = plain. is(mode). step(alice,V,V) :- node(V), is(patient).", "Yes"),
        (SHORT_CUT + "#const shape = open. edge(1,4) :- shape = closed.", "first(bob).", "Yes"),
    ],
)
def test_a_good_rule_has_its_meaning_without_a_word(shell, instance, variant, verdict):
    found = shell.solved_here(shell.write("a.lp", instance), variants=[shell.write("v.lp", variant)])
    assert found == ([verdict], "", None)


@pytest.mark.parametrize(
    ("variant", "status", "words"),
    [
        ("step(alice,to,from) :- edge(from,to).", 2, "capital letter (From)"),
        ("step(alice,V,V) :- node(V), V != home.", 2, "home is neither a constant nor in the case"),
        ("step(alice,V,V) :- node(V), V < limit.", 2, "#const limit"),
        ("#const k = 1. step(alice,V,V) :- node(V), k = most.", 2, "most is neither"),
        ("caught(V,1) :- node(V), #count { W : edge(V,W) } < most.", 2, "#const most"),
        ("step(Alice,V,V) :- node(V), player(Alice).", 2, "both players"),
        ("move(A,B) :- edge(B,A). step(alice,A,B) :- move(A,B).", 2, "move/2 is taken"),
        ("step(bob,A,B) :- edge(A,B). step(alice,A,B) :- edge(B,A).", 2, "--rules"),
        ("blocked(bob,4,2).", 0, "no such step to veto: blocked(bob,4,2)"),
    ],
)
def test_a_slip_is_named_at_its_line(shell, variant, status, words):
    message = complaint(shell, shell.write("v.lp", "\n" + variant), status)
    assert "v.lp:2:" in message and words in message


def test_two_files_cannot_both_define_a_players_places(shell):
    flags = ["--variant", shell.write("v.lp", OWN_PLACES), "--variant", "cops-and-robber", "-c", "cops=2"]
    assert "v.lp:1 and cops-and-robber each define" in shell.refusal(ROOT / "instances/petersen.g6", *flags)


@pytest.mark.parametrize(
    ("instance", "flags", "words"),
    [
        ("move(1,2). edge(A,B) :- move(A,B).", [], "move/2 is taken"),
        ("edge(c(1,2),c(2,2)).", ["--start", "c(1,3)", "c(2,2)"], "not a vertex"),
    ],
)
def test_an_instances_mistake_is_not_blamed_on_a_shipped_file(shell, instance, flags, words):
    message = shell.refusal(shell.write("a.lp", instance), *flags)
    assert message.startswith("chase: error: a.lp") and words in message and "encodings/" not in message


def test_a_name_and_a_string_are_told_apart(shell):
    lines = shell.run(shell.write("a.lp", 'edge(a,"a"). edge("a",a).'), "--all").stdout.splitlines()
    assert {line.split()[2] for line in lines} == {"bob=a", 'bob="a"'}


@pytest.mark.parametrize(
    ("mistake", "status", "words"),
    [
        ("forbids(feul, 0, 1, 2).", 2, "did you mean fuel"),
        ("forbid(fuel, 0, 1, 2).", 2, "did you mean forbids/4"),
        ("ticks(fuel, 1).", 2, "did you mean ticks/3"),
        ("remembers(alcie, age, 0). decides(age, 0, bob).", 2, "did you mean alice"),
        ("remembers(alice, fuel, 2).", 2, "one player and one first value"),
        ("remembers(bob, age, 0).", 2, "age has no effect"),
        ("ticks(fuel, 1, 1).", 2, "only one new value"),
        ("changes(fuel, 1, 1, 2, (0;1)).", 2, "only one new value"),
        ("decides(fuel, 0, nobody).", 2, "bob or alice"),
        ("decides(fuel, 7, bob).", 0, "never has that value"),
        ("tries(fuel, 1, 1, 1).", 2, "tries/4 is taken"),
        ("displaces(bob, 2, 3, 3, 9).", 2, "a place that exists"),
    ],
)
def test_a_mistake_in_a_memory_is_named_at_its_line(shell, mistake, status, words):
    shell.write("v.lp", f"remembers(alice, fuel, 1). ticks(fuel, 1, 0). forbids(fuel, 0, 2, 3).\n{mistake}")
    message = complaint(shell, "v.lp", status)
    assert "v.lp:2" in message and words in message


def test_two_files_cannot_share_a_memorys_name(shell):
    shell.write("v.lp", 'remembers(alice, "rounds left", 1). decides("rounds left", 1, bob).')
    assert "each remember" in shell.refusal(CASE, "--variant", "v.lp", "--variant", "deadline")


SWAP = "edge(1,2). edge(2,1). start(bob,1). start(alice,2)."
REMOVES = "displaces(bob,F,T,T,()) :- edge(F,T). "
AGES = "remembers(bob,age,0). decides(age,0,bob). "


@pytest.mark.parametrize(
    "variant",
    [
        REMOVES,
        REMOVES + 'warning("a loop") :- displaces(bob,V,V,W,X).',
        REMOVES + "caught(F,F) :- displaces(bob,F,T,T,()).",
        AGES + "caught(1,1) :- remembers(bob,age,0).",
    ],
    ids=["derived", "read by a warning", "read by a rule", "a memory"],
)
def test_a_hooks_name_means_the_hook_even_where_it_is_read(shell, variant):
    found = shell.solved_here(shell.write("a.lp", SWAP), variants=[shell.write("v.lp", variant)])
    assert found == (["Yes"], "", None)
