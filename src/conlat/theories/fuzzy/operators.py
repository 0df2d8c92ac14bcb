"""A fuzzy context as the kernels take it, and its derivations on rows of grades."""

from functools import cached_property

import numpy as np

from conlat.core.sets import as_buffer
from conlat.kernels.fuzzy.grades import Table, derive
from conlat.kernels.simd import VECTOR_BYTES, aligned


class Operators:
    """Derives, hedges and packs fuzzy sets, each of which is a row of grades.

    A *key* is a hedged intent, packed: a word has as many grades as fit 63 bits, the first lowest.
    Keys are stored in files, so that layout is fixed.
    """

    def __init__(self, grades: np.ndarray, levels: int, logic: str, hedge: str) -> None:
        self.grades, self.top, self.logic = grades, levels - 1, logic
        self.hedges_objects = hedge in ("objects", "both")
        self.hedges_attributes = hedge in ("attributes", "both")

    def _table_of(self, grades: np.ndarray, order: np.ndarray) -> Table:
        objects, attributes = grades.shape
        height = max(-(-objects // VECTOR_BYTES), 1) * VECTOR_BYTES
        padded = aligned((attributes + 1) * height, np.uint8).reshape(-1, height)
        padded[:] = 0
        padded[0, :objects], padded[1:, :objects] = self.top, grades.T[order]
        bits = self.top.bit_length()
        word_of, place = np.divmod(order, 63 // bits)
        return Table(
            padded[1:].ravel(), padded[0], word_of, place * bits, attributes, height,
            words=int(word_of.max(initial=0)) + 1, field=(1 << bits) - 1, top=self.top,
            adds=-(self.logic == "lukasiewicz"), floors=-(self.logic == "nilpotent"),
            partial=0 if self.hedges_objects else -1,
            stride=self.top if self.hedges_attributes else 1,
        )  # fmt: skip

    @cached_property
    def table(self) -> Table:
        """The context, with its attributes in their own order."""
        return self._table_of(self.grades, np.arange(self.grades.shape[1]))

    @cached_property
    def _transposed(self) -> Table:
        return self._table_of(self.grades.T, np.arange(len(self.grades)))

    def sorted_table(self) -> Table:
        """Return the context with the commonest attributes first. Its keys are those of `table`."""
        totals = self.grades.sum(axis=0, dtype=np.int64)
        return self._table_of(self.grades, np.argsort(-totals, kind="stable"))

    def _globalized(self, sets: np.ndarray, is_hedged: bool) -> np.ndarray:
        return sets * (sets == self.top) if is_hedged else sets

    def down(self, intents: np.ndarray) -> np.ndarray:
        """Return B↓ for each row B."""
        hedged = self._globalized(intents, self.hedges_attributes)
        return _derived(self.table, hedged)[:, : len(self.grades)]

    def up(self, extents: np.ndarray) -> np.ndarray:
        """Return A↑ for each row A."""
        hedged = self._globalized(extents, self.hedges_objects)
        return _derived(self._transposed, hedged)[:, : self.grades.shape[1]]

    def pack(self, intents: np.ndarray) -> np.ndarray:
        """Hedge some intents, and return their keys."""
        table, hedged = self.table, self._globalized(intents, self.hedges_attributes)
        if not table.attributes:
            return np.zeros((len(intents), 1), np.int64)
        firsts = np.flatnonzero(table.shift_of == 0)
        return np.add.reduceat(hedged.astype(np.int64) << table.shift_of, firsts, axis=1)

    def unpack(self, keys: np.ndarray) -> np.ndarray:
        """Return the hedged intents that some keys hold."""
        table = self.table
        return (keys[:, table.word_of] >> table.shift_of & table.field).astype(np.uint8)

    def top_concept(self) -> tuple[np.ndarray, int]:
        """Return the greatest concept's key, as one row, and the sum of its extent's grades."""
        least = self.pack(self.grades.min(axis=0, initial=self.top)[None])
        return least, self.top * len(self.grades)


def _derived(table: Table, sets: np.ndarray) -> np.ndarray:
    derived = np.empty((len(sets), table.height), np.uint8)
    derive(table, len(sets), as_buffer(sets, np.uint8).ravel(), derived.ravel())
    return derived
