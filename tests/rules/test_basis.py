import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.rules import premises, walker
from tests.naive import rules as naive
from tests.rules.helpers import K1, context_of, numbered, random_table, spelled, triples
from tests.strategies import contranominal, small_tables

supports = st.sampled_from([0, 0, 1, 2, 3, 9])


def test_k1_has_eight_implications():
    assert spelled(conlat.implications(K1)) == [
        ">f", "af>cg", "bf>e", "cf>g", "df>ceg", "fg>c", "acefg>b", "bcefg>a",
    ]  # fmt: skip


def test_unsupported_rules_belong_to_the_basis():
    context = context_of("g:a h:ab i:c")
    assert spelled(conlat.implications(context)) == ["b>a", "ac>b"]
    assert spelled(conlat.implications(context, min_support=1)) == ["b>a"]
    assert len(conlat.implications(context_of("1:ac 2:ce 3:ad 4:bcd 5:abe"))) == 7


@pytest.mark.parametrize(
    ("name", "size"), [("tictactoe", 9_863), ("mushroom", 2_323), ("ads", 53_942)]
)
def test_sizes_on_public_data(shared, name, size):
    assert len(conlat.implications(shared / f"data/fimi/{name}.dat")) == size


@settings(max_examples=200)
@given(small_tables(8), supports)
def test_basis_is_the_pseudo_intents(table, support):
    found = conlat.implications(table, min_support=support)
    assert triples(found) == naive.canonical_basis(table, support)


@settings(max_examples=40)
@given(small_tables(6))
def test_basis_is_sound_complete_and_minimal(table):
    rules = [rule[:2] for rule in triples(conlat.implications(table))]
    for some in naive.subsets(table.shape[1]):
        assert naive.close_under(rules, some) == naive.closure(table, some)
    for premise, conclusion in rules:
        others = [rule for rule in rules if rule[0] != premise]
        assert not conclusion <= naive.close_under(others, premise)


@pytest.mark.parametrize(
    "shape",
    [(5, 63, 0.5), (4, 64, 0.7), (6, 65, 0.3), (4, 128, 0.5), (5, 129, 0.9), (3, 200, 0.2),
     (50, 70, 0.03), (700, 9, 0.3), (65, 12, 0.7), (30, 18, 0.35)],
    ids=str,
)  # fmt: skip
def test_wide_and_tall_tables(shape):
    table = random_table(1, *shape)
    expected = naive.basis_by_extension(table)
    assert triples(conlat.implications(table)) == expected
    assert triples(conlat.implications(table, min_support=2)) == {r for r in expected if r[2] >= 2}


def test_more_attributes_than_a_mask_of_children_has_bits():
    table = random_table(6, 30, 700, 0.15)
    basis, rng = conlat.implications(table, min_support=3), np.random.default_rng(0)
    assert basis.equivalent(conlat.implications(table, min_support=3, basis="proper"))
    for index in rng.integers(len(basis), size=15).tolist():
        others = basis[np.arange(len(basis)) != index]
        assert others.closure(basis[index].premise) == basis[index].premise


@given(small_tables(7), supports, st.none() | st.integers(0, 3))
def test_generators_and_proper_premises(table, support, most):
    def short(rules):
        return {rule for rule in rules if most is None or len(rule[0]) <= most}

    options = {"min_support": support, "max_premise": most}
    found = conlat.minimal_generators(table, **options)
    assert triples(found.rules) == short(naive.generators(table, support))
    assert all(numbered(g.intent) == naive.closure(table, numbered(g.generator)) for g in found)
    proper = conlat.implications(table, basis="proper", **options)
    assert triples(proper) == short(naive.proper_premises(table, support))


@given(small_tables(6, least=1), st.sets(st.integers(0, 5)))
def test_generators_of_one_closure(table, some):
    some = {attribute % table.shape[1] for attribute in some}
    closed = naive.closure(table, some)
    expected = {rule for rule in naive.generators(table) if rule[0] | rule[1] == closed}
    assert triples(conlat.minimal_generators(table, of=some).rules) == expected


@pytest.mark.parametrize("shape", [(5, 64, 0.5), (6, 130, 0.4), (200, 70, 0.05)], ids=str)
def test_proper_premises_of_wide_tables_close_in_one_step(shape):
    table = random_table(2, *shape)
    proper = conlat.implications(table, basis="proper")
    assert proper.equivalent(conlat.implications(table))
    rules = [rule[:2] for rule in triples(proper)]
    for seed in range(20):
        some = set(np.random.default_rng(seed).integers(shape[1], size=1 + seed % 4).tolist())
        gained = [then for premise, then in rules if premise <= some]
        assert some.union(*gained) == naive.closure(table, some)


@pytest.mark.parametrize("basis", ["canonical", "proper"])
def test_pausing_and_growing_change_nothing(monkeypatch, basis):
    table = random_table(3, 40, 70, 0.12)
    expected = triples(conlat.implications(table, basis=basis))
    monkeypatch.setattr(premises, "BUDGET", 500)
    monkeypatch.setattr(walker, "BATCH", 3)
    monkeypatch.setattr(walker, "FIRST_NODES", 2)
    monkeypatch.setattr(walker, "_PIECE", 3)
    assert triples(conlat.implications(table, basis=basis, workers=2)) == expected


def test_min_support_prunes_the_search():
    assert len(conlat.implications(contranominal(40), min_support=38)) == 0


def test_limit_and_timeout_are_announced(caplog):
    cut = conlat.implications(K1, limit=3)
    assert (len(cut), cut.stopped_by) == (3, "limit")
    assert conlat.implications(K1, limit=8).complete
    assert conlat.minimal_generators(K1, limit=3).stopped_by == "limit"
    assert conlat.implications(contranominal(40), timeout=0.05).stopped_by == "timeout"
    assert "Incomplete" in caplog.text


def test_filtered_and_pickled_rules_keep_their_supports():
    basis = conlat.implications(context_of("g:a h:ab i:c"))
    assert basis.closure(["b"]) == ("a", "b")
    unsupported = pickle.loads(pickle.dumps(basis[basis.supports == 0]))
    assert [(str(rule), rule.support) for rule in unsupported] == [("{a, c} -> {b}", 0)]
    assert unsupported.closure(["b"]) == ("b",)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"basis": "canonicl"}, "did you mean 'canonical'"), ({"max_premise": 2}, "proper"),
     ({"basis": "proper", "max_premise": -1}, "max_premise"),
     ({"min_support": 1.5}, "min_support")],
)  # fmt: skip
def test_bad_options(options, message):
    with pytest.raises(conlat.ConlatError, match=message):
        conlat.implications(K1, **options)


@pytest.mark.parametrize("theory", [conlat, conlat.fuzzy])
@pytest.mark.parametrize("basis", ["canonical", "proper"])
def test_the_walk_stays_on_one_thread(theory, basis, monkeypatch, caplog):
    monkeypatch.setattr(premises, "BUDGET", 500)
    table = np.random.default_rng(0).random((30, 14)) < 0.4
    alone = theory.implications(table, basis=basis, workers=1)
    offered = theory.implications(table, basis=basis, workers=4, cluster=object())
    assert list(offered) == list(alone)
    assert "on one thread" in caplog.text
