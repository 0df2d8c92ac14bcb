"""The triadic context, its ordinary contexts and its derivation operators."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.context import Context
from conlat.core.display import MAX_COLUMNS, MAX_NAMES, MAX_ROWS, ShownAsTable, counted
from conlat.core.names import Names
from conlat.core.records import as_text
from conlat.core.sets import Lists
from conlat.core.state import State, stored, stored_array
from conlat.errors import ConlatError
from conlat.runtime import memory
from conlat.theories.triadic.axes import NOUNS, Axis, Some, axis_number, given_axes, others
from conlat.theories.triadic.incidence import relation_of
from conlat.theories.triadic.listing import listing
from conlat.theories.triadic.relation import Relation

_BYTES_PER_NAME = 200


class Box(NamedTuple):
    """The three sides of one triadic concept."""

    extent: tuple[str, ...]
    intent: tuple[str, ...]
    modus: tuple[str, ...]


def _pair_name(pair: Iterable[str]) -> str:
    """Write "(a, A)", quoting a name that could make two pairs read alike."""
    parts = (repr(name) if "," in name or name[:1] in "'\"" else name for name in pair)
    return f"({', '.join(parts)})"


class TriadicContext(ShownAsTable):
    """Which object has which attribute under which condition. It takes memory for triples only.

    Parameters
    ----------
    table
        (object, attribute, condition) triples, a data frame of those three columns, a 3-D array of
        booleans or of 0 and 1, or ``{object: {attribute: conditions}}``.
    objects, attributes, conditions
        All names of an axis, in order; they may include unused ones. An array's axes are otherwise
        numbered from 0.

    Examples
    --------
    >>> birds = TriadicContext({"duck": {"swims": ["day", "night"]}, "owl": {"hunts": ["night"]}})
    >>> birds
    Triadic context of 2 objects, 2 attributes, 2 conditions and 3 triples
          swims         hunts
    duck  {day, night}  .
    owl   .             {night}
    >>> birds.derive(objects=["duck"], attributes=["swims"])
    ('day', 'night')
    """

    def __init__(
        self, table: Any, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> None:
        self.relation, axes = relation_of(table, (objects, attributes, conditions))
        self.objects, self.attributes, self.conditions = self.axes = tuple(axes)

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of objects, attributes and conditions."""
        return self.relation.shape

    @property
    def crosses(self) -> int:
        """The number of triples."""
        return self.relation.columns.shape[1]

    @property
    def density(self) -> float:
        """The share of cells that are triples."""
        return self.crosses / max(prod(self.shape), 1)

    def _numbered(self, verb: str, count: int, *sets: Any) -> dict[int, np.ndarray]:
        return {axis: self.axes[axis].indices(sets[axis]) for axis in given_axes(verb, count, sets)}

    def slice(
        self, *, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> Context:
        """Return the ordinary context of two axes that holds under all given elements of the third.

        Its rows are the earlier of the two axes. Its operators are the (i, j, Xk)-operators.
        """
        [(axis, elements)] = self._numbered("slice", 1, objects, attributes, conditions).items()
        rows, columns = others(axis)
        return Context(self.relation.slice(axis, elements), self.axes[rows], self.axes[columns])

    def induced(self, axis: Axis, *, unused_pairs: bool = True) -> Context:
        """Return K(i): one axis against the pairs of the other two, named like "(a, A)".

        Without `unused_pairs`, the empty columns are left out, so the result is as sparse as this.
        """
        number = axis_number(axis)
        first, second = (self.axes[other] for other in others(number))
        pairs, holders = self.relation.fibres(*others(number))
        rows = holders.transpose()
        named: Iterable[tuple[str, str]]
        if unused_pairs:
            width = len(first) * len(second)
            what = f"The {width:,} pairs of {first.noun}s and {second.noun}s"
            memory.require(width * _BYTES_PER_NAME, what, "Pass unused_pairs=False.")
            rows = Lists(rows.starts, (pairs[0] * len(second) + pairs[1])[rows.items], width)
            named = product(first, second)
        else:
            named = zip(first.pick(pairs[0]), second.pick(pairs[1]), strict=True)
        return Context(rows, self.axes[number], map(_pair_name, named))

    def derive(
        self, *, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> tuple[str, ...]:
        """Given two sets, return the elements of the third axis that hold their whole product."""
        sets = self._numbered("derive", 2, objects, attributes, conditions)
        return self.axes[3 - sum(sets)].pick(self.relation.derive(sets))

    def common_pairs(
        self, *, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> tuple[tuple[str, str], ...]:
        """Apply the (i)-operator to one set: return the pairs that all its elements have."""
        given_axes("common_pairs", 1, (objects, attributes, conditions))
        common = self.slice(objects=objects, attributes=attributes, conditions=conditions)
        firsts, seconds = common.objects, common.attributes
        return (
            *zip(firsts.pick(common.rows.owners), seconds.pick(common.rows.items), strict=True),
        )

    def having_pairs(self, axis: Axis, pairs: Iterable[Any]) -> tuple[str, ...]:
        """Apply the (i)-operator to pairs: return the elements of an axis that have them all."""
        number = axis_number(axis)
        first, second = others(number)
        wanted = set()
        for pair in pairs:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise ConlatError(
                    f"expected a pair ({NOUNS[first]}, {NOUNS[second]}), not {pair!r}"
                )
            row, column = self.axes[first].index(pair[0]), self.axes[second].index(pair[1])
            wanted.add(row * self.shape[second] + column)
        columns = self.relation.columns
        keys = columns[first].astype(np.int64) * self.shape[second] + columns[second]
        held = np.bincount(columns[number][np.isin(keys, [*wanted])], minlength=self.shape[number])
        return self.axes[number].pick(np.flatnonzero(held == len(wanted)))

    def concept(
        self,
        *,
        objects: Some = None,
        attributes: Some = None,
        conditions: Some = None,
        first: Axis | None = None,
    ) -> Box:
        """Return the concept that two starting sets generate.

        The third side is derived from them. Then the set on axis `first`, by default the earlier
        one, grows as far as it can, and then the other. The order can change the result.
        """
        sets = self._numbered("concept", 2, objects, attributes, conditions)
        early = min(sets) if first is None else axis_number(first)
        if early not in sets:
            raise ConlatError(f"first={first!r} must be the axis of one of the two starting sets")
        for axis in (3 - sum(sets), early, sum(sets) - early):
            sets[axis] = self.relation.derive({other: sets[other] for other in others(axis)})
        return Box(*(names.pick(sets[axis]) for axis, names in enumerate(self.axes)))

    def subcontext(
        self, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> "TriadicContext":
        """Keep only the named elements, in the order given; None keeps a whole axis."""
        kept = [
            np.arange(len(names)) if chosen is None else names.indices(chosen)
            for names, chosen in zip(self.axes, (objects, attributes, conditions), strict=True)
        ]
        names = (axis.pick(elements) for axis, elements in zip(self.axes, kept, strict=True))
        return TriadicContext(Relation.of(*self.relation.take(kept)), *names)

    def classes(self, axis: Axis) -> list[tuple[str, ...]]:
        """Group the elements of an axis that have the same pairs."""
        number = axis_number(axis)
        firsts, classes = self.relation.fibres(*others(number)).classes()
        groups = Lists.from_pairs(classes, np.arange(len(classes)), len(firsts), len(classes))
        return list(map(self.axes[number].pick, groups))

    def to_triples(self) -> list[tuple[str, ...]]:
        """Return the (object, attribute, condition) triples, by name."""
        columns = zip(self.axes, self.relation.columns, strict=True)
        return list(zip(*(names.pick(column) for names, column in columns), strict=True))

    def to_rows(self) -> Iterator[Sequence[str]]:
        """Yield a header and the triples. A lone name keeps an unused element, or the order."""
        objects, attributes, conditions = ([*names, ""] for names in self.axes)
        yield NOUNS
        for first, second, third in listing(self.relation):
            yield objects[first], attributes[second], conditions[third]

    def to_json(self) -> dict[str, Any]:
        """Return Lattice Miner's layout: ``relations[object][attribute]`` lists conditions."""
        what = f"A list for each of {self.shape[0]:,} x {self.shape[1]:,} pairs"
        memory.require(32 * prod(self.shape[:2]), what, "Write triples, as .csv, instead.")
        relations: list[list[tuple[str, ...]]] = [[()] * self.shape[1] for _ in self.objects]
        pairs, conditions = self.relation.fibres(0, 1)
        for row, column, held in zip(*pairs.tolist(), conditions, strict=True):
            relations[row][column] = self.conditions.pick(held)
        names = {f"{axis.noun}s": list(axis) for axis in self.axes}
        return {"name": "", **names, "relations": relations}

    def to_numpy(self) -> np.ndarray:
        """Return the table as a boolean array with three dimensions."""
        what = f"A dense {' x '.join(f'{size:,}' for size in self.shape)} table"
        memory.require(prod(self.shape), what, "Keep it sparse, with to_triples().")
        cube = np.zeros(self.shape, bool)
        cube[tuple(self.relation.columns)] = True
        return cube

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TriadicContext):
            return NotImplemented
        mine, theirs = self.relation.columns, other.relation.columns
        return self.axes == other.axes and np.array_equal(mine, theirs)

    def __hash__(self) -> int:
        return hash((self.shape, self.crosses))

    def title(self) -> str:
        sizes = ", ".join(map(counted, self.shape, NOUNS))
        return f"Triadic context of {sizes} and {counted(self.crosses, 'triple')}"

    def _preview(self) -> list[list[str]]:
        objects, attributes = self.objects[: MAX_ROWS + 1], self.attributes[: MAX_COLUMNS + 1]
        table = [[name, *"." * len(attributes)] for name in objects]
        shown = self.relation.within(0, np.arange(len(objects)))
        pairs, conditions = shown.within(1, np.arange(len(attributes))).fibres(0, 1)
        for row, column, held in zip(*pairs, conditions, strict=True):
            table[row][column + 1] = as_text(self.conditions.pick(held), MAX_NAMES)
        return [["", *attributes], *table]

    def to_state(self) -> State:
        names = {f"{noun}s": axis for noun, axis in zip(NOUNS, self.axes, strict=True)}
        return {"triples": self.relation.columns, **names}

    @classmethod
    def from_state(cls, state: State) -> Self:
        axes = [stored(state, f"{noun}s", Names) for noun in NOUNS]
        columns = [
            stored_array(column, "triples", np.int32, (None,), range(len(names)))
            for column, names in zip(state["triples"], axes, strict=True)
        ]
        return cls(Relation.of(columns, [len(names) for names in axes]), *axes)
