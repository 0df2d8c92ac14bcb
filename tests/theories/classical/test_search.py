from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.theories.classical import covers, problem, walker
from tests.naive import classical as naive
from tests.strategies import contranominal, tables

supports = st.sampled_from([0, 0, 1, 2, 3, 5, 20])


def pairs(found):
    """List a result's concepts in brute force's form; names are row and column numbers."""
    return [(frozenset(map(int, c.extent)), frozenset(map(int, c.intent))) for c in found]


@settings(max_examples=300)
@given(tables, supports, st.booleans())
def test_concepts_and_covers_equal_brute_force(table, min_support, transposed):
    with patch.object(problem, "suits_objects", return_value=transposed):
        lattice = conlat.lattice(table, min_support=min_support)
        total = conlat.count(table, min_support=min_support)
    expected, found = naive.concepts(table, min_support), pairs(lattice)
    assert total == len(found) == len(expected)
    assert set(found) == expected
    assert lattice.supports.tolist() == [len(extent) for extent, _ in found]
    edges = [(found[lower], found[upper]) for lower, upper in lattice.covers]
    assert len(edges) == len(set(edges))
    assert set(edges) == naive.covers(expected)


@given(tables, supports, st.sampled_from([1, 50, 2000]), st.integers(1, 4))
def test_order_is_the_same_however_the_work_is_split(table, min_support, budget, workers):
    whole = conlat.lattice(table, min_support=min_support, workers=1)
    with patch.object(walker, "BUDGET", budget + 8), patch.object(covers, "BUDGET", budget):
        split = conlat.lattice(table, min_support=min_support, workers=workers)
        batches = list(conlat.stream(table, min_support=min_support, workers=workers))
    assert pairs(split) == pairs(whole) == [pair for batch in batches for pair in pairs(batch)]
    assert np.array_equal(split.covers, whole.covers)


@given(tables, st.integers(0, 40))
def test_a_limited_lattice_is_a_prefix_with_its_own_covers(table, limit):
    everything, lattice = pairs(conlat.concepts(table)), conlat.lattice(table, limit=limit)
    found = pairs(lattice)
    assert found == everything[:limit]
    assert lattice.complete == (limit >= len(everything))
    assert {(found[lower], found[upper]) for lower, upper in lattice.covers} == naive.covers(found)


def test_a_high_support_prunes_at_once():
    assert conlat.count(contranominal(30), min_support=29) == 31


def test_a_support_that_nothing_reaches():
    table = {"g": ["a"], "h": ["b"], "i": []}
    assert [concept.support for concept in conlat.concepts(table, min_support=2)] == [3]
    assert len(conlat.lattice(table, min_support=4)) == 0
    assert conlat.count(table, min_support=10**30) == 0


def test_a_stored_concept_of_128_attributes_is_small():
    found = conlat.concepts(np.random.default_rng(0).random((100, 128)) < 0.2)
    assert found.nbytes <= 32 * len(found)


@pytest.mark.parametrize(
    ("name", "min_support", "expected"),
    [
        ("mushroom", 0, 238_710),
        ("random-1000x100", 0, 1_097_636),
        ("adult", 0, 1_719_642),
        ("bms1", 0, 1_427_218),
        ("retail", 1, 2_183_308),
        ("retail", 2, 2_109_006),
        ("T10I4D100K", 2, 2_270_196),
        ("chess", 1350, 1_015_772),
        ("chess", 800, 10_800_368),
        ("connect", 6000, 10_193_931),
    ],
)
def test_published_counts(shared, name, min_support, expected):
    assert conlat.count(shared / f"data/fimi/{name}.dat", min_support=min_support) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tictactoe", (59_505, 316_945)),
        ("mushroom", (238_710, 1_370_991)),
        ("random-1000x100", (1_097_636, 5_907_399)),
        ("ads", (9_192, 27_471)),
        ("msweb", (129_009, 588_933)),
    ],
)
def test_published_covers(shared, name, expected):
    lattice = conlat.lattice(shared / f"data/fimi/{name}.dat")
    assert (len(lattice), len(lattice.covers)) == expected


@pytest.mark.parametrize("min_support", [0, 2, 40])
@pytest.mark.parametrize("extra", [0, 3, 6])
def test_long_ordinal_rows_that_merge(extra, min_support):
    rng = np.random.default_rng(extra)
    ordinal = np.tri(600, dtype=bool)[np.r_[:600, rng.integers(600, size=100)]]
    table = np.hstack([ordinal, rng.random((700, extra)) < np.linspace(0.003, 0.7, extra)])
    # Every extent is an intersection of columns, and the ordinal ones form a chain.
    columns = [frozenset(np.flatnonzero(column).tolist()) for column in table.T]
    extents = set(columns[:600])
    for column in columns[600:]:
        extents |= {extent & column for extent in extents}
    wanted = [tuple(sorted(extent)) for extent in extents if len(extent) >= min_support]
    found = conlat.concepts(table, min_support=min_support)
    assert sorted(map(tuple, found.side("extent"))) == sorted(wanted)
    assert found.supports.tolist() == found.side("extent").sizes.tolist()
    assert found.side("intent") == found.context.rows.intersections(found.side("extent"))
