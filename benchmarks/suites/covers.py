"""Concepts with their covering relation."""

from collections.abc import Iterator

from benchmarks.harness import Case, Options, Program, Table, ratio
from benchmarks.inputs import data_set
from benchmarks.programs import conlat_call

ROWS = [  # data set, concepts, covers
    ("tictactoe", 59_505, 316_945),
    ("mushroom", 238_710, 1_370_991),
    ("random-1000x100", 1_097_636, 5_907_399),
    ("ads", 9_192, 27_471),
    ("msweb", 129_009, 588_933),
]


def tables(options: Options) -> Iterator[Table]:
    cases = []
    for name, concepts, covers in ROWS:
        if path := data_set(name, options):
            programs = [
                conlat_call("conlat", "lattice", path, 0),
                Program("fca4j", ["fca4j-bench", "lattice", str(path)]),
            ]
            cases.append(Case(name, programs, {"concepts": concepts, "covers": covers}))
    yield Table(
        "Concepts with covers",
        "From a loaded context, on one thread. fca4j stores covers and reduced labels.",
        cases,
        {"fca4j / conlat": ratio("fca4j")},
    )
    if path := data_set("chess", options):
        programs = [conlat_call(verb, verb, path, 1350) for verb in ("lattice", "concepts")]
        yield Table(
            "The cost of covers in an iceberg lattice",
            "conlat against its own enumeration, on one worker.",
            [Case("chess@1350", programs, {"concepts": 1_015_772})],
            {"lattice / concepts": ratio("lattice", "concepts")},
        )
