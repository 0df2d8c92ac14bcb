"""Teaches Numba a type for 512-bit vectors, and its operators. `simd` has the functions on it."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from conlat.kernels.halves import are_used, widened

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
        is_flags = vector.lane == types.boolean and not are_used()
        lane = ir.IntType(1 if is_flags else VECTOR_BYTES * 8 // vector.count)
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
        flags = compare(instruction, *operands)
        return widened(builder, flags, operands[0].type) if are_used() else flags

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
