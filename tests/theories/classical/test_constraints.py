import json
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.core.order import induced_covers
from conlat.runtime.job import Controls
from conlat.theories.classical import covers, problem, walker
from tests.naive import classical as naive
from tests.strategies import contranominal, tables
from tests.theories.classical.queries import (
    K1,
    answer,
    arguments,
    assert_lattice,
    edges,
    pairs,
    queries,
)


@st.composite
def questions(draw):
    context = conlat.Context(draw(tables))
    frequent = np.argsort(-context.columns.sizes, kind="stable")
    return context, draw(queries(context.attributes.pick([*frequent[:6], *frequent[-2:]])))


@settings(max_examples=250)
@given(questions(), st.booleans(), st.sampled_from([1, 1, 20_000]))
def test_a_query_equals_filtering_the_whole_lattice(question, transposed, per_cube):
    context, query = question
    with (
        patch.object(problem, "suits_objects", return_value=transposed),
        patch.object(covers, "CONCEPTS_PER_CUBE", per_cube),
        patch.multiple(problem, LONG_ROW=0, MOST_LITERALS=150),
    ):
        lattice = conlat.lattice(context, **arguments(query))
        assert conlat.count(context, **arguments(query)) == len(lattice)
    assert_lattice(lattice, answer(context, query))


@settings(max_examples=60)
@given(questions(), st.integers(0, 12))
def test_splitting_and_limits_keep_the_order(question, limit):
    context, options = question[0], arguments(question[1])
    whole = pairs(conlat.concepts(context, workers=1, **options))
    with patch.object(walker, "BUDGET", 9), patch.object(covers, "CONCEPTS_PER_CUBE", 1):
        batches = list(conlat.stream(context, workers=3, **options))
        limited = conlat.lattice(context, limit=limit, **options)
    assert [pair for batch in batches for pair in pairs(batch)] == whole
    assert_lattice(limited, set(whole[:limit]))


@pytest.mark.parametrize(
    ("where", "concepts", "cover_count"),
    [
        (None, 9, 12),
        ("c", 6, 7),
        ("a | b", 4, 3),
        ("c & e", 4, 4),
        ("!c", 3, 2),
        ("!c | !e", 5, 4),
        ("!a & !b", 5, 5),
        ("a | !c", 6, 6),
    ],
)
def test_the_forms_of_the_paper(where, concepts, cover_count):
    lattice = conlat.lattice(K1, where=where)
    assert (len(lattice), len(lattice.covers)) == (concepts, cover_count)
    is_ordinary = set(edges(lattice)) <= set(edges(conlat.lattice(K1)))
    assert is_ordinary == (where != "a | !c")


def test_missing_ends_are_not_invented():
    either, without = conlat.lattice(K1, where="a | b"), conlat.lattice(K1, where="!c | !e")
    a, b = either.attribute_concept("a"), either.attribute_concept("b")
    assert (either.top, either.join(a, b), either.attribute_concept("c")) == (None, None, None)
    assert either.meet(a, b).extent == ("u2",)
    assert without.bottom is None
    nothing = conlat.lattice(K1, where="c & !g")
    assert (len(nothing), nothing.covers.shape, nothing.top) == (0, (0, 2), None)
    assert list(conlat.stream(K1, where="a & !a")) == []
    assert "0 concepts" in repr(nothing)


@pytest.mark.parametrize("sign", ["", "!"])
def test_a_formula_prunes_a_lattice_of_2_to_the_60(sign):
    lattice = conlat.lattice(contranominal(60), where=" & ".join(f"{sign}{i}" for i in range(50)))
    assert (len(lattice), len(lattice.covers)) == (1024, 5120)


@pytest.mark.parametrize("bound", [{"max_intent": 2}, {"min_intent": 58}, {"max_support": 2}])
def test_a_size_prunes_it_too(bound):
    assert conlat.count(contranominal(60), **bound) == 1 + 60 + 60 * 59 // 2


def test_a_wide_context_is_searched_by_objects_under_a_formula():
    table = np.random.default_rng(0).random((20, 3000)) < 0.2
    found = conlat.concepts(table, where="!1 & !2 | 3")
    assert found.coding.field == "extent"
    intents = conlat.concepts(table).side("intent").to_bool()
    assert len(found) == np.count_nonzero(~intents[:, 1] & ~intents[:, 2] | intents[:, 3])


def test_a_timeout_stops_comparing_all_pairs():
    found = conlat.concepts(contranominal(7), where="0 | !1")
    with patch("conlat.core.order._WORDS_PER_STEP", 8):
        lattice = covers.link(found, Controls(timeout=1e-9))
    assert (lattice.stopped_by, len(lattice)) == ("timeout", 5)
    assert_lattice(lattice, set(pairs(lattice)))


def test_dropping_an_attribute_is_not_forbidding_it(cli, tmp_path):
    conlat.write(K1, path := tmp_path / "k1.csv")
    dropped, forbidden = (
        {"".join(it["intent"]) for it in json.loads(outcome.out)["concepts"]}
        for flags in (["--drop", "c"], ["--where", "!c"])
        for outcome in [cli("concepts", path, *flags, "--format", "json")]
    )
    assert (len(forbidden), len(dropped)) == (3, 9)
    assert "fg" in dropped - forbidden


def test_a_limit_does_not_wait_for_countless_cubes():
    where = " & ".join(f"({i} | {i + 1})" for i in range(0, 60, 2))
    assert len(conlat.lattice(contranominal(60), where=where, limit=50)) == 50


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_support": 1.5}, "max_support must be"),
        ({"min_intent": -1}, "min_intent must be"),
        ({"max_intnet": 1}, "did you mean 'max_intent'"),
        ({"where": ["a"]}, "where takes text"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(conlat.ConlatError, match=message):
        conlat.count(K1, **options)


@given(tables, st.randoms(use_true_random=True))
def test_the_induced_order_of_any_selection(table, random):
    found = conlat.concepts(table)
    some = found[random.sample(range(len(found)), random.randint(0, min(len(found), 200)))]
    lattice = conlat.Lattice(some, induced_covers(some))
    assert sorted(edges(lattice), key=hash) == sorted(naive.covers(pairs(some)), key=hash)
