"""Flat grids and volumes."""

from __future__ import annotations

import math
import operator
import os
import struct
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from breadth import _arrays, _call, _core, _grid_options
from breadth._call import FilePath, Limits
from breadth._grid_options import Charge, GridOptions, MazeOptions, Settings, Spacing, Zero

Cells: TypeAlias = ArrayLike | Iterable[tuple[int, ...]]
End: TypeAlias = "Cells | Grid | str | None"


class Tortuosity(NamedTuple):
    """Geodesic tortuosity between two opposite faces. The last two are None if no path joins them.

    porosity: the share of cells that are open.
    spanning_porosity: the share that are joined to both faces.
    tortuosity, least_tortuosity: the mean and least true length from the first face to the reached
        cells of the last, over the straight distance.
    """

    porosity: float
    spanning_porosity: float
    tortuosity: float | None
    least_tortuosity: float | None


class _Pickled(NamedTuple):
    contents: bytes  # rows of costs if there is a charge, and otherwise of bits
    cols: int
    starts: bytes | None
    goals: bytes | None
    frame: _core.Frame | None = None
    cell_size: tuple[float, float] | None = None
    layer_rows: int = 0
    charge: Charge | None = None


def _pickled(
    contents: bytes, shape: _core.Shape, marks: _core.Marks, charge: Charge | None
) -> tuple[Any, ...]:
    return tuple(_Pickled(contents, shape[-1], *marks, shape[1] * (len(shape) - 2), charge))


class Grid:
    """A flat grid or a volume of open cells and walls, at one bit a cell. It cannot be changed.

    `cells` is any mask of two or three axes: zero for a wall, and one positive value where it is
    open. For cells with costs, see from_costs().

    A start or a goal is a (row, col) or (layer, row, col) cell, a sequence of cells, a boolean mask
    of the grid's shape, or "top", "bottom", "left", "right", "front", "back" or "border". Among
    several, the nearest counts. For a grid that was read from a file, they default to the file's.
    Searches take the keywords of GridOptions, and `verify=True` checks an answer against a plain
    search.

    >>> grid = Grid([[1, 1, 1], [0, 0, 1]])
    >>> grid.distances((0, 0))
    array([[ 0,  1,  2],
           [-1, -1,  3]], dtype=int32)
    """

    __slots__ = ("__weakref__", "_charge", "_handle", "_marks", "_shape")

    def __init__(self, cells: ArrayLike, **limits: Unpack[Limits]) -> None:
        self._hold(_arrays.pack_grid(_arrays.as_array(cells), _call.call(**limits)))

    def _hold(
        self,
        handle: _core.GridHandle,
        marks: _core.Marks = (None, None, None, None),
        charge: Charge | None = None,
    ) -> Self:
        self._handle, self._marks, self._charge = handle, marks, charge
        self._shape = _core.grid_shape(handle)
        return self

    @classmethod
    def from_costs(
        cls, costs: ArrayLike, charge: Charge = "enter", zero: Zero = None, **limits: Unpack[Limits]
    ) -> Self:
        """Make a grid in which a step costs its length times its charge.

        The charge is the cost of the cell entered, or the "mean" of the step's two. A negative,
        infinite, NaN or masked cost is a wall. If any is 0, `zero` must say "wall" or "free".

        >>> Grid.from_costs([[1, 5, 9]]).cost((0, 0), (0, 2))
        14.0
        """
        rule = _grid_options.cost_rule(charge, zero)
        handle = _arrays.pack_costs(costs, rule, _call.call(**limits))
        return cls.__new__(cls)._hold(handle, charge=charge)

    @classmethod
    def generate(cls, spec: str, seed: int = 1, **limits: Unpack[Limits]) -> Self:
        """Make the grid of a spec such as "kruskal:101x101" or "sites:64x64x64:0.3".

        A spec and a seed give the same grid on every machine and in every release.
        """
        if not 0 <= operator.index(seed) < 2**64:
            raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
        held = _core.grid_generate(spec, operator.index(seed), _call.call(**limits))
        return cls.__new__(cls)._hold(held)

    @classmethod
    def read(cls, path: FilePath, **options: Unpack[MazeOptions]) -> Self:
        """Read any maze that the command does: text, a picture, a stack, a map or an array.

        See MazeOptions for the keywords.
        """
        handle, marks = _core.grid_read(*_grid_options.reading(path, options))
        return cls.__new__(cls)._hold(handle, marks, _grid_options.charge_of(options))

    @classmethod
    def read_cases(cls, path: FilePath, **options: Unpack[MazeOptions]) -> list[Self]:
        """Read a text of several mazes, each under a size line or parted by blank lines."""
        grids = []
        for case in _core.grid_read_cases(*_grid_options.reading(path, options)):
            grids.append(cls.__new__(cls))
            grids[-1].__setstate__(_pickled(*case, _grid_options.charge_of(options)))
        return grids

    def write(self, path: FilePath, **limits: Unpack[Limits]) -> None:
        """Save the walls as .pbm, .png, .tif, .npy or .map by the name, or else as digits."""
        _core.grid_write(self._handle, _call.file_to_write(path), False, _call.call(**limits))

    @property
    def shape(self) -> tuple[int, ...]:
        """The layers if it is a volume, the rows and the columns."""
        return self._shape

    @property
    def starts(self) -> NDArray[np.int64]:
        """The starts that the grid's file marks or implies, a cell a row."""
        return _arrays.unpack_cells(self._marks[0], self._shape)

    @property
    def goals(self) -> NDArray[np.int64]:
        """The goals that the grid's file marks or implies, a cell a row."""
        return _arrays.unpack_cells(self._marks[1], self._shape)

    @property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost: infinity for a wall, and 1 if the grid was given none."""
        return np.frombuffer(_core.grid_to_bytes(self._handle, True)).reshape(self._shape)

    @property
    def resolution(self) -> float:
        """The side of a ROS map's cell. Given as a spacing, it makes lengths metres."""
        return self._frame()[0]

    def to_cell(self, xy: ArrayLike) -> NDArray[np.int64]:
        """The (row, col) of a position in a ROS map's frame, or of each in an array."""
        points = np.asarray(xy, np.float64)
        if points.shape[-1:] != (2,):
            raise ValueError(f"a position is an (x, y) pair, not of shape {points.shape}")
        packed = _core.frame_convert(self._frame(), points.tobytes(), True)
        cells = np.frombuffer(packed, np.int64).reshape(points.shape)
        if (outside := cells[..., 0] < 0).any():
            raise ValueError(f"the position {tuple(points[outside][0].tolist())} is off the map")
        return cells

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of a cell's centre in a ROS map's frame, or of each in an array."""
        array = _arrays.as_array(cells)
        packed = _arrays.pack_cells(array, self._shape, "cell")
        return np.frombuffer(_core.frame_convert(self._frame(), packed, False)).reshape(array.shape)

    def inflate(self, radius: float, *, spacing: Spacing = None, **limits: Unpack[Limits]) -> Self:
        """A copy in which each cell is closed whose centre is within the radius of a wall's."""
        sizes = _grid_options.checked_spacing(spacing, len(self._shape))
        handle = _core.grid_inflate(self._handle, radius, sizes, _call.call(**limits))
        return type(self).__new__(type(self))._hold(handle, self._marks, self._charge)

    def steps(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> int | None:
        """The fewest steps from start to goal, or None if there is no path within max_steps."""
        found = self._search(0, start, goal, verify, self._counting(options, "cost()"))
        return None if found is None else int(found[0])

    def cost(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> float | None:
        """The least cost from start to goal, or None if there is no path within max_cost."""
        found = self._search(0, start, goal, verify, self._settings(options))
        return None if found is None else float(found[1])

    def path(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> NDArray[np.int64] | None:
        """The cells of a shortest or cheapest path, ends included, a cell a row; or None.

        `cells[tuple(path.T)]` indexes an array with it.
        """
        path = self._search(_core.PATH, start, goal, verify, self._settings(options))
        return None if path is None else _arrays.unpack_cells(path, self._shape)

    def levels(
        self, start: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.int64]:
        """How many cells lie at each distance from the start."""
        starts = self._ends(start, self._marks[0], "start")
        settings = self._counting(options, "distances()")
        return np.frombuffer(self._explore(_core.LEVELS, starts, None, verify, settings), np.int64)

    def distances(
        self,
        start: End = None,
        *,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        verify: bool = False,
        **options: Unpack[GridOptions],
    ) -> NDArray[Any]:
        """Each cell's steps from the nearest start, or -1 where none reaches.

        `dtype` is int16, int32 (the default) or int64, and a distance that does not fit raises
        ValueError. With lengths or costs it is float64 or float32, and infinity where none reaches.
        `out` is an array of the grid's shape to fill and return.
        """
        starts = self._ends(start, self._marks[0], "start")
        settings = self._settings(options)
        usual = _arrays.usual_type(self._shape, settings[0])
        out = _arrays.checked_out(out, dtype, self._shape, usual)
        room = _arrays.room_for(out)
        self._explore(_core.DISTANCES, starts, room, verify, settings)
        return _arrays.copy_back(room, out)

    def nearest(
        self, starts: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.signedinteger[Any]]:
        """For each cell the index of a nearest start, or -1 where none reaches.

        The cells of a mask are numbered as in `numpy.argwhere(mask)`.
        """
        ends = self._ends(starts, self._marks[0], "start")
        field = memoryview(
            self._explore(_core.NEAREST, ends, None, verify, self._settings(options))
        )
        narrow = len(field) == 4 * math.prod(self._shape)
        return np.ndarray(self._shape, np.int32 if narrow else np.int64, field)

    def directions(
        self, goal: End = None, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> NDArray[np.int8]:
        """For each cell its step towards the nearest goal, as a number for each axis.

        It is all 0 at a goal, and where none is in reach.
        """
        goals = self._ends(goal, self._marks[1], "goal")
        field = self._explore(_core.DIRECTIONS, goals, None, verify, self._settings(options))
        return np.ndarray((*self._shape, len(self._shape)), np.int8, field)

    def tortuosity(
        self, axis: int = 0, *, verify: bool = False, **options: Unpack[GridOptions]
    ) -> Tortuosity:
        """Measure porosity, and geodesic tortuosity between the two faces along an axis."""
        axes = len(self._shape)
        if not -axes <= axis < axes:
            raise ValueError(f"axis {axis} is not among the grid's {axes}")
        _, query, call = self._settings({**options, "euclidean": True})
        along = (*query[:-1], axis % axes)
        figures = self._explore(_core.TORTUOSITY, b"", None, verify, (True, along, call))
        return Tortuosity._make(None if math.isnan(figure) else figure for figure in figures)

    def steps_many(
        self, starts: Cells, goals: Cells, **options: Unpack[GridOptions]
    ) -> NDArray[np.int64]:
        """The steps from each start to the goal of the same index, or -1, found side by side."""
        return self._pairs(starts, goals, np.int64, self._counting(options, "cost_many()"))

    def cost_many(
        self, starts: Cells, goals: Cells, **options: Unpack[GridOptions]
    ) -> NDArray[np.float64]:
        """The same for costs, with infinity where there is no path."""
        return self._pairs(starts, goals, np.float64, self._settings(options))

    def tables(
        self,
        starts: Cells,
        *,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        **options: Unpack[GridOptions],
    ) -> NDArray[Any]:
        """The distances from each start alone, of shape (len(starts), *shape).

        This is much faster than calling distances() for each, and takes the same keywords.
        """
        cells = self._cells(starts, "start")
        weighted, query, call = self._settings(options)
        shape = (len(cells) // _arrays.CELL.size, *self._shape)
        out = _arrays.checked_out(out, dtype, shape, _arrays.usual_type(self._shape, weighted))
        room = _arrays.room_for(out)
        _core.grid_search_many(self._handle, cells, None, room, query, call)
        return _arrays.copy_back(room, out)

    def _frame(self) -> _core.Frame:
        if self._marks[2] is None:
            raise ValueError("only a grid that was read from a ROS map has a frame")
        return self._marks[2]

    def _settings(self, options: GridOptions) -> Settings:
        given: dict[str, Any] = {**options}
        if isinstance(spacing := given.get("spacing"), Iterable):
            given["spacing"] = tuple(spacing)  # which the cache can hash
        has_costs = self._charge is not None
        return _grid_options.settings(len(self._shape), has_costs, self._marks[3], **given)

    def _counting(self, options: GridOptions, instead: str) -> Settings:
        settings = self._settings(options)
        if settings[0]:
            raise ValueError(f"counting steps would ignore the lengths and costs: use {instead}")
        return settings

    def _search(self, want: int, start: End, goal: End, verify: bool, settings: Settings) -> Any:
        starts = self._ends(start, self._marks[0], "start")
        goals = self._ends(goal, self._marks[1], "goal")
        _, query, call = settings
        return _core.grid_search(self._handle, starts, goals, want, None, query, verify, call)

    def _explore(
        self,
        want: int,
        starts: _core.GridEnds,
        out: NDArray[Any] | None,
        verify: bool,
        settings: Settings,
    ) -> Any:
        _, query, call = settings
        return _core.grid_search(self._handle, starts, None, want, out, query, verify, call)

    def _pairs(self, starts: Cells, goals: Cells, dtype: type, settings: Settings) -> NDArray[Any]:
        first, last = self._cells(starts, "start"), self._cells(goals, "goal")
        start_count, goal_count = (len(ends) // _arrays.CELL.size for ends in (first, last))
        if start_count != goal_count:
            raise ValueError(f"there are {start_count} starts but {goal_count} goals")
        answers: NDArray[Any] = np.empty(start_count, dtype)
        _core.grid_search_many(self._handle, first, last, answers, *settings[1:])
        return answers

    def _ends(self, end: End, from_file: bytes | None, role: str) -> _core.GridEnds:
        # One cell is the usual end, and NumPy would take longer over it than a small search.
        cell: Any = end.tolist() if type(end) is np.ndarray and end.shape == (2,) else end
        is_pair = type(cell) in (tuple, list) and len(cell) == len(self._shape) == 2
        if is_pair and type(cell[0]) is not bool:
            try:
                return _arrays.CELL.pack(*cell)
            except (struct.error, TypeError):
                pass
        if end is None:
            if not from_file:
                raise ValueError(f"a {role} is needed, since the grid marks none")
            return from_file
        if isinstance(end, str):
            return (_arrays.pack_side(end, self._shape, role),)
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
        packed = np.frombuffer(_core.grid_to_bytes(self._handle, False), np.uint8)
        bits = packed.reshape(*self._shape[:-1], -1)
        cells = np.unpackbits(bits, -1, self._shape[-1], bitorder="little")
        return np.asarray(cells.view(bool), dtype)

    def __getstate__(self) -> tuple[Any, ...]:
        contents = _core.grid_to_bytes(self._handle, self._charge is not None)
        return _pickled(contents, self._shape, self._marks, self._charge)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        saved, call = _Pickled(*state), _call.call()
        if saved.charge is None:
            handle = _core.grid_from_bits(saved.contents, saved.layer_rows, saved.cols, call)
        else:
            shape = (-1, saved.layer_rows, saved.cols) if saved.layer_rows else (-1, saved.cols)
            rule = _grid_options.cost_rule(saved.charge, "free")
            handle = _arrays.pack_costs(np.frombuffer(saved.contents).reshape(shape), rule, call)
        self._hold(handle, (saved.starts, saved.goals, saved.frame, saved.cell_size), saved.charge)

    def __repr__(self) -> str:
        open_cells = int.from_bytes(_core.grid_to_bytes(self._handle, False)).bit_count()
        size, share = " x ".join(map(str, self._shape)), open_cells / math.prod(self._shape)
        return f"<Grid of {size} cells{' with costs' if self._charge else ''}, {share:.0%} open>"

    def _repr_png_(self) -> bytes:
        """A picture, which notebooks show."""
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder, "grid.png")
            _core.grid_write(self._handle, os.fsencode(picture), True, _call.call())
            return picture.read_bytes()
