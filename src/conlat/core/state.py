"""How a context or a result describes itself to be stored."""

from typing import Any, Protocol, Self, TypeAlias, runtime_checkable

import numpy as np

State: TypeAlias = dict[str, Any]
"""Named JSON values, NumPy arrays and other `Storable` values, or lists of them."""


@runtime_checkable
class Storable(Protocol):
    """A value that a ``.conlat`` file can hold. The keys of its state are part of that format.

    Kernels check no bounds, so `from_state` checks whatever they rely on, with `need`.
    """

    def to_state(self) -> State: ...

    @classmethod
    def from_state(cls, state: State) -> Self: ...


def need(condition: Any, otherwise: str) -> None:
    """Refuse a stored state."""
    if not condition:
        raise ValueError(otherwise)


def stored(state: State, key: str, kind: Any) -> Any:
    """Return a value of a state, which must be of some class."""
    need(isinstance(state[key], kind), f"its {key} cannot be a {type(state[key]).__name__}")
    return state[key]


def stored_array(
    array: Any, name: str, dtype: type, shape: tuple[int | None, ...], within: range | None = None
) -> np.ndarray:
    """Return an array in the form that kernels take. None in `shape` stands for any length."""
    need(
        isinstance(array, np.ndarray)
        and array.dtype.kind == np.dtype(dtype).kind
        and array.ndim == len(shape)
        and all(wanted in (None, size) for wanted, size in zip(shape, array.shape, strict=True)),
        f"its {name} have the wrong type or shape",
    )
    if within is not None and array.size:
        fits = within.start <= array.min() <= array.max() < within.stop
        need(fits, f"its {name} are out of range")
    return np.require(array, dtype, ["C", "A"])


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
    "scaling": "tables.scaling:Scaling",
    "structure": "theories.measures.structure:Structure",
    "three-way-concepts": "theories.threeway.concepts:ThreeWayConcepts",
    "triadic-concepts": "theories.triadic.concepts:TriadicConcepts",
    "triadic-context": "theories.triadic.context:TriadicContext",
}
