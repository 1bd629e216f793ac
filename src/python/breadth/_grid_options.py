"""The keywords of a grid's readers and searches, checked and put as the library takes them."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np

from breadth import _call, _core
from breadth._call import NO_LIMIT, FilePath, Limits

Charge: TypeAlias = Literal["enter", "mean"]
Zero: TypeAlias = Literal["wall", "free"] | None
Spacing: TypeAlias = float | Iterable[float] | None
# Whether a search is by lengths or costs, and its query and call.
Settings: TypeAlias = "tuple[bool, _core.GridQuery, _core.Call]"

# In the order of the library's enumerations.
_DIAGONALS = (False, True, "cut")
_CHARGES = ("enter", "mean")
_ZEROS = (None, "wall", "free")
_CONNECTIVITIES = {2: {4: 0, 8: 2}, 3: {6: 0, 18: 3, 26: 2}}


class GridOptions(Limits, total=False):
    """Keywords of a grid's searches, besides those of Limits.

    diagonal: True also steps diagonally where all the cells that the step spans are open, and
        "cut" whatever is beside it.
    connectivity: in its place, 4 or 8 neighbours or, in a volume, 6, 18 or 26. Corners are cut.
    euclidean: a step is as long as the distance between its cells' centres. Otherwise it is 1.
    spacing: a cell's size along each axis, or one for all. It implies euclidean.
    max_steps, max_cost: look no further than this. By default there is no limit.
    """

    diagonal: bool | Literal["cut"]
    connectivity: Literal[4, 8, 6, 18, 26] | None
    euclidean: bool
    spacing: Spacing
    max_steps: int | None
    max_cost: float | None


class MazeOptions(Limits, total=False):
    """Keywords for reading a maze, besides those of Limits.

    format, encoding: by default the content decides.
    costs, zero: the values are costs, as Grid.from_costs takes them. True is "enter".
    phase: the cells with this value, or one of these, are open.
    layers: blocks of text, parted by blank lines, are the layers of a volume.
    shape: the file is raw, a byte for each cell.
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
    costs: bool | Charge
    zero: Zero
    phase: float | Iterable[float] | None
    layers: bool
    shape: tuple[int, ...] | None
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


def cost_rule(charge: object, zero: object) -> _core.CostRule:
    if charge not in _CHARGES:
        raise ValueError(f"the charge must be 'enter' or 'mean', not {charge!r}")
    if zero not in _ZEROS:
        raise ValueError(f"zero must be 'wall', 'free' or None, not {zero!r}")
    return _CHARGES.index(charge), _ZEROS.index(zero)


def charge_of(options: MazeOptions) -> Charge | None:
    costs = options.get("costs", False)
    return "enter" if costs is True else costs or None


def _numbers(values: float | Iterable[float]) -> tuple[float, ...]:
    return tuple(map(float, values if isinstance(values, Iterable) else [values]))


def reading(path: FilePath, options: MazeOptions) -> tuple[bytes, _core.Reading, _core.Call]:
    how: dict[str, Any] = dict(options)
    limits = {name: how.pop(name) for name in Limits.__annotations__ if name in how}
    if not 0 <= how.get("threshold", 0) <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {how['threshold']}")
    if (unknown := how.get("unknown", "wall")) not in ("wall", "open"):
        raise ValueError(f"unknown must be 'wall' or 'open', not {unknown!r}")
    how["unknown"] = unknown == "open"

    costs, zero, phase, shape = (how.pop(key, None) for key in ("costs", "zero", "phase", "shape"))
    if costs:
        how["costs"] = cost_rule(charge_of(options), zero)
    elif zero is not None:
        raise ValueError("zero needs costs")
    if phase is not None:
        how["phase"] = np.array(_numbers(phase)).tobytes()
    if shape is not None:
        if len(shape) not in (2, 3):
            raise ValueError(f"shape must have two or three sides, not {shape}")
        how["shape"] = tuple(_call.count("a side", side, 1, 0) for side in shape)
    return _call.file_to_read(path), how, _call.call(**limits)


def checked_spacing(spacing: Spacing, axes: int) -> tuple[float, ...]:
    """Three numbers, which are all 0 for None."""
    if spacing is None:
        return 0, 0, 0
    sizes = _numbers(spacing) if isinstance(spacing, Iterable) else _numbers(spacing) * axes
    if len(sizes) != axes or not all(0 < size < math.inf for size in sizes):
        raise ValueError(f"spacing must be {axes} sizes above 0, not {spacing!r}")
    return sizes + (0,) * (3 - axes)


def _moves(axes: int, diagonal: bool | str, connectivity: int | None) -> int:
    if diagonal not in _DIAGONALS:
        raise ValueError(f"diagonal must be False, True or 'cut', not {diagonal!r}")
    if connectivity is None:
        return _DIAGONALS.index(diagonal)
    if diagonal:
        raise ValueError("connectivity cannot be used with diagonal")
    if connectivity not in (choices := _CONNECTIVITIES[axes]):
        raise ValueError(f"with {axes} axes, connectivity is one of {list(choices)}")
    return choices[connectivity]


@functools.lru_cache(typed=True)  # checking them takes as long as a small search
def settings(
    axes: int,
    has_costs: bool,
    cell_size: Spacing,
    /,
    *,
    diagonal: bool | str = False,
    connectivity: int | None = None,
    euclidean: bool = False,
    spacing: Spacing = None,
    max_steps: int | None = None,
    max_cost: float | None = None,
    **limits: Any,
) -> Settings:
    euclidean = bool(euclidean) or spacing is not None
    sizes = checked_spacing(cell_size if euclidean and spacing is None else spacing, axes)
    steps = _call.count("max_steps", max_steps, 0, NO_LIMIT)
    if max_cost is not None and not max_cost >= 0:
        raise ValueError(f"max_cost must be at least 0, not {max_cost!r}")
    cost = -1 if max_cost is None or max_cost == math.inf else max_cost
    weighted = has_costs or euclidean
    if cost >= 0 and not weighted:
        steps, cost = min(steps, int(cost)), -1
    query = steps, _moves(axes, diagonal, connectivity), euclidean, sizes, cost, 0
    return weighted, query, _call.call(**limits)
