"""Triadic concepts of public data sets, and of generated ones large enough to share."""

import csv
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Case, Options, Program, Report, Table, call, last_json_line, ratio

ROWS = [  # data set, least size of each side, concepts
    ("imdb", 1, 665),
    ("nations", 1, 6_487),
    ("kinship", 1, 3_655),
    ("umls", 3, 32_709),
    ("umls", 1, 4_290_264),
]
GENERATED = {  # shape, triples drawn, skew
    "cube-50": ((50, 50, 50), 45_000, 1),
    "cube-14-dense": ((14, 14, 14), 5_500, 1),
    "tags-skewed": ((2_000, 5_000, 20_000), 200_000, 4),
}
NOTE = (
    "conlat goes from a loaded context to stored concepts, on one worker unless stated. "
    "The peers only count, and their times are whole processes. No side is empty."
)
COLUMNS = {"fastest peer / conlat": ratio(), "1 / 2 workers": ratio("conlat", "2 workers")}


def time_conlat(path: str, least: int, workers: int) -> Report:
    from conlat import triadic

    context = triadic.read(path, format="data")
    search = partial(triadic.concepts, context, min_sizes=(least,) * 3, workers=workers)
    search(limit=1000)  # loads the kernels; a context caches nothing
    start = time.perf_counter()
    found = search()
    return {"seconds": time.perf_counter() - start, "concepts": len(found)}


def write_numbered(source: Path, target: Path) -> None:
    """Write a CSV file's triples as lines of three numbers, which every program reads."""
    with source.open(encoding="utf-8", newline="") as file:
        _, *triples = csv.reader(file)
    columns = [np.unique(names, return_inverse=True)[1] for names in zip(*triples, strict=True)]
    np.savetxt(target, np.transpose(columns), "%d")


def write_generated(name: str, seed: int, target: Path) -> None:
    shape, count, skew = GENERATED[name]
    triples = (np.random.default_rng(seed).random((count, 3)) ** skew * shape).astype(int)
    np.savetxt(target, np.unique(triples, axis=0), "%d")


def count_only(output: str) -> Report:
    return {"concepts": last_json_line(output)["concepts"]}


def programs(path: Path, least: int) -> list[Program]:
    arguments = [str(path), f"{least},{least},{least}"]
    return [
        Program("conlat", call(time_conlat, path, least, 1), peer=False),
        Program("2 workers", call(time_conlat, path, least, 2), peer=False),
        Program("multidupehack", ["multidupehack-bench", *arguments]),
        Program("trias", ["trias-bench", *arguments], parse=count_only),
    ]


def tables(options: Options) -> Iterator[Table]:
    public, generated = [], []
    for name, least, count in ROWS:
        if source := options.find(f"{name}.csv"):
            path = options.scratch / f"{name}.txt"
            prepare = partial(write_numbered, source, path)
            public.append(
                Case(f"{name}@{least}", programs(path, least), {"concepts": count}, prepare)
            )
    for name in GENERATED:
        path = options.scratch / f"{name}.txt"
        prepare = partial(write_generated, name, options.seed, path)
        generated.append(Case(name, programs(path, 1), prepare=prepare))
    yield Table("Triadic concepts", NOTE, public, COLUMNS)
    yield Table("Triadic concepts, generated", NOTE, generated, COLUMNS)
