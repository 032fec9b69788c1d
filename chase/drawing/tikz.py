"""Write a figure as a TikZ picture, for a paper to \\input. The picture needs no TikZ library."""

import re
from statistics import fmean

import networkx

from chase.drawing.figure import GREY, WALL, Arrow, Disc, Figure, Phrase, Shape

_SPACING, _SPACING_PER_LETTER = 2.2, 0.15  # cm
_HEADS = {"forward": "->", "both": "<->", "none": "-"}
_MAX_LETTERS_IN_CIRCLE = 8  # A circle around a longer text would be very tall, so that gets a box.
_LIGATURE = re.compile(r"([-,])(?=\1)")  # TeX would set -- as a dash, and ,, as a quotation mark.
_END = r"\end{tikzpicture}"

_SPECIAL_CHARACTERS = {mark: f"\\{mark}" for mark in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # TeX would curl these quotes, and join !` into one mark. Only its typewriter font has a straight ".
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    '"': r"\texttt{\char34}",
    "×": r"$\times$",
    "…": r"\dots{}",
}
# pdflatex has no Greek letters in text, so they are set as mathematics.
# TeX has no command for a letter that looks like a Latin one.
_GREEK_COMMANDS = (
    r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho "
    r"\varsigma \sigma \tau \upsilon \varphi \chi \psi \omega \epsilon \vartheta \phi "
    r"\mathrm{A} \mathrm{B} \Gamma \Delta \mathrm{E} \mathrm{Z} \mathrm{H} \Theta \mathrm{I} \mathrm{K} "
    r"\Lambda \mathrm{M} \mathrm{N} \Xi \mathrm{O} \Pi \mathrm{P} \Sigma \mathrm{T} \Upsilon \Phi "
    r"\mathrm{X} \Psi \Omega"
)
_GREEK_LETTERS = "αβγδεζηθικλμνξοπρςστυφχψωϵϑϕΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
_ESCAPES = str.maketrans(
    _SPECIAL_CHARACTERS
    | {
        letter: f"${command}$"
        for letter, command in zip(_GREEK_LETTERS, _GREEK_COMMANDS.split(), strict=True)
    }
)


def to_tikz(figure: Figure, shape: Shape) -> str:
    """Return the figure as TikZ source, headed by a comment that lists the LaTeX packages it needs."""
    board: str = networkx.to_latex_raw(_board_graph(figure, shape), tikz_options=">=stealth")
    # The legend goes inside the picture, which networkx has already closed.
    unclosed_board = board.rstrip().removesuffix(_END).rstrip()
    picture = f"{unclosed_board}\n{_legend(figure)}\n  {_END}\n"
    return _requirements(picture) + picture


def _requirements(picture: str) -> str:
    """Return the comment that says what a document needs in order to compile this picture."""
    comment = "% This picture needs \\usepackage{tikz}.\n"
    comment += "% If it is too wide for the page, wrap it in \\resizebox{\\linewidth}{!}{...}.\n"
    characters = sorted({character for character in picture if not character.isascii()})
    if characters:
        comment += (
            f"% It has characters outside ASCII: {' '.join(characters)}\n"
            "% pdflatex can set most accented Latin letters, given \\usepackage[T1]{fontenc}. For others,\n"
            "% use lualatex or xelatex, with \\usepackage{fontspec} and a \\setmainfont that has them.\n"
        )
    return comment


def _board_graph(figure: Figure, shape: Shape) -> "networkx.DiGraph[str]":
    """Return the figure's vertices, walls and arrows as a networkx graph with TikZ drawing attributes."""
    spacing = _SPACING + _SPACING_PER_LETTER * max(map(_width, figure.discs), default=0)
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    # In TikZ, y grows upwards. Subtracting from 0 avoids "-0.0".
    for number, (disc, (x, y)) in enumerate(zip(figure.discs, shape.points, strict=True)):
        rows = [f"{{{_escape(disc.name)}}}", *(rf"{{\scriptsize {_coloured(tag)}}}" for tag in disc.tags)]
        point = x * spacing, 0 - y * spacing
        graph.add_node(f"v{number}", pos=point, label=r"\\".join(rows), node_options=_disc_options(disc))
    for number, (x, y) in enumerate(shape.walls):
        options = f"fill={_colour(WALL)}, minimum size=8mm"
        graph.add_node(f"w{number}", pos=(x * spacing, 0 - y * spacing), label="", node_options=options)

    # networkx draws only one edge from a vertex to another, so the moves along it share one label.
    arrows_by_ends: dict[tuple[int, int], list[Arrow]] = {}
    for arrow in figure.arrows:
        arrows_by_ends.setdefault((arrow.source, arrow.target), []).append(arrow)
    for (source, target), arrows in arrows_by_ends.items():
        moves = [arrow for arrow in arrows if arrow.text]
        attributes = {"edge_options": _arrow_options(moves[0] if moves else arrows[0])}
        is_bent = source != target and (target, source) in arrows_by_ends
        if is_bent:
            attributes["edge_options"] += ", bend left=15"
        if moves:
            attributes["label"] = ", ".join(_coloured(Phrase(move.text, move.colour)) for move in moves)
            side = "left" if is_bent else _outer_side(shape, source, target)
            attributes["edge_label_options"] = rf"auto={side}, font=\small"
        graph.add_edge(f"v{source}", f"v{target}", **attributes)
    return graph


def _outer_side(shape: Shape, source: int, target: int) -> str:
    """Return the side of an arrow, "left" or "right", that faces away from the middle of the board."""
    source_x, source_y = shape.points[source]
    target_x, target_y = shape.points[target]
    middle_x = fmean(x for x, _ in shape.points)
    middle_y = fmean(y for _, y in shape.points)
    cross_product = (target_x - source_x) * (middle_y - source_y) - (target_y - source_y) * (
        middle_x - source_x
    )
    is_middle_on_the_left = cross_product < 0  # In a Shape, y grows downwards.
    return "right" if is_middle_on_the_left else "left"


def _legend(figure: Figure) -> str:
    """Return the TikZ code for the heading and legend under the graph.

    They form one node, which a paper can switch off by defining \\chasenolegend.
    """
    rows = [rf"\textbf{{{_escape(figure.title)}}}"]
    rows += [r" \ ".join(map(_coloured, row)) for row in figure.legend]
    lines = [
        r"% The heading and legend. To leave them out, delete from here to \fi,",
        r"% or put \def\chasenolegend{} in the document.",
        r"\ifdefined\chasenolegend\else",
        r"  \node[anchor=north west, align=left, font=\small, yshift=-4mm]",
        r"    at (current bounding box.south west) {",
        *(rf"    {row}\\" for row in rows[:-1]),
        f"    {rows[-1]}}};",
        r"\fi",
    ]
    return "\n".join(f"      {line}" for line in lines)


def _width(disc: Disc) -> int:
    """Return roughly how wide a disc's text is, in letters of its name. The tags have smaller letters."""
    return max([len(disc.name), *(len(tag.text) * 3 // 4 for tag in disc.tags)])


def _disc_options(disc: Disc) -> str:
    """Return the TikZ options that give a vertex its shape, colours and outline."""
    outline = "circle" if _width(disc) <= _MAX_LETTERS_IN_CIRCLE else "rounded corners=3mm"
    options = f"{outline}, align=center, inner sep=2pt, minimum size=8mm"
    options += f", fill={_colour(disc.fill)}, draw={_colour(disc.outline)}"
    if disc.outline != GREY:
        options += ", thick"
    if disc.is_ringed:
        options += ", double"
    return options


def _arrow_options(arrow: Arrow) -> str:
    """Return the TikZ options that give an arrow its heads, colour and line style."""
    options = f"{_HEADS[arrow.heads]}, draw={_colour(arrow.colour)}"
    if arrow.is_thick:
        options += ", ultra thick"
    else:
        options += ", thick" if arrow.text else ", thin"
    if arrow.is_dashed:
        options += ", dashed"
    return options


def _coloured(phrase: Phrase) -> str:
    """Return a phrase as escaped LaTeX in its colour."""
    return rf"\textcolor[HTML]{{{phrase.colour[1:]}}}{{{_escape(phrase.text)}}}"


def _colour(colour: str) -> str:
    """Convert a colour from "#RRGGBB" to an expression of the xcolor package."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _escape(text: str) -> str:
    """Return LaTeX that prints this plain text."""
    return _LIGATURE.sub(r"\1{\\kern0pt}", text.translate(_ESCAPES))
