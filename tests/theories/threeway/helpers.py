import conlat


def context_of(rows, attributes):
    return conlat.Context({name: list(row) for name, row in rows.items()}, attributes=attributes)


K1 = context_of({"u1": "acfg", "u2": "abcefg", "u3": "bef", "u4": "cdefg"}, "abcdefg")
DECISION = context_of({"x1": "bcdeh", "x2": "cdh", "x3": "afgk", "x4": "cdfhk"}, "abcdefghk")


def plain(records):
    """Each record's two sides, as the brute force writes them."""
    sides = []
    for field in records.set_fields:
        parts = [part for part in records.parts if part.field == field]
        sets = [map(frozenset, records.members(part, slice(None)).sets) for part in parts]
        sides.append(zip(*sets, strict=True))
    return list(zip(*sides, strict=True))
