"""Modal and three-way concepts and decision rules, from the operators and not from transforms.

An extent or an intent is a tuple of frozen sets: one, or (positive, negative).
"""

from itertools import combinations

import numpy as np

from tests.naive.classical import extent, intent

KINDS = ["formal", "property", "object", "oe", "ae", "aep", "oeo"]


def subsets(size):
    return [frozenset(some) for k in range(size + 1) for some in combinations(range(size), k)]


def possible(table, objects):
    """The columns that some of the rows have."""
    return frozenset(np.flatnonzero(table[sorted(objects)].any(axis=0)).tolist())


def necessary(table, attributes):
    """The rows all of whose columns are among these."""
    rows = enumerate(table)
    return frozenset(x for x, row in rows if set(np.flatnonzero(row).tolist()) <= attributes)


def concepts(table, kind):
    if kind in ("object", "oe", "oeo"):
        dual = {"object": "property", "oe": "ae", "oeo": "aep"}[kind]
        return {(b, a) for a, b in concepts(table.T, dual)}
    tables = [table, ~table] if kind in ("ae", "aep") else [table]
    down, up, combine = (
        (extent, intent, frozenset.intersection)
        if kind in ("formal", "ae")
        else (necessary, possible, frozenset.union)
    )
    pairs = ((tuple(down(it, b) for it in tables), b) for b in subsets(table.shape[1]))
    return {(a, (b,)) for a, b in pairs if combine(*map(up, tables, a)) == b}


def within(small, large):
    return all(map(frozenset.issubset, small, large))


def size(side):
    return sum(map(len, side))


def extents(table, kind):
    return {a for a, _ in concepts(table, kind)}


def is_consistent(conditions, decisions, kind):
    return extents(decisions, kind) <= extents(conditions, kind)


def is_weakly_consistent(conditions, decisions, kind):
    known = extents(conditions, kind)
    return all(any(within(x, y) for x in known) for y in extents(decisions, kind))


def rules(conditions, decisions, kind):
    """Each rule as (condition concept, decision concept)."""
    left, right = (
        [c for c in concepts(table, kind) if 0 < size(c[0]) < len(c[0]) * len(table)]
        for table in (conditions, decisions)
    )
    return {(c, d) for c in left for d in right if within(c[0], d[0])}


def non_redundant(every):
    return {
        (c, d)
        for c, d in every
        if not any((e, f) != (c, d) and within(c[0], e[0]) and within(f[0], d[0]) for e, f in every)
    }


def closure(target, known, kind):
    """The nearest known extent: around the target, or within it where extents are unions."""
    if kind in ("object", "oeo"):
        return max((x for x in known if within(x, target)), key=size)
    return min((x for x in known if within(target, x)), key=size)


def reducts(conditions, decisions, kind):
    targets = list(extents(decisions, kind))

    def closures(columns):
        known = extents(conditions[:, sorted(columns)], kind)
        return [closure(target, known, kind) for target in targets]

    whole = closures(range(conditions.shape[1]))
    enough = [some for some in subsets(conditions.shape[1]) if closures(some) == whole]
    return {some for some in enough if not any(other < some for other in enough)}
