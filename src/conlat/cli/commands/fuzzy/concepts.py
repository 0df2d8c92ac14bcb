"""The ``conlat fuzzy`` commands on contexts and concepts."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.commands.fuzzy.options import (
    CHAIN,
    DEGREES,
    TABLE_READING,
    Chain,
    Degrees,
    Hedge,
    Levels,
    Logic,
    TableReading,
    parse_memberships,
)
from conlat.cli.drawing import DRAWING, Drawing, check_size
from conlat.cli.options import (
    CONCEPT_OUTPUT,
    OUTPUT,
    RUNNING,
    ConceptOutput,
    CountOnly,
    File,
    MinSupport,
    Output,
    Running,
    parse_share,
    refuse_unused,
)


def concepts(
    file: File,
    /,
    *,
    count: CountOnly = False,
    min_support: MinSupport = "0",
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """List the fuzzy concepts. A support is the sum of an extent's degrees.

    Example: `conlat fuzzy concepts examples/planets.csv --levels 5 --min-support 25%`
    """
    from conlat.cli.printing import show, show_count

    options = {"min_support": parse_share(min_support), **running.options()}
    context = degrees.context(file, reading)
    if count:
        show_count(lambda: conlat.fuzzy.count(context, **options), output)
    else:
        show(conlat.fuzzy.stream(context, **options), output)


def lattice(
    file: File,
    /,
    *,
    count: CountOnly = False,
    min_support: MinSupport = "0",
    max_depth: Annotated[
        int | None,
        Parameter(metavar="N", help="Stop after this layer; the top concept is layer 1."),
    ] = None,
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """Build the fuzzy concept lattice: the concepts, their covers and their depths.

    Example: `conlat fuzzy lattice examples/planets.csv --levels 11 --max-depth 3 -o top.svg`
    """
    from conlat.cli.printing import show_count, show_or_count

    options = {"min_support": parse_share(min_support), **running.options()}
    context = degrees.context(file, reading)
    if count:
        refuse_unused("with --count", drawing)
    if count and max_depth is None:
        show_count(lambda: conlat.fuzzy.count(context, **options), output)
        return
    if max_depth is None:
        check_size(output, conlat.fuzzy.stream, context, options)
    found = conlat.fuzzy.lattice(context, max_depth=max_depth, **options)
    show_or_count(found, count, output, **drawing.options())


def scale(
    file: File,
    /,
    *,
    membership: Annotated[
        list[str] | None,
        Parameter(
            metavar="FUNCTION",
            help="`[COLUMN[:LABEL]=]FUNCTION`, where FUNCTION is `min_max`, `min_max(low,high)`, "
            "`likert(low,high)`, `likert(never,sometimes,always)` for answers in words, "
            "`triangular(a,b,c)`, `trapezoidal(a,b,c,d)` or `none`. Without a "
            "column it serves all others, in place of `min_max`. May be repeated.",
        ),
    ] = None,
    missing: Annotated[
        str,
        Parameter(
            metavar="POLICY",
            help="What an empty cell is: error (the default), drop to leave out its object, "
            "or a degree such as 0.",
        ),
    ] = "error",
    levels: Levels = None,
    logic: Logic = None,
    hedge: Hedge = None,
    reading: TableReading = TABLE_READING,
    output: Output = OUTPUT,
) -> None:
    """Turn raw numbers or answers into degrees, rounded to L5 or to the chain of the answers.

    Example:
    `conlat fuzzy scale examples/trails.csv --keep km --membership "min_max(0,20)" -o degrees.csv`
    """
    from conlat.cli.printing import show

    chosen, default = parse_memberships(membership or [])
    context = conlat.fuzzy.scale(
        file, chosen, default=default, missing=missing, levels=levels, **reading.options()
    )
    show(context.using(logic=logic, hedge=hedge), output)


def cut(
    file: File,
    /,
    *,
    alpha: Annotated[
        float, Parameter(metavar="DEGREE", help="The least degree that makes a cross.")
    ],
    chain: Chain = CHAIN,
    reading: TableReading = TABLE_READING,
    output: Output = OUTPUT,
) -> None:
    """Write the α-cut: the ordinary context of the cells that reach a degree.

    Example: `conlat fuzzy cut examples/planets.csv --alpha 0.5 -o planets.cxt`
    """
    from conlat.cli.printing import show

    show(chain.context(file, reading).cut(alpha), output)
