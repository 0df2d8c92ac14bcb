"""Data sets, found in the data folder or generated, as FIMI files."""

from pathlib import Path

import numpy as np

from benchmarks.harness import Options


def label(name: str, min_support: int) -> str:
    return f"{name}@{min_support}" if min_support else name


def write_fimi(path: Path, table: np.ndarray) -> Path:
    """Write a Boolean table, numbering its attributes from 1."""
    with path.open("w") as file:
        for row in table:
            print(*(row.nonzero()[0] + 1).tolist(), file=file)
    return path


def random_table(density: float) -> np.ndarray:
    """Return the fixed 1,000 x 100 table whose counts are known; it ignores ``--seed``."""
    return np.random.default_rng(0).random((1000, 100)) < density


def data_set(name: str, options: Options) -> Path | None:
    if name == "random-1000x100":
        return write_fimi(options.scratch / f"{name}.dat", random_table(0.2))
    return options.find(f"{name}.dat")
