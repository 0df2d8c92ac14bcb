"""The covers that a mixed formula adds, where it leaves out concepts between two that it keeps.

Let V cover U, and let V's cube require R. The closure of U and R lies between them and is in that
cube, so it is V or U. If it is U, all between them are in the cube, and the cover is an ordinary
one. So the lower covers of U are the greatest among its ordinary ones and its *jumps* into cubes.
"""

from collections.abc import Sequence

import numpy as np

from conlat.core.order import undominated
from conlat.core.sets import Lists, distinct
from conlat.kernels.covers import Table
from conlat.theories.classical.concepts import FormalConcepts

_ROWS_PER_TASK = 1 << 23


class Jumps:
    """Finds those covers, given each cube's required and forbidden attributes."""

    def __init__(
        self, found: FormalConcepts, table: Table, cubes: Sequence[tuple[np.ndarray, np.ndarray]]
    ) -> None:
        self._found, self._weights, codes = found, table.weights, found.coding.codes
        self._rows = Lists(table.starts, table.items, found.coding.width)
        self._columns = Lists(table.column_starts, table.column_rows, len(table.weights))
        self._cubes = [(np.unique(codes[need]), codes[ban]) for need, ban in cubes if len(need)]
        cost = (len(self._cubes) + 1) * (int(found.supports.mean()) + 256)
        self.span = _ROWS_PER_TASK // cost + 1
        """The concepts for one task."""

    def covers(self, first: int, stop: int, ordinary: np.ndarray) -> np.ndarray:
        """Return the further (lower, upper) covers below some concepts, given the ordinary ones."""
        coded = self._found.coded
        uppers, lowers = coded.lists(slice(first, stop)), coded.lists(ordinary[:, 0])
        jumps = [ordinary[:0]]
        for required, forbidden in self._cubes:
            score = np.zeros(uppers.width + 1, np.int64)
            score[forbidden], score[required] = 1 << 32, 1
            may_jump = uppers.sums(score) < len(required)
            may_jump[ordinary[lowers.sums(score) >= len(required), 1] - first] = False
            jumps.append(self._closures(first + np.flatnonzero(may_jump), required))
        found = distinct(np.concatenate(jumps).view(np.int64).ravel()).view(np.int32).reshape(-1, 2)
        edges = np.concatenate([found, ordinary[np.isin(ordinary[:, 1], found[:, 1])]])
        return found[undominated(coded, edges[:, 1], edges[:, 0], len(found), smallest=True)]

    def _closures(self, uppers: np.ndarray, required: np.ndarray) -> np.ndarray:
        """Close some intents with more attributes; return an edge to each result that is kept."""
        found = self._found
        own = found.coded.lists(uppers)
        places = np.repeat(own.starts[1:], len(required))
        items = np.insert(own.items, places, np.tile(required, len(uppers)))
        wanted = Lists.from_sizes(own.sizes + len(required), items, own.width)
        extents = self._columns.intersections(wanted)
        frequent = np.flatnonzero(extents.sums(self._weights) >= max(found.min_support, 1))
        lowers = found.lookup.find(self._rows.intersections(extents.take(frequent)))
        edges = np.column_stack([lowers, uppers[frequent]]).astype(np.int32)
        return edges[lowers >= 0]
