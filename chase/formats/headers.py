"""The headers that chase knows for an edge list."""

from collections.abc import Sequence

from chase.formats.directions import DESCRIPTIVE_ATTRIBUTES, normalise_word

# Each is a pair of headings for the two ends of an edge.
_HEADINGS = [
    ("src", "dst"), ("src", "dest"), ("source", "destination"), ("origin", "destination"),
    ("fromnode", "tonode"), ("fromnodeid", "tonodeid"), ("fromid", "toid"), ("sourceid", "targetid"),
    ("sourcenode", "targetnode"), ("startnode", "endnode"), ("startid", "endid"), ("id1", "id2"), ("u", "v"),
    ("parent", "child"), ("tail", "head"), ("node1", "node2"), ("vertex1", "vertex2"), ("nodea", "nodeb"),
    ("sender", "receiver"), ("caller", "callee"), ("protein1", "protein2"),
]  # fmt: skip
# These may as well head times or measurements, so they count only side by side, after one column at most.
_LEADING_HEADINGS = [("from", "to"), ("i", "j"), ("row", "col"), ("var1", "var2"), ("v1", "v2"), ("x1", "x2")]
# People also give these names to vertices.
_NAME_SERIES = [
    {"u", "v", "w"}, {"i", "j", "k"}, {"v1", "v2", "v3"}, {"x1", "x2", "x3"}, {"id1", "id2", "id3"},
    {"node1", "node2", "node3"}, {"vertex1", "vertex2", "vertex3"}, {"protein1", "protein2", "protein3"},
    {"var1", "var2", "var3"}, {"nodea", "nodeb", "nodec"}, {"start", "end"}, {"head", "tail"},
]  # fmt: skip


def end_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Return the indices of an edge list's source and target columns, judging by the header row.

    Return None unless the header names exactly one such pair.
    """
    words = list(map(normalise_word, header))
    if words.count("source") == words.count("target") == 1:
        return words.index("source"), words.index("target")
    others = [word for word in words if word not in DESCRIPTIVE_ATTRIBUTES]
    # These two are often times, so they count only if no two other columns could be the ends.
    if others[:2] == ["start", "end"] and len(others) <= 3:
        return words.index("start"), words.index("end")
    pairs = [pair for pair in _HEADINGS if set(pair) <= set(words)]
    pairs += [pair for pair in _LEADING_HEADINGS if set(pair) in (set(others[:2]), set(others[1:3]))]
    if len(pairs) != 1:
        return None
    source, target = map(words.index, pairs[0])
    # An arc runs from its tail to its head, but a knowledge graph lists the head first and starts there.
    if words[source] == "tail" and target < source:
        return None
    return source, target


def describes_edges(header: Sequence[str]) -> bool:
    """Return whether a heading such as weight or time shows that each row is an edge."""
    return not DESCRIPTIVE_ATTRIBUTES.isdisjoint(map(normalise_word, header))


def similar_vertex_names(heading: str) -> set[str]:
    """Return the names whose use as vertices shows that this heading is a vertex too, as v3 does for v1."""
    return next((series for series in _NAME_SERIES if normalise_word(heading) in series), set())


def is_default_header(headings: Sequence[str]) -> bool:
    """Return whether these are the headings that pandas (0, 1) or R (V1, V2 or X1, X2) make up."""
    numbers = range(len(headings))
    defaults = [f"{n}" for n in numbers], [f"V{n + 1}" for n in numbers], [f"X{n + 1}" for n in numbers]
    return len(headings) > 1 and list(headings) in defaults
