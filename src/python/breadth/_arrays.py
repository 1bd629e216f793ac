"""NumPy arrays on their way to the library: cells, ends, and room for distances."""

from __future__ import annotations

import numbers
import struct
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from breadth import _core

CELL = struct.Struct("=QQ")
DISTANCE_TYPES = (np.dtype(np.int16), np.dtype(np.int32), np.dtype(np.int64))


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


def pack_grid(cells: NDArray[Any], call: _core.Call) -> _core.HeldGrid:
    if cells.ndim != 2:
        raise ValueError(f"a grid needs rows and columns, not an array of shape {cells.shape}")
    kind = cells.dtype.kind
    if kind not in "biuf" and not (
        kind == "O" and all(isinstance(cell, numbers.Real | np.bool_) for cell in cells.flat)
    ):
        raise ValueError(f"cells must be numbers, not {cells.dtype}: compare first, as in a == '.'")
    packable = cells != 0 if kind == "O" or cells.itemsize > 8 else cells
    # Only the sign is set in a float's negative zero, whatever its size and byte order.
    sign = np.array(-0.0, packable.dtype).tobytes() if packable.dtype.kind == "f" else b""
    held = _core.grid_from_array(packable, int.from_bytes(sign, "little"), call)
    if not _is_mask(cells):
        raise ValueError(
            "a mask holds only zero and one positive value: compare first, as in a != 0, "
            "or see Grid.from_costs"
        )
    return held


def pack_cells(cells: NDArray[Any], shape: tuple[int, int], role: str) -> bytes:
    """Check one cell or an array of them, and copy it where no other thread can change it."""
    if cells.shape in ((0,), (0, 2)):
        return b""
    whole = cells.dtype.kind in "iu" or (
        cells.dtype.kind == "O" and all(isinstance(item, numbers.Integral) for item in cells.flat)
    )
    if not whole or cells.ndim not in (1, 2) or cells.shape[-1] != 2:
        raise ValueError(
            f"a {role} is a (row, col) pair of integers, and several have the shape (n, 2); "
            f"this is {cells.dtype} of shape {cells.shape}"
        )
    cells = cells.reshape(-1, 2)
    outside = (cells < 0) | (cells >= shape)
    if outside.any():
        row, col = cells[outside.any(axis=1)][0]
        raise ValueError(f"the {role} ({row}, {col}) is outside the grid, of shape {shape}")
    return cells.astype(np.int64, copy=False).tobytes()


def unpack_cells(packed: bytes | bytearray | None) -> NDArray[np.int64]:
    return np.frombuffer(packed or b"", np.int64).reshape(-1, 2)


def _overlaps_itself(array: NDArray[Any]) -> bool:
    extent = array.itemsize
    for stride, length in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if length > 1 and stride < extent:
            return array.size > 0
        extent += stride * (length - 1)
    return False


def checked_out(
    out: NDArray[Any] | None, dtype: DTypeLike | None, shape: tuple[int, ...]
) -> NDArray[Any]:
    """The array that distances will be returned in."""
    if out is not None and not isinstance(out, np.ndarray):
        raise ValueError(f"out must be a NumPy array, not {type(out).__name__}")
    if dtype is not None:
        dtype = np.dtype(dtype)
    elif out is not None:
        dtype = out.dtype
    else:
        return np.empty(shape, np.int32 if shape[-2] * shape[-1] <= 2**31 else np.int64)
    if dtype not in DISTANCE_TYPES:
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
    flags = out.flags
    return out if flags.c_contiguous and flags.aligned else np.empty(out.shape, out.dtype)
