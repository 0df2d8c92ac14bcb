"""All concepts of generated contexts of awkward shapes. Change ``--seed`` for unseen ones."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from benchmarks.harness import Case, Options, Table
from benchmarks.inputs import label, write_fimi
from benchmarks.programs import miners
from benchmarks.suites.concepts import COLUMNS, NOTE

Shape = Callable[[Generator], np.ndarray]


def scaled(rng: Generator, rows: int, fields: int, values: int) -> np.ndarray:
    """Return a nominally scaled table, with skewed values and rows in ten loose clusters."""
    weights = 1 / np.arange(1, values + 1)
    draw = partial(rng.choice, values, p=weights / weights.sum())
    typical = draw((10, fields))[rng.integers(10, size=rows)]
    cells = np.where(rng.random((rows, fields)) < 0.4, typical, draw((rows, fields)))
    return (cells[:, :, None] == np.arange(values)).reshape(rows, -1)


def wide(rng: Generator) -> np.ndarray:
    return rng.random((100, 20_000)) < 0.035


def tall(rng: Generator) -> np.ndarray:
    """Return 500,000 rows, drawn from 4,000."""
    return (rng.random((4000, 50)) < 0.2)[rng.integers(4000, size=500_000)]


def equal_columns(rng: Generator) -> np.ndarray:
    """Return 300 dense columns, drawn from 22."""
    columns = rng.permutation(np.arange(300) % 22)
    return (rng.random((200, 22)) < 0.6)[:, columns]


SHAPES: list[tuple[str, Shape, int]] = [  # name, generator, minimum support
    ("scaled-100", partial(scaled, rows=3000, fields=20, values=5), 10),
    ("scaled-300", partial(scaled, rows=10_000, fields=15, values=20), 0),
    ("scaled-1000", partial(scaled, rows=10_000, fields=20, values=50), 5),
    ("wide", wide, 0),
    ("tall-repeated", tall, 0),
    ("equal-columns", equal_columns, 0),
]


def case(name: str, shape: Shape, support: int, options: Options) -> Case:
    path = options.scratch / f"{name}.dat"
    return Case(
        label(name, support),
        miners(path, support),
        prepare=lambda: write_fimi(path, shape(np.random.default_rng(options.seed))),
    )


def tables(options: Options) -> Iterator[Table]:
    cases = [case(*row, options) for row in SHAPES]
    yield Table(f"Generated shapes, seed {options.seed}", NOTE, cases, COLUMNS)
