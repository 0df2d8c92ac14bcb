"""The operators of every kind, on masks. They never build the complement of the context."""

import numpy as np

from conlat.core.context import Context
from conlat.core.names import Names
from conlat.core.records import Pair
from conlat.theories.threeway.concepts import numbered
from conlat.theories.threeway.kinds import Kind

OTHER = {"extent": "intent", "intent": "extent"}
Side = tuple[str, ...] | Pair
"""An extent or an intent, by name."""


def axis_of(context: Context, field: str) -> Names:
    return context.objects if field == "extent" else context.attributes


def masks_of(names: Names, given: object, *, is_pair: bool = False) -> np.ndarray:
    """Mark a set of names in one row, or a pair in two."""
    masks = np.zeros((1 + is_pair, len(names)), bool)
    masks.flat[numbered(names, given, is_pair=is_pair)] = True
    return masks


def named(names: Names, masks: np.ndarray) -> Side:
    """Undo `masks_of`."""
    sides = [names.pick(np.flatnonzero(mask)) for mask in masks]
    return sides[0] if len(sides) == 1 else Pair(*sides)


def possible(context: Context, field: str, chosen: np.ndarray, *, negative: bool) -> np.ndarray:
    """Mark what has a cross with some chosen member of a field; if `negative`, what lacks one."""
    sets = context.rows if field == "extent" else context.columns
    crosses = np.bincount(sets.take(np.flatnonzero(chosen)).items, minlength=sets.width)
    return crosses != (np.count_nonzero(chosen) if negative else 0)


def derive(context: Context, kind: Kind, field: str, masks: np.ndarray) -> np.ndarray:
    """Apply a kind's operator to one side, given as a row for each sign, to get the other."""
    masks = masks ^ (field == kind.flipped)
    signs = kind.signs(kind.paired or field)
    # What all chosen members have in the transform is what none has in its complement.
    shared = np.array(
        [
            ~possible(context, field, mask, negative=(sign == "negative") == bool(kind.flipped))
            for sign, mask in zip(signs, [*masks] * (len(signs) // len(masks)), strict=True)
        ]
    )
    if field == kind.paired:
        shared = shared[:1] & shared[1:]
    return np.asarray(shared ^ (OTHER[field] == kind.flipped))
