"""Modal and three-way concepts: their operators. For their lattices, give `kind` to `lattice`.

X◇ is `possibility`, B□ is `necessity`, X' is ordinary derivation, and ¬ marks an operator of the
complement context.

========  ===========  ==================================
kind      concept      condition
========  ===========  ==================================
property  (X, B)       B = X◇, X = B□
object    (X, B)       B = X□, X = B◇
oe        (X, (B, C))  B = X', C = X¬', X = B' ∩ C¬'
ae        ((X, Y), B)  X = B', Y = B¬', B = X' ∩ Y¬'
aep       ((X, Y), B)  X = B□, Y = B¬□, B = X◇ ∪ Y¬◇
oeo       (X, (B, C))  B = X□, C = X¬□, X = B◇ ∪ C¬◇
========  ===========  ==================================
"""

from conlat.api.threeway import derive, embedding, necessity, possibility
from conlat.core.records import Pair

__all__ = ["Pair", "derive", "embedding", "necessity", "possibility"]
