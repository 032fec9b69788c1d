"""Call Graphviz, which is installed with the optional `draw` extra."""

from importlib.util import find_spec

from chase.errors import InputError


def is_installed() -> bool:
    return find_spec("pygraphviz") is not None


def require(action: str, alternative: str = "") -> None:
    """Raise InputError if Graphviz is missing, saying that ``action`` needs it and how to install it.

    ``alternative`` is appended to the message.
    """
    if not is_installed():
        raise InputError(
            f"{action} needs the draw extra; in the checkout, run: "
            f"python -m pip install -e '.[draw]'{alternative}"
        )


def render(dot: str, format: str) -> bytes:
    """Return the image that Graphviz makes of a DOT text, as "svg", "png" or "pdf"."""
    import pygraphviz

    graph = pygraphviz.AGraph(string=dot)
    if format == "png":
        graph.graph_attr["dpi"] = 144
    image: bytes = graph.draw(format=format, prog=graph.graph_attr.get("layout") or "dot")
    return image


def lay_out(size: int, links: list[tuple[int, int]], seed: int) -> list[tuple[float, float]]:
    """Return a point for each of the vertices 0 to size - 1, from neato's layout with this random seed."""
    import pygraphviz

    graph = pygraphviz.AGraph(overlap="vpsc", sep="+8", start=seed)
    graph.add_nodes_from(range(size), shape="circle", label="", width=0.5)
    graph.add_edges_from(links)
    graph.layout("neato")
    points = []
    for vertex in range(size):
        x, y = graph.get_node(vertex).attr["pos"].split(",")
        points.append((float(x), -float(y)))  # In Graphviz, y grows upwards.
    return points
