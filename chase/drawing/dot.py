"""A figure as Graphviz's DOT."""

import html

from chase.drawing.figure import GREY, TEXT, WALL, Arrow, Disc, Figure, Point, Shape

_SPACING, _ROOM_FOR_A_LETTER = 1.5, 0.09  # inches
_DEFAULTS = [
    'graph [rankdir=LR, nodesep=0.35, ranksep=0.35, pad=0.3, fontname="Helvetica", bgcolor=white]',
    f'node [width=0.55, height=0.55, margin=0.03, fontname="Helvetica", fontcolor="{TEXT}"]',
    f'edge [color="{GREY}", arrowsize=0.7, fontname="Helvetica", fontsize=12]',
]


def to_dot(figure: Figure, shape: Shape | None) -> str:
    """Without a shape the vertices stand in layers, which suits a directed board."""
    statements = list(_DEFAULTS)
    places = [""] * len(figure.discs)
    if shape:
        spacing = _SPACING + _ROOM_FOR_A_LETTER * max(len(disc.name) for disc in figure.discs)
        places = [_pinned(point, spacing) for point in shape.points]
        # neato bends arrows round vertices, or keeps those that share their ends apart, but not both.
        is_single = len({frozenset(arrow[:2]) for arrow in figure.arrows}) == len(figure.arrows)
        statements.append(f'graph [layout=neato, splines={str(is_single).lower()}, esep="+6", nodesep=0.45]')
        statements += [
            f'w{n} [label="", shape=box, style=filled, color="{WALL}"{_pinned(wall, spacing)}]'
            for n, wall in enumerate(shape.walls)
        ]
    if figure.title:
        statements.append(f"graph [labelloc=b, label=<{_legend(figure)}>]")
    statements += [f"v{n} [{_disc(disc)}{places[n]}]" for n, disc in enumerate(figure.discs)]
    statements += [
        f"v{arrow.source} -> v{arrow.target} [{_arrow(arrow, bool(shape))}]" for arrow in figure.arrows
    ]
    return "\n  ".join(["digraph chase {", *statements]) + "\n}\n"


def _pinned(point: Point, spacing: float) -> str:
    return f', pos="{point[0] * spacing:.2f},{0 - point[1] * spacing:.2f}!"'


def _disc(disc: Disc) -> str:
    rows = [f"<b>{_escape(disc.name)}</b>"]
    rows += [f'<font point-size="10" color="{colour}">{_escape(text)}</font>' for text, colour in disc.tags]
    outline = f'color="{disc.outline}"' + ", penwidth=2" * (disc.outline != GREY)
    ring = ", peripheries=2" * disc.is_ringed
    return f'label=<{"<br/>".join(rows)}>, style=filled, fillcolor="{disc.fill}", {outline}{ring}'


def _arrow(arrow: Arrow, is_pinned: bool) -> str:
    if not arrow.text:
        return f"dir={arrow.heads}"
    text = f" <b>{_escape(arrow.text)}</b> "
    if is_pinned:  # neato leaves a label no room, so it may lie on a line.
        text = f'<table border="0" cellpadding="0" bgcolor="white"><tr><td>{text}</td></tr></table>'
    return (
        f'label=<{text}>, color="{arrow.colour}", fontcolor="{arrow.colour}", '
        + f"style={'dashed' if arrow.is_dashed else 'solid'}, "
        + ("penwidth=3.6, arrowsize=0.6" if arrow.is_thick else "penwidth=1.7, arrowsize=0.8")
    )


def _legend(figure: Figure) -> str:
    rows = [f'<font point-size="16" color="{TEXT}"><b>{_escape(figure.title)}</b></font>']
    rows += [
        "   ".join(f'<font point-size="11" color="{colour}">{_escape(text)}</font>' for text, colour in row)
        for row in figure.legend
    ]
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in rows)
    return f'<table border="0" cellspacing="1"><tr><td> </td></tr>{cells}</table>'


def _escape(text: str) -> str:
    # Graphviz expands \N and its kin even in HTML-like labels.
    return html.escape(text.replace("\\", "\\\\"), quote=False)
