"""Fuzzy concept lattices: tables of degrees on a finite chain."""

from conlat.api.fuzzy import concepts, count, lattice, stream
from conlat.theories.fuzzy.concepts import FuzzyConcepts as Concepts
from conlat.theories.fuzzy.concepts import FuzzyLattice as Lattice
from conlat.theories.fuzzy.context import FuzzyContext as Context

__all__ = ["Concepts", "Context", "Lattice", "concepts", "count", "lattice", "stream"]
