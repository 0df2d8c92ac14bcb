"""Close-by-One with database reduction (Kuznetsov 1993; Uno, Kiyomi and Arimura 2004).

Attributes are numbered by falling frequency. The child for attribute j may add only *live*
attributes, those below j; if its closure gains any other, it is not canonical and is skipped.
Children are visited in rising order, so every concept comes after all concepts above it.

Rows are sorted once. A child keeps the rows that hold j and merges neighbours that agree on its
live attributes, by intersecting them and adding their weights. The order survives, so no node
sorts or hashes. Rows are lists in `sparse` until few enough attributes are left for `dense`.
"""
