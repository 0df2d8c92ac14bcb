import pickle

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import conlat
from conlat.rules.decision import pairing
from conlat.runtime import memory
from tests.naive import classical
from tests.naive import threeway as naive
from tests.rules.decision.helpers import clauses, decision_tables, every_kind, joined, sets
from tests.theories.threeway.helpers import DECISION, plain


def short(rules):
    return {f"{''.join(rule.premise)}>{''.join(rule.conclusion)}" for rule in rules}


@pytest.mark.parametrize(
    ("context", "kind", "concepts", "count", "basic"),
    [
        (DECISION, "aep", [11, 7], 14, "abe>g bcde>h abef>gk abcde>gh bcdef>hk"),
        (DECISION, "property", [8, 5], 7, "af>gk bcde>h bcdef>hk"),
        (DECISION.complement(), "property", [7, 6], 8, "abe>g bcde>h abef>gk abcde>gh"),
    ],
)
def test_known_rules(context, kind, concepts, count, basic):
    halves = [context.subcontext(attributes=list(names)) for names in ("abcdef", "ghk")]
    assert [conlat.count(half, kind=kind) for half in halves] == concepts
    rules = conlat.decision_rules(context, decisions=list("ghk"), kind=kind)
    assert rules.consistent
    assert rules.weakly_consistent
    assert short(rules) == set(basic.split())
    assert len(conlat.decision_rules(context, list("ghk"), kind=kind, all=True)) == count


def check(rules, expected):
    found = plain(rules)
    extents = {(c[1], d[1]): c[0] for c, d in expected}
    assert len(found) == len(expected)
    assert set(found) == set(extents)
    assert rules.supports.tolist() == [naive.size(extents[rule]) for rule in found]
    if rules.kind in ("ae", "aep"):
        both = [(rule.support_positive, rule.support_negative) for rule in rules]
        assert both == [tuple(map(len, extents[rule])) for rule in found]


@every_kind
@settings(max_examples=70)
@given(decision_tables(), st.sampled_from([0, 0, 2, 3, 20]))
def test_rules_equal_brute_force_and_hold(kind, tables, least):
    every = naive.rules(*tables, kind)
    for is_all, expected in ((False, naive.non_redundant(every)), (True, every)):
        rules = conlat.decision_rules(*joined(*tables), kind=kind, all=is_all, min_support=least)
        check(rules, {(c, d) for c, d in expected if naive.size(c[0]) >= least})
    for premise, conclusion in plain(rules):
        for conditions, decisions in zip(*tables, strict=True):
            fires, follows = (
                clauses(kind, conditions, premise),
                clauses(kind, decisions, conclusion),
            )
            assert all(map(bool.__le__, fires, follows))
    if rules.consistent:
        assert naive.non_redundant(every) == {(c, d) for c, d in every if c[0] == d[0]}


@every_kind
@pytest.mark.parametrize("long", [65, 300])
def test_long_tables_in_many_steps(kind, long, monkeypatch):
    monkeypatch.setattr(pairing, "_WORK_PER_STEP", 500)
    rng = np.random.default_rng(long)
    if kind in ("object", "oe", "oeo"):
        conditions = np.hstack([rng.random((5, long)) < 0.1, rng.random((5, 4)) < 0.5])
        tables = conditions, np.array([[1, 0], [1, 1], [0, 1], [0, 0], [1, 0]], bool)
    else:
        conditions = rng.random((long, 5)) < 0.5
        tables = conditions, np.column_stack([conditions[:, :3].sum(1) > 1, conditions[:, 4]])
    every = naive.rules(*tables, kind)
    assert every
    for is_all, expected in ((False, naive.non_redundant(every)), (True, every)):
        rules = conlat.decision_rules(*joined(*tables), kind=kind, all=is_all, workers=2)
        check(rules, expected)
        stream = conlat.stream_decision_rules(*joined(*tables), kind=kind, all=is_all, workers=1)
        assert [rule for batch in stream for rule in plain(batch)] == plain(rules)
        assert pickle.loads(pickle.dumps(stream.job)).start() == stream.job.start()


@pytest.mark.parametrize("rows", [511, 512, 513, 1500])
def test_distinct_rows_around_a_vector(rows):
    numbers = np.random.default_rng(rows).permutation(2048)[:rows, None]
    conditions, decision = numbers >> np.arange(11) & 1 == 0, numbers < 700
    rules = conlat.decision_rules(*joined(conditions, decision))
    inside = [b for a, b in classical.concepts(conditions, 1) if decision[list(a)].all()]
    assert {b for (b,), _ in plain(rules)} == {b for b in inside if not any(c < b for c in inside)}


@every_kind
@settings(max_examples=60)
@given(decision_tables())
def test_consistency_and_its_counterexamples(kind, tables):
    verdict = conlat.consistency(*joined(*tables), kind=kind)
    assert bool(verdict) == verdict.consistent == naive.is_consistent(*tables, kind)
    assert verdict.weakly_consistent == naive.is_weakly_consistent(*tables, kind)
    known, decided = naive.extents(tables[0], kind), naive.concepts(tables[1], kind)
    if example := verdict.counterexample:
        assert (sets(example.extent), sets(example.intent)) in decided
        assert sets(example.nearest) == naive.closure(sets(example.extent), known, kind)
        assert sets(example.extent) not in known
    if example := verdict.weak_counterexample:
        assert (sets(example.extent), sets(example.intent)) in decided
        assert all(naive.within(sets(example.objects), extent) for extent in known)
        assert not naive.within(sets(example.objects), sets(example.extent))


@pytest.mark.parametrize("kind", ["property", "aep"])
@settings(max_examples=30)
@given(decision_tables())
def test_every_rule_follows_from_a_non_redundant_one(kind, tables):
    basic = plain(conlat.decision_rules(*joined(*tables), kind=kind))
    for b, c in plain(conlat.decision_rules(*joined(*tables), kind=kind, all=True)):
        stronger = [(p, q) for p, q in basic if naive.within(b, p) and naive.within(q, c)]
        assert stronger == [(b, c)] if (b, c) in basic else stronger


@settings(max_examples=40)
@given(decision_tables())
def test_aep_consistency_carries_over_to_property(tables):
    context, names = joined(*tables)
    assume(conlat.consistency(context, names, kind="aep"))
    aep = plain(conlat.decision_rules(context, names, kind="aep", all=True))
    own, complement = (
        conlat.decision_rules(it, names, kind="property", all=True)
        for it in (context, context.complement())
    )
    assert own.consistent
    assert complement.consistent
    assert set(plain(own)) <= set(aep)
    for b, c in plain(complement):
        assert any(naive.within(b, p) and q == c for p, q in aep)
    assert conlat.compare_rules(context, names, all=True).numbers["subsumed"].all()


@settings(max_examples=50)
@given(decision_tables())
def test_comparison_equals_brute_force(tables):
    def basic(tables, kind):
        return {(c[1], d[1]) for c, d in naive.non_redundant(naive.rules(*tables, kind))}

    compared, aep = conlat.compare_rules(*joined(*tables)), basic(tables, "aep")
    rows = list(zip(compared.values("origin"), plain(compared), strict=True))
    for source, halves in (("context", tables), ("complement", [~it for it in tables])):
        assert {row[:2] for own, row in rows if own == source} == basic(halves, "property")
    for rule, (b, c, *stronger) in zip(compared, plain(compared), strict=True):
        subsuming = {(p, q) for p, q in aep if naive.within(b, p) and naive.within(q, c)}
        assert rule.subsumed == bool(subsuming) == (tuple(stronger) in subsuming)


@every_kind
@settings(max_examples=25)
@given(decision_tables())
def test_applying_rules(kind, tables):
    rules = conlat.decision_rules(*joined(*tables), kind=kind, all=True)
    new = np.vstack([tables[0], np.random.default_rng(0).random((4, tables[0].shape[1])) < 0.5])
    firings, listed = rules.apply(new), plain(rules)
    outcomes = [
        np.isin(range(tables[1].shape[1]), list(it)) for it in naive.subsets(tables[1].shape[1])
    ]
    for row, fired in zip(new, firings.values(), strict=True):
        fires = [clauses(kind, row, premise) for premise, _ in listed]
        assert list(fired.rules) == [at for at, it in enumerate(fires) if it[0]]
        assert list(fired.negative_rules) == [at for at, it in enumerate(fires) if any(it[1:])]
        has, lacks = set(), set()
        for side, indices in enumerate((fired.rules, fired.negative_rules)):
            for at in indices:
                allowed = np.array(
                    [it for it in outcomes if clauses(kind, it, listed[at][1])[side]]
                )
                has |= set(np.flatnonzero(allowed.all(axis=0)))
                lacks |= set(np.flatnonzero(~allowed.any(axis=0)))
        assert (*sets(fired.has), *sets(fired.lacks)) == (has, lacks)


@every_kind
@settings(max_examples=30)
@given(decision_tables())
def test_reducts_equal_brute_force(kind, tables):
    expected, found = naive.reducts(*tables, kind), conlat.reducts(*joined(*tables), kind=kind)
    assert len(found) == len(expected)
    assert {sets(reduct.conditions)[0] for reduct in found} == expected
    (one,) = single = conlat.reducts(*joined(*tables), kind=kind, one=True)
    assert sets(one.conditions)[0] in expected
    assert sets(found.core) == sets(single.core) == (frozenset.intersection(*expected),)
    if naive.is_consistent(*tables, kind):
        assert all(
            naive.is_consistent(tables[0][:, sorted(it)], tables[1], kind) for it in expected
        )


def test_many_reducts_in_many_steps():
    """Each of seven groups of three equal columns must give one."""
    conditions = np.vstack([~np.eye(7, dtype=bool), np.ones(7, bool)]).repeat(3, axis=1)
    table = joined(conditions, np.arange(8)[:, None] == 7)
    found = conlat.reducts(*table, workers=2)
    assert len(set(found.values("conditions"))) == len(found) == 3**7
    assert plain(found) == plain(conlat.reducts(*table, workers=1))
    few = conlat.reducts(*table, limit=5)
    assert (plain(few), few.complete) == (plain(found)[:5], False)


def huge(is_consistent):
    """A context with 2**60 condition concepts."""
    conditions = ~np.eye(60, dtype=bool)
    decisions = conditions[:, :3] if is_consistent else np.arange(61)[:, None] < 30
    return joined(conditions if is_consistent else conditions[[*range(60), 0]], decisions)


def test_a_consistent_context_needs_no_condition_lattice():
    assert len(conlat.decision_rules(*huge(True))) == 7
    first = conlat.decision_rules(*huge(True), all=True, limit=100)
    assert (len(first), first.stopped_by) == (100, "limit")


def test_a_lattice_too_large_is_a_clear_stop(monkeypatch):
    assert not conlat.consistency(*huge(False))
    with pytest.raises(conlat.ConlatError, match=r"timeout passed.*condition lattice.*--check"):
        conlat.decision_rules(*huge(False), timeout=0.05)
    monkeypatch.setattr(memory, "available", lambda: 20 << 20)
    with pytest.raises(conlat.TooLargeError, match=r"condition lattice.*--min-support"):
        conlat.decision_rules(*huge(False))
    assert conlat.decision_rules(*huge(False), min_support=59).complete


def test_a_complement_too_large_is_refused_but_has_a_verdict(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 20 << 20)
    sparse = conlat.Context({row: [row, row + 1] for row in range(2000)})
    with pytest.raises(conlat.TooLargeError, match="complement of this 2,000 x 2,001 table"):
        conlat.count(sparse, kind="aep")
    assert not conlat.consistency(sparse, [0], kind="aep")


def test_all_rules_of_a_sparse_context():
    """Its search writes lists, not bits."""
    conditions = np.random.default_rng(0).random((700, 600)) < 0.003
    decision = conditions[:, :200].any(axis=1, keepdims=True)
    rules = conlat.decision_rules(*joined(conditions, decision), all=True)
    concepts = plain(conlat.concepts(conditions, min_support=1))
    assert [b for b, _ in plain(rules)] == [b for (a,), b in concepts if decision[list(a)].all()]


def test_mushroom_is_aep_inconsistent(shared):
    verdict = conlat.consistency(shared / "data/fimi/mushroom.dat", [1, 2], kind="aep")
    assert not verdict.consistent
    assert verdict.weakly_consistent
