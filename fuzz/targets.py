"""One target for each family of parsers: `seeds()` gives inputs and `run(data)` reads one.

An input's first bytes choose a file name and options, and the rest is the content.
"""

import tempfile
from contextlib import suppress
from pathlib import Path

import conlat
from conlat.formats import fimi, spans
from tests import stored_examples as stored

SCRATCH = Path(tempfile.mkdtemp(prefix="conlat-fuzz-"))
ANIMALS = conlat.read(stored.EXAMPLES / "animals.csv")
_LARGE = spans.LARGE


def _example(name):
    return (stored.EXAMPLES / name).read_bytes()


def _file(extension, content):
    path = SCRATCH / f"input.{extension}"
    path.unlink(missing_ok=True)  # it may still be mapped
    path.write_bytes(content)
    return path


def _written(value, extension, write=conlat.write, **options):
    write(value, path := SCRATCH / f"seed.{extension}", **options)
    return path.read_bytes()


def _choices(data):
    return *data[:2].ljust(2, b"\0"), data[2:]


def _pick(options, byte):
    return options[byte % len(options)]


def _reader(read, extension, **options):
    return lambda content: repr(read(_file(extension, content), **options))


class Family:
    """A target made of cases: a reader, and samples of what it reads."""

    def __init__(self, cases):
        self.cases = cases

    def seeds(self):
        for number, (_, samples) in enumerate(self.cases):
            yield from (bytes([number, flag]) + sample for sample in samples for flag in (0, 255))

    def run(self, data):
        case, flag, content = _choices(data)
        # Large files are read by kernels, which a fuzzer's short inputs would never reach.
        fimi.LARGE = spans.LARGE = 0 if flag == 255 else _LARGE
        _pick(self.cases, case)[0](content)


def tables():
    crosses = [_example("animals.csv"), "标题\n\n名;甲;乙\n一;×;\n二;是;否\n".encode()]
    values = [_example("trails.csv"), b'sep=;\nid;x;d\na;1,5;2024-01-02\nb;"2e3";NA\nc;5%;-\n']
    pairs = [b"object,attribute\nduck,flies\nowl,hunts\n"]
    rows = b"".join(b"r%d,%d,x\n" % (row, row % 2) for row in range(200))

    def long_table(content):
        return repr(conlat.read(_file("csv", b",a,b\n" + rows + content), scale="auto"))

    def scales(content):
        return conlat.scale(stored.EXAMPLES / "trails.csv", _file("toml", content))

    kinds = ["auto", "nominal", "ordinal", "interordinal", "bins"]
    return Family(
        [
            (_reader(conlat.read, "csv"), crosses + pairs),
            (_reader(conlat.read, "csv", header=False), crosses),
            (_reader(conlat.read, "csv", format="pairs"), pairs),
            (_reader(conlat.read, "xlsx"), [_written(ANIMALS, "xlsx")]),
            *[(_reader(conlat.read, "csv", scale=kind), values) for kind in kinds],
            (long_table, [b's,1.5,"y ""z"""\r\n,,\nt,-2e3,\n']),
            (scales, [_example("trails.toml")]),
        ]
    )


def contexts():
    samples = {name: _written(ANIMALS, name) for name in ("cxt", "cex", "slf", "json", "cxt.gz")}
    samples |= {"fimi": b"1 2 3\n\n2 40\n", "oal": b"duck:flies;swims\nowl:flies\n"}
    cases = [(_reader(conlat.read, name), [sample]) for name, sample in samples.items()]
    return Family([*cases, (_reader(conlat.read, "txt"), list(samples.values()))])


def theories():
    triadic, fuzzy = conlat.triadic, conlat.fuzzy
    shopping = triadic.read(stored.EXAMPLES / "shopping.csv")
    planets = fuzzy.read(stored.EXAMPLES / "planets.csv")
    tables = [_example("shopping.csv"), _written(shopping, "csv", triadic.write, as_sheet=True)]
    degrees = [_example("planets.csv"), b"object,attribute,degree\na,x,1/2\nb,y,25%\n"]
    return Family(
        [
            (_reader(triadic.read, "csv"), tables),
            (_reader(triadic.read, "csv", header=False), tables),
            (_reader(triadic.read, "json"), [_written(shopping, "json", triadic.write)]),
            (_reader(triadic.read, "data"), [_written(shopping, "data", triadic.write)]),
            (_reader(fuzzy.read, "csv"), degrees),
            (_reader(fuzzy.read, "csv", levels=5, round=True), degrees),
            (_reader(fuzzy.read, "csv", format="triples"), degrees),
            (_reader(fuzzy.read, "json"), [_written(planets, "json")]),
            (_reader(fuzzy.scale, "csv"), degrees),
        ]
    )


def text():
    def typed(use):
        return lambda content: use(content.decode(errors="surrogateescape"))

    formulas = [b"flies & !(swims | 'fur')", "not hunts or （“fur” ∧ ¬flies）".encode()]
    rules = conlat.implications(ANIMALS)
    lines = [b'# note\nflies, "a, b" -> fur\n', "{} → 甲，乙\n".encode()]
    calls = [b"trapezoidal(0, 0, 25, 45)", b"likert(1, 5, reverse=True)", b"triangular(0,.5,1)"]
    return Family(
        [
            (typed(lambda where: conlat.count(ANIMALS, where=where, workers=1)), formulas),
            (_reader(conlat.read_implications, "txt"), lines),
            (_reader(conlat.read_implications, "json"), [_written(rules, "json")]),
            (typed(lambda call: conlat.fuzzy.scale([[0.0], [1.0], [3.0]], call)), calls),
        ]
    )


class Stored:
    """An odd first byte edits a file's bytes; an even one edits its parts, and seals it again."""

    def __init__(self):
        self.files = [stored.stored_bytes(value) for value in stored.stored_values().values()]

    def seeds(self):
        yield b"\1\0" + self.files[0]
        yield from (bytes([0, number, 0, 0, 0, 0]) for number in range(len(self.files)))

    def run(self, data):
        is_raw, number, content = _choices(data)
        if not is_raw % 2:
            root, arrays = stored.unsealed(_pick(self.files, number))
            for edit in zip(*[iter(content[:12])] * 4, strict=False):
                with suppress(IndexError, ValueError, ZeroDivisionError):  # it does not apply
                    self._edit(root, arrays, *edit)
            content = stored.sealed(root, arrays)
        stored.use(conlat.read(_file("conlat", content)), SCRATCH)

    @staticmethod
    def _edit(root, arrays, kind, place, fault, value):
        if kind % 4 == 1:
            holder, key = _pick(list(stored.slots(root)), place)
            holder[key] = _pick(stored.NODE_FAULTS, fault)(holder[key])
        elif kind % 4 == 2:
            place %= len(arrays)
            arrays[place] = _pick(stored.ARRAY_FAULTS, fault)(arrays[place]).copy()
        elif kind % 4 == 3:
            array = _pick(arrays, place)
            array.flat[fault % array.size] = value


TARGETS = {
    "tables": tables,
    "contexts": contexts,
    "theories": theories,
    "text": text,
    "stored": Stored,
}
