import pickle
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat import triadic
from conlat.theories.triadic import search, walker
from tests.naive import triadic as naive
from tests.theories.triadic.helpers import PAPER, cubes, spelled

AXES = ["extent", "intent", "modus"]


def boxes(found):
    return list(zip(*(map(tuple, found.side(axis)) for axis in AXES), strict=True))


def random_cube(shape, density):
    return np.random.default_rng(0).random(shape) < density


def set_stage(patch, stage):
    """Keep the search sparse, or make it dense as early as it can be."""
    if stage != "either":
        patch.setattr(search, "WORDS_PER_CELL", 0 if stage == "sparse" else 1 << 20)


@pytest.mark.parametrize("axis", ["auto", *AXES])
def test_the_papers_concepts(axis):
    expected = (
        "124,a,A 1,a,ABC 1,ae,AB 1,abe,A 24,acd,A 24,cd,ABC 24,bcd,C 13,b,A 13,ae,B 3,b,AB 3,e,BC "
        "3,abe,B 3,cde,C 234,cd,C 1234,abcde, 1234,,ABC ,abcde,ABC"
    )
    assert sorted(map(spelled, triadic.concepts(PAPER, axis=axis))) == sorted(expected.split())


@settings(max_examples=150)
@given(cubes, st.just((0, 0, 0)) | st.tuples(*[st.integers(0, 3)] * 3), st.booleans())
def test_every_axis_and_stage_equals_brute_force(cube, min_sizes, in_small_steps):
    expected = sorted(
        box
        for box in naive.concepts(cube)
        if all(len(side) >= least for side, least in zip(box, min_sizes, strict=True))
    )
    for stage in ("either", "sparse", "dense"):
        with pytest.MonkeyPatch.context() as patch:
            set_stage(patch, stage)
            patch.setattr(walker, "SPARE_ROOM", 0)
            if in_small_steps:
                patch.setattr(walker, "BUDGET", 20_000)
                patch.setattr(walker, "BATCH", 5)
            if stage != "either" and in_small_steps == (stage == "sparse"):
                patch.setattr(search, "MAX_ROW_WORDS", 0)
            for axis in AXES:
                found = triadic.concepts(cube, min_sizes=min_sizes, axis=axis, workers=1)
                assert sorted(boxes(found)) == expected
                assert found.supports.tolist() == [len(box[0]) for box in boxes(found)]
            assert triadic.count(cube, min_sizes=min_sizes) == len(expected)


@pytest.mark.parametrize(
    "cube",
    [
        random_cube((20, 18, 16), 0.3),
        random_cube((70, 70, 70), 0.02),
        random_cube((7, 8, 9), 0.85),
        triadic.Context(
            (np.random.default_rng(0).random((3000, 3)) ** 6 * 150).astype(int)
        ).to_numpy(),
        np.indices((12, 12, 12)).sum(axis=0) < 17,
        np.indices((7, 7, 7)).std(axis=0) > 0,
    ],
)
def test_axes_and_stages_agree_beyond_brute_force(cube, monkeypatch):
    results = []
    for stage, axis in zip(("either", "sparse", "dense"), AXES, strict=True):
        set_stage(monkeypatch, stage)
        results.append(sorted(boxes(triadic.concepts(cube, axis=axis))))
    assert results[0] == results[1] == results[2]
    assert len(set(results[0])) == len(results[0])
    for box in results[0][::50]:
        assert all(naive.derive(cube, a, *box[:a], *box[a + 1 :]) == box[a] for a in range(3))


def test_a_cube_without_its_diagonal_has_a_concept_for_each_way_to_drop_each_index():
    assert triadic.count(np.indices((9, 9, 9)).std(axis=0) > 0) == 3**9


@pytest.mark.parametrize("stage", ["sparse", "dense"])
def test_order_is_the_same_for_any_workers_and_steps(stage, monkeypatch):
    set_stage(monkeypatch, stage)
    context = triadic.Context(random_cube((14, 15, 90), 0.35))
    expected = boxes(triadic.concepts(context, workers=1))
    monkeypatch.setattr(walker, "BUDGET", 30_000)
    assert boxes(triadic.concepts(context, workers=3)) == expected
    assert [box for batch in triadic.stream(context) for box in boxes(batch)] == expected
    first = triadic.concepts(context, limit=1000)
    assert (boxes(first), first.stopped_by) == (expected[:1000], "limit")


def test_any_task_runs_on_a_fresh_copy_of_the_job(monkeypatch):
    monkeypatch.setattr(walker, "BUDGET", 3000)
    context = triadic.Context(random_cube((8, 8, 8), 0.7))
    job = pickle.loads(pickle.dumps(search.TriadicSearch(context)))
    tasks, found = list(job.start()), []
    while tasks:
        step = job.run(tasks.pop(0), job.workspace(), True)
        assert all(type(number) is int for task in step.rest for number in task)
        tasks[:0] = step.rest
        found += boxes(job.wrap(step.chunk))
    assert found == boxes(triadic.concepts(context))


def test_one_huge_inner_lattice_is_searched_in_steps():
    cube = ~np.eye(45, dtype=bool)[None]
    assert not triadic.count(cube, timeout=0.05, axis="extent").complete
    assert len(next(triadic.stream(cube, workers=1))) <= walker.BATCH
    assert triadic.count(cube, min_sizes=(1, 44, 1)) == 45
    assert triadic.count(cube, min_sizes=(1, 1, 44)) == 45


def test_long_axes_stay_sparse():
    triples = np.random.default_rng(0).integers(100_000, size=(50_000, 3))
    context = triadic.Context(triples, *[range(100_000)] * 3)
    found = triadic.concepts(context, min_sizes=(1, 1, 1))
    volumes = found.sizes("extent") * found.sizes("intent") * found.sizes("modus")
    assert volumes.sum() == context.crosses


@pytest.mark.parametrize(
    ("name", "least", "expected"),
    [
        ("imdb", 1, 665),
        ("nations", 1, 6487),
        ("kinship", 1, 3655),
        ("umls", 3, 32_709),
        ("umls", 1, 4_290_264),
    ],
)
def test_public_data(shared, name, least, expected):
    context = triadic.read(shared / "data" / "triadic" / f"{name}.csv")
    count = partial(triadic.count, context, min_sizes=(least,) * 3)
    assert [count(axis=axis) for axis in AXES] == [expected] * 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"axis": "modis"}, "did you mean 'modus'"),
        ({"axis": "autp"}, "did you mean 'auto'"),
        ({"min_sizes": 2}, "three numbers"),
        ({"min_sizes": (1, 1)}, "three numbers"),
        ({"min_sizes": (1, -1, 1)}, "whole number"),
        ({"min_support": 2}, "min_sizes"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(conlat.ConlatError, match=message):
        triadic.count(PAPER, **options)


def test_sizes_beyond_the_context_leave_nothing():
    assert len(triadic.concepts(PAPER, min_sizes=(10**30, 0, 0))) == 0
