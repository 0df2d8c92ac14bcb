"""Fuzzy concepts from their definition, on grades 0 to `top`."""

from itertools import product

import numpy as np


def conjunction(logic, top, a, b):
    if logic == "lukasiewicz":
        return max(a + b - top, 0)
    return min(a, b) if logic == "godel" or a + b > top else 0


class Theory:
    """A table of grades with a logic and a hedge. The residuum comes from adjointness."""

    def __init__(self, grades, levels, logic="lukasiewicz", hedge="none"):
        self.grades, self.top, self.hedge = np.asarray(grades, int), levels - 1, hedge
        chain = range(levels)
        products = np.array([[conjunction(logic, self.top, a, c) for c in chain] for a in chain])
        self.residuum = (products[:, None, :] <= np.arange(levels)[:, None]).sum(axis=2) - 1

    def _derive(self, members, table, side):
        members = np.array(members, int)
        if self.hedge in (side, "both"):
            members = np.where(members == self.top, self.top, 0)
        return tuple(self.residuum[members, table].min(axis=1, initial=self.top).tolist())

    def up(self, extent):
        return self._derive(extent, self.grades.T, "objects")

    def down(self, intent):
        return self._derive(intent, self.grades, "attributes")

    def concepts(self):
        """Try every fuzzy set on the shorter side; return the (extent, intent) fixed points."""
        objects, attributes = self.grades.shape
        sets = product(range(self.top + 1), repeat=min(objects, attributes))
        if attributes <= objects:
            return {(extent, it) for it in sets if self.up(extent := self.down(it)) == it}
        return {(it, intent) for it in sets if self.down(intent := self.up(it)) == it}

    def lower_covers(self, intent):
        """Without hedges: the least closures of an intent with one attribute raised by a grade."""
        raised = (
            (*intent[:at], grade + 1, *intent[at + 1 :])
            for at, grade in enumerate(intent)
            if grade < self.top
        )
        closed = np.array(sorted({self.up(self.down(each)) for each in raised}))
        return {tuple(row.tolist()) for row in closed if (closed <= row).all(axis=1).sum() == 1}


def covers(concepts):
    """Return the (lower, upper) pairs with no concept between them."""
    listed = sorted(concepts)
    extents = np.array([extent for extent, _ in listed])
    below = np.array([(extent <= extents).all(axis=1) for extent in extents], np.float32)
    below = below.reshape(len(listed), len(listed)) - np.eye(len(listed), dtype=np.float32)
    return {(listed[i], listed[j]) for i, j in np.argwhere((below > 0) & (below @ below == 0))}


def depths(concepts, edges):
    """Give the top depth 1, and any other concept 1 more than its shallowest upper cover."""
    uppers = {concept: [] for concept in concepts}
    for lower, upper in edges:
        uppers[lower].append(upper)
    found = {}
    for concept in sorted(concepts, key=lambda concept: -sum(concept[0])):
        found[concept] = 1 + min((found[upper] for upper in uppers[concept]), default=0)
    return found
