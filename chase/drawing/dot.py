"""Write a figure in Graphviz's DOT language."""

import html

from chase.drawing.figure import GREY, TEXT, WALL, Arrow, Disc, Figure, Phrase, Point, Shape

_SPACING, _SPACING_PER_LETTER = 1.5, 0.09  # inches
_SHORT_LABEL = 3  # An arrow label of this many letters fits in the usual spacing.
_DEFAULTS = [
    'graph [rankdir=LR, nodesep=0.35, ranksep=0.35, pad=0.3, fontname="Helvetica", bgcolor=white]',
    f'node [width=0.55, height=0.55, margin=0.03, fontname="Helvetica", fontcolor="{TEXT}"]',
    f'edge [color="{GREY}", arrowsize=0.7, fontname="Helvetica", fontsize=12]',
]


def to_dot(figure: Figure, shape: Shape | None) -> str:
    """Return the figure as text in Graphviz's DOT language.

    A shape pins each vertex to a point; without one, Graphviz puts them in layers.
    """
    statements = list(_DEFAULTS)
    pins = [""] * len(figure.discs)
    if shape:
        spacing = _spacing(figure)
        pins = [_pin(point, spacing) for point in shape.points]
        # neato can bend arrows round vertices, or separate the arrows that share their ends, but not both.
        distinct_ends = {frozenset((arrow.source, arrow.target)) for arrow in figure.arrows}
        splines = "true" if len(distinct_ends) == len(figure.arrows) else "false"
        statements.append(f'graph [layout=neato, splines={splines}, esep="+6", nodesep=0.45]')
        for number, wall in enumerate(shape.walls):
            pin = _pin(wall, spacing)
            statements.append(f'w{number} [label="", shape=box, style=filled, color="{WALL}"{pin}]')
    if figure.title:
        statements.append(f"graph [labelloc=b, label=<{_legend_table(figure)}>]")
    for number, disc in enumerate(figure.discs):
        statements.append(f"v{number} [{_disc_attributes(disc)}{pins[number]}]")
    for arrow in figure.arrows:
        attributes = _arrow_attributes(arrow, is_pinned=shape is not None)
        statements.append(f"v{arrow.source} -> v{arrow.target} [{attributes}]")
    return "\n  ".join(["digraph chase {", *statements]) + "\n}\n"


def _spacing(figure: Figure) -> float:
    """Return the inches between the closest two vertices, with room for long names and arrow labels."""
    longest_name = max(len(disc.name) for disc in figure.discs)
    longest_label = max((len(arrow.text) for arrow in figure.arrows), default=0)
    extra_letters = longest_name + max(longest_label - _SHORT_LABEL, 0)
    return _SPACING + _SPACING_PER_LETTER * extra_letters


def _pin(point: Point, spacing: float) -> str:
    """Return the attribute that fixes a node at a point, with a leading comma. In DOT, y grows upwards."""
    x, y = point
    return f', pos="{x * spacing:.2f},{0 - y * spacing:.2f}!"'  # Subtracting from 0 avoids "-0.00".


def _disc_attributes(disc: Disc) -> str:
    """Return the DOT attributes that give a vertex its text, colours and outline."""
    rows = [f"<b>{_escape(disc.name)}</b>", *(_font(tag, size=10) for tag in disc.tags)]
    attributes = (
        f'label=<{"<br/>".join(rows)}>, style=filled, fillcolor="{disc.fill}", color="{disc.outline}"'
    )
    if disc.outline != GREY:
        attributes += ", penwidth=2"
    if disc.is_ringed:
        attributes += ", peripheries=2"
    return attributes


def _arrow_attributes(arrow: Arrow, is_pinned: bool) -> str:
    """Return the DOT attributes that give an edge its arrowheads, or a move its label and line style."""
    if not arrow.text:
        return f"dir={arrow.heads}"
    text = f" <b>{_escape(arrow.text)}</b> "
    if is_pinned:  # neato leaves no room for a label, so it needs a background in case it lies on a line.
        text = f'<table border="0" cellpadding="0" bgcolor="white"><tr><td>{text}</td></tr></table>'
    style = "dashed" if arrow.is_dashed else "solid"
    size = "penwidth=3.6, arrowsize=0.6" if arrow.is_thick else "penwidth=1.7, arrowsize=0.8"
    return f'label=<{text}>, color="{arrow.colour}", fontcolor="{arrow.colour}", style={style}, {size}'


def _legend_table(figure: Figure) -> str:
    """Return the title and the legend as a table in Graphviz's HTML-like markup."""
    rows = [f'<font point-size="16" color="{TEXT}"><b>{_escape(figure.title)}</b></font>']
    rows += ["   ".join(_font(phrase, size=11) for phrase in row) for row in figure.legend]
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in rows)
    return f'<table border="0" cellspacing="1"><tr><td> </td></tr>{cells}</table>'


def _font(phrase: Phrase, size: int) -> str:
    """Return a phrase as a <font> element of this size in points."""
    return f'<font point-size="{size}" color="{phrase.colour}">{_escape(phrase.text)}</font>'


def _escape(text: str) -> str:
    """Escape plain text for an HTML-like label, in which Graphviz still expands sequences such as \\N."""
    return html.escape(text.replace("\\", "\\\\"), quote=False)
