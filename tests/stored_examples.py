"""One value of each kind that a ``.conlat`` file holds, ways to tamper with one, and its uses."""

import json
import struct
import zlib
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np

import conlat
from conlat.formats import native
from conlat.formats.source import NATIVE_MAGIC

EXAMPLES = Path(__file__).parents[1] / "examples"
PREFIX = struct.Struct("<8sIIQ")


@cache
def stored_values():
    animals = conlat.read(EXAMPLES / "animals.csv")
    planets = conlat.fuzzy.read(EXAMPLES / "planets.csv")
    shopping = conlat.triadic.read(EXAMPLES / "shopping.csv")
    decision = conlat.read(EXAMPLES / "decision.csv")
    lattice = conlat.lattice(animals)
    exploration = conlat.Exploration(animals)
    exploration.accept()
    return {
        "context": animals,
        "scaled context": conlat.scale({"age": [1, 2, 3], "eyes": ["blue", "grey", None]}),
        "concepts": conlat.concepts(animals),
        "concepts by extent": conlat.concepts(animals.T, min_support=1, where="duck | fox"),
        "lattice": lattice,
        "three-way": conlat.lattice(animals, kind="aep"),
        "modal": conlat.concepts(animals, kind="object"),
        "measured": conlat.stability(lattice),
        "structure": conlat.structure(lattice),
        "law": conlat.is_modular(lattice),
        "aoc": conlat.aoc_poset(animals),
        "factors": conlat.factorize(animals),
        "implications": conlat.implications(animals),
        "generators": conlat.minimal_generators(animals),
        "associations": conlat.association_rules(animals, min_confidence=0.5),
        "exploration": exploration,
        "decision rules": conlat.decision_rules(decision, ["g", "h", "k"], kind="aep"),
        "reducts": conlat.reducts(decision, ["g", "h", "k"]),
        "fuzzy context": planets,
        "fuzzy concepts": conlat.fuzzy.concepts(planets),
        "fuzzy lattice": conlat.fuzzy.lattice(planets),
        "fuzzy implications": conlat.fuzzy.implications(planets),
        "fuzzy generators": conlat.fuzzy.minimal_generators(planets),
        "triadic context": shopping,
        "triadic concepts": conlat.triadic.concepts(shopping),
    }


def stored_bytes(value):
    file = BytesIO()
    native.write(value, file)
    return file.getvalue()


def unsealed(data):
    """Return the tree and the arrays of a file."""
    start = PREFIX.size + PREFIX.unpack_from(data)[-1]
    index = json.loads(data[PREFIX.size : start])
    arrays = [
        np.ndarray(entry["shape"], entry["dtype"], data, start + entry["offset"]).copy()
        for entry in index["arrays"]
    ]
    return index["root"], arrays


def sealed(root, arrays):
    """Return a file whose checksums are right, whatever it holds."""
    entries, body = [], b""
    for array in arrays:
        octets = array.tobytes()
        entry = {"dtype": array.dtype.str, "shape": array.shape, "crc32": zlib.crc32(octets)}
        entries.append({**entry, "offset": len(body)})
        body += octets + bytes(-len(octets) % 64)
    index = json.dumps({"root": root, "arrays": entries, "size": len(body)}).encode()
    index += b" " * (-(PREFIX.size + len(index)) % 64)
    return PREFIX.pack(NATIVE_MAGIC, 1, zlib.crc32(index), len(index)) + index + body


def slots(node):
    """Yield each place in a tree, as (container, key)."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in list(keys):
        yield node, key
        yield from slots(node[key])


def _with_last(array, value):
    changed = array.copy()
    changed.reshape(-1)[-1:] = np.array(value).astype(array.dtype)
    return changed


ARRAY_FAULTS = [
    lambda array: array[:-1],
    lambda array: array[:0],
    lambda array: array[..., :-1],
    lambda array: array[::-1],
    lambda array: array[None],
    lambda array: array.reshape(-1),
    lambda array: np.concatenate([array, array]),
    lambda array: array.astype(float),
    lambda array: array.astype(np.uint8),
    np.zeros_like,
    lambda array: _with_last(array, -1),
    lambda array: _with_last(array, 100),
    lambda array: _with_last(array, 0),
]
NODE_FAULTS = [
    lambda node: None,
    lambda node: -1,
    lambda node: 1000,
    lambda node: "x",
    lambda node: node[:-1] if isinstance(node, list) else [],
    lambda node: (not node) if isinstance(node, bool) else node + 1 if type(node) is int else 0.5,
    lambda node: node - 1 if type(node) is int else True,
]


def _order(value):
    first, last = value[0], value[len(value) - 1]
    return value.meet(first, last), value.join(first, last), value.upper_covers(last)


def use(value, folder):
    """Do with a value what users do. Only a `ConlatError` is passed over."""
    uses = [repr, lambda value: conlat.write(value, folder / "used.json", workers=1)]
    if isinstance(value, conlat.Context):
        uses += [conlat.lattice, conlat.reduce]
    if isinstance(value, conlat.fuzzy.Context):
        uses += [conlat.fuzzy.count]
    if isinstance(value, conlat.triadic.Context):
        uses += [conlat.triadic.count]
    if isinstance(value, conlat.Concepts):
        uses += [lambda value: [repr(concept) for concept in value[:3]]]
    if isinstance(value, conlat.Lattice) and len(value):
        uses += [_order, conlat.structure, conlat.stability]
        uses += [lambda value: conlat.add_objects(value, {"new": []})]
    if isinstance(value, conlat.Implications):
        uses += [lambda value: value.closure([])]
    for each in uses:
        with suppress(conlat.ConlatError):
            each(value)
