"""Triadic Concept Analysis: objects that have attributes under conditions."""

from conlat.api.triadic.enumeration import candidate_sets, clarify, concepts, count, stream
from conlat.api.triadic.files import read, write
from conlat.api.triadic.implications import implications
from conlat.theories.triadic.candidates import Candidate
from conlat.theories.triadic.concepts import TriadicConcepts as Concepts
from conlat.theories.triadic.context import Box
from conlat.theories.triadic.context import TriadicContext as Context

__all__ = [
    "Box",
    "Candidate",
    "Concepts",
    "Context",
    "candidate_sets",
    "clarify",
    "concepts",
    "count",
    "implications",
    "read",
    "stream",
    "write",
]
