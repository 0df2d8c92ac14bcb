"""Plots ParaFuLa's speed-up experiment, from one worker to as many as there are cores.

python -m benchmarks.fuzzy_speed_up docs/performance/fuzzy-speed-up.svg
"""

import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

from benchmarks.harness import Options, measure
from benchmarks.report import disagreements
from benchmarks.suites.fuzzy import ROUTES, speed_up_cases
from conlat.runtime.job import usable_cores


def main(target: str) -> None:
    workers = list(range(1, usable_cores() + 1))
    plt.rcParams["svg.fonttype"] = "none"
    figure, panels = plt.subplots(1, len(ROUTES), sharey=True, figsize=(8, 3), layout="constrained")
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(Path(scratch), None, None, None, repeat=3, timeout=600, seed=0)
        for case in speed_up_cases(options, workers):
            results = measure(case, options)
            if problem := next(disagreements(case, results), None):
                sys.exit(f"{case.name}: {problem}")
            for route, panel in zip(ROUTES, panels, strict=True):
                if f"{route}, 1" not in results:
                    continue
                times = [results[f"{route}, {count}"].seconds for count in workers]
                speed_ups = [times[0] / seconds for seconds in times]
                panel.plot(workers, speed_ups, marker="o", label=case.name)
                print(case.name, dict(results[f"{route}, 1"].counts), route, end=": ")
                print(*(f"{t:.3f} s ({times[0] / t:.2f}x)" for t in times), sep=", ")
    for route, panel in zip(ROUTES, panels, strict=True):
        panel.plot(workers, workers, ":", color="grey", label="ideal")
        panel.set(title=route, xlabel="workers", xticks=workers)
    panels[0].set(ylabel="speed-up")
    figure.legend(*panels[1].get_legend_handles_labels(), loc="outside right center")
    figure.savefig(target, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
