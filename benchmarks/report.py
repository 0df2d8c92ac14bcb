"""Count checks and Markdown tables."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import geometric_mean

from benchmarks.harness import Case, Result, Results, Table


def reference_counts(case: Case, results: Results) -> dict[str, int]:
    """Return the known counts, or else those of the first program that leaves out least."""
    counts = dict(case.expected)
    for result in sorted(results.values(), key=lambda result: result.program.omits):
        for key, count in result.counts.items():
            counts.setdefault(key, count)
    return counts


def disagreements(case: Case, results: Results) -> Iterator[str]:
    """Yield each wrong count, and each failure of conlat. A peer is allowed to fail."""
    reference = reference_counts(case, results)
    for name, result in results.items():
        if result.failure and not result.program.peer:
            yield f"{name}: {result.failure}"
        for key, count in result.counts.items():
            allowed = result.program.omits if key == "concepts" else 0
            if not 0 <= reference[key] - count <= allowed:
                yield f"{name} gives {count:,} {key}, not {reference[key]:,}"


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def cell(result: Result | None) -> str:
    if result is None:
        return ""
    return result.failure or f"{number(result.seconds)} s, {result.peak_bytes / 1e6:,.0f} MB"


def mean(values: Sequence[float | None]) -> str:
    known = [value for value in values if value]
    if not known:
        return ""
    partial = f" ({len(known)} of {len(values)} rows)" if len(known) < len(values) else ""
    return number(geometric_mean(known)) + partial


def keys(mappings: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(key for mapping in mappings for key in mapping))


def render(table: Table, rows: Sequence[tuple[Case, Results]]) -> str:
    counts = [reference_counts(*row) for row in rows]
    measured = [results for _, results in rows]
    columns = [["input", *(case.name for case, _ in rows), "geometric mean"]]
    for key in keys(counts):
        columns.append([key, *(f"{row[key]:,}" if key in row else "" for row in counts), ""])
    for name in keys(measured):
        columns.append([name, *(cell(results.get(name)) for results in measured), ""])
    for heading, column in table.columns.items():
        values = [column(results) for results in measured]
        if any(values):
            columns.append([heading, *map(number, values), mean(values)])
    columns.append(["check", *("FAILED" if any(disagreements(*r)) else "ok" for r in rows), ""])
    head, *body, means = zip(*columns, strict=True)
    lines = [head, ["---"] + ["---:"] * (len(head) - 1), *body]
    if len(body) > 1 and any(means[1:]):
        lines.append(means)
    grid = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"## {table.title}\n\n{table.note}\n\n{grid}"
