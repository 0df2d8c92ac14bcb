"""Concepts of any theory, and the job that enumerates them."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from conlat.core.records import Part, Record, Records
from conlat.core.sets import Selection
from conlat.errors import ConlatError
from conlat.runtime.gather import OTHER_REMEDIES, REMEDIES, gather
from conlat.runtime.job import Chunk, Controls, Job
from conlat.runtime.runner import Run


class Concept(Record):
    """One concept. ``a <= b`` tells whether a is a subconcept of b.

    It unpacks as its sets: ``extent, intent = concept``, with a modus too if it is triadic.
    """

    __slots__ = ()
    extent: Any
    intent: Any
    support: Any

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sets())

    def __le__(self, other: "Concept") -> bool:
        source: Any = self.source
        return bool(source.is_below(self, other))

    def __lt__(self, other: "Concept") -> bool:
        return self <= other and self != other


class Concepts(Records[Concept]):
    """Some concepts of one context. Each theory stores them in its own way."""

    noun = "concept"
    record_type = Concept
    kind: str
    """The theory, such as "formal"."""
    context: Any
    supports: np.ndarray
    """The size of each extent."""

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return {"support": self.supports}

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that the concepts take, without their context."""

    @abstractmethod
    def take(self, selection: Selection) -> "Concepts": ...

    def __len__(self) -> int:
        return len(self.supports)

    def position(self, record: Any) -> int:
        if isinstance(record, Record) and record.source is not self:
            index = record.index
            if index >= len(self) or self[index] != record:
                raise ConlatError(
                    f"{record!r} belongs to another result; use find() to look it up in this one"
                )
        return super().position(record)

    def locate(self, field: str, names: Any) -> int | None:
        """Find the concept that members of its "extent" or "intent" generate, if it is here."""
        raise ConlatError(f"{self.kind} concepts cannot be found from one side alone")

    def locate_bound(self, indices: list[int], upper: bool) -> int | None:
        """Find the join or the meet that some concepts have in the full lattice, if it is here.

        A theory may leave this out, and a lattice then searches along its covers.
        """
        return None

    def find(
        self, *, objects: Iterable[object] | None = None, attributes: Iterable[object] | None = None
    ) -> Concept | None:
        """Return the least concept with the given objects, or the greatest with the attributes.

        The result is None if that concept was left out, by `min_support` for example.
        """
        if (objects is None) == (attributes is None):
            raise ConlatError("find needs either objects= or attributes=")
        index = (
            self.locate("intent", attributes) if objects is None else self.locate("extent", objects)
        )
        return None if index is None else self[index]

    def object_concept(self, name: object) -> Concept | None:
        """Return the concept that one object generates."""
        return self.find(objects=[name])

    def attribute_concept(self, name: object) -> Concept | None:
        """Return the concept that one attribute generates."""
        return self.find(attributes=[name])

    def is_below(self, lower: int | Concept, upper: int | Concept) -> bool:
        """Tell whether `lower` is a subconcept of `upper`, or the same concept."""
        pair = [self.position(lower), self.position(upper)]
        return all(self._is_within(part, pair) for part in self.parts if part.field == "extent")

    def _is_within(self, part: Part, pair: list[int]) -> bool:
        sets, degrees = self.members(part, pair if part.grows_upward else pair[::-1])
        smaller, larger = sets[0], sets[1]
        places = len(smaller) + larger.searchsorted(smaller)
        if (places == len(sets.items)).any() or (sets.items[places] != smaller).any():
            return False
        return degrees is None or bool((degrees[: len(smaller)] <= degrees[places]).all())


class Enumeration(Job):
    """A job whose results are records: concepts or rules."""

    @abstractmethod
    def wrap(self, chunk: Chunk) -> Any:
        """Make the result for a chunk, or for several joined. An empty tuple means no records."""

    def collect(self, controls: Controls, remedies: str | None = None) -> Any:
        """Hold all the results. `remedies` say what to do if they would not fit in memory."""
        remedies = remedies or (REMEDIES if self.noun == "concepts" else OTHER_REMEDIES)
        run = Run(self, controls)
        result = self.wrap(gather(run, self.noun, remedies))
        if run.stopped_by:
            result = result.take(slice(run.found))
            result.stopped_by = run.stopped_by
        return result
