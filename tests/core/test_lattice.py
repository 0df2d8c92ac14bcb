import pickle
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conlat
from conlat.core import index
from conlat.core.sets import Lists
from tests.naive import classical as naive
from tests.strategies import contranominal, tables


def extent(concept):
    return None if concept is None else frozenset(map(int, concept.extent))


def extreme(extents, is_beyond):
    return next((one for one in extents if all(is_beyond(one, other) for other in extents)), None)


@given(tables, st.sampled_from([0, 0, 2]), st.randoms(use_true_random=False))
def test_navigation_follows_the_definitions(table, min_support, random):
    lattice = conlat.lattice(table, min_support=min_support)
    extents = [extent(concept) for concept in lattice]
    assert extent(lattice.top) == extreme(extents, frozenset.issuperset)
    assert extent(lattice.bottom) == extreme(extents, frozenset.issubset)
    if not extents:
        return
    a, b = (lattice[random.randrange(len(lattice))] for _ in "ab")
    x, y = extent(a), extent(b)
    assert (a <= b) == lattice.is_below(a.index, b) == (x <= y)
    assert (a > b) == (x > y)
    lower, upper = [z for z in extents if z <= x & y], [z for z in extents if z >= x | y]
    assert extent(lattice.meet(a, b)) == extreme(lower, frozenset.issuperset)
    assert extent(lattice.join(a, b)) == extreme(upper, frozenset.issubset)
    assert set(map(extent, lattice.ideal(a))) == {z for z in extents if z <= x}
    assert set(map(extent, lattice.filter(a))) == {z for z in extents if z >= x}
    edges = lattice.covers.tolist()
    assert {c.index for c in lattice.upper_covers(a)} == {u for low, u in edges if low == a.index}
    assert {c.index for c in lattice.lower_covers(a)} == {low for low, u in edges if u == a.index}

    objects, attributes = (
        random.sample(range(n), min(n, random.randrange(3))) for n in table.shape
    )
    for found, expected in [
        (lattice.find(objects=objects), naive.extent(table, naive.intent(table, objects))),
        (lattice.find(attributes=attributes), naive.extent(table, attributes)),
    ]:
        assert extent(found) == (expected if len(expected) >= min_support else None)


def test_a_shared_attribute_belongs_to_the_top():
    lattice = conlat.lattice({"g": ["x", "z"], "h": ["y", "z"]})
    assert (len(lattice), lattice.top.intent) == (4, ("z",))
    assert lattice.attribute_concept("z") == lattice.top
    assert lattice.object_concept("g").intent == ("x", "z")


@pytest.mark.parametrize("table", [np.tri(600, dtype=bool), contranominal(10)])
def test_deep_and_wide_lattices_survive_pickle(table):
    lattice = conlat.lattice(table)
    copy = pickle.loads(pickle.dumps(lattice))
    assert np.array_equal(copy.covers, lattice.covers)
    assert len(copy.ideal(copy.top)) == len(lattice)


def test_selection_and_its_errors():
    lattice = conlat.lattice(contranominal(3))
    assert [c.support for c in lattice[lattice.supports == 2]] == [2, 2, 2]
    assert list(lattice[2:4]) == [lattice[2], lattice[-5]]
    with pytest.raises(IndexError, match="no concept 8 among 8"):
        lattice[8]
    with pytest.raises(conlat.ConlatError, match="another result"):
        lattice.upper_covers(conlat.lattice({"g": ["a"]})[0])


def test_colliding_fingerprints_are_salted_anew():
    salts = index._salts
    with patch.object(index, "_salts", lambda width, seed: salts(width, seed) * (seed > 0)):
        found = index.SetIndex(Lists.of([[0], [1], [0], []], 2))
    assert found.firsts.tolist() == [0, 1, 0, 3]
    assert found.find(Lists.of([[1], [0, 1]], 2)).tolist() == [1, -1]


def test_a_concept_unpacks_as_its_sets():
    found = conlat.concepts({"g": ["x", "z"], "h": ["y", "z"]}, min_support=2)
    assert [(extent, intent) for extent, intent in found] == [(("g", "h"), ("z",))]
    assert tuple(conlat.triadic.concepts([("g", "m", "c")])[0]) == (("g",), ("m",), ("c",))
