"""The names along one axis of a context."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self, overload

import numpy as np

from conlat.core.state import State, need, stored
from conlat.errors import InputError, unknown


def listed_names(names: Any) -> list[str]:
    """Spell out one name or several; a set, whose order differs from run to run, is sorted."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return sorted(map(str, names)) if isinstance(names, set | frozenset) else list(map(str, names))


class Names(Sequence[str]):
    """Distinct strings in order, equal to any list or tuple of the same strings.

    Numbers given as a `range` become strings only when they are asked for.
    """

    def __init__(self, names: Iterable[object], noun: str = "name") -> None:
        self.noun = noun
        self._values: range | tuple[str, ...]
        if isinstance(names, Names):
            self._values = names._values
        elif isinstance(names, range):
            self._values = names
        elif not isinstance(names, Iterable):
            raise InputError(f"give the {noun}s as a list of names, not {names!r}")
        else:
            self._values = tuple(map(str, names))
            if len(set(self._values)) < len(self._values):
                repeated = next(name for name, times in Counter(self._values).items() if times > 1)
                raise InputError(f"two {noun}s are named {repeated!r}; rename one")

    def __len__(self) -> int:
        return len(self._values)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Names": ...
    def __getitem__(self, index: int | slice) -> "str | Names":
        if isinstance(index, slice):
            return Names(self._values[index], self.noun)
        return str(self._values[index])

    def __iter__(self) -> Iterator[str]:
        return map(str, self._values)

    def __contains__(self, name: object) -> bool:
        return str(name) in self._positions

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Names) and self._values == other._values:
            return True
        return isinstance(other, Names | list | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        if len(self) <= 100:
            return repr(tuple(self))
        return f"({', '.join(map(repr, self[:10]))}, ... {len(self):,} in all)"

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self)}

    def index(self, name: Any, *_: int) -> int:
        """Return a name's position, or raise an error with the nearest match."""
        if (position := self._positions.get(str(name))) is None:
            raise unknown(self.noun, name, self)
        return position

    def indices(self, names: Iterable[object] | str) -> np.ndarray:
        """Return the positions of some names, or of one, as given."""
        several = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
        try:
            return np.fromiter(map(self._positions.__getitem__, map(str, several)), np.int64)
        except KeyError as error:
            raise unknown(self.noun, error.args[0], self) from None

    def pick(self, positions: Iterable[int]) -> tuple[str, ...]:
        """Return the names at some positions."""
        # Once a fair share of them is picked, an array of them all pays.
        if isinstance(positions, np.ndarray) and len(positions) > max(len(self) // 16, 64):
            return tuple(self._array[positions].tolist())
        listed = positions.tolist() if isinstance(positions, np.ndarray) else positions
        picked: Any = map(self._values.__getitem__, listed)
        return tuple(map(str, picked) if isinstance(self._values, range) else picked)

    @cached_property
    def _array(self) -> np.ndarray:
        return np.fromiter(self, object, len(self))

    def take(self, positions: np.ndarray) -> "Names":
        """Return the names at some positions, which must differ."""
        picked = self.pick(positions)
        if (np.diff(positions) <= 0).any():
            return Names(picked, self.noun)
        taken = Names((), self.noun)
        taken._values = picked
        return taken

    def to_state(self) -> State:
        if isinstance(values := self._values, range):
            return {"noun": self.noun, "range": [values.start, values.stop, values.step]}
        return {"noun": self.noun, "names": list(values)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        names = range(*state["range"]) if "range" in state else stored(state, "names", list)
        need(len(names) < 2**31, "it has too many names")
        return cls(names, state["noun"])
