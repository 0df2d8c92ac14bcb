import numpy as np

from conlat import Context


def context_of(text):
    """Read "g:ab h:c": object g has a and b."""
    rows = dict(row.split(":") for row in text.split())
    attributes = sorted(set("".join(rows.values())))
    return Context({name: list(has) for name, has in rows.items()}, attributes=attributes)


def spelled(rules):
    return ["".join(rule.premise) + ">" + "".join(rule.conclusion) for rule in rules]


def numbered(names):
    return frozenset(map(int, names))


def triples(rules):
    found = [(numbered(rule.premise), numbered(rule.conclusion), rule.support) for rule in rules]
    assert len(set(found)) == len(found)
    return set(found)


def random_table(seed, rows, columns, density):
    return np.random.default_rng(seed).random((rows, columns)) < density


K1 = context_of("1:acfg 2:abcefg 3:bef 4:cdefg")
