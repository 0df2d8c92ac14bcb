import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat import threeway
from tests.naive import threeway as naive
from tests.strategies import small_tables
from tests.theories.threeway.helpers import K1, plain


def numbers(names):
    return frozenset(map(int, names))


@given(small_tables(), st.data(), st.booleans(), st.booleans())
def test_modal_operators(table, data, negative, of_objects):
    own = (table if of_objects else table.T) ^ negative
    chosen = data.draw(st.sampled_from(naive.subsets(len(own))))
    arguments = {"objects" if of_objects else "attributes": chosen, "negative": negative}
    assert numbers(threeway.possibility(table, **arguments)) == naive.possible(own, chosen)
    assert numbers(threeway.necessity(table, **arguments)) == naive.necessary(own.T, chosen)


@pytest.mark.parametrize("kind", naive.KINDS)
@settings(max_examples=20)
@given(small_tables(most=5))
def test_each_side_of_a_concept_derives_the_other(kind, table):
    context = conlat.Context(table)
    for concept in conlat.concepts(context, kind=kind):
        assert threeway.derive(context, kind=kind, objects=concept.extent) == concept.intent
        assert threeway.derive(context, kind=kind, attributes=concept.intent) == concept.extent


@settings(max_examples=30)
@given(small_tables(most=5), st.data())
def test_aep_joins_intents_and_meets_extents(table, data):
    lattice = conlat.lattice(table, kind="aep")
    found = plain(lattice)
    a, b = (data.draw(st.integers(0, len(found) - 1)) for _ in range(2))
    ((x, y), (left,)), ((z, w), (right,)) = found[a], found[b]
    assert found[lattice.join(a, b)][1] == (left | right,)
    assert found[lattice.meet(a, b)][0] == (x & z, y & w)
    assert (lattice[a] <= lattice[b]) == (left <= right)


@pytest.mark.parametrize(("kind", "target"), [("property", "aep"), ("object", "oeo")])
@settings(max_examples=30)
@given(small_tables(most=5), st.booleans())
def test_embeddings_keep_order_and_joins(kind, target, table, negative):
    modal, large = conlat.lattice(table ^ negative, kind=kind), conlat.lattice(table, kind=target)
    images = threeway.embedding(modal, large).tolist()
    assert len(set(images) - {-1}) == len(modal)
    paired = int(kind == "object")
    for own, image in zip(
        plain(modal), np.array(plain(large), object)[images, paired], strict=True
    ):
        assert image[negative] == own[paired][0]
    for a, b in np.random.default_rng(0).integers(len(modal), size=(6, 2)):
        assert large.join(images[a], images[b]).index == images[modal.join(a, b)]
        assert large.is_below(images[a], images[b]) == modal.is_below(a, b)


def test_embedding_refuses_strangers():
    modal = conlat.concepts(K1, kind="property")
    with pytest.raises(conlat.ConlatError, match="not property in oe"):
        threeway.embedding(modal, conlat.concepts(K1, kind="oe"))
    with pytest.raises(conlat.ConlatError, match="same context"):
        threeway.embedding(modal, conlat.concepts(K1.T, kind="aep"))
    assert -1 in threeway.embedding(modal, conlat.concepts(K1, kind="aep", min_support=4))


def test_derive_command(cli):
    arguments = "derive", "examples/decision.csv", "--format", "json", "--kind", "oe"
    assert json.loads(cli(*arguments, "--attributes", "c", "--negative", "b,f").out) == {
        "extent": ["x2"],
        "intent": {"positive": ["c", "d", "h"], "negative": ["a", "b", "e", "f", "g", "k"]},
    }
    assert "either --objects or --attributes" in cli(*arguments).err
