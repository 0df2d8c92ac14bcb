"""Measures and summaries, against the cost of building the lattice."""

import time
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import Case, Options, Program, Report, Table, call, ratio
from benchmarks.inputs import data_set

ONE = {"workers": 1}
STABILITY = {
    "lattice": ("lattice", ONE),
    "bounds": ("stability", ONE | {"method": "bounds"}),
    "exact": ("stability", ONE),
}
SUMMARIES = {
    "best 20": ("best_concepts", ONE),
    "AOC-poset": ("aoc_poset", ONE),
    "factors": ("factorize", {}),
}


def timed(verb: str, path: str, keywords: dict[str, Any]) -> Report:
    import conlat

    function = getattr(conlat, verb)
    function(conlat.read(path).take(objects=range(30), attributes=range(12)), **keywords)
    context = conlat.read(path)
    start = time.perf_counter()
    found = function(context, **keywords)
    return {"seconds": time.perf_counter() - start, verb: len(found)}


def _cases(names: list[str], calls: dict[str, Any], options: Options) -> Iterator[Case]:
    for name in names:
        if path := data_set(name, options):
            programs = [
                Program(title, call(timed, verb, path, keywords), peer=False)
                for title, (verb, keywords) in calls.items()
            ]
            yield Case(name, programs)


def tables(options: Options) -> Iterator[Table]:
    yield Table(
        "Stability of every concept",
        "From a loaded context, on one worker. Each time includes finding the concepts.",
        list(_cases(["mushroom", "tictactoe", "msweb", "random-1000x100"], STABILITY, options)),
        {f"{name} / lattice": ratio(name, "lattice") for name in ("bounds", "exact")},
    )
    yield Table(
        "The most stable concepts, the AOC-poset and all factors",
        "From a loaded context, on one worker.",
        list(_cases(["mushroom", "chess", "retail"], SUMMARIES, options)),
    )
