"""The decorators that every kernel uses: compilation options and the on-disk cache."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, but it counts no references and compiles
# several times faster. Callers pass in every buffer.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_KERNEL_IMPORT = re.compile(rb"^from conlat\.kernels\.([\w.]+) import", re.MULTILINE)


@cache
def _source_digest(path: Path) -> str:
    """Hash a kernel module together with every kernel module that it imports."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for module in _KERNEL_IMPORT.findall(source):
        imported = Path(__file__).parent.joinpath(*module.decode().split("."))
        digest.update(_source_digest(imported.with_suffix(".py")).encode())
    return digest.hexdigest()


@cache
def _announce_compiling(detail: str = "This takes some seconds, on first use only.") -> None:
    logging.getLogger("conlat").warning("Compiling for this machine. %s", detail)


class _Cache(FunctionCache):
    """Numba's cache, which alone would keep a stale caller when a callee's file changes."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        source = _source_digest(Path(self._py_func.__code__.co_filename))
        return (*super()._index_key(sig, codegen), source, bool(numba.config.BOUNDSCHECK))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's own method first imports its whole library of implementations, which only
        # compiling needs and which would double the start-up time.
        with suppress(OSError):
            if (compiled := self._load_overload(sig, target_context)) is not None:
                return compiled
        _announce_compiling()
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk costs a compilation, not the result
            super().save_overload(sig, data)


class _NoCache(NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _announce_compiling("To do that only once, set NUMBA_CACHE_DIR to a writable folder.")


class _HelperLibrary(JITCodeLibrary):
    """Leaves a helper unoptimised: each kernel that inlines it does that anyway."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # Kernels link this copy. Nothing calls the original, so it needs no machine code.
        self._finalized = True
        self._get_module_for_linking()
        self._finalized = False
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"


class _HelperCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It releases the GIL and is cached on disk."""
    dispatcher: Any = numba.jit(**_OPTIONS)(function)
    try:
        dispatcher._cache = _Cache(function)
    except RuntimeError:  # no writable cache folder
        dispatcher._cache = _NoCache()
    return cast(Function, dispatcher)


def inline(function: Function) -> Function:
    """Compile a helper that only kernels call, into each caller."""
    options: Any = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.jit(pipeline_class=_HelperCompiler, **options)(function))
