"""Chains, derivations, cuts and membership functions."""

import logging
import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import conlat
from conlat import ConlatError, fuzzy
from conlat.theories.fuzzy.chain import HEDGES, LOGICS
from tests.naive.fuzzy import Theory

SKY = {"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}}


@pytest.mark.parametrize(
    ("row", "levels"),
    [([0, 1], 2), ([0.5], 3), ([0.33, 0.67], 4), ([0.333333333333333, 0.5], 7), ([0.13, 0.5], 9),
     ([0.2, 0.6], 6), ([0.1, 0.3], 11), ([0.05], 21), ([0.33, 0.1], 101), ([7 / 255], 256),
     (np.float32([0.07, 0.13]), 101), ([], 2)],
)  # fmt: skip
def test_the_shortest_chain_is_taken_and_reported(row, levels, caplog):
    with caplog.at_level(logging.INFO, "conlat"):
        context = fuzzy.Context([row])
    assert context.levels == levels
    assert f"L{levels}" in caplog.text
    assert f"L{levels}" in repr(context)


def test_tolerance_narrows_past_l13():
    assert fuzzy.Context([[0.087]], levels=13).grades.tolist() == [[1]]
    assert fuzzy.Context([[0.0769231]], levels=14).grades.tolist() == [[1]]
    with pytest.raises(ConlatError, match="not on L14"):
        fuzzy.Context([[0.077]], levels=14)


def test_rounding_takes_ties_upward():
    context = fuzzy.Context([[0.04, 0.05, 0.15, 0.35, 0.99]], levels=11, round=True)
    assert context.grades.tolist() == [[0, 1, 2, 4, 10]]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"g": {"a": 1.5}}, {}, r"row 'g', column 'a' is 1.5, but a degree lies in \[0, 1\]"),
        ([[0, -0.001]], {"levels": 3, "round": True}, "column '1' is -0.001"),
        ([[math.inf]], {}, "is inf"),
        ([[0, None]], {}, "row '0', column '1' is empty"),
        (np.ma.masked_array([[0.0, 1]], [[0, 1]]), {}, "column '1' is empty"),
        (pd.DataFrame({"a": [1, None]}, ["g", "h"]), {}, "row 'h', column 'a' is empty"),
        ([[0.5, 0.25]], {"levels": 3}, "column '1' is 0.25, which is not on L3.*levels=5"),
        ([[0.5, 0.1, 0.54321]], {}, "column '2' is 0.54321, and no chain"),
        ([[0.5, "high"]], {}, "is 'high'; give a number"),
        ([[0.5], [0, 1]], {}, "differ in length"),
        ({"g": ["a"]}, {}, "attribute: degree"),
        ("table.csv", {}, "conlat.fuzzy.read"),
        ([[1]], {"logic": "product"}, "product logic leaves a finite chain"),
        ([[1]], {"logic": "lukasiewitz"}, "did you mean 'lukasiewicz'"),
        ([[1]], {"hedge": "object"}, "did you mean 'objects'"),
        ([[1]], {"levels": 1}, "at least 2"),
        ([[1]], {"levels": 257}, "at most 256"),
        ([[1]], {"round": True}, "give levels"),
        ([[1]], {"objects": ["g", "h"]}, "1 object, but 2 names"),
    ],
)
def test_bad_tables_are_refused(table, options, message):
    with pytest.raises(ConlatError, match=message):
        fuzzy.Context(table, **options)


def test_bad_requests_are_refused():
    sky = fuzzy.Context(SKY)
    for call, message in [
        (lambda: sky.extent({"smal": 1}), "did you mean 'small'"),
        (lambda: sky.extent({"small": 0.3}), "degree of 'small' is 0.3"),
        (lambda: sky.intent({"Mars": "half"}), "give a number"),
        (lambda: sky.cut(2), "alpha"),
        (lambda: fuzzy.count(sky, level=5), "did you mean 'levels'"),
        (lambda: fuzzy.lattice(sky, max_depth=0), "max_depth"),
    ]:
        with pytest.raises(ConlatError, match=message):
            call()


def test_every_kind_of_table_gives_the_same_context():
    sky = fuzzy.Context(SKY)
    rows, names = sky.to_numpy(), (sky.objects, sky.attributes)
    listed = [(name, *pair) for name, owned in SKY.items() for pair in owned.items()]
    assert sky == fuzzy.Context(rows.tolist(), *names)
    assert sky == fuzzy.Context(sparse.csr_array(rows), *names)
    assert sky == fuzzy.Context(pd.DataFrame(rows, *map(list, names)))
    assert sky == fuzzy.Context(pl.DataFrame({"id": list(SKY), "small": [1, 0], "far": [0.5, 1.0]}))
    assert sky == fuzzy.Context(pd.DataFrame(listed, columns=["planet", "trait", "degree"]))
    assert sky == fuzzy.Context(conlat.to_frame(sky)) == sky.T.T
    assert sky.to_dict() == SKY
    assert fuzzy.Context(sky.cut(1)).cut(1) == sky.cut(1)
    assert sky.using(logic="Gödel") == fuzzy.Context(SKY, logic="godel") != sky


@given(
    st.integers(0, 2**32), st.sampled_from([2, 3, 6, 101, 256]), st.sampled_from([0, 3, 64, 65]),
    st.sampled_from(list(LOGICS)), st.sampled_from(HEDGES),
)  # fmt: skip
def test_derivations_follow_the_definition(seed, levels, objects, logic, hedge):
    rng, top = np.random.default_rng(seed), levels - 1
    grades, extent, intent = (
        np.minimum(rng.integers(levels + top // 2, size=size), top)
        for size in ((objects, 4), objects, 4)
    )
    context = fuzzy.Context(grades / top, levels=levels, logic=logic, hedge=hedge)
    theory = Theory(grades, levels, logic, hedge)

    def named(row):
        return {str(at): grade / top for at, grade in enumerate(row) if grade}

    assert context.intent(named(extent)) == context.T.extent(named(extent))
    assert context.intent(named(extent)) == named(theory.up(extent))
    assert context.extent(named(intent)) == named(theory.down(intent))
    assert context.closure(named(intent)) == named(theory.up(theory.down(intent)))


def test_names_alone_have_degree_one():
    sky = fuzzy.Context(SKY)
    assert sky.intent(["Mars"]) == sky.intent("Mars") == SKY["Mars"]


@pytest.mark.parametrize(
    ("alpha", "crosses"), [(0, 4), (0.001, 3), (0.33, 3), (0.5, 2), (0.67, 2), (0.7, 1), (1, 1)]
)
def test_cuts(alpha, crosses):
    assert fuzzy.Context([[0, 1 / 3, 2 / 3, 1]]).cut(alpha).crosses == crosses


def test_membership_functions():
    x = [-1, 0, 1, 2, 3, 4, 5]
    assert fuzzy.triangular(0, 2, 4)(x).tolist() == [0, 0, 0.5, 1, 0.5, 0, 0]
    assert fuzzy.triangular(0, 0, 2)(x).tolist() == [0, 1, 0.5, 0, 0, 0, 0]
    assert fuzzy.trapezoidal(-math.inf, 0, 2, 4)(x).tolist() == [1, 1, 1, 1, 0.5, 0, 0]
    assert fuzzy.trapezoidal(1, 1, 3, 3)(x).tolist() == [0, 0, 1, 1, 1, 0, 0]
    assert fuzzy.min_max(0, 4)(x).tolist() == [0, 0, 0.25, 0.5, 0.75, 1, 1]


def test_scaling():
    raw = pd.DataFrame({"who": ["g", "h"], "q": [2, 6], "r": [1, 3], "note": ["a", "b"]})
    context = fuzzy.scale(raw, {"q": fuzzy.likert(1, 6), "r": "likert(3, 1)", "note": None})
    assert (context.levels, context.to_dict()) == (11, {"g": {"q": 0.2, "r": 1}, "h": {"q": 1}})
    assert fuzzy.scale([[0], [3], [10]]).to_numpy().tolist() == [[0], [0.25], [1]]
    assert fuzzy.scale([[1], [2]], lambda x: 1 / x, levels=3).grades.tolist() == [[2], [1]]


@pytest.mark.parametrize(
    ("column", "membership", "message"),
    [
        ([1, 9], "likert(1, 5)", r"row 1: .*'a' is 9, which has no degree .* likert\(1, 5\)"),
        ([1, None], "min_max", "row 1: the cell in column 'a' is empty"),
        ([2, 2], "min_max", "column 'a': min_max.* no range"),
        (["1", "2", "1,250"], "min_max", "is '1,250'"),
        ([1, 2], "triangular(3, 2, 1)", "rising order"),
        ([1, 2], "triangular(1, 2)", r"write triangular\(a, b, c\)"),
        ([1, 2], fuzzy.likert, "give the two ends"),
        ([1, 2], "likert(1, five)", "must be numbers"),
        ([1, 2], "triangle(1, 2, 3)", "did you mean 'triangular'"),
        ([1, 2], lambda x: 0.5, "as many degrees"),
        ([1, 2], {"b": "min_max"}, "unknown column 'b'"),
    ],
)
def test_bad_scaling_is_refused(column, membership, message):
    with pytest.raises(ConlatError, match=message):
        fuzzy.scale(pd.DataFrame({"a": column}), membership)
