"""Association rules, against mlxtend."""

import time
from collections.abc import Iterator

from benchmarks.harness import Case, Options, Program, Report, Table, call, ratio
from benchmarks.inputs import data_set

ROWS = [("mushroom", 0.3, 0.9), ("chess", 0.85, 0.9), ("msweb", 0.001, 0.5)]


def time_conlat(path: str, support: float, confidence: float) -> Report:
    import conlat

    options = {"min_support": support, "min_confidence": confidence, "workers": 1}
    conlat.association_rules(conlat.read(path), **options)
    context = conlat.read(path)
    start = time.perf_counter()
    rules = conlat.association_rules(context, **options)
    return {"seconds": time.perf_counter() - start, "non-redundant rules": len(rules)}


def time_mlxtend(path: str, support: float, confidence: float) -> Report:
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    import conlat

    frame = pd.DataFrame(conlat.read(path).to_numpy())
    start = time.perf_counter()
    rules = association_rules(fpgrowth(frame, min_support=support), min_threshold=confidence)
    return {"seconds": time.perf_counter() - start, "all rules": len(rules)}


def tables(options: Options) -> Iterator[Table]:
    cases = [
        Case(
            f"{name}@{support:.1%},{confidence:.0%}",
            [
                Program("conlat", call(time_conlat, path, support, confidence), peer=False),
                Program("mlxtend", call(time_mlxtend, path, support, confidence)),
            ],
        )
        for name, support, confidence in ROWS
        if (path := data_set(name, options))
    ]
    yield Table(
        "Association rules",
        "From a loaded table, on one thread. conlat lists the minimal non-redundant rules; mlxtend "
        "(fpgrowth, then association_rules) lists every rule, and those all follow from them.",
        cases,
        {"mlxtend / conlat": ratio()},
    )
