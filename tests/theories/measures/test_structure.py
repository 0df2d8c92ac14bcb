from math import comb
from unittest.mock import patch

import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.api.structure import as_lattice
from conlat.theories.measures import order
from tests.naive import measures as naive
from tests.strategies import contranominal, small_tables


def graph_of(lattice):
    graph = nx.DiGraph(lattice.covers.tolist())
    graph.add_nodes_from(range(len(lattice)))
    return nx.transitive_closure_dag(graph)


def width_of(graph):
    split = nx.Graph((lower, ~upper) for lower, upper in graph.edges)
    matching = nx.bipartite.maximum_matching(split, [node for node in split if node >= 0])
    return len(graph) - len(matching) // 2


@st.composite
def orders(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    table = draw(small_tables(5)) if rng.random() < 0.3 else rng.random((5, 5)) < rng.random()
    forms = ["whole", "iceberg", "where", "some", "bounded", "aoc", "kind", "fuzzy"]
    match draw(st.sampled_from(forms)):
        case "where":
            where = draw(st.sampled_from(["0 | 1", "!0 | !1", "0 | !1", "(0 | 1) & !2"]))
            return conlat.lattice(rng.random((7, 5)) < 0.6, where=where)
        case "whole":
            return conlat.lattice(table)
        case "iceberg":
            return conlat.lattice(table, min_support=2)
        case "aoc":
            return conlat.aoc_poset(table)
        case "kind":
            return conlat.lattice(table[:4, :4], kind=draw(st.sampled_from(["object", "aep"])))
        case "fuzzy":
            return conlat.fuzzy.lattice(rng.integers(3, size=(3, 3)) / 2, levels=3)
        case which:
            found = conlat.concepts(contranominal(5))
            is_kept = rng.random(len(found)) < rng.random() * 0.7
            is_kept[[0, -1]] = which == "bounded"
            return as_lattice(found[is_kept])


@given(orders())
@settings(max_examples=200)
def test_structure_follows_the_definitions(lattice):
    with patch.object(order, "BLOCK", 7):
        report = conlat.structure(lattice)
    graph, size = graph_of(lattice), len(lattice)
    at_most = nx.to_numpy_array(graph, range(size), bool) | np.eye(size, dtype=bool)
    assert report.join_irreducibles == naive.join_irreducibles(at_most)
    assert report.meet_irreducibles == naive.join_irreducibles(at_most.T)
    assert (report.height, report.width) == (nx.dag_longest_path_length(graph), width_of(graph))
    assert not graph.subgraph(report.largest_antichain).edges
    assert len(graph.subgraph(report.longest_chain).edges) == comb(len(report.longest_chain), 2)
    laws = naive.laws(at_most)
    assert report.is_lattice == (laws is not None)
    if laws:
        assert (bool(report.modular), bool(report.distributive)) == laws
        assert bool(conlat.is_modular(lattice)) == laws[0]
    if laws and not laws[1]:
        bottom, a, b, c, top = five = report.distributive.indices
        assert len(set(five)) == 5
        assert at_most[a, b] != laws[0]
        for pair in [(a, c), (b, c), *[(a, b)] * laws[0]]:
            assert (naive.join(at_most.T, pair), naive.join(at_most, pair)) == (bottom, top)


def test_width_of_larger_lattices():
    assert conlat.structure(contranominal(12)).width == comb(12, 6)
    lattice = conlat.lattice(np.random.default_rng(0).random((30, 14)) < 0.5)
    assert len(conlat.largest_antichain(lattice)) == width_of(graph_of(lattice))
