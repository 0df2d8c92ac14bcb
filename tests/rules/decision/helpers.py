import numpy as np
import pytest
from hypothesis import strategies as st

import conlat
from tests.naive import threeway as naive

every_kind = pytest.mark.parametrize("kind", naive.KINDS)


@st.composite
def decision_tables(draw):
    """(conditions, decisions). Decisions made from conditions are often consistent."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, width, decided = draw(st.integers(0, 7)), draw(st.integers(1, 6)), draw(st.integers(1, 3))
    conditions = rng.random((rows, width)) < draw(st.sampled_from([0.3, 0.5, 0.7]))
    first, second = (conditions[:, rng.integers(width, size=decided)] for _ in range(2))
    noise = rng.random((rows, decided)) < 0.5
    choices = [noise, first, first & second, first | second, first ^ (noise & second)]
    return conditions, choices[draw(st.integers(0, 4))]


def joined(conditions, decisions):
    """The context, and the names of its decisions."""
    names = [f"d{column}" for column in range(decisions.shape[1])]
    table = np.hstack([conditions, decisions])
    return conlat.Context(table, attributes=[*range(conditions.shape[1]), *names]), names


def sets(side):
    """An extent or an intent by name, as the brute force writes it."""
    halves = side if hasattr(side, "positive") else [side]
    return tuple(frozenset(int(name.lstrip("d")) for name in half) for half in halves)


def clauses(kind, row, side):
    """What a reading claims of an object: one truth value, or two for ae and aep."""
    has, lacks = (frozenset(np.flatnonzero(it).tolist()) for it in (row, ~row))
    b, c = side[0], side[-1]
    return {
        "formal": [b <= has],
        "property": [has <= b],
        "object": [bool(has & b)],
        "oe": [b <= has and c <= lacks],
        "ae": [b <= has, b <= lacks],
        "aep": [has <= b, lacks <= b],
        "oeo": [bool(has & b or lacks & c)],
    }[kind]
