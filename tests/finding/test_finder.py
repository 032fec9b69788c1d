"""A search misses no graph and prints no wrong one, whichever ASP constructs the rules use."""

import json
import signal
import subprocess
from random import Random

import clingo
import networkx
import pytest
from censuses import canonical, every_graph
from conftest import FAULTS, needs_nauty, slow, slow_but
from processes import wait_for

import chase

SEARCH = FAULTS / "search"
COPS = ["--undirected", "--where", "connected", "--variant", "cops-and-robber"]


def find_edges(shell, *flags):
    """Run find with these flags, and return the sorted edges of each graph that it prints."""
    rows = map(json.loads, shell.run("find", *flags, "--json").stdout.splitlines())
    return [sorted(map(tuple, row["edges"])) for row in rows if "edges" in row]


@pytest.mark.parametrize(
    "flags",
    [
        ["--verdict", "yes", "--variant", SEARCH / "minus-term.lp"],
        ["--verdict", "no", "--where", SEARCH / "classical-negation.lp"],
    ],
    ids=["a minus term", "classical negation"],
)
def test_a_construct_that_names_a_vertex_is_not_taken_for_symmetric(shell, flags):
    assert find_edges(shell, *flags, "--vertices", 2) == [[(1, 0)]]


@pytest.mark.parametrize("safe", ["safe(0..1).", "safe(0;1).", "#const n = 2. safe(0;n-1)."])
def test_a_vertex_is_named_however_it_is_written(shell, safe):
    shell.write("v.lp", f"{safe} escaped(B,A) :- safe(B), node(B), node(A).")
    flags = ["--verdict", "yes", "--variant", "v.lp", "--undirected", "--vertices", 3, "--all"]
    assert len(find_edges(shell, *flags)) == 8


@pytest.mark.parametrize("variant", ["bridge-burning", "no-return", "lazy-cops"])
def test_each_graph_comes_once(variant):
    options = chase.Options(variants=[variant])
    graphs = []
    for verdict in ("yes", "no"):
        graphs += chase.find(verdict, options, undirected=True, vertices=4, all=True)
    assert len(graphs) == 11


def test_a_problem_that_allows_loops_has_them_searched(shell):
    flags = ["--problem", SEARCH / "allows-loops.py", "--verdict", "yes", "--vertices", 1]
    assert find_edges(shell, *flags) == [[(1, 1)]]


@pytest.mark.parametrize(
    "flags",
    [["alice-first", "--where", SEARCH / "names-vertex-0.lp"], [SEARCH / "head-start.lp"]],
    ids=["a condition that counts from 0", "only without starts"],
)
def test_compare_misses_no_difference(shell, flags):
    assert "They differ" in shell.run("compare", "--variant", *flags, "--count", 500, status=1).stdout


@slow
def test_compare_lets_the_cops_start_apart(shell):
    """Cops that have no edge at all are apart only if they start so."""
    shell.write(
        "v.lp",
        "alone(V) :- node(V), not edge(V,_), not edge(_,V).\n"
        "caught(V,(A,B)) :- node(V), alone(A), alone(B), A < B.",
    )
    flags = [
        "--variant",
        "cops-and-robber",
        "--variant",
        "v.lp",
        "--against",
        "cops-and-robber",
        "-c",
        "cops=2",
    ]
    assert "They differ" in shell.run("compare", *flags, "--time", 600, status=1).stdout


def test_an_order_that_only_keeps_variables_apart_gets_a_hint(shell):
    flags = ["--verdict", "no", "--undirected", "--where", SEARCH / "claw-free.lp", "--vertices", 2]
    assert "!=" in shell.run("find", *flags, "--jobs", 70).stderr


def test_the_smallest_graph_that_needs_exactly_two_cops_is_a_square(shell):
    flags = ["--verdict", "no", *COPS, "-c", "cops=2", "--against-const", "cops=1"]
    (edges,) = find_edges(shell, *flags)
    assert networkx.is_isomorphic(networkx.Graph(edges), networkx.cycle_graph(4))


def random_term(random, depth=2):
    """Return a random term over the variables U and V, which are vertices."""
    if depth == 0 or random.random() < 0.35:
        return random.choice(["U", "V", "U", "V", "U", "V", "0", "1", "2", "k"] * 4 + ["a", '"s"', "#sup"])
    one, other = random_term(random, depth - 1), random_term(random, depth - 1)
    vertex, second = random.choice(["U", "V", "1", "k"]), random.choice(["U", "V", "1"])
    arithmetic = [f"({vertex} {sign} {second})" for sign in "+-*&?^"] + [
        f"|{vertex} - {second}|",
        f"({vertex} \\ 2)",
    ]
    arithmetic += [f"({vertex} / 2)", f"(2 ** {vertex})", f"-{vertex}", f"~{vertex}", f"(0..{vertex})"]
    return random.choice(
        [f"f({one})", f"-f({one})", f"({one},{other})", f"({one};{other})", random.choice(arithmetic)]
    )


def random_literal(random):
    """Return a random body literal over the variables U and V."""
    sign, order = random.choice(["", "not ", "not not "]), random.choice(["=", "!=", "=", "!=", "<", ">="])
    function = random.choice(["#count", "#sum", "#sum+", "#min", "#max"])
    element = random.choice(["W : edge(U,W)", "1,W : edge(W,V)", "W : node(W), not edge(W,U)", "U; V"])
    return random.choice(
        [
            f"{sign}p({random_term(random)})",
            f"{sign}-q({random_term(random)})",
            f"{random_term(random)} {order} {random_term(random)}",
            f"U {order} V {order} {random_term(random, 0)}",
            f"{sign}{function} {{ {element} }} {order} {random_term(random, 0)}",
            f"{sign}1 {{ edge(W,U) : node(W); p({random_term(random, 0)}) }} {random.choice(['1', 'V'])}",
            f"edge(W,{random.choice('UV0')}) : edge(U,W)",
            f"{sign}edge({random_term(random, 1)},_)",
        ]
    )


def random_rules(seed):
    """Return random rules that derive picked/2 for some edges."""
    random = Random(seed)
    p_term, q_term = random_term(random), random_term(random)
    first_literal = random_literal(random)
    second_literal = random_literal(random) if seed % 3 == 0 else "#true"
    return f"""#const k = 1.  #defined p/1.  #defined -q/1.  used :- k = 1.
        p({p_term}) :- edge(U,V), not edge(V,U).  -q({q_term}) :- edge(U,V).
        picked(U,V) :- edge(U,V), {first_literal}, {second_literal}."""


def has_picked(rules, edges):
    """Return whether plain clingo derives picked/2 from the rules on a graph with three vertices."""
    control = clingo.Control(["--warn=none"])
    control.add(rules + "node(0..2)." + "".join(f"edge{edge}." for edge in edges))
    control.ground([("base", [])])
    return any(control.symbolic_atoms.by_signature("picked", 2))


@pytest.mark.parametrize("block", slow_but([0], range(12)))
@pytest.mark.parametrize("role", ["condition", "variant"])
def test_random_rules_give_the_same_graphs_as_trying_every_labelled_graph(block, role):
    """Whatever is found has the property, and each graph that has it is found under some naming."""
    searched = 0
    for seed in range(20 * block, 20 * block + 20):
        rules = random_rules(seed)
        rules += "\nused :- p(_). used :- -q(_). some :- picked(_,_), used."
        if role == "condition":
            game = chase.Options(variants=[chase.Program("caught(B,A) :- node(B), node(A).")])
            arguments = {"verdict": "no", "options": game, "where": [chase.Program(rules + ":- not some.")]}
        else:
            ending = "spared(V,V) :- node(V), some. escaped(B,A) :- some, node(B), node(A)."
            ending += "caught(B,A) :- not some, node(B), node(A)."
            arguments = {"verdict": "yes", "options": chase.Options(variants=[chase.Program(rules + ending)])}
        try:
            graphs = [case.edges for case in chase.find(**arguments, vertices=3, all=True)]
        except (chase.RulesError, chase.InputError):
            continue  # Many such rules are refused as mistakes.
        searched += 1
        expected = [edges for edges in every_graph(3, undirected=False) if has_picked(rules, edges)]
        assert all(has_picked(rules, edges) for edges in graphs), rules
        assert set(map(isomorphism_class, graphs)) == set(map(isomorphism_class, expected)), rules
    assert searched >= 10


def isomorphism_class(edges):
    return canonical(edges, 3, ())


@needs_nauty
@pytest.mark.parametrize(
    ("condition", "constants", "command"),
    [
        ("planar", {}, "nauty-geng -q 6 | nauty-planarg -q"),
        ("min-degree", {}, "nauty-geng -q -d2 6"),
        ("regular", {"degree": 3}, "nauty-geng -q -d3 -D3 6"),
        ("diameter", {}, "nauty-geng -qc 6 | nauty-pickg -q -Z:2"),
        ("tournament", {}, "nauty-gentourng -q 6"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_condition_gives_nautys_count(condition, constants, command):
    expected = subprocess.run(command, shell=True, capture_output=True, check=True).stdout.split()
    options = chase.Options(variants=[chase.Program("caught(B,A) :- node(B), node(A).")], constants=constants)
    graphs = chase.find(
        "no", options, where=[condition], undirected=condition != "tournament", vertices=6, all=True
    )
    assert len(list(graphs)) == len(expected) > 1


@slow
def test_all_graphs_are_numbered_the_same_on_any_number_of_workers(shell):
    search = ["find", "--verdict", "no", *COPS, "--vertices", 8, "--all"]
    alone, together = (sorted(shell.run(*search, "--jobs", jobs).stdout.split()) for jobs in (1, 2))
    assert len(alone) == 3791 and together == alone


@slow
def test_ctrl_c_says_what_is_settled(shell):
    flags = ["--verdict", "yes", *COPS, "-c", "cops=3", "--vertices", "3..", "--resume", "journal"]
    with shell.start("find", *flags) as process:
        wait_for(lambda: (shell.folder / "journal").exists() and "vertices 0..3" in shell.read("journal"))
        process.send_signal(signal.SIGINT)
        assert "there is none on 3" in process.communicate()[1].partition("interrupted")[2]
    assert process.returncode == 130
