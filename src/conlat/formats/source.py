"""From a path or standard input to bytes, their format, and their text."""

import gzip
import io
import logging
import mmap
import os
import re
import sys
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from conlat.errors import ConlatError, InputError, TooLargeError, unknown
from conlat.runtime import memory

PathLike: TypeAlias = str | os.PathLike[str]

NATIVE_MAGIC = b"\x89CONLAT\n"
FREELY_UNPACKED, MAX_PACKING = 64 << 20, 200
"""An archive may unpack to the first of these, or to the second times its own size."""

_ALIASES = {
    "ctx": "cxt", "burmeister": "cxt", "conexp": "cex", "galicia": "slf", "dat": "fimi",
    "ndjson": "jsonl", "tab": "tsv", "xlsm": "xlsx", "latex": "tex", "gv": "dot", "htm": "html",
}  # fmt: skip
_SIGNATURES = {NATIVE_MAGIC: "conlat", b"PK\3\4": "xlsx", b"PAR1": "parquet"}
_OPENINGS = {
    "cxt": r"B[ \t]*[\r\n]",
    "cex": r"<(\?xml|!DOCTYPE|ConceptualSystem)",
    "slf": r"(?i)\[lattice\]",
    "json": r"\[?\s*\{\s*\"",
}
_INPUT_FORMATS = (*_OPENINGS, *_SIGNATURES.values(), "csv", "tsv", "fimi", "oal", "pairs")
_ENCODINGS = ("utf-8", "utf-16", "utf-32", "gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")


def format_named(name: str) -> str:
    """Return the one name of a format that has several."""
    if not isinstance(name, str):
        raise ConlatError(f'format must be a name such as "csv", not {name!r}')
    plain = name.lower().lstrip(".")
    return _ALIASES.get(plain, plain)


def path_text(path: object) -> str:
    """Return a user's path as text."""
    if not isinstance(text := os.fspath(path) if isinstance(path, os.PathLike) else path, str):
        raise ConlatError(f"expected a path, not a {type(path).__name__}")
    if "\0" in text:
        raise ConlatError(f"a path cannot hold a null character: {text!r}")
    return text


def local_path(path: PathLike) -> Path:
    """Return the path that a user means, with ``~`` spelled out where it names a home."""
    return Path(os.path.expanduser(path_text(path)))


def is_folder(path: PathLike) -> bool:
    """Tell whether a path is a folder, or is spelled as one."""
    text = path_text(path)
    return text not in ("", "-") and (
        text.endswith(("/", os.sep)) or os.path.isdir(local_path(text))
    )


def format_of(path: PathLike) -> str:
    """Return the format that a file's extension names, looking past ``.gz``."""
    return format_named(Path(path_text(path).lower().removesuffix(".gz")).suffix)


def check_unpacked(size: int, packed: int, name: str) -> None:
    """Refuse an archive that unpacks to far more than real data does."""
    if size > max(FREELY_UNPACKED, MAX_PACKING * packed):
        raise TooLargeError(
            f"{name}: it unpacks to over {FREELY_UNPACKED >> 20} MB and over {MAX_PACKING} times "
            "its size. If you trust it, unpack it yourself, or save it as CSV."
        )


@dataclass(frozen=True)
class Source:
    """The content of a file."""

    name: str
    data: bytes | mmap.mmap
    """Only a ``.conlat`` file is mapped."""
    stated: str = ""
    """The format that the user asked for, if any."""
    encoding: str | None = None

    @cached_property
    def format(self) -> str:
        """The format: as stated, or by signature, by extension, or by how the text opens."""
        if self.stated:
            return self.stated
        for signature, format in _SIGNATURES.items():
            if self.data[: len(signature)] == signature:
                return format
        named = format_of(self.name)
        if named in _INPUT_FORMATS and named != "cxt":  # ConExp saves its XML as .cxt too
            return named
        if named == "xls":
            raise self.error("the old Excel format is not read; save it as .xlsx or .csv")
        opening = self.text[:65536].lstrip()
        for format, pattern in _OPENINGS.items():
            if re.match(pattern, opening):
                return format
        if named == "cxt":
            return named
        is_table = re.search(r"[,;|]", opening) or (
            re.search(r"\t", opening) and re.search(r"[^\d\s]", opening)
        )
        return "csv" if is_table else "fimi"

    @cached_property
    def text(self) -> str:
        """The content as text, in the stated encoding, in UTF-8, or else as chardet reads it."""
        try:
            return str(self.data, self.encoding or "utf-8").removeprefix("\ufeff")
        except LookupError:
            raise unknown("encoding", self.encoding, _ENCODINGS) from None
        except UnicodeError as error:
            start = getattr(error, "start", 0)
            if self.encoding:
                line = self.data[:start].count(b"\n") + 1
                cause = f"the text is not {self.encoding}; name its encoding with --encoding"
                raise self.error(cause, line) from None
        import chardet

        sample = self.data[max(start - 1024, 0) :]
        found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
        if not found:
            raise self.error("this is not text, nor any format that conlat reads")
        logging.getLogger("conlat").warning(
            "%s is not UTF-8; reading it as %s. If names look wrong, give --encoding.",
            self.name,
            found,
        )
        return Source(self.name, self.data, encoding=found).text

    @cached_property
    def utf8(self) -> bytes:
        """The text in UTF-8, ending with a line feed, for kernels."""
        data = bytes(self.data)
        data = data if self.encoding is None and data.isascii() else self.text.encode()
        return data if data.endswith(b"\n") else data + b"\n"

    def lines(self) -> list[str]:
        """Split the text at the line ends of any system, and nowhere else."""
        lines = self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return lines if lines[-1] else lines[:-1]

    def error(self, cause: str, line: int | None = None) -> InputError:
        """Return an error that names this file."""
        return InputError(cause, self.name, line)


def load(path: PathLike, *, format: str | None = None, encoding: str | None = None) -> Source:
    """Read a file, or standard input for "-", and unpack it if it is gzip."""
    name = path_text(path)
    name = "standard input" if path == "-" else name
    if not isinstance(encoding, str | None):
        raise unknown("encoding", encoding, _ENCODINGS)
    try:
        data = sys.stdin.buffer.read() if path == "-" else _read_file(name)
    except (OSError, ValueError) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), name) from None
    if data[:2] == b"\x1f\x8b":
        data = _unpack(data[:], name)
    return Source(name, data, format_named(format or ""), encoding)


def _read_file(name: str) -> bytes | mmap.mmap:
    with local_path(name).open("rb") as file:
        if file.seekable() and file.peek(len(NATIVE_MAGIC)).startswith(NATIVE_MAGIC):
            # Copy-on-write, since kernels are compiled for writable arrays.
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        _require_room(os.fstat(file.fileno()).st_size, name)
        return file.read()


def _require_room(size: int, name: str) -> None:
    memory.require(3 * size, f"Reading {name}", "Split the file, or use a larger machine.")


def _unpack(packed: bytes, name: str) -> bytes:
    pieces, size = [], 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(packed)) as file:
            while piece := file.read(16 << 20):
                pieces.append(piece)
                size += len(piece)
                check_unpacked(size, file.fileobj.tell(), name)  # type: ignore[union-attr]
                _require_room(size, name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip archive is damaged or cut short ({error})", name) from None
    return b"".join(pieces)
