"""The board with the line of play on it."""

from collections import Counter, defaultdict
from itertools import pairwise

from chase.drawing.figure import GREY, INK, TEXT, TINT, WHITE, Arrow, Disc, Figure, Phrase, plain_arrows
from chase.drawing.layout import fixed_shape
from chase.explanation import words
from chase.explanation.data import ExplanationData
from chase.explanation.labels import capitalize, initials, shortened
from chase.solving.position import Position
from chase.solving.scenery import Scenery
from chase.terms import PLAYERS, Player, Vertex, label

_MAX_VERTICES, _MAX_LINKS = 30, 60  # for drawing the whole board
_MAX_WITH_A_SHAPE = 150  # vertices; their edges do not tangle
_MAX_TOUCHED, _PLIES_AT_EACH_END = 40, 12
_LONGEST_NAME, _LONGEST_MOVE = 24, 70

_Edge = tuple[Vertex, Vertex]
_Step = tuple[Player, Vertex, Vertex]


def build_figure(data: ExplanationData, answer: str) -> Figure:
    scenery = data.game.scenery
    assert scenery
    edges = dict.fromkeys(scenery.edges)
    steps, notes = _numbered_steps(data, edges)
    touched = dict.fromkeys([*_standing(data.line[0]), *_standing(data.line[-1])])
    touched |= dict.fromkeys(vertex for _, *ends in steps for vertex in ends)
    touched |= dict.fromkeys(vertex for vertex, _ in data.game.marks(data.line[-1].number))
    vertices, shown = _visible(scenery, list(touched) or scenery.nodes[:_MAX_VERTICES], edges)
    played = {(source, target) for _, source, target in steps}
    is_undirected = all(edge[::-1] in edges for edge in edges)
    hidden, absent = len(edges.keys() - shown.keys() - played), len(set(scenery.nodes) - set(vertices))
    if hidden or absent:
        notes.append(
            f"Only what the play touches: {absent:,} of {len(scenery.nodes):,} "
            f"vertices and {hidden:,} of {len(edges):,} edges are left out."
        )

    ids = {vertex: number for number, vertex in enumerate(vertices)}
    drawn = played | {edge[::-1] for edge in played if is_undirected}
    arrows = plain_arrows([(ids[a], ids[b]) for a, b in shown if (a, b) not in drawn], is_undirected)
    if arrows:
        others = "other edges" if steps else "edges"
        notes.insert(0, f"Grey: {others}." + " Every edge goes both ways." * is_undirected)
    arrows += [_move(player, ids[a], ids[b], numbers, data) for (player, a, b), numbers in steps.items()]
    shape = None if absent else fixed_shape(vertices, scenery.points)
    if shape and shape.walls:
        notes.append("Squares: walls.")
    tags, names = _tags(scenery, data), shortened(list(map(label, vertices)), _LONGEST_NAME)
    discs = [_disc(vertex, name, tags[vertex], data) for vertex, name in zip(vertices, names, strict=True)]
    legend = [
        *_legend(data, steps, discs, arrows),
        *([Phrase(note)] for note in notes),
        *_named_moves(data),
    ]
    return Figure(discs, arrows, shape, is_undirected, f"{answer}. {words.headline(data)}", legend)


def _numbered_steps(
    data: ExplanationData, edges: dict[_Edge, None]
) -> tuple[dict[_Step, list[int]], list[str]]:
    """The plies in which each step is taken. Of a line that roams far, only the two ends."""
    plies = list(enumerate(pairwise(data.line), 1))
    notes = []
    if len({vertex for position in data.line for vertex in _standing(position)}) > _MAX_TOUCHED:
        last = len(plies) - _PLIES_AT_EACH_END
        if last > _PLIES_AT_EACH_END:
            notes.append(f"Plies {_PLIES_AT_EACH_END + 1} to {last:,} are left out.")
            plies = plies[:_PLIES_AT_EACH_END] + plies[last:]
    steps = defaultdict(list)
    for ply, (before, after) in plies:
        moved = [
            step
            for player in PLAYERS
            for step in _match(before.vertices_of(player), after.vertices_of(player), edges)
            if len(before.vertices_of(player)) == len(after.vertices_of(player))
        ]
        stayed = [
            (vertex, vertex)
            for vertex in before.vertices_of(before.turn)[:1]
            if vertex in after.vertices_of(before.turn)
        ]
        placed = () if before.vertices_of(before.turn) else after.vertices_of(before.turn)
        for source, target in dict.fromkeys(moved or stayed or [(vertex, vertex) for vertex in placed]):
            steps[before.turn, source, target].append(ply)
    return steps, notes


def _match(sources: tuple[Vertex, ...], targets: tuple[Vertex, ...], edges: dict[_Edge, None]) -> list[_Edge]:
    """Which piece went where. The pieces of a team are alike, so prefer a pairing along edges."""
    if len(sources) > 1:
        import networkx

        pairings: networkx.Graph[tuple[bool, int]] = networkx.Graph()
        for i, source in enumerate(sources):
            for j, target in enumerate(targets):
                cost = 0 if source == target else 1 if (source, target) in edges else len(sources) + 1
                pairings.add_edge((False, i), (True, j), weight=cost)
        pairs = sorted(sorted(pair) for pair in networkx.min_weight_matching(pairings))
        sources, targets = tuple(sources[i] for (_, i), _ in pairs), tuple(targets[j] for _, (_, j) in pairs)
    return [(source, target) for source, target in zip(sources, targets, strict=False) if source != target]


def _standing(position: Position) -> tuple[Vertex, ...]:
    return position.vertices_of("bob") + position.vertices_of("alice")


def _visible(
    scenery: Scenery, touched: list[Vertex], edges: dict[_Edge, None]
) -> tuple[list[Vertex], dict[_Edge, None]]:
    def is_readable(some: dict[_Edge, None]) -> bool:
        return len(set(map(frozenset, some))) <= _MAX_LINKS

    is_shaped = len(scenery.nodes) <= _MAX_WITH_A_SHAPE and fixed_shape(scenery.nodes, scenery.points)
    if (len(scenery.nodes) <= _MAX_VERTICES and is_readable(edges)) or (
        is_shaped and len(edges) <= 8 * len(scenery.nodes)
    ):
        return list(dict.fromkeys([*touched, *scenery.nodes])), edges
    kept = set(touched)
    among = {edge: None for edge in edges if kept.issuperset(edge)}
    return touched, among if is_readable(among) and len(among) <= 2 * len(touched) else {}


def _tags(scenery: Scenery, data: ExplanationData) -> dict[Vertex, list[Phrase]]:
    tags = defaultdict(list)
    start, last = data.line[0], data.line[-1]
    for player in PLAYERS:
        for vertex, count in Counter(start.vertices_of(player)).items():
            name = "token" if data.has_one_token else data.name(player)
            tags[vertex].append(Phrase(f"{name} ×{count}" if count > 1 else name, INK[player]))
    for vertex in scenery.ways_out:
        tags[vertex].append(Phrase(data.terminology.goal or "way out"))
    for vertex, mark in data.game.marks(last.number):
        tags[vertex].append(Phrase(label(mark)))
    if not data.ending_name and not data.ending.endswith("wins"):
        for vertex in _where_it_ends(data):
            tags[vertex].append(
                Phrase(data.ending.replace("-", " ").replace(last.turn, data.name(last.turn)))
            )
    return tags


def _where_it_ends(data: ExplanationData) -> tuple[Vertex, ...]:
    last = data.line[-1]
    if data.ending == "endless":
        return ()
    if data.at_goal:
        return last.vertices_of(data.at_goal)
    return last.vertices_of("alice" if data.ending == "alice-stuck" and not data.has_one_token else "bob")


def _disc(vertex: Vertex, name: str, tags: list[Phrase], data: ExplanationData) -> Disc:
    owner = next((player for player in PLAYERS if vertex in data.line[0].vertices_of(player)), None)
    is_end = vertex in _where_it_ends(data)
    outline = TEXT if is_end else INK[owner] if owner else GREY
    return Disc(name, tuple(tags), outline, TINT[owner] if owner else WHITE, is_end)


def _move(player: Player, source: int, target: int, numbers: list[int], data: ExplanationData) -> Arrow:
    shown = [f"{_letter(data, player)}{n}{words.memory_text(data.line[n], player)}" for n in numbers]
    text = ", ".join(shown if len(shown) <= 3 else [*shown[:2], "...", shown[-1]])
    is_in_loop = data.plies is None and numbers[-1] > words.loop_start(data)
    return Arrow(source, target, "forward", text, INK[player], player == "alice", is_in_loop)


def _letter(data: ExplanationData, player: Player) -> str:
    return initials(data.players)[PLAYERS.index(player)]


def _legend(
    data: ExplanationData, steps: dict[_Step, list[int]], discs: list[Disc], arrows: list[Arrow]
) -> list[list[Phrase]]:
    """Only of what the picture shows."""
    moves, keys = [], []
    for player, line in zip(PLAYERS, ("Solid", "Dashed"), strict=True):
        if ply := min((numbers[0] for step, numbers in steps.items() if step[0] == player), default=0):
            who = capitalize(data.name(player))
            moves.append(
                Phrase(f"{line}, {_letter(data, player)}{ply}: {who} moves, at ply {ply}.", INK[player])
            )
    if any(disc.fill != WHITE for disc in discs):
        keys.append("Shaded: the starts.")
    if any(arrow.is_thick for arrow in arrows):
        keys.append(
            f"Thick arrows: the loop, plies {words.loop_start(data) + 1:,} to {len(data.line) - 1:,}."
        )
    if any(disc.is_ringed for disc in discs):
        keys.append("Double ring: where it ends.")
    if data.game.marks(data.line[-1].number):
        keys.append("Marks: those of the last position.")
    return [row for row in (moves, [Phrase(" ".join(keys))] if keys else []) if row]


def _named_moves(data: ExplanationData) -> list[list[Phrase]]:
    """A move of a game by moves need not be any piece's step, so it stands in words."""
    plies = list(enumerate(pairwise(data.line), 1)) if data.game.is_by_moves else []
    if len(plies) > 2 * _PLIES_AT_EACH_END:
        plies = plies[:_PLIES_AT_EACH_END] + plies[-_PLIES_AT_EACH_END:]
    rows = []
    for ply, (before, after) in plies:
        (name,) = shortened([words.name_of_move(before, after)], _LONGEST_MOVE)
        rows.append([Phrase(f"{_letter(data, before.turn)}{ply}: {name}", INK[before.turn])])
    return rows
