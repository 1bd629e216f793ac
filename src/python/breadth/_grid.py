"""Grids of open cells and walls."""

from __future__ import annotations

import functools
import operator
import os
import struct
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from breadth import _arrays, _call, _core
from breadth._call import NO_LIMIT, FilePath, Limits

Cells: TypeAlias = ArrayLike | Iterable[tuple[int, int]]
End: TypeAlias = "Cells | Grid | None"

_MOVES = (False, True, "cut")  # in the order of breadth_moves


class GridOptions(Limits, total=False):
    """Keywords of a grid's searches, besides those of Limits.

    diagonal: True also steps diagonally where both cells beside the step are open, and "cut"
        whatever is beside it. A diagonal is one step.
    max_steps: look no further than this. By default there is no limit.
    """

    diagonal: bool | Literal["cut"]
    max_steps: int | None


class MazeOptions(Limits, total=False):
    """Keywords for reading a maze, besides those of Limits.

    format, encoding: by default the content decides.
    invert: swap open cells and walls.
    wall, open, start, goal: the symbols that stand for each in a text.
    threshold: in a picture, this grey (128) and lighter is open.
    ignore_marks: in a picture, strongly coloured pixels are open.
    unknown: what the unknown cells of a ROS map are, "wall" or "open".
    collapse: merge each run of identical rows, and then of columns.
    find_ends: False if you will give the ends. Nothing is then said about the file's own, and the
        margin round a picture stays open.
    """

    format: str | None
    encoding: str | None
    invert: bool
    wall: str | None
    open: str | None
    start: str | None
    goal: str | None
    threshold: int
    ignore_marks: bool
    unknown: Literal["wall", "open"]
    collapse: bool
    find_ends: bool


def _reading(path: FilePath, options: MazeOptions) -> tuple[bytes, _core.Reading, _core.Call]:
    how: dict[str, Any] = dict(options)
    limits = {name: how.pop(name) for name in Limits.__annotations__ if name in how}
    if not 0 <= how.get("threshold", 0) <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {how['threshold']}")
    if (unknown := how.get("unknown", "wall")) not in ("wall", "open"):
        raise ValueError(f"unknown must be 'wall' or 'open', not {unknown!r}")
    how["unknown"] = unknown == "open"
    return _call.file_to_read(path), how, _call.call(**limits)


@functools.lru_cache(typed=True)  # checking them takes as long as a small search
def _settings(
    diagonal: bool | str = False, max_steps: int | None = None, **limits: Any
) -> tuple[_core.GridQuery, _core.Call]:
    if diagonal not in _MOVES:
        raise ValueError(f"diagonal must be False, True or 'cut', not {diagonal!r}")
    query = _call.count("max_steps", max_steps, 0, NO_LIMIT), _MOVES.index(diagonal)
    return query, _call.call(**limits)


class Grid:
    """A grid of open cells and walls, held at one bit a cell. It cannot be changed.

    `cells` is any two-dimensional mask: zero for a wall, and one positive value where it is open.

    A start or a goal is a (row, col) cell, a sequence of cells, or a boolean mask of the grid's
    shape. Among several, the nearest counts. For a grid that was read from a file, they default to
    the file's. Searches take the keywords of GridOptions, and `verify=True` checks an answer
    against a plain search.

    >>> grid = Grid([[1, 1, 1], [0, 0, 1]])
    >>> grid.distances((0, 0))
    array([[ 0,  1,  2],
           [-1, -1,  3]], dtype=int32)
    """

    __slots__ = ("__weakref__", "_goals", "_handle", "_shape", "_starts")

    def __init__(self, cells: ArrayLike, **limits: Unpack[Limits]) -> None:
        self._hold(_arrays.pack_grid(_arrays.as_array(cells), _call.call(**limits)))

    def _hold(self, held: _core.HeldGrid) -> Self:
        self._handle, self._shape, self._starts, self._goals = held
        return self

    @classmethod
    def generate(cls, spec: str, seed: int = 1, **limits: Unpack[Limits]) -> Self:
        """Make the grid of a spec such as "kruskal:101x101" or "noise:512x512:0.3".

        A spec and a seed give the same grid on every machine and in every release.
        """
        if not 0 <= operator.index(seed) < 2**64:
            raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
        held = _core.grid_generate(spec, operator.index(seed), _call.call(**limits))
        return cls.__new__(cls)._hold(held)

    @classmethod
    def read(cls, path: FilePath, **options: Unpack[MazeOptions]) -> Self:
        """Read any maze that the command does: text, a picture, a map or an array.

        See MazeOptions for the keywords.
        """
        return cls.__new__(cls)._hold(_core.grid_read(*_reading(path, options)))

    @classmethod
    def read_cases(cls, path: FilePath, **options: Unpack[MazeOptions]) -> list[Self]:
        """Read a text of several mazes, each under a size line or parted by blank lines."""
        grids = []
        for state in _core.grid_read_cases(*_reading(path, options)):
            grids.append(cls.__new__(cls))
            grids[-1].__setstate__(state)
        return grids

    def write(self, path: FilePath, **limits: Unpack[Limits]) -> None:
        """Save as .pbm, .png, .npy or .map by the name's ending, and otherwise as digits."""
        _core.grid_write(self._handle, _call.file_to_write(path), False, _call.call(**limits))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._shape

    @property
    def starts(self) -> NDArray[np.int64]:
        """The starts that the grid's file marks or implies, of shape (n, 2)."""
        return _arrays.unpack_cells(self._starts)

    @property
    def goals(self) -> NDArray[np.int64]:
        """The goals that the grid's file marks or implies, of shape (n, 2)."""
        return _arrays.unpack_cells(self._goals)

    def steps(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> int | None:
        """The fewest steps from start to goal, or None if there is no path within max_steps."""
        steps: int | None = self._search(0, start, goal, verify, options)
        return steps

    def path(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> NDArray[np.int64] | None:
        """The cells of a shortest path, ends included, of shape (steps + 1, 2); or None.

        `cells[tuple(path.T)]` indexes an array with it.
        """
        path = self._search(_core.PATH, start, goal, verify, options)
        return None if path is None else _arrays.unpack_cells(path)

    def levels(
        self, start: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.int64]:
        """How many cells lie at each distance from the start."""
        starts = self._ends(start, self._starts, "start")
        return np.frombuffer(self._explore(_core.LEVELS, starts, None, verify, options), np.int64)

    def distances(
        self,
        start: End = None,
        *,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> NDArray[np.signedinteger[Any]]:
        """Each cell's steps from the nearest start, or -1 where none reaches.

        `dtype` is int16, int32 (the default) or int64, and a distance that does not fit raises
        ValueError. `out` is an array of the grid's shape to fill and return.
        """
        starts = self._ends(start, self._starts, "start")
        out = _arrays.checked_out(out, dtype, self._shape)
        room = _arrays.room_for(out)
        self._explore(_core.DISTANCES, starts, room, verify, options)
        if room is not out:
            out[...] = room
        return out

    def nearest(
        self, starts: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.signedinteger[Any]]:
        """For each cell the index of a nearest start, or -1 where none reaches.

        The cells of a mask are numbered as in `numpy.argwhere(mask)`.
        """
        ends = self._ends(starts, self._starts, "start")
        field = memoryview(self._explore(_core.NEAREST, ends, None, verify, options))
        narrow = len(field) == 4 * self._shape[0] * self._shape[1]
        return np.ndarray(self._shape, np.int32 if narrow else np.int64, field)

    def directions(
        self, goal: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.int8]:
        """For each cell the (row, col) step towards the nearest goal, of shape (rows, cols, 2).

        It is (0, 0) at a goal, and where none is in reach.
        """
        goals = self._ends(goal, self._goals, "goal")
        field = self._explore(_core.DIRECTIONS, goals, None, verify, options)
        return np.ndarray((*self._shape, 2), np.int8, field)

    def steps_many(
        self, starts: Cells, goals: Cells, **options: Unpack[GridOptions]
    ) -> NDArray[np.int64]:
        """The steps from each start to the goal of the same index, or -1, found side by side."""
        first, last = self._cells(starts, "start"), self._cells(goals, "goal")
        start_count, goal_count = (len(ends) // _arrays.CELL.size for ends in (first, last))
        if start_count != goal_count:
            raise ValueError(f"there are {start_count} starts but {goal_count} goals")
        steps = np.empty(start_count, np.int64)
        _core.grid_search_many(self._handle, first, last, steps, *_settings(**options))
        return steps

    def tables(
        self,
        starts: Cells,
        *,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        **options: Unpack[GridOptions],
    ) -> NDArray[np.signedinteger[Any]]:
        """The distances from each start alone, of shape (len(starts), rows, cols).

        This is much faster than calling distances() for each, and takes the same keywords.
        """
        cells = self._cells(starts, "start")
        out = _arrays.checked_out(out, dtype, (len(cells) // _arrays.CELL.size, *self._shape))
        room = _arrays.room_for(out)
        _core.grid_search_many(self._handle, cells, None, room, *_settings(**options))
        if room is not out:
            out[...] = room
        return out

    def _search(self, want: int, start: End, goal: End, verify: bool, options: GridOptions) -> Any:
        starts = self._ends(start, self._starts, "start")
        goals = self._ends(goal, self._goals, "goal")
        query, call = _settings(**options)
        return _core.grid_search(self._handle, starts, goals, want, None, query, verify, call)

    def _explore(
        self,
        want: int,
        starts: _core.GridEnds,
        out: NDArray[Any] | None,
        verify: bool,
        options: GridOptions,
    ) -> Any:
        query, call = _settings(**options)
        return _core.grid_search(self._handle, starts, None, want, out, query, verify, call)

    def _ends(self, end: End, from_file: bytes | None, role: str) -> _core.GridEnds:
        # One cell is the usual end, and NumPy would take longer over it than a small search.
        cell: Any = end.tolist() if type(end) is np.ndarray and end.shape == (2,) else end
        if type(cell) in (tuple, list) and len(cell) == 2 and type(cell[0]) is not bool:
            try:
                return _arrays.CELL.pack(*cell)
            except (struct.error, TypeError):
                pass
        if end is None:
            if not from_file:
                raise ValueError(f"a {role} is needed, since the grid marks none")
            return from_file
        if isinstance(end, Grid):
            return end._handle
        array = _arrays.as_array(end)
        if array.dtype != bool:
            if packed := _arrays.pack_cells(array, self._shape, role):
                return packed
            array = np.broadcast_to(False, self._shape)  # with no goals, the library would explore
        if array.shape != self._shape:
            raise ValueError(f"a mask of {role}s needs the shape {self._shape}, not {array.shape}")
        return Grid(array)._handle

    def _cells(self, cells: Cells, role: str) -> bytes:
        array = _arrays.as_array(cells)
        if array.dtype == bool and array.shape == self._shape:
            array = np.argwhere(array)
        return _arrays.pack_cells(array, self._shape, role)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The cells as booleans, True where open."""
        if copy is False:
            raise ValueError("a Grid holds bits, so an array of it is always a copy")
        rows, cols = self._shape
        bits = np.frombuffer(_core.grid_to_bits(self._handle), np.uint8).reshape(rows, -1)
        return np.asarray(np.unpackbits(bits, 1, cols, bitorder="little").view(bool), dtype)

    def __getstate__(self) -> _core.GridState:
        return _core.grid_to_bits(self._handle), self._shape[1], self._starts, self._goals

    def __setstate__(self, state: _core.GridState) -> None:
        bits, cols, starts, goals = state
        handle, shape, _, _ = _core.grid_from_bits(bits, cols, _call.call())
        self._hold((handle, shape, starts, goals))

    def __repr__(self) -> str:
        rows, cols = self._shape
        open_cells = int.from_bytes(_core.grid_to_bits(self._handle)).bit_count()
        return f"<Grid of {rows} x {cols} cells, {open_cells / (rows * cols):.0%} open>"

    def _repr_png_(self) -> bytes:
        """A picture, which notebooks show."""
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder, "grid.png")
            _core.grid_write(self._handle, os.fsencode(picture), True, _call.call())
            return picture.read_bytes()
