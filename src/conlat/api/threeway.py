"""The modal and three-way operators, and the embeddings between their lattices."""

from typing import Any

import numpy as np

from conlat.api.inputs import as_context
from conlat.core.concepts import Concepts
from conlat.core.index import SetIndex
from conlat.errors import ConlatError
from conlat.theories.threeway import operators
from conlat.theories.threeway.kinds import kind_named
from conlat.theories.threeway.operators import OTHER, Side, axis_of, masks_of, named

_THREE_WAY = {"property": ("aep", "intent"), "object": ("oeo", "extent")}
"""The kind that a modal one embeds in, and the side that the embedding keeps."""


def _given(objects: Any, attributes: Any) -> tuple[str, Any]:
    if (objects is None) == (attributes is None):
        raise ConlatError("give either objects or attributes")
    return ("intent", attributes) if objects is None else ("extent", objects)


def _modal(source: Any, field: str, given: Any, negative: bool, is_dual: bool) -> tuple[str, ...]:
    context = as_context(source)
    (chosen,) = masks_of(axis_of(context, field), given)
    found = operators.possible(context, field, chosen ^ is_dual, negative=negative) ^ is_dual
    return axis_of(context, OTHER[field]).pick(np.flatnonzero(found))


def possibility(
    context: Any, *, objects: Any = None, attributes: Any = None, negative: bool = False
) -> tuple[str, ...]:
    """Return X◇, the attributes that some object of X has; or B◇, the objects with any of B.

    If `negative`, the operator is that of the complement: "lacks" in place of "has".

    Examples
    --------
    >>> birds = {"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]}
    >>> possibility(birds, objects=["owl"]), possibility(birds, objects=["owl"], negative=True)
    (('flies',), ('swims',))
    """
    return _modal(context, *_given(objects, attributes), negative, is_dual=False)


def necessity(
    context: Any, *, objects: Any = None, attributes: Any = None, negative: bool = False
) -> tuple[str, ...]:
    """Return B□, the objects whose attributes all lie in B; or X□, the attributes of X alone.

    If `negative`, the operator is that of the complement: "lacks" in place of "has".

    Examples
    --------
    >>> birds = {"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]}
    >>> necessity(birds, attributes=["flies"])
    ('owl',)
    """
    return _modal(context, *_given(objects, attributes), negative, is_dual=True)


def derive(
    context: Any, *, kind: str = "formal", objects: Any = None, attributes: Any = None
) -> Side:
    """Apply the operator of a kind: from objects to an intent, or from attributes to an extent.

    A paired side is a `Pair`, or its JSON form; a plain set stands for its positive part.

    Examples
    --------
    >>> birds = {"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]}
    >>> extent = derive(birds, kind="aep", attributes=["flies"])
    >>> extent
    Pair(positive=('owl',), negative=('duck', 'penguin'))
    >>> derive(birds, kind="aep", objects=extent)
    ('flies',)
    """
    chosen, table = kind_named(kind), as_context(context)
    field, given = _given(objects, attributes)
    masks = masks_of(axis_of(table, field), given, is_pair=field == chosen.paired)
    return named(axis_of(table, OTHER[field]), operators.derive(table, chosen, field, masks))


def embedding(modal: Concepts, three_way: Concepts) -> np.ndarray:
    """Map `property` concepts, of a context or of its complement, to its `aep` concepts.

    The concept with intent B goes to the one with intent B. That keeps the order and all joins.
    Dually, `object` concepts go to the `oeo` concepts with the same extents.

    Returns
    -------
    numpy.ndarray
        For each modal concept, an index into `three_way`; -1 if a query left the image out.

    Examples
    --------
    >>> import conlat
    >>> birds = conlat.Context({"duck": ["flies", "swims"], "owl": ["flies"]})
    >>> aep = conlat.lattice(birds, kind="aep")
    >>> images = embedding(conlat.lattice(birds.complement(), kind="property"), aep)
    >>> [aep[index].intent for index in images]
    [('swims',), ()]
    """
    kinds = [getattr(it, "kind", type(it).__name__) for it in (modal, three_way)]
    target, field = _THREE_WAY.get(kinds[0], (None, None))
    if kinds[1] != target or not isinstance(modal, Concepts):
        raise ConlatError(
            f"property concepts embed in aep, and object in oeo; not {kinds[0]} in {kinds[1]}"
        )
    if modal.context != three_way.context and modal.context != three_way.context.complement():
        raise ConlatError(f"the {kinds[0]} concepts must be of the same context or its complement")
    (part,) = (part for part in modal.parts if part.field == field)
    images = SetIndex(three_way.members(part, slice(None)).sets)
    return images.find(modal.members(part, slice(None)).sets)
