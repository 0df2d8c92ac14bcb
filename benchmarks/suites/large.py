"""Jobs beyond memory and beyond one machine. This suite takes several minutes."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Case, Options, Program, Report, Table, call, ratio
from benchmarks.inputs import random_table

COUNTED, WRITTEN = 0.42, 0.365  # densities


def timed(function, *arguments, **options) -> tuple[object, float]:
    began = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - began


def count_on_threads() -> Report:
    from benchmarks.simulation import Recorded, efficiency
    from conlat.api import sinks
    from conlat.api.enumeration import plan
    from conlat.runtime.job import Controls

    sinks.count(plan(random_table(0.1))[0], Controls())
    recorded = Recorded(plan(random_table(COUNTED))[0])
    found, seconds = timed(sinks.count, recorded, Controls(workers=2))
    simulated = {
        f"simulated %: {workers} workers, times x{stretch}": round(
            100 * efficiency(recorded, workers, stretch)
        )
        for stretch in (1, 10, 50)
        for workers in (64, 1024)
    }
    return {"seconds": seconds, "concepts": found, **simulated}


def count_on_dask(folder: str) -> Report:
    import conlat
    from benchmarks.local_cluster import local_cluster

    with local_cluster(Path(folder), 2) as cluster:
        conlat.count(random_table(0.3), cluster=cluster.address)
        found, seconds = timed(conlat.count, random_table(COUNTED), cluster=cluster.address)
    return {"seconds": seconds, "concepts": found}


def keep(how: str, folder: str) -> Report:
    import conlat

    def stored(table):
        return len(conlat.concepts(table))

    def written(table):
        shutil.rmtree(folder, ignore_errors=True)
        conlat.write(conlat.stream(table), f"{folder}/", extents=False)
        return len(conlat.read(folder))

    function = {"in memory": stored, "to a folder": written}[how]
    function(random_table(0.1))
    found, seconds = timed(function, random_table(WRITTEN))
    shutil.rmtree(folder, ignore_errors=True)
    return {"seconds": seconds, "concepts": found}


def tables(options: Options) -> Iterator[Table]:
    source = "`default_rng(0).random((1000, 100)) < density`"
    counting = [
        Program("2 threads", call(count_on_threads), peer=False),
        Program("2 Dask workers", call(count_on_dask, options.scratch), peer=False),
    ]
    yield Table(
        "Counting",
        f"{source}. The efficiencies are a simulation from the threads' recorded task times.",
        [Case(f"counted-{COUNTED}", counting)],
        {"Dask's share of the threads' rate": ratio("2 threads", "2 Dask workers")},
    )
    ways = ["in memory", "to a folder"]
    keeping = [Program(how, call(keep, how, options.scratch / "parts"), peer=False) for how in ways]
    yield Table(
        "Writing",
        f"{source}, on every core. Memory holds intents as bits; the folder, as lists of names.",
        [Case(f"written-{WRITTEN}", keeping)],
        {"share of the in-memory rate": ratio(*ways)},
    )
