"""Arrays on their way in and out: types, layouts, and all that must be refused."""

import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from breadth import Grid

OPEN = Grid(np.ones((4, 5)))
FIELD = np.add.outer(np.arange(4), np.arange(5))


def unaligned(array: NDArray[Any]) -> NDArray[Any]:
    moved = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def layouts(array: NDArray[Any]) -> list[NDArray[Any]]:
    return [
        array,
        np.asfortranarray(array),
        array[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(array, 3, axis=1)[:, ::3],
        np.asfortranarray(np.repeat(array, 2, axis=0))[::2],
        unaligned(array),
    ]


@pytest.mark.parametrize(
    "dtype", ["?", "i1", "u2", ">i2", "i4", ">u4", "i8", "f2", ">f4", "f8", ">f8", "g"]
)
def test_every_type_and_layout_gives_the_same_cells(dtype: str) -> None:
    random = np.random.default_rng(1)
    for shape in [(1, 1), (1, 200), (200, 1), (63, 65), (64, 128), (130, 191)]:
        cells = random.random(shape) < 0.6
        kind = np.dtype(dtype)
        if kind.kind in "iu":  # any one bit makes a number non-zero
            bits = random.integers(8 * kind.itemsize - 1, dtype=np.uint64)
            numbers = (cells.astype(np.uint64) << bits).astype(dtype)
        else:
            numbers = np.where(cells, 0.5, -0.0).astype(dtype)
        for array in layouts(numbers):
            assert np.array_equal(Grid(array), cells)


@pytest.mark.parametrize("order", ["C", "F"])
def test_threads_share_a_large_array(order: Any) -> None:
    cells = np.random.default_rng(2).integers(2, size=(1531, 1499), dtype=np.uint8)
    assert np.array_equal(Grid(np.asarray(cells, order=order), threads=2), cells)


def test_other_array_likes() -> None:
    assert np.array_equal(Grid(np.array([[2**70, 0], [2**70, False]], object)), [[1, 0], [1, 0]])
    assert np.array_equal(Grid(np.broadcast_to([1, 0, 1], (70, 3))), [[1, 0, 1]] * 70)
    assert np.array_equal(Grid(np.ma.array([[1, 1]], mask=[[False, True]])), [[1, 0]])
    assert np.array_equal(Grid(OPEN), OPEN)


@pytest.mark.parametrize("row", [[1, np.nan], [np.inf, 0], [-1, 0], [1, -1], [0, 1, 1000]], ids=str)
def test_what_is_no_mask_is_refused(row: list[float]) -> None:
    with pytest.raises(ValueError, match="from_costs"):
        Grid([row])


@pytest.mark.parametrize(
    "cells",
    [
        1,
        [1, 1],
        [[]],
        [[[[1]]]],
        [[1, 1], [1]],
        [["#", "."]],
        [[None]],
        np.ones((0, 3)),
        "maze.txt",
    ],
    ids=repr,
)
def test_what_is_no_grid_is_refused(cells: Any) -> None:
    with pytest.raises(ValueError, match=r"grid|numbers|inhomogeneous"):
        Grid(cells)


def test_a_huge_grid_is_refused_before_it_is_read() -> None:
    with pytest.raises(ValueError, match="limit"):
        Grid(np.broadcast_to(1.0, (2**23, 2**23)))
    with pytest.raises(MemoryError, match="max_memory"):
        Grid(np.broadcast_to(1.0, (2**20, 2**20)), max_memory=1 << 20)


@pytest.mark.parametrize(
    "end",
    [(3, 4), [3, 4], np.array([3, 4], np.uint8), (np.int16(3), 4), {(3, 4)}, [(3, 4)], FIELD == 7],
    ids=lambda end: type(end).__name__,
)
def test_every_spelling_of_an_end(end: Any) -> None:
    assert OPEN.steps((0, 0), end) == OPEN.steps(end, (0, 0)) == 7


@pytest.mark.parametrize(
    "end",
    [
        *[(4, 0), (0, 5), (-1, 0), (2**63, 0), (2**64, 0), (0, -(2**70)), [(0, 0), (9, 9)]],
        *[3, (1,), (1, 2, 3), (1.0, 2.0), "ab", ("a", "b"), (True, True), (None, 1), None],
        *[np.ones((4, 4), bool), np.ones((4, 5), int), Grid([[1]]), np.zeros((1, 1, 2), int)],
    ],
    ids=lambda end: type(end).__name__,
)
def test_a_bad_end_is_refused(end: Any) -> None:
    with pytest.raises(ValueError, match="goal"):
        OPEN.path((0, 0), end)
    with pytest.raises(ValueError, match="start"):
        OPEN.distances(end)
    with pytest.raises(ValueError, match="start"):
        OPEN.tables(end)


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.int64])
def test_out_of_any_layout_is_filled(dtype: Any) -> None:
    for out in layouts(np.zeros((4, 5), dtype)):
        assert OPEN.distances((0, 0), out=out) is out
        assert np.array_equal(out, FIELD)
    tables = np.zeros((4, 5, 2), dtype)
    OPEN.tables([(0, 0), (3, 4)], out=np.moveaxis(tables, 2, 0))
    assert np.array_equal(tables, np.dstack([FIELD, 7 - FIELD]))


def test_out_may_hold_the_starts() -> None:
    out = np.zeros((1, 4, 5), np.int64)
    assert np.array_equal(OPEN.tables(out[0, :1, :2], out=out), [FIELD])


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.zeros((5, 4), np.int32), "shape"),
        (np.zeros((4, 5)), "float64"),
        (np.zeros((4, 5), ">i4"), ">i4"),
        (np.zeros((4, 5), object), "object"),
        (np.frombuffer(bytes(80), np.int32).reshape(4, 5), "read-only"),
        (as_strided(np.zeros(8, np.int32), (4, 5), (4, 4)), "overlap"),
        (as_strided(np.zeros(5, np.int32), (4, 5), (0, 4)), "overlap"),
        ([[0] * 5] * 4, "NumPy array"),
    ],
)
def test_a_bad_out_is_refused(out: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        OPEN.distances((0, 0), out=out)


def test_a_distance_never_wraps() -> None:
    snake = Grid.generate("snake:301x301")
    with pytest.raises(ValueError, match="dtype"):
        snake.distances((0, 0), dtype=np.int16)
    with pytest.raises(ValueError, match="dtype"):
        snake.tables([(0, 0)] * 20, dtype=np.int16)
    assert snake.distances((0, 0), dtype=np.int16, max_steps=32767).max() == 32767


@pytest.mark.parametrize(
    "search",
    [Grid.levels, Grid.distances, Grid.nearest, Grid.directions, Grid.tables],
    ids=lambda search: search.__name__,
)
def test_a_result_is_an_ordinary_array_that_outlives_its_grid(search: Callable[..., Any]) -> None:
    result = search(Grid(np.ones((4, 5))), (0, 0))
    assert np.array_equal(pickle.loads(pickle.dumps(result)), search(OPEN, (0, 0)))
    assert result.flags.writeable
    assert result.flags.aligned
