"""Work out which piece went where in a move, so that no arrow shows a step that was not possible.

A position says only where the pieces stand. assets/steps.js does the same job for the page.
"""

from collections import Counter
from collections.abc import Collection

from chase.explanation.labels import step_in_label
from chase.solving.position import Position
from chase.terms import Player, Vertex

Step = tuple[Vertex, Vertex]  # the source and the target, which are equal if the piece stays


def known_steps(before: Position, after: Position, player: Player) -> list[Step]:
    """Return a (from, to) pair of vertices for each of a player's pieces in the move between two positions.

    A piece is left out if it is not known where it went.
    """
    sources, targets = before.vertices_of(player), after.vertices_of(player)
    if len(sources) == len(targets) == 1:
        return [(sources[0], targets[0])]
    if before.game.is_by_moves:
        return _labelled_steps(before, after, player)
    if not sources or len(sources) != len(targets):
        return []
    if player == before.turn:
        render_data = before.game.render_data
        assert render_data
        legal_steps = {(source, target) for _, source, target, _ in render_data.piece_steps}
        return _match_pieces(sources, targets, legal_steps)
    # The mover may have displaced one piece of the opponent's team.
    left = list((Counter(sources) - Counter(targets)).elements())
    entered = list((Counter(targets) - Counter(sources)).elements())
    return [(left[0], entered[0])] if len(left) == 1 else []


def _labelled_steps(before: Position, after: Position, player: Player) -> list[Step]:
    """Return the (from, to) pairs for a player's pieces that the move's labels state, as (2,"->",3) does."""
    steps = []
    for term in before.game.labels(before.number)[after.number]:
        step = step_in_label(term)
        if step and step[0] in before.vertices_of(player) and step[1] in after.vertices_of(player):
            steps.append(step)
    return steps


def _match_pieces(
    sources: tuple[Vertex, ...], targets: tuple[Vertex, ...], legal_steps: Collection[Step]
) -> list[Step]:
    """Pair the pieces' vertices before a move with those after it by legal steps, or return [] if none fit.

    Of several ways, the one in which the fewest pieces move is taken.
    """
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    count = len(sources)  # Nodes below this are sources, and the others are targets.
    for i, source in enumerate(sources):
        for j, target in enumerate(targets):
            if (source, target) in legal_steps:
                graph.add_edge(i, count + j, weight=0 if source == target else 1)
    matching = sorted(sorted(pair) for pair in networkx.min_weight_matching(graph))
    if len(matching) < count:
        return []
    return [(sources[i], targets[j - count]) for i, j in matching]
