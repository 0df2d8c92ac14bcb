"""The ``conlat triadic`` commands on contexts and concepts."""

import logging
from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.commands.triadic.options import (
    ELEMENTS,
    TRIADIC_READING,
    Elements,
    MinSizes,
    TriadicReading,
    parse_sizes,
)
from conlat.cli.options import (
    CONCEPT_OUTPUT,
    OUTPUT,
    RUNNING,
    ConceptOutput,
    CountOnly,
    File,
    Output,
    Running,
    Target,
    offering,
)

Side = Annotated[
    str,
    Parameter(
        metavar="SIDE",
        completer=offering("extent intent modus"),
        help="extent (the default), intent or modus.",
    ),
]


def concepts(
    file: File,
    /,
    *,
    count: CountOnly = False,
    min_sizes: MinSizes = "0,0,0",
    axis: Annotated[
        str,
        Parameter(
            metavar="SIDE",
            completer=offering("auto extent intent modus"),
            help="The side to start from: auto (the default), extent, intent or modus.",
        ),
    ] = "auto",
    elements: Elements = ELEMENTS,
    reading: TriadicReading = TRIADIC_READING,
    running: Running = RUNNING,
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """List the triadic concepts, or those that hold some elements.

    Example: `conlat triadic concepts examples/shopping.csv --min-sizes 2,1,1 --conditions Mon`
    """
    from conlat.cli.printing import show, show_count, show_or_count

    options = {"min_sizes": parse_sizes(min_sizes), "axis": axis, **running.options()}
    context = reading.context(file)
    if held := elements.sets():
        context.subcontext(**held)  # a mistyped name shows before the search
        found = conlat.triadic.concepts(context, **options).holding(**held)
        show_or_count(found, count, output)
    elif count:
        show_count(lambda: conlat.triadic.count(context, **options), output)
    else:
        show(conlat.triadic.stream(context, **options), output)


def info(
    file: File, /, *, reading: TriadicReading = TRIADIC_READING, output: Output = OUTPUT
) -> None:
    """Describe a triadic context.

    Example: `conlat triadic info examples/shopping.csv --format json`
    """
    from conlat.cli.printing import show_facts

    context = reading.context(file)
    sizes = {f"{names.noun}s": len(names) for names in context.axes}
    show_facts(sizes | {"triples": context.crosses, "density": context.density}, output)


def convert(
    file: File,
    destination: Target = None,
    /,
    *,
    as_sheet: Annotated[bool, Parameter(help="Write conditions over attributes.")] = False,
    clarify: Annotated[bool, Parameter(help="Merge equal elements first.")] = False,
    reading: TriadicReading = TRIADIC_READING,
    output: Output = OUTPUT,
) -> None:
    """Write a triadic context as csv, tsv, xlsx, tex, json, data or conlat.

    Example: `conlat triadic convert examples/shopping.csv shopping.xlsx --as-sheet`
    """
    context = reading.context(file)
    if clarify:
        context = small = conlat.triadic.clarify(context)
        for merged in (small.merged_objects, small.merged_attributes, small.merged_conditions):
            for first, group in merged.items():
                logging.getLogger("conlat").info("%r stands for %s.", first, list(group))
    conlat.triadic.write(
        context,
        output.to(destination).output or "-",
        format=output.format,
        as_sheet=as_sheet,
    )


def slice_(
    file: File,
    /,
    *,
    elements: Elements = ELEMENTS,
    reading: TriadicReading = TRIADIC_READING,
    output: Output = OUTPUT,
) -> None:
    """Write the ordinary context that holds under all the given elements of one axis.

    Example: `conlat triadic slice examples/shopping.csv --conditions Mon,Wed -o both.cxt`
    """
    from conlat.cli.printing import show

    given = elements.sets(1)
    show(reading.context(file).slice(**given), output)


def induced(
    file: File,
    /,
    *,
    axis: Side = "extent",
    used_pairs: Annotated[bool, Parameter(help="Leave out the pairs of no triple.")] = False,
    reading: TriadicReading = TRIADIC_READING,
    output: Output = OUTPUT,
) -> None:
    """Write the ordinary context of one axis against the pairs of the other two.

    Example: `conlat triadic induced examples/shopping.csv --axis modus -o days.cxt`
    """
    from conlat.cli.printing import show

    show(reading.context(file).induced(axis, unused_pairs=not used_pairs), output)


def candidates(
    file: File,
    /,
    *,
    elements: Elements = ELEMENTS,
    reading: TriadicReading = TRIADIC_READING,
    output: Output = OUTPUT,
) -> None:
    """List the candidate sets of some objects (EC), attributes (IC) or conditions (MC).

    Example: `conlat triadic candidates examples/shopping.csv --objects Ann,Bo`
    """
    from conlat.cli.commands.triadic.printing import show_tuples

    given = elements.sets(1)
    found = conlat.triadic.candidate_sets(reading.context(file), **given)
    show_tuples("candidates", conlat.triadic.Candidate._fields, found, output)


def neighbours(
    file: File,
    /,
    *,
    axis: Side = "extent",
    elements: Elements = ELEMENTS,
    reading: TriadicReading = TRIADIC_READING,
    output: Output = OUTPUT,
) -> None:
    """Show the concept that elements of two axes generate, and its neighbours along an axis.

    Example: `conlat triadic neighbours examples/shopping.csv --objects Ann --conditions Mon`
    """
    from conlat.cli.commands.triadic.printing import show_tuples

    given = elements.sets(2)
    found = conlat.triadic.concepts(reading.context(file))
    concept = found.find(**given)
    places = {
        "upper": found.upper_neighbours(concept, axis),
        "given": [concept],
        "lower": found.lower_neighbours(concept, axis),
    }
    rows = [(at, each.extent, each.intent, each.modus) for at in places for each in places[at]]
    show_tuples("concepts", ("place", "extent", "intent", "modus"), rows, output)
