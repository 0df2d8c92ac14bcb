"""``conlat.fuzzy.implications`` and ``conlat.fuzzy.minimal_generators``."""

from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.fuzzy.inputs import as_fuzzy
from conlat.api.implications import check_basis, premise_limit
from conlat.api.sinks import RunOptions, controls_of
from conlat.core.support import objects_needed
from conlat.rules.generators import Generators
from conlat.rules.graded import FuzzyGenerators, FuzzyImplications, GradedPremiseSearch, Steps
from conlat.rules.premises import GeneratorSearch, RelativeBasisSearch


def implications(
    context: Any,
    *,
    levels: int | None = None,
    min_support: float = 0,
    basis: str = "canonical",
    max_premise: int | None = None,
    **options: Unpack[RunOptions],
) -> FuzzyImplications:
    """Find a basis of the fuzzy implications A => B that hold, with globalization.

    A => B holds when every row that is at least A everywhere is at least B everywhere, whatever the
    context's logic and hedge. The canonical basis has a rule for each pseudo-closed fuzzy set. A
    rule's support is the number of rows that are at least A. `levels` sets the chain; the other
    arguments are those of `conlat.implications`.

    Examples
    --------
    >>> implications({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}})
    2 fuzzy implications
       premise               conclusion  support
    0  {}                    {0.5/far}   2
    1  {0.5/small, 0.5/far}  {small}     1
    """
    controls, max_premise = controls_of(options), premise_limit(max_premise)
    check_basis(basis, max_premise)
    steps = Steps(as_fuzzy(context, levels=levels))
    scaled, needed = steps.scaled(), objects_needed(min_support, len(steps.context.objects))
    search = (
        RelativeBasisSearch(scaled, needed, steps.implied())
        if basis == "canonical"
        else GradedPremiseSearch(steps, GeneratorSearch(scaled, needed, max_premise), proper=True)
    )
    return FuzzyImplications(steps.context, sinks.collect(search, controls))


def minimal_generators(
    context: Any,
    *,
    levels: int | None = None,
    min_support: float = 0,
    max_premise: int | None = None,
    **options: Unpack[RunOptions],
) -> FuzzyGenerators:
    """Find the fuzzy sets whose closure no smaller one has.

    The closure of A is the minimum of the rows that are at least A. The arguments are those of
    `implications`.

    Examples
    --------
    >>> minimal_generators({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}})[1]
    Record(generator={0.5/small}, intent={small, 0.5/far}, support=1)
    """
    controls, max_premise = controls_of(options), premise_limit(max_premise)
    steps = Steps(as_fuzzy(context, levels=levels))
    needed = objects_needed(min_support, len(steps.context.objects))
    search = GeneratorSearch(steps.scaled(), needed, max_premise)
    found = sinks.collect(GradedPremiseSearch(steps, search, proper=False), controls)
    return FuzzyGenerators(steps.context, Generators(found))
