"""The scale of one column (Ganter and Wille, Formal Concept Analysis, section 1.3).

A fitted scale has k sorted *cuts*: its values or its edges. A cell is at level 2i + 1 if it equals
cut i, and at level 2i if it lies just below it. Each attribute holds on ranges of levels.
"""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np

from conlat.core.cells import cell_text, yes_or_no
from conlat.core.sets import Lists
from conlat.errors import ConlatError, unknown
from conlat.runtime import memory
from conlat.runtime.checks import is_number, positive_number, whole_number
from conlat.tables.values import Values

_BINNING = ("edges", "width", "quantiles")
_OPTIONS = {
    "nominal": ("values",),
    "ordinal": ("values", *_BINNING, "descending"),
    "interordinal": ("values", *_BINNING),
    "biordinal": ("values", *_BINNING, "split"),
    "dichotomic": ("values",),
    "contranominal": ("values",),
    "bins": _BINNING,
    "boolean": (),
    "auto": (),
    "drop": (),
}
_FEW_CUTS = 32
"""Up to so many, comparing with each is faster than a binary search."""
KINDS = tuple(_OPTIONS)
YES_NO = ("yes", "no")

Attribute: TypeAlias = tuple[str, list[range]]
"""A name, and the levels that have it."""


@dataclass(frozen=True)
class Scale:
    """How one column becomes attributes. What is left out is taken from the data.

    Parameters
    ----------
    kind
        "nominal" (``c=v``), "ordinal" (``c>=v``), "interordinal" (``c<=v`` and ``c>=v``),
        "biordinal" (``c<=v`` below `split`, ``c>=v`` from it on), "dichotomic" (nominal, on two
        values), "contranominal" (``c!=v``), "bins" (``a<=c<b``), "boolean" (``c``), "auto", "drop".
    values
        The values that get attributes. For words on an ordered scale: all of them, lowest first.
    edges, width, quantiles
        Cut numbers at these edges, at multiples of a width, or into so many equally full bins.
    descending
        Give an ordinal scale ``c<=v``.
    split
        The lowest value of a biordinal scale's upper side; by default, the middle one.

    Examples
    --------
    >>> Scale("ordinal", edges=[30, 50]).attributes("age")
    ['age>=30', 'age>=50']
    """

    kind: str = "auto"
    values: Any = None
    edges: Any = None
    width: float | None = None
    quantiles: int | None = None
    descending: bool | None = None
    split: Any = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise unknown("scale", self.kind, KINDS)
        for option in self.options:
            if option not in _OPTIONS[self.kind]:
                raise ConlatError(f"a {self.kind} scale takes no {option!r}")
        if len(self.options.keys() & {"values", *_BINNING}) > 1:
            raise ConlatError("give only one of values, edges, width and quantiles")
        for option in self.options.keys() & {"values", "edges"}:
            object.__setattr__(self, option, _listed(option, self.options[option]))
        if self.edges and not (
            all(map(is_number, self.edges)) and sorted(self.edges) == [*self.edges]
        ):
            raise ConlatError(f"edges must be rising numbers, not {list(self.edges)}")
        if self.width is not None:
            positive_number("width", self.width)
        if self.quantiles is not None:
            whole_number("quantiles", self.quantiles, 2)
        if self.descending not in (None, True, False):
            raise ConlatError(f"descending must be true or false, not {self.descending!r}")

    @classmethod
    def of(cls, choice: Any) -> "Scale":
        """Take a `Scale`, the name of a kind, or a mapping with "scale" and its options."""
        if isinstance(choice, Scale):
            return choice
        if not isinstance(choice, Mapping):
            return cls(choice if isinstance(choice, str) else repr(choice))
        options, known = dict(choice), ["scale", *(field.name for field in fields(cls)[1:])]
        for option in options.keys() - known:
            raise unknown("option", option, known)
        return cls(
            options.pop("scale", "bins" if options.keys() & _BINNING else "nominal"), **options
        )

    @property
    def options(self) -> dict[str, Any]:
        """The options that are set."""
        given = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return {option: value for option, value in given.items() if value is not None}

    @property
    def _cuts(self) -> tuple[Any, ...]:
        cuts = YES_NO if self.kind == "boolean" else self.values or self.edges or ()
        return tuple(sorted(cuts) if all(map(is_number, cuts)) else cuts)

    def attributes(self, column: str) -> list[str]:
        """Name the attributes that a fitted scale gives a column."""
        return [name for name, _ in self._attributes(column)]

    def _attributes(self, column: str) -> Iterator[Attribute]:
        cuts = list(map(cell_text, self._cuts))
        end, is_binned = 2 * len(cuts) + 1, self.edges is not None
        lower = [
            (f"{column}{'<' if is_binned else '<='}{cut}", [range(2 * at + 2 - is_binned)])
            for at, cut in enumerate(cuts)
        ]
        upper = [(f"{column}>={cut}", [range(2 * at + 1, end)]) for at, cut in enumerate(cuts)]
        match self.kind:
            case "boolean":
                yield column, [range(1, 2)]
            case "nominal" | "dichotomic":
                for at, cut in enumerate(cuts):
                    yield f"{column}={cut}", [range(2 * at + 1, 2 * at + 2)]
            case "contranominal":
                for at, cut in enumerate(cuts):
                    yield f"{column}!={cut}", [range(2 * at + 1), range(2 * at + 2, end)]
            case "ordinal":
                yield from lower if self.descending else upper
            case "interordinal":
                yield from lower + upper
            case "biordinal":
                split = self._split_place(cuts)
                yield from lower[: split + is_binned] + upper[split:]
            case "bins":
                yield from lower[:1]
                for at in range(1, len(cuts)):
                    yield f"{cuts[at - 1]}<={column}<{cuts[at]}", [range(2 * at - 1, 2 * at + 1)]
                yield from upper[-1:]

    def _split_place(self, cuts: list[str]) -> int:
        if self.split is None:
            return len(cuts) // 2
        if is_number(self.split) and all(map(is_number, self._cuts)):
            return sum(cut < self.split for cut in self._cuts)
        if cell_text(self.split) not in cuts:
            raise unknown("value for split", self.split, cuts)
        return cuts.index(cell_text(self.split))

    def table(self, column: str) -> Lists:
        """List the attributes of each level. The last level is that of a missing value."""
        spans = [spans for _, spans in self._attributes(column)]
        sizes = np.array([sum(map(len, ranges)) for ranges in spans], np.int64)
        remedy = "Cut its values into fewer, with edges, width or quantiles."
        memory.require(20 * int(sizes.sum()), f"The {self.kind} scale of {column!r}", remedy)
        levels = [np.arange(span.start, span.stop) for ranges in spans for span in ranges]
        items = np.concatenate([np.empty(0, np.int64), *levels])
        return Lists.from_sizes(sizes, items, 2 * len(self._cuts) + 2).transpose()

    def levels(self, values: Values) -> np.ndarray:
        """Return the level of each value."""
        cuts = self._cuts
        if cuts and is_number(cuts[0]):
            keys, marks = values.require_numbers(), np.array(cuts, float)
        else:
            keys, marks = self._ranks(values), np.arange(len(cuts))
        levels = _levels(keys, marks)
        levels[np.isnan(keys)] = 2 * len(cuts) + 1
        if self.kind in ("nominal", "dichotomic") and len(new := np.flatnonzero(levels % 2 == 0)):
            notice = values.error(new[0], "which its scale does not list, so it gives no attribute")
            logging.getLogger("conlat").warning("%s.", notice)
        return levels

    def _ranks(self, values: Values) -> np.ndarray:
        cuts, words = self._cuts, values.categories
        if cuts == YES_NO:
            meanings = {True: "yes", False: "no", None: ""}
            words = [word and meanings[yes_or_no(word)] for word in words]
        rank_of: dict[str | None, float] = {cut: rank for rank, cut in enumerate(cuts)}
        rank_of[None] = np.nan
        ranks = np.array([rank_of.get(word, len(cuts)) for word in words], float)
        is_open = not cuts or self.kind in ("nominal", "dichotomic", "contranominal")
        if not is_open and len(new := np.flatnonzero(ranks == len(cuts))):
            raise values.error(
                new[0], f"but its {self.kind} scale knows only {', '.join(cuts[:20])}"
            )
        return ranks


def _levels(keys: np.ndarray, marks: np.ndarray) -> np.ndarray:
    if len(marks) > _FEW_CUTS:
        return np.searchsorted(marks, keys, "left") + np.searchsorted(marks, keys, "right")
    levels = np.zeros(len(keys), np.uint8)
    for mark in marks:
        levels += keys >= mark
        levels += keys > mark
    return levels


def _listed(option: str, given: Any) -> tuple[Any, ...]:
    if isinstance(given, str | Mapping | set) or not hasattr(given, "__iter__"):
        raise ConlatError(f"{option} must be a list, not {given!r}")
    items = [item.item() if isinstance(item, np.generic) else item for item in given]
    if not all(map(is_number, items)):
        items = [normalize("NFC", cell_text(item)) for item in items]
    if len(set(items)) < len(items):
        raise ConlatError(f"{option} lists something twice: {items}")
    return tuple(items)
