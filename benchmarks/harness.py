"""What a suite is made of, and how it is measured: every run is a fresh process."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
OWN_TIMEOUT = 600
HOPELESS = 3  # A peer this many times slower than another is not run again.

Report = dict[str, Any]


def last_json_line(output: str) -> Report:
    return json.loads(output.splitlines()[-1])


@dataclass(frozen=True)
class Program:
    """A command to time. Programs that share a name share a column, and the fastest counts."""

    name: str
    command: Sequence[str]
    peer: bool = True
    #: Turns the output into integer counts and "seconds"; without those, the process is timed.
    parse: Callable[[str], Report] = last_json_line
    #: How many concepts (the top, the bottom) its count may leave out.
    omits: int = 0
    #: Whether to run it once, untimed, first.
    warm_up: bool = False
    #: Environment variables to point at an empty folder for each run.
    empty_folders: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    program: Program
    seconds: float = float("inf")
    peak_bytes: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    failure: str = ""


Results = dict[str, Result]
Column = Callable[[Results], float | None]


@dataclass(frozen=True)
class Case:
    """A row of a table."""

    name: str
    programs: Sequence[Program]
    expected: Mapping[str, int] = field(default_factory=dict)
    #: Writes a generated input; called only if the row is run.
    prepare: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    cases: Iterable[Case]
    #: Figures derived from each row, by heading. Each gets a geometric mean.
    columns: Mapping[str, Column] = field(default_factory=dict)


@dataclass(frozen=True)
class Options:
    scratch: Path
    data: Path | None
    only: frozenset[str] | None
    peers: frozenset[str] | None
    repeat: int
    timeout: float
    seed: int

    def find(self, filename: str) -> Path | None:
        """Return the file of that name at any depth of the data folder."""
        return min(self.data.resolve().rglob(filename), default=None) if self.data else None

    def wants(self, case: Case) -> bool:
        return self.only is None or not self.only.isdisjoint({case.name, case.name.split("@")[0]})

    def runs(self, program: Program) -> bool:
        if not program.peer:
            return True
        chosen = self.peers is None or program.name in self.peers
        return chosen and shutil.which(program.command[0]) is not None


def call(function: Callable[..., Report], *arguments: object) -> list[str]:
    """Return a command that calls a module-level function and prints its report.

    The arguments travel as JSON, paths as strings.
    """
    name = function.__name__
    script = (
        f"import json, sys; from {function.__module__} import {name}; "
        f"print(json.dumps({name}(*json.loads(sys.argv[1]))))"
    )
    return [sys.executable, "-c", script, json.dumps(arguments, default=str)]


def ratio(numerator: str | None = None, denominator: str = "conlat") -> Column:
    """Return a column of one program's time, by default the fastest peer's, over another's."""

    def column(results: Results) -> float | None:
        done = {name: result for name, result in results.items() if not result.failure}
        above = [
            result.seconds
            for name, result in done.items()
            if name == numerator or (numerator is None and result.program.peer)
        ]
        return min(above) / done[denominator].seconds if above and denominator in done else None

    return column


def run_once(program: Program, timeout: float) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        usage = Path(folder, "usage")
        empty = {name: tempfile.mkdtemp(dir=folder) for name in program.empty_folders}
        with subprocess.Popen(
            [sys.executable, "-IS", HERE / "launch.py", usage, *program.command],
            cwd=HERE.parent,
            env=os.environ | empty,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                output, errors = process.communicate(timeout=timeout)
            except subprocess.TimeoutExpired:
                return Result(program, failure=f"over {timeout:g} s")
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            print(f"{program.name}: {errors.strip()[-500:]}", file=sys.stderr)
            return Result(program, failure="failed")
        wall, peak = usage.read_text().split()
    try:
        report = program.parse(output)
    except (ValueError, IndexError):
        return Result(program, failure="unreadable output")
    counts = {key: n for key, n in report.items() if key != "seconds" and isinstance(n, int)}
    return Result(program, report.get("seconds", float(wall)), int(peak), counts)


def measure(case: Case, options: Options) -> Results:
    """Return each program's best run. Programs take turns, so that drift hits all alike."""
    print(f"{case.name} ...", file=sys.stderr)
    case.prepare()
    programs = [program for program in case.programs if options.runs(program)]
    for program in programs:
        if program.warm_up:
            run_once(program, OWN_TIMEOUT)
    best: Results = {}
    for _ in range(options.repeat):
        runs = [run_once(p, options.timeout if p.peer else OWN_TIMEOUT) for p in programs]
        for run in runs:
            name = run.program.name
            crashed = run.failure and not run.program.peer
            if name not in best or run.seconds < best[name].seconds or crashed:
                best[name] = run
        limit = HOPELESS * min((run.seconds for run in runs if run.program.peer), default=0)
        programs = [
            run.program
            for run in runs
            if not run.failure and (not run.program.peer or run.seconds <= limit)
        ]
    return best
