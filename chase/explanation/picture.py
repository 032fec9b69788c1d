"""The board with the line of play on it, as Graphviz's DOT."""

import html
from collections import Counter, defaultdict
from itertools import pairwise

from chase.explanation import words
from chase.explanation.labels import capital, initials, shortened
from chase.explanation.story import Position, Story
from chase.solving.arena import Scenery
from chase.terms import PLAYERS, Player, Vertex, label

# From Okabe and Ito's colour-blind safe palette. Line style and lettering say the same again.
_INK = {"bob": "#0072B2", "alice": "#C44E00"}
_TINT = {"bob": "#DCEEF9", "alice": "#FCE6D4"}
_STYLE = {"bob": "solid", "alice": "dashed"}
_GREY, _TEXT = "#9AA3AD", "#1F2933"
_MOST_VERTICES, _MOST_LINKS = 30, 60  # for drawing the whole board
_MOST_TOUCHED, _PLIES_AT_EACH_END = 40, 12
_LONGEST_NAME = 24
# Of Graphviz's layouts, only dot keeps parallel arrows and their labels apart.
_DEFAULTS = [
    'graph [rankdir=LR, nodesep=0.35, ranksep=0.35, pad=0.3, fontname="Helvetica", bgcolor=white]',
    f'node [width=0.55, height=0.55, margin=0.03, fontname="Helvetica", fontcolor="{_TEXT}"]',
    f'edge [color="{_GREY}", arrowsize=0.7, fontname="Helvetica", fontsize=12]',
]

_Edge = tuple[Vertex, Vertex]
_Step = tuple[Player, Vertex, Vertex]


def to_dot(scenery: Scenery, story: Story, answer: str) -> str:
    edges = dict.fromkeys(scenery.edges)
    steps, notes = _numbered_steps(story, edges)
    tags = _tags(scenery, story)
    touched = dict.fromkeys([*_standing(story.line[0]), *_standing(story.line[-1])])
    touched |= dict.fromkeys(vertex for _, *ends in steps for vertex in ends)
    vertices, shown = _visible(scenery, list(touched), edges)
    played = {(source, target) for _, source, target in steps}
    is_undirected = all(edge[::-1] in edges for edge in edges)
    hidden = len(edges.keys() - shown.keys() - played)
    if hidden or len(vertices) < len(scenery.nodes):
        notes.append(
            f"Only what the play touches: {len(set(scenery.nodes) - set(vertices)):,} of "
            f"{len(scenery.nodes):,} "
            f"vertices and {hidden:,} of {len(edges):,} edges are left out."
        )

    ids = {vertex: f"v{number}" for number, vertex in enumerate(vertices)}
    names = dict(zip(vertices, shortened(list(map(label, vertices)), _LONGEST_NAME), strict=True))
    statements = [f"{ids[v]} [{_node(v, names[v], tags[v], story)}]" for v in vertices]
    drawn = played | {edge[::-1] for edge in played if is_undirected}
    for source, target in shown:
        if (source, target) not in drawn:
            both_ways = (target, source) in shown and (target, source) not in drawn and source != target
            drawn |= {(source, target), (target, source)} if both_ways else {(source, target)}
            direction = "none" if is_undirected else "both" if both_ways else "forward"
            statements.append(f"{ids[source]} -> {ids[target]} [dir={direction}]")
    if len(statements) > len(vertices):
        notes.insert(0, "Grey: other edges." + (" Every edge goes both ways." if is_undirected else ""))
    statements += [
        f"{ids[source]} -> {ids[target]} [{_move(player, numbers, story)}]"
        for (player, source, target), numbers in steps.items()
    ]
    legend = f"graph [labelloc=b, label=<{_legend(story, answer, notes)}>]"
    return "\n  ".join(["digraph chase {", *_DEFAULTS, legend, *statements]) + "\n}\n"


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
        stayed = [(vertex, vertex) for vertex in before.vertices_of(before.turn)[:1]]
        for source, target in dict.fromkeys(moved or stayed):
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

    if len(scenery.nodes) <= _MOST_VERTICES and is_readable(edges):
        return list(dict.fromkeys([*touched, *scenery.nodes])), edges
    kept = set(touched)
    among = {edge: None for edge in edges if kept.issuperset(edge)}
    return touched, among if is_readable(among) and len(among) <= 2 * len(touched) else {}


def _tags(scenery: Scenery, story: Story) -> dict[Vertex, list[tuple[str, str]]]:
    """The words on each vertex, and their colours."""
    tags = defaultdict(list)
    start, last = story.line[0], story.line[-1]
    for player in PLAYERS:
        for vertex, count in Counter(start.vertices_of(player)).items():
            name = "token" if story.has_one_token else story.name(player)
            tags[vertex].append((f"{name} ×{count}" if count > 1 else name, _INK[player]))
    for vertex in scenery.ways_out:
        tags[vertex].append((story.voice.goal or "way out", _TEXT))
    for vertex in () if story.at_goal else _where_it_ends(story):
        tags[vertex].append((story.ending.replace("-", " ").replace(last.turn, story.name(last.turn)), _TEXT))
    return tags


def _where_it_ends(story: Story) -> tuple[Vertex, ...]:
    last = story.line[-1]
    if story.ending == "endless":
        return ()
    if story.at_goal:
        return last.vertices_of(story.at_goal)
    return last.vertices_of("alice" if story.ending == "alice-stuck" and not story.has_one_token else "bob")


def _node(vertex: Vertex, name: str, tags: list[tuple[str, str]], story: Story) -> str:
    rows = [f"<b>{_escape(name)}</b>"]
    rows += [f'<font point-size="10" color="{colour}">{_escape(text)}</font>' for text, colour in tags]
    owner = next((player for player in PLAYERS if vertex in story.line[0].vertices_of(player)), None)
    outline = f'color="{_INK[owner]}", penwidth=2' if owner else f'color="{_GREY}"'
    if vertex in _where_it_ends(story):
        outline = f'color="{_TEXT}", penwidth=2, peripheries=2'
    fill = _TINT[owner] if owner else "white"
    return f'label=<{"<br/>".join(rows)}>, style=filled, fillcolor="{fill}", {outline}'


def _move(player: Player, numbers: list[int], story: Story) -> str:
    letter = initials(story.players)[PLAYERS.index(player)]
    shown = [_escape(f"{letter}{n}{story.line[n].memory_texts[PLAYERS.index(player)]}") for n in numbers]
    text = ", ".join(shown if len(shown) <= 3 else [*shown[:2], "...", shown[-1]])
    is_in_loop = story.plies is None and numbers[-1] > words.loop_start(story)
    return (
        f'label=< <b>{text}</b> >, color="{_INK[player]}", fontcolor="{_INK[player]}", '
        + f"style={_STYLE[player]}, "
        + ("penwidth=3.6, arrowsize=0.6" if is_in_loop else "penwidth=1.7, arrowsize=0.8")
    )


def _legend(story: Story, answer: str, notes: list[str]) -> str:
    if story.plies is None:
        ending = f"Thick arrows: the loop, plies {words.loop_start(story) + 1:,} to {len(story.line) - 1:,}."
    else:
        ending = "Double ring: where it ends."
    bob, alice = (_escape(capital(name)) for name in story.players)
    b, a = map(_escape, initials(story.players))
    rows = [
        f'<font point-size="16"><b>{_escape(f"{answer}. {words.headline(story)}")}</b></font>',
        f'<font color="{_INK["bob"]}"><b>Solid, {b}1:</b> {bob} moves, at ply 1.</font>   '
        f'<font color="{_INK["alice"]}"><b>Dashed, {a}2:</b> {alice} moves, at ply 2.</font>',
        f"Shaded: the starts. {ending}",
        *notes,
    ]
    cells = "".join(
        f'<tr><td align="left"><font point-size="11" color="{_TEXT}">{row}</font></td></tr>' for row in rows
    )
    return f'<table border="0" cellspacing="1"><tr><td> </td></tr>{cells}</table>'


def _escape(text: str) -> str:
    # Graphviz expands \N and its kin even in HTML-like labels.
    return html.escape(text.replace("\\", "\\\\"), quote=False)
