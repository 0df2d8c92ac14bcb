"""Whole processes: counting from a file, starting up, and compiling on the first run."""

import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import Case, Options, Program, Table, ratio
from benchmarks.inputs import data_set, label, write_fimi
from benchmarks.programs import first_integer, lcm

CONLAT = str(Path(sysconfig.get_path("scripts"), "conlat"))
ROWS = [("chess", 800, 10_800_368), ("connect", 6000, 10_193_931)]


def whole(name: str, *command: object) -> Program:
    return Program(name, list(map(str, command)), peer=False, parse=lambda _: {}, warm_up=True)


def counting(options: Options) -> Iterator[Case]:
    for name, support, count in ROWS:
        if path := data_set(name, options):
            command = [CONLAT, "concepts", path, "--min-support", support, "--count"]
            own = [whole("conlat", *command), whole("1 worker", *command, "--workers", 1)]
            programs = [replace(program, parse=first_integer) for program in own]
            yield Case(label(name, support), [*programs, lcm(path, support)], {"concepts": count})


def starting(options: Options) -> Iterator[Case]:
    small = write_fimi(options.scratch / "small.dat", ~np.eye(4, dtype=bool))
    numba = whole("import numba", sys.executable, "-c", "import numba")
    lattice = whole("conlat", CONLAT, "lattice", small)
    programs = {
        "import": whole("conlat", sys.executable, "-c", "import conlat"),
        "help": whole("conlat", CONLAT, "--help"),
        "small-lattice": lattice,
        "first-run": replace(lattice, warm_up=False, empty_folders=["NUMBA_CACHE_DIR"]),
    }
    for name, program in programs.items():
        yield Case(name, [program] if name == "first-run" else [program, numba])


def tables(options: Options) -> Iterator[Table]:
    yield Table(
        "Counting, whole process",
        "Start-up and parsing included. conlat uses every core unless stated; LCM uses one.",
        counting(options),
        {"lcm / conlat": ratio("lcm"), "lcm / 1 worker": ratio("lcm", "1 worker")},
    )
    yield Table(
        "Start-up",
        "The small lattice has 16 concepts. The first run builds it with an empty kernel cache.",
        starting(options),
        {"conlat / import numba": ratio("conlat", "import numba")},
    )
