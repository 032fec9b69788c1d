"""find, against the oracle's verdicts on every labelled graph."""

import json
from random import Random

import networkx
import oracle
import pytest
from censuses import ASYMMETRIC_RULES, CONDITIONS, assert_census, every_graph, verdict_of
from conftest import ROOT, slow, slow_but

import chase

COPS = ["--variant", "cops-and-robber"]
CONNECTED = ["--undirected", "--where", "connected"]
SHIPPED = sorted({path.stem for path in (ROOT / "encodings/variants").glob("*.lp")} - {"exits"})
# A team, a memory, a named vertex and distances.
QUICK = {"cops-and-robber", "deadline", "cat-and-mouse", "zombie"}


@pytest.mark.parametrize("name", slow_but(QUICK, SHIPPED))
def test_each_shipped_variant_gives_the_oracles_graphs(tmp_path, name):
    seed = SHIPPED.index(name)
    assert_census(tmp_path, seed, 3 if name == "bridge-burning" else 3 + seed % 2, seed % 2 == 1, [name])


@pytest.mark.parametrize("seed", range(len(ASYMMETRIC_RULES)))
def test_rules_that_tell_vertices_apart_give_the_oracles_graphs(tmp_path, seed):
    assert_census(
        tmp_path, seed, 3 + seed % 2, seed % 2 == 1, [], asymmetric_rule=list(ASYMMETRIC_RULES)[seed]
    )


def assert_random_search_matches_oracle(folder, seed, size, undirected):
    """Pick random variants and a condition, and assert that find --all gives the oracle's graphs."""
    random = Random(seed)
    while not oracle.can_combine(variants := random.sample(SHIPPED, 2)):
        pass
    condition = list(CONDITIONS)[seed % len(CONDITIONS)]
    asymmetric_rule = random.choice([None, *ASYMMETRIC_RULES])
    against = random.choice([None, None, variants[:1]])
    assert_census(folder, seed, size, undirected, variants, asymmetric_rule, condition, against)


@pytest.mark.parametrize("seed", slow_but([4], range(len(CONDITIONS))))
def test_random_rules_and_conditions_give_the_oracles_graphs(tmp_path, seed):
    assert_random_search_matches_oracle(tmp_path, seed, 3 + seed % 2, seed % 2 == 1)


@slow
@pytest.mark.parametrize("seed", range(10, 34))
def test_more_random_rules_and_conditions_give_the_oracles_graphs(tmp_path, seed):
    size, undirected = [(3, False), (4, True), (3, False), (5, True)][seed % 4]
    assert_random_search_matches_oracle(tmp_path, seed, size, undirected)


@slow
@pytest.mark.parametrize("variants", [[], ["zombie"], ["endless-alice", "alice-first"]], ids=str)
def test_digraphs_on_four_vertices_match_the_oracle(tmp_path, variants):
    assert_census(tmp_path, len(variants), 4, False, variants)


def test_the_command_prints_a_graph_and_says_where_there_is_none(shell):
    done = shell.run("find", "--verdict", "yes", *CONNECTED, *COPS)
    assert networkx.is_isomorphic(
        networkx.from_graph6_bytes(done.stdout.strip().encode()), networkx.cycle_graph(4)
    )
    assert [line.split(" (")[0] for line in done.stderr.splitlines()] == [
        f"chase: there is none on {size}" for size in ("1 vertex", "2 vertices", "3 vertices")
    ]
    assert shell.run("find", "--verdict", "yes", *CONNECTED, *COPS, "--vertices", "2..3").stdout == ""


@slow
@pytest.mark.parametrize("format", ["graph6", "lp", "judge", "json"])
def test_what_is_printed_reads_back_with_that_verdict(shell, format):
    flags = ["--verdict", "yes", "--start", 0, 1, "--vertices", 3, "--all", "--to", format]
    text = shell.run("find", *flags).stdout
    verdicts = shell.verdicts(
        "--format", format, *(["--start", 0, 1] if format != "judge" else []), stdin=text
    )
    assert verdicts == ["Yes"] * sum(verdict_of(g, 3, [], (0, 1), {}) == "Yes" for g in every_graph(3, False))


def test_a_problems_cases_are_legal_and_in_its_text(shell):
    flags = ["--problem", "leetcode-913", "--verdict", "no", "--vertices", "4", "--all"]
    lines = shell.run("find", *flags).stdout.split()
    legal = [edges for edges in every_graph(4, True) if {a for a, _ in edges} == set(range(4))]
    wins = [
        e
        for e in legal
        if {(2, 1), (2, 3)} & {*e} and verdict_of(e, 4, ["cat-and-mouse"], (1, 2), {}) == "No"
    ]
    graphs = [sorted((a, b) for a, row in enumerate(json.loads(line)) for b in row) for line in lines]
    assert sorted(graphs) == sorted(map(sorted, wins)) != []


ON_A_TRIANGLE = "edge(U,V), edge(V,W), edge(W,U)"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (f":- {ON_A_TRIANGLE}.", "no answer set"),
        (f"not caught(U,U) :- {ON_A_TRIANGLE}.", "no answer set"),
        (f"spared(U,U) :- {ON_A_TRIANGLE}, not spared(U,U).", "no answer set"),
        (f"{{ spared(U,U) }} :- {ON_A_TRIANGLE}.", "several answer sets"),
        (f'error("a triangle") :- {ON_A_TRIANGLE}.', "a triangle"),
        (f"step(bob,U,far(U)) :- {ON_A_TRIANGLE}.", "two places that exist"),
        (f"caught(U,U/(U-U)) :- {ON_A_TRIANGLE}.", "undefined"),
    ],
)
def test_a_graph_with_a_fault_is_neither_hidden_nor_printed(tmp_path, fault, words):
    """Alice wins on every other graph, so only the fault keeps this from a proof."""
    (tmp_path / "v.lp").write_text(f"caught(B,A) :- node(B), node(A).\n{fault}")
    options = chase.Options(variants=[tmp_path / "v.lp"])
    assert list(chase.find("yes", options, vertices=(1, 2))) == []
    with pytest.raises(
        chase.RulesError, match=f"(?s)v.lp:2.*{words}.*That is the graph on the vertices 0 to 2"
    ):
        list(chase.find("yes", options, vertices=(1, 3)))


def test_rules_that_read_the_starts_are_solved_graph_by_graph(shell):
    shell.write("v.lp", "escaped(Home,Alice) :- start(bob,Home), node(Alice).")
    done = shell.run("find", "--verdict", "yes", "--variant", "v.lp", "--undirected")
    assert done.stdout in ("A?\n", "A_\n") and "each graph is solved by itself" in done.stderr


def test_a_note_names_the_line_that_rules_out_symmetry_breaking(shell):
    shell.write("v.lp", "\nblocked(bob,U,V) :- edge(U,V), V < U.")
    assert (
        "v.lp:2 compares vertices by size" in shell.run("find", "--verdict", "no", "--variant", "v.lp").stderr
    )


@slow
def test_rules_that_never_end_on_a_symbolic_graph_get_a_hint(shell):
    shell.write(
        "v.lp",
        "far(V,0) :- node(V). far(V,N+1) :- far(U,N), edge(U,V), not edge(V,U). spared(V,V) :- far(V,9).",
    )
    flags = ["--verdict", "yes", "--undirected", "--variant", "v.lp", "--memory", 500, "--vertices", "1..4"]
    message = shell.refusal("find", *flags, status=3)
    assert (
        "bound it by the number of vertices" in message and "there is none on 1 vertex, and n = 2" in message
    )


@slow
def test_a_limit_says_what_is_settled(shell):
    flags = ["--verdict", "yes", *CONNECTED, *COPS, "-c", "cops=3", "--time", 1.5]
    message = shell.refusal("find", *flags, status=3)
    assert "--time" in message and "So far: " in message and "is still open" in message


@pytest.mark.parametrize(
    ("options", "arguments", "words"),
    [
        ({"variants": ["exits"]}, {}, "exit/1, which no graph has"),
        ({"variants": ["cat-and-mouse"], "constants": {"hole": "home"}}, {}, "name the vertex home"),
        ({"constants": {"degre": 2}}, {"where": ["max-degree"]}, "did you mean degree"),
        ({"constants": {"girth": "x"}}, {"where": ["girth"]}, "girth must be a whole number"),
        ({}, {"where": ["conected"]}, "did you mean connected"),
        ({}, {"vertices": (3, 2)}, "upwards"),
        ({}, {"vertices": 2, "start": (0, 5)}, "need 6 vertices"),
        ({"problem": "abc209e"}, {}, "one answer"),
        ({"variants": ["cops-and-robber"], "constants": {"cops": 30}}, {"vertices": 8}, "limit of 4,000,000"),
    ],
)
def test_a_search_that_would_prove_nothing_is_refused(options, arguments, words):
    for verdict in ("yes", "no"):
        with pytest.raises(chase.ChaseError, match=words):
            list(chase.find(verdict, chase.Options(**options), **arguments))


def test_a_mistake_in_the_rules_is_refused_though_no_graph_is_solved(tmp_path):
    (tmp_path / "v.lp").write_text("caught(B,A) :- node(B), node(A), B < limit.")
    with pytest.raises(chase.RulesError, match="limit has no value"):
        list(chase.find("yes", chase.Options(variants=[tmp_path / "v.lp"]), vertices=3))


@slow
@pytest.mark.parametrize(
    ("variants", "graph"),
    [
        (["cops-and-robber"], networkx.petersen_graph()),
        (["lazy-cops", "alice-first"], networkx.cartesian_product(*[networkx.complete_graph(3)] * 2)),
        (["attacking-robber", "alice-first"], networkx.cycle_graph(7)),
    ],
    ids=["Petersen", "lazy", "attacking"],
)
def test_the_smallest_graphs_that_beat_two_cops_are_the_known_ones(variants, graph):
    options = chase.Options(variants=variants, constants={"cops": 2})
    graphs = chase.find("yes", options, where=["connected"], undirected=True, all=True)
    assert [networkx.is_isomorphic(networkx.Graph(case.edges), graph) for case in graphs] == [True]


@slow
@pytest.mark.parametrize(("rounds", "count"), [(7, 1), (8, 0)])
def test_cat_and_mouse_on_eight_vertices_takes_at_most_eight_rounds(shell, rounds, count):
    flags = ["--problem", "leetcode-913", "--against", "deadline", "-c", f"rounds={rounds}", "--vertices", 8]
    assert len(shell.run("find", "--verdict", "no", *flags).stdout.split()) == count
