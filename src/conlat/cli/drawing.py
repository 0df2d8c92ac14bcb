"""The options that say how a lattice is drawn."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import DRAWING_GROUP, NAMES, Output, PathText, offering


@Parameter(name="*", group=DRAWING_GROUP)
@dataclass(frozen=True, kw_only=True)
class Drawing:
    layout: Annotated[
        str | None,
        Parameter(
            metavar="LAYOUT",
            completer=offering("auto additive layered"),
            help="auto (the default), additive or layered.",
        ),
    ] = None
    labels: Annotated[
        str | None,
        Parameter(
            metavar="LABELS",
            completer=offering("reduced full counts support none"),
            help="reduced (the default), full, counts, support or none.",
        ),
    ] = None
    max_names: Annotated[
        int | None,
        Parameter(metavar="N", help="Shorten a label after this many names; by default up to 8."),
    ] = None
    node_size: Annotated[
        str | None,
        Parameter(
            metavar="MEASURE",
            completer=offering("support stability"),
            help="Size nodes by support or stability.",
        ),
    ] = None
    highlight: Annotated[
        list[str] | None,
        NAMES,
        Parameter(help="Light the concepts that hold these objects or attributes."),
    ] = None
    positions: Annotated[
        PathText | None,
        Parameter(metavar="FILE", help="A file of node positions, downloaded from the HTML page."),
    ] = None
    no_legend: Annotated[bool, Parameter(help="Leave out the lines on how to read it.")] = False

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for `conlat.draw` that the user gave."""
        given = asdict(self)
        given["legend"] = False if given.pop("no_legend") else None
        return {name: value for name, value in given.items() if value is not None}


def check_size(
    output: Output, stream: Callable[..., Any], context: Any, options: dict[str, Any]
) -> None:
    """If the output is a picture, refuse a lattice that is too large for it before building it."""
    from conlat.api.output import PICTURES, output_format

    format = output_format(output.output or "-", output.format)
    if format in PICTURES and options.get("limit") is None and options.get("timeout") is None:
        from conlat.api.drawing import refuse_if_too_large

        refuse_if_too_large(
            format, lambda **query: stream(context, **options | query), len(context.objects)
        )


DRAWING = Drawing()
