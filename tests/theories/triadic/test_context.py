import pickle
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat import triadic
from conlat.theories.triadic.relation import Relation
from tests.naive import triadic as naive
from tests.theories.triadic.helpers import PAPER, small_cubes, spelled

KEYWORDS = ["objects", "attributes", "conditions"]


def numbers(names):
    return tuple(map(int, names))


def some_of(data, size):
    return data.draw(st.lists(st.integers(0, size - 1), max_size=3)) if size else []


def test_every_kind_of_table_gives_the_same_context():
    pandas = pytest.importorskip("pandas")
    triples = PAPER.to_triples()
    nested = {}
    for name, attribute, condition in triples:
        nested.setdefault(name, {}).setdefault(attribute, set()).add(condition)
    frame = pandas.DataFrame(triples * 2, columns=["who", "what", "when"])
    tables = [triples, iter(triples), set(triples), np.array(triples), nested, frame, frame[::-1]]
    for table in [*tables, PAPER.to_numpy(), PAPER.to_numpy().astype(int).tolist()]:
        assert triadic.Context(table, *PAPER.axes) == PAPER
    assert pickle.loads(pickle.dumps(PAPER)) == PAPER
    assert triadic.Context(conlat.to_frame(PAPER)) == PAPER
    frame.loc[2, "when"] = None
    with pytest.raises(conlat.InputError, match="row 2: 'when' is missing"):
        triadic.Context(frame)
    with pytest.raises(conlat.InputError, match="2 columns"):
        triadic.Context(frame[["who", "what"]])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([("a", "b")], "triple 0"),
        ([("a", "b", "c"), ("a", None, "c")], "triple 1"),
        ([("a", "b", float("nan"))], "triple 0"),
        (np.full((2, 2, 2), 2), r"cell at \(0, 0, 0\) is 2"),
        (np.ones((2, 3), bool), "3 dimensions"),
        (np.ones((2, 2, 2, 2)), "4 dimensions"),
        ({"duck": ["swims"]}, "attribute: conditions"),
        ({"duck": {"swims": "day"}}, "list of conditions"),
        (7, "cannot make"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(conlat.InputError, match=message):
        triadic.Context(table)


def test_axes_too_long_for_one_key_are_sorted_too():
    relation = Relation.of([[5, 5, 1, 5], [2**29, 3, 9, 3], [0, 7, 2, 7]], [2**30] * 3)
    assert relation.columns.T.tolist() == [[1, 9, 2], [5, 3, 7], [5, 2**29, 0]]


@settings(max_examples=60)
@given(small_cubes(), st.data())
def test_operators_follow_their_definitions(cube, data):
    context, concepts = triadic.Context(cube), naive.concepts(cube)
    sets = [some_of(data, size) for size in cube.shape]
    for axis, keyword in enumerate(KEYWORDS):
        rest = [other for other in range(3) if other != axis]
        common = np.moveaxis(cube, axis, 0)[sets[axis]].all(axis=0)
        assert np.array_equal(context.slice(**{keyword: sets[axis]}).to_numpy(), common)
        pairs = context.common_pairs(**{keyword: sets[axis]})
        assert [list(numbers(pair)) for pair in pairs] == np.argwhere(common).tolist()
        flat = np.moveaxis(cube, axis, 0).reshape(cube.shape[axis], common.size)
        assert np.array_equal(context.induced(keyword).to_numpy(), flat)
        used = context.induced(keyword, unused_pairs=False).to_numpy()
        assert np.array_equal(used, flat[:, flat.any(axis=0)])
        closure = np.flatnonzero(flat[:, common.ravel()].all(axis=1)).tolist()
        assert list(numbers(context.having_pairs(keyword, pairs))) == closure
        two = {KEYWORDS[other]: sets[other] for other in rest}
        third = naive.derive(cube, axis, *two.values())
        assert numbers(context.derive(**two)) == third
        for first in two:
            box = tuple(map(numbers, context.concept(**two, first=first)))
            assert box in concepts
            assert box[axis] == third
            assert all(set(sets[other]) <= set(box[other]) for other in rest)


def test_the_order_of_two_starting_sets_matters():
    context = triadic.Context([("1", "a", "A"), ("2", "a", "A"), ("1", "a", "B")])
    start = {"objects": ["1"], "conditions": ["A"]}
    assert spelled(context.concept(**start)) == "12,a,A"
    assert spelled(context.concept(**start, first="modus")) == "1,a,AB"
    with pytest.raises(conlat.ConlatError, match="exactly two"):
        context.concept(objects=["1"])


def test_pairs_with_commas_have_distinct_names():
    context = triadic.Context([("g", "a, b", "c"), ("g", "a", "b, c")])
    assert len(context.induced(1).attributes) == 4


def test_the_papers_clarification_and_candidate_sets():
    clarified = triadic.clarify(PAPER)
    assert clarified.axes == (("1", "2", "3"), ("a", "b", "c", "e"), ("A", "B", "C"))
    assert clarified.merged_objects == {"2": ("2", "4")}
    assert (clarified.merged_attributes, clarified.merged_conditions) == ({"c": ("c", "d")}, {})
    assert triadic.count(clarified) == 17
    assert conlat.count(clarified.induced(1)) == 8
    for name, expected in {"2": ["ac", "bc", "c"], "3": ["", "abe", "b", "ce", "e"]}.items():
        found = triadic.candidate_sets(clarified, objects=[name])
        assert sorted("".join(each.members) for each in found) == expected


@settings(max_examples=25)
@given(small_cubes(3))
def test_candidate_sets_give_every_concept_from_each_axis(cube):
    context = triadic.Context(cube)
    for axis, keyword in enumerate(KEYWORDS):
        found = set()
        for start in naive.subsets(cube.shape[axis]):
            for each in triadic.candidate_sets(context, **{keyword: start}, empty_family=True):
                assert each.members == each[1 + (axis + 1) % 3]
                found |= {tuple(map(numbers, each[1:4]))} if each.is_concept else set()
        assert found == naive.concepts(cube)


@settings(max_examples=25)
@given(small_cubes())
def test_quasi_orders_and_neighbours(cube):
    found = triadic.concepts(cube)
    for axis in ("extent", "intent", "modus"):
        sides, classes = [set(side) for side in found.values(axis)], found.classes(axis)
        upper = [[] for _ in sides]
        lower = [[] for _ in sides]
        for low, high in permutations(range(len(found)), 2):
            assert found.is_below(low, high, axis) == (sides[low] <= sides[high])
            assert (classes[low] == classes[high]) == (sides[low] == sides[high])
            if sides[low] < sides[high] and not any(sides[low] < s < sides[high] for s in sides):
                upper[low].append(high)
                lower[high].append(low)
        for at in range(len(found)):
            assert [each.index for each in found.upper_neighbours(at, axis)] == upper[at]
            assert [each.index for each in found.lower_neighbours(at, axis)] == lower[at]


def test_finding_concepts():
    found = triadic.concepts(PAPER)
    held = found.holding(objects=["4"], attributes=["c"], conditions=["C"])
    assert sorted(map(spelled, held)) == ["234,cd,C", "24,bcd,C", "24,cd,ABC"]
    assert spelled(found.find(objects=["2"], conditions=["B"])) == "24,cd,ABC"
    large = triadic.concepts(PAPER, min_sizes=(3, 1, 1))
    assert large.find(objects=["2"], conditions=["B"]) is None
    with pytest.raises(conlat.ConlatError, match="unknown condition 'D'"):
        found.holding(conditions=["D"])
