"""A wide context is searched by its objects, as a step costs about the square of the attributes."""

import numpy as np

from conlat.runtime.job import Chunk
from conlat.theories.fuzzy.concepts import FuzzyConcepts
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.search import GradeSearch


def is_better_mirrored(context: FuzzyContext, min_support: int) -> bool:
    """Tell whether to search the transpose. That search cannot prune by support."""
    objects, attributes = context.shape
    return min_support == 0 and attributes > max(2 * objects, 16)


def mirrored(context: FuzzyContext, keys: np.ndarray) -> FuzzyConcepts:
    """Return the concepts whose keys were found in the transpose."""
    found = FuzzyConcepts(context, keys, np.empty(len(keys)), field="extent")
    for batch in found.batches():
        found.supports[batch] = found.grades("extent", batch).sum(axis=1) / (context.levels - 1)
    return found


class MirroredSearch(GradeSearch):
    """Finds all the concepts of a context in its transpose, each after all those below it."""

    def __init__(self, context: FuzzyContext) -> None:
        super().__init__(context.T)
        self._original = context

    def wrap(self, chunk: Chunk) -> FuzzyConcepts:
        return mirrored(self._original, super().wrap(chunk).keys)
