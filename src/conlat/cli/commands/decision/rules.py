"""``conlat rules`` and ``conlat reducts``."""

import logging
from typing import Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.commands.decision.options import Decisions, at_most_one, decision_table, new_objects
from conlat.cli.options import (
    OUTPUT,
    RUNNING,
    CountOnly,
    File,
    MinSupport,
    Output,
    PathText,
    Running,
    parse_share,
    refuse_unused,
)
from conlat.cli.query import Kind
from conlat.cli.reading import READING, Reading


def _announce(found: Any) -> None:
    from conlat.rules.decision.reading import general_reading

    verdict = "consistent" if found.consistent else "inconsistent"
    if not found.consistent:
        verdict += f", {'but' if found.weakly_consistent else 'and not even'} weakly consistent"
    logging.getLogger("conlat").info(
        "For kind %s the context is %s. %s", found.kind, verdict, general_reading(found.kind)
    )


def rules(
    file: File,
    /,
    *,
    decisions: Decisions,
    kind: Kind = "formal",
    all: Annotated[bool, Parameter(help="Include the redundant rules.")] = False,
    check: Annotated[
        bool, Parameter(help="Only tell whether the context is consistent, and if not, why.")
    ] = False,
    compare: Annotated[
        bool,
        Parameter(help="List the property rules of the context and its complement beside aep's."),
    ] = False,
    apply: Annotated[
        PathText | None,
        Parameter(metavar="FILE", help="A file of new objects: tell which rules fire for each."),
    ] = None,
    explain: Annotated[bool, Parameter(help="Add each rule's reading in plain language.")] = False,
    min_support: MinSupport = "0",
    count: CountOnly = False,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find decision rules: those that lead from the other attributes to the decisions.

    Example: `conlat rules examples/weather.csv --decisions activity --kind oe --explain`
    """
    from conlat.api import sinks
    from conlat.cli.printing import show, show_count, show_or_count

    at_most_one(check=check, compare=compare, apply=apply, explain=explain)
    if check:
        refuse_unused("with --check", running, all=all, min_support=min_support != "0")
    at_most_one(check=check, apply=apply, explain=explain, count=count)
    at_most_one(compare=compare, kind=kind.lower() not in ("formal", "aep"))
    options = running.options()
    options |= {"all": all, "min_support": parse_share(min_support)}
    table = decision_table(file, decisions, reading)
    if check:
        show(conlat.consistency(*table, kind=kind), output)
    elif compare:
        show_or_count(conlat.compare_rules(*table, **options), count, output)
    else:
        stream = conlat.stream_decision_rules(*table, kind=kind, explain=explain, **options)
        _announce(stream.empty)
        if count:
            show_count(lambda: sinks.count(stream.job, stream.controls), output)
        elif apply:
            new = new_objects(apply, stream.empty, reading)
            show(stream.collect().apply(new), output)
        else:
            show(stream, output)


def reducts(
    file: File,
    /,
    *,
    decisions: Decisions,
    kind: Kind = "formal",
    one: Annotated[bool, Parameter(help="Find just one small reduct, quickly.")] = False,
    core: Annotated[bool, Parameter(help="List only the conditions in every reduct.")] = False,
    by_column: Annotated[
        bool, Parameter(help="Keep or drop each column of a many-valued table whole.")
    ] = False,
    count: CountOnly = False,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find the reducts: the minimal sets of conditions that decide as well as all of them.

    Example: `conlat reducts examples/weather.csv --decisions activity --kind oe --by-column`
    """
    from conlat.cli.printing import show_facts, show_or_count

    at_most_one(one=one, core=core, count=count)
    table = decision_table(file, decisions, reading)
    found = conlat.reducts(
        *table, kind=kind, one=one or core, by_column=by_column, **running.options()
    )
    if core:
        show_facts({"core": list(found.core)}, output)
    else:
        show_or_count(found, count, output)
