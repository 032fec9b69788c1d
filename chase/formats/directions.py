"""The statements about direction that chase understands, in comments, columns and JSON keys.

Anything else that seems to speak of direction is refused, because ignoring it could give another graph.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from chase.errors import InputError, excerpt

Direction = Literal["forward", "backward", "both", "unstated"]

ARROWS: dict[str, Direction] = {"->": "forward", "<-": "backward", "--": "both", "<->": "both"}
# Attributes that only describe an edge, whatever their values are.
DESCRIPTIVE_ATTRIBUTES = {"", "id", "key", "index", "weight", "time", "label", "name", "note", "comment"}

# SNAP writes "# Undirected graph: NAME" or "# Directed graph (REMARK): NAME". KONECT writes "% sym WEIGHTS".
_STATING_COMMENT = re.compile(
    r"[#%/\s]+(?P<snap>directed|undirected)(?: graph(?: ?[:(](?! *(?:false|no|0)$).*)?)?\.?"
    r"|% *(?P<konect>sym|asym)(?: \w+)?"
)
# The word is not part of a file's name, as in make-directed.py.
_MENTIONS_DIRECTION = re.compile(
    r"(?<![-\w/\\])(?:(?:un|non-?)?directed|bidirectional|symmetric|two[- ]way|both (?:ways|directions))"
    r"(?![-\w]|\.\w)"
)
_WORDS: dict[str, Direction] = {"directed": "forward", "asym": "forward", "undirected": "both", "sym": "both"}

# Gephi writes `type`, the JSON Graph Format `directed`, graphology `undirected`, and vis.js `arrows`.
_STATING_ATTRIBUTES: dict[str, dict[str, Direction]] = {
    "type": {"directed": "forward", "undirected": "both"},
    "directed": {"true": "forward", "1": "forward", "false": "both", "0": "both"},
    "undirected": {"true": "both", "1": "both", "false": "forward", "0": "forward"},
    "arrows": {"to": "forward", "from": "backward", "tofrom": "both", "fromto": "both"},
}
# Gephi, graphology and the JSON Graph Format keep further attributes in an object under one of these keys.
_NESTING_KEYS = ("attributes", "data", "metadata")
# An attribute with such a name may give a direction, or may switch its edge on and off.
_SUSPICIOUS_NAME = re.compile(
    r"direct(?:ed|ion)|dir$|^arrow|^marker(?:start|end)|(?:one|two|both)ways?$|mutual|symmetric|reciprocal"
    r"|reverse|hidden|visible"
    r"|^(?:is)?(?:left|right|return|(?:in)?active|enabled|disabled|open|closed|blocked|deleted|connected"
    r"|linked|adjacent|present|exists)$"
)
_SUSPICIOUS_VALUE = re.compile(
    r".*direct(?:ed|ional)|(?:curved)?arrow|(?:one|two|both)ways?|both|mutual|reversed?|backwards?"
)


@lru_cache(maxsize=1024)
def normalise_word(text: str) -> str:
    """Return the text in lower case without spaces or punctuation, so that "From_Node" equals "fromnode"."""
    return re.sub(r"[\W_]", "", text.lower())


def from_arrowheads(at_source: bool, at_target: bool) -> Direction:
    """Return the direction of an edge that is drawn with these arrowheads. With none, it goes both ways."""
    if at_source == at_target:
        return "both"
    return "forward" if at_target else "backward"


def from_comments(comments: Mapping[int, str], name: str, first_edge_line: int) -> Direction:
    """Return the direction that a file's comments give its edges: "forward", "both" or "unstated".

    A directed graph gives "forward", and an undirected one "both".
    `comments` maps line numbers to text.

    A statement counts only above the first edge. Further down, it may be meant for some of the edges alone.
    """
    stated: Direction = "unstated"
    for line, comment in comments.items():
        if match := _STATING_COMMENT.fullmatch(" ".join(comment.lower().split())):
            direction = _WORDS[match["snap"] or match["konect"]]
            if stated not in ("unstated", direction):
                raise InputError(f"{name}:{line}: the comments say both directed and undirected; keep one")
            if stated == "unstated" and line > first_edge_line:
                raise InputError(
                    f"{name}:{line}: this comment stands below some edges; move it to the top if it is "
                    "meant for all, or write each edge as `a -> b` or `a -- b` and remove it"
                )
            stated = direction
    for line, comment in comments.items():
        if stated == "unstated" and _MENTIONS_DIRECTION.search(comment.lower()):
            raise InputError(
                f"{name}:{line}: this comment speaks of direction in a form that chase does not know; "
                "replace it with `# Directed graph` or `# Undirected graph`"
            )
    return stated


def from_attributes(attributes: Mapping[str, object], default: Direction, where: str) -> Direction:
    """Return the direction that the attributes of an edge or a graph state, or else the default.

    If neither gives a direction, an attribute that looks like one, or like a switch that turns the edge on
    and off, is refused. Otherwise such attributes are only data.
    """
    stated = set[Direction]()
    suspect = None
    for attribute, value in _flatten(attributes):
        key = normalise_word(attribute)
        if key in DESCRIPTIVE_ATTRIBUTES or value in ("", None):
            continue
        word = normalise_word(str(value))
        choices = _STATING_ATTRIBUTES.get(key, {})
        if word in choices:
            stated.add(choices[word])
        elif key in ("directed", "undirected"):
            raise InputError(f"{where}: {attribute} must be true or false, not {excerpt(str(value))}")
        elif _SUSPICIOUS_NAME.search(key) or _SUSPICIOUS_VALUE.fullmatch(word) or str(value) in ARROWS:
            suspect = f"{excerpt(attribute)} with the value {excerpt(str(value))}"
    if len(stated) > 1:
        raise InputError(f"{where}: the attributes give two different directions; keep one")
    direction = stated.pop() if stated else default
    if suspect and direction == "unstated":
        raise InputError(
            f"{where}: chase does not know what {suspect} does to the edges; if it changes nothing, rename "
            "it to note, and otherwise say `directed` with true or false in its place"
        )
    return direction


def _flatten(attributes: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Yield the name and value of each attribute, including those nested under a key such as "data"."""
    for name, value in attributes.items():
        if name in _NESTING_KEYS and isinstance(value, dict):
            yield from _flatten(value)
        else:
            yield name, value
