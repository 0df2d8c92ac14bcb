"""The formal context: objects, attributes, and which object has which."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.display import MAX_COLUMNS, MAX_ROWS, ShownAsTable, counted
from conlat.core.incidence import incidence_of
from conlat.core.names import Names
from conlat.core.sets import Lists, need_sorted
from conlat.core.state import State, need, stored
from conlat.errors import InputError, TooLargeError, optional

MAX_SIDE = 2**31 - 2


def axis_names(noun: str, length: int, *choices: Iterable[object] | None) -> Names:
    """Name the members of an axis by the first choice that is given, or else by number."""
    if length > MAX_SIDE:
        raise TooLargeError(f"a context holds at most {MAX_SIDE:,} {noun}s, not {length:,}")
    names = Names(next((given for given in choices if given is not None), range(length)), noun)
    if len(names) != length:
        raise InputError(
            f"the table has {counted(length, noun)}, but {len(names):,} names for them"
        )
    return names


class Context(ShownAsTable):
    """An immutable table of objects and attributes. It takes memory for its crosses only.

    Parameters
    ----------
    table
        A 2-D array or nested lists of booleans or of 0 and 1, a SciPy sparse matrix, a mapping
        from each object to its attributes, or a pandas, polars or Arrow frame of yes and no.
    objects, attributes
        Names, which become strings. An array's rows and columns are otherwise numbered from 0.

    Examples
    --------
    >>> birds = Context({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    >>> birds
    Context of 3 objects, 2 attributes and 4 crosses
             flies  swims
    duck     X      X
    owl      X      .
    penguin  .      X
    >>> birds.extent(["flies"])
    ('duck', 'owl')
    """

    scaling: Any = None
    """The fitted `Scaling`, if the context was scaled from a many-valued table."""

    def __init__(
        self,
        table: Any,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
    ) -> None:
        columns = None if attributes is None else Names(attributes, "attribute")
        read = incidence_of(table, columns)
        self.rows: Lists = read.rows
        """Each object's attributes, by number."""
        self.objects = axis_names("object", len(self.rows), objects, read.objects)
        self.attributes = axis_names("attribute", self.rows.width, columns, read.attributes)

    @cached_property
    def columns(self) -> Lists:
        """Each attribute's objects, by number."""
        return self.rows.transpose()

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self.objects), len(self.attributes)

    @property
    def crosses(self) -> int:
        """The number of (object, attribute) pairs that hold."""
        return len(self.rows.items)

    @property
    def density(self) -> float:
        """The share of cells that are crosses."""
        return self.crosses / max(len(self.objects) * len(self.attributes), 1)

    @cached_property
    def T(self) -> "Context":  # noqa: N802
        """The context with objects and attributes swapped."""
        transposed = Context(self.columns, self.attributes, self.objects)
        transposed.columns = self.rows
        return transposed

    def complement(self) -> "Context":
        """Return the context with a cross just where this one has none.

        Raises
        ------
        TooLargeError
            If it would not fit in memory.
        """
        return Context(self.rows.complement(), self.objects, self.attributes)

    def intent(self, objects: Iterable[object]) -> tuple[str, ...]:
        """Return the attributes that all the given objects have."""
        return self.attributes.pick(self.common_attributes(self.objects.indices(objects)))

    def extent(self, attributes: Iterable[object]) -> tuple[str, ...]:
        """Return the objects that have all the given attributes."""
        return self.objects.pick(self.common_objects(self.attributes.indices(attributes)))

    def common_attributes(self, objects: np.ndarray) -> np.ndarray:
        """Return `intent`, by number."""
        return self.rows.intersections(Lists.single(objects, len(self.objects))).items

    def common_objects(self, attributes: np.ndarray) -> np.ndarray:
        """Return `extent`, by number."""
        return self.columns.intersections(Lists.single(attributes, len(self.attributes))).items

    def subcontext(
        self, objects: Iterable[object] | None = None, attributes: Iterable[object] | None = None
    ) -> "Context":
        """Keep only the named objects and attributes, in the order given; None keeps all."""
        return self.take(
            None if objects is None else self.objects.indices(objects),
            None if attributes is None else self.attributes.indices(attributes),
        )

    def keep(self, attributes: Iterable[object]) -> "Context":
        """Return the context with only the named attributes, in the order given."""
        return self.subcontext(attributes=attributes)

    def drop(self, attributes: Iterable[object]) -> "Context":
        """Return the context without the named attributes. Every object stays.

        Examples
        --------
        >>> Context({"duck": ["flies", "swims"], "owl": ["flies"]}).drop(["flies"]).to_dict()
        {'duck': ('swims',), 'owl': ()}
        """
        everything = np.arange(len(self.attributes))
        return self.take(attributes=np.delete(everything, self.attributes.indices(attributes)))

    def take(
        self, objects: np.ndarray | None = None, attributes: np.ndarray | None = None
    ) -> "Context":
        """Return `subcontext`, by number."""
        rows = self.rows if objects is None else self.rows.take(objects)
        taken = Context(
            rows if attributes is None else rows.take_items(attributes),
            self.objects if objects is None else self.objects.take(objects),
            self.attributes if attributes is None else self.attributes.take(attributes),
        )
        taken.scaling = self.scaling
        return taken

    def to_numpy(self) -> np.ndarray:
        """Return the table as a boolean array."""
        return self.rows.to_bool()

    def to_scipy(self) -> Any:
        """Return the table as a boolean ``scipy.sparse.csr_array``."""
        pattern = (np.ones(self.crosses, bool), self.rows.items, self.rows.starts)
        return optional("scipy.sparse", "to_scipy").csr_array(pattern, self.shape, copy=True)

    def to_dict(self) -> dict[str, tuple[str, ...]]:
        """Return each object's attributes, by name."""
        return dict(zip(self.objects, map(self.attributes.pick, self.rows), strict=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        return (self.rows, self.objects, self.attributes) == (
            other.rows,
            other.objects,
            other.attributes,
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.crosses))

    def title(self) -> str:
        objects, attributes = self.shape
        crosses = "1 cross" if self.crosses == 1 else f"{self.crosses:,} crosses"
        sizes = f"{counted(objects, 'object')}, {counted(attributes, 'attribute')}"
        return f"Context of {sizes} and {crosses}"

    def _preview(self) -> Iterator[list[str]]:
        header = self.attributes[: MAX_COLUMNS + 1]
        yield ["", *header]
        rows = map(set, self.rows.take(slice(MAX_ROWS + 1)))
        for name, row in zip(self.objects, rows, strict=False):
            yield [name, *(".X"[column in row] for column in range(len(header)))]

    def to_state(self) -> State:
        state = {"rows": self.rows, "objects": self.objects, "attributes": self.attributes}
        return state | ({"scaling": self.scaling} if self.scaling else {})

    @classmethod
    def from_state(cls, state: State) -> Self:
        objects, attributes = stored(state, "objects", Names), stored(state, "attributes", Names)
        need_sorted(state["rows"], len(objects), len(attributes))
        context = cls(state["rows"], objects, attributes)
        context.scaling = scaling = state.get("scaling")
        need(scaling is None or hasattr(scaling, "to_toml"), "its scaling is something else")
        return context
