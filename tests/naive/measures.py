"""Measures, properties of orders and GreConD, from their definitions."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np

from tests.naive import classical


def stability_by_subsets(table, extent, intent):
    subsets = [c for size in range(len(extent) + 1) for c in combinations(extent, size)]
    return Fraction(sum(classical.intent(table, c) == intent for c in subsets), len(subsets))


def stabilities(table):
    """Each subset of an extent generates that concept or exactly one below it."""
    generators = {}
    for extent, _ in sorted(classical.concepts(table), key=lambda pair: len(pair[0])):
        below = sum(count for other, count in generators.items() if other < extent)
        generators[extent] = 2 ** len(extent) - below
    return {extent: Fraction(count, 2 ** len(extent)) for extent, count in generators.items()}


def delta(table, extent):
    lacking = (~table[sorted(extent)]).sum(axis=0)
    return int(min(lacking[lacking > 0], default=len(extent)))


def separation(table, extent, intent):
    is_near = np.zeros_like(table)
    is_near[sorted(extent)] = is_near[:, sorted(intent)] = True
    return len(extent) * len(intent) / max((table & is_near).sum(), 1)


def grecond(table):
    left, factors = table.copy(), []
    while left.any():
        intent, gain = frozenset(), 0
        while True:
            extents = [classical.extent(table, intent | {j}) for j in range(table.shape[1])]
            options = [(extent, classical.intent(table, extent)) for extent in extents]
            gains = [left[np.ix_(sorted(a), sorted(b))].sum() for a, b in options]
            if max(gains) <= gain:
                break
            gain, (extent, intent) = max(gains), options[np.argmax(gains)]
        left[np.ix_(sorted(extent), sorted(intent))] = False
        factors.append((extent, intent, gain))
    return factors


def join(at_most, elements):
    """The least upper bound in the order of a boolean matrix, or None."""
    bounds = np.flatnonzero(at_most[list(elements)].all(axis=0))
    return next((int(x) for x in bounds if at_most[x, bounds].all()), None)


def join_irreducibles(at_most):
    below = [set(np.flatnonzero(at_most[:, x])) - {x} for x in range(len(at_most))]
    return [x for x in range(len(at_most)) if join(at_most, below[x]) != x]


def laws(at_most):
    """Whether it is modular and whether distributive; None if it is no lattice."""
    nodes = range(len(at_most))
    up = {pair: join(at_most, pair) for pair in product(nodes, nodes)}
    down = {pair: join(at_most.T, pair) for pair in up}
    if not up or None in [*up.values(), *down.values()]:
        return None
    triples = list(product(nodes, repeat=3))
    return (
        all(up[a, down[c, b]] == down[up[a, c], b] for a, b, c in triples if at_most[a, b]),
        all(down[a, up[b, c]] == up[down[a, b], down[a, c]] for a, b, c in triples),
    )
