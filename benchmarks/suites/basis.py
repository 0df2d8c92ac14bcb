"""The canonical basis, against two programs that implement LinCbO, and checked against odis."""

import time
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.harness import Case, Options, Program, Report, Table, call, ratio
from benchmarks.inputs import data_set, write_fimi
from benchmarks.suites.shapes import Shape, scaled

ROWS = [("tictactoe", 9_863), ("mushroom", 2_323), ("ads", 53_942)]


def uniform(rng: Generator, rows: int, columns: int, density: float) -> np.ndarray:
    return rng.random((rows, columns)) < density


def ordinal(rng: Generator) -> np.ndarray:
    """Return 300 rows of 7 correlated numbers, each against 6 thresholds."""
    values = rng.normal(size=(300, 1)) + rng.normal(size=(300, 7))
    return (values[:, :, None] > np.linspace(-1.5, 1.5, 6)).reshape(300, -1)


def contranominal(_: Generator) -> np.ndarray:
    """Return a table with 4 million intents and no implication."""
    return ~np.eye(22, dtype=bool)


SHAPES: dict[str, Shape] = {
    "random-small": partial(uniform, rows=30, columns=20, density=0.3),
    "random-sparse": partial(uniform, rows=200, columns=100, density=0.06),
    "random-medium": partial(uniform, rows=100, columns=45, density=0.3),
    "random-dense": partial(uniform, rows=50, columns=32, density=0.75),
    "random-tall": partial(uniform, rows=10_000, columns=18, density=0.3),
    "random-wide": partial(uniform, rows=14, columns=300, density=0.4),
    "census-narrow": partial(scaled, rows=5000, fields=8, values=4),
    "census-wide": partial(scaled, rows=400, fields=7, values=12),
    "ordinal": ordinal,
    "contranominal": contranominal,
}
CHECKED = [(40, 14, 0.6), (30, 25, 0.3), (100, 20, 0.25), (10, 70, 0.3)]


def digest(rules: Iterable[tuple[Iterable[str], Iterable[str]]]) -> int:
    """Sum up a set of implications, whether or not a conclusion repeats its premise."""
    spelled = sorted((sorted(premise), sorted({*premise, *then})) for premise, then in rules)
    return zlib.crc32(repr(spelled).encode())


def time_conlat(path: str, with_digest: bool) -> Report:
    import conlat

    conlat.implications(conlat.read(path))
    context = conlat.read(path)
    start = time.perf_counter()
    basis = conlat.implications(context, workers=1)
    report: Report = {"seconds": time.perf_counter() - start, "implications": len(basis)}
    if with_digest:
        report["digest"] = digest((rule.premise, rule.conclusion) for rule in basis)
    return report


def time_odis(path: str) -> Report:
    import odis

    lines = Path(path).read_text().splitlines()
    context = odis.FormalContext.from_dict({str(g): set(x.split()) for g, x in enumerate(lines)})
    start = time.perf_counter()
    basis = context.canonical_basis_optimised()
    report: Report = {"seconds": time.perf_counter() - start, "implications": len(basis)}
    return report | {"digest": digest((rule.premise, rule.conclusion) for rule in basis)}


def against_lincbo(path: Path) -> list[Program]:
    return [
        Program("conlat", call(time_conlat, path, False), peer=False),
        *(Program("fca4j", ["fca4j-bench", "basis", str(path), how]) for how in ("lifo", "lcm")),
        Program("fcar", ["fcar-bench", "basis", str(path)]),
    ]


def against_odis(path: Path) -> list[Program]:
    own = Program("conlat", call(time_conlat, path, True), peer=False)
    return [own, Program("odis", call(time_odis, path))]


def generated(name: str, shape: Shape, programs, options: Options) -> Case:
    path = options.scratch / f"{name}.dat"
    rng = np.random.default_rng(options.seed)
    return Case(name, programs(path), prepare=lambda: write_fimi(path, shape(rng)))


def tables(options: Options) -> Iterator[Table]:
    cases = [
        Case(name, against_lincbo(path), {"implications": size})
        for name, size in ROWS
        if (path := data_set(name, options))
    ]
    cases += (generated(*row, against_lincbo, options) for row in SHAPES.items())
    yield Table(
        f"The canonical basis, seed {options.seed}",
        "From a loaded context, on one thread. fca4j is the faster of its two prunings.",
        cases,
        {"fastest peer / conlat": ratio()},
    )
    shapes = {
        f"checked-{rows}x{columns}": partial(uniform, rows=rows, columns=columns, density=density)
        for rows, columns, density in CHECKED
    }
    yield Table(
        f"The same basis as odis, seed {options.seed}",
        "The digest covers every premise and conclusion, and must agree.",
        [generated(*row, against_odis, options) for row in shapes.items()],
    )
