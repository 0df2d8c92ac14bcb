"""The order of a lattice of any theory. Each function also takes a context, and builds it."""

from typing import Any

from conlat.api import enumeration
from conlat.api.inputs import opened
from conlat.core.concepts import Concept, Concepts
from conlat.core.lattice import Lattice
from conlat.core.order import induced_covers
from conlat.errors import ConlatError
from conlat.theories.measures.laws import LawVerdict, check
from conlat.theories.measures.order import Poset
from conlat.theories.measures.structure import Structure


def as_lattice(source: Any, **options: Any) -> Lattice:
    """Return a lattice as it is, order some concepts, or build the lattice of a context."""
    source = opened(source)
    if not isinstance(source, Concepts):
        return enumeration.lattice(source, **options)
    controls = enumeration.controls_for_result(options)
    if isinstance(source, Lattice):
        return source
    if len(source.set_fields) != 2:
        raise ConlatError(f"{source.kind} concepts have no single order; take a slice's lattice")
    return Lattice(source, induced_covers(source, controls))


def _poset(source: Any, options: dict[str, Any]) -> Poset:
    return Poset(as_lattice(source, **options), progress=options.get("progress", True))


def structure(lattice: Any, **options: Any) -> Structure:
    """Report a lattice's height, width and irreducible elements, and the laws that it obeys.

    These are properties of the order as it is given: an iceberg has its own height.

    Parameters
    ----------
    lattice
        A `Lattice` of any theory, some concepts, or a context.
    options
        For a context, those of `lattice`.

    Examples
    --------
    >>> structure({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    Structure of a lattice
    concepts           4
    covers             4
    height             2
    width              2
    join-irreducibles  2
    meet-irreducibles  2
    lattice            yes
    modular            yes
    distributive       yes
    """
    return Structure.of(_poset(lattice, options))


def join_irreducibles(lattice: Any, **options: Any) -> list[Concept]:
    """List the concepts that are not the join of those below them; see `structure`.

    In a lattice these have exactly one lower cover.

    Examples
    --------
    >>> [one.extent for one in join_irreducibles({"owl": ["flies"], "cod": ["swims"]})]
    [('owl',), ('cod',)]
    """
    poset = _poset(lattice, options)
    return poset.lattice.at(poset.irreducibles(join=True))


def meet_irreducibles(lattice: Any, **options: Any) -> list[Concept]:
    """List the concepts that are not the meet of those above them; see `structure`.

    Examples
    --------
    >>> [one.intent for one in meet_irreducibles({"owl": ["flies"], "cod": ["swims"]})]
    [('flies',), ('swims',)]
    """
    poset = _poset(lattice, options)
    return poset.lattice.at(poset.irreducibles(join=False))


def longest_chain(lattice: Any, **options: Any) -> list[Concept]:
    """List, from the top down, the most concepts that are all comparable; see `structure`.

    The height is the number of covers along it.

    Examples
    --------
    >>> [one.support for one in longest_chain({"owl": ["flies"], "cod": ["swims"]})]
    [2, 1, 0]
    """
    poset = _poset(lattice, options)
    return poset.lattice.at(poset.longest_chain())


def largest_antichain(lattice: Any, **options: Any) -> list[Concept]:
    """List the most concepts of which no two are comparable; see `structure`.

    The width is their number.

    Examples
    --------
    >>> len(largest_antichain({"owl": ["flies"], "cod": ["swims"]}))
    2
    """
    poset = _poset(lattice, options)
    return poset.lattice.at(poset.largest_antichain())


def is_modular(lattice: Any, **options: Any) -> LawVerdict:
    """Test whether a <= b implies a ∨ (c ∧ b) = (a ∨ c) ∧ b. A "no" comes with a pentagon.

    Raises
    ------
    ConlatError
        If the order is not a lattice.

    Examples
    --------
    >>> is_modular({"duck": ["flies", "swims"], "owl": ["flies"], "cat": ["purrs"]}).shape
    'pentagon'
    """
    return check(_poset(lattice, options), "modular")


def is_distributive(lattice: Any, **options: Any) -> LawVerdict:
    """Test whether meets distribute over joins. A "no" comes with a pentagon or a diamond.

    Raises
    ------
    ConlatError
        If the order is not a lattice.

    Examples
    --------
    >>> verdict = is_distributive({"owl": ["flies"], "cod": ["swims"], "cat": ["purrs"]})
    >>> bool(verdict), verdict.shape, len(verdict.counterexample)
    (False, 'diamond', 5)
    """
    return check(_poset(lattice, options), "distributive")
