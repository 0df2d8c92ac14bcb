"""Chains of degrees, their logics, and hedges. A *grade* is a degree's number on its chain."""

import logging
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from conlat.errors import ConlatError, InputError, unknown
from conlat.runtime.checks import whole_number

MAX_LEVELS = 256
LOGICS = {"lukasiewicz": "Łukasiewicz", "godel": "Gödel", "nilpotent": "nilpotent minimum"}
HEDGES = ("none", "objects", "attributes", "both")
"""The sides to which globalization applies."""

Refuse: TypeAlias = Callable[..., InputError]
"""Makes the error for a complaint, such as "is empty", and a cell's indices."""

_SPELLINGS = {"łukasiewicz": "lukasiewicz", "goedel": "godel", "nilpotentminimum": "nilpotent"}
_NOISE = 1e-7
"""What single precision may add to a degree."""


def logic_named(name: object) -> str:
    """Return a logic's key in `LOGICS`, whatever the case and accents of its name."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", str(name)).casefold()))
    if letters in ("product", "goguen"):
        raise ConlatError(
            "the product logic leaves a finite chain (0.5 × 0.5 = 0.25 is not on L3), so there is "
            "no end to its concepts; choose 'lukasiewicz', 'godel' or 'nilpotent'"
        )
    if (key := _SPELLINGS.get(letters, letters)) not in LOGICS:
        raise unknown("logic", name, LOGICS)
    return key


def hedge_named(name: object) -> str:
    """Check that a name is one of `HEDGES`."""
    if (key := str(name).casefold()) not in HEDGES:
        raise unknown("hedge", name, HEDGES)
    return key


def check_levels(levels: object) -> int:
    """Check the length of a chain."""
    if (length := whole_number("levels", levels, 2)) > MAX_LEVELS:
        raise ConlatError(f"a chain has at most {MAX_LEVELS} levels, not {length:,}")
    return length


def tolerance(levels: int) -> float:
    """Return how far a value may lie from a degree of a chain, and still be that degree."""
    return 0.005 + _NOISE if levels <= 13 else 1e-6


def _is_on(degrees: np.ndarray, levels: int) -> np.ndarray:
    top = levels - 1
    return np.abs(degrees - np.rint(degrees * top) / top) <= tolerance(levels)


def _shortest_chain(values: np.ndarray) -> int | None:
    """Find the shortest chain that holds some distinct values."""
    sample = values[:: len(values) // 64 + 1]
    for levels in range(2, MAX_LEVELS + 1):
        if _is_on(sample, levels).all() and _is_on(values, levels).all():
            return levels
    return None


def _blame(is_wrong: np.ndarray, degrees: np.ndarray, refuse: Refuse, why: str) -> InputError:
    cell = np.unravel_index(np.argmax(is_wrong), degrees.shape)
    value = "empty" if np.isnan(degrees[cell]) else f"{degrees[cell]:.10g}"
    return refuse(f"is {value}, {why}", *map(int, cell))


def _check_range(degrees: np.ndarray, refuse: Refuse) -> None:
    if (is_empty := np.isnan(degrees)).any():
        raise _blame(
            is_empty,
            degrees,
            refuse,
            "and an unknown degree is not 0; fill it in, or leave out that object",
        )
    if (is_outside := (degrees < -_NOISE) | (degrees > 1 + _NOISE)).any():
        raise _blame(
            is_outside,
            degrees,
            refuse,
            "but a degree lies in [0, 1]; turn raw data "
            "into degrees with conlat.fuzzy.scale (`conlat fuzzy scale`)",
        )


def _choose_levels(degrees: np.ndarray, refuse: Refuse) -> int:
    values = np.unique(degrees)
    if (levels := _shortest_chain(values)) is None:
        # Blame a cell that the chain which suits most cells does not hold.
        sample = degrees.ravel()[:: degrees.size // 4096 + 1]
        best = max(range(2, MAX_LEVELS + 1), key=lambda length: _is_on(sample, length).sum())
        raise _blame(
            ~_is_on(degrees, best),
            degrees,
            refuse,
            f"and no chain of up to {MAX_LEVELS} levels holds it with the other degrees; choose a "
            "chain and round to it, as with levels=11, round=True (--levels 11 --round)",
        )
    logging.getLogger("conlat").info("L%d is the shortest chain that holds the degrees.", levels)
    return levels


def to_grades(
    degrees: np.ndarray, levels: int | None, refuse: Refuse, *, round: bool = False
) -> tuple[np.ndarray, int]:
    """Turn degrees into grades, and return them with the chain's length.

    Without `levels` the chain is the shortest that holds them.
    """
    _check_range(degrees, refuse)
    if levels is None and round:
        raise ConlatError("rounding needs a chain to round to; give levels (--levels) too")
    levels = _choose_levels(degrees, refuse) if levels is None else check_levels(levels)
    if not round and not (is_on := _is_on(degrees, levels)).all():
        fitting = _shortest_chain(np.unique(degrees))
        other = f"use levels={fitting} (--levels {fitting}), or " if fitting else ""
        raise _blame(
            ~is_on,
            degrees,
            refuse,
            f"which is not on L{levels}, the multiples of 1/{levels - 1}; "
            f"{other}round to the nearest degree with round=True (--round)",
        )
    return np.floor((degrees + _NOISE) * (levels - 1) + 0.5).astype(np.uint8), levels
