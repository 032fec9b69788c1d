"""A figure as a TikZ picture, for a paper to \\input. It needs no TikZ library."""

import networkx

from chase.drawing.figure import GREY, WALL, Arrow, Disc, Figure, Phrase, Shape

_SPACING, _ROOM_FOR_A_LETTER, _LINE = 2.2, 0.15, 0.45  # cm
_HEADS = {"forward": "->", "both": "<->", "none": "-"}
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "×": r"$\times$", "…": r"\dots{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def to_tikz(figure: Figure, shape: Shape) -> str:
    spacing = _SPACING + _ROOM_FOR_A_LETTER * max(len(disc.name) for disc in figure.discs)
    points, walls = ([(x * spacing, 0 - y * spacing) for x, y in some] for some in shape)
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    for number, (disc, point) in enumerate(zip(figure.discs, points, strict=True)):
        label = r"\\".join(
            [f"{{{_escape(disc.name)}}}", *(rf"{{\scriptsize {_coloured(t)}}}" for t in disc.tags)]
        )
        graph.add_node(f"v{number}", pos=point, label=label, node_options=_disc(disc))
    for number, wall in enumerate(walls):
        graph.add_node(
            f"w{number}", pos=wall, label="", node_options=f"fill={_colour(WALL)}, minimum size=8mm"
        )

    # networkx draws one edge from a vertex to another, so moves that share one share its label.
    shared: dict[tuple[int, int], list[Arrow]] = {}
    for arrow in figure.arrows:
        shared.setdefault(arrow[:2], []).append(arrow)
    for (source, target), arrows in shared.items():
        moves = [arrow for arrow in arrows if arrow.text]
        is_bent = source != target and (target, source) in shared
        options = _arrow((moves or arrows)[0]) + ", bend left=15" * is_bent
        graph.add_edge(f"v{source}", f"v{target}", edge_options=options)
        if moves:
            label = ", ".join(_coloured(Phrase(move.text, move.colour)) for move in moves)
            graph[f"v{source}"][f"v{target}"].update(label=label, edge_label_options=r"auto, font=\small")

    left, bottom = (min(point[axis] for point in (*points, *walls)) for axis in (0, 1))
    rows = [
        rf"\textbf{{{_escape(figure.title)}}}",
        *(r" \ ".join(map(_coloured, row)) for row in figure.legend),
    ]
    for number, row in enumerate(rows):
        point = left - 0.5, bottom - 1.5 - number * _LINE
        graph.add_node(f"legend{number}", pos=point, label=row, node_options=r"anchor=west, font=\small")
    picture: str = networkx.to_latex_raw(graph, tikz_options=">=stealth")
    return picture


def _disc(disc: Disc) -> str:
    outline = (
        f"draw={_colour(disc.outline)}" + ", thick" * (disc.outline != GREY) + ", double" * disc.is_ringed
    )
    return f"circle, align=center, inner sep=2pt, minimum size=8mm, fill={_colour(disc.fill)}, {outline}"


def _arrow(arrow: Arrow) -> str:
    width = "ultra thick" if arrow.is_thick else "thick" if arrow.text else "thin"
    return f"{_HEADS[arrow.heads]}, draw={_colour(arrow.colour)}, {width}" + ", dashed" * arrow.is_dashed


def _coloured(phrase: Phrase) -> str:
    return rf"\textcolor[HTML]{{{phrase.colour[1:]}}}{{{_escape(phrase.text)}}}"


def _colour(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:]))


def _escape(text: str) -> str:
    return text.translate(_ESCAPES)
