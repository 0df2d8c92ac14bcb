"""Time each starting axis on the experiment grid of the paper on candidate sets.

The rows take milliseconds, so they share one process, unlike those of the suites.
"""

import argparse
import logging
import sys
import time
from collections.abc import Iterator
from functools import partial, reduce
from itertools import product
from operator import and_
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import number
from benchmarks.suites.triadic import ROWS
from conlat import triadic

AXES = ["auto", "extent", "intent", "modus"]
NOUNS = ["objects", "attributes", "conditions"]
BASELINE = "two power sets"
MOST_PAIRS = 2**20
TIMEOUT = 1.0


class Point(NamedTuple):
    panel: str
    series: str
    x: float
    shape: tuple[int, ...]
    density: float = 0.3


def grid() -> Iterator[Point]:
    for axis, noun in enumerate(NOUNS):
        for other, size in product((10, 20), range(10, 100, 10)):
            shape = [other, 5]
            shape.insert(axis, size)
            yield Point(
                f"{noun} (other axes 10 x 5, dashed 20 x 5)", str(other), size, tuple(shape)
            )
    for (axis, noun), size in product(enumerate(NOUNS), (100, 500, 1000, 2000)):
        shape = [size if at == axis else 10 for at in range(3)]
        yield Point(f"{noun} (other axes 10 x 10)", "10", size, tuple(shape))
    for tenths in range(1, 10):
        yield Point("density (10 x 10 x 10)", "10", tenths / 10, (10, 10, 10), tenths / 10)


def meets(sets: list[int], everything: int) -> list[int]:
    """Intersect each subfamily; entry i takes the sets that the bits of i name."""
    result = [everything]
    for members in sets:
        result += [common & members for common in result]
    return result


def count_by_power_sets(cube: np.ndarray) -> int:
    """Try each pair of subsets of the two shortest axes, with Python's integers as sets."""
    cube = cube.transpose(np.argsort(cube.shape))
    everything = (1 << cube.shape[2]) - 1
    fibres = [[int.from_bytes(np.packbits(f[::-1])) >> (-len(f) % 8) for f in row] for row in cube]
    by_first = [meets(row, everything) for row in fibres]
    found = 0
    for seconds in range(1 << cube.shape[1]):
        held = [row[seconds] for row in by_first]
        for firsts, thirds in enumerate(meets(held, everything)):
            if any(thirds & ~row == 0 for at, row in enumerate(held) if not firsts >> at & 1):
                continue
            rows = [row for at, row in enumerate(fibres) if firsts >> at & 1]
            others = (at for at in range(cube.shape[1]) if not seconds >> at & 1)
            found += all(thirds & ~reduce(and_, (row[at] for row in rows), -1) for at in others)
    return found


def time_axes(context: triadic.Context, least: int = 0) -> tuple[set[int], dict[str, float]]:
    """Return the counts, and each axis's best time unless it timed out. The axes take turns."""
    search = partial(triadic.concepts, context, min_sizes=(least,) * 3, workers=1, timeout=TIMEOUT)
    counts, runs = set(), {axis: [] for axis in AXES}
    for turn, axis in product(range(7), AXES):
        if turn and (not runs[axis] or sum(runs[axis]) > 2 * sum(runs["auto"]) + 0.01):
            continue
        start = time.perf_counter()
        if (found := search(axis=axis)).complete:
            runs[axis].append(time.perf_counter() - start)
            counts.add(len(found))
    return counts, {axis: min(seconds) for axis, seconds in runs.items() if seconds}


def measure(point: Point) -> tuple[set[int], dict[str, float]]:
    cube = np.random.default_rng(0).random(point.shape) < point.density
    counts, seconds = time_axes(triadic.Context(cube))
    if 2 ** sum(sorted(point.shape)[:2]) <= MOST_PAIRS:
        start = time.perf_counter()
        counts.add(count_by_power_sets(cube))
        seconds[BASELINE] = time.perf_counter() - start
    return counts, seconds


def report(name: str, counts: set[int], seconds: dict[str, float]) -> bool:
    """Print a row, and tell whether the counts agree."""
    auto = seconds.get("auto", np.nan)
    best = min(seconds.get(axis, np.inf) for axis in AXES[1:])
    times = [number(1000 * seconds.get(column, 0) or None) for column in (*AXES, BASELINE)]
    cells = [name, " or ".join(f"{count:,}" for count in counts), *times]
    print(f"| {' | '.join(cells)} | {auto / best:.2f} |", flush=True)
    return len(counts) == 1


def plot(times: dict[Point, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((11, 8.5), layout="constrained")
    names = dict.fromkeys(point.panel for point in times)
    panels = {name: figure.add_subplot(3, 3, at, yscale="log") for at, name in enumerate(names, 1)}
    for (name, panel), series in product(panels.items(), ("10", "20")):
        points = [point for point in times if point[:2] == (name, series)]
        for colour, column in zip(("k", "C0", "C1", "C2", "C3"), (*AXES, BASELINE), strict=True):
            values = [1000 * times[point].get(column, np.nan) for point in points]
            style = {"10": ".-", "20": ".--"}[series]
            layer = 3 if column == "auto" else 2
            panel.plot([p.x for p in points], values, style, c=colour, label=column, zorder=layer)
        panel.set(xlabel=name, ylabel="ms")
    figure.legend(handles=panel.lines[:5], loc="center", bbox_to_anchor=(0.52, 0.18))
    figure.savefig(path, dpi=80)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.triadic_grid", description=__doc__)
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="time the data sets too")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the grid (matplotlib)")
    arguments = parser.parse_args()
    logging.getLogger("conlat").setLevel(logging.ERROR)
    triadic.concepts(np.ones((1, 1, 1)))
    print(f"Milliseconds on one worker. An axis is left out if it takes over {TIMEOUT:g} s.\n")
    print(f"| input | concepts | {' | '.join(AXES)} | {BASELINE} | auto / best axis |")
    print("| --- |" + " ---: |" * 7)
    times, agreed = {}, []
    for point in grid():
        counts, times[point] = measure(point)
        name = f"{' x '.join(map(str, point.shape))} at {point.density}"
        agreed.append(report(name, counts, times[point]))
    for name, least, _ in ROWS if arguments.data else []:
        for path in arguments.data.rglob(f"{name}.csv"):
            agreed.append(report(f"{name}@{least}", *time_axes(triadic.read(path), least)))
    if arguments.plot:
        plot(times, arguments.plot)
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
