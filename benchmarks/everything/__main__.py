"""Time every public function and command at three sizes, and print Markdown tables. Linux only."""

import argparse
import contextlib
import gc
import importlib
import logging
import multiprocessing
import pkgutil
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from numba.core.event import install_timer

import conlat
from benchmarks.everything.inputs import Inputs, size_of
from benchmarks.everything.rows import GROUPS
from benchmarks.report import number
from conlat.cli.main import main as command
from conlat.sklearn import ConceptFeatures

SCALES = (0.03, 1, 10)
PUBLIC = (*conlat.__all__, "fuzzy", "threeway", "triadic")
HEADINGS = "row", "small ms", "large ms", "10x ms", "10x MB", "time grew", "data grew", "compile s"


class Figures(NamedTuple):
    seconds: float
    compile_seconds: float
    peak_bytes: int
    sizes: list[int]
    """Of each input, then of the result."""


def inputs_of(row: str, inputs: Inputs) -> dict[str, Any]:
    pattern = r"\{(\w+)\}" if row.startswith("conlat ") else r"(?<![.\w])(\w+)"
    return {name: inputs[name] for name in re.findall(pattern, row) if inputs.knows(name)}


def evaluate(row: str, given: dict[str, Any], folder: Path) -> Any:
    def save(value: Any, extension: str, write: Any = conlat.write) -> Path:
        write(value, path := folder / f"out.{extension}")
        return path

    if not row.startswith("conlat "):
        public = {name: getattr(conlat, name) for name in PUBLIC}
        return eval(row, public | {"ConceptFeatures": ConceptFeatures, "save": save} | given)
    with (
        (folder / "printed").open("w") as printed,
        (folder / "notices").open("w+") as notices,
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(notices),
    ):
        if command([word.format(out=folder / "out", **given) for word in row.split()[1:]]):
            notices.seek(0)
            raise RuntimeError(notices.read())
    return next(folder.glob("out.*"), folder / "printed")


def memory(field: str) -> int:
    return 1024 * int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0])


def timed(row: str, inputs: Inputs) -> Figures:
    given, compiling = inputs_of(row, inputs), list[float]()
    with tempfile.TemporaryDirectory() as folder:
        Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
        before = memory("VmRSS")
        with install_timer("numba:compile", compiling.append):
            start = time.perf_counter()
            result = evaluate(row, given, Path(folder))
            seconds = time.perf_counter() - start
        peak = max(memory("VmHWM") - before, 0)
        sizes = [size_of(value) for value in (*given.values(), result)]
    return Figures(seconds - sum(compiling), sum(compiling), peak, sizes)


def timed_apart(row: str, scaled: list[Inputs], timeout: float) -> list[Figures]:
    """Time a row at each scale in a forked process, so that it fills no caches for later rows."""

    def child() -> None:
        try:
            sender.send([timed(row, inputs) for inputs in scaled])
        except Exception as error:
            sender.send(RuntimeError(str(error)))

    gc.freeze()
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    answer = receiver.recv() if receiver.poll(timeout) else RuntimeError(f"over {timeout:g} s")
    process.kill()
    process.join()
    if isinstance(answer, Exception):
        raise answer
    return answer


def cells(row: str, scaled: list[Inputs], timeout: float) -> list[str]:
    """Time a row. A first call, on the small input, loads or compiles its kernels."""
    compiling: list[float] = []
    with install_timer("numba:compile", compiling.append):
        for inputs in scaled:
            inputs_of(row, inputs)
    runs = timed_apart(row, [scaled[0], *scaled], timeout)
    _, small, large, tenfold = runs
    data = max(
        after / max(before, 1) for before, after in zip(large.sizes, tenfold.sizes, strict=True)
    )
    compiled = sum(compiling) + sum(run.compile_seconds for run in runs)
    return [
        *(number(1000 * figures.seconds) for figures in (small, large, tenfold)),
        f"{tenfold.peak_bytes / 1e6:,.0f}",
        f"{tenfold.seconds / large.seconds:.1f}",
        f"{data:.1f}",
        f"{compiled:.1f}" if compiled else "",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.everything", description=__doc__)
    add = parser.add_argument
    add("pattern", nargs="?", default="", help="a regular expression for groups or rows to run")
    add("--seed", type=int, default=int(time.time()), help="default: a fresh one")
    add("--scale", type=float, default=1, help="multiplies the two larger sizes (default: 1)")
    add("--timeout", type=float, default=90, metavar="SECONDS", help="per row (default: 90)")
    options = parser.parse_args()
    logging.getLogger("conlat").addHandler(logging.NullHandler())
    for module in pkgutil.walk_packages(conlat.__path__, "conlat."):
        if module.name != "conlat.__main__":
            importlib.import_module(module.name)
    print(f"Seed {options.seed}.")
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        scales = [SCALES[0], *(scale * options.scale for scale in SCALES[1:])]
        scaled = [Inputs(scale, options.seed, Path(folder)) for scale in scales]
        for group, listed in GROUPS.items():
            rows = [row for row in listed if re.search(options.pattern, f"{group}: {row}")]
            if rows:
                print(f"\n### {group}\n\n| {' | '.join(HEADINGS)} |\n|---|{'--:|' * 7}")
            for row in rows:
                try:
                    figures = cells(row, scaled, options.timeout)
                except Exception as error:
                    figures, failures = [f"FAILED: {' '.join(str(error).split())}"], failures + 1
                shown = row.replace("|", r"\|")
                print(f"| `{shown}` | {' | '.join(figures)} |", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
