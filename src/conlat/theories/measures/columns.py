"""The measures by name, as columns of numbers."""

import logging
from collections.abc import Sequence

import numpy as np

from conlat.core.display import counted
from conlat.errors import TooLargeError
from conlat.runtime.job import Controls
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.measures import stability
from conlat.theories.measures.separation import separation

MEASURES = ("stability", "log_stability", "delta", "separation")
METHODS = ("auto", "exact", "bounds")


def columns_of(
    found: FormalConcepts,
    names: Sequence[str],
    method: str,
    controls: Controls,
    covers: np.ndarray | None = None,
) -> dict[str, np.ndarray]:
    """Compute some measures. `covers` speeds up bounds and Δ, and must lack no lower cover."""
    if method != "bounds" and any(name.endswith("stability") for name in names):
        finest = "log_stability" if "log_stability" in names else "stability"
        estimates = stability.tightened(found, finest, controls, insist=method == "exact")
    elif set(names) - {"separation"}:
        estimates = stability.bounds(found, covers, controls)
    columns = {}
    for name in names:
        if name == "separation":
            columns[name] = separation(found, controls)
        elif name == "delta":
            columns[name] = estimates.delta
        else:
            columns |= _named(name, stability.interval(name, estimates), method)
    return columns


def _named(name: str, interval: stability.Interval, method: str) -> dict[str, np.ndarray]:
    """Give a value its plain name only where it is exact."""
    bounds = {f"{name}_lower": interval.lower, f"{name}_upper": interval.upper}
    if method == "bounds":
        return bounds
    is_open = interval.is_open
    if not is_open.any():
        return {name: interval.middle}
    problem = f"The exact {name} of {counted(int(is_open.sum()), 'concept')} would take too long"
    if method == "exact":
        raise TooLargeError(f"{problem}; the method 'auto' gives bounds for them")
    logging.getLogger("conlat").warning("%s, so it is NaN there; see %s and %s.", problem, *bounds)
    return {name: np.where(is_open, np.nan, interval.middle)} | bounds
