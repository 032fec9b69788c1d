"""What a user edits is what runs, and a slip in it is refused by its cause."""

import json
import shutil

import pytest
from conftest import CASE, FAULTS, ROOT, named, slow
from graphs import judge_text, random_graph

import chase

RULES = FAULTS / "rules"
BOARDS = [[CASE], [ROOT / "instances/grid.lp", "--variant", "cops-and-robber", "-c", "cops=1"]]


def append(shell, file, text):
    shell.write(file, f"{shell.read(file)}\n{text}\n")


@pytest.mark.parametrize("file", ["wellfounded.lp", "positions.lp", "board.lp", "verdict.lp", "main.lp"])
def test_a_syntax_error_in_the_definition_is_not_passed_over(shell, file):
    shell.copy_product()
    append(shell, f"encodings/{file}", "this is not ASP")
    assert f"error: {file}:" in shell.refusal(CASE)


@pytest.mark.parametrize(
    ("file", "edit"),
    [
        ("wellfounded.lp", "won(at(B, A, alice)) :- position(at(B, A, alice))."),
        ("positions.lp", "move(at(B, A, alice), _finished) :- position(at(B, A, alice))."),
    ],
    ids=["wellfounded", "positions"],
)
def test_an_edit_to_the_definition_takes_effect_on_every_board(shell, file, edit):
    shell.copy_product()
    stream = judge_text([random_graph(seed, 4, 1).starting_at(1, 2) for seed in range(200)])
    flags = [
        "--variant",
        "capture-radius",
        "-c",
        "radius=0",
        "--variant",
        shell.write("v.lp", "spared(V,V) :- node(V)."),
    ]
    assert [shell.verdicts(*board) for board in BOARDS] == [["Yes"]] * 2
    assert set(shell.verdicts(*flags, stdin=stream)) == {"Yes"}
    append(shell, f"encodings/{file}", edit)
    assert [shell.verdicts(*board) for board in BOARDS] == [["No"]] * 2
    assert set(shell.verdicts(*flags, stdin=stream)) == {"No"}


def test_board_lp_may_include_a_file_and_is_checked(shell):
    shell.copy_product()
    append(shell, "encodings/board.lp", '#include "mine.lp".')
    shell.write("encodings/mine.lp", "step(alice, V, V) :- node(V).")
    assert shell.verdicts(CASE) == ["No"]
    shell.write("encodings/mine.lp", "first(bob). first(alice).")
    assert "contradict" in shell.refusal(CASE)


@pytest.mark.parametrize("file", ["board.lp", "variants/alice-first.lp"])
def test_the_rules_of_a_copy_use_that_copy(shell, file):
    shutil.copytree(ROOT / "encodings", shell.folder / "copy")
    flags = [CASE, "--rules", "copy/rules.lp", "--variant", "alice-first"]
    assert shell.verdicts(*flags) == ["No"]
    append(shell, f"copy/{file}", "spared(V, V) :- node(V).")
    assert shell.verdicts(*flags) == ["Yes"]


def test_rules_that_read_starts_keep_their_vetoes(shell):
    flags = [RULES / "two-vertices.lp", "--variant", RULES / "veto-and-reads-start.lp"]
    assert shell.verdicts(*flags) == ["No"] and shell.run("explain", *flags).stdout.startswith("Case #1: No")


def test_an_error_in_the_rules_is_not_blamed_on_a_variant(shell):
    message = shell.refusal(CASE, "--rules", shell.write("variants/mine.lp", "stpe(bob,U,V) :- edge(U,V)."))
    assert "--variant" not in message and "mine.lp" in message


@pytest.mark.parametrize(
    ("case", "variants", "words"),
    named(
        small_letters=("ring.lp", ["small-letters.lp"], "capital letter"),
        an_edited_copy=("ring.lp", ["edited-rules.lp"], "--rules"),
        helpers_that_mix=("ring.lp", ["near-forwards.lp", "near-backwards.lp"], "near/2"),
        unset_constant=("instance-unset-constant.lp", [], "#const k"),
        instance_with_small_letters=("instance-small-letters.lp", [], "capital letter"),
        memory_reads_memory=("ring.lp", ["memory-reads-memory.lp"], "games-by-moves"),
        product_past_32_bits=("metres.lp", ["squared-distance.lp"], "squared-distance.lp:3"),
    ),
)
def test_a_verdict_of_another_game_is_refused(shell, case, variants, words):
    assert words in shell.refusal_here(RULES / case, variants=[RULES / name for name in variants])


def test_places_of_ones_own_do_not_quietly_leave_one_cop(shell):
    flags = ["--format", "graph6", "--variant", "cops-and-robber", "--variant", RULES / "cops-on-edges.lp"]
    assert "cops-on-edges.lp" in shell.refusal(*flags, "--least", "cops", stdin="C~")


def test_a_hook_that_the_rules_also_read_is_still_the_hook(shell):
    assert shell.verdicts(
        "--format",
        "graph6",
        "--variant",
        "cops-and-robber",
        "--variant",
        RULES / "reads-cannot-open.lp",
        stdin="Cl",
    ) == ["No"]


@pytest.mark.parametrize(
    "flags",
    [["-c", "cops=2", "-c", "cops=1"], ["--least", "cops", "--least", "rounds"], ["--jobs", 1, "--jobs", 2]],
    ids=["constant", "least", "jobs"],
)
def test_two_values_for_one_thing_are_refused(shell, flags):
    assert str(flags[0]) in shell.refusal(
        CASE, "--variant", "cops-and-robber", "--variant", "deadline", *flags
    )


@pytest.mark.parametrize("flag", ["--draw", "--strategy"])
def test_no_command_writes_over_its_input(shell, flag):
    shell.write("g.dot", "digraph { a -> b }")
    assert "would write over it" in shell.refusal("explain", "g.dot", flag, "./g.dot")
    assert shell.read("g.dot") == "digraph { a -> b }"


def test_bad_values_in_the_library_are_named():
    with pytest.raises(chase.InputError, match="timeout must be a number"):
        chase.Options(timeout=None)
    with pytest.raises(chase.InputError, match="cannot be a vertex"):
        chase.Instance([1, 2], [(1, 2)], bob=1.0)
    deep = chase.Program(f"caught(1,1) :- node({'f(' * 2000}1{')' * 2000}).")
    with pytest.raises(chase.RulesError, match="nested past the limit"):
        chase.solve(chase.read(CASE)[0], chase.Options(variants=[deep]))


def test_a_program_stands_wherever_a_file_of_rules_does():
    (case,) = chase.read(CASE)
    game, semantics = (
        chase.Program((ROOT / f"encodings/{n}.lp").read_text()) for n in ("rules", "wellfounded")
    )
    passing, including = (
        chase.Program("step(alice,V,V) :- node(V)."),
        chase.Program('#include "alice-may-pass.lp".'),
    )
    assert chase.solve(case, chase.Options(rules=game, semantics=semantics)).verdict == "Yes"
    assert {chase.solve(case, chase.Options(variants=[v])).verdict for v in (passing, including)} == {"No"}
    (found,) = chase.find("no", where=[chase.Program(":- not edge(0,1).")], vertices=2, undirected=True)
    assert set(found.edges) == {(0, 1), (1, 0)}
    with pytest.raises(chase.RulesError, match=r"<program \w+>:2"):
        chase.solve(case, chase.Options(variants=[chase.Program("\nstpe(alice,V,V) :- node(V).")]))


@pytest.mark.parametrize("command", ["solve", "explain"])
def test_show_prints_atoms_on_standard_error(shell, command):
    shell.write("v.lp", "step(alice,1,1). #show step/3. #show out(V) : edge(2,V). #show absent/1.")
    done = shell.run(command, CASE, "--variant", "v.lp")
    assert all(atom in done.stderr for atom in ("step(alice,1,1)", "step(bob,2,4)", "out(3) out(4)"))
    assert "step(" not in done.stdout


def test_show_reaches_the_values_and_the_moves_of_a_game_by_moves(shell):
    assert "lost(at(1,1,bob))" in shell.run(CASE, "--variant", shell.write("v.lp", "#show lost/1.")).stderr
    done = shell.run(CASE, "--rules", "hunters", "--variant", shell.write("v.lp", "#show does/1."))
    assert done.stderr.count("does(shoot(") == 4


def test_compare_says_what_an_edit_changes_on_ones_own_cases(shell):
    flags = ["compare", CASE, "--variant"]
    assert (
        "No with --variant alice-may-pass, Yes with the plain rules"
        in shell.run(*flags, "alice-may-pass", status=1).stdout
    )
    assert "No difference" in shell.run(*flags, "bob-may-pass").stdout


def test_a_json_row_of_a_stream_carries_its_graph(shell):
    rows = shell.run("--format", "graph6", "--json", stdin="A_\nBw\n").stdout.splitlines()
    assert [json.loads(row)["graph"] for row in rows] == ["A_", "Bw"]


@slow
def test_a_long_heap_is_explained_in_little_memory(shell):
    flags = ["--problem", FAULTS / "check/take12.py", "--memory", 200]
    assert shell.run("explain", *flags, stdin="3280\n").stdout.startswith("First\n")
