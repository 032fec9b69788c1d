"""Track which cubes of a search are unfinished, and release the graphs that it finds in a fixed order.

Of several renamings of a graph, --all prints the first. So that this is the same one however the search was
split and whichever worker finishes first, a graph is held until every cube before its own is finished.
Cubes go in descending order, and the graphs of one cube by Candidate.sort_key. For two graphs with equally
many edges, which all renamings have, those orders agree.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from chase.finding.cubes import WHOLE_SEARCH, Candidate, Cube


class SearchProgress:
    """The state of one pass over the graphs of one size."""

    def __init__(self, keeps_order: bool) -> None:
        """Start with the whole search unfinished. Without ``keeps_order``, no graph is held back."""
        self.share_done = 0.0  # from 0 to 1. The parts of a cube count as equal.
        self._keeps_order = keeps_order
        self._share_left = {WHOLE_SEARCH: 1.0}  # for each unfinished cube
        self._held: defaultdict[Cube, deque[Candidate]] = defaultdict(deque)

    def unfinished_cubes(self) -> list[Cube]:
        """Return the parts (cubes) of the search that are still to be done, earliest first."""
        return sorted(self._share_left, reverse=True)

    def count_candidate(self, cube: Cube, candidates_left: int) -> None:
        """Advance the progress by one solved graph of a cube. ``candidates_left`` includes that graph."""
        share = self._share_left[cube] / candidates_left
        self._share_left[cube] -= share
        self.share_done += share

    def finish(self, cube: Cube, parts: Sequence[Cube]) -> None:
        """Mark one part (cube) of the search as done or, if it was split, replace it by its parts."""
        share = self._share_left.pop(cube)
        if parts:
            self._share_left.update(dict.fromkeys(parts, share / len(parts)))
        else:
            self.share_done += share

    def add_matches(self, cube: Cube, matches: Sequence[Candidate]) -> None:
        """Store the graphs that were found in one part (cube) of the search, until they can be output."""
        if matches:
            self._held[cube].extend(matches)

    def take_ready(self) -> Iterator[Candidate]:
        """Yield and remove the stored graphs that can be output, because all earlier work is finished."""
        if self._keeps_order:
            return self._take_through(max(self._share_left, default=WHOLE_SEARCH))
        return self.take_all()

    def take_all(self) -> Iterator[Candidate]:
        """Yield and remove every stored graph, even if earlier parts of the search are unfinished."""
        return self._take_through(WHOLE_SEARCH)

    def _take_through(self, last_cube: Cube) -> Iterator[Candidate]:
        """Yield and remove the stored graphs, in order, from each part of the search up to ``last_cube``.

        The graphs of ``last_cube`` itself are included.
        """
        for cube in sorted((cube for cube in self._held if cube >= last_cube), reverse=True):
            graphs = self._held[cube]
            while graphs:
                # A graph is removed only after it was used, so that Ctrl-C in between cannot lose it.
                yield graphs[0]
                graphs.popleft()
            del self._held[cube]
