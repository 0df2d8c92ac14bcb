"""Node positions that a user gives, and the JSON file that holds them.

The file names each concept by its intent, so it outlasts any change in the order of the concepts.
"""

import json
import os
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from conlat.core.lattice import Lattice
from conlat.core.records import Pair, as_text
from conlat.drawing.diagram import Diagram
from conlat.errors import ConlatError, InputError

_SHORTEST_PIXELS, _USUAL_EDGE, _WIDEST_SPREAD = 20, 60, 1e6


def _intents(lattice: Lattice) -> list[Any]:
    return [one._asdict() if isinstance(one, Pair) else one for one in lattice.values("intent")]


def _key(intent: Any) -> Hashable:
    """Make a set of names, a pair of such sets, or a graded set, comparable in any order."""
    if isinstance(intent, Mapping):
        return frozenset((name, _key(value)) for name, value in intent.items())
    return frozenset(intent) if isinstance(intent, list | tuple) else round(intent, 6)


def positions_json(diagram: Diagram) -> str:
    """Write a diagram's positions, as the page does."""
    placed = zip(_intents(diagram.lattice), diagram.positions.tolist(), strict=True)
    entries = (json.dumps({"intent": intent, "x": x, "y": y}) for intent, (x, y) in placed)
    return '{"positions": [\n' + ",\n".join(entries) + "\n]}\n"


def _read(path: str | os.PathLike[str]) -> Any:
    try:
        return json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(str(error.strerror), str(path)) from None
    except (ValueError, RecursionError):
        raise InputError("not JSON; download the positions from the page", str(path)) from None


def _by_intent(lattice: Lattice, saved: Any, source: str | None) -> list[Any]:
    try:
        known = {_key(entry["intent"]): (entry["x"], entry["y"]) for entry in saved["positions"]}
    except (KeyError, TypeError):
        raise InputError(
            'expected {"positions": [{"intent": ..., "x": ..., "y": ...}, ...]}', source
        ) from None
    points = [known.get(_key(intent)) for intent in _intents(lattice)]
    if None in points:
        raise InputError(
            f"no position for the concept with intent {_named(lattice, points.index(None))}; "
            "these positions belong to another lattice",
            source,
        )
    return points


def _named(lattice: Lattice, node: int) -> str:
    return as_text(lattice[int(node)].intent, 6)


def _checked(lattice: Lattice, given: Any) -> np.ndarray:
    try:
        points = np.array(given, float)
    except (TypeError, ValueError):
        points = np.array(np.nan)
    if points.shape != (len(lattice), 2) or not np.isfinite(points).all():
        raise ConlatError(
            f"positions needs a finite (x, y) for each of the {len(lattice):,} concepts"
        )
    heights = points[lattice.covers, 1]
    for lower, upper in lattice.covers[heights[:, 0] >= heights[:, 1]][:1]:
        raise ConlatError(
            f"the concept with intent {_named(lattice, lower)} must be placed lower than the one "
            f"with intent {_named(lattice, upper)}; y grows upward"
        )
    cells = np.round(points * _WIDEST_SPREAD / (np.ptp(points) or 1))
    _, firsts, counts = np.unique(cells, axis=0, return_index=True, return_counts=True)
    for node in firsts[counts > 1][:1]:
        raise ConlatError(
            f"the concept with intent {_named(lattice, node)} shares its position; move it"
        )
    return points


def given_positions(lattice: Lattice, given: Any) -> np.ndarray:
    """Return pixels, with y upward, from an array, a file of positions or its contents."""
    if not len(lattice):
        return np.empty((0, 2))
    if isinstance(given, str | os.PathLike):
        given = _by_intent(lattice, _read(given), str(given))
    elif isinstance(given, Mapping):
        given = _by_intent(lattice, given, None)
    points = _checked(lattice, given)
    lengths = np.linalg.norm(np.diff(points[lattice.covers], axis=1), axis=2)
    usual = np.median(lengths) if len(lengths) else _USUAL_EDGE
    # Edges this short were not meant as pixels.
    return points * _USUAL_EDGE / usual if usual < _SHORTEST_PIXELS else points
