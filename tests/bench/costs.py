"""What the driver, the workers and the heaviest work cost."""

import sys
import timeit
from functools import partial
from itertools import permutations
from random import Random

import clingo
import networkx
from measuring import CHASE, ROOT, heading, measure, require_agreement, row
from workloads import save, tiny_cases

import chase

FILES = [ROOT / f"encodings/{name}.lp" for name in ("rules", "checks", "factored")]
BARE_RULES = "won(P) :- move(P,N), lost(N). lost(P) :- position(P), won(N) : move(P,N)."
REPEATED_SOLVE = """import chase, timeit
(case,) = chase.read("instances/case.lp")
print(min(timeit.repeat(lambda: chase.solve(case), number=50, repeat=6)) / 50)"""


def _ratio(title, one, other):
    row(title, one, other, f"{one.seconds / other.seconds:.2f}")


def stream(folder):
    heading("cases of up to 9 vertices", "--jobs 1", "--jobs 2", "ratio")
    costs = [measure([*CHASE, "--jobs", jobs], save(tiny_cases(10_000), folder), runs=2) for jobs in (1, 2)]
    require_agreement(costs)
    _ratio("10,000", *costs)


def startup(folder):
    heading("", "python -m chase", "python -m clingo", "ratio")
    case = "instances/case.lp"
    stock = measure([sys.executable, "-m", "clingo", *FILES, case], runs=20, statuses=(0, 10, 30))
    _ratio(case, measure([*CHASE, case], runs=20), stock)
    row(
        "a repeated chase.solve",
        f"{1000 * float(measure([sys.executable, '-c', REPEATED_SOLVE]).output):.1f} ms",
        "",
        "",
    )


def win_move(folder):
    """Print what the library costs under win-move, against the two rules of wellfounded.lp on bare facts."""
    heading("win-move on 450 vertices", "bare clingo", "chase.solve", "chase.opening", "positions in play")
    options = chase.Options(rules="win-move")
    for edge_count in (450, 900, 1800):
        edges = sorted(Random(1).sample(list(permutations(range(1, 451), 2)), edge_count))
        # The start that reaches the most vertices gives chase.opening the most to read.
        graph = networkx.DiGraph(edges)
        start = max(graph, key=lambda vertex: len(networkx.descendants(graph, vertex)))
        case = chase.Instance(range(1, 451), edges, bob=start)
        opening = chase.opening(case, options)
        if not _bare_winner(case) == chase.solve(case, options).winner == opening.winner:
            sys.exit(f"chase and bare clingo disagree on the graph with {edge_count} edges")
        bare, *costs = _best_times(
            partial(_bare_winner, case),
            partial(chase.solve, case, options),
            partial(chase.opening, case, options),
        )
        row(
            f"{edge_count:,} random edges",
            f"{1000 * bare:.1f} ms",
            *(f"{1000 * seconds:.1f} ms, {seconds / bare:.1f} times" for seconds in costs),
            f"{_count_reachable(opening)} of 900",
        )


def _bare_winner(case):
    """Return the winner of win-move from a plain call of clingo, with no checks and no limits."""
    control = clingo.Control()
    control.add(f"position(1..{len(case.nodes)})." + "".join(f"move({a},{b})." for a, b in case.edges))
    control.add(f"{BARE_RULES} #show. #show bob : won({case.bob}). #show alice : lost({case.bob}).")
    control.ground()
    with control.solve(yield_=True) as models:
        return next((symbol.name for symbol in models.model().symbols(shown=True)), None)


def _best_times(*functions):
    """Return the quickest call of each function. They take turns, so a busy moment affects them alike."""
    rounds = [[timeit.timeit(function, number=1) for function in functions] for _ in range(30)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _count_reachable(opening):
    """Return how many positions play can reach, which are all that chase.opening reads."""
    reached, frontier = {opening}, {opening}
    while frontier:
        frontier = {after for position in frontier for after in position.moves} - reached
        reached |= frontier
    return len(reached)


def heavy(folder):
    heading("work", "verdict", "cost")
    lollipop = "edge(A,B) :- A = 1..70, B = 1..70, A != B. edge(V,V+1; V+1,V) :- V = 70..99."
    for title, instance, flags in [
        ("a clique of 70 with a tail of 30", lollipop + "start(bob,99). start(alice,1).", []),
        (
            "win-move on a path of 200,000",
            "edge(V,V+1) :- V = 1..199999. start(bob,1).",
            ["--rules", "win-move"],
        ),
    ]:
        (folder / "case.lp").write_text(instance)
        cost = measure([*CHASE, folder / "case.lp", *flags])
        row(title, cost.output.split()[-1], cost)
