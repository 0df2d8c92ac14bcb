"""``conlat.triadic.implications``."""

from collections.abc import Iterable
from typing import Any

from conlat.api import implications as ordinary
from conlat.api.triadic.files import as_triadic
from conlat.core.names import listed_names
from conlat.errors import ConlatError
from conlat.rules.implications import Implications


def implications(
    context: Any,
    *,
    conditions: Iterable[object] | None = None,
    attributes: Iterable[object] | None = None,
    **options: Any,
) -> Implications:
    """Find a basis of the implications among attributes under some conditions, or the reverse.

    R -> S holds under conditions C when every object that has all of R under all of C also has all
    of S under all of C.

    Parameters
    ----------
    context
        A triadic context, or a path or a table for one.
    conditions
        The conditions that the implications among attributes hold under.
    attributes
        Instead: the attributes that the implications among conditions hold under.
    options
        Those of `conlat.implications`.

    Examples
    --------
    >>> seen = [("owl", "hunts", "night"), ("owl", "flies", "night"), ("cat", "hunts", "night")]
    >>> implications([*seen, ("hen", "flies", "day")], conditions=["night"])
    1 implication
       premise  conclusion  support
    0  {flies}  {hunts}     1
    """
    if (conditions is None) == (attributes is None):
        raise ConlatError(
            "triadic implications hold under some conditions or under some attributes; "
            "give either conditions (--conditions) or attributes (--attributes)"
        )
    axis, names = ("attributes", attributes) if conditions is None else ("conditions", conditions)
    under = {axis: listed_names(names)}
    found = ordinary.implications(as_triadic(context).slice(**under), **options)
    found.about |= under
    return found
