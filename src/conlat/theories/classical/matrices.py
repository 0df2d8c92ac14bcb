"""Greatest full matrices, and the way to concepts through them (Guo and Song 2015)."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from conlat.core.context import Context


class FullMatrix(NamedTuple):
    """A block of crosses. It is a concept exactly when neither side can grow."""

    objects: tuple[str, ...]
    attributes: tuple[str, ...]
    object_rank: int
    attribute_rank: int
    is_concept: bool

    @property
    def transposed(self) -> "FullMatrix":
        return FullMatrix(
            self.attributes, self.objects, self.attribute_rank, self.object_rank, self.is_concept
        )


def greatest_attribute_matrices(context: Context) -> Iterator[FullMatrix]:
    """Yield each (A, A') with neither side empty, by the size of A, then in the table's order."""
    for rank in count(1):
        is_last = True
        for objects, attributes in _extended(context, [], np.arange(context.shape[1]), rank):
            is_last, is_concept = False, len(context.common_objects(attributes)) == rank
            names = context.objects.pick(objects), context.attributes.pick(attributes)
            yield FullMatrix(*names, rank, len(attributes), is_concept)
        if is_last:
            return


def _extended(
    context: Context, objects: list[int], attributes: np.ndarray, rank: int
) -> Iterator[tuple[list[int], np.ndarray]]:
    if len(objects) == rank:
        yield objects, attributes
        return
    sharing = np.unique(context.columns.take(attributes).items)
    for other in sharing[sharing > max(objects, default=-1)].tolist():
        shared = np.intersect1d(attributes, context.rows[other], assume_unique=True)
        yield from _extended(context, [*objects, other], shared, rank)
