"""Time conlat beside each peer that is found, check the counts, and print Markdown tables."""

import argparse
import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Options, measure
from benchmarks.report import disagreements, render

SUITES = sorted(m.name for m in pkgutil.iter_modules(suites.__path__) if m.name[0] != "_")


def names(text: str) -> frozenset[str]:
    return frozenset(filter(None, text.split(",")))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    add("--data", type=Path, metavar="FOLDER", help="where to look for data sets")
    add("--only", type=names, metavar="NAME,...", help="rows to run, such as adult,chess@800")
    add("--peers", type=names, metavar="NAME,...", help="peers to run, or none (default: all)")
    add("--repeat", type=int, default=3, metavar="N", help="keep the best of N runs (default: 3)")
    add("--timeout", type=float, default=30, metavar="SECONDS", help="per peer run (default: 30)")
    add("--seed", type=int, default=0, help="for generated inputs (default: 0)")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no suite {', '.join(sorted(unknown))}; choose from {', '.join(SUITES)}")
    if arguments.data and not arguments.data.is_dir():
        parser.error(f"--data: {arguments.data} is not a folder")
    if arguments.repeat < 1:
        parser.error("--repeat must be at least 1")
    return arguments


def run_suite(suite: str, options: Options) -> list[str]:
    """Print the tables of a suite, and return what went wrong."""
    problems, printed = [], False
    for table in importlib.import_module(f"benchmarks.suites.{suite}").tables(options):
        rows = [(case, measure(case, options)) for case in table.cases if options.wants(case)]
        if rows:
            print(render(table, rows), flush=True)
            printed = True
        problems += [f"{suite}, {row[0].name}: {p}" for row in rows for p in disagreements(*row)]
    if not printed:
        print(f"{suite}: no rows to run; check --data and --only", file=sys.stderr)
    return problems


def main() -> int:
    arguments = vars(parse_arguments())
    chosen = arguments.pop("suites") or SUITES
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(scratch=Path(scratch), **arguments)
        problems = [problem for suite in chosen for problem in run_suite(suite, options)]
    for problem in problems:
        print(f"error: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
