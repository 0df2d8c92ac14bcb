"""Constrained searches, updates and reduction, each against the work that it spares."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.harness import Case, Options, Program, Report, Results, Table, call, ratio
from benchmarks.inputs import data_set

FORMS = ["{x}", "{x} | {y}", "{x} & {y}", "!{x}", "!{x} | !{y}", "!{x} & !{y}"]
# X and Y are the two attributes held by the share of objects nearest to this.
SEARCHES = [("mushroom", 0, 0.5), ("adult", 0, 0.5), ("chess", 1350, 0.9)]


def _best(function: Callable[[Any], Any], make: Callable[[], Any]) -> tuple[float, Any]:
    """Time a function on fresh inputs, so that nothing cached on one helps the next call."""
    times = []
    for _ in range(3):
        argument, start = make(), time.perf_counter()
        result = function(argument)
        times.append(time.perf_counter() - start)
    return min(times), result


def time_search(path: str, min_support: int, share: float, form: str | None) -> Report:
    import conlat

    context = conlat.read(path)
    distances = abs(context.columns.sizes / len(context.objects) - share)
    x, y = context.attributes.pick(distances.argsort(kind="stable")[:2])
    options = {"min_support": min_support, "where": form and form.format(x=x, y=y), "workers": 1}
    seconds, found = _best(lambda it: conlat.concepts(it, **options), lambda: conlat.read(path))
    return {"seconds": seconds, "concepts" if form else "all concepts": len(found)}


def time_update(path: str, rows: int, query: dict[str, Any], updates: bool) -> Report:
    import numpy as np

    import conlat

    context = conlat.read(path)
    old, new = map(context.take, np.split(np.arange(len(context.objects)), [-rows]))
    if updates:
        base = conlat.lattice(old, **query)
        seconds, lattice = _best(lambda it: conlat.add_objects(it, new, workers=1), lambda: base)
    else:
        seconds, lattice = _best(lambda it: conlat.lattice(it, workers=1, **query), lambda: context)
    return {"seconds": seconds, "concepts": len(lattice), "covers": len(lattice.covers)}


def time_reduce(path: str, reduces: bool) -> Report:
    import conlat

    if reduces:
        return {"seconds": _best(conlat.reduce, lambda: conlat.read(path))[0]}
    return {"seconds": _best(conlat.read, lambda: path)[0]}


def _own(name: str, function: Callable[..., Report], *arguments: object) -> Program:
    return Program(name, call(function, *arguments), peer=False)


def _per_concept(results: Results) -> float | None:
    some, every = results["where"], results["all"]
    if not some.counts.get("concepts") or every.failure:
        return None
    return some.seconds / some.counts["concepts"] / (every.seconds / every.counts["all concepts"])


def tables(options: Options) -> Iterator[Table]:
    yield Table(
        "Constrained concepts",
        "On one thread, the pass over the data included.",
        [
            Case(
                f"{name}@{form.format(x='X', y='Y').replace('|', 'or').replace('&', 'and')}",
                [
                    _own("where", time_search, path, support, share, form),
                    _own("all", time_search, path, support, share, None),
                ],
            )
            for name, support, share in SEARCHES
            if (path := data_set(name, options))
            for form in FORMS
        ],
        {"cost per concept, where / all": _per_concept},
    )
    changes = [
        (1, {}),
        (4, {}),
        (20, {}),
        (1000, {}),
        (1, {"min_support": 5}),
        (1, {"where": "!3"}),
    ]
    yield Table(
        "Adding objects",
        "The last rows are added to the lattice of the others, covers included, on one thread.",
        [
            Case(
                f"mushroom@+{rows} {query or ''}".strip(),
                [
                    _own("update", time_update, path, rows, query, True),
                    _own("build", time_update, path, rows, query, False),
                ],
            )
            for rows, query in changes
            if (path := data_set("mushroom", options))
        ],
        {"build / update": ratio("build", "update")},
    )
    yield Table(
        "Reduction",
        "From a loaded context, against reading its file.",
        [
            Case(
                name,
                [_own("reduce", time_reduce, path, True), _own("read", time_reduce, path, False)],
            )
            for name in ("retail", "connect")
            if (path := data_set(name, options))
        ],
        {"reduce / read": ratio("reduce", "read")},
    )
