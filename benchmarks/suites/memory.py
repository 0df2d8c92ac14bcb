"""The memory that stored concepts take, and that counting does not."""

import time
from collections.abc import Iterator

from benchmarks.harness import Case, Options, Program, Report, Results, Table, call
from benchmarks.inputs import random_table

ROWS = [(0.2, 1_097_636), (0.3, 25_709_586)]  # density, concepts


def mine(store: bool, density: float) -> Report:
    import conlat

    table = random_table(density)
    function = conlat.concepts if store else conlat.count
    function(conlat.Context(table[:200]))  # A small warm-up, which leaves the peak alone.
    context = conlat.Context(table)
    start = time.perf_counter()
    found = function(context)
    seconds = time.perf_counter() - start
    counts = {"concepts": len(found), "bytes": int(found.nbytes)} if store else {"concepts": found}
    return {"seconds": seconds, **counts}


def bytes_per_concept(results: Results) -> float | None:
    counts = results["stored"].counts
    return counts["bytes"] / counts["concepts"] if counts else None


def tables(options: Options) -> Iterator[Table]:
    cases = [
        Case(
            f"density-{density}",
            [
                Program(name, call(mine, store, density), peer=False, warm_up=True)
                for name, store in [("stored", True), ("counted", False)]
            ],
            {"concepts": count},
        )
        for density, count in ROWS
    ]
    yield Table(
        "Memory",
        "`default_rng(0).random((1000, 100)) < density`, on every core. "
        "Bytes are those of the result; the peak is that of the whole process.",
        cases,
        {"bytes per concept": bytes_per_concept},
    )
