"""Brings a context into the form that the search needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conlat.core.context import Context
from conlat.core.families import dictionary_order
from conlat.core.index import equal_classes
from conlat.core.sets import Lists


class Prepared(NamedTuple):
    """Distinct rows in lexicographic order, over attributes numbered by falling frequency."""

    rows: Lists
    weights: np.ndarray
    codes: np.ndarray
    """Each original attribute's new number, or -1 if it is too rare."""


def distinct_rows(rows: Lists) -> tuple[Lists, np.ndarray]:
    """Merge equal rows; return them with their weights."""
    firsts, classes = equal_classes(rows)
    weights = np.bincount(classes, minlength=len(firsts)).astype(np.int32)
    return rows if len(firsts) == len(rows) else rows.take(firsts), weights


def prepare(
    rows: Lists, min_support: int = 0, *, merge_columns: bool = True, last: Sequence[int] = ()
) -> Prepared:
    """Merge equal rows and columns, drop rare columns, and sort what is left.

    The columns `last` are numbered after all others, so that they do not keep rows from merging.
    """
    rows, weights = distinct_rows(rows)
    columns = rows.transpose()
    sizes = supports = columns.sizes
    if min_support > 1 and len(weights) and weights.max() > 1:
        repeated = np.flatnonzero(weights > 1)
        heavy = rows.take(repeated)
        supports = sizes + np.bincount(
            heavy.items, (weights[repeated] - 1)[heavy.owners], rows.width
        )
    firsts = classes = np.arange(rows.width)
    if merge_columns:
        firsts, classes = equal_classes(columns)
    frequent = np.flatnonzero(supports[firsts] >= min_support)
    frequent = frequent[np.argsort(-supports[firsts[frequent]], kind="stable")]
    if len(last):
        frequent = frequent[np.argsort(np.isin(frequent, classes[list(last)]), kind="stable")]
    code_of_class = np.full(len(firsts), -1, np.int32)
    code_of_class[frequent] = np.arange(len(frequent))

    columns = columns.take(firsts[frequent])
    order = dictionary_order(columns)
    return Prepared(columns.transpose().take(order), weights[order], code_of_class[classes])


def is_better_transposed(context: Context, min_support: int) -> bool:
    """Tell whether to search by objects, as a search costs about the square of a row's length.

    That search can barely prune by support, so it must not be asked for much of it.
    """
    objects, attributes = context.shape
    if attributes <= max(2 * objects, 128):
        return False
    by_rows, by_columns = (
        np.square(side.sizes, dtype=float).sum() for side in (context.rows, context.columns)
    )
    typical_pair = objects * context.density**2
    return bool(2 * by_columns < by_rows and min_support <= max(3, 2 * typical_pair))
