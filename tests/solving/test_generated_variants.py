"""Every optimised route against the definition, on variants from a grammar of all the hooks."""

import pickle
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product
from random import Random
from typing import NamedTuple

import hook_grammar
import pytest
from conftest import slow, slow_but
from graphs import judge_text, random_graph, shape

import chase

pytestmark = pytest.mark.filterwarnings("ignore::chase.ChaseWarning")

SEEDS = range(5)
SEARCH_SEEDS = range(6)  # Some variants derive endless/1 from the graph, and so do not use the safe set.
COUPLING = ["banned", "obstructs", "displaces"]
ANY_FEATURE = ["team", "places", "memory", "passes", "team vetoes", *COUPLING]


class Example(NamedTuple):
    variant: hook_grammar.Variant
    cases: list[chase.Instance]
    expected: list[tuple[str, str | None]]  # the verdict and the winner of each case


def some_of(random, features, probability):
    return {feature for feature in features if random.random() < probability}


def graphs_with_and_without_starts(random, count, sizes, densities):
    cases = []
    for _ in range(count):
        graph = random_graph(random.random(), random.choice(sizes), random.choice(densities))
        cases += [graph, graph.starting_at(*random.choices(graph.nodes, k=2)), graph.starting_at(None, None)]
    return cases


def for_by_steps(random):
    cases = graphs_with_and_without_starts(random, 3, range(2, 10), [0.15, 0.3, 0.6])
    return some_of(random, ["passes", "starts"], 0.3), cases


def for_factored(random):
    features = some_of(random, ["places", "memory", "passes"], 0.45)
    if features & {"places", "memory"}:
        return features, graphs_with_and_without_starts(random, 2, range(3, 8), [0.2, 0.4])
    if random.random() < 0.4:  # A team that may pass, or has vetoes on whole moves, cannot go by legs.
        features |= {"team", "passes", "team vetoes"}
        return features, graphs_with_and_without_starts(random, 2, [3, 4], [0.3, 0.6])
    return features, graphs_with_and_without_starts(random, 2, range(13, 17), [0.05, 0.1, 0.2])


def for_sweeps(random):
    return some_of(random, ["passes"], 0.3), graphs_with_and_without_starts(
        random, 1, [17, 18], [0.5, 0.7, 0.9]
    )


def for_by_legs(random):
    features = {random.choice(["team", "team", "obstructs", "displaces"])}
    features |= some_of(random, ["team", "memory", "places", *COUPLING], 0.25)
    return features, graphs_with_and_without_starts(random, 2, [3, 4], [0.3, 0.5, 0.7])


def for_side_by_side(random):
    features = some_of(random, [*ANY_FEATURE, "starts"], 0.2)
    return features, graphs_with_and_without_starts(random, 6, [2, 3, 4], [0.3, 0.6])


def for_census(random):
    starts = random.choice([(1, 2), (3, 1), (None, None)])
    cases = [random_graph(random.random(), 3, 0.5).starting_at(*starts) for _ in range(16)]
    return some_of(random, ANY_FEATURE, 0.2), cases


ROUTES = {
    "by_steps": for_by_steps,
    "factored": for_factored,
    "sweeps": for_sweeps,
    "by_legs": for_by_legs,
    "side_by_side": for_side_by_side,
    "census": for_census,
}
STREAMS = ["side_by_side", "census"]  # These need their cases in one stream.


@cache
def example_for(route, seed):
    """Return a variant and legal cases that are meant to take the route, with the definition's results."""
    random = Random(f"{route} {seed}")
    while True:
        features, cases = ROUTES[route](random)
        variant = hook_grammar.generate(random, features)
        if variant.reads_starts:  # Stock clingo cannot let the players pick starts that the rules read.
            cases = [case for case in cases if case.bob is not None]
        results = {case: variant.solve_by_definition(case) for case in cases}
        legal = [case for case in results if results[case] is not None]
        if route in STREAMS:
            # A stream's first cases go alone, until it knows how long they take.
            legal *= 4
        if legal:
            return Example(variant, legal, [results[case] for case in legal])


def flags_for(options):
    variants = [f"--variant={variant}" for variant in options.variants]
    return [*variants, *(f"--const={name}={value}" for name, value in options.constants.items()), "--jobs=1"]


@pytest.mark.parametrize("seed", slow_but([0], SEEDS))
@pytest.mark.parametrize("route", ROUTES)
def test_an_optimised_route_equals_the_definition(shell, route, seed):
    variant, cases, expected = example_for(route, seed)
    options = variant.save(shell.folder)
    if route in STREAMS:
        results = chase.solve_many(cases, options)
    else:
        results = [chase.solve(case, options) for case in cases]
    assert [(result.verdict, result.winner) for result in results] == expected, variant.text

    # The command line asks for the verdict alone, which the routes find with half the work.
    with_starts = [(case, value) for case, value in zip(cases, expected, strict=True) if case.bob is not None]
    if not with_starts:
        return
    verdicts = shell.verdicts(*flags_for(options), stdin=judge_text([case for case, _ in with_starts]))
    assert verdicts == [verdict for _, (verdict, _) in with_starts], variant.text

    # These ask about every opening and every position, so less is pruned.
    case, value = with_starts[0]
    opening = chase.opening(case, options)
    assert (opening.verdict(), opening.winner) == value, variant.text
    if route not in STREAMS and not variant.reads_starts:
        by_definition = chase.solve_starts(case, replace(options, semantics="wellfounded"))
        assert chase.solve_starts(case, options) == by_definition, variant.text


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ("step(alice,(1,1),(2,2)). banned(alice,Bob,1,2) :- node(Bob).", "Yes"),
        ("step(alice,(1,1),(3,3)). banned(alice,Bob,1,2) :- node(Bob).", "No"),
    ],
    ids=["one at a time", "only together"],
)
@pytest.mark.parametrize(
    "unrelated",
    ["", "spared(V,V) :- node(V), #false : step(alice,From,To)."],
    ids=["alone", "team steps read"],
)
def test_a_step_of_the_whole_team_means_the_same_whether_or_not_a_rule_reads_team_steps(
    tmp_path, rules, verdict, unrelated
):
    variant = hook_grammar.Variant(rules + unrelated, cops=2)
    case = chase.Instance([1, 2, 3], [(1, 2), (2, 3)], bob=3, alice=1)
    assert (
        chase.solve(case, variant.save(tmp_path)).verdict == variant.solve_by_definition(case)[0] == verdict
    )


def every_small_graph(is_undirected):
    """Return every undirected graph on 4 vertices, or every digraph on 3."""
    nodes = range(4 if is_undirected else 3)
    slots = list(combinations(nodes, 2) if is_undirected else permutations(nodes, 2))
    graphs = []
    for kept in product([False, True], repeat=len(slots)):
        edges = [edge for edge, is_kept in zip(slots, kept, strict=True) if is_kept]
        if is_undirected:
            edges += [(target, source) for source, target in edges]
        graphs.append(chase.Instance(nodes, edges))
    return graphs


def search_for(seed):
    """Return a variant, and the arguments of a search under it."""
    random = Random(f"search {seed}")
    variant = hook_grammar.generate(random, some_of(random, ANY_FEATURE, 0.2))
    is_undirected = variant.cops is None and random.random() < 0.3
    start = random.choice([(1, 2), None])
    return variant, {"undirected": is_undirected, "vertices": 4 if is_undirected else 3, "start": start}


@pytest.mark.parametrize("seed", slow_but([0], SEARCH_SEEDS))
def test_a_search_finds_the_graphs_that_the_definition_gives_each_verdict(tmp_path, seed):
    """The verdict that endless play gives is sought with the safe set, and the other with the definition."""
    variant, search = search_for(seed)
    options = variant.save(tmp_path)
    starts = search["start"] or (None, None)
    verdicts = {}
    for graph in every_small_graph(search["undirected"]):
        if value := variant.solve_by_definition(graph.starting_at(*starts)):
            verdicts[frozenset(graph.edges)] = graph, value[0]
    for verdict in ("Yes", "No"):
        found = list(chase.find(verdict.lower(), options, all=True, **search))
        assert all(verdicts[frozenset(graph.edges)][1] == verdict for graph in found), variant.text
        expected = {shape(graph) for graph, its_verdict in verdicts.values() if its_verdict == verdict}
        assert set(map(shape, found)) == expected, variant.text


# In a copy of chase, these make a result name its route in place of the verdict,
# and the way that its case was grouped in place of the winner.
ROUTE_MARKS = {
    "internal/routes/by_steps.lp": "#show verdict(by_steps).",
    "internal/routes/by_legs.lp": "#show verdict(by_legs).",
    "factored.lp": "#show verdict(sweeps) : _sweeps_solved(_, _). "
    "#show verdict(factored) : #false : _sweeps_solved(_, _).",
    "wellfounded.lp": "#show verdict(definition).",
    "verdict.lp": "#defined _case/0. #show winner(side_by_side) : _case. "
    "#defined __vertex/1. #show winner(census) : __vertex(1).",
}
PRINT_ROUTES = """import chase, pickle, warnings
warnings.simplefilter("ignore")
for cases, options, is_stream in pickle.load(open("jobs", "rb")):
    results = chase.solve_many(cases, options) if is_stream else [chase.solve(c, options) for c in cases]
    print(*{word for result in results for word in (result.verdict, result.winner)})"""


@slow
def test_the_generated_cases_take_their_routes(shell):
    shell.copy_product()
    shows = "#show verdict/1.\n#show winner/1."
    shell.write("encodings/verdict.lp", shell.read("encodings/verdict.lp").replace(shows, ""))
    for file, mark in ROUTE_MARKS.items():
        shell.write(f"encodings/{file}", shell.read(f"encodings/{file}") + mark)
    shell.record_digests()

    examples = list(product(ROUTES, SEEDS))
    jobs = []
    for route, seed in examples:
        variant, cases, _ = example_for(route, seed)
        folder = shell.folder / f"{route}{seed}"
        folder.mkdir()
        jobs.append((cases, variant.save(folder), route in STREAMS))
    shell.write("jobs", pickle.dumps(jobs))
    shell.command = [sys.executable, "-c", PRINT_ROUTES]
    lines = shell.run().stdout.splitlines()

    taken = {example for example, line in zip(examples, lines, strict=True) if example[0] in line.split()}
    for route in ROUTES:
        seeds = [seed for seed in SEEDS if (route, seed) in taken]
        assert 0 in seeds and len(seeds) >= 4, f"only the seeds {seeds} take {route}"


@slow
def test_the_generated_searches_use_the_safe_set(shell):
    """With a safe set that fits no graph, a search for the verdict of endless play must find nothing."""
    shell.copy_product()
    file = "encodings/internal/routes/safe_set.lp"
    shell.write(file, shell.read(file) + ":- _may_keep_the_turn.")
    using_it = 0
    for seed in SEARCH_SEEDS:
        variant, search = search_for(seed)
        options = variant.save(shell.folder)
        verdict = "no" if "endless(alice)." in variant.text else "yes"
        flags = ["--verdict", verdict, "--vertices", search["vertices"], *flags_for(options)]
        flags += ["--undirected"] if search["undirected"] else []
        flags += ["--start", *search["start"]] if search["start"] else []
        if any(chase.find(verdict, options, **search)) and not shell.run("find", *flags).stdout:
            using_it += 1
    assert using_it >= 3
