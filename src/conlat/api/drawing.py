"""Drawing a lattice."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import conlat
from conlat.api.inputs import as_context, opened
from conlat.api.output import PICTURES, write_with
from conlat.api.sinks import Stream
from conlat.core.lattice import Lattice
from conlat.core.records import Records
from conlat.drawing import limits
from conlat.drawing.compose import compose
from conlat.drawing.diagram import Diagram
from conlat.drawing.dot import dot
from conlat.drawing.options import Options
from conlat.drawing.positions import positions_json
from conlat.drawing.svg import svg
from conlat.drawing.tikz import tex, tikz
from conlat.drawing.typeset import pdf, png
from conlat.errors import ConlatError, unknown
from conlat.formats.source import PathLike, format_named, format_of
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.triadic.context import TriadicContext

_RENDERERS: dict[str, Callable[[Diagram], str | bytes]] = {
    "svg": svg,
    "png": png,
    "pdf": pdf,
    "tex": tex,
    "tikz": tikz,
    "dot": dot,
    "json": positions_json,
}


def draw(result: Any, path: PathLike | None = None, **options: Any) -> Diagram | None:
    """Draw the line diagram of a lattice of any kind: a node for a concept, an edge for a cover.

    Parameters
    ----------
    result
        A `Lattice`; a context or its file, whose lattice is then built; a `Diagram`, to write it
        again; or triadic concepts or their context, which only the HTML page shows.
    path
        A file to write: .svg, .png, .pdf, .tex, .tikz, .dot, the interactive .html, or .json for
        the positions alone.
    layout
        "additive" (up to 100 concepts), "layered", or "auto" for the one that measures better.
    labels
        "reduced" writes each name only where it enters; "full", "counts" or "none". "support"
        writes reduced attributes and the size of each extent, which suits an iceberg.
    max_names
        How many names of a set a label shows before it says "+12 more". By default up to 8,
        and fewer if they are long.
    node_size
        "support", "stability", or a number for each concept.
    highlight
        Concepts, their indices or a mask. A name stands for the concepts that hold it.
    positions
        An (x, y) for each concept, y upward, or a file of positions such as the page downloads.
    legend
        Whether the picture says how to read it.

    Returns
    -------
    Diagram or None
        The picture, which a notebook shows. A page that does not show one whole lattice has none.

    Raises
    ------
    TooLargeError
        Past 10,000 concepts, or 100,000 for a page. The message names a support that would fit.

    Examples
    --------
    >>> birds = conlat.lattice({"duck": ["flies", "swims"], "owl": ["flies"], "seal": ["swims"]})
    >>> [label.lines for label in draw(birds).labels]
    [('flies',), ('swims',), ('owl',), ('seal',), ('duck',)]
    """
    if path is None:
        return _diagram(_drawable(result, None), None, options)
    if not isinstance(path, str | os.PathLike):
        raise ConlatError(f"draw's second argument is a path, not a {type(path).__name__}")
    format = format_of(path) or ""
    picture, diagram = _rendered(result, format, options)
    write_with({format: lambda file: file.write(picture)}, format, path)
    return diagram


def render(result: Any, format: str, **options: Any) -> bytes:
    """Return what `draw` would write to a file of some format, such as "svg"."""
    return _rendered(result, format_named(format), options)[0]


def refuse_if_too_large(format: str | None, stream: Callable[..., Stream], objects: int) -> None:
    """Raise `TooLargeError` before a lattice is built, if it could not be drawn.

    ``stream()`` streams its concepts, and takes `min_support`. Each search stops at the limit.
    """

    def count(most: int, **query: int) -> int:
        found = 0
        for batch in stream(**query):
            if (found := found + len(batch)) > most:
                break
        return found

    most = limits.most_concepts(format)
    if count(most) > most:
        raise limits.too_large(
            format, "more", lambda least, most: count(most, min_support=least), objects
        )


def _triadic_context(result: Any) -> Any:
    """Return the context of anything triadic, which is all that its page needs, or else None."""
    source = result.empty if isinstance(result, Stream) else result
    source = getattr(source, "context", None) if isinstance(source, Records) else source
    return source if isinstance(source, TriadicContext) else None


def _drawable(result: Any, format: str | None) -> Any:
    """Return a diagram, a lattice or a triadic context."""
    result = opened(result)
    if isinstance(result, Diagram | Lattice):
        return result
    if (triadic := _triadic_context(result)) is not None:
        if format != "html":
            raise ConlatError(
                "triadic concepts have no single lattice: write an .html page, "
                "or draw a slice of their context"
            )
        return triadic
    if isinstance(result, Records | Stream):
        raise ConlatError("only a lattice or triadic concepts are drawn; use `lattice` to make one")
    is_fuzzy = isinstance(result, FuzzyContext)
    theory, context = (conlat.fuzzy, result) if is_fuzzy else (conlat, as_context(result))
    refuse_if_too_large(format, partial(theory.stream, context), len(context.objects))
    return theory.lattice(context)


def _check_size(lattice: Lattice, format: str | None) -> None:
    if len(lattice) > limits.most_concepts(format):
        supports = lattice.supports
        raise limits.too_large(
            format,
            f"{len(lattice):,}",
            lambda least, _: int(np.count_nonzero(supports >= least)),
            supports.max(),
        )


def _diagram(drawable: Diagram | Lattice, format: str | None, given: dict[str, Any]) -> Diagram:
    options = Options.of(given)
    if isinstance(drawable, Diagram):
        if given:
            raise ConlatError(
                "a diagram is drawn as it is; for other options, "
                "draw diagram.lattice with positions=diagram.positions"
            )
        return drawable
    _check_size(drawable, format)
    if isinstance(options.node_size, str) and options.node_size == "stability":
        drawable, name = _with_stability(drawable)
        options = Options.of(given | {"node_size": name})
    return compose(drawable, options)


def _with_stability(lattice: Lattice) -> tuple[Lattice, str]:
    """Measure a lattice if need be, and name the field to draw: a bound, unless all are exact."""
    from conlat.api.measures import stability

    if not {"stability", "stability_lower"} & lattice.numbers.keys():
        lattice = stability(lattice)
    return lattice, "stability_lower" if "stability_lower" in lattice.numbers else "stability"


def _page(drawable: Any, options: dict[str, Any]) -> tuple[str, Diagram | None]:
    from conlat.drawing.page import data, page

    if isinstance(drawable, Diagram) or (
        isinstance(drawable, Lattice) and len(drawable) <= limits.MOST_WHOLE_ON_PAGE
    ):
        diagram = _diagram(drawable, "html", options)
        return page(diagram.lattice.title(), data.lattice_data(diagram.lattice, diagram)), diagram
    Options.of(options)
    if options:
        raise ConlatError(
            f"{next(iter(options))!r} needs a page that shows one whole lattice, "
            f"of up to {limits.MOST_WHOLE_ON_PAGE:,} concepts; leave it out"
        )
    if not isinstance(drawable, Lattice):
        return page(drawable.title(), data.triadic_data(drawable)), None
    _check_size(drawable, "html")
    return page(drawable.title(), data.lattice_data(drawable, None)), None


def _rendered(result: Any, format: str, options: dict[str, Any]) -> tuple[bytes, Diagram | None]:
    if format not in (*PICTURES, *_RENDERERS):
        raise unknown("picture format", format, PICTURES)
    drawable = _drawable(result, format)
    picture: str | bytes
    if format == "html":
        picture, diagram = _page(drawable, options)
    else:
        diagram = _diagram(drawable, format, options)
        picture = _RENDERERS[format](diagram)
    return picture if isinstance(picture, bytes) else picture.encode(), diagram
