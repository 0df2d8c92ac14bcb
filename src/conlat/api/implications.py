"""The implications of a context, and its minimal generators."""

from collections.abc import Iterable
from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.inputs import as_context
from conlat.api.sinks import RunOptions, controls_of
from conlat.core.support import objects_needed
from conlat.errors import ConlatError, unknown
from conlat.formats import arrows, native
from conlat.formats.source import PathLike, load
from conlat.rules.generators import Generators, search_for_one
from conlat.rules.implications import Implications, Verdict, check
from conlat.rules.premises import BasisSearch, GeneratorSearch, ProperPremiseSearch
from conlat.runtime.checks import whole_number

BASES = ("canonical", "proper")


def premise_limit(max_premise: int | None) -> int | None:
    """Check a user's `max_premise`."""
    return None if max_premise is None else whole_number("max_premise", max_premise)


def check_basis(basis: str, max_premise: int | None) -> None:
    """Check a user's choice of basis."""
    if basis not in BASES:
        raise unknown("basis", basis, BASES)
    if basis == "canonical" and max_premise is not None:
        raise ConlatError(
            "max_premise (--max-premise) needs basis='proper' (--basis proper), since the "
            "canonical basis may state a short implication with a long premise"
        )


def implications(
    context: Any,
    *,
    min_support: float = 0,
    basis: str = "canonical",
    max_premise: int | None = None,
    **options: Unpack[RunOptions],
) -> Implications:
    """Find a basis of the implications A -> B that hold: every object that has A has B.

    All that hold follow from the basis. The rules come by size of premise, each with its support,
    the number of objects that have the premise.

    Parameters
    ----------
    context
        A `Context`, a path, or any table that `Context` takes.
    min_support
        Search only for rules of this support: an int is a number of objects, a float a fraction.
        The default keeps the basis complete, with the rules that no object supports.
    basis
        "canonical" (Duquenne and Guigues) has the fewest rules: P -> P'' for each pseudo-intent P,
        a set that is not closed but holds the closure of each smaller pseudo-intent within it.
        "proper" has the smallest premises: each implies something that none of its subsets does.
    max_premise
        With ``basis="proper"``, the most attributes in a premise.
    limit, timeout, progress
        As for `concepts`. The search runs on one thread, whatever `workers` is.

    Raises
    ------
    TooLargeError
        If the basis would not fit in memory.

    Examples
    --------
    >>> implications({"g": ["a"], "h": ["a", "b"], "i": ["c"]})
    2 implications
       premise  conclusion  support
    0  {b}      {a}         1
    1  {a, c}   {b}         0
    """
    controls, max_premise = controls_of(options), premise_limit(max_premise)
    check_basis(basis, max_premise)
    context = as_context(context)
    needed = objects_needed(min_support, len(context.objects))
    if basis == "canonical":
        return sinks.collect(BasisSearch(context, needed), controls)
    return sinks.collect(ProperPremiseSearch(context, needed, max_premise), controls)


def check_implication(
    context: Any, premise: Iterable[object], conclusion: Iterable[object]
) -> Verdict:
    """Tell whether every object that has a premise has a conclusion, or name one that does not.

    Examples
    --------
    >>> check_implication({"duck": ["flies", "swims"], "owl": ["flies"]}, ["flies"], ["swims"])
    no: 'owl' has {flies} but lacks {swims}
    """
    table = as_context(context)
    return check(table, table.attributes.indices(premise), table.attributes.indices(conclusion))


def minimal_generators(
    context: Any,
    *,
    of: Iterable[object] | None = None,
    min_support: float = 0,
    max_premise: int | None = None,
    **options: Unpack[RunOptions],
) -> Generators:
    """Find the minimal generators: the sets of attributes whose closure no subset has.

    Parameters
    ----------
    of
        Find only those with the same closure as these attributes.
    max_premise
        The most attributes in a generator. The other arguments are those of `implications`.

    Examples
    --------
    >>> minimal_generators({"g": ["a"], "h": ["a", "b"], "i": ["c"]}, of=["a", "b", "c"])
    2 generators
       generator  intent     support
    0  {a, c}     {a, b, c}  0
    1  {b, c}     {a, b, c}  0
    """
    controls, max_premise = controls_of(options), premise_limit(max_premise)
    table = as_context(context)
    needed = objects_needed(min_support, len(table.objects))
    if of is None:
        search = GeneratorSearch(table, needed, max_premise)
    else:
        search = search_for_one(table, table.attributes.indices(of), needed, max_premise)
    return Generators(sinks.collect(search, controls))


def read_implications(path: PathLike, *, encoding: str | None = None) -> Implications:
    """Read implications: ``a, b -> c`` on each line, or a ``.json`` or ``.conlat`` result.

    Raises
    ------
    InputError
        If the file holds something else.

    Examples
    --------
    >>> read_implications("examples/known.txt").closure(["flies"])
    ('flies', 'feathers')
    """
    source = load(path, encoding=encoding)
    if source.format != "conlat":
        return Implications.of(arrows.read(source))
    saved = native.read(source)
    rules = getattr(saved, "implications", saved)  # those that an exploration accepted
    if not isinstance(rules, Implications):
        raise source.error("it holds no ordinary implications; `conlat implications` finds them")
    return rules
