"""Writing a file all at once or not at all."""

import gzip
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from conlat.errors import ConlatError
from conlat.formats.source import PathLike, local_path, path_text


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Open a binary file that replaces `path` only if the block ends well.

    A name that ends in ``.gz`` is packed, and "-" is standard output.
    """
    name = "standard output" if path == "-" else path_text(path)
    try:
        if path == "-":
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
            return
        with _replacing(local_path(path)) as file:
            if name.lower().endswith(".gz"):
                with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ConlatError(f"cannot write {name}: {error.strerror or error}") from None
    except UnicodeEncodeError as error:
        raise ConlatError(
            f"cannot write {name}: {error.object[error.start]!r} in a name is not text"
        ) from None


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    if path.exists():
        path.open("ab").close()  # a rename alone would replace a read-only file
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
