"""Formal Concept Analysis: from a table to its concepts, their lattice, its rules and a picture."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from conlat.errors import ConlatError as ConlatError
from conlat.errors import InputError as InputError
from conlat.errors import TooLargeError as TooLargeError

__version__ = "0.1.0"

# Importing Numba takes a while, so each public name is loaded on first use.
_HOMES = {
    "AssociationRules": "rules.associations",
    "Concept": "core.concepts",
    "Concepts": "core.concepts",
    "Consistency": "rules.decision.consistency",
    "Context": "core.context",
    "Estimate": "theories.classical.estimation",
    "DecisionRules": "rules.decision.rules",
    "Diagram": "drawing.diagram",
    "Exploration": "rules.exploration",
    "Formula": "theories.classical.formula",
    "Implications": "rules.implications",
    "Lattice": "core.lattice",
    "Reduction": "theories.classical.reduction",
    "Reducts": "rules.decision.reducts",
    "Rule": "rules.ruleset",
    "Rules": "rules.ruleset",
    "Scale": "api.scaling",
    "Scaling": "api.scaling",
    "add_attributes": "api.update",
    "add_objects": "api.update",
    "aoc_poset": "api.summaries",
    "arrows": "api.reduction",
    "association_rules": "api.associations",
    "best_concepts": "api.measures",
    "changes": "api.update",
    "check_implication": "api.implications",
    "clarify": "api.reduction",
    "compare_rules": "api.decision.rules",
    "concepts": "api.enumeration",
    "consistency": "api.decision.rules",
    "count": "api.enumeration",
    "decision_rules": "api.decision.rules",
    "draw": "api.drawing",
    "estimate": "api.estimation",
    "explore": "api.exploration",
    "factorize": "api.summaries",
    "fit_scaling": "api.scaling",
    "full_matrices": "api.reduction",
    "has": "theories.classical.formula",
    "implications": "api.implications",
    "is_distributive": "api.structure",
    "is_modular": "api.structure",
    "join_irreducibles": "api.structure",
    "largest_antichain": "api.structure",
    "lattice": "api.enumeration",
    "longest_chain": "api.structure",
    "measure": "api.measures",
    "meet_irreducibles": "api.structure",
    "minimal_generators": "api.implications",
    "read": "api.files",
    "read_implications": "api.implications",
    "reduce": "api.reduction",
    "reducts": "api.decision.reducts",
    "remove_attributes": "api.update",
    "remove_objects": "api.update",
    "scale": "api.scaling",
    "stability": "api.measures",
    "stream": "api.enumeration",
    "stream_decision_rules": "api.decision.rules",
    "structure": "api.structure",
    "to_frame": "api.frames",
    "to_networkx": "api.frames",
    "write": "api.output",
}

if TYPE_CHECKING:
    from conlat.api.associations import association_rules as association_rules
    from conlat.api.decision.reducts import reducts as reducts
    from conlat.api.decision.rules import compare_rules as compare_rules
    from conlat.api.decision.rules import consistency as consistency
    from conlat.api.decision.rules import decision_rules as decision_rules
    from conlat.api.decision.rules import stream_decision_rules as stream_decision_rules
    from conlat.api.drawing import draw as draw
    from conlat.api.enumeration import concepts as concepts
    from conlat.api.enumeration import count as count
    from conlat.api.enumeration import lattice as lattice
    from conlat.api.enumeration import stream as stream
    from conlat.api.estimation import estimate as estimate
    from conlat.api.exploration import explore as explore
    from conlat.api.files import read as read
    from conlat.api.frames import to_frame as to_frame
    from conlat.api.frames import to_networkx as to_networkx
    from conlat.api.implications import check_implication as check_implication
    from conlat.api.implications import implications as implications
    from conlat.api.implications import minimal_generators as minimal_generators
    from conlat.api.implications import read_implications as read_implications
    from conlat.api.measures import best_concepts as best_concepts
    from conlat.api.measures import measure as measure
    from conlat.api.measures import stability as stability
    from conlat.api.output import write as write
    from conlat.api.reduction import arrows as arrows
    from conlat.api.reduction import clarify as clarify
    from conlat.api.reduction import full_matrices as full_matrices
    from conlat.api.reduction import reduce as reduce
    from conlat.api.scaling import Scale as Scale
    from conlat.api.scaling import Scaling as Scaling
    from conlat.api.scaling import fit_scaling as fit_scaling
    from conlat.api.scaling import scale as scale
    from conlat.api.structure import is_distributive as is_distributive
    from conlat.api.structure import is_modular as is_modular
    from conlat.api.structure import join_irreducibles as join_irreducibles
    from conlat.api.structure import largest_antichain as largest_antichain
    from conlat.api.structure import longest_chain as longest_chain
    from conlat.api.structure import meet_irreducibles as meet_irreducibles
    from conlat.api.structure import structure as structure
    from conlat.api.summaries import aoc_poset as aoc_poset
    from conlat.api.summaries import factorize as factorize
    from conlat.api.update import add_attributes as add_attributes
    from conlat.api.update import add_objects as add_objects
    from conlat.api.update import changes as changes
    from conlat.api.update import remove_attributes as remove_attributes
    from conlat.api.update import remove_objects as remove_objects
    from conlat.core.concepts import Concept as Concept
    from conlat.core.concepts import Concepts as Concepts
    from conlat.core.context import Context as Context
    from conlat.core.lattice import Lattice as Lattice
    from conlat.drawing.diagram import Diagram as Diagram
    from conlat.rules.associations import AssociationRules as AssociationRules
    from conlat.rules.decision.consistency import Consistency as Consistency
    from conlat.rules.decision.reducts import Reducts as Reducts
    from conlat.rules.decision.rules import DecisionRules as DecisionRules
    from conlat.rules.exploration import Exploration as Exploration
    from conlat.rules.implications import Implications as Implications
    from conlat.rules.ruleset import Rule as Rule
    from conlat.rules.ruleset import Rules as Rules
    from conlat.theories.classical.estimation import Estimate as Estimate
    from conlat.theories.classical.formula import Formula as Formula
    from conlat.theories.classical.formula import has as has
    from conlat.theories.classical.reduction import Reduction as Reduction

__all__ = ["ConlatError", "InputError", "TooLargeError", *_HOMES]  # noqa: PLE0604


def __getattr__(name: str) -> Any:
    if name in ("fuzzy", "threeway", "triadic"):
        return import_module(f"conlat.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'conlat' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"conlat.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(__all__)
