"""The named inputs that rows use, generated from a seed at any scale."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import conlat
from conlat.core.sets import Lists

# Each is an expression over the others. n(x) is x at scale 1; root(x) grows as its square root.
RECIPES = {
    "array": "rng.random((n(5_000), 100)) < 0.1",
    "table": "named(array)",
    "sheet": "named(rng.random((n(300), 30)) < 0.2)",
    "frame": "pd.DataFrame(array)",
    "matrix": "table.to_scipy()",
    "mapping": "table.to_dict()",
    "dense": "named(rng.random((n(200), 30)) < 0.25)",
    "modest": "named(rng.random((n(40), 20)) < 0.25)",
    "narrow": "named(rng.random((n(200), 10)) < 0.4)",
    "slim": "named(rng.random((n(3), 8)) < 0.3)",
    "wide": "dense.T",
    "sparse": "baskets(n(3_000), n(1_000), 5)",
    "chain": "conlat.Context(np.tri(root(600), dtype=bool))",
    "nominal": "baskets(n(3_000), n(30_000), 1)",
    "found": "conlat.concepts(dense)",
    "lat": "conlat.lattice(dense)",
    "mid": "conlat.lattice(modest)",
    "sparse_lat": "conlat.lattice(sparse)",
    "chain_lat": "conlat.lattice(chain)",
    "aep": "conlat.lattice(narrow, kind='aep')",
    "modal": "conlat.lattice(narrow.complement(), kind='property')",
    "lesson": "named(rng.random((root(12), root(6))) < 0.33)",
    "tiny": "conlat.lattice(lesson)",
    "picture": "conlat.draw(tiny)",
    "grown": "conlat.add_objects(lat, {'new': ['m1', 'm2', 'm3']})",
    "newcomer": "conlat.Context({'new': ['m1', 'm2', 'm3']}, attributes=dense.attributes)",
    "picks": "rng.integers(len(lat), size=200).tolist()",
    "sparse_picks": "rng.integers(len(sparse_lat), size=200).tolist()",
    "basis": "conlat.implications(modest)",
    "associations": "conlat.association_rules(modest, min_support=2, min_confidence=0.5)",
    "decided": "conlat.decision_rules(modest, ['m0', 'm1'])",
    "survey": "pd.DataFrame({'age': rng.integers(18, 90, n(20_000)), "
    "'pay': rng.random(n(20_000)).round(4), 'city': rng.choice([*'北京上海广州'], n(20_000))})",
    "ratings": "pd.DataFrame(rng.integers(1, 6, (n(5_000), 10))).add_prefix('q')",
    "degrees": "rng.integers(0, 5, (n(5_000), 20)) / 4",
    "graded": "conlat.fuzzy.Context(degrees)",
    "shades": "conlat.fuzzy.Context(rng.integers(0, 5, (n(30), 7)) / 4)",
    "shades_lat": "conlat.fuzzy.lattice(shades)",
    "triples": "pd.DataFrame(rng.integers([n(2_000), 200, 50], size=(n(20_000), 3)), None, "
    "['object', 'attribute', 'condition']).astype(str).radd(['g', 'm', 'b'])",
    "relation": "conlat.triadic.Context(triples)",
    "block": "conlat.triadic.Context(rng.random((n(1_000), 20, 10)) < 0.1)",
    "cube": "conlat.triadic.Context(rng.random((n(30), 10, 10)) < 0.3)",
    "boxes": "conlat.triadic.concepts(cube)",
}


class Inputs(dict[str, Any]):
    """Makes each input when it is first named. ``table_cxt`` is the path of `table` as a .cxt."""

    def __init__(self, scale: float, seed: int, folder: Path) -> None:
        super().__init__(np=np, pd=pd, conlat=conlat, named=_named, baskets=self._baskets)
        self["n"] = lambda size: max(round(size * scale), 6)
        self["root"] = lambda size: max(round(size * scale**0.5), 4)
        self._seed, self.folder = seed, Path(tempfile.mkdtemp(dir=folder))

    @staticmethod
    def knows(name: str) -> bool:
        return name in RECIPES or name.rpartition("_")[0] in RECIPES

    def __missing__(self, name: str) -> Any:
        if not self.knows(name):
            raise KeyError(name)
        if name in RECIPES:
            for needed in filter(self.knows, compile(RECIPES[name], name, "eval").co_names):
                self[needed]
            self["rng"] = np.random.default_rng([self._seed, *name.encode()])
            self[name] = eval(RECIPES[name], self)
        else:
            stem, _, extension = name.rpartition("_")
            self[name] = _saved(self[stem], self.folder / f"{stem}.{extension}")
        return self[name]

    def _baskets(self, count: int, width: int, length: int) -> conlat.Context:
        items = self["rng"].integers(width, size=count * length)
        return _named(Lists.from_pairs(np.arange(count).repeat(length), items, count, width))


def _named(table: Any) -> conlat.Context:
    objects, attributes = conlat.Context(table).shape
    return conlat.Context(
        table, (f"g{i}" for i in range(objects)), (f"m{i}" for i in range(attributes))
    )


def _saved(value: Any, path: Path) -> Path:
    if isinstance(value, pd.DataFrame):
        value.to_csv(path, index=False)
    elif isinstance(value, conlat.triadic.Context):
        conlat.triadic.write(value, path)
    else:
        conlat.write(value, path)
    return path


def size_of(value: Any) -> int:
    """Measure an input or a result in its own unit: bytes, crosses, cells or records."""
    if isinstance(value, Path):
        return value.stat().st_size
    if isinstance(value, conlat.Lattice):
        return len(value) + len(value.covers)
    if isinstance(value, int):
        return value
    for unit in ("crosses", "size"):
        if isinstance(size := getattr(value, unit, None), int):
            return size
    if isinstance(shape := getattr(value, "shape", None), tuple):
        return int(np.prod(shape))
    return len(value) if hasattr(value, "__len__") else 1
