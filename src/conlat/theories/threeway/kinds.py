"""The kinds of concept, and how each maps to the formal concepts of a transformed context."""

from dataclasses import dataclass

import numpy as np

from conlat.core.context import Context
from conlat.core.records import Part
from conlat.core.sets import Lists
from conlat.errors import unknown
from conlat.runtime import memory

SIGNS = ("positive", "negative")
_BYTES_PER_CROSS = 24
"""A search holds about six copies of its context while it prepares."""


@dataclass(frozen=True)
class Kind:
    """One kind of concept. A *field* is "extent" or "intent"."""

    name: str
    paired: str | None = None
    """The field that is a (positive, negative) pair. Its members are doubled in the transform."""
    flipped: str | None = None
    """The field that is the complement of the formal one. Such kinds are the modal ones."""

    @property
    def is_reversed(self) -> bool:
        """Whether the order is that of the formal concepts, upside down."""
        return self.flipped == "extent"

    def signs(self, field: str) -> tuple[str | None, ...]:
        return SIGNS if field == self.paired else (None,)

    def parts(self, context: Context) -> tuple[Part, ...]:
        axes = {"extent": context.objects, "intent": context.attributes}
        return tuple(
            Part(field, names, sign, grows_upward=field == "extent" or bool(self.flipped))
            for field, names in axes.items()
            for sign in self.signs(field)
        )

    def transform(self, context: Context) -> Context:
        """Return the context, with numbers for names, whose formal concepts stand for these."""
        if not self.paired and not self.flipped:
            return Context(context.rows)
        cells = context.shape[0] * context.shape[1]
        memory.require(
            _BYTES_PER_CROSS * (cells if self.paired else cells - context.crosses),
            f"The complement of this {context.shape[0]:,} x {context.shape[1]:,} table, which "
            f"kind {self.name} needs,",
            "Take fewer objects or attributes first.",
        )
        own = context.columns if self.paired == "intent" else context.rows
        if not self.paired:
            return Context(own.complement())
        halves = [own, own.complement()]
        stacked = Context(Lists.concatenate(halves[::-1] if self.flipped else halves))
        return stacked.T if self.paired == "intent" else stacked

    def flip(self, field: str, sets: Lists) -> Lists:
        """Turn formal sets into this kind's, or back. A pair stays one set, of twice the width."""
        return sets.complement() if field == self.flipped else sets

    def flip_sizes(self, field: str, sizes: np.ndarray, width: int) -> np.ndarray:
        """Return what `flip` makes of sizes."""
        return width - sizes if field == self.flipped else sizes


def half(sets: Lists, sign: str | None) -> Lists:
    """Return one side of some pairs, each kept as one set with its negative members last."""
    if sign is None:
        return sets
    width, is_negative = sets.width // 2, sign == "negative"
    kept = sets.select((sets.items >= width) == is_negative)
    return Lists(kept.starts, kept.items - width * is_negative, width)


KINDS = {
    kind.name: kind
    for kind in (
        Kind("formal"),
        Kind("property", flipped="intent"),
        Kind("object", flipped="extent"),
        Kind("oe", paired="intent"),
        Kind("ae", paired="extent"),
        Kind("aep", paired="extent", flipped="intent"),
        Kind("oeo", paired="intent", flipped="extent"),
    )
}


def kind_named(name: object) -> Kind:
    """Look a kind up, in any case, since papers write AEP."""
    if (kind := KINDS.get(str(name).lower())) is None:
        raise unknown("kind", name, KINDS)
    return kind
