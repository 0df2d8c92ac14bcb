"""The job that writes another job's results as Parquet parts, on whichever worker makes them."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.errors import ConlatError
from conlat.formats.export import Export
from conlat.formats.frames import Arrow, write_tables
from conlat.runtime.bundles import Bundled
from conlat.runtime.job import Chunk, Step
from conlat.runtime.journal import sync


class PartWriter(Bundled):
    """Each step writes a draft under a name of its own, and its chunk is that name.

    So a step that runs twice, because its worker seemed dead, cannot damage the other's file.
    """

    inner: Enumeration
    hurried, shortest = 0.1, 0.5
    most_bytes = 1 << 28

    def __init__(self, inner: Enumeration, drafts: Path, *, extents: bool) -> None:
        super().__init__(inner)
        self._drafts, self._extents = drafts, extents

    def draft(self, chunk: Chunk) -> Path:
        return self._drafts / chunk[0].tobytes().hex()

    def maker(self) -> Arrow:
        return Arrow(
            Export(self.inner.wrap(()), extents=self._extents), "Writing Parquet", coded=True
        )

    def deliver(self, steps: Iterator[Step], keep: bool) -> Chunk:
        if not self._drafts.is_dir():
            raise ConlatError(
                f"a worker cannot see {self._drafts.parent}; write to a folder that every worker "
                "shares with this machine, at the same path"
            )
        name, maker = (np.frombuffer(os.urandom(12), np.uint8),), self.maker()
        try:
            with self.draft(name).open("xb") as file:
                write_tables(file, maker.empty.schema, self._tables(steps, maker))
            sync(self.draft(name))
        except OSError as error:
            raise not_written(self._drafts.parent, error) from None
        return name

    def _tables(self, steps: Iterator[Step], maker: Arrow) -> Iterator[Any]:
        for step in steps:
            if step.found:
                records = Export(self.inner.wrap(step.chunk), extents=self._extents)
                for batch in records.batches(progress=False):
                    if self.is_cancelled:
                        raise InterruptedError
                    yield maker.table(batch)


def not_written(folder: Path, error: OSError) -> ConlatError:
    return ConlatError(
        f"cannot write in {folder}: {error.strerror or error}. What is done is kept; "
        "mend that, and run the same command again to go on"
    )
