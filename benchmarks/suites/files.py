"""Reading FIMI, reading and scaling CSV, and writing and reopening ten million concepts."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Case, Options, Program, Report, Results, Table, call, ratio
from benchmarks.inputs import data_set, label
from benchmarks.programs import first_integer
from benchmarks.suites.process import CONLAT, ROWS, whole


def time_read(path: str, scale: str | None = None) -> Report:
    import conlat

    read = conlat.read
    start = time.perf_counter()
    found = read(path, scale=scale)
    seconds = time.perf_counter() - start
    size = {"objects": found.shape[0]} if hasattr(found, "shape") else {"concepts": len(found)}
    return {"seconds": seconds, "bytes": Path(path).stat().st_size, **size}


def time_pandas(path: str) -> Report:
    import pandas as pd

    start = time.perf_counter()
    frame = pd.get_dummies(pd.read_csv(path))
    return {"seconds": time.perf_counter() - start, "objects": len(frame)}


def write_transactions(path: Path, rows: int, prefix: str, seed: int) -> None:
    """Write lines of 20 items out of 5,000, in no order."""
    block = np.random.default_rng(seed).integers(5000, size=(20_000, 20)).tolist()
    text = "".join(" ".join(f"{prefix}{item}" for item in row) + "\n" for row in block)
    path.write_text(text * (rows // len(block)))


def write_survey(path: Path, rows: int, reals: int, seed: int) -> None:
    """Write 30 columns: some of real numbers, 5 of integers, and the rest of 8 words."""
    import pyarrow as pa
    from pyarrow import csv

    random = np.random.default_rng(seed)
    words = pa.array(["north", "south", "east", "west", "up", "down", "left", "right"])
    columns = [words.take(random.integers(8, size=rows)) for _ in range(25 - reals)]
    columns += [random.integers(100, size=rows) for _ in range(5)]
    columns += [random.normal(size=rows).round(6) for _ in range(reals)]
    table = pa.table(columns, [f"c{place}" for place in range(30)])
    csv.write_csv(table, path, csv.WriteOptions(quoting_style="none"))


def own(name: str, *arguments: object) -> Program:
    return Program(name, call(time_read, *arguments), peer=False, warm_up=True)


def transactions(options: Options) -> Iterator[Case]:
    path = options.scratch / "transactions.dat"
    for name, rows, prefix in [
        ("numbers-100k", 100_000, ""),
        ("numbers-1m", 1_000_000, ""),
        ("words-1m", 1_000_000, "item"),
    ]:
        prepare = partial(write_transactions, path, rows, prefix, options.seed)
        yield Case(name, [own("conlat", path)], {"objects": rows}, prepare)
    if found := data_set("connect", options):
        yield Case("read-connect", [own("conlat", found)])


def surveys(options: Options) -> Iterator[Case]:
    path = options.scratch / "survey.csv"
    programs = [own("conlat", path, "auto"), Program("pandas", call(time_pandas, path))]
    for name, rows, reals in [
        ("mixed-100k", 100_000, 10),
        ("mixed-1m", 1_000_000, 10),
        ("categories-1m", 1_000_000, 0),
    ]:
        yield Case(
            name,
            programs,
            {"objects": rows},
            partial(write_survey, path, rows, reals, options.seed),
        )


def store(source: Path, support: int, path: Path) -> None:
    import conlat

    conlat.write(conlat.concepts(source, min_support=support), path)


def exports(options: Options) -> Iterator[Case]:
    text, stored = options.scratch / "found.itemsets", options.scratch / "found.conlat"
    for name, support, count in ROWS:
        if path := data_set(name, options):
            command = [CONLAT, "concepts", path, "--min-support", support, "-o", text]
            programs = [
                whole("conlat", *command),
                whole("1 worker", *command, "--workers", 1),
                Program(
                    "lcm", ["lcm", "Cf", str(path), str(support), str(text)], parse=first_integer
                ),
                own("reopen", stored),
            ]
            prepare = partial(store, path, support, stored)
            yield Case(f"write-{label(name, support)}", programs, {"concepts": count}, prepare)


def megabytes_per_second(results: Results) -> float | None:
    result = results["conlat"]
    return result.counts["bytes"] / result.seconds / 1e6 if result.counts else None


def tables(options: Options) -> Iterator[Table]:
    yield Table(
        "Reading FIMI",
        "The first call in a process, from a path to a context.",
        transactions(options),
        {"MB/s": megabytes_per_second},
    )
    yield Table(
        "Reading and scaling CSV",
        "30 columns. pandas runs `read_csv` and `get_dummies`, which leaves numbers unscaled.",
        surveys(options),
        {"pandas / conlat": ratio("pandas")},
    )
    yield Table(
        "Writing concepts",
        "Whole processes that write itemsets with supports; `conlat.read` of the stored result.",
        exports(options),
        {"lcm / conlat": ratio("lcm"), "lcm / 1 worker": ratio("lcm", "1 worker")},
    )
