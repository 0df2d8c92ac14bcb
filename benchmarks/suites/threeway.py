"""Modal and three-way concepts against pyfim, and decision rules against their lattices."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Case, Options, Program, Report, Table, call, ratio
from benchmarks.inputs import label, write_fimi
from benchmarks.programs import time_conlat, time_pyfim

Input = str | tuple[int, int, float]
"""A data set, or the rows, columns and density of a random table."""

KINDS: list[tuple[str, Input, int]] = [  # kind, input, minimum support in the transform
    ("property", "mushroom", 7700),
    ("property", "chess", 1400),
    ("property", (150, 25, 0.25), 0),
    ("property", (22, 120, 0.2), 0),
    ("object", "tictactoe", 40),
    ("object", (36, 36, 0.2), 0),
    ("oe", "mushroom", 7700),
    ("oe", (250, 19, 0.3), 0),
    ("ae", "tictactoe", 20),
    ("ae", (15, 300, 0.3), 0),
    ("aep", "mushroom", 7750),
    ("aep", "mushroom", 7860),
    ("aep", (100, 32, 0.4), 0),
    ("aep", (3000, 20, 0.3), 0),
    ("oeo", "tictactoe", 30),
    ("oeo", (20, 400, 0.3), 0),
]
RULES: list[tuple[str, Input, int, int]] = [  # kind, input, decisions, minimum support
    ("formal", "mushroom", 2, 0),
    ("formal", "tictactoe", 2, 0),
    ("formal", "chess", 12, 1600),
    ("formal", "adult", 2, 0),
    ("property", (150, 26, 0.25), 3, 0),
    ("object", (60, 40, 0.2), 20, 0),
    ("oe", (250, 19, 0.3), 2, 0),
    ("ae", (3000, 22, 0.3), 2, 0),
    ("aep", "mushroom", 2, 7860),
    ("aep", (100, 30, 0.4), 3, 0),
    ("oeo", (100, 30, 0.3), 15, 0),
]
KINDS_NOTE = (
    "conlat goes from the loaded context to stored concepts, transform included, on one worker. "
    "pyfim is handed the transformed context and only counts. For object and oeo, its minimum "
    "support s is conlat's max_support of n - s."
)
RULES_NOTE = (
    "Non-redundant rules of inconsistent contexts, against building the condition and decision "
    "lattices with covers, on one worker. The decisions are the first attributes."
)


def table_of(source: Input, options: Options) -> np.ndarray:
    if isinstance(source, str):
        import conlat

        return conlat.read(options.find(f"{source}.dat")).to_numpy()
    return np.random.default_rng(options.seed).random(source[:2]) < source[2]


def name_of(kind: str, source: Input, support: int) -> str:
    shown = source if isinstance(source, str) else "{}x{}-{}".format(*source)
    return label(f"{kind}-{shown}", support)


def transformed(table: np.ndarray, kind: str) -> np.ndarray:
    if kind in ("property", "object"):
        return ~table
    return np.concatenate([table, ~table], axis=int(kind in ("oe", "oeo")))


def kind_case(kind: str, source: Input, support: int, options: Options) -> Case:
    own, equivalent = options.scratch / "own.dat", options.scratch / "equivalent.dat"
    table = table_of(source, options)
    bound = {"min_support": support}
    if kind in ("object", "oeo"):
        bound = {"max_support": len(table) - support}
    keywords = {"kind": kind, "workers": 1} | bound
    programs = [Program("conlat", call(time_conlat, "concepts", own, keywords), peer=False)]
    programs += (
        Program("pyfim", call(time_pyfim, algorithm, equivalent, support), omits=2)
        for algorithm in ("eclat", "fpgrowth")
    )

    def prepare() -> None:
        write_fimi(own, table)
        write_fimi(equivalent, transformed(table, kind))

    return Case(name_of(kind, source, support), programs, prepare=prepare)


def time_decisions(verb: str, path: str, kind: str, decisions: int, support: int) -> Report:
    import conlat

    def run() -> Report:
        context = conlat.read(path)
        names, keywords = list(context.attributes), {"min_support": support, "workers": 1}
        start = time.perf_counter()
        if verb == "rules":
            found = conlat.decision_rules(context, names[:decisions], kind=kind, **keywords)
            return {"seconds": time.perf_counter() - start, "rules": len(found)}
        halves = [context.subcontext(None, it) for it in (names[decisions:], names[:decisions])]
        sizes = [len(conlat.lattice(half, kind=kind, **keywords)) for half in halves]
        return {"seconds": time.perf_counter() - start, "concepts": sum(sizes)}

    run()
    return run()


def rules_case(kind: str, source: Input, decisions: int, support: int, options: Options) -> Case:
    path: Path = options.scratch / "decisions.dat"
    programs = [
        Program(
            f"{verb}, time", call(time_decisions, verb, path, kind, decisions, support), peer=False
        )
        for verb in ("rules", "lattices")
    ]
    prepare = partial(write_fimi, path, table_of(source, options))
    return Case("rules-" + name_of(kind, source, support), programs, prepare=prepare)


def tables(options: Options) -> Iterator[Table]:
    def is_here(source: Input) -> bool:
        return not isinstance(source, str) or options.find(f"{source}.dat") is not None

    cases = [kind_case(*row, options) for row in KINDS if is_here(row[1])]
    yield Table("Modal and three-way concepts", KINDS_NOTE, cases, {"pyfim / conlat": ratio()})
    cases = [rules_case(*row, options) for row in RULES if is_here(row[1])]
    yield Table(
        "Decision rules",
        RULES_NOTE,
        cases,
        {"rules / lattices": ratio("rules, time", "lattices, time")},
    )
