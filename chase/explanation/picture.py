"""The board with the line of play on it."""

from collections import Counter, defaultdict
from itertools import pairwise

from chase.drawing.figure import GREY, INK, TEXT, TINT, WHITE, Arrow, Disc, Figure, Phrase, plain_arrows
from chase.drawing.layout import own_shape
from chase.explanation import words
from chase.explanation.labels import capital, initials, shortened
from chase.explanation.story import Story
from chase.solving.position import Position
from chase.solving.scenery import Scenery
from chase.terms import PLAYERS, Player, Vertex, label

_MOST_VERTICES, _MOST_LINKS = 30, 60  # for drawing the whole board
_MOST_WITH_A_SHAPE = 150  # vertices; their edges do not tangle
_MOST_TOUCHED, _PLIES_AT_EACH_END = 40, 12
_LONGEST_NAME, _LONGEST_MOVE = 24, 70

_Edge = tuple[Vertex, Vertex]
_Step = tuple[Player, Vertex, Vertex]


def figure_of(story: Story, answer: str) -> Figure:
    scenery = story.game.scenery
    assert scenery
    edges = dict.fromkeys(scenery.edges)
    steps, notes = _numbered_steps(story, edges)
    touched = dict.fromkeys([*_standing(story.line[0]), *_standing(story.line[-1])])
    touched |= dict.fromkeys(vertex for _, *ends in steps for vertex in ends)
    touched |= dict.fromkeys(vertex for vertex, _ in story.game.marks(story.line[-1].number))
    vertices, shown = _visible(scenery, list(touched) or scenery.nodes[:_MOST_VERTICES], edges)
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
    arrows += [_move(player, ids[a], ids[b], numbers, story) for (player, a, b), numbers in steps.items()]
    shape = None if absent else own_shape(vertices, scenery.points)
    if shape and shape.walls:
        notes.append("Squares: walls.")
    tags, names = _tags(scenery, story), shortened(list(map(label, vertices)), _LONGEST_NAME)
    discs = [_disc(vertex, name, tags[vertex], story) for vertex, name in zip(vertices, names, strict=True)]
    legend = [
        *_legend(story, steps, discs, arrows),
        *([Phrase(note)] for note in notes),
        *_named_moves(story),
    ]
    return Figure(discs, arrows, shape, is_undirected, f"{answer}. {words.headline(story)}", legend)


def _numbered_steps(story: Story, edges: dict[_Edge, None]) -> tuple[dict[_Step, list[int]], list[str]]:
    """The plies in which each step is taken. Of a line that roams far, only the two ends."""
    plies = list(enumerate(pairwise(story.line), 1))
    notes = []
    if len({vertex for position in story.line for vertex in _standing(position)}) > _MOST_TOUCHED:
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
        return len(set(map(frozenset, some))) <= _MOST_LINKS

    is_shaped = len(scenery.nodes) <= _MOST_WITH_A_SHAPE and own_shape(scenery.nodes, scenery.points)
    if (len(scenery.nodes) <= _MOST_VERTICES and is_readable(edges)) or (
        is_shaped and len(edges) <= 8 * len(scenery.nodes)
    ):
        return list(dict.fromkeys([*touched, *scenery.nodes])), edges
    kept = set(touched)
    among = {edge: None for edge in edges if kept.issuperset(edge)}
    return touched, among if is_readable(among) and len(among) <= 2 * len(touched) else {}


def _tags(scenery: Scenery, story: Story) -> dict[Vertex, list[Phrase]]:
    tags = defaultdict(list)
    start, last = story.line[0], story.line[-1]
    for player in PLAYERS:
        for vertex, count in Counter(start.vertices_of(player)).items():
            name = "token" if story.has_one_token else story.name(player)
            tags[vertex].append(Phrase(f"{name} ×{count}" if count > 1 else name, INK[player]))
    for vertex in scenery.ways_out:
        tags[vertex].append(Phrase(story.voice.goal or "way out"))
    for vertex, mark in story.game.marks(last.number):
        tags[vertex].append(Phrase(label(mark)))
    if not story.ending_name and not story.ending.endswith("wins"):
        for vertex in _where_it_ends(story):
            tags[vertex].append(
                Phrase(story.ending.replace("-", " ").replace(last.turn, story.name(last.turn)))
            )
    return tags


def _where_it_ends(story: Story) -> tuple[Vertex, ...]:
    last = story.line[-1]
    if story.ending == "endless":
        return ()
    if story.at_goal:
        return last.vertices_of(story.at_goal)
    return last.vertices_of("alice" if story.ending == "alice-stuck" and not story.has_one_token else "bob")


def _disc(vertex: Vertex, name: str, tags: list[Phrase], story: Story) -> Disc:
    owner = next((player for player in PLAYERS if vertex in story.line[0].vertices_of(player)), None)
    is_end = vertex in _where_it_ends(story)
    outline = TEXT if is_end else INK[owner] if owner else GREY
    return Disc(name, tuple(tags), outline, TINT[owner] if owner else WHITE, is_end)


def _move(player: Player, source: int, target: int, numbers: list[int], story: Story) -> Arrow:
    shown = [f"{_letter(story, player)}{n}{words.memory_text(story.line[n], player)}" for n in numbers]
    text = ", ".join(shown if len(shown) <= 3 else [*shown[:2], "...", shown[-1]])
    is_in_loop = story.plies is None and numbers[-1] > words.loop_start(story)
    return Arrow(source, target, "forward", text, INK[player], player == "alice", is_in_loop)


def _letter(story: Story, player: Player) -> str:
    return initials(story.players)[PLAYERS.index(player)]


def _legend(
    story: Story, steps: dict[_Step, list[int]], discs: list[Disc], arrows: list[Arrow]
) -> list[list[Phrase]]:
    """Only of what the picture shows."""
    moves, keys = [], []
    for player, line in zip(PLAYERS, ("Solid", "Dashed"), strict=True):
        if ply := min((numbers[0] for step, numbers in steps.items() if step[0] == player), default=0):
            who = capital(story.name(player))
            moves.append(
                Phrase(f"{line}, {_letter(story, player)}{ply}: {who} moves, at ply {ply}.", INK[player])
            )
    if any(disc.fill != WHITE for disc in discs):
        keys.append("Shaded: the starts.")
    if any(arrow.is_thick for arrow in arrows):
        keys.append(
            f"Thick arrows: the loop, plies {words.loop_start(story) + 1:,} to {len(story.line) - 1:,}."
        )
    if any(disc.is_ringed for disc in discs):
        keys.append("Double ring: where it ends.")
    if story.game.marks(story.line[-1].number):
        keys.append("Marks: those of the last position.")
    return [row for row in (moves, [Phrase(" ".join(keys))] if keys else []) if row]


def _named_moves(story: Story) -> list[list[Phrase]]:
    """A move of a game by moves need not be any piece's step, so it stands in words."""
    plies = list(enumerate(pairwise(story.line), 1)) if story.game.is_by_moves else []
    if len(plies) > 2 * _PLIES_AT_EACH_END:
        plies = plies[:_PLIES_AT_EACH_END] + plies[-_PLIES_AT_EACH_END:]
    rows = []
    for ply, (before, after) in plies:
        (name,) = shortened([words.name_of_move(before, after)], _LONGEST_MOVE)
        rows.append([Phrase(f"{_letter(story, before.turn)}{ply}: {name}", INK[before.turn])])
    return rows
