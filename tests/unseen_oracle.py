"""The shipped games by moves, written again in Python. It shares nothing with chase."""

from collections import defaultdict
from itertools import combinations, combinations_with_replacement, product

import networkx


def connected_graphs(largest):
    return [g for g in networkx.graph_atlas_g() if 2 <= len(g) <= largest and networkx.is_connected(g)]


def around(graph, vertices, staying):
    return frozenset(w for v in vertices for w in graph[v]) | (
        frozenset(vertices) if staying else frozenset()
    )


def can_force(start, options):
    """``options`` gives her moves from a state, each as the states that he may answer with."""
    moves, queue = {}, [start]
    for state in queue:
        if state not in moves:
            moves[state] = [set(answers) for answers in options(state)]
            queue += {answer for answers in moves[state] for answer in answers}
    waiting, won = defaultdict(list), [state for state, own in moves.items() if not all(own)]
    for state, own in moves.items():
        for answers in own:
            for answer in answers:
                waiting[answer].append((state, answers))
    known = set(won)
    for state in won:
        for earlier, answers in waiting[state]:
            answers.discard(state)
            if not answers and earlier not in known:
                known.add(earlier)
                won.append(earlier)
    return start in known


def hunters(graph, count):
    seen, queue = set(), [frozenset(graph)]
    for rabbit in queue:
        for shots in combinations(rabbit, min(count, len(rabbit))):
            if not (after := around(graph, rabbit.difference(shots), staying=False)):
                return True
            if after not in seen:
                seen.add(after)
                queue.append(after)
    return False


def zero_visibility(graph, count):
    def options(state):
        cops, robber = state
        steps = [around(graph, [cop], staying=True) for cop in cops]
        for team in product(*steps) if cops else combinations_with_replacement(graph, count):
            after = around(graph, robber.difference(team), staying=True).difference(team)
            yield [(tuple(sorted(team)), after)] if after else []

    return can_force(((), frozenset(graph)), options)


def localization(graph, count):
    distances = dict(networkx.shortest_path_length(graph))

    def options(robber):
        for probes in combinations(graph, min(count, len(graph))):
            alike = defaultdict(list)
            for vertex in robber:
                alike[tuple(distances[probe][vertex] for probe in probes)].append(vertex)
            yield [around(graph, some, staying=True) for some in alike.values() if len(some) > 1]

    return can_force(frozenset(graph), options)


def damage(graph, most):
    """Whether the cop holds him to that many. Here it is he who must force an end."""

    def options(state):
        cop, robber, damaged = state
        if robber is None:
            for start in set(graph) - {cop}:
                if start not in graph[cop]:
                    yield [(step, start, damaged) for step in [cop, *graph[cop]]]
        elif len(damaged | {robber}) > most:
            yield []
        else:
            for step in around(graph, [robber], staying=True) - around(graph, [cop], staying=True):
                yield [(answer, step, damaged | {robber}) for answer in [cop, *graph[cop]]]

    return any(not can_force((cop, None, frozenset()), options) for cop in graph)
