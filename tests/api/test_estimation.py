import json

import numpy as np
import pytest
from hypothesis import given, settings

import conlat
from conlat.api.enumeration import plan
from conlat.theories.classical import sampling
from tests.naive import classical as naive
from tests.strategies import contranominal, small_tables

rng = np.random.default_rng(3)


@settings(max_examples=30)
@given(small_tables())
def test_a_small_context_is_counted(table):
    estimate = conlat.estimate(table, seconds=100, target=4)
    assert estimate.is_exact
    assert estimate.low == int(estimate) == estimate.high == len(naive.concepts(table))
    misses = [
        abs(np.log(max(len(naive.concepts(table, n)), 1e-9) / 4)) for n in range(len(table) + 1)
    ]
    assert misses[estimate.min_support] == min(misses)


@pytest.mark.parametrize(
    ("table", "query"),
    [
        (rng.random((300, 60)) < 0.3, {}),
        (rng.random((3000, 900)) < 0.008, {"min_support": 2}),
        (rng.random((30, 2000)) < 0.3, {}),
        (rng.random((300, 60)) < 0.3, {"where": "(1 | 2 | 3) & (!4 | !5)"}),
        (rng.random((60, 20)) < 0.4, {"kind": "oe"}),
    ],
)
def test_sampling_is_unbiased(table, query):
    search, _ = plan(table, **query)
    passes = [sampling.sample(search, 0, seed)[0] for seed in range(60)]
    mean = np.mean([sampling.total(samples) for samples in passes])
    assert mean == pytest.approx(conlat.count(table, **query), rel=0.25)


def test_a_huge_lattice_is_sampled():
    estimate = conlat.estimate(contranominal(60), seconds=2)  # time for several passes
    assert estimate.low < 2**60 < estimate.high < 2 * estimate.low
    assert not estimate.is_exact


def test_the_suggested_support_tames_a_huge_lattice():
    table = np.random.default_rng(0).random((1000, 100)) < 0.5
    estimate = conlat.estimate(table, target=50_000, seconds=2)
    assert 10_000 < conlat.count(table, min_support=estimate.min_support) < 250_000


def test_the_command_reports_it(cli):
    out = cli("info", "examples/animals.csv", "--estimate", "--target", "5", "--format", "json").out
    facts = json.loads(out)["estimate"]
    assert facts["count"] == conlat.count("examples/animals.csv")
    assert facts["min_support"] > 0


def test_a_progress_bar_can_ask_a_search_for_its_size():
    assert plan(contranominal(40))[0].estimate() == pytest.approx(2**40, rel=0.01)
