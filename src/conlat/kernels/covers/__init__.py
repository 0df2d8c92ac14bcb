"""Lower covers of given concepts: the largest extents that one more attribute leaves.

Concepts are taken in turn, with a stack of those above the current one, so that each extent is cut
from a slightly larger one. A node's rows are a list while it is large and sparse. Otherwise they
are bits in a *frame*: the columns, as bits, over the rows of the node or of one above it.
A cover is reported as the fingerprint of its intent.
"""

from conlat.kernels.covers.state import Table, allocate
from conlat.kernels.covers.walk import lower_covers

__all__ = ["Table", "allocate", "lower_covers"]
