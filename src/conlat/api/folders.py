"""Writing a stream to a folder of Parquet parts, with a checkpoint after each."""

import hashlib
import io
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from conlat.api.sinks import Stream, announce_stop
from conlat.errors import ConlatError, InputError, optional
from conlat.formats import folder as layout
from conlat.formats import native
from conlat.formats.frames import write_tables
from conlat.formats.parts import PartWriter, not_written
from conlat.formats.source import local_path
from conlat.runtime.build import build_id
from conlat.runtime.job import Task
from conlat.runtime.journal import Journal, sync
from conlat.runtime.runner import Run

_JOURNAL, _DRAFTS = "_journal.jsonl", "_drafts"
_log = logging.getLogger("conlat")


class _Resumed(PartWriter):
    """Starts where a journal ends."""

    left: list[Task]

    def start(self) -> list[Task]:
        return self.left


def write_folder(stream: Any, path: str | os.PathLike[str], *, extents: bool) -> None:
    """Write all of a stream's results, going on from an earlier try if there was one."""
    if not isinstance(stream, Stream):
        raise ConlatError(
            "a folder takes a stream, from conlat.stream or `conlat concepts`; "
            "to write this, name a file such as result.parquet"
        )
    target = Path(os.path.realpath(local_path(path)))
    work = Path(f"{target}{layout.UNFINISHED}")
    job = {"query": _digest(stream, extents), "build": build_id()}
    try:
        if _is_finished(target, job):
            return
        with _locked(work):
            if _fill(work, stream, job, extents):
                _publish(work, target)
    except OSError as error:
        raise not_written(work, error) from None


def _digest(stream: Stream, extents: bool) -> str:
    """Fingerprint the input and every option that shapes the results or the tasks."""
    described = io.BytesIO()
    native.write(stream.empty, described)
    described.write(repr((stream.job.start(), stream.controls.limit, extents)).encode())
    return hashlib.sha256(described.getbuffer()).hexdigest()


def _is_finished(target: Path, job: dict[str, str]) -> bool:
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return False
    manifest = layout.read_manifest(target) if (target / layout.MANIFEST).exists() else {}
    if manifest.get("query") == job["query"]:
        _tidy(target)
        _log.info("%s is already finished.", target)
        return True
    held = "the result of other input or options" if manifest else "something else"
    raise ConlatError(f"{target} holds {held}, and is left as it is; name another folder")


@contextmanager
def _locked(work: Path) -> Iterator[None]:
    """Keep a second command out. The system frees the lock however this process ends."""
    filelock, path = optional("filelock", "Writing a folder"), work.with_name(f".{work.name}.lock")
    work.parent.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(path, blocking=False):
            yield
            if not work.exists() and os.name != "nt":
                path.unlink()
    except filelock.Timeout:
        raise ConlatError(f"another process is writing {work}; wait for it, or stop it") from None


def _open_journal(work: Path, job: dict[str, str]) -> Journal:
    work.mkdir(exist_ok=True)
    try:
        journal = Journal(work / _JOURNAL)
    except (ValueError, TypeError) as error:
        raise InputError(
            f"its checkpoint is damaged ({error}); delete the folder", str(work)
        ) from None
    if journal.job is None:
        if {file.name for file in work.iterdir()} - {_JOURNAL}:
            raise ConlatError(
                f"{work} holds something else, and is left as it is; name another folder"
            )
    elif journal.job != job:
        is_same_build = journal.job.get("build") == job["build"]
        cause = "other input or options" if is_same_build else f"conlat {journal.job.get('build')}"
        raise ConlatError(
            f"{work} was begun with {cause}; go on with that, delete the folder, or name another"
        )
    return journal


def _fill(work: Path, stream: Stream, job: dict[str, str], extents: bool) -> bool:
    """Write the parts that are missing, then the manifest. Return False after a timeout."""
    journal = _open_journal(work, job)
    writer = _Resumed(stream.job, work / _DRAFTS, extents=extents)
    if journal.job is None:
        journal.begin(job, PartWriter.start(writer))
    rows = [found for found in journal.found if found]
    for name in map(layout.part_name, range(len(rows))):
        if not (work / name).exists():
            raise InputError(f"{name} is missing; delete the folder to start again", str(work))
    if rows:
        _log.info("Going on after %s %s.", f"{sum(rows):,}", writer.noun)
    _tidy(work, keep_journal=True)
    (work / _DRAFTS).mkdir(exist_ok=True)
    (work / layout.part_name(len(rows))).unlink(missing_ok=True)  # moved in, but never recorded

    limit = stream.controls.limit
    writer.left = [] if limit is not None and sum(rows) > limit else journal.left
    run = Run(writer, stream.controls, found=sum(rows))
    for step in run:
        if step.found:
            writer.draft(step.chunk).replace(work / layout.part_name(len(rows)))
            sync(work)
            rows.append(step.found)
        journal.record(step.found, step.rest)
    if run.stopped_by == "timeout":
        announce_stop(run.stopped_by, run.found, writer.noun)
        _log.warning("They are kept in %s. Run the same command again to go on.", work)
        return False

    facts = stream.empty.facts
    if limit is not None and sum(rows) > limit:
        rows[-1] -= sum(rows) - limit
        _cut(work, len(rows) - 1, rows[-1])
        facts |= {"complete": False, "stopped_by": "limit"}
        announce_stop("limit", limit, writer.noun)
    about = {"rows": rows, "facts": facts, "query": job["query"]}
    layout.write_manifest(work, writer.maker().empty.schema, stream.empty, about)
    sync(work / layout.MANIFEST)
    return True


def _cut(work: Path, number: int, rows: int) -> None:
    """Keep only the first rows of a part."""
    part, draft = work / layout.part_name(number), work / _DRAFTS / "cut"
    with layout.pq.ParquetFile(part) as whole, draft.open("wb") as file:

        def tables() -> Iterator[Any]:
            wanted = rows
            for batch in whole.iter_batches():
                yield layout.pa.Table.from_batches([batch.slice(0, max(wanted, 0))])
                wanted -= len(batch)

        write_tables(file, whole.schema_arrow, tables())
    sync(draft)
    draft.replace(part)


def _publish(work: Path, target: Path) -> None:
    # The journal stays until the folder has its name, so that no moment loses the checkpoint.
    _tidy(work, keep_journal=True)
    if target.exists():
        target.rmdir()
    work.rename(target)
    sync(target.parent)
    _tidy(target)


def _tidy(folder: Path, *, keep_journal: bool = False) -> None:
    shutil.rmtree(folder / _DRAFTS, ignore_errors=True)
    if not keep_journal:
        (folder / _JOURNAL).unlink(missing_ok=True)
