"""A context whose attributes are split into conditions and decisions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from conlat.core.context import Context
from conlat.core.names import Names
from conlat.errors import ConlatError, unknown
from conlat.tables.scaling import Scaling


@dataclass(frozen=True)
class DecisionContext:
    """Two contexts over the same objects."""

    conditions: Context
    decisions: Context
    scaling: Scaling | None = None
    """How the columns of a many-valued table became the conditions."""

    @classmethod
    def split(cls, context: Context, names: Iterable[str]) -> "DecisionContext":
        """Set some attributes apart. The name of a scaled column stands for all of its own."""
        scaling: Scaling | None = context.scaling
        columns = columns_of(context, scaling)
        is_decision = np.zeros(len(context.attributes), bool)
        for name in names:
            if name not in context.attributes and name not in columns:
                raise unknown("decision", name, [*columns, *context.attributes])
            is_decision[context.attributes.indices(columns.get(name, [name]))] = True
        if not is_decision.any():
            raise ConlatError("name at least one decision, with decisions= (--decisions)")
        if is_decision.all():
            raise ConlatError(
                "every attribute is a decision, so no conditions are left; name fewer"
            )
        conditions, decisions = (
            context.take(attributes=np.flatnonzero(mask)) for mask in (~is_decision, is_decision)
        )
        if scaling is not None:
            used = columns_of(conditions, scaling)
            scales = {name: scale for name, scale in scaling.columns.items() if name in used}
            scaling = Scaling(scales, scaling.default, scaling.names)
        return cls(conditions, decisions, scaling)

    def units(self, by_column: bool) -> tuple[Names, np.ndarray]:
        """Name the things that a reduct keeps or drops whole, and tell which has each condition."""
        conditions = self.conditions.attributes
        units = np.arange(len(conditions))
        if not by_column:
            return conditions, units
        columns = columns_of(self.conditions, self.scaling)
        for unit, attributes in enumerate(columns.values()):
            units[conditions.indices(attributes)] = unit
        return Names(columns, "column"), units


def columns_of(context: Context, scaling: Scaling | None) -> dict[str, list[str]]:
    """Group attributes by the column that they came from; with no scaling, by ``column=value``."""
    source = {
        attribute: name
        for name, scale in (scaling.columns.items() if scaling else ())
        if scale.kind != "drop"
        for attribute in scale.attributes(name)
    }
    columns: dict[str, list[str]] = {}
    for attribute in context.attributes:
        column = attribute.partition("=")[0].rstrip("<>!") if "=" in attribute else attribute
        if scaling or column in context.attributes or not column:
            column = source.get(attribute, attribute)
        columns.setdefault(column, []).append(attribute)
    return columns
