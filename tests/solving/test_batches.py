"""Many cases in one clingo call: nothing that a user can see may change."""

import warnings
from dataclasses import replace
from random import Random

import oracle
import pytest
from broken_routes import break_route, verdicts_with_broken_route
from conftest import slow, slow_but
from graphs import judge_text, random_graph

import chase

# Each could leak from one case into another: by a fact, a count, negation, a constraint or a name.
RULES = [
    "step(alice,V,V) :- node(V), not edge(V,1).",
    "caught(1,2).",
    "wide :- node(5). first(alice) :- wide.",
    "endless(alice) :- not node(4).",
    "escaped(V,A) :- node(V), node(A), #count { W : edge(W,V) } >= 3.",
    "blocked(bob,A,B) :- edge(A,B), B = #max { V : node(V) }.",
    "spared(V,V) :- node(V), edge(V,W) : edge(W,V).",
    "passes_when_stuck(bob;alice) :- 2 { edge(1,V) }.",
    "banned(alice,B,A,T) :- edge(A,T), edge(T,B).",
    "-far(V) :- edge(1,V). caught(V,1) :- -far(V).",
    "blocked(bob,Case,V) :- start(alice,V), node(Case).",
    ":- edge(1,2), edge(2,3), edge(3,1).",
    "{ caught(2,1) } :- edge(3,1), edge(1,3).",
    "step(bob,3,4) :- edge(2,3).",
    "caught(1,3/(V-4)) :- edge(3,V), V = 4.",
    'error("no ring") :- edge(2,1), edge(1,2).',
    'warning("a sink") :- node(V), #false : edge(V,W).',
    "remembers(bob,age,0). ticks(age,N,N+1) :- node(N+1). decides(age,3,bob).",
    '#include "exits.lp".',
    '#include "lazy-cops.lp". #const cops = 2. [override]',
]
# These fail some cases, and a batch with them. So each gets a seed of its own, and others' batches complete.
HARMFUL = [rule for rule in RULES if rule.startswith((":-", "{", "error", "step(bob,3", "caught(1,3/"))]


def cases_for(seed, count):
    random = Random(seed)
    cases = [random_graph(random.random(), random.randint(3, 5), 0.35) for _ in range(count)]
    return [
        case.starting_at(None, None) if len(case.nodes) == 3 and random.random() < 0.4 else case
        for case in cases
    ]


@pytest.mark.parametrize("seed", slow_but(range(0, len(RULES), 4), range(len(RULES))))
@pytest.mark.parametrize("is_census", [False, pytest.param(True, marks=slow)])
def test_a_batch_equals_single_solves_under_random_variants(shell, seed, is_census):
    random = Random(seed)
    harmless = [rule for rule in RULES if rule not in HARMFUL]
    shell.write("v.lp", "\n".join(dict.fromkeys([RULES[seed], *random.sample(harmless, 2)])))
    facts = [chase.Term("exit(2)")] if "exits" in shell.read("v.lp") else []
    cases = [replace(case, facts=facts) for case in cases_for(seed, 18)]
    if is_census:
        cases = [replace(random_graph(n, 4, 0.3), facts=facts).starting_at(1, 2) for n in range(200)]
    options = chase.Options(variants=[shell.folder / "v.lp"], jobs=1)
    alone = [outcome([case], options) for case in cases]
    good = [case for case, (found, _) in zip(cases, alone, strict=True) if not isinstance(found[0], str)]
    assert len(good) >= 7, "too few for a batch to complete"

    # A stream's first cases go alone, until it knows their pace. The library stops at the first error.
    bad = [case for case in cases if case not in good][:1]
    order = [*good, *good, *bad, *good]
    expected = [alone[cases.index(case)] for case in order[: len(order) - len(bad) * len(good)]]
    results, warned = outcome(order, options)
    assert results == [found for (found,), _ in expected]
    assert warned == set().union(*(own for _, own in expected))

    # A census leaves out cases with facts or warnings, and this rule gives one verdict on its starts anyway.
    is_hidden = is_census and (facts or RULES[seed].startswith(("warning", "caught(1,2)")))
    if RULES[seed] not in HARMFUL and not is_hidden:
        verdicts = [result.verdict for result in results]
        broken = verdicts_with_broken_route(shell, "census" if is_census else "batch", order, options)
        assert broken.count("Yes") < verdicts.count("Yes"), "every case was solved alone"


def outcome(cases, options):
    """Each case's result, up to the message of the first error; and the set of warnings."""
    found = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            for result in chase.solve_many(cases, options):
                found.append(result)
        except chase.ChaseError as error:
            found.append(str(error))
    return found, {str(warning.message) for warning in caught}


@pytest.mark.parametrize(
    "variants", [[], ["zombie"], pytest.param(["attacking-robber", "no-return"], marks=slow)], ids=str
)
def test_a_census_agrees_with_the_oracle(shell, variants):
    constants = oracle.constants_for(variants, 2)
    cases = [random_graph(seed, 4, 0.45).starting_at(None, None) for seed in range(250)]
    options = chase.Options(variants=variants, constants=constants, jobs=1)
    verdicts = [result.verdict for result in chase.solve_many(cases, options)]
    assert verdicts == [oracle.Game(case, variants, **constants).verdict_without_starts() for case in cases]
    assert verdicts_with_broken_route(shell, "census", cases, options).count("Yes") < verdicts.count("Yes")


def test_least_takes_a_census_and_agrees_with_the_oracle(shell):
    cases = [random_graph(seed, 4, 0.45).starting_at(1, 2) for seed in range(250)]
    flags = ["--variant", "cops-and-robber", "--least", "cops=1..1", "--jobs", 1]
    won = [oracle.verdict(case, ["cops-and-robber"], cops=1) == "No" for case in cases]

    def one_cop_wins():
        lines = shell.run(*flags, stdin=judge_text(cases)).stdout.splitlines()
        return [line.endswith("cops=1") for line in lines]

    assert one_cop_wins() == won
    break_route(shell, "census")
    assert sum(one_cop_wins()) > sum(won), "no case went into a census"


@slow
def test_a_runaway_case_fails_alone(shell):
    cases = [random_graph(seed, 7 if seed == 150 else 5, 0.3) for seed in range(200)]
    shell.write("v.lp", "big(0) :- node(7). big(N+1) :- big(N). caught(1,1) :- big(7).")
    done = shell.run("--variant", "v.lp", "--memory", 100, "--jobs", 1, stdin=judge_text(cases), status=3)
    assert done.stdout.splitlines() == [
        f"Case #{number}: {oracle.verdict(case)}" for number, case in enumerate(cases, 1) if number != 151
    ]
    assert f"<stdin>:{judge_text(cases[:150]).count(chr(10)) + 1}: the memory limit" in done.stderr


@slow
def test_a_census_goes_on_where_only_the_open_board_is_too_large(shell):
    """On an open board the sum has a value for each graph."""
    code = "code(S) :- S = #sum { 2**(5*U+V-6), U, V : edge(U,V) }. spared(1,1) :- code(-1)."
    cases = [random_graph(seed, 5, 0.3).starting_at(1, 2) for seed in range(300)]
    flags = ["--variant", shell.write("v.lp", code), "--memory", 60, "--jobs", 1]
    assert shell.verdicts(*flags, stdin=judge_text(cases)) == list(map(oracle.verdict, cases))


def test_an_instances_constant_stays_its_own(shell):
    shell.write("v.lp", "caught(last,V) :- node(V).")
    facts = "edge(2,2). edge(1,1). edge(last,last). start(bob,2). start(alice,1)."
    shell.write(
        "a.lp", "".join(f"%%%% chase case {n}\n#const last = {2 + n % 2}. {facts}\n" for n in range(40))
    )
    assert shell.verdicts("a.lp", "--variant", "v.lp") == ["No", "Yes"] * 20
