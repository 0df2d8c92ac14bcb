"""Reading and writing files."""

import os
from pathlib import Path

from conlat.core.context import Context
from conlat.errors import InputError, unknown
from conlat.formats import burmeister, crosstable, fimi, native
from conlat.formats.source import load

_READERS = {".cxt": burmeister.read, ".csv": crosstable.read, ".dat": fimi.read}


def read(path: str | os.PathLike[str]) -> Context:
    """Read a context file; its extension tells the format."""
    file = Path(path)
    if file.suffix == ".conlat":
        return native.read(load(path))
    if file.suffix not in _READERS:
        raise unknown("extension", file.suffix, _READERS)
    try:
        data = file.read_bytes()
    except OSError as error:
        raise InputError(str(error.strerror), str(path)) from None
    return _READERS[file.suffix](data, str(path))
