"""Lengths, costs, robots' maps and volumes."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import breadth
import plain
from breadth import Grid


@pytest.mark.parametrize("shape", [(19, 37), (7, 9, 11), (1, 9, 20), (9, 20, 1)])
@pytest.mark.parametrize("charge", ["enter", "mean"])
def test_costs_agree_with_a_plain_search(shape, charge) -> None:
    random = np.random.default_rng(len(shape))
    costs = np.where(random.random(shape) < 0.2, np.inf, 0.1 + 9 * random.random(shape))
    ends = [tuple(end) for end in random.choice(np.argwhere(costs < np.inf), 3, False).tolist()]
    spacing = [2, 0.5, 1][: len(shape)]
    each = np.array([plain.cheapest(costs, end, spacing, charge == "mean") for end in ends])
    grid = pickle.loads(pickle.dumps(Grid.from_costs(np.asfortranarray(costs), charge)))
    how = {"diagonal": "cut", "spacing": spacing}

    assert np.array_equal(grid.costs, costs)
    assert np.allclose(grid.distances(ends, verify=True, **how), each.min(axis=0), rtol=1e-12)
    assert np.allclose(grid.tables(ends, dtype=np.float32, **how), each, rtol=1e-6)
    assert np.allclose(grid.cost_many([ends[0]] * 3, ends, **how), [each[0][end] for end in ends])
    cost = grid.cost(ends[0], ends[1], verify=True, **how)
    assert cost == pytest.approx(each[0][ends[1]])
    assert grid.cost(ends[0], ends[1], max_cost=cost, **how) == cost
    assert grid.cost(ends[0], ends[1], max_cost=cost * 0.999, **how) is None
    assert grid.path(*ends[:2], verify=True, **how)[[0, -1]].tolist() == [*map(list, ends[:2])]
    nearest = grid.nearest(ends, verify=True, **how)
    assert np.allclose(np.take_along_axis(each, nearest[None], 0)[0], each.min(axis=0))
    flow, cell, total = grid.directions(ends[2], verify=True, **how), ends[0], 0
    while (step := flow[cell]).any():
        left, cell = cell, tuple(np.add(cell, step))
        paid = (costs[left] + costs[cell]) / 2 if charge == "mean" else costs[cell]
        total += paid * np.linalg.norm(step * spacing)
    assert total == pytest.approx(each[0][ends[2]])


@pytest.mark.parametrize("dtype", ["u1", "<i2", ">i4", "u8", "f2", ">f4", "g", "O"])
def test_costs_of_any_type(dtype) -> None:
    assert Grid.from_costs(np.array([[1, 5, 9]], dtype)).cost((0, 0), (0, 2)) == 14


def test_walls_and_zeros() -> None:
    masked = np.ma.masked_equal([[1, 7, 1], [1, 2, 1]], 7)
    assert Grid.from_costs(masked).cost((0, 0), (0, 2)) == 5
    assert Grid.from_costs([[1, -1, np.nan]]).cost_many([(0, 0)], [(0, 0)]).tolist() == [0]
    assert Grid.from_costs([[1, 0, 1]], zero="wall").cost((0, 0), (0, 2)) is None
    assert Grid.from_costs([[1, 0, 1]], zero="free").cost((0, 0), (0, 2)) == 1
    assert Grid([[1, 1, 1]]).cost((0, 0), (0, 2), max_cost=2.5) == 2
    assert Grid([[1, 1, 1]]).cost((0, 0), (0, 2), max_cost=1.5) is None


HILL = [[1, 9], [1, 1]]


@pytest.mark.parametrize(
    ("word", "call"),
    [
        ("zero", lambda: Grid.from_costs([[1, 0]])),
        ("charge", lambda: Grid.from_costs(HILL, "leave")),
        ("cost()", lambda: Grid.from_costs(HILL).steps((0, 0), (1, 1))),
        ("distances()", lambda: Grid([[1]]).levels((0, 0), euclidean=True)),
        ("max_steps", lambda: Grid.from_costs(HILL).cost((0, 0), (1, 1), max_steps=3)),
        ("float32", lambda: Grid.from_costs(HILL).distances((0, 0), dtype=np.int32)),
        ("float32", lambda: Grid.from_costs([[1, 1e300]]).distances((0, 0), dtype=np.float32)),
        ("spacing", lambda: Grid([[1]]).cost((0, 0), (0, 0), spacing=(1, 0))),
        ("spacing", lambda: Grid([[1]]).cost((0, 0), (0, 0), spacing=(1, 1, 1))),
        ("connectivity", lambda: Grid([[1]]).steps((0, 0), (0, 0), connectivity=6)),
        ("front", lambda: Grid([[1]]).distances("front")),
        ("layer", lambda: Grid([[[1]]]).distances((0, 0))),
        ("ROS", lambda: Grid([[1]]).to_cell((0, 0))),
        ("shape", lambda: Grid(np.ones((1, 1, 1, 1)))),
    ],
)
def test_refusals(word, call) -> None:
    with pytest.raises(ValueError, match=word.replace("()", "")):
        call()


def test_a_robots_map(tmp_path: Path) -> None:
    cells = np.full((8, 11), 254, np.uint8)
    cells[4, :9] = 0
    (tmp_path / "hall.pgm").write_bytes(b"P5\n11 8\n255\n" + cells.tobytes())
    (tmp_path / "hall.yaml").write_text(
        "image: hall.pgm\nresolution: 0.25\norigin: [2, -1, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    hall = Grid.read(tmp_path / "hall.yaml", find_ends=False)
    narrow = pickle.loads(pickle.dumps(hall.inflate(0.25, spacing=hall.resolution)))
    assert narrow.to_cell([(2.1, 0.9), (2.1, -0.9)]).tolist() == [[0, 0], [7, 0]]
    assert narrow.to_world((7, 1)).tolist() == [2.375, -0.875]
    assert hall.cost((0, 0), (7, 0), spacing=hall.resolution) == 25 / 4
    assert narrow.cost((0, 0), (7, 0), spacing=hall.resolution) == 27 / 4
    with pytest.raises(ValueError, match="off the map"):
        hall.to_cell((1.9, 0))


def test_a_scenario() -> None:
    starts, goals, lengths = breadth.read_scenario(plain.DATA / "maze.scen")
    chart = Grid.read(plain.DATA / "maze.map", find_ends=False)
    assert len(lengths) == 3
    assert np.allclose(chart.cost_many(starts, goals, diagonal=True, euclidean=True), lengths)


def test_volumes(tmp_path: Path) -> None:
    cells = np.random.default_rng(3).random((5, 12, 70)) < 0.6
    grid = pickle.loads(pickle.dumps(Grid(cells.T.copy().T)))
    assert np.array_equal(np.asarray(grid), cells)
    for name in ("volume.npy", "volume.tif", "volume.txt"):
        grid.write(tmp_path / name)
        assert np.array_equal(np.asarray(Grid.read(tmp_path / name, find_ends=False)), cells)
    (tmp_path / "raw").write_bytes((3 + cells).astype(np.uint8).tobytes())
    raw = Grid.read(tmp_path / "raw", shape=cells.shape, phase=4, find_ends=False)
    assert np.array_equal(np.asarray(raw), cells)

    for name, side in {"back": np.s_[-1], "top": np.s_[:, 0], "right": np.s_[..., -1]}.items():
        mask = np.zeros_like(cells)
        mask[side] = True
        assert np.array_equal(grid.distances(name, verify=True), grid.distances(mask))
    cube = Grid.generate("open:4x4x4")
    assert [cube.steps((0, 0, 0), (3, 3, 3), connectivity=n) for n in (6, 18, 26)] == [9, 5, 3]
    assert cube.levels("border").tolist() == [56, 8]


def test_tortuosity() -> None:
    bend = Grid([[1, 0, 0], [1, 1, 1], [0, 0, 1], [1, 0, 1]])
    assert bend.tortuosity(0, verify=True) == pytest.approx((7 / 12, 6 / 12, 5 / 3, 5 / 3))
    assert Grid([[1, 0, 1]]).tortuosity(-1) == (2 / 3, 0, None, None)
