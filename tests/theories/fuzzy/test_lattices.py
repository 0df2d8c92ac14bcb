"""Both searches and both routes to the covers, against brute force."""

import logging
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat import fuzzy
from conlat.api import sinks
from conlat.runtime.job import Controls
from conlat.theories.fuzzy import lattice as linking
from conlat.theories.fuzzy import search
from conlat.theories.fuzzy.chain import HEDGES, LOGICS
from tests.naive import fuzzy as naive
from tests.strategies import tables

GRADED = [[0, 1, 0, 0.5, 0], [0.5, 0.5, 0.5, 1, 0.5], [0, 0, 0.5, 0, 0.5], [0.5, 1, 0, 1, 0.5]]
ALL = 10**6


@st.composite
def graded_tables(draw):
    """Grades and their chain: small, tall or wide around 64 and 128, with repeats or sparse."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    levels, short = draw(
        st.sampled_from(
            [(2, 7), (3, 5), (4, 4), (5, 4), (7, 3), (12, 2), (17, 2), (101, 1), (256, 1)]
        )
    )
    long = draw(st.sampled_from([5, 3, 8, 9, 22, 1, 2, 0, 63, 64, 65, 128, 129]))
    short = draw(st.sampled_from([short, short, short, short - 1]))
    grades = rng.integers(levels, size=(long, short))
    match draw(st.sampled_from(["plain", "sparse", "dense", "repeats"])):
        case "sparse":
            grades *= rng.random(grades.shape) < 0.3
        case "dense":
            grades[rng.random(grades.shape) < 0.8] = levels - 1
        case "repeats" if long:
            grades = grades[rng.integers(min(long, 4), size=long)]
    return grades.T if draw(st.booleans()) else grades, levels


def context_of(grades, levels, logic="lukasiewicz", hedge="none"):
    return fuzzy.Context(grades / (levels - 1), levels=levels, logic=logic, hedge=hedge)


def listed(found):
    found = getattr(found, "concepts", found)
    sides = (map(tuple, found.grades(field).tolist()) for field in ("extent", "intent"))
    return list(zip(*sides, strict=True))


def on_grades(context, min_support=0, workers=1):
    return sinks.collect(search.GradeSearch(context, min_support), Controls(workers=workers))


def check_concepts(found, expected):
    pairs = listed(found)
    assert sorted(pairs) == sorted(expected)
    top = found.context.levels - 1
    assert found.supports.tolist() == [sum(extent) / top for extent, _ in pairs]


def check_lattice(lattice, expected, edges, depths):
    check_concepts(lattice, expected)
    pairs = listed(lattice)
    kept = [edge for edge in edges if expected.issuperset(edge)]
    assert sorted((pairs[low], pairs[up]) for low, up in lattice.covers.tolist()) == sorted(kept)
    assert lattice.depths.tolist() == [depths[pair] for pair in pairs]


@pytest.mark.parametrize("hedge", HEDGES)
@pytest.mark.parametrize("logic", LOGICS)
@settings(max_examples=40)
@given(graded_tables(), st.sampled_from([0, 0, 0.2, 0.5, 1]), st.integers(1, 5))
def test_everything_equals_brute_force(logic, hedge, table, share, max_depth):
    (grades, levels), least = table, int(share * len(table[0]))
    context = context_of(grades, levels, logic, hedge)
    every = naive.Theory(grades, levels, logic, hedge).concepts()
    expected = {pair for pair in every if sum(pair[0]) >= least * (levels - 1)}
    check_concepts(fuzzy.concepts(context, min_support=least), expected)
    check_concepts(on_grades(context, least), expected)
    assert fuzzy.count(context, min_support=least) == len(expected)

    edges = naive.covers(expected)
    depths = naive.depths(expected, edges)
    check_lattice(fuzzy.lattice(context, min_support=least), expected, edges, depths)
    check_lattice(fuzzy.lattice(context, min_support=least, max_depth=ALL), expected, edges, depths)
    shallow = {pair for pair in expected if depths[pair] <= max_depth}
    top = fuzzy.lattice(context, min_support=least, max_depth=max_depth)
    check_lattice(top, shallow, edges, depths)
    assert top.stopped_by == (None if shallow == expected else "max_depth")


@pytest.mark.parametrize("hedge", HEDGES)
@pytest.mark.parametrize("logic", LOGICS)
def test_small_steps_and_workers_change_nothing(logic, hedge, monkeypatch):
    context = context_of(np.random.default_rng(1).integers(4, size=(70, 5)), 4, logic, hedge)

    def results(workers):
        lattices = [fuzzy.lattice(context, workers=workers, max_depth=d) for d in (None, ALL)]
        found = [on_grades(context, 3, workers), *lattices]
        return [listed(each) for each in found], [each.covers.tolist() for each in lattices]

    whole = results(1)
    for module, budget in ((search, 100), (linking, 1000)):
        monkeypatch.setattr(module, "BUDGET", budget)
        monkeypatch.setattr(module, "BATCH", 9)
    assert results(1) == results(3) == whole


@pytest.mark.parametrize(
    ("levels", "logic", "concepts", "covers"),
    [(3, "lukasiewicz", 15, 21), (3, "godel", 14, 21), (5, "godel", 14, 21),
     (5, "lukasiewicz", 65, 127), (11, "lukasiewicz", 766, None)],
)  # fmt: skip
def test_known_figures(levels, logic, concepts, covers):
    lattice = fuzzy.lattice(GRADED, levels=levels, logic=logic)
    assert len(lattice) == fuzzy.count(GRADED, levels=levels, logic=logic) == concepts
    assert covers in (None, len(lattice.covers))


def test_layers_are_not_antichains():
    lattice = fuzzy.lattice(GRADED)
    assert [len(layer) for layer in lattice.layers] == [1, 2, 3, 3, 3, 2, 1]
    assert all(lattice[at].depth == d for d, layer in enumerate(lattice.layers, 1) for at in layer)
    lower, upper = lattice.depths[lattice.covers.T]
    assert (lower <= upper).any()


@settings(max_examples=25)
@given(tables, st.sampled_from(list(LOGICS)))
def test_two_levels_give_the_ordinary_lattice(table, logic):
    def diagram(lattice):
        pairs = [(tuple(concept.extent), tuple(concept.intent)) for concept in lattice]
        return sorted(pairs), sorted((pairs[low], pairs[up]) for low, up in lattice.covers)

    assert diagram(fuzzy.lattice(table, logic=logic)) == diagram(conlat.lattice(table))


@pytest.mark.parametrize("logic", LOGICS)
def test_thirty_attributes_on_l101_to_a_depth(logic):
    grades = np.random.default_rng(2).integers(101, size=(12, 30))
    theory = naive.Theory(grades, 101, logic)
    layers, edges = [{theory.up([100] * 12)}], set()
    for _ in range(3):
        below = {(low, up) for up in layers[-1] for low in theory.lower_covers(up)}
        edges |= below
        layers.append({low for low, _ in below}.difference(*layers))
    depths = {(theory.down(it), it): d for d, layer in enumerate(layers[:3], 1) for it in layer}
    edges = {tuple((theory.down(end), end) for end in edge) for edge in edges}
    lattice = fuzzy.lattice(context_of(grades, 101, logic), max_depth=3)
    check_lattice(lattice, set(depths), edges, depths)
    assert not lattice.complete


@pytest.mark.parametrize("hedge", HEDGES)
@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize("table", [GRADED, np.tile(GRADED, 4)], ids=["narrow", "wide"])
def test_meet_join_and_find(table, logic, hedge):
    lattice = fuzzy.lattice(table, logic=logic, hedge=hedge)
    every = list(lattice)
    below = {a.index: {b.index for b in every if b <= a} for a in every}
    for a in every:
        assert lattice.find(objects=a.extent) == lattice.find(attributes=a.intent) == a
        assert {b.index for b in lattice.ideal(a)} == below[a.index]
        for b in every:
            assert below[lattice.meet(a, b).index] == below[a.index] & below[b.index]
            bounds = [c for c in below if {a.index, b.index} <= below[c]]
            assert lattice.join(a, b).index == min(bounds, key=lambda c: len(below[c]))


def test_a_bound_that_was_left_out_is_none():
    top = fuzzy.lattice(GRADED, max_depth=2)
    assert top.meet(1, 2) is None
    assert top.join(1, 2) == top.top


@pytest.mark.parametrize("levels", [5, 21])
def test_selections_streams_and_pickles(levels):
    found = fuzzy.concepts(GRADED, levels=levels)
    batches = list(fuzzy.stream(GRADED, levels=levels))
    assert [pair for batch in batches for pair in listed(batch)] == listed(found)
    assert listed(pickle.loads(pickle.dumps(found))) == listed(found)
    some = found[[3, 3, 7]]
    assert some.find(attributes=found[7].intent).index == 2
    assert some.find(attributes=found[0].intent) is None
    assert len(found[:0].keys) == 0


@pytest.mark.parametrize("limit", [0, 1, 4, 6, 14, 15, 16])
def test_a_limit_keeps_the_first_layers(limit, caplog):
    whole, first = fuzzy.lattice(GRADED, max_depth=ALL), fuzzy.lattice(GRADED, limit=limit)
    assert listed(first) == listed(whole)[:limit]
    assert first.covers.tolist() == [edge for edge in whole.covers.tolist() if max(edge) < limit]
    assert first.stopped_by == ("limit" if limit < 15 else None)
    assert any(it.levelno == logging.WARNING for it in caplog.records) == (limit < 15)


def test_a_timeout_leaves_a_sound_top():
    context = context_of(np.random.default_rng(3).integers(101, size=(40, 30)), 101)
    top = fuzzy.lattice(context, timeout=0.02)
    again = fuzzy.lattice(context, limit=len(top))
    assert top.stopped_by == "timeout"
    assert np.array_equal(top.concepts.keys, again.concepts.keys)
    assert np.array_equal(top.covers, again.covers)
    assert not fuzzy.count(context, timeout=0.02).complete


def test_a_support_past_the_objects_gives_nothing():
    for levels in (3, 21):
        assert fuzzy.count(GRADED, levels=levels, min_support=10**30) == 0
    for max_depth in (None, 2):
        lattice = fuzzy.lattice(GRADED, min_support=5, max_depth=max_depth)
        assert (len(lattice), lattice.layers, lattice.top, lattice.complete) == (0, [], None, True)


def test_jobs_can_be_pickled():
    job = search.GradeSearch(fuzzy.Context(GRADED))
    keys = fuzzy.lattice(GRADED).concepts.keys
    for original in (job, linking.Neighbours(job.table, keys, 0)):
        copy, task = pickle.loads(pickle.dumps(original)), original.start()[-1]
        steps = [each.run(task, each.workspace(), True) for each in (original, copy)]
        assert steps[0].found > 0
        assert all(map(np.array_equal, steps[0].chunk, steps[1].chunk))
