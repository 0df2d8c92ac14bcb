"""Fuzzy concepts against fcaR, their covers, and the speed-up experiment of ParaFuLa."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Case, Options, Program, Report, Results, Table, call, ratio

PUBLIC = [  # row, file, objects, attributes, levels, logic, concepts
    ("cobre32", "cobre32.csv", 105, 32, 7, "godel", 14_706),
    ("bfi-7-godel", "bfi.csv", 100, 7, 6, "godel", 73_720),
    ("bfi-7-lukasiewicz", "bfi.csv", 100, 7, 6, "lukasiewicz", 29_128),
    ("bfi-10-godel", "bfi.csv", 100, 10, 6, "godel", 3_086_743),
]
GENERATED = [  # levels, objects, attributes, and the depth for a lattice too large to finish
    (3, 200, 15, None),
    (5, 100, 10, None),
    (5, 1500, 9, None),
    (11, 2500, 6, None),
    (101, 6000, 3, None),
    (101, 2000, 10, 13),
]
ROUTES = {"depth first": {}, "by layers": {"max_depth": 10**6}}


def time_fuzzy(verb: str, path: str, settings: dict[str, Any], keywords: dict[str, Any]) -> Report:
    from conlat import fuzzy

    function, context = getattr(fuzzy, verb), fuzzy.read(path, **settings)
    for _ in range(3):  # A small warm-up, as fcaR has, which leaves the peak alone.
        function(context.to_numpy()[:5, :2], **settings, **keywords)
    start = time.perf_counter()
    found = function(context, **keywords)
    report: Report = {"seconds": time.perf_counter() - start, "concepts": len(found)}
    return report | ({"covers": len(found.covers)} if verb == "lattice" else {})


def own(name: str, verb: str, path: Path, settings: dict[str, Any], **keywords: Any) -> Program:
    return Program(name, call(time_fuzzy, verb, path, settings, keywords), peer=False)


def write_degrees(path: Path, degrees: np.ndarray) -> Path:
    header = ",".join(f"a{column}" for column in range(degrees.shape[1]))
    np.savetxt(path, degrees, "%.15g", ",", header=header, comments="")
    return path


def covers_per_second(route: str) -> Any:
    def column(results: Results) -> float | None:
        result = results[route]
        return None if result.failure else result.counts["covers"] / result.seconds / 1e6

    return column


def speed_up_cases(options: Options, workers: list[int]) -> Iterator[Case]:
    """Yield a case for each table, with a program "ROUTE, WORKERS" for each pair."""
    for levels, objects, attributes, depth in GENERATED:
        name = f"L{levels}-{objects}x{attributes}" + (f"-depth-{depth}" if depth else "")
        grades = np.random.default_rng(options.seed).integers(levels, size=(objects, attributes))
        path = write_degrees(options.scratch / f"{name}.csv", grades / (levels - 1))
        routes = {"by layers": {"max_depth": depth}} if depth else ROUTES
        programs = [
            own(f"{route}, {count}", "lattice", path, {"levels": levels}, workers=count, **keywords)
            for route, keywords in routes.items()
            for count in workers
        ]
        yield Case(name, programs)


def tables(options: Options) -> Iterator[Table]:
    listed, linked = [], []
    for name, file, objects, attributes, levels, logic, count in PUBLIC:
        if (source := options.find(file)) is None:
            continue
        degrees = np.loadtxt(source, delimiter=",", skiprows=1)[:objects, :attributes]
        path = write_degrees(options.scratch / f"{name}.csv", degrees)
        settings, expected = {"levels": levels, "logic": logic}, {"concepts": count}
        peer = Program("fcar", ["fcar-bench", "fuzzy", str(path), logic, str(levels)])
        mine = own("conlat", "concepts", path, settings, workers=1)
        listed.append(Case(name, [mine, peer], expected))
        routes = [own(it, "lattice", path, settings, workers=1, **ROUTES[it]) for it in ROUTES]
        linked.append(Case(f"{name}-covers", routes, expected))
    yield Table(
        "Fuzzy concepts",
        "From a loaded context, on one thread. fcaR runs InClose for Gödel logic and NextClosure "
        "for Łukasiewicz, where its other algorithms give wrong counts. It stores extents too.",
        listed,
        {"fcaR / conlat": ratio("fcar")},
    )
    yield Table(
        "Fuzzy concepts with covers and depths",
        "From a loaded context, on one worker.",
        linked,
        {f"million covers a second, {route}": covers_per_second(route) for route in ROUTES},
    )
    yield Table(
        "Fuzzy lattices on two workers",
        "Uniform random grades under Łukasiewicz logic.",
        speed_up_cases(options, [1, 2]),
        {f"speed-up, {route}": ratio(f"{route}, 1", f"{route}, 2") for route in ROUTES},
    )
