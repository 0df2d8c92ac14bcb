"""The programs that mine a FIMI file. Imports are late, so that each pays only for its own."""

import time
from pathlib import Path
from typing import Any

from benchmarks.harness import Program, Report, call


def time_conlat(verb: str, path: str, keywords: dict[str, Any]) -> Report:
    import conlat

    function = getattr(conlat, verb)
    # The warm-up has its own context, so that nothing cached on it helps the timed call.
    function(conlat.read(path), **keywords)
    context = conlat.read(path)
    start = time.perf_counter()
    found = function(context, **keywords)
    report: Report = {"seconds": time.perf_counter() - start, "concepts": len(found)}
    if verb == "lattice":
        report["covers"] = len(found.covers)
        report["seconds"] = time.perf_counter() - start
    return report


def time_pyfim(algorithm: str, path: str, min_support: int) -> Report:
    import fim

    with open(path) as file:
        rows = [[int(item) for item in line.split()] for line in file]
    start = time.perf_counter()
    spectrum = getattr(fim, algorithm)(rows, target="c", supp=-max(min_support, 1), report="#")
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "concepts": int(sum(dict(spectrum).values()))}


def first_integer(output: str) -> Report:
    return {"concepts": int(output.split()[0])}


def conlat_call(name: str, verb: str, path: Path, min_support: int, workers: int = 1) -> Program:
    keywords = {"min_support": min_support, "workers": workers}
    return Program(name, call(time_conlat, verb, path, keywords), peer=False)


def lcm(path: Path, min_support: int) -> Program:
    command = ["lcm", "C", str(path), str(max(min_support, 1))]
    return Program("lcm", command, parse=first_integer, omits=int(min_support == 0))


def miners(path: Path, min_support: int) -> list[Program]:
    """Return conlat, on one worker and on two, and every peer that enumerates concepts."""
    omits = 1 + (min_support == 0)
    return [
        conlat_call("conlat", "concepts", path, min_support),
        conlat_call("2 workers", "concepts", path, min_support, workers=2),
        Program("pyfim", call(time_pyfim, "eclat", path, min_support), omits=omits),
        Program("pyfim", call(time_pyfim, "fpgrowth", path, min_support), omits=omits),
        lcm(path, min_support),
        Program("inclose4", ["inclose4", str(path), str(min_support)]),
    ]
