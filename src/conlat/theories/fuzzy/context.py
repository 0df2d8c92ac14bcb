"""The fuzzy context: to what degree each object has each attribute."""

import numbers
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from conlat.core.context import Context, axis_names
from conlat.core.display import MAX_COLUMNS, MAX_ROWS, ShownAsTable, counted
from conlat.core.names import Names
from conlat.core.state import State, need, stored, stored_array
from conlat.errors import ConlatError, InputError
from conlat.runtime.checks import share
from conlat.theories.fuzzy.cells import cells_of
from conlat.theories.fuzzy.chain import LOGICS, hedge_named, logic_named, to_grades, tolerance
from conlat.theories.fuzzy.operators import Operators

FuzzySet: TypeAlias = Mapping[Any, float] | Iterable[object]
"""Names with their degrees, or just names, which then have degree 1."""

_MIRRORED = {"objects": "attributes", "attributes": "objects"}


class FuzzyContext(ShownAsTable):
    """An immutable table of degrees on the chain Ln = {0, 1/(n-1), ..., 1}, with its logic.

    Parameters
    ----------
    table
        Degrees from 0 to 1: a 2-D array, nested lists, a SciPy sparse matrix, a data frame, an
        ordinary context, or ``{object: {attribute: degree}}``, where an absent degree is 0.
    objects, attributes
        Names, which become strings. An array's rows and columns are otherwise numbered from 0.
    levels
        The chain's length n, from 2 to 256; by default the shortest that holds the table. A value
        within 0.005 of a degree is that degree up to L13, and within 1e-6 on longer chains.
    logic
        "lukasiewicz", "godel" or "nilpotent" (the nilpotent minimum).
    hedge
        "none", or where globalization (1 stays 1, all else becomes 0) applies before a derivation:
        to "objects", to "attributes" or to "both".
    round
        Whether a value off the chain goes to the nearest degree, a tie upward.

    Attributes
    ----------
    grades
        The table as bytes: each degree times ``levels - 1``.

    Raises
    ------
    InputError
        If a cell is empty, outside [0, 1] or off the chain.

    Examples
    --------
    >>> sky = FuzzyContext({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}})
    >>> sky
    Fuzzy context of 2 objects and 2 attributes (L3, Łukasiewicz)
            small  far
    Mars    1      0.5
    Saturn  0      1
    >>> sky.extent({"small": 0.5})
    {'Mars': 1.0, 'Saturn': 0.5}
    """

    def __init__(
        self,
        table: Any,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
        *,
        levels: int | None = None,
        logic: str = "lukasiewicz",
        hedge: str = "none",
        round: bool = False,
    ) -> None:
        self.logic, self.hedge = logic_named(logic), hedge_named(hedge)
        columns = None if attributes is None else Names(attributes, "attribute")
        cells = cells_of(table, columns)
        self.objects = axis_names("object", cells.values.shape[0], objects, cells.objects)
        self.attributes = axis_names("attribute", cells.values.shape[1], columns, cells.attributes)

        def refuse(complaint: str, row: int, column: int) -> InputError:
            cell = f"the cell in row {self.objects[row]!r}, column {self.attributes[column]!r}"
            return cells.error(f"{cell} {complaint}", row, column)

        self.grades, self.levels = to_grades(cells.values, levels, refuse, round=round)
        self.grades.flags.writeable = False

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self.objects), len(self.attributes)

    def using(
        self,
        *,
        levels: int | None = None,
        logic: str | None = None,
        hedge: str | None = None,
        round: bool = False,
    ) -> "FuzzyContext":
        """Return the same table with another chain, logic or hedge."""
        return FuzzyContext(
            self.to_numpy(), self.objects, self.attributes, round=round,
            levels=self.levels if levels is None else levels,
            logic=logic or self.logic, hedge=hedge or self.hedge,
        )  # fmt: skip

    def subcontext(
        self, objects: Iterable[object] | None = None, attributes: Iterable[object] | None = None
    ) -> "FuzzyContext":
        """Keep only the named objects and attributes, in the order given; None keeps all."""
        rows = self.objects.indices(self.objects if objects is None else objects)
        columns = self.attributes.indices(self.attributes if attributes is None else attributes)
        names = self.objects.pick(rows), self.attributes.pick(columns)
        return FuzzyContext(self.to_numpy()[np.ix_(rows, columns)], *names, **self.settings)

    @cached_property
    def T(self) -> "FuzzyContext":  # noqa: N802
        """The context with objects and attributes swapped, and their hedges with them."""
        return FuzzyContext(
            self.to_numpy().T, self.attributes, self.objects,
            levels=self.levels, logic=self.logic, hedge=_MIRRORED.get(self.hedge, self.hedge),
        )  # fmt: skip

    @cached_property
    def operators(self) -> Operators:
        """The derivations on grades, in bulk."""
        return Operators(self.grades, self.levels, self.logic, self.hedge)

    def grades_of(self, members: FuzzySet, names: Names) -> np.ndarray:
        """Turn a fuzzy set of this context's `objects` or `attributes` into a row of grades."""
        degrees = np.zeros(len(names))
        if hasattr(members, "items"):
            for name, degree in members.items():
                if not isinstance(degree, numbers.Real | np.bool_):
                    raise ConlatError(f"the degree of {name!r} is {degree!r}; give a number")
                degrees[names.index(name)] = degree
        else:
            degrees[names.indices(members)] = 1

        def refuse(complaint: str, at: int) -> InputError:
            return InputError(f"the degree of {names[at]!r} {complaint}")

        return to_grades(degrees, self.levels, refuse)[0]

    def _named(self, grades: np.ndarray, names: Names) -> dict[str, float]:
        held = np.flatnonzero(grades)
        return dict(zip(names.pick(held), (grades[held] / (self.levels - 1)).tolist(), strict=True))

    def intent(self, objects: FuzzySet) -> dict[str, float]:
        """Return A↑, where A↑(y) is the least A(x) → I(x, y). Zeros are left out."""
        extent = self.grades_of(objects, self.objects)
        return self._named(self.operators.up(extent[None])[0], self.attributes)

    def extent(self, attributes: FuzzySet) -> dict[str, float]:
        """Return B↓, where B↓(x) is the least B(y) → I(x, y). Zeros are left out."""
        intent = self.grades_of(attributes, self.attributes)
        return self._named(self.operators.down(intent[None])[0], self.objects)

    def closure(self, attributes: FuzzySet) -> dict[str, float]:
        """Return B↓↑, the intent that some attributes generate. For objects, use ``T.closure``."""
        return self.intent(self.extent(attributes))

    def cut(self, alpha: float) -> Context:
        """Return the α-cut: the ordinary context of the cells that are at least `alpha`."""
        alpha = share("alpha", alpha, "degree")
        # 0.67 means two thirds here as it does in a cell, but no positive degree means 0.
        least = max(alpha - tolerance(self.levels), alpha / 2)
        return Context(self.to_numpy() >= least, self.objects, self.attributes)

    def to_numpy(self) -> np.ndarray:
        """Return the degrees as an array of floats."""
        return self.grades / (self.levels - 1)

    def to_dict(self) -> dict[str, dict[str, float]]:
        """Return each object's attributes with their degrees. Zeros are left out."""
        rows = (self._named(row, self.attributes) for row in self.grades)
        return dict(zip(self.objects, rows, strict=True))

    def to_rows(self) -> list[list[Any]]:
        """Return a header, and then each object's name and degrees."""
        degrees = [grade / (self.levels - 1) for grade in range(self.levels)]
        cells = np.array([0, *degrees[1:-1], 1], object)[self.grades].tolist()
        rows = ([name, *row] for name, row in zip(self.objects, cells, strict=True))
        return [["", *self.attributes], *rows]

    def to_json(self) -> dict[str, Any]:
        """Return the names, the `settings` and the rows of degrees, as JSON values."""
        names = {"objects": list(self.objects), "attributes": list(self.attributes)}
        return names | self.settings | {"degrees": self.to_numpy().tolist()}

    @property
    def settings(self) -> dict[str, Any]:
        """The `levels`, `logic` and `hedge`."""
        return {"levels": self.levels, "logic": self.logic, "hedge": self.hedge}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FuzzyContext):
            return NotImplemented
        mine, theirs = ((it.objects, it.attributes, it.settings) for it in (self, other))
        return mine == theirs and np.array_equal(self.grades, other.grades)

    def __hash__(self) -> int:
        return hash((self.shape, self.levels))

    def title(self) -> str:
        objects, attributes = self.shape
        sizes = f"{counted(objects, 'object')} and {counted(attributes, 'attribute')}"
        hedge = "" if self.hedge == "none" else f", hedge on {self.hedge}"
        return f"Fuzzy context of {sizes} (L{self.levels}, {LOGICS[self.logic]}{hedge})"

    def _preview(self) -> Iterator[list[str]]:
        yield ["", *self.attributes[: MAX_COLUMNS + 1]]
        degrees = self.grades[: MAX_ROWS + 1, : MAX_COLUMNS + 1] / (self.levels - 1)
        for name, row in zip(self.objects, degrees, strict=False):
            yield [name, *(f"{degree:.3g}" for degree in row)]

    def to_state(self) -> State:
        names = {"objects": self.objects, "attributes": self.attributes}
        return {"grades": self.grades} | names | self.settings

    @classmethod
    def from_state(cls, state: State) -> Self:
        settings = {name: state[name] for name in ("levels", "logic", "hedge")}
        objects, attributes = stored(state, "objects", Names), stored(state, "attributes", Names)
        grades = stored_array(state["grades"], "grades", np.uint8, (len(objects), len(attributes)))
        need(state["levels"] > 1, "its chain is too short")
        return cls(grades / (state["levels"] - 1), objects, attributes, **settings)
