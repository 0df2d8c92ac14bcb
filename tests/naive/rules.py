"""Implications and association rules of a boolean matrix, from their definitions."""

from fractions import Fraction
from itertools import combinations

from tests.naive.classical import concepts, covers, extent, intent


def subsets(width):
    """Every set of columns, smaller ones first."""
    for size in range(width + 1):
        yield from map(frozenset, combinations(range(width), size))


def closure(table, attributes):
    return intent(table, extent(table, attributes))


def close_under(rules, attributes):
    closed = frozenset(attributes)
    while gained := {a for premise, then in rules if premise <= closed for a in then} - closed:
        closed |= gained
    return closed


def pseudo_closed(candidates, close):
    """Map each pseudo-closed set to its closure. A candidate comes after its subsets."""
    found = {}
    for candidate in candidates:
        closed = close(candidate)
        if closed != candidate and all(found[q] <= candidate for q in found if q < candidate):
            found[candidate] = closed
    return found


def with_supports(table, rules, min_support):
    rules = {(premise, conclusion, len(extent(table, premise))) for premise, conclusion in rules}
    return {rule for rule in rules if rule[2] >= min_support}


def canonical_basis(table, min_support=0):
    found = pseudo_closed(subsets(table.shape[1]), lambda some: closure(table, some))
    return with_supports(table, [(p, closed - p) for p, closed in found.items()], min_support)


def basis_by_extension(table):
    """The same for wider tables: each pseudo-intent is the closure, under the smaller ones, of an
    intent and one more attribute."""
    intents = {shared for _, shared in concepts(table)}
    pending = {frozenset()} | {b | {a} for b in intents for a in range(table.shape[1])}
    pending, rules = pending - intents, []
    for size in range(table.shape[1]):
        for candidate in [some for some in pending if len(some) == size]:
            closed = close_under(rules, candidate)
            if closed == candidate:
                rules.append((candidate, closure(table, candidate) - candidate))
            elif closed not in intents:
                pending.add(closed)
    return with_supports(table, rules, 0)


def generators(table, min_support=0):
    minimal = [
        (some, closure(table, some) - some)
        for some in subsets(table.shape[1])
        if all(closure(table, some - {a}) != closure(table, some) for a in some)
    ]
    return with_supports(table, minimal, min_support)


def proper_premises(table, min_support=0):
    rules = [
        (some, closure(table, some).difference(some, *(closure(table, some - {a}) for a in some)))
        for some in subsets(table.shape[1])
    ]
    return with_supports(table, [rule for rule in rules if rule[1]], min_support)


def confident(table, pairs, min_support, min_confidence):
    """Keep the (premise, whole set) pairs that pass both thresholds."""
    return {
        (premise, whole - premise)
        for premise, whole in pairs
        if (support := len(extent(table, whole))) >= max(min_support, 1)
        and Fraction(support, len(extent(table, premise))) >= Fraction(str(min_confidence))
    }


def non_redundant(table, min_support, min_confidence):
    """No other rule of the same support and confidence says as much from as little."""
    every = list(subsets(table.shape[1]))
    rules = confident(
        table, [(a, b) for a in every for b in every if a < b], min_support, min_confidence
    )
    size = {some: len(extent(table, some)) for some in every}
    return {
        (a, b)
        for a, b in rules
        if not any(
            c <= a and a | b <= c | d and (c, d) != (a, b)
            and (size[a], size[a | b]) == (size[c], size[c | d])
            for c, d in rules
        )
    }  # fmt: skip


def luxenburger(table, min_support, min_confidence):
    pairs = [(upper[1], lower[1]) for lower, upper in covers(concepts(table))]
    return confident(table, pairs, min_support, min_confidence)
