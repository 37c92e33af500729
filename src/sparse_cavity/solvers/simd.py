"""Explicit vectors of 64 bytes for compiled loops, and the padded arrays that they run over.

The compiler vectorises long loops well. On rows of a hundred entries it spends most of its time in
their scalar ends. These loops have none, because rows are padded with zeros to whole vectors. LLVM
splits each vector into as many registers as the processor needs. No index is checked.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.compiler import FAST_MATH, borrowing, inlined

_BYTES = 64
DOUBLES, SINGLES = _BYTES // 8, _BYTES // 4
"""The entries in one vector of float64, and in one of float32."""
ROWS = 4
"""The rows that `dot_rows` and `add_rows` take at once."""


class Vector(types.Type):
    """The Numba type of one vector of floats. It has +, − and ×, entry by entry."""

    def __init__(self, dtype: Any) -> None:
        self.dtype, self.count = dtype, 8 * _BYTES // dtype.bitwidth
        super().__init__(name=f"Vector({dtype})")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        entry = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(entry, kind.count))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A pointer to the vector that starts at array[index], which are the first two arguments."""
    (kind, index_kind), (array, index) = signature.args[:2], arguments[:2]
    pairs = [(index, index_kind)]
    if kind.ndim > 1:
        pairs = list(zip(cgutils.unpack_tuple(builder, index), index_kind, strict=True))
    indices = [context.cast(builder, *pair, types.intp) for pair in pairs]
    array = context.make_array(kind)(context, builder, array)
    entry = cgutils.get_item_pointer(context, builder, kind, array, indices)
    return builder.bitcast(entry, context.get_value_type(Vector(kind.dtype)).as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The vector that starts at array[index], in a C-ordered array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return Vector(array.dtype)(array, index), generate


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write `vector` from array[index] on."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, index, vector), generate


@intrinsic
def repeat(_: Any, number: Any) -> Any:
    """The vector with `number` in every entry."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, index = context.get_value_type(signature.return_type), ir.IntType(32)
        first = builder.insert_element(kind(None), arguments[0], index(0))
        return builder.shuffle_vector(first, first, ir.VectorType(index, kind.count)(None))

    return Vector(number)(number), generate


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the entries."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        entry = context.get_value_type(vector.dtype)
        name = f"llvm.vector.reduce.fadd.v{vector.count}f{vector.dtype.bitwidth}"
        kind = ir.FunctionType(entry, [entry, arguments[0].type])
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [entry(0), arguments[0]], fastmath=FAST_MATH)

    return vector.dtype(vector), generate


@intrinsic
def reciprocal(_: Any, number: Any) -> Any:
    """1/number, which the compiler may not merge into a later product as a slow division."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fdiv(arguments[0].type(1), arguments[0], flags=("nsz",))

    return number(number), generate


@intrinsic
def _step(_: Any, array: Any) -> Any:
    """The entries in one vector of `array`, as a constant."""
    count = Vector(array.dtype).count
    return types.intp(array), lambda context, *_: context.get_constant(types.intp, count)


def _define(instruction: str, *operators: Any) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=FAST_MATH)

        return left(left, right), generate

    def choose(left: Any, right: Any) -> Any:
        def on_vectors(left: Any, right: Any) -> Any:
            return apply(left, right)

        return on_vectors if isinstance(left, Vector) and left == right else None

    for each in operators:
        overload(each, jit_options={"forceinline": True})(choose)


_define("fadd", operator.add, operator.iadd)
_define("fsub", operator.sub, operator.isub)
_define("fmul", operator.mul)


@borrowing
def padded(count: int, multiple: int) -> int:
    """`count`, rounded up to a multiple."""
    return count + -count % multiple


@borrowing
def rows_by_vectors(matrix: Array) -> int:
    """How many rows of an unpadded float64 matrix, in whole fours, can be read by vectors.

    The last vector of such a row runs on into the next rows, and stays within the matrix.
    """
    rows, size = matrix.shape
    count = max(rows - (padded(size, DOUBLES) - 1) // size, 0)
    return count - count % ROWS


@inlined
def aligned(rows: int, size: int, dtype: Any) -> Array:
    """An uninitialised matrix that starts on a cache line, so that no vector straddles two."""
    buffer = np.empty(rows * size + SINGLES, dtype)
    start = (-np.int64(buffer.ctypes.data) % _BYTES) // buffer.itemsize
    return buffer[start : start + rows * size].reshape(rows, size)


@borrowing
def dot_rows(
    matrix: Array, i: int, x: Array, start: int, stop: int
) -> tuple[float, float, float, float]:
    """matrix[i : i + 4] @ x, over the vectors from column `start` that cover those up to `stop`."""
    a = b = c = d = repeat(x.dtype.type(0))
    for j in range(start, stop, _step(x)):
        part = load(x, j)
        a += load(matrix, (i, j)) * part
        b += load(matrix, (i + 1, j)) * part
        c += load(matrix, (i + 2, j)) * part
        d += load(matrix, (i + 3, j)) * part
    return total(a), total(b), total(c), total(d)


@borrowing
def add_rows(
    matrix: Array,
    rows: tuple[Any, ...],
    factors: tuple[float, ...],
    out: Array,
    start: int,
    stop: int,
) -> None:
    """out += factors @ matrix[rows], for four rows, over the same vectors as `dot_rows`."""
    a, b, c, d = repeat(factors[0]), repeat(factors[1]), repeat(factors[2]), repeat(factors[3])
    for j in range(start, stop, _step(out)):
        part = load(out, j) + a * load(matrix, (rows[0], j)) + b * load(matrix, (rows[1], j))
        store(out, j, part + c * load(matrix, (rows[2], j)) + d * load(matrix, (rows[3], j)))
