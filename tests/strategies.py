"""Random inputs whose lattices are small enough for brute force, yet reach each kernel path."""

import numpy as np
from hypothesis import strategies as st

EDGES = [63, 64, 65, 127, 128, 129, 200, 511, 512, 513, 700]


def _random(rng, rows, columns, density):
    return rng.random((rows, columns)) < density


@st.composite
def small_tables(draw, most=7, least=0):
    """Tables that Hypothesis can shrink cell by cell."""
    rows, columns = draw(st.integers(least, most)), draw(st.integers(least, most))
    cells = draw(st.lists(st.booleans(), min_size=rows * columns, max_size=rows * columns))
    return np.array(cells, bool).reshape(rows, columns)


@st.composite
def shaped_tables(draw):
    """Tall, wide, sparse and repetitive tables, with sizes around the words of a row."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    long, short = draw(st.sampled_from(EDGES)), draw(st.integers(1, 8))
    density = draw(st.sampled_from([0.1, 0.3, 0.5, 0.8, 0.95]))
    match draw(st.sampled_from(["tall", "wide", "square", "sparse", "repeats", "block", "nested"])):
        case "tall":
            return _random(rng, long, short, density)
        case "wide":
            return _random(rng, short + 1, long, density)
        case "square":
            return _random(rng, short + 6, 18 - short, density)
        case "sparse":
            table = _random(rng, min(long, 200), long, 1.5 / long)
            table[:, :3] = _random(rng, len(table), 3, density)
            return table
        case "repeats":
            return _random(rng, 9, 9, density)[rng.integers(9, size=long)][
                :, rng.integers(9, size=40)
            ]
        case "block":  # a few long rows among many short ones
            table = _random(rng, long // 2 + 1, long, 0.5 / long)
            table[:short] = _random(rng, short, long, density)
            return table[rng.integers(len(table), size=len(table) + 9)] if short % 2 else table
        case _:
            size = min(long, 200)
            return np.tri(size, dtype=bool) ^ _random(rng, size, size, 0.5 / size**2 * short)


tables = st.one_of(small_tables(), shaped_tables())


def contranominal(size):
    return ~np.eye(size, dtype=bool)
