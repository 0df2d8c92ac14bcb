"""Which concepts are wanted: the one value that a search takes and its result keeps."""

import math
import numbers
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.context import Context
from conlat.core.support import objects_needed
from conlat.errors import ConlatError
from conlat.runtime.checks import whole_number
from conlat.theories.classical.formula import Formula


class Bounds(NamedTuple):
    """The least and the greatest size of an extent and of an intent, in one context."""

    min_support: int
    max_support: int
    min_intent: int
    max_intent: int

    def admits(self, support: int, intent: int) -> bool:
        return (
            self.min_support <= support <= self.max_support
            and self.min_intent <= intent <= self.max_intent
        )

    @property
    def dual(self) -> "Bounds":
        """The same bounds for the transposed context."""
        return Bounds(self.min_intent, self.max_intent, self.min_support, self.max_support)


@dataclass(frozen=True)
class Query:
    """Conditions on a concept, all of which must hold.

    A support stays as it was given, so a fraction follows the context when objects are added.
    """

    min_support: float = 0
    max_support: float | None = None
    min_intent: int = 0
    max_intent: int | None = None
    where: Formula | None = None

    @classmethod
    def checked(cls, context: Context | None, **given: Any) -> Self:
        """Make a query from a user's arguments, or from `options`; None means no condition."""
        values = {name: value for name, value in given.items() if value is not None}
        for name, value in values.items():
            if name == "where":
                values[name] = _formula(value, context)
            elif name.endswith("support"):
                values[name] = _support(name, value)
            else:
                values[name] = whole_number(name, value)
        return cls(**values)

    def options(self) -> dict[str, Any]:
        """Return the conditions that are set, as keyword arguments that are also JSON values."""
        values = vars(self) | {"where": None if self.where is None else str(self.where)}
        return {name: value for name, value in values.items() if value != getattr(Query, name)}

    def bounds(self, context: Context) -> Bounds:
        objects, attributes = context.shape
        most = objects if self.max_support is None else self.max_support
        if isinstance(most, float):
            most = math.floor(Decimal(str(most)) * objects)
        longest = attributes if self.max_intent is None else self.max_intent
        return Bounds(
            min(objects_needed(self.min_support, objects), objects + 1),
            min(most, objects),
            min(self.min_intent, attributes + 1),
            min(longest, attributes),
        )

    @property
    def is_iceberg(self) -> bool:
        """Whether it asks for no more than a minimum support."""
        return self == Query(self.min_support)


EVERYTHING = Query()


def _support(name: str, value: Any) -> float:
    try:
        objects_needed(value, 0)
    except ConlatError as error:
        raise ConlatError(str(error).replace("min_support", name)) from None
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(str(value) if isinstance(value, np.floating) else value)  # as it prints


def _formula(where: object, context: Context | None) -> Formula:
    if isinstance(where, str):
        from conlat.theories.classical.parsing import parse

        return parse(where, None if context is None else context.attributes)
    if not isinstance(where, Formula):
        raise ConlatError(
            f'where takes text, such as "a & !b", or a formula made with conlat.has, not {where!r}'
        )
    if context is not None:
        context.attributes.indices(where.names)
    return where
