"""Teaches Numba a type for 512-bit vectors, and its operators. `simd` has the functions on it."""

import operator
from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

VECTOR_BYTES = 64
_I32 = ir.IntType(32)


class VectorType(types.Type):
    """`count` lanes of an integer type, or of booleans after a comparison."""

    def __init__(self, lane: Any, count: int) -> None:
        self.lane, self.count = lane, count
        super().__init__(f"Vector({lane}x{count})")


def vector_of(lane: Any) -> VectorType:
    return VectorType(lane, VECTOR_BYTES * 8 // lane.bitwidth)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        lane = ir.IntType(getattr(vector.lane, "bitwidth", 1))
        super().__init__(manager, vector, ir.VectorType(lane, vector.count))


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call an LLVM intrinsic that is overloaded on the type of its first argument."""
    kind = args[0].type
    suffix = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else str(kind)
    prototype = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


def spread(context: Any, builder: Any, value: Any, kind: Any, vector: VectorType) -> Any:
    if isinstance(kind, VectorType):
        return value
    empty = context.get_value_type(vector)(ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, vector.lane), _I32(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(_I32, vector.count)(None))


def compressed(context: Any, builder: Any, vector: Any, bits: Any) -> Iterator[tuple[Any, Any]]:
    """Yield a vector's parts, each with its share of `bits` and those lanes moved to its front."""
    kind = vector.type
    if "+avx512f" in context.codegen().magic_tuple()[2]:
        mask = builder.trunc(bits, ir.IntType(kind.count))
        mask = builder.bitcast(mask, ir.VectorType(ir.IntType(1), kind.count))
        yield call_llvm(builder, "experimental.vector.compress", kind, vector, mask, kind(None)), bits
        return
    # Elsewhere LLVM would go lane by lane. A half is one shuffle, by an order from a table.
    half, eight = kind.count // 2, ir.VectorType(_I32, 8)
    orders = np.argsort(~np.arange(1 << half)[:, None] >> np.arange(8) * half // 8 & 1, stable=True)
    table = context.insert_const_bytes(builder.module, orders.astype(np.uint8).tobytes())
    table = builder.bitcast(table, ir.VectorType(ir.IntType(8), 8).as_pointer())
    words = builder.bitcast(vector, ir.VectorType(_I32, 16))
    for side in (0, 1):
        part = builder.shuffle_vector(words, words, eight(list(range(8 * side, 8 * side + 8))))
        own = builder.and_(builder.lshr(bits, bits.type(side * half)), bits.type((1 << half) - 1))
        order, moved = builder.zext(builder.load(builder.gep(table, [own]), align=1), eight), part
        for place in map(_I32, range(8)):
            word = builder.extract_element(part, builder.extract_element(order, place))
            moved = builder.insert_element(moved, word, place)
        yield moved, own


def vector_among(kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, VectorType)), None)


def _define(function: Any, instruction: str, arity: int = 2) -> None:
    """Give vectors an operator: an IRBuilder method, or a comparison sign."""
    compares = not instruction[0].isalpha()

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            if (vector := vector_among(args)) is None:
                return None
            result = VectorType(types.boolean, vector.count) if compares else vector
            return signature(result, *map(types.unliteral, args))

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        vector = vector_among(sig.args)
        operands = [
            spread(context, builder, *arg, vector) for arg in zip(args, sig.args, strict=True)
        ]
        if not compares:
            return getattr(builder, instruction)(*operands)
        compare = builder.icmp_signed if vector.lane.signed else builder.icmp_unsigned
        return compare(instruction, *operands)

    lower_builtin(function, *[VectorType] * arity)(lower)
    if arity == 2:
        lower_builtin(function, VectorType, types.Integer)(lower)
        lower_builtin(function, types.Integer, VectorType)(lower)


for _name, _instruction in {
    "and": "and_",
    "or": "or_",
    "xor": "xor",
    "add": "add",
    "sub": "sub",
}.items():
    _define(getattr(operator, _instruction), _instruction)
    _define(getattr(operator, f"i{_name}"), _instruction)
for _name, _instruction in {
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
}.items():
    _define(getattr(operator, _name), _instruction)
_define(operator.invert, "not_", arity=1)
