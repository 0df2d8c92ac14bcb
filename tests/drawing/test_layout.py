import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.core.order import induced_covers
from conlat.drawing.layout import lay_out, slide
from conlat.drawing.layout.grid import grid_for
from conlat.drawing.layout.measure import crossings
from conlat.drawing.order import Order
from conlat.drawing.placement import meeting_pairs
from tests.drawing.helpers import ANIMALS, assert_readable, lattice_of
from tests.naive import drawing as naive
from tests.strategies import contranominal, small_tables


def random_lattice(rows, columns, density, seed=0):
    return conlat.lattice(np.random.default_rng(seed).random((rows, columns)) < density)


@settings(max_examples=25)
@given(small_tables(most=6), st.sampled_from(["auto", "additive", "layered"]), st.data())
def test_any_selection_of_concepts_is_drawn_readably(table, layout, data):
    found = conlat.concepts(table)
    dropped = data.draw(st.sets(st.integers(0, len(found) - 1), max_size=4))
    some = found.take(
        [i for i in data.draw(st.permutations(range(len(found)))) if i not in dropped]
    )
    labels = data.draw(st.sampled_from(["reduced", "full", "counts"]))
    lattice = conlat.Lattice(some, induced_covers(some))
    assert_readable(conlat.draw(lattice, layout=layout, labels=labels))


def test_the_corpus_is_drawn_readably_and_with_few_crossings(shared):
    lattices = map(conlat.lattice, sorted(shared.glob("corpus/fcatools/*.cxt")))
    diagrams = [conlat.draw(lattice) for lattice in lattices if len(lattice) <= 70]
    assert len(diagrams) == 15
    for diagram in diagrams:
        assert_readable(diagram)
    assert sum(crossings(one.positions, one.lattice.covers) for one in diagrams) < 400


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_boolean_lattice_is_a_cube(size):
    diagram = conlat.draw(conlat.lattice(contranominal(size)), labels="none")
    lower, upper = diagram.positions[diagram.lattice.covers.T]
    steps = upper - lower
    are_equal = np.abs(steps[:, None] - steps).max(axis=2) < 0.05
    assert (are_equal.sum(axis=1) == 2 ** (size - 1)).all()
    assert_readable(diagram)


def test_a_planar_lattice_has_no_crossings():
    lattice = conlat.lattice(np.hstack([np.tri(6), np.tri(6).T]) > 0)
    assert naive.crossings(conlat.draw(lattice).positions, lattice.covers) == 0


def test_layouts_are_deterministic():
    assert (conlat.draw(ANIMALS).positions == conlat.draw(ANIMALS).positions).all()


def test_shadows_count_the_crossings_of_every_place(monkeypatch):
    monkeypatch.setattr(slide, "LENGTH", 0)
    monkeypatch.setattr(slide, "RISE", 0)
    lattice = random_lattice(7, 6, 0.5)
    order = Order(len(lattice), lattice.covers)
    grid, x = grid_for(order), np.random.default_rng(1).random(len(lattice)) * 10
    slider, row = slide.Slider(order, grid, grid.heights), slide.Row(-2, 12, 1)
    for node in range(order.size):
        costs = slider.costs(node, x, row, keep_clear=False)
        points, counted = np.column_stack([x, grid.heights]), []
        for points[node, 0] in row.places:
            counted.append(naive.crossings(points.tolist(), lattice.covers.tolist()))
        assert crossings(points, lattice.covers) == counted[-1]
        assert len(set(counted - costs)) == 1


@given(st.lists(st.tuples(*[st.integers(0, 9)] * 4), min_size=1, max_size=12))
def test_the_sweep_finds_all_boxes_that_meet(sketches):
    boxes = [(x, y, x + width + 1, y + height + 1) for x, y, width, height in sketches]
    pairs = zip(*meeting_pairs(np.array(boxes), np.array(boxes)), strict=True)
    found = [(boxes[one], boxes[other]) for one, other in pairs if one < other]
    assert sorted(found) == sorted(naive.overlapping(boxes))


def test_a_large_diagram_has_upward_edges_and_separate_labels():
    diagram = conlat.draw(random_lattice(30, 14, 0.45), labels="full")
    assert len(diagram.nodes) > 200
    assert (np.diff(diagram.positions[diagram.lattice.covers, 1]) > 0).all()
    assert naive.overlapping([label.box for label in diagram.labels]) == []
    assert naive.covered_nodes(diagram) == []
    with pytest.raises(conlat.TooLargeError, match="use the layered one"):
        conlat.draw(diagram.lattice, layout="additive")


def test_a_long_chain_is_a_straight_line():
    points = lay_out(Order(2000, [(node, node + 1) for node in range(1999)]))
    assert (points[:, 0] == 0).all()
    assert (np.diff(points[:, 1]) > 0).all()


@pytest.mark.parametrize("where", ["a | b", "!c | !e", "a | !c"])
def test_orders_without_a_top_or_a_bottom(where):
    lattice = lattice_of("1:acfg 2:abcefg 3:bef 4:cdefg", where=where)
    diagram = conlat.draw(lattice)
    assert len(diagram.nodes) == len(lattice)
    assert_readable(diagram)
