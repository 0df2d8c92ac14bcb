"""512-bit vectors, bit tricks and unchecked pointers for kernels.

The vectors are LLVM's portable ones: one register with AVX-512, two with AVX2, four with NEON.
They take ``& | ^ + - ~`` and comparisons, lane by lane, and a scalar operand fills every lane.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic as _intrinsic

from conlat.kernels.halves import are_used, blend, packed, sign_bits
from conlat.kernels.vectors import VECTOR_BYTES as VECTOR_BYTES
from conlat.kernels.vectors import VectorType, call_llvm, spread, vector_among, vector_of

Buffer: TypeAlias = Any
"""A one-dimensional array, or the pointer that `raw` makes of it."""
Vector: TypeAlias = Any

LANES = 8
"""The 64-bit words in a vector."""

intrinsic: Callable[[Any], Any] = _intrinsic
_I32, _I64 = ir.IntType(32), ir.IntType(64)


def aligned(length: int, dtype: Any = np.int64) -> Buffer:
    """Allocate, from Python, an uninitialised array whose vectors straddle no cache line."""
    size = length * np.dtype(dtype).itemsize
    block = np.empty(size + VECTOR_BYTES, np.uint8)
    skip = -block.ctypes.data % VECTOR_BYTES
    return block[skip : skip + size].view(dtype)


def _address(context: Any, builder: Any, kind: Any, buffer: Any, index: Any, count: int) -> Any:
    """Point at `count` elements from `index` on, checking an array's bounds if that is on."""
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, buffer)
        if numba.config.BOUNDSCHECK:
            for end in (index, builder.add(index, _I64(count - 1))):
                cgutils.do_boundscheck(context, builder, end, array.nitems)
        buffer = array.data
    return builder.gep(buffer, [index])


def _store_at(builder: Any, address: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(address, vector.type.as_pointer()), align=1)


def _unchecked(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        return types.BaseTuple.from_types([_unchecked(part) for part in kind], kind.instance_class)
    plain = isinstance(kind, types.Array) and isinstance(kind.dtype, types.Integer)
    if plain and kind.ndim == 1 and not numba.config.BOUNDSCHECK:
        return types.CPointer(kind.dtype)
    return kind


@intrinsic
def raw(_typing: Any, value: Any) -> Any:
    """Turn a contiguous integer array, or those in a named tuple, into bare pointers.

    A pointer has no length and spends nothing on negative indices. With ``NUMBA_BOUNDSCHECK=1``
    the arrays stay arrays, so that every access is checked.
    """

    def convert(context: Any, builder: Any, kind: Any, item: Any) -> Any:
        if isinstance(kind, types.BaseNamedTuple):
            parts = zip(kind, cgutils.unpack_tuple(builder, item), strict=True)
            converted = [convert(context, builder, *part) for part in parts]
            return context.make_tuple(builder, _unchecked(kind), converted)
        if _unchecked(kind) != kind:
            return context.make_array(kind)(context, builder, item).data
        return item

    return _unchecked(value)(value), lambda context, builder, _, args: convert(
        context, builder, value, args[0]
    )


@intrinsic
def load(_typing: Any, buffer: Any, _index: Any) -> Any:
    """Read the vector that starts at ``buffer[index]``."""
    vector = vector_of(buffer.dtype)

    def emit(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        address = _address(context, builder, buffer, args[0], args[1], vector.count)
        pointer = context.get_value_type(vector).as_pointer()
        return builder.load(builder.bitcast(address, pointer), align=1)

    return vector(buffer, types.int64), emit


@intrinsic
def store(_typing: Any, buffer: Any, _index: Any, vector: Any) -> Any:
    """Write a vector from ``buffer[index]`` on."""

    def emit(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        address = _address(context, builder, buffer, args[0], args[1], vector.count)
        _store_at(builder, address, args[2])

    return types.void(buffer, types.int64, vector_of(buffer.dtype)), emit


@intrinsic
def prefetch(_typing: Any, buffer: Any, _index: Any) -> Any:
    """Start bringing ``buffer[index]`` into the cache."""

    def emit(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        address = _address(context, builder, buffer, args[0], args[1], 1)
        prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        pointer = builder.bitcast(address, cgutils.voidptr_t)
        builder.call(function, [pointer, _I32(0), _I32(3), _I32(1)])

    return types.void(buffer, types.int64), emit


@intrinsic
def splat(_typing: Any, value: Any) -> Any:
    """Fill every lane with an integer; its type sets the lanes' width."""
    lane = types.unliteral(value)
    vector = vector_of(lane)
    return vector(lane), lambda context, builder, _, args: spread(
        context, builder, args[0], lane, vector
    )


@intrinsic
def where(_typing: Any, mask: Any, yes: Any, no: Any) -> Any:
    """Choose lane by lane. Either choice may be a scalar; two scalars make 64-bit lanes."""
    vector = vector_among((yes, no)) or vector_of(types.int64)

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        choices = [spread(context, builder, args[i], sig.args[i], vector) for i in (1, 2)]
        return (
            blend(builder, args[0], *choices) if are_used() else builder.select(args[0], *choices)
        )

    return vector(mask, types.unliteral(yes), types.unliteral(no)), emit


@intrinsic
def store_chosen(_typing: Any, buffer: Any, _index: Any, _vector: Any, _bits: Any) -> Any:
    """Write side by side the 32- or 64-bit lanes that `bits` choose. It spoils a whole vector."""
    vector = vector_of(buffer.dtype)

    def emit(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        address = _address(context, builder, buffer, args[0], args[1], vector.count)
        if are_used():
            for half, bits in packed(context, builder, *args[2:]):
                _store_at(builder, address, half)
                address = builder.gep(address, [call_llvm(builder, "ctpop", _I64, bits)])
            return
        kind, bits = args[2].type, builder.trunc(args[3], ir.IntType(vector.count))
        mask = builder.bitcast(bits, ir.VectorType(ir.IntType(1), vector.count))
        front = call_llvm(builder, "experimental.vector.compress", kind, args[2], mask, kind(None))
        _store_at(builder, address, front)

    return types.void(buffer, types.int64, vector, types.int64), emit


@intrinsic
def to_bits(_typing: Any, mask: Any) -> Any:
    """Pack a comparison's lanes into an integer, lane 0 lowest."""

    def emit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        if are_used():
            return sign_bits(builder, args[0])
        return builder.zext(builder.bitcast(args[0], ir.IntType(mask.count)), _I64)

    return types.int64(mask), emit


@intrinsic
def is_zero(_typing: Any, vector: Any) -> Any:
    """Tell whether no bit is set."""

    def emit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        whole = builder.bitcast(args[0], ir.IntType(8 * VECTOR_BYTES))
        return builder.icmp_unsigned("==", whole, whole.type(0))

    return types.boolean(vector), emit


@intrinsic
def lane(_typing: Any, vector: Any, _index: Any) -> Any:
    """Read one lane."""

    def emit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        return builder.extract_element(*args)

    return vector.lane(vector, types.int64), emit


@intrinsic
def lowest_bits(_typing: Any, _word: Any) -> Any:
    """Deal a word's 8 lowest set bits, one to a lane or 0, and return them with the rest."""
    result = types.Tuple((vector_of(types.int64), types.int64))

    def emit(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        word, vector = args[0], ir.VectorType(_I64, LANES)(None)
        for index in range(LANES):
            vector = builder.insert_element(vector, word, _I32(index))
            word = builder.and_(word, builder.sub(word, _I64(1)))
        return context.make_tuple(
            builder, result, [builder.and_(vector, builder.neg(vector)), word]
        )

    return result(types.int64), emit


@intrinsic
def expect_short_loops(_typing: Any) -> Any:
    """Keep LLVM from unrolling the calling kernel's loops, which slows those of a few turns."""
    return types.void(), lambda _context, builder, *_: builder.function.attributes.add("optsize")


@intrinsic
def sum_bytes(_typing: Any, vector: Any) -> Any:
    """Add up a vector of bytes without wrapping."""

    def emit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        wide = builder.zext(args[0], ir.VectorType(_I32, VECTOR_BYTES))
        return call_llvm(builder, "vector.reduce.add", _I32, wide)

    return types.int32(vector), emit


def _reduction(name: str) -> Any:
    def reduce(_typing: Any, vector: Any) -> Any:
        return vector.lane(vector), lambda _context, builder, _sig, args: call_llvm(
            builder, f"vector.reduce.{name}", args[0].type.element, args[0]
        )

    return intrinsic(reduce)


def _bit_count(name: str, *flags: Any) -> Any:
    def count(_typing: Any, value: Any) -> Any:
        kind = value if isinstance(value, VectorType) else types.int64
        return kind(kind), lambda _context, builder, _sig, args: call_llvm(
            builder, name, args[0].type, args[0], *flags
        )

    return intrinsic(count)


sum_lanes = _reduction("add")
or_lanes = _reduction("or")
min_lanes = _reduction("umin")
popcount = _bit_count("ctpop")
trailing_zeros = _bit_count("cttz", cgutils.false_bit)
leading_zeros = _bit_count("ctlz", cgutils.false_bit)
