"""What a user may ask of a picture, checked."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Concept
from conlat.core.lattice import Lattice
from conlat.drawing.labels import LABELS
from conlat.drawing.layout import LAYOUTS
from conlat.drawing.members import all_members
from conlat.errors import ConlatError, unknown
from conlat.runtime.checks import whole_number


@dataclass(frozen=True, eq=False)
class Options:
    """The keyword arguments of `conlat.draw`."""

    layout: str = "auto"
    labels: str = "reduced"
    max_names: int | None = None
    node_size: Any = None
    highlight: Any = None
    positions: Any = None
    legend: bool = True

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for name in given:
            if name not in known:
                raise unknown("drawing option", name, known)
        return cls(**given)

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS:
            raise unknown("layout", self.layout, LAYOUTS)
        if self.labels not in list(LABELS):
            raise unknown("kind of labels", self.labels, LABELS)
        if self.max_names is not None:
            whole_number("max_names", self.max_names, 1)


def _holders(lattice: Lattice, name: str) -> np.ndarray:
    parts = [part for part in lattice.parts if part.sign != "negative" and name in part.names]
    if not parts:
        raise unknown("name to highlight", name, (n for part in lattice.parts for n in part.names))
    holds = np.zeros(len(lattice), bool)
    for part in parts:
        item = part.names.index(name)
        for batch, (sets, _) in zip(lattice.batches(), all_members(lattice, part), strict=True):
            holds[batch][sets.owners[sets.items == item]] = True
    return holds


def lit_nodes(lattice: Lattice, highlight: Any) -> np.ndarray:
    """Mark some concepts, given by a mask, or as concepts, indices or names that they hold."""
    is_several = isinstance(highlight, Iterable) and not isinstance(highlight, str | Concept)
    chosen = list(highlight) if is_several else [highlight] * (highlight is not None)
    if chosen and all(isinstance(one, bool | np.bool_) for one in chosen):
        if len(chosen) != len(lattice):
            raise ConlatError(
                f"a highlight mask needs {len(lattice):,} values, one for each concept, "
                f"not {len(chosen):,}"
            )
        return np.array(chosen)
    is_lit = np.zeros(len(lattice), bool)
    for one in chosen:
        is_lit[_holders(lattice, one) if isinstance(one, str) else lattice.position(one)] = True
    return is_lit


def node_sizes(lattice: Lattice, node_size: Any) -> np.ndarray:
    """Return each node's size, as a share of the largest."""
    if isinstance(node_size, str):
        if node_size not in lattice.numbers:
            raise unknown("node size", node_size, [*lattice.numbers, "stability"])
        node_size = lattice.numbers[node_size]
    try:
        sizes = np.asarray(node_size, float)
    except (TypeError, ValueError):
        sizes = np.array(np.nan)
    if sizes.shape != (len(lattice),) or not (np.isfinite(sizes) & (sizes >= 0)).all():
        raise ConlatError(
            f"node_size takes 'support', 'stability', or {len(lattice):,} numbers, "
            "one for each concept, that are finite and not negative"
        )
    return sizes / (sizes.max(initial=0) or 1)
