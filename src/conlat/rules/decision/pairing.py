"""Carries the concepts of one half of a decision context over to the other half.

Everything here is formal: both halves are transformed already.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from conlat.core.context import Context
from conlat.core.families import as_vectors
from conlat.core.index import equal_classes
from conlat.core.sets import Lists
from conlat.kernels.rules.decisions import count_shared
from conlat.kernels.simd import LANES
from conlat.runtime.job import Job, Step, Task
from conlat.runtime.spans import spans_by_cost
from conlat.theories.classical.concepts import FormalConcepts

_WORK_PER_STEP = 1 << 21
_SHUFFLE = 0x2545F4914F6CDD1D
"""Odd, so multiplying by it keeps keys distinct."""


class Pairing:
    """Two contexts over the same rows, `own` and `other`, in which equal rows count once.

    The *partner* of a concept of `own` is the least concept of `other` around its extent.
    """

    def __init__(self, own: Context, other: Context, objects: int) -> None:
        """Rows past the first `objects` are the negative ones of a paired extent."""
        self.own, self.other = own, other
        own_class, other_class = (equal_classes(it.rows)[1] for it in (own, other))
        # Rows in no pattern refute a decision early, even if the table is sorted by class.
        keys = (own_class.astype(np.int64) << 32 | other_class) * _SHUFFLE
        _, firsts, classes = np.unique(keys, return_index=True, return_inverse=True)
        # One sum then gives both supports.
        self._weights = np.bincount(classes[:objects], minlength=len(firsts))
        self._weights += np.bincount(classes[objects:], minlength=len(firsts)) << 32
        self._other_rows = other.rows.take(firsts)
        self.own_columns = own.rows.take(firsts).transpose()
        self.other_columns = self._other_rows.transpose()
        self.top_size = int(np.count_nonzero(self.other_columns.sizes == len(firsts)))
        """The size of the least intent of `other`, whose extent is everything."""

    def extents(self, intents: Lists) -> Lists:
        return self.own_columns.intersections(intents)

    def partners(self, extents: Lists) -> Lists:
        """Return the intents of the partners."""
        return self._other_rows.intersections(extents)

    def other_extents(self, intents: Lists) -> Lists:
        return self.other_columns.intersections(intents)

    def supports(self, extents: Lists) -> np.ndarray:
        """Count the (positive, negative) rows of each extent."""
        both = extents.sums(self._weights)
        return np.column_stack([both & 0xFFFFFFFF, both >> 32])

    def spans(self, supports: np.ndarray, extra: int = 0) -> Iterator[slice]:
        """Cut concepts into runs of a step's work; each costs `extra` beyond its partner."""
        rows, widths = len(self._weights), self.own.shape[1] + self.other.shape[1]
        costs = np.minimum(supports, rows) + (rows // 16 + min(widths, 256) + extra)
        return (slice(*span) for span in spans_by_cost(costs, _WORK_PER_STEP))


class PartnerSizes:
    """Finds just the sizes of the partners' intents, which is quick even for large extents."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing, own, other = pairing, pairing.own_columns, pairing.other_columns
        self.large = max(len(pairing.own.objects) // 256, 4)
        """From this support on, extents are bits. Their columns are frequent, and so few."""
        self._words = LANES * (own.width // (64 * LANES) + 1)
        is_frequent = pairing.own.columns.sizes >= self.large
        self._places = np.cumsum(is_frequent, dtype=np.int32) - 1
        self._columns = as_vectors(own.take(np.flatnonzero(is_frequent)), self._words)
        proper = other.take(np.flatnonzero(other.sizes < other.width))
        self._lacking = as_vectors(proper.complement(), self._words)

    def of(self, found: FormalConcepts) -> np.ndarray:
        intents, is_large = found.side("intent"), found.supports >= self.large
        small, large = (intents.take(np.flatnonzero(mask)) for mask in (~is_large, is_large))
        sizes, shared = np.empty(len(intents), np.int32), np.empty(len(large), np.int32)
        alive = np.empty(len(self._lacking) // self._words, np.int64)
        items = self._places[large.items]
        count_shared(large.starts, items, self._columns, self._lacking, self._words, alive, shared)
        sizes[is_large] = shared + self.pairing.top_size
        sizes[~is_large] = self.pairing.partners(self.pairing.extents(small)).sizes
        return sizes


class Sizing(Job):
    """Finds `PartnerSizes` for many concepts."""

    noun = "concepts compared"

    def __init__(self, pairing: Pairing, found: FormalConcepts) -> None:
        self._sizes, self._found, self.total = PartnerSizes(pairing), found, len(found)

    def start(self) -> Sequence[Task]:
        costs = np.minimum(self._found.supports, self._sizes.large)
        return [(span.start, span.stop) for span in self._sizes.pairing.spans(costs)]

    def run(self, task: Task, workspace: None, keep: bool) -> Step:
        sizes = self._sizes.of(self._found.take(slice(*task)))
        return Step(len(sizes), (sizes,))
