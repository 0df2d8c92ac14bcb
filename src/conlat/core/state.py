"""How a context or a result describes itself to be stored."""

from typing import Any, Protocol, Self, TypeAlias, runtime_checkable

State: TypeAlias = dict[str, Any]
"""Named JSON values, NumPy arrays and other `Storable` values, or lists of them."""


@runtime_checkable
class Storable(Protocol):
    """A value that a ``.conlat`` file can hold. The keys of its state are part of that format."""

    def to_state(self) -> State: ...

    @classmethod
    def from_state(cls, state: State) -> Self: ...


# A file names a class by its tag, never by a path to import. A tag is never changed or reused.
STORED = {
    "association-rules": "rules.associations:AssociationRules",
    "bits": "core.sets:Bits",
    "context": "core.context:Context",
    "decision-rules": "rules.decision.rules:DecisionRules",
    "exploration": "rules.exploration:Exploration",
    "factors": "theories.measures.factors:Factors",
    "formal-concepts": "theories.classical.concepts:FormalConcepts",
    "fuzzy-concepts": "theories.fuzzy.concepts:FuzzyConcepts",
    "fuzzy-context": "theories.fuzzy.context:FuzzyContext",
    "fuzzy-generators": "rules.graded:FuzzyGenerators",
    "fuzzy-implications": "rules.graded:FuzzyImplications",
    "fuzzy-lattice": "theories.fuzzy.concepts:FuzzyLattice",
    "generators": "rules.generators:Generators",
    "implications": "rules.implications:Implications",
    "lattice": "core.lattice:Lattice",
    "law-verdict": "theories.measures.laws:LawVerdict",
    "lists": "core.sets:Lists",
    "measured-concepts": "theories.measures.concepts:MeasuredConcepts",
    "names": "core.names:Names",
    "reducts": "rules.decision.reducts:Reducts",
    "rules": "rules.ruleset:Rules",
    "structure": "theories.measures.structure:Structure",
    "three-way-concepts": "theories.threeway.concepts:ThreeWayConcepts",
    "triadic-concepts": "theories.triadic.concepts:TriadicConcepts",
    "triadic-context": "theories.triadic.context:TriadicContext",
}
