"""Grids: their searches against a plain one, their files, and how they show themselves."""

import copy
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import breadth
import plain
from breadth import Grid

NOTHING = np.zeros((2, 3), bool)


@pytest.mark.parametrize("diagonal", [False, True, "cut"])
@pytest.mark.parametrize("seed", [1, 2])
def test_searches_agree_with_a_plain_one(seed: int, diagonal: Any) -> None:
    random = np.random.default_rng(seed)
    cells = random.random((23, 41)) < 0.66
    ends = random.choice(np.argwhere(cells), 5, replace=False)
    each = np.array([plain.distances(cells, [(row, col)], diagonal) for row, col in ends])
    least = plain.distances(cells, [(row, col) for row, col in ends], diagonal)
    grid = Grid(cells)
    how: breadth.GridOptions = {"diagonal": diagonal}

    assert np.array_equal(grid.tables(ends, **how), each)
    assert np.array_equal(grid.distances(ends, verify=True, **how), least)
    assert np.array_equal(grid.distances(least == 0, **how), least)
    near = grid.distances(ends, max_steps=4, diagonal=diagonal)
    assert np.array_equal(near, np.where(least > 4, -1, least))
    assert np.array_equal(grid.levels(ends, **how), np.bincount(least[least >= 0]))

    nearest = grid.nearest(ends, verify=True, **how)
    assert np.array_equal(nearest < 0, least < 0)
    assert np.array_equal(np.take_along_axis(each, nearest[None], 0)[0], least)
    assert np.array_equal(grid.nearest(least == 0, **how)[least == 0], range(5))

    onward = np.indices(cells.shape) + np.moveaxis(grid.directions(ends, **how), 2, 0)
    assert np.array_equal(least[tuple(onward)], np.where(least > 0, least - 1, least))

    steps = each[0][tuple(ends.T)]
    assert np.array_equal(grid.steps_many([ends[0]] * 5, ends, **how), steps)
    for goal, expected in zip(ends, steps, strict=True):
        assert grid.steps(ends[0], goal, **how) == (None if expected < 0 else expected)
        path = grid.path(ends[0], goal, verify=True, **how)
        assert (path is None) == (expected < 0)
        if path is not None:
            assert np.array_equal(each[0][tuple(path.T)], range(expected + 1))
            assert abs(np.diff(path, axis=0)).max(initial=1) == 1


def test_max_steps_is_inclusive_and_may_be_huge() -> None:
    grid = Grid(~NOTHING)
    limits: list[Any] = [0, 2, 3, 3.0, 2**70, float("inf"), None]
    assert [grid.steps((0, 0), (1, 2), max_steps=most) for most in limits] == [None] * 2 + [3] * 5


@pytest.mark.parametrize("none", [[], NOTHING], ids=["list", "mask"])
def test_no_ends_reach_nothing(none: Any) -> None:
    grid = Grid(~NOTHING)
    assert grid.steps((0, 0), none) is None
    assert grid.path(none, (0, 0)) is None
    assert grid.levels(none).size == 0
    assert (grid.distances(none) == -1).all()
    assert (grid.nearest(none) == -1).all()
    assert not grid.directions(none).any()
    assert grid.tables(none).shape == (0, 2, 3)
    assert grid.steps_many(none, none).shape == (0,)


def test_an_end_on_a_wall_warns_at_the_callers_line() -> None:
    grid = Grid([[1, 0]])
    with pytest.warns(breadth.InputWarning, match="wall") as caught:
        assert grid.steps((0, 0), (0, 1)) is None
    assert caught[0].filename == __file__
    with pytest.warns(breadth.InputWarning) as caught:
        assert (grid.steps_many([(0, 0)] * 100, [(0, 1)] * 100) == -1).all()
    assert len(caught) < 10
    assert "92 more" in str(caught[-1].message)
    with pytest.raises(breadth.InputWarning):  # these tests make warnings errors
        grid.distances((0, 1))


@pytest.mark.parametrize(
    "options",
    [
        *[{"diagonal": "yes"}, {"max_steps": -1}, {"max_steps": 1.5}, {"threads": 0}],
        *[{"threads": -1}, {"max_memory": "1G"}, {"timeout": -1}, {"timeout": float("nan")}],
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(options: Any) -> None:
    with pytest.raises(ValueError, match=next(iter(options))):
        Grid([[1]]).steps((0, 0), (0, 0), **options)


def test_other_mistakes() -> None:
    grid: Any = Grid([[1]])
    with pytest.raises(TypeError, match="'max_step'"):
        grid.levels((0, 0), max_step=3)
    with pytest.raises(ValueError, match="2 starts but 1 goals"):
        grid.steps_many([(0, 0)] * 2, [(0, 0)])
    with pytest.raises(ValueError, match="labyrinth"):
        Grid.generate("labyrinth:3x3")
    with pytest.raises(ValueError, match="seed"):
        Grid.generate("open:3x3", -1)


@pytest.mark.parametrize("ending", ["txt", "pbm", "png", "npy", "map", "txt.gz"])
def test_a_written_grid_reads_back(ending: str, tmp_path: Path) -> None:
    grid = Grid.generate("noise:21x70", seed=3)
    grid.write(tmp_path / f"grid.{ending}")
    assert np.array_equal(Grid.read(tmp_path / f"grid.{ending}", find_ends=False), grid)


def test_a_file_gives_its_ends_and_takes_a_legend(tmp_path: Path) -> None:
    file = tmp_path / "maze.txt"
    file.write_text("a~z\n,~,\n,,,\n")
    maze = Grid.read(file, wall="~", start="a", goal="z")
    assert (maze.starts.tolist(), maze.goals.tolist()) == ([[0, 0]], [[0, 2]])
    assert maze.steps() == pickle.loads(pickle.dumps(maze)).steps() == 6
    assert maze.steps(goal=(2, 0)) == 2
    with pytest.raises(ValueError, match=r"maze\.txt"):
        Grid.read(file)


def test_a_file_of_several_mazes(tmp_path: Path) -> None:
    file = tmp_path / "cases.txt"
    file.write_text("2 3\n111\n001\n2 2\n10\n01\n")
    assert [maze.steps() for maze in Grid.read_cases(file)] == [3, None]
    with pytest.raises(ValueError, match=r"Grid\.read_cases"):
        Grid.read(file)


def test_files_fail_as_they_do_for_open(tmp_path: Path) -> None:
    for name in (tmp_path / "gone", "-"):
        with pytest.raises(FileNotFoundError):
            Grid.read(name)
    with pytest.raises(IsADirectoryError):
        Grid.read(tmp_path)
    with pytest.raises(FileNotFoundError):
        Grid([[1]]).write(tmp_path / "gone" / "grid.txt")


@pytest.mark.parametrize("spec", ["noise:70x129", "noise:1x64", "noise:100x1"])
def test_copies_have_the_same_cells(spec: str) -> None:
    grid = Grid.generate(spec)
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        assert np.array_equal(pickle.loads(pickle.dumps(grid, protocol)), grid)
    assert np.array_equal(copy.deepcopy(grid), grid)


def test_a_grid_shows_itself() -> None:
    grid = Grid([[1, 1, 0, 1]])
    assert repr(grid) == "<Grid of 1 x 4 cells, 75% open>"
    assert grid._repr_png_().startswith(b"\x89PNG")
