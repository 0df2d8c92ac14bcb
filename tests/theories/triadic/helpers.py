"""The triadic context of the paper on candidate sets, and random ones."""

import numpy as np
from hypothesis import strategies as st

from conlat import triadic

_ROWS = {"1": "abe ae a", "2": "acd cd bcd", "3": "b abe cde", "4": "acd cd bcd"}
PAPER = triadic.Context(
    [
        (name, attribute, condition)
        for name, row in _ROWS.items()
        for condition, attributes in zip("ABC", row.split(), strict=True)
        for attribute in attributes
    ],
    attributes="abcde",
)


def spelled(concept):
    return ",".join("".join(side) for side in (concept.extent, concept.intent, concept.modus))


@st.composite
def small_cubes(draw, most=4):
    """Cubes that Hypothesis can shrink cell by cell, with empty axes among them."""
    shape = draw(st.tuples(*[st.integers(0, most)] * 3))
    size = int(np.prod(shape))
    cells = draw(st.lists(st.booleans(), min_size=size, max_size=size))
    return np.array(cells, bool).reshape(shape)


@st.composite
def shaped_cubes(draw):
    """Cubes with one long axis, around the words of a set of columns; some are unions of boxes."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    long = draw(st.sampled_from([6, 20, 63, 64, 65, 129, 300]))
    shape = tuple(rng.permutation([long, rng.integers(1, 6), rng.integers(2, 6)]))
    density = draw(st.sampled_from([0, 0.03, 0.3, 0.6, 0.9, 0.99, 1]))
    cube = rng.random(shape) < density
    for _ in range(draw(st.sampled_from([0, 0, 4]))):
        cube[np.ix_(*(rng.random(size) < 0.6 for size in shape))] = True
    return cube


cubes = st.one_of(small_cubes(), shaped_cubes())
