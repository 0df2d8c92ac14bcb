import math
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.theories.measures import best, stability
from tests.naive import classical
from tests.naive import measures as naive
from tests.strategies import contranominal, small_tables, tables

ALL = ["stability", "log_stability", "delta", "separation"]


def pairs(found):
    return [(frozenset(map(int, c.extent)), frozenset(map(int, c.intent))) for c in found]


def logarithm(value):
    rest = 1 - value
    return math.log2(rest.denominator) - math.log2(rest.numerator) if rest else math.inf


def random_table(rows, columns, density):
    return np.random.default_rng(1).random((rows, columns)) < density


@given(small_tables(6))
@settings(max_examples=40)
def test_stability_counts_subsets(table):
    found = conlat.stability(table)
    expected = [naive.stability_by_subsets(table, *pair) for pair in pairs(found)]
    assert found.numbers["stability"].tolist() == expected


@given(tables, st.sampled_from([{}, {}, {"min_support": 2}, {"max_intent": 2}]))
@settings(max_examples=80)
def test_measures_are_those_of_the_whole_lattice(table, query):
    lattice = conlat.lattice(table, **query)
    found, bounded = conlat.measure(lattice, ALL), conlat.measure(lattice, ALL, method="bounds")
    truth, concepts = naive.stabilities(table), pairs(found)
    expected = {
        "stability": [float(truth[extent]) for extent, _ in concepts],
        "log_stability": [logarithm(truth[extent]) for extent, _ in concepts],
        "delta": [naive.delta(table, extent) for extent, _ in concepts],
        "separation": [naive.separation(table, *pair) for pair in concepts],
    }
    for name, values in expected.items():
        assert found.numbers[name] == pytest.approx(values, abs=1e-9)
    assert bounded.numbers["delta"].tolist() == expected["delta"]
    for name in ALL[:2]:
        assert name not in bounded.fields
        assert (bounded.numbers[f"{name}_lower"] - 1e-9 <= expected[name]).all()
        assert (bounded.numbers[f"{name}_upper"] + 1e-9 >= expected[name]).all()


def test_what_is_too_hard_is_bounded_and_named_so(caplog):
    table = random_table(24, 12, 0.7)
    exact = conlat.stability(table).numbers["stability"]
    with patch.object(stability, "EFFORTS", (200,)), patch.object(stability, "BUDGET", 3000):
        numbers = conlat.stability(table).numbers
        with pytest.raises(conlat.TooLargeError, match="would take too long"):
            conlat.stability(table, method="exact")
    is_open = np.isnan(numbers["stability"])
    assert 0 < is_open.sum() < len(exact)
    assert "stability_lower" in caplog.text
    assert numbers["stability"][~is_open] == pytest.approx(exact[~is_open])
    assert (numbers["stability_lower"] <= exact + 1e-12).all()
    assert (numbers["stability_upper"] >= exact - 1e-12).all()


def test_extreme_values_stay_precise():
    assert conlat.stability(contranominal(200), max_intent=0)[0].stability == 2.0**-200
    top = conlat.measure(np.eye(3000, dtype=bool), ALL[:2], max_intent=0)[0]
    assert top.stability == 1
    assert top.log_stability_lower <= 3000 - math.log2(3001) <= top.log_stability_upper


@given(
    tables,
    st.integers(1, 12),
    st.sampled_from(["stability", "delta", "separation", "support"]),
    st.sampled_from([{}, {"min_support": 3}, {"min_intent": 2, "max_intent": 4}, {"where": "!0"}]),
    st.sampled_from([(300, 300), (1, 300), (1, 0)]),
)
@settings(max_examples=120)
def test_best_concepts_lead_the_full_ranking(table, k, by, query, route):
    query = query if table.shape[1] else {}
    with patch.multiple(best, FEW_STRONG=route[0], PLAIN_PER_STRONG=route[1]):
        found = conlat.best_concepts(table, k, by=by, **query)
    name = "log_stability" if by == "stability" else by

    def keys(result):
        scores = np.nan_to_num(result.numbers[name].astype(float), posinf=-1).round(7)
        return list(zip(scores.tolist(), result.supports.tolist(), strict=True))

    everything = conlat.measure(table, ALL, **query)
    expected = sorted(keys(everything), reverse=True)[:k]
    assert [score for score, _ in keys(found)] == [score for score, _ in expected]
    assert by == "stability" or keys(found) == expected
    assert keys(conlat.best_concepts(everything, k, by=by)) == keys(found)
    concepts = pairs(found)
    assert len(set(concepts) & set(pairs(everything))) == len(found)
    assert {(concepts[a], concepts[b]) for a, b in found.covers} == classical.covers(concepts)


def test_best_concepts_of_a_lattice_too_large_to_list():
    table = np.vstack([contranominal(60), np.tile(np.arange(60) < 3, (9, 1))])
    assert (
        conlat.best_concepts(np.vstack([table, table[:, ::-1][60:]]), 1, by="delta")[0].delta == 10
    )


def test_the_most_stable_concepts_of_retail(shared):
    retail = conlat.read(shared / "data/fimi/retail.dat")
    found = conlat.best_concepts(retail, 20)
    # No concept is more stable, logarithmically, than its support.
    iceberg = conlat.measure(retail, "log_stability", min_support=int(found[-1].log_stability))
    leaders = iceberg[np.argsort(-iceberg.numbers["log_stability"])[:20]]
    assert found.values("intent") == leaders.values("intent")


@given(tables)
@settings(max_examples=50)
def test_aoc_poset(table):
    poset = conlat.aoc_poset(table)
    extents = {classical.extent(table, [m]) for m in range(table.shape[1])}
    extents |= {classical.extent(table, classical.intent(table, [g])) for g in range(len(table))}
    concepts = pairs(poset)
    assert len(concepts) == len(extents)
    assert set(concepts) == {(extent, classical.intent(table, extent)) for extent in extents}
    assert poset.supports.tolist() == [len(extent) for extent, _ in concepts]
    assert {(concepts[a], concepts[b]) for a, b in poset.covers} == classical.covers(concepts)


@given(tables)
@settings(max_examples=50)
def test_factors_are_those_of_grecond(table):
    table = table[:130, :40]
    factors = conlat.factorize(table)
    found = [(*pair, factor.gain) for pair, factor in zip(pairs(factors), factors, strict=True)]
    assert found == naive.grecond(table)
    product = factors.object_factors.to_numpy() @ factors.factor_attributes.to_numpy()
    assert (product == table).all()


def test_factors_stop_where_asked():
    table = random_table(30, 12, 0.4)
    curve = conlat.factorize(table).coverage
    assert conlat.factorize(table, 3).coverage.tolist() == curve[:3].tolist()
    assert len(conlat.factorize(table, coverage=0.8)) == (curve < 0.8).sum() + 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: conlat.measure(t, "stabilty"), "did you mean 'stability'"),
        (lambda t: conlat.stability(t, method="bound"), "did you mean 'bounds'"),
        (lambda t: conlat.stability(t, kind="oe"), "formal concepts"),
        (lambda t: conlat.stability(conlat.fuzzy.lattice(t * 1.0)), "formal concepts"),
        (lambda t: conlat.stability(conlat.lattice(t), min_support=2), "already found"),
        (lambda t: conlat.best_concepts(t, 0), "k must be"),
        (lambda t: conlat.best_concepts(t, limit=3), "no limit"),
        (lambda t: conlat.best_concepts(t, min_suport=3), "min_support"),
        (lambda t: conlat.factorize(t, coverage=90), "share from 0 to 1"),
        (lambda t: conlat.is_modular(t, min_support=1), "only a lattice"),
    ],
)
def test_errors(call, message):
    with pytest.raises(conlat.ConlatError, match=message):
        call(contranominal(3))
