"""Whether the conditions can tell apart what the decisions do. This builds no lattice.

In the transformed context every decision extent is an intersection of columns, and condition
extents are closed under intersection. So it is enough to close each decision column.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from conlat.core.context import Context
from conlat.core.display import MAX_NAMES, ShownAsTable
from conlat.core.records import Pair, as_text
from conlat.rules.decision.context import DecisionContext
from conlat.theories.threeway.kinds import Kind
from conlat.theories.threeway.operators import Side, derive, named


class Counterexample(NamedTuple):
    """A decision concept whose extent the conditions miss."""

    intent: Side
    extent: Side
    nearest: Side
    """The least condition extent around `extent`; for object and oeo, the greatest within it.
    Against weak consistency: the least of all condition extents."""
    objects: Side
    """Those that `extent` and `nearest` disagree on, and that show the failure."""


@dataclass(frozen=True, repr=False)
class Consistency(ShownAsTable):
    """The verdict on a decision context. It is true if the context is (strongly) consistent."""

    kind: str
    counterexample: Counterexample | None
    """A decision extent that is no condition extent."""
    weak_counterexample: Counterexample | None
    """A decision extent that contains no condition extent."""

    @property
    def consistent(self) -> bool:
        return self.counterexample is None

    @property
    def weakly_consistent(self) -> bool:
        return self.weak_counterexample is None

    def __bool__(self) -> bool:
        return self.consistent

    @property
    def facts(self) -> dict[str, Any]:
        """The verdicts alone, as JSON values."""
        return {name: getattr(self, name) for name in ("kind", "consistent", "weakly_consistent")}

    def to_json(self) -> dict[str, Any]:
        examples = {name: getattr(self, name) for name in ("counterexample", "weak_counterexample")}
        return self.facts | {name: it and _as_json(it) for name, it in examples.items()}

    def to_rows(self) -> list[list[str]]:
        rows = [["property", "holds", "why not"]]
        for name, example, failure in (
            ("consistent", self.counterexample, "is no condition extent: the nearest differs by"),
            (
                "weakly consistent",
                self.weak_counterexample,
                "contains no condition extent: they all hold",
            ),
        ):
            why = example and (
                f"the extent of decisions {as_text(example.intent, MAX_NAMES)} {failure} "
                f"{as_text(example.objects, MAX_NAMES)}"
            )
            rows.append([name, "no" if example else "yes", why or ""])
        return rows

    def title(self) -> str:
        verdict = "Consistent" if self else "Inconsistent"
        return f"{verdict} for kind {self.kind}"

    _preview = to_rows


def _as_json(example: Counterexample) -> dict[str, Any]:
    def listed(side: Side) -> Any:
        if isinstance(side, Pair):
            return {sign: list(names) for sign, names in side._asdict().items()}
        return list(side)

    return {name: listed(side) for name, side in example._asdict().items()}


def _closed(context: Context, kind: Kind, extent: np.ndarray) -> np.ndarray:
    return derive(context, kind, "intent", derive(context, kind, "extent", extent))


def _example(
    decisions: Context, kind: Kind, extent: np.ndarray, nearest: np.ndarray, wrong: np.ndarray
) -> Counterexample | None:
    if not wrong.any():
        return None
    intent = named(decisions.attributes, derive(decisions, kind, "extent", extent))
    return Counterexample(
        intent, *(named(decisions.objects, it) for it in (extent, nearest, wrong))
    )


def _strong(table: DecisionContext, kind: Kind) -> Counterexample | None:
    shape = len(kind.signs("intent")), len(table.decisions.attributes)
    for column in range(shape[0] * shape[1]):
        intent = (np.arange(shape[0] * shape[1]) == column).reshape(shape)
        extent = derive(table.decisions, kind, "intent", intent ^ (kind.flipped == "intent"))
        nearest = _closed(table.conditions, kind, extent)
        if example := _example(table.decisions, kind, extent, nearest, extent ^ nearest):
            return example
    return None


def _weak(table: DecisionContext, kind: Kind) -> Counterexample | None:
    nothing = np.zeros((len(kind.signs("extent")), len(table.decisions.objects)), bool)
    bottom, least = (_closed(it, kind, nothing) for it in (table.decisions, table.conditions))
    return _example(table.decisions, kind, bottom, least, least & ~bottom)


def check(table: DecisionContext, kind: Kind) -> Consistency:
    return Consistency(kind.name, _strong(table, kind), _weak(table, kind))
