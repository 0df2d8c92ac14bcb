"""Fuzzes one family of parsers, and keeps an input for each distinct failure.

    pip install atheris
    python -m fuzz tables /tmp/fuzz-tables --seconds 600

Anything but a `ConlatError` is a failure. A second run on the same folder goes on from the first.
"""

import argparse
import logging
import os
import shutil
import sys
import threading
import time
import traceback
import warnings
from pathlib import Path

import atheris

# Processor time, so that a busy machine changes nothing. It leaves room to compile a kernel.
HANG_SECONDS = 30


class Session:
    def __init__(self, target, folder, seconds):
        self.target, self.folder, self.seconds = target, folder, seconds
        self.input, self.runs, self.is_over = b"", 0, False
        self.started = self.input_started = time.process_time()

    def try_input(self, data):
        from conlat import ConlatError

        self.input, self.input_started = data, time.process_time()
        self.runs += 1
        try:
            self.target.run(data)
        except ConlatError:
            pass
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "/conlat/" in frame.filename] or frames
            place = f"{Path(ours[-1].filename).stem}-{ours[-1].lineno}"
            self.keep(f"{type(error).__name__}-{place}", traceback.format_exc())

    def keep(self, name, report):
        if not self.is_over and not (path := self.folder / "failures" / name).exists():
            path.write_bytes(self.input)
            path.with_suffix(".txt").write_text(report, errors="backslashreplace")

    def watch(self):
        """End the process when its time is up, or when one input takes too long."""
        from fuzz.targets import SCRATCH

        while (now := time.process_time()) < self.started + self.seconds:
            (self.folder / f"spent-{os.getpid()}").write_text(
                f"{now - self.started:.0f} s, {self.runs} inputs\n"
            )
            if now > self.input_started + HANG_SECONDS:
                stack = traceback.format_stack(sys._current_frames()[threading.main_thread().ident])
                self.keep(f"hang-{os.getpid()}", "".join(stack))
                break
            time.sleep(1)
        self.is_over = True
        shutil.rmtree(SCRATCH, ignore_errors=True)
        os._exit(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["tables", "contexts", "theories", "text", "stored"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time")
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    logging.disable()
    warnings.simplefilter("error", RuntimeWarning)
    corpus = options.folder / "corpus"
    for folder in (corpus, options.folder / "failures"):
        folder.mkdir(parents=True, exist_ok=True)

    # Modules load on first use, so the hook stays. Numba cannot compile instrumented code.
    source = Path(__file__).parents[1] / "src"
    kernels = [
        ".".join(path.relative_to(source).with_suffix("").parts)
        for path in source.glob("conlat/kernels/**/*.py")
    ]
    with atheris.instrument_imports(include=["conlat"], exclude=["conlat.kernels", *kernels]):
        from fuzz.targets import TARGETS

        session = Session(TARGETS[options.target](), options.folder, options.seconds)
        for number, seed in enumerate(session.target.seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
            session.try_input(seed)
        session.started = time.process_time()
        threading.Thread(target=session.watch, daemon=True).start()
        flags = [
            *(f"-{wall_limit}=1000000" for wall_limit in ("timeout", "report_slow_units")),
            "-rss_limit_mb=4096",
            f"-artifact_prefix={options.folder}/failures/",
        ]
        atheris.Setup([sys.argv[0], str(corpus), *flags], session.try_input)
        atheris.Fuzz()


main()
