"""Formal concepts and covers of a boolean matrix, as frozen sets of row and column numbers."""

import numpy as np


def extent(table, attributes):
    return frozenset(np.flatnonzero(table[:, sorted(attributes)].all(axis=1)).tolist())


def intent(table, objects):
    return frozenset(np.flatnonzero(table[sorted(objects)].all(axis=0)).tolist())


def concepts(table, min_support=0):
    """The intents are the intersections of rows, the empty intersection included."""
    intents = {intent(table, [])}
    for row in range(len(table)):
        own = intent(table, [row])
        intents |= {other & own for other in intents}
    pairs = {(extent(table, shared), shared) for shared in intents}
    return {pair for pair in pairs if len(pair[0]) >= min_support}


def covers(elements, is_below=lambda lower, upper: lower[0] <= upper[0]):
    """The (lower, upper) pairs of an order that have nothing between them."""
    elements = list(elements)
    less = np.array([[a != b and is_below(a, b) for b in elements] for a in elements], float)
    less = less.reshape(len(elements), len(elements))
    return {(elements[a], elements[b]) for a, b in np.argwhere((less > 0) & (less @ less == 0))}
