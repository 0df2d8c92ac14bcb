"""Random queries, and their answers by filtering the brute-force lattice."""

from hypothesis import strategies as st

from tests.naive import classical as naive


def formulas(names):
    """Trees of ("and" | "or", left, right), ("not", inner) and names."""
    return st.recursive(
        st.sampled_from(names),
        lambda inner: (
            st.tuples(st.just("not"), inner)
            | st.tuples(st.sampled_from(["and", "or"]), inner, inner)
        ),
        max_leaves=6,
    )


def text(tree):
    if isinstance(tree, str):
        return tree
    return (
        f"not {text(tree[1])}"
        if tree[0] == "not"
        else f"({text(tree[1])} {tree[0]} {text(tree[2])})"
    )


def holds(tree, intent):
    if isinstance(tree, str):
        return tree in intent
    values = [holds(term, intent) for term in tree[1:]]
    return {"not": not values[0], "and": all(values), "or": any(values)}[tree[0]]


BOUNDS = {
    "min_support": st.sampled_from([1, 2, 3, 5, 0.25, 0.5]),
    "max_support": st.sampled_from([0, 1, 2, 4, 30, 0.5, 0.75]),
    "min_intent": st.sampled_from([1, 2, 3, 20]),
    "max_intent": st.sampled_from([0, 1, 2, 4, 30]),
}


@st.composite
def queries(draw, names):
    """Keyword arguments, with a tree for `where`."""
    chosen = draw(st.lists(st.sampled_from(list(BOUNDS)), max_size=2))
    query = {name: draw(BOUNDS[name]) for name in chosen}
    if names and draw(st.integers(0, 4)):
        query["where"] = draw(formulas(list(names)))
    return query


def arguments(query):
    return query | ({"where": text(query["where"])} if "where" in query else {})


def answer(context, query):
    """The (extent, intent) pairs of names that a query asks for."""
    objects, attributes = context.shape

    def size(name, default):
        value = query.get(name, default)
        return value * objects if isinstance(value, float) else value

    named = (
        (frozenset(context.objects.pick(extent)), frozenset(context.attributes.pick(intent)))
        for extent, intent in naive.concepts(context.to_numpy())
    )
    return {
        (extent, intent)
        for extent, intent in named
        if size("min_support", 0) <= len(extent) <= size("max_support", objects)
        and size("min_intent", 0) <= len(intent) <= size("max_intent", attributes)
        and ("where" not in query or holds(query["where"], intent))
    }


def pairs(found):
    return [(frozenset(concept.extent), frozenset(concept.intent)) for concept in found]


def edges(lattice):
    found = pairs(lattice)
    return [(found[lower], found[upper]) for lower, upper in lattice.covers]


def assert_lattice(lattice, expected):
    found, covers = pairs(lattice), edges(lattice)
    assert set(found) == expected
    assert len(found) == len(expected)
    assert lattice.supports.tolist() == [len(extent) for extent, _ in found]
    assert set(covers) == naive.covers(expected)
    assert len(covers) == len(set(covers))


K1 = {"u1": "acfg", "u2": "abcefg", "u3": "bef", "u4": "cdefg"}
K1 = {name: list(row) for name, row in K1.items()}
