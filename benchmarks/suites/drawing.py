"""Edge crossings against the layouts of odis, and the time that a drawing takes."""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import conlat
from benchmarks.harness import Case, Options, Program, Report, Table, call
from benchmarks.inputs import data_set, label

SMALL = 70
ODIS_LAYOUTS = ("sugiyama", "dimdraw", "dimflux")
TIMED = [("mushroom", 2400), ("mushroom", 800), ("chess", 2880), ("chess", 2540), ("ads", 0)]


def own_crossings(paths: list[str]) -> Report:
    from conlat.drawing.layout.measure import crossings

    lattices = [conlat.lattice(path) for path in paths]
    started = time.perf_counter()
    diagrams = [conlat.draw(lattice) for lattice in lattices]
    seconds = time.perf_counter() - started
    total = sum(crossings(one.positions, one.lattice.covers) for one in diagrams)
    return {"concepts": sum(map(len, lattices)), "conlat crossings": total, "seconds": seconds}


def odis_crossings(paths: list[str]) -> Report:
    """Add up, for each context, the fewest crossings of any layout, at its default time limit."""
    import odis

    from conlat.drawing.layout.measure import crossings

    started, total = time.perf_counter(), 0
    for context in map(odis.FormalContext.from_file, paths):
        drawings = filter(None, map(context.draw, ODIS_LAYOUTS))
        total += min(crossings(np.array(one.coordinates), np.array(one.edges)) for one in drawings)
    return {"odis crossings": total, "seconds": time.perf_counter() - started}


def drawing_time(path: str, min_support: int) -> Report:
    lattice = conlat.lattice(path, min_support=min_support)
    conlat.draw({"warm": ["up"]})
    started = time.perf_counter()
    conlat.draw(lattice)
    seconds = time.perf_counter() - started
    return {"concepts": len(lattice), "covers": len(lattice.covers), "seconds": seconds}


def _crossings_case(name: str, paths: list[Path]) -> Case:
    peers = [Program("odis", call(odis_crossings, paths))] if find_spec("odis") else []
    return Case(name, [Program("conlat", call(own_crossings, paths), peer=False), *peers])


def tables(options: Options) -> Iterator[Table]:
    if folder := options.find("fcatools"):
        paths = sorted(folder.glob("*.cxt"))
        cases = [_crossings_case(path.stem, [path]) for path in paths]
        small = [path for path in paths if conlat.count(path) <= SMALL]
        yield Table(
            "Edge crossings",
            "odis: the best of its three layouts for each context, and the time of all three. "
            f"The row `small` adds up the lattices of at most {SMALL} concepts.",
            [*cases, _crossings_case("small", small)],
        )
    yield Table(
        "Time to draw",
        "From a lattice to its diagram: layout, reduced labels and their placement.",
        [
            Case(
                label(name, support), [Program("conlat", call(drawing_time, path, support), False)]
            )
            for name, support in TIMED
            if (path := data_set(name, options))
        ],
    )
