"""Triadic concepts from their definition, on a boolean array with three dimensions."""

from itertools import chain, combinations, product

import numpy as np


def subsets(size):
    return chain.from_iterable(combinations(range(size), count) for count in range(size + 1))


def derive(cube, axis, first, second):
    """The elements of an axis that hold the whole product of two sets of the other axes."""
    box = np.moveaxis(cube, axis, 0)[:, list(first)][:, :, list(second)]
    return tuple(np.flatnonzero(box.all(axis=(1, 2))).tolist())


def concepts(cube):
    """Try each pair of subsets of the two shortest axes."""
    long = int(np.argmax(cube.shape))
    short = [axis for axis in range(3) if axis != long]
    found = set()
    for pair in product(*(subsets(cube.shape[axis]) for axis in short)):
        sides = [*pair]
        sides.insert(long, derive(cube, long, *pair))
        if all(derive(cube, a, *sides[:a], *sides[a + 1 :]) == sides[a] for a in short):
            found.add(tuple(sides))
    return found
