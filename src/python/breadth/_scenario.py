"""Moving AI's scenarios."""

from __future__ import annotations

from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from breadth import _arrays, _call, _core
from breadth._call import FilePath, Limits


class Scenario(NamedTuple):
    """Pairs of cells, and the true length between each with diagonal=True."""

    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    lengths: NDArray[np.float64]


def read_scenario(path: FilePath, **limits: Unpack[Limits]) -> Scenario:
    """Read a .scen or .3dscen file. Its x and y become (row, col), or (layer, row, col)."""
    shape, starts, goals, lengths = _core.scenario_read(
        _call.file_to_read(path), _call.call(**limits)
    )
    return Scenario(
        _arrays.unpack_cells(starts, shape),
        _arrays.unpack_cells(goals, shape),
        np.frombuffer(lengths or b"", np.float64),
    )
