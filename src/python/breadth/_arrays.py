"""NumPy arrays on their way to the library: cells, ends, and room for distances."""

from __future__ import annotations

import math
import numbers
import struct
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from breadth import _core

CELL = struct.Struct("=QQ")
DISTANCE_TYPES = (np.dtype(np.int16), np.dtype(np.int32), np.dtype(np.int64))
COST_TYPES = (np.dtype(np.float32), np.dtype(np.float64))

# Each side's axis, counted from the last, and whether it is at that axis's end.
SIDES = {
    "front": (-3, False),
    "back": (-3, True),
    "top": (-2, False),
    "bottom": (-2, True),
    "left": (-1, False),
    "right": (-1, True),
}


def as_array(items: object) -> NDArray[Any]:
    """Like numpy.asarray, but a set or an iterator gives its items, and a masked item is 0."""
    if isinstance(items, Set | Iterator):
        items = list(items)
    elif type(items) is not np.ndarray and isinstance(items, np.ma.MaskedArray):
        items = items.filled(0)
    return np.asarray(items)


def _is_mask(cells: NDArray[Any]) -> bool:
    """Whether it holds only zero and one positive finite value. It is compared a part at a time."""
    if cells.dtype == bool or not cells.size:
        return True
    top = cells.max()
    rows = max(1, (1 << 20) * len(cells) // cells.size)
    parts = (cells[first : first + rows] for first in range(0, len(cells), rows))
    return bool(0 <= top < np.inf) and all(((part == top) | (part == 0)).all() for part in parts)


def _check_cells(cells: NDArray[Any]) -> None:
    if cells.ndim not in (2, 3):
        raise ValueError(
            "a grid needs rows and columns, and perhaps layers, "
            f"not an array of shape {cells.shape}"
        )
    kind = cells.dtype.kind
    if kind not in "biuf" and not (
        kind == "O" and all(isinstance(cell, numbers.Real | np.bool_) for cell in cells.flat)
    ):
        raise ValueError(f"cells must be numbers, not {cells.dtype}: compare first, as in a == '.'")


def pack_costs(costs: object, rule: _core.CostRule, call: _core.Call) -> _core.GridHandle:
    """A masked cost is a wall."""
    values = np.asanyarray(costs)
    _check_cells(values)
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(values.mask, np.inf, values.data)
    if values.dtype.kind in "bO" or values.itemsize > 8:
        values = values.astype(np.float64)
    native = values.astype(values.dtype.newbyteorder("="), copy=False)
    return _core.grid_from_array(native, rule, "uif".index(values.dtype.kind), call)


def pack_grid(cells: NDArray[Any], call: _core.Call) -> _core.GridHandle:
    _check_cells(cells)
    packable = cells != 0 if cells.dtype.kind == "O" or cells.itemsize > 8 else cells
    # Only the sign is set in a float's negative zero, whatever its size and byte order.
    sign = np.array(-0.0, packable.dtype).tobytes() if packable.dtype.kind == "f" else b""
    held = _core.grid_from_array(packable, None, int.from_bytes(sign, "little"), call)
    if not _is_mask(cells):
        raise ValueError(
            "a mask holds only zero and one positive value: compare first, as in a != 0, "
            "or see Grid.from_costs"
        )
    return held


def pack_cells(cells: NDArray[Any], shape: _core.Shape, role: str) -> bytes:
    """Check one cell or an array of them, and copy it where no other thread can change it."""
    axes = len(shape)
    if cells.shape in ((0,), (0, axes)):
        return b""
    whole = cells.dtype.kind in "iu" or (
        cells.dtype.kind == "O" and all(isinstance(item, numbers.Integral) for item in cells.flat)
    )
    if not whole or cells.ndim not in (1, 2) or cells.shape[-1] != axes:
        form = "(row, col) pair" if axes == 2 else "(layer, row, col) triple"
        raise ValueError(
            f"a {role} is a {form} of integers, and several have the shape (n, {axes}); "
            f"this is {cells.dtype} of shape {cells.shape}"
        )
    cells = cells.reshape(-1, axes)
    outside = (cells < 0) | (cells >= shape)
    if outside.any():
        cell = tuple(cells[outside.any(axis=1)][0].tolist())
        raise ValueError(f"the {role} {cell} is outside the grid, of shape {shape}")
    cells = cells.astype(np.int64, copy=False)
    if axes == 3:  # the library counts a volume's rows on through its layers
        cells = np.stack([cells[:, 0] * shape[1] + cells[:, 1], cells[:, 2]], axis=1)
    return cells.tobytes()


def unpack_cells(packed: bytes | bytearray | None, shape: _core.Shape) -> NDArray[np.int64]:
    cells = np.frombuffer(packed or b"", np.int64).reshape(-1, 2)
    if len(shape) == 2:
        return cells
    return np.stack([*np.divmod(cells[:, 0], shape[1]), cells[:, 1]], axis=1)


def pack_side(name: str, shape: _core.Shape, role: str) -> bytes:
    """The first and last cells of a side, or of each side of the border."""
    sides = {side: place for side, place in SIDES.items() if -place[0] <= len(shape)}
    if name != "border" and name not in sides:
        raise ValueError(f"a {role} by name is one of {[*sides, 'border']}, not {name!r}")
    corners = []
    for axis, at_end in sides.values() if name == "border" else [sides[name]]:
        first, last = [0] * len(shape), [side - 1 for side in shape]
        first[axis] = last[axis] = last[axis] if at_end else 0
        corners += [first, last]
    return pack_cells(np.array(corners), shape, role)


def _overlaps_itself(array: NDArray[Any]) -> bool:
    extent = array.itemsize
    for stride, length in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if length > 1 and stride < extent:
            return array.size > 0
        extent += stride * (length - 1)
    return False


def usual_type(shape: _core.Shape, weighted: bool) -> type:
    return np.float64 if weighted else np.int32 if math.prod(shape) <= 2**31 else np.int64


def checked_out(
    out: NDArray[Any] | None, dtype: DTypeLike | None, shape: tuple[int, ...], usual: type
) -> NDArray[Any]:
    """The array that distances will be returned in."""
    if out is not None and not isinstance(out, np.ndarray):
        raise ValueError(f"out must be a NumPy array, not {type(out).__name__}")
    if dtype is not None:
        dtype = np.dtype(dtype)
    elif out is not None:
        dtype = out.dtype
    else:
        return np.empty(shape, usual)
    if usual is np.float64 and dtype not in COST_TYPES:
        raise ValueError(f"lengths and costs are float32 or float64, not {dtype}")
    if usual is not np.float64 and dtype not in DISTANCE_TYPES:
        raise ValueError(f"distances are int16, int32 or int64, not {dtype}")
    if out is None:
        return np.empty(shape, dtype)
    if out.shape != shape or out.dtype != dtype:
        raise ValueError(f"out must be {dtype} of shape {shape}, not {out.dtype} of {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if not out.flags.c_contiguous and _overlaps_itself(out):
        raise ValueError("the items of out overlap in memory")
    return out


def room_for(out: NDArray[Any]) -> NDArray[Any]:
    """The array itself if the library can fill it, and otherwise one to copy to it afterwards."""
    if out.dtype == np.float32:
        return np.empty(out.shape, np.float64)
    flags = out.flags
    return out if flags.c_contiguous and flags.aligned else np.empty(out.shape, out.dtype)


def copy_back(room: NDArray[Any], out: NDArray[Any]) -> NDArray[Any]:
    if room is not out:
        try:
            with np.errstate(over="raise"):
                out[...] = room
        except FloatingPointError:
            raise ValueError("a cost is too great for float32 (see dtype)") from None
    return out
