import numpy as np
import pytest

from conlat.core import order
from conlat.core.sets import Lists


@pytest.mark.parametrize("least", [0, 1])
def test_sparse_families_have_the_covers_of_the_definition(least):
    rng = np.random.default_rng(least)
    whole = [rng.choice(3000, 4, replace=False).tolist() for _ in range(2000)]
    family = [[]] * (1 - least) + [row[:size] for row in whole for size in rng.integers(1, 5, 2)]
    sets = Lists.of(family, 3000)
    assert order._sparse_covers(sets) is not None
    members = list(map(frozenset, family))
    wanted = []
    for smaller, own in enumerate(members):
        above = [at for at, other in enumerate(members) if own < other]
        distinct = {members[at] for at in above}
        wanted += ([at, smaller] for at in above if not any(map(members[at].__gt__, distinct)))
    assert sorted(order.inclusion_covers(sets).tolist()) == sorted(wanted)
