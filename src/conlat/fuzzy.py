"""Fuzzy concept lattices: tables of degrees on a finite chain."""

from conlat.api.fuzzy.enumeration import concepts, count, lattice, stream
from conlat.api.fuzzy.implications import implications, minimal_generators
from conlat.api.fuzzy.inputs import read, scale
from conlat.theories.fuzzy.concepts import FuzzyConcepts as Concepts
from conlat.theories.fuzzy.concepts import FuzzyLattice as Lattice
from conlat.theories.fuzzy.context import FuzzyContext as Context
from conlat.theories.fuzzy.membership import likert, min_max, trapezoidal, triangular

__all__ = [
    "Concepts",
    "Context",
    "Lattice",
    "concepts",
    "count",
    "implications",
    "lattice",
    "likert",
    "min_max",
    "minimal_generators",
    "read",
    "scale",
    "stream",
    "trapezoidal",
    "triangular",
]
