"""LLVM code for processors that hold a vector as two halves, as with AVX2.

They have no registers for masks and no instruction that packs lanes. Left alone, LLVM squeezes and
widens a mask at every step, and packs lane by lane.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

_I32, _I64 = ir.IntType(32), ir.IntType(64)


@cache
def are_used() -> bool:
    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
    return "+avx2" in features and "+avx512f" not in features


def _lanes(builder: Any, left: Any, right: Any, places: range) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(_I32, len(places))(list(places)))


def _split(builder: Any, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    return [_lanes(builder, vector, vector, range(first, first + half)) for first in (0, half)]


def widened(builder: Any, flags: Any, kind: Any) -> Any:
    """Turn a comparison into lanes of all ones or all zeros, which LLVM cannot see through."""
    low, high = (
        builder.asm(ir.FunctionType(half.type, [half.type]), "", "=x,0", [half], False)
        for half in _split(builder, builder.sext(flags, kind))
    )
    for half in (low, high):
        half.attributes.add("readnone")
        half.attributes.add("nounwind")
    return _lanes(builder, low, high, range(kind.count))


def blend(builder: Any, mask: Any, yes: Any, no: Any) -> Any:
    return builder.or_(builder.and_(mask, yes), builder.and_(builder.not_(mask), no))


def sign_bits(builder: Any, mask: Any) -> Any:
    count = mask.type.count // 2
    signs = (builder.icmp_signed("<", half, half.type(None)) for half in _split(builder, mask))
    low, high = (builder.zext(builder.bitcast(half, ir.IntType(count)), _I64) for half in signs)
    return builder.or_(low, builder.shl(high, _I64(count)))


def packed(context: Any, builder: Any, vector: Any, bits: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each half with its chosen lanes in front, and its share of `bits`."""
    count, words = vector.type.count // 2, ir.VectorType(_I32, 8)
    is_skipped = ~np.arange(1 << count)[:, None] >> np.arange(8) * count // 8 & 1
    orders = np.argsort(is_skipped, stable=True).astype(np.uint8)
    table = context.insert_const_bytes(builder.module, orders.tobytes())
    table = builder.bitcast(table, ir.VectorType(ir.IntType(8), 8).as_pointer())
    for side, half in enumerate(_split(builder, vector)):
        own = builder.and_(builder.lshr(bits, _I64(side * count)), _I64((1 << count) - 1))
        order = builder.zext(builder.load(builder.gep(table, [own]), align=1), words)
        shuffle = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(words, [words, words]), "llvm.x86.avx2.permd"
        )
        yield builder.call(shuffle, [builder.bitcast(half, words), order]), own
