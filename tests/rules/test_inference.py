import pytest
from hypothesis import given
from hypothesis import strategies as st

import conlat
from conlat.rules import closure
from tests.naive import rules as naive
from tests.rules.helpers import K1, context_of, numbered, random_table
from tests.strategies import small_tables

sets = st.frozensets(st.integers(0, 5), max_size=3)
rule_lists = st.lists(st.tuples(sets, sets), max_size=6)


@given(rule_lists, sets, sets)
def test_closure_and_entailment(rules, premise, conclusion):
    made = conlat.Implications.of(rules, attributes=range(6))
    closed = naive.close_under(rules, premise)
    assert numbered(made.closure(premise)) == closed
    verdict = made.entails(premise, conclusion)
    assert bool(verdict) == (conclusion <= closed)
    assert numbered(verdict.missing) == conclusion - closed


@given(rule_lists, rule_lists)
def test_equivalence_whatever_the_order_of_names(first, extra):
    second = (first + extra[:1])[::-1]
    verdict = conlat.Implications.of(first).equivalent(second)
    assert bool(verdict) == all(
        naive.close_under(first, some) == naive.close_under(second, some)
        for some in naive.subsets(6)
    )
    if not verdict:
        assert "only the second" in verdict.reason
        premise, missing = numbered(verdict.premise), numbered(verdict.missing)
        assert missing <= naive.close_under(second, premise) - naive.close_under(first, premise)


@given(small_tables(6, least=1), sets, sets)
def test_a_basis_refutes_with_an_object(table, premise, conclusion):
    premise, conclusion = ({a % table.shape[1] for a in side} for side in (premise, conclusion))
    for verdict in (
        conlat.implications(table).entails(premise, conclusion),
        conlat.check_implication(table, premise, conclusion),
    ):
        assert bool(verdict) == (conclusion <= naive.closure(table, premise))
        if not verdict:
            has = naive.intent(table, [int(verdict.counterexample)])
            assert premise <= has
            assert not conclusion <= has


def test_a_true_implication_need_not_follow_from_part_of_a_basis():
    verdict = conlat.implications(context_of("g:a h:ab i:c"), min_support=1).entails("a", "b")
    assert verdict.counterexample == "g"
    verdict = conlat.implications(context_of("g:a h:ab i:c"), min_support=1).entails(
        ["a", "c"], "b"
    )
    assert (verdict.holds, verdict.counterexample) == (False, None)


def test_one_missing_rule_is_found_across_batches(monkeypatch):
    monkeypatch.setattr(closure, "BUDGET", 5000)
    basis = conlat.implications(random_table(4, 50, 32, 0.3))
    verdict = basis.equivalent(basis[:-1])
    assert len(basis) > 1024
    assert verdict.premise == basis[-1].premise
    assert "only the first" in verdict.reason


def test_written_rules_get_supports_and_clear_errors():
    assert conlat.Implications.of([(["c"], ["e"])], context=K1)[0].support == 2
    with pytest.raises(conlat.ConlatError, match="pair"):
        conlat.Implications.of(["a -> b"])
    with pytest.raises(conlat.ConlatError, match="unknown attribute 'z'"):
        conlat.implications(K1).closure(["z"])
