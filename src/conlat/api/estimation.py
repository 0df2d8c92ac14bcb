"""How many concepts there are, without finding them all."""

from functools import partial
from typing import Any

from conlat.api.enumeration import plan
from conlat.api.inputs import as_context
from conlat.runtime.checks import positive_number, whole_number
from conlat.theories.classical.estimation import Estimate, estimated


def estimate(
    context: Any, *, target: int = 1_000_000, seconds: float = 1.0, seed: int = 0, **query: Any
) -> Estimate:
    """Estimate the number of concepts, by sampling the search tree.

    Parameters
    ----------
    context, query
        As for `concepts`: `min_support`, `where`, `kind` and the bounds on sizes.
    target
        The number of concepts for which to suggest a minimum support.
    seconds
        About how long to take. Longer gives a narrower interval.
    seed
        Seeds the samples. How many there is time for still varies from run to run.

    Examples
    --------
    >>> import numpy as np
    >>> print(estimate(~np.eye(40, dtype=bool), target=100_000))
    about 1,100,000,000,000 concepts (...); a minimum support of ... gives about 100,000
    """
    target = whole_number("target", target, 1)
    seconds = positive_number("seconds", seconds)
    return estimated(partial(plan, as_context(context), **query), target, seconds, seed)
