"""The search for triadic concepts: candidate sets, with Bron and Kerbosch's pivots.

The elements of two axes, *outer* and *inner*, are *items*; those of the third are *columns*. A node
has chosen the items X and Y, and has the columns Z that hold all of X x Y. Each other item keeps
the columns of Z that would be left if it were chosen too. It is *live* if the subtree may take it,
and else *excluded*. Outer items come first, so below the choice of X lie its candidate sets.

An item is *full* if it keeps all of Z, and a node is a concept just when no item is full. A full
item stays full until a *breaker* is chosen: a live item of the other axis with which it lacks one
of the breaker's columns. So every concept below holds the full item or a breaker, and the node
branches on those alone. With no breaker, a live item joins at once and an excluded one ends the
subtree. That is what spares the candidate sets which a larger X has as well.

The root's children are the *anchors*: each pair of a first outer and a first inner item that has a
column. A node holds a list for each column in `sparse`, until bits in `dense` are cheaper.
"""
