import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.drawing.members import introduced
from conlat.drawing.order import Order
from tests.drawing.helpers import ANIMALS, GRADED, assert_readable, lattice_of, written
from tests.strategies import small_tables

KINDS = ["formal", "property", "object", "oe", "ae", "aep", "oeo"]


def dense(members):
    sets, degrees = members
    table = np.zeros((len(sets), sets.width))
    table[sets.owners, sets.items] = 1 if degrees is None else degrees
    return table


def assert_the_legend_is_true(lattice):
    order = Order(len(lattice), lattice.covers)
    for part in lattice.parts if len(lattice) else ():
        labels = np.vstack([dense(batch) for batch in introduced(lattice, order, part)])
        full = dense(lattice.members(part, slice(None)))
        for node in range(len(lattice)):
            onward = lattice.ideal(node) if part.grows_upward else lattice.filter(node)
            beyond = [concept.index for concept in onward if concept.index != node]
            inherited = labels[beyond].max(axis=0, initial=0)
            assert (np.maximum(inherited, labels[node]) == full[node]).all()
            assert ((labels[node] == 0) | (labels[node] > inherited)).all()


@settings(max_examples=60)
@given(small_tables(most=4), st.sampled_from(KINDS))
def test_reduced_labels_give_back_every_concept(table, kind):
    assert_the_legend_is_true(conlat.lattice(table, kind=kind))


@settings(max_examples=30)
@given(small_tables(most=5), st.integers(1, 3))
def test_reduced_labels_give_back_an_iceberg(table, support):
    assert_the_legend_is_true(conlat.lattice(table, min_support=support))


@pytest.mark.parametrize("logic", ["lukasiewicz", "godel"])
@pytest.mark.parametrize("hedge", ["none", "objects", "attributes", "both"])
def test_reduced_labels_give_back_fuzzy_concepts(logic, hedge):
    context = conlat.fuzzy.Context(GRADED, logic=logic, hedge=hedge)
    assert_the_legend_is_true(conlat.fuzzy.lattice(context))


def test_each_name_labels_its_own_concept():
    lattice = lattice_of("p:x q:yz r:z s:w")
    node = {name: lattice.object_concept(name).index for name in "pqrs"}
    assert written(conlat.draw(lattice)) == {
        **{(node[name], "extent"): name for name in "pqrs"},
        **{(node[name], "intent"): held for name, held in zip("pqrs", "xyzw", strict=True)},
    }


def test_a_node_with_no_label_of_its_own_can_be_shown_in_full():
    lattice = lattice_of("g:abc h:abd i:a j:b")
    node = lattice.find(attributes=["a", "b"]).index

    def labels(style):
        texts = written(conlat.draw(lattice, labels=style))
        return texts.get((node, "extent")), texts.get((node, "intent"))

    assert labels("reduced") == labels("none") == (None, None)
    assert labels("full") == ("{g, h}", "{a, b}")
    assert labels("counts") == ("2", "2")
    assert labels("support") == ("2", None)


def test_pairs_and_degrees_are_written_as_papers_do():
    three_way = conlat.draw(lattice_of("g:ab h:a", kind="oe"), labels="full")
    assert {"({a, b}, ∅)", "({a}, {b})"} <= set(written(three_way).values())
    fuzzy = conlat.draw(conlat.fuzzy.Context(GRADED), labels="full")
    assert "{a, 0.5/b}" in written(fuzzy).values()
    assert_readable(fuzzy)


def test_the_legend_follows_the_way_that_sets_grow():
    def legend(kind, **options):
        diagram = conlat.draw(lattice_of("g:ab h:a", kind=kind), **options)
        return [" ".join(note.lines) for note in diagram.legend]

    assert [line.split()[-1] for line in legend("formal")] == ["up.", "down."]
    assert [line.split()[-1] for line in legend("property")] == ["down.", "down."]
    assert legend("formal", legend=False) == []


def test_a_lattice_cut_short_says_so_even_without_a_legend():
    [note] = conlat.draw(conlat.lattice(ANIMALS, limit=4), legend=False).legend
    assert note.lines == ("Incomplete: stopped by the limit.",)


def test_long_lists_and_names_are_shortened():
    lattice = conlat.lattice({f"g{number}": ["x" * 5000] for number in range(1000)})
    diagram = conlat.draw(lattice, max_names=3)
    assert written(diagram)[0, "extent"] == "g0, g1, g2, +997 more"
    assert "…" in written(diagram)[0, "intent"]
    assert diagram.width < 500


def test_nodes_grow_with_their_sizes():
    lattice = conlat.lattice(ANIMALS)
    own = np.arange(len(lattice))
    stable = conlat.stability(lattice).numbers["stability"]
    for asked, sizes in [("support", lattice.supports), ("stability", stable), (own, own)]:
        diagram = conlat.draw(lattice, node_size=asked)
        radii = np.array([node.radius for node in diagram.nodes])
        assert ((radii[:, None] < radii) == (sizes[:, None] < sizes)).all()
        assert_readable(diagram)


def test_highlighting_by_concept_mask_or_name():
    lattice = lattice_of("g:ab h:a i:c")
    holders = lattice.ideal(lattice.attribute_concept("a"))
    mask = ["a" in concept.intent for concept in lattice]
    for highlight in (holders, [concept.index for concept in holders], np.array(mask), "a", ["a"]):
        assert [node.is_lit for node in conlat.draw(lattice, highlight=highlight).nodes] == mask


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layout": "additiv"}, "did you mean 'additive'"),
        ({"labels": "ful"}, "did you mean 'full'"),
        ({"lables": "full"}, "did you mean 'labels'"),
        ({"max_names": 0}, "max_names must be a whole number of at least 1"),
        ({"node_size": "suport"}, "did you mean 'support'"),
        ({"node_size": [1, 2]}, "15 numbers"),
        ({"node_size": [-1] * 15}, "not negative"),
        ({"highlight": "dukc"}, "did you mean 'duck'"),
        ({"highlight": [99]}, "no concept 99"),
        ({"highlight": [True]}, "needs 15 values"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(conlat.ConlatError, match=message):
        conlat.draw(ANIMALS, **options)
