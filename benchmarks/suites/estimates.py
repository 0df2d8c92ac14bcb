"""How near `conlat.estimate` comes, on the public data sets and on generated shapes."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Case, Options, Program, Report, Results, Table, call
from benchmarks.inputs import data_set, label
from benchmarks.suites.concepts import ROWS
from benchmarks.suites.shapes import scaled

GENERATED = {  # each too large to count in the time allowed
    "random-2000x120": lambda rng: rng.random((2000, 120)) < 0.27,
    "dense-60x60": lambda rng: rng.random((60, 60)) < 0.8,
    "sparse-50000x2000": lambda rng: rng.random((50_000, 2000), np.float32) < 0.015,
    "wide-100x5000": lambda rng: rng.random((100, 5000)) < 0.24,
    "scaled-300": lambda rng: scaled(rng, rows=10_000, fields=30, values=10),
}


def compare(source: str, support: int, seed: int) -> Report:
    import conlat
    from conlat.api.enumeration import plan
    from conlat.theories.classical import sampling

    make = GENERATED.get(source)
    context = conlat.Context(make(np.random.default_rng(seed))) if make else conlat.read(source)
    true = conlat.count(context, min_support=support)
    began = time.perf_counter()
    estimate = conlat.estimate(context, min_support=support, target=100_000, seed=seed)
    seconds = time.perf_counter() - began
    passes = sampling.sample(plan(context, min_support=support)[0], 0.42, seed, is_patient=True)
    return {
        "seconds": seconds,
        "concepts": true,
        "low": estimate.low,
        "estimate": estimate.count,
        "high": estimate.high,
        "sampling alone": round(np.mean([sampling.total(samples) for samples in passes])),
        "at the support for 100,000": conlat.count(context, min_support=estimate.min_support),
    }


def share(key: str):
    def column(results: Results) -> float | None:
        counts = results["conlat"].counts
        return counts[key] / counts["concepts"] if counts else None

    return column


def tables(options: Options) -> Iterator[Table]:
    inputs = [(name, data_set(name, options), support) for name, support, _ in ROWS]
    inputs += [(name, name, 0) for name in GENERATED]
    cases = [
        Case(
            label(name, support),
            [Program("conlat", call(compare, source, support, options.seed), peer=False)],
        )
        for name, source, support in inputs
        if source
    ]
    columns = {f"{key} / true": share(key) for key in ("estimate", "sampling alone")}
    yield Table(
        "Estimates", "A context that is counted within 0.28 s is not sampled.", cases, columns
    )
