"""``conlat measures``, ``best``, ``structure``, ``aoc`` and ``factors``."""

from typing import Annotated, Any, Literal

from cyclopts import Parameter

import conlat
from conlat.cli.drawing import DRAWING, Drawing, check_size
from conlat.cli.options import (
    CONCEPT_OUTPUT,
    NAMES,
    RUNNING,
    ConceptOutput,
    File,
    Running,
    Workers,
    offering,
    parse_fraction,
)
from conlat.cli.query import QUERY, Query
from conlat.cli.reading import READING, Reading

Measures = Annotated[
    list[str] | None,
    NAMES,
    Parameter(help="Some of stability, log-stability, delta and separation."),
]
Method = Annotated[
    str,
    Parameter(
        metavar="METHOD",
        completer=offering("auto exact bounds"),
        help="For stability: auto (exact where feasible, else bounds), exact or bounds.",
    ),
]
Shown = Annotated[
    Literal[
        "summary", "join-irreducibles", "meet-irreducibles", "chain", "antichain", "counterexample"
    ],
    Parameter(metavar="WHAT", help="The summary, or the concepts behind one of its lines."),
]


def measures(
    file: File,
    /,
    *,
    measures: Measures = None,
    method: Method = "auto",
    query: Query = QUERY,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """List concepts with their stability, delta and separation. FILE may be a saved result.

    Example: `conlat measures examples/animals.csv --min-support 2 -o measures.csv`
    """
    from conlat.api.structure import as_lattice
    from conlat.cli.printing import is_picture, show

    source, options = reading.value(file), query.options() | running.options()
    if is_picture(output):
        if isinstance(source, conlat.Context):
            check_size(output, conlat.stream, source, options)
        source, options = as_lattice(source, **options), {"workers": running.workers}
    chosen: dict[str, Any] = {} if measures is None else {"measures": measures}
    result = conlat.measure(source, **chosen, method=method, **options)
    show(result, output, **drawing.options())


def best(
    file: File,
    /,
    *,
    k: Annotated[
        int, Parameter(name=["--top", "-k"], metavar="N", help="How many; by default 20.")
    ] = 20,
    by: Annotated[
        str,
        Parameter(
            metavar="MEASURE",
            completer=offering("stability delta separation support"),
            help="stability (the default), delta, separation or support.",
        ),
    ] = "stability",
    measures: Measures = None,
    method: Method = "auto",
    workers: Workers = None,
    query: Query = QUERY,
    reading: Reading = READING,
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """List or draw the best concepts by a measure, with the order among them.

    Example: `conlat best examples/animals.csv -k 5 --by stability -o best.svg`
    """
    from conlat.cli.printing import show

    source, names = reading.value(file), measures or ()
    result = conlat.best_concepts(
        source, k, by=by, measures=names, method=method, workers=workers, **query.options()
    )
    show(result, output, **drawing.options())


def structure(
    file: File,
    /,
    *,
    show: Shown = "summary",
    query: Query = QUERY,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """Report a lattice's height, width and irreducibles, and whether it is distributive or modular.

    Example: `conlat structure examples/animals.csv --show counterexample -o pentagon.svg`
    """
    from conlat.api.structure import as_lattice
    from conlat.cli import printing

    lattice = as_lattice(reading.value(file), **query.options(), **running.options())
    result: Any
    if show == "summary":
        result = conlat.structure(lattice)
    elif show == "counterexample":
        result = conlat.is_distributive(lattice).counterexample
        if result is None:
            raise conlat.ConlatError("the lattice is distributive, so there is no counterexample")
    else:
        find = {
            "join-irreducibles": conlat.join_irreducibles,
            "meet-irreducibles": conlat.meet_irreducibles,
            "chain": conlat.longest_chain,
            "antichain": conlat.largest_antichain,
        }[show]
        result = lattice.take([concept.index for concept in find(lattice)])
        result = as_lattice(result) if printing.is_picture(output) else result
    printing.show(result, output, **drawing.options())


def aoc(
    file: File,
    /,
    *,
    workers: Workers = None,
    reading: Reading = READING,
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """List or draw the AOC-poset: only the concepts that introduce an object or an attribute.

    Example: `conlat aoc examples/animals.csv -o aoc.svg`
    """
    from conlat.cli.printing import show

    show(conlat.aoc_poset(reading.context(file), workers=workers), output, **drawing.options())


def factors(
    file: File,
    /,
    *,
    k: Annotated[
        int | None, Parameter(name=["--top", "-k"], metavar="N", help="How many at most.")
    ] = None,
    coverage: Annotated[
        str,
        Parameter(
            metavar="SHARE", help="Stop once this share of the crosses is covered, such as 90%."
        ),
    ] = "100%",
    reading: Reading = READING,
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """Cover the crosses with few concepts (GreConD), and show the coverage after each.

    Example: `conlat factors examples/animals.csv --coverage 90%`
    """
    from conlat.cli.printing import show

    share = parse_fraction(coverage, "--coverage")
    show(conlat.factorize(reading.context(file), k, coverage=share), output)


COMMANDS = [measures, best, structure, aoc, factors]
