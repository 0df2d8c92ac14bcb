"""Hands contexts and results to other libraries."""

from typing import Any

import numpy as np

from conlat.api.inputs import as_context
from conlat.api.sinks import Stream
from conlat.core.cells import yes_or_no
from conlat.core.context import Context
from conlat.core.records import Records
from conlat.errors import optional, unknown
from conlat.formats import frames
from conlat.formats.export import COVERS, Export

_LIBRARIES = ("pandas", "polars", "pyarrow")


def to_frame(value: Any, library: str = "pandas", *, extents: bool = True) -> Any:
    """Return a context, a result or a stream of results as a data frame.

    A context becomes boolean columns, with the objects as the index or as the first column. A
    result has a row for each record; a lattice adds the row numbers of its "lower_covers".
    Association rules have the columns that mlxtend gives them.

    Parameters
    ----------
    library
        "pandas", "polars" or "pyarrow".
    extents
        Whether a result's extents are included.

    Examples
    --------
    >>> import conlat
    >>> to_frame(conlat.concepts({"duck": ["flies", "swims"], "owl": ["flies"]}))
            extent          intent  support
    0  (duck, owl)        (flies,)        2
    1      (duck,)  (flies, swims)        1
    """
    library = "pyarrow" if library == "arrow" else library
    if library not in _LIBRARIES:
        raise unknown("library", library, _LIBRARIES)
    module = optional(library, "to_frame")
    make = module.table if library == "pyarrow" else module.DataFrame
    if hasattr(value, "frame_columns"):
        return make(value.frame_columns(frozenset if library == "pandas" else list))
    if isinstance(value, Records | Stream):
        export = Export(value, extents=extents)
        if library != "pandas":
            table = frames.Arrow(export, "to_frame").whole()
            return table if library == "pyarrow" else module.from_arrow(table)
        frame = make(frames.python_columns(export))
        frame.attrs.update(export.facts())
        return frame
    if hasattr(value, "to_rows"):
        header, *rows = value.to_rows()
        return make({name: [row[place] for row in rows] for place, name in enumerate(header)})
    context = as_context(value)
    if library == "pandas":
        return make(context.to_numpy(), list(context.objects), list(context.attributes))
    columns = dict(zip(context.attributes, context.T.to_numpy(), strict=True))
    return make({_names_header(context): list(context.objects)} | columns)


def _names_header(context: Context) -> str:
    """Choose a header under which `Context` will take the column for names again."""
    look_like_cells = all(yes_or_no(name) is not None for name in context.objects)
    return "" if look_like_cells or "object" in context.attributes else "object"


def to_networkx(value: Any, *, extents: bool = True) -> Any:
    """Return a lattice as a ``networkx.DiGraph``, or a context as a bipartite ``networkx.Graph``.

    A lattice's nodes are the indices of its concepts, with their fields as attributes, and each
    edge leads up to a cover. A context's nodes are ("object", name) and ("attribute", name).

    Examples
    --------
    >>> import conlat
    >>> graph = to_networkx(conlat.lattice({"duck": ["flies", "swims"], "owl": ["flies"]}))
    >>> list(graph.edges), graph.nodes[1]["extent"]
    ([(1, 0)], ('duck',))
    """
    networkx = optional("networkx", "to_networkx")
    if not isinstance(value, Records | Stream):
        return _bipartite(as_context(value), networkx.Graph())
    export = Export(value, extents=extents)
    columns = {
        label: column.tolist() if isinstance(column, np.ndarray) else column
        for label, column in frames.python_columns(export).items()
        if label != COVERS
    }
    graph = networkx.DiGraph(**export.facts())
    nodes = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    graph.add_nodes_from(enumerate(nodes))
    if export.lattice is not None:
        graph.add_edges_from(export.lattice.covers.tolist())
    return graph


def _bipartite(context: Context, graph: Any) -> Any:
    objects = [("object", name) for name in context.objects]
    attributes = [("attribute", name) for name in context.attributes]
    graph.add_nodes_from(objects, bipartite=0)
    graph.add_nodes_from(attributes, bipartite=1)
    rows = zip(objects, context.rows, strict=True)
    graph.add_edges_from((node, attributes[at]) for node, row in rows for at in row)
    return graph
