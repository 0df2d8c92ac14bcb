import pickle
import tracemalloc

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

import conlat
from conlat import ConlatError, Context, TooLargeError
from tests.naive import classical as naive
from tests.strategies import tables


@given(tables, st.randoms(use_true_random=False))
def test_derivation_equals_brute_force(table, random):
    context = Context(table)
    objects, attributes = (
        random.sample(range(n), min(n, random.randrange(4))) for n in table.shape
    )
    assert list(map(int, context.intent(objects))) == sorted(naive.intent(table, objects))
    assert list(map(int, context.extent(attributes))) == sorted(naive.extent(table, attributes))
    part = context.subcontext(objects, attributes)
    assert np.array_equal(part.to_numpy(), table[objects][:, attributes])


@given(tables)
def test_every_form_of_a_table_gives_one_context(table):
    context = Context(table)
    assert Context(scipy.sparse.coo_array(table)) == context == Context(table.astype(float))
    assert Context(context.to_dict(), attributes=context.attributes) == context
    assert pickle.loads(pickle.dumps(context)) == context
    assert np.array_equal(context.T.to_numpy(), table.T)
    assert np.array_equal(context.complement().to_numpy(), ~table)


def test_names_keep_order_and_spelling():
    context = Context({"z": ["007", "z"], "a": [], 10: ["7"], 2: ["z"]})
    assert context.objects == ["z", "a", "10", "2"]
    assert context.attributes == ("007", "z", "7")
    assert context.extent(["z"]) == ("z", "2")


def test_a_huge_sparse_context_stays_sparse():
    rng, crosses = np.random.default_rng(0), 1_000_000
    cells = rng.integers(1_000_000, size=crosses), rng.integers(100_000, size=crosses)
    table = scipy.sparse.coo_array((np.ones(crosses, bool), cells), shape=(1_000_000, 100_000))
    tracemalloc.start()
    context = Context(table)
    assert "..." in repr(context)
    assert len(context.extent(["5"])) == table.tocsc()[:, [5]].nnz
    assert len(conlat.lattice(context, min_support=2, workers=1)) > 99_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5e9
    with pytest.raises(TooLargeError, match="complement of a 1,000,000 x 100,000"):
        context.complement()


def test_printing_aligns_chinese_and_escapes_markup():
    context = Context({"鸭子": ["<b>"], "owl\x1b": []})
    assert repr(context).splitlines()[1:] == ["         <b>", "鸭子     X", "owl\\x1b  ."]
    assert "&lt;b&gt;" in context._repr_html_()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Context([[1, 2]]), "row 0, column 1"),
        (lambda: Context(scipy.sparse.csr_array([[0, 3]])), "row 0, column 1"),
        (lambda: Context([[1, 0], [1]]), "differ in length"),
        (lambda: Context([[1], [0]], objects=["g", "g"]), "two objects are named 'g'"),
        (lambda: Context([[1]], attributes=["a", "b"]), "1 attribute, but 2 names"),
        (lambda: Context({"g": "ab"}), "list of its attributes"),
        (lambda: Context({"g": ["flies"]}).extent(["Flys"]), "did you mean 'flies'"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ConlatError, match=message):
        make()


@pytest.mark.parametrize(("rows", "columns"), [(40, 30), (41, 30), (40, 31), (99, 99)])
def test_a_large_table_shows_its_corner_and_marks_each_cut(rows, columns):
    table = np.ones((rows, columns), bool)
    context = conlat.Context(table)
    others = conlat.fuzzy.Context(table), conlat.triadic.Context(table[..., None])
    for shown in (context, conlat.arrows(context), *others):
        lines = [line.split() for line in repr(shown).splitlines()[1:]]
        assert lines[0] == [*map(str, range(30)), *["..."] * (columns > 30)]
        assert [line[0] for line in lines[1:]] == [*map(str, range(40)), *["..."] * (rows > 40)]
