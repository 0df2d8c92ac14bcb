import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.rules import planning
from conlat.rules.associations import Measurer
from tests.naive import rules as naive
from tests.rules.helpers import K1, numbered, random_table, spelled, triples
from tests.strategies import contranominal, small_tables


def measured(table, rules):
    """Check each rule's numbers, and return the rules' sides."""
    for rule in rules:
        premise, conclusion = numbered(rule.premise), numbered(rule.conclusion)
        left, right, both = (
            len(naive.extent(table, some)) for some in (premise, conclusion, premise | conclusion)
        )
        assert (rule.support, rule.confidence) == (both, both / left)
        assert rule.lift == pytest.approx(both * len(table) / (left * right))
    return {rule[:2] for rule in triples(rules)}


@settings(max_examples=80)
@given(
    small_tables(5), st.integers(0, 3), st.sampled_from([0, 0.5, 0.6, 0.75, 1]),
    st.none() | st.integers(0, 2),
)  # fmt: skip
def test_both_bases_meet_their_definitions(table, support, confidence, most):
    for basis, oracle in ("non-redundant", naive.non_redundant), ("luxenburger", naive.luxenburger):
        rules = conlat.association_rules(
            table, min_support=support, min_confidence=confidence, basis=basis, max_premise=most
        )
        expected = oracle(table, support, confidence)
        assert measured(table, rules) == {r for r in expected if most is None or len(r[0]) <= most}


@settings(max_examples=40)
@given(small_tables(6), st.integers(0, 2), st.sampled_from([0, 0.6, 1]), st.randoms())
def test_some_concepts_have_just_their_own_rules(table, support, confidence, random):
    found = conlat.concepts(table)
    some = found[np.array([random.random() < 0.4 for _ in found], bool)]
    intents = {frozenset(numbered(concept.intent)) for concept in some}
    for basis, oracle in ("non-redundant", naive.non_redundant), ("luxenburger", naive.luxenburger):
        rules = conlat.association_rules(
            some, min_support=support, min_confidence=confidence, basis=basis
        )
        expected = oracle(table, support, confidence)
        assert measured(table, rules) == {r for r in expected if r[0] | r[1] in intents}


@pytest.mark.parametrize("shape", [(600, 7, 0.5), (5, 140, 0.1), (70, 66, 0.04)], ids=str)
def test_every_route_gives_the_same_rules(monkeypatch, shape):
    table, options = random_table(5, *shape), {"min_confidence": 0.2, "max_premise": 2}
    whole = conlat.association_rules(table, **options)
    expected = measured(table, whole)
    assert len(expected) > 100
    prepare = Measurer.__init__

    def with_tiny_batches(self, *arguments):
        prepare(self, *arguments)
        self.batch = 2

    monkeypatch.setattr(Measurer, "__init__", with_tiny_batches)
    assert spelled(conlat.association_rules(table, workers=2, **options)) == spelled(whole)
    monkeypatch.setattr(planning, "CONCEPTS_PER_SEARCH", 0)
    assert measured(table, conlat.association_rules(table, **options)) == expected


@pytest.mark.parametrize("basis", ["non-redundant", "luxenburger"])
def test_a_rule_at_exactly_the_threshold_is_kept(basis):
    context = conlat.Context([[1, 1]] * 99 + [[1, 0], [0, 0]], attributes="ab")
    rules = conlat.association_rules(context, min_confidence=0.99, basis=basis)
    assert rules[spelled(rules).index("a>b")].confidence == 0.99
    assert "a>b" not in spelled(
        conlat.association_rules(context, min_confidence=0.991, basis=basis)
    )


def test_short_premises_spare_a_lattice_that_could_never_be_built():
    table = np.pad(contranominal(40), (0, 1))
    table[40, 40] = True
    rules = conlat.association_rules(table, min_confidence=0.97, max_premise=1)
    assert len(rules) == 40 * 39


@pytest.mark.parametrize(("library", "as_set"), [("pandas", frozenset), ("polars", list)])
def test_frames_have_the_columns_of_mlxtend(library, as_set):
    table = [[1, 1]] * 4 + [[1, 0]] + [[0, 1]] * 2 + [[0, 0]] * 3
    rules = conlat.association_rules(conlat.Context(table, attributes="ab"))
    frame = conlat.to_frame(rules, library)
    columns = {name: frame[name].to_list()[0] for name in frame.columns}
    assert (columns.pop("antecedents"), columns.pop("consequents")) == (as_set("a"), as_set("b"))
    assert len(conlat.to_frame(rules[:0], library)) == 0
    assert columns == pytest.approx({
        "antecedent support": 0.5, "consequent support": 0.6, "support": 0.4, "confidence": 0.8,
        "lift": 4 / 3, "leverage": 0.1, "conviction": 2, "zhangs_metric": 0.5, "jaccard": 4 / 7,
        "certainty": 0.5, "kulczynski": (0.8 + 2 / 3) / 2, "count": 4,
    })  # fmt: skip


@pytest.mark.parametrize("basis", ["non-redundant", "luxenburger"])
def test_a_cut_result_says_so(basis, caplog):
    assert (
        conlat.association_rules(K1, min_confidence=0, basis=basis, limit=2).stopped_by == "limit"
    )
    rules = conlat.association_rules(contranominal(40), basis=basis, timeout=0.05)
    assert rules.stopped_by == "timeout"
    assert "timeout stopped" in caplog.text


@pytest.mark.parametrize("confidence", [90, -0.1, "0.9", float("nan")])
def test_bad_confidence(confidence):
    with pytest.raises(conlat.ConlatError, match="min_confidence"):
        conlat.association_rules(K1, min_confidence=confidence)
