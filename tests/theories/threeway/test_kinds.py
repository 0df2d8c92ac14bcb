import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.core.order import induced_covers
from conlat.core.records import Pair
from tests.naive import classical
from tests.naive import threeway as naive
from tests.strategies import EDGES, small_tables
from tests.theories.threeway.helpers import K1, plain

every_kind = pytest.mark.parametrize("kind", naive.KINDS[1:])


def is_below(lower, upper):
    return naive.within(lower[0], upper[0])


def check(lattice, expected):
    found = plain(lattice)
    assert len(found) == len(expected)
    assert set(found) == expected
    assert lattice.supports.tolist() == [naive.size(extent) for extent, _ in found]
    covers = [(found[lower], found[upper]) for lower, upper in lattice.covers]
    assert len(covers) == len(set(covers))
    assert set(covers) == classical.covers(expected, is_below)


@pytest.mark.parametrize(
    ("kind", "concepts", "covers"),
    [
        ("property", 8, 12),
        ("object", 8, 12),
        ("oe", 14, 25),
        ("ae", 22, 41),
        ("aep", 22, 41),
        ("oeo", 14, 25),
    ],
)
def test_known_sizes(kind, concepts, covers):
    lattice = conlat.lattice(K1, kind=kind)
    assert (len(lattice), len(lattice.covers)) == (concepts, covers)
    assert conlat.count(K1, kind=kind.upper()) == concepts
    assert [c for batch in conlat.stream(K1, kind=kind) for c in batch] == list(lattice)


@every_kind
@settings(max_examples=40)
@given(small_tables(most=6), st.data())
def test_lattice_equals_brute_force(kind, table, data):
    lattice = conlat.lattice(table, kind=kind)
    check(lattice, naive.concepts(table, kind))
    assert sorted(induced_covers(lattice).tolist()) == sorted(lattice.covers.tolist())
    found = plain(lattice)
    a, b = (data.draw(st.integers(0, len(found) - 1)) for _ in range(2))
    above = [c for c in found if is_below(found[a], c) and is_below(found[b], c)]
    below = [c for c in found if is_below(c, found[a]) and is_below(c, found[b])]
    assert found[lattice.join(a, b)] == min(above, key=lambda c: naive.size(c[0]))
    assert found[lattice.meet(a, b)] == max(below, key=lambda c: naive.size(c[0]))
    assert lattice.bottom <= lattice[a] <= lattice.top
    assert lattice.find(objects=lattice[a].extent) == lattice[a]
    assert lattice.find(attributes=lattice[a].intent) == lattice[a]


@every_kind
@pytest.mark.parametrize("long", EDGES[:7])
def test_long_tables(kind, long):
    table = np.random.default_rng(long).random((long, 5)) < 0.3
    table = table.T if kind in ("object", "oe", "oeo") else table
    check(conlat.lattice(table, kind=kind), naive.concepts(table, kind))


@every_kind
@settings(max_examples=60)
@given(small_tables(most=6, least=2), st.data())
def test_queries_speak_of_the_kinds_own_sides(kind, table, data):
    least, most = st.just(0) | st.integers(0, 13), st.none() | st.integers(0, 13)
    low, high, short, long = (data.draw(bound) for bound in (least, most, least, most))
    formulas = {
        None: lambda intent: True,
        "0": lambda intent: 0 in intent[0],
        "!0 & 1": lambda intent: 0 not in intent[0] and 1 in intent[0],
        "0 | !1": lambda intent: 0 in intent[0] or 1 not in intent[0],
    }
    if kind in ("oe", "oeo"):
        formulas["no:0 | !no:1 & 0"] = lambda it: 0 in it[1] or (1 not in it[1] and 0 in it[0])
    where = data.draw(st.sampled_from(list(formulas)))
    expected = {
        (extent, intent)
        for extent, intent in naive.concepts(table, kind)
        if low <= naive.size(extent) <= (99 if high is None else high)
        and short <= naive.size(intent) <= (99 if long is None else long)
        and formulas[where](intent)
    }
    query = {"min_support": low, "max_support": high, "min_intent": short, "max_intent": long}
    check(conlat.lattice(table, kind=kind, where=where, **query), expected)
    assert conlat.count(table, kind=kind, where=where, **query) == len(expected)


@every_kind
def test_a_fraction_is_of_the_objects(kind):
    by_share = conlat.concepts(K1, kind=kind, min_support=0.5, max_support=0.8)
    assert list(by_share) == list(conlat.concepts(K1, kind=kind, min_support=2, max_support=3))


@every_kind
@pytest.mark.parametrize("query", [{}, {"where": "a | !c", "min_support": 0.5}, {"limit": 3}])
def test_saved_lattice(kind, query, tmp_path):
    lattice = conlat.lattice(K1, kind=kind, **query)
    conlat.write(lattice, tmp_path / "saved.conlat")
    again = conlat.read(tmp_path / "saved.conlat")
    assert (list(again), again.kind, again.context) == (list(lattice), kind, K1)
    assert again.covers.tolist() == lattice.covers.tolist()
    assert again.concepts.query == lattice.concepts.query
    assert again.complete == lattice.complete == ("limit" not in query)
    assert again.join(0, 1) == lattice.join(0, 1)


def test_a_saved_negative_formula_still_guides_updates(tmp_path):
    query = {"kind": "oe", "where": "no:a & e"}
    conlat.write(conlat.lattice(K1, **query), tmp_path / "saved.conlat")
    grown = conlat.add_objects(conlat.read(tmp_path / "saved.conlat"), {"u5": ["e"]})
    assert plain(grown) == plain(conlat.lattice(grown.context, **query))
    assert ("u3", "u4", "u5") in grown.values("extent")


def test_command_line(cli, tmp_path):
    path = tmp_path / "k.dat"
    path.write_text("1 2\n2 3\n")
    assert cli("concepts", path, "--kind", "oe", "--count").out == "4\n"
    document = json.loads(cli("lattice", path, "--kind", "oe", "--format", "json").out)
    assert {"positive": ["1", "2"], "negative": ["3"]} in [
        c["intent"] for c in document["concepts"]
    ]
    assert len(document["covers"]) == 4
    assert "did you mean 'property'" in cli("concepts", path, "--kind", "propery").err


def test_pairs_are_refused_where_the_side_is_plain():
    with pytest.raises(conlat.ConlatError, match="plain set of attributes"):
        conlat.concepts(K1, kind="aep").find(attributes=Pair(("a",), ("b",)))
    with pytest.raises(conlat.ConlatError, match="no:a"):
        conlat.count(K1, kind="aep", where="no:a")
