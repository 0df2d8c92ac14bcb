"""The ``.conlat`` file, which holds any `Storable` value. docs/formats.md gives its layout."""

import json
import struct
import zlib
from importlib import import_module
from math import prod
from typing import Any, BinaryIO

import numpy as np

from conlat.core.records import Records
from conlat.core.state import STORED, State, need
from conlat.errors import ConlatError, InputError, TooLargeError
from conlat.formats.source import NATIVE_MAGIC, Source

VERSION = 1
_PREFIX = struct.Struct("<8sIIQ")
"""The signature, the version, and the checksum and the length of the index."""
_ALIGNMENT, _PIECE = 64, 32 << 20
_SCALARS = (str, int, float, bool, type(None))
_SIGNS_OF_DAMAGE = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError


def _padding(size: int) -> int:
    return -size % _ALIGNMENT


def _pieces(array: np.ndarray) -> list[memoryview]:
    """Cut an array's bytes into pieces, between which Ctrl-C is heard."""
    octets = array.reshape(-1).view(np.uint8)
    return [octets[start : start + _PIECE].data for start in range(0, len(octets), _PIECE)]


def _checksum(array: np.ndarray) -> int:
    checksum = 0
    for piece in _pieces(array):
        checksum = zlib.crc32(piece, checksum)
    return checksum


class _Encoder:
    def __init__(self) -> None:
        self.arrays: list[np.ndarray] = []
        self._tags = {home: tag for tag, home in STORED.items()}

    def encode(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, _SCALARS):
            return value
        if isinstance(value, list | tuple):
            return [item if type(item) is str else self.encode(item) for item in value]
        if isinstance(value, dict):
            return {"dict": self._state(value)}
        if isinstance(value, np.ndarray):
            if value.dtype.kind in "OUT":
                return {"strings": value.tolist()}
            self.arrays.append(np.asarray(value, value.dtype.newbyteorder("<"), order="C"))
            return {"array": len(self.arrays) - 1}
        for kind in type(value).__mro__:
            if tag := self._tags.get(f"{kind.__module__.removeprefix('conlat.')}:{kind.__name__}"):
                return {"type": tag, "state": self._state(value.to_state())}
        raise ConlatError(f"a .conlat file cannot hold a {type(value).__name__}")

    def _state(self, state: State) -> State:
        return {key: self.encode(value) for key, value in state.items()}


def write(value: Any, file: BinaryIO) -> None:
    """Store a context or a result."""
    encoder = _Encoder()
    root, entries, offset = encoder.encode(value), [], 0
    for array in encoder.arrays:
        entries.append(
            {
                "dtype": array.dtype.str,
                "shape": array.shape,
                "offset": offset,
                "crc32": _checksum(array),
            }
        )
        offset += array.nbytes + _padding(array.nbytes)
    index = json.dumps({"root": root, "arrays": entries, "size": offset}).encode()
    index += b" " * _padding(_PREFIX.size + len(index))
    file.write(_PREFIX.pack(NATIVE_MAGIC, VERSION, zlib.crc32(index), len(index)) + index)
    for array in encoder.arrays:
        file.writelines([*_pieces(array), bytes(_padding(array.nbytes))])


def read(source: Source) -> Any:
    """Open a stored value. Its arrays stay in the file, and all of them are checked."""
    data = bytearray(source.data) if isinstance(source.data, bytes) else source.data
    if data[: len(NATIVE_MAGIC)] != NATIVE_MAGIC:
        raise source.error("this is not a .conlat file; save one with -o FILE.conlat")
    try:
        need(len(data) >= _PREFIX.size, "it is cut short")
        _, version, checksum, length = _PREFIX.unpack_from(data)
        if version > VERSION:
            raise _newer(source, f"has format version {version}, past {VERSION}")
        start = _PREFIX.size + length
        need(start <= len(data), "it is cut short")
        text = data[_PREFIX.size : start]
        need(version > 0 and zlib.crc32(text) == checksum, "its index fails its checksum")
        index = json.loads(text)
        need(start + index["size"] <= len(data), "it is cut short")
        return _decode(
            index["root"], [_array(data, start, entry) for entry in index["arrays"]], source
        )
    except (ConlatError, *_SIGNS_OF_DAMAGE) as error:
        if isinstance(error, TooLargeError) or getattr(error, "source", None) == source.name:
            raise
        raise source.error(f"the file is damaged ({error}); restore it or make it again") from None


def _newer(source: Source, sign: str) -> InputError:
    return source.error(f"it {sign}, so a newer conlat wrote it; upgrade conlat")


def _array(data: Any, start: int, entry: dict[str, Any]) -> np.ndarray:
    dtype, shape, offset = np.dtype(entry["dtype"]), entry["shape"], entry["offset"]
    need(dtype.kind in "biuf" and min([offset, *shape]) >= 0, "an array is malformed")
    array = np.frombuffer(data, dtype, prod(shape), start + offset).reshape(shape)
    need(_checksum(array) == entry["crc32"], "an array fails its checksum")
    return array


def _decode(node: Any, arrays: list[np.ndarray], source: Source) -> Any:
    if isinstance(node, list):
        return [item if type(item) is str else _decode(item, arrays, source) for item in node]
    if not isinstance(node, dict):
        return node
    if "array" in node:
        return arrays[node["array"]]
    if "strings" in node:
        return np.array(node["strings"], object)
    if "dict" in node:
        return {key: _decode(item, arrays, source) for key, item in node["dict"].items()}
    if node["type"] not in STORED:
        raise _newer(source, f"holds a {node['type']!r}")
    module, name = STORED[node["type"]].split(":")
    kind = getattr(import_module(f"conlat.{module}"), name)
    value = kind.from_state(_decode({"dict": node["state"]}, arrays, source))
    _check_shown(value)
    return value


def _check_shown(value: Any) -> None:
    """Check what printing and exports rely on; `from_state` has checked what kernels do."""
    if isinstance(value, Records):
        need(isinstance(value.stopped_by, str | None), "it was stopped by something unknown")
        for name, column in value.numbers.items():
            need(isinstance(name, str) and column.shape == (len(value),), f"{name} does not fit")
        value.title()
