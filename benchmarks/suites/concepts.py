"""All concepts of the usual public data sets."""

from collections.abc import Iterator

from benchmarks.harness import Case, Options, Table, ratio
from benchmarks.inputs import data_set, label
from benchmarks.programs import miners

ROWS = [  # data set, minimum support, concepts
    ("mushroom", 0, 238_710),
    ("random-1000x100", 0, 1_097_636),
    ("adult", 0, 1_719_642),
    ("bms1", 0, 1_427_218),
    ("retail", 1, 2_183_308),
    ("retail", 2, 2_109_006),
    ("T10I4D100K", 2, 2_270_196),
    ("chess", 1350, 1_015_772),
    ("chess", 800, 10_800_368),
    ("connect", 6000, 10_193_931),
]
NOTE = (
    "conlat goes from a loaded context to stored concepts, on one worker unless stated. "
    "pyfim and LCM only count; In-Close4 stores intents and extents. LCM's time includes parsing."
)
COLUMNS = {
    "fastest peer / conlat": ratio(),
    "pyfim / conlat": ratio("pyfim"),
    "1 / 2 workers": ratio("conlat", "2 workers"),
}


def tables(options: Options) -> Iterator[Table]:
    cases = [
        Case(label(name, support), miners(path, support), {"concepts": count})
        for name, support, count in ROWS
        if (path := data_set(name, options))
    ]
    yield Table("Concepts", NOTE, cases, COLUMNS)
