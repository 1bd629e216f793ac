"""Time breadth beside other Python libraries on the same arrays, and compare their answers."""

import argparse
import functools
import importlib.metadata
import re
import sys
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy.ndimage
from numpy.typing import NDArray

import breadth
from cost_solvers import COST_SOLVERS, Costs
from solvers import PEERS, Breadth, BreadthAlone, Cells, Solver

SOLVERS: list[type[Solver]] = [Breadth, BreadthAlone, *PEERS]
ENOUGH_SECONDS = 2  # of repeats, for one solver of one task


class Task(NamedTuple):
    name: str
    cells: NDArray[Any]
    solve: Callable[[Any], Any]
    essence: Callable[[Any], Any]  # what all right answers have in common
    solvers: Sequence[type[Any]] = SOLVERS  # breadth, breadth on one thread, and then the peers
    tolerance: float = 0


def cells_of(kind: str, side: int, density: str = "") -> Cells:
    """A maze needs an odd side, so it gets a row and a column of walls."""
    made = side - 1 if kind != "noise" and side % 2 == 0 else side
    cells = np.asarray(breadth.Grid.generate(f"{kind}:{made}x{made}{density}"))
    return np.pad(cells, (0, side - made))


def field_task(kind: str, side: int, density: str = "") -> Task:
    cells = cells_of(kind, side, density)
    return Task(
        f"distances, {kind} {side}",
        cells,
        lambda solver: solver.distances((0, 0)),
        lambda field: np.where((field >= 0) & (field < cells.size), field, -1),
    )


def path_task(kind: str, side: int) -> Task:
    cells = cells_of(kind, side)
    corner = side - 1 - (side % 2 == 0)

    def ends_and_length(path: Any) -> list[int]:
        path = np.asarray(path, np.int64)
        walkable = cells[tuple(path.T)].all() and (abs(np.diff(path, axis=0)).sum(1) == 1).all()
        return [*path[0], *path[-1], len(path) if walkable else -1]

    return Task(
        f"one path, {kind} {side}",
        cells,
        lambda solver: solver.path((0, 0), (corner, corner)),
        ends_and_length,
    )


def pairs_task(kind: str, side: int, count: int, density: str = "") -> Task:
    cells = cells_of(kind, side, density)
    connected = np.argwhere(breadth.Grid(cells).distances((0, 0)) >= 0)
    ends = [
        (row, col) for row, col in np.random.default_rng(1).choice(connected, 2 * count).tolist()
    ]
    return Task(
        f"{count} pairs, {kind} {side}",
        cells,
        lambda solver: solver.steps_many(ends[:count], ends[count:]),
        np.asarray,
    )


def costs_of(kind: str, shape: tuple[int, ...]) -> Costs:
    """Digits from 1 to 9, smooth terrain from 1 to 20, or a mask of pores as 1 and infinity."""
    random = np.random.default_rng(1)
    if kind == "digits":
        return random.integers(1, 10, shape).astype(np.float32)
    smooth = scipy.ndimage.gaussian_filter(random.random(shape, np.float32), 24 / len(shape) ** 2)
    costs = 1 + 19 * (smooth - smooth.min()) / np.ptp(smooth)
    if kind == "pores":
        costs = np.where(smooth < np.median(smooth), 1, np.inf)
        costs[(slice(16),) * len(shape)] = 1
    return np.asarray(costs, np.float32)


def cost_tasks(kind: str, shape: tuple[int, ...], with_path: bool) -> Iterator[Task]:
    costs, geometric = costs_of(kind, shape), kind != "digits"
    name = f"{kind} {shape[0]}^{len(shape)}"

    def ends_and_cost(path: Any) -> list[float]:
        path = np.asarray(path, np.int64)
        along, moves = costs[tuple(path.T)].astype(np.float64), np.diff(path, axis=0)
        lengths = np.linalg.norm(moves, axis=1)
        steps = (along[1:] + along[:-1]) / 2 * lengths if geometric else along[1:]
        return [*path[0], *path[-1], steps.sum() if abs(moves).max() == 1 else -1]

    yield Task(
        f"cost field, {name}",
        costs,
        lambda solver: solver.field(geometric),
        lambda field: np.where(np.isfinite(costs) & np.isfinite(field), field, -1),
        COST_SOLVERS,
        1e-4,  # dijkstra3d sums in single precision
    )
    if with_path:
        yield Task(
            f"cheapest path, {name}",
            costs,
            lambda solver: solver.path(geometric),
            ends_and_cost,
            COST_SOLVERS,
            1e-9,
        )


def tasks(side: int, pairs: int, cube: int) -> Iterator[Task]:
    for size in (256, side):
        yield field_task("noise", size, ":0.2")
        yield field_task("rooms", size)
        yield field_task("braid", size)
    yield path_task("kruskal", side)
    yield path_task("backtracker", side)
    yield pairs_task("noise", 256, pairs, ":0.2")
    yield pairs_task("rooms", 256, pairs)
    yield from cost_tasks("digits", (side // 2,) * 2, with_path=True)
    yield from cost_tasks("terrain", (side // 2,) * 2, with_path=True)
    yield from cost_tasks("digits", (cube,) * 3, with_path=True)
    yield from cost_tasks("pores", (cube,) * 3, with_path=False)


def best_time(task: Task, solver: type[Any]) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS and len(times) < 50:
        began = time.perf_counter()
        answer = task.solve(solver(task.cells))
        times.append(time.perf_counter() - began)
    return min(times), task.essence(answer)


def compare(task: Task) -> None:
    print(f"{task.name:32}", end="", flush=True)
    seconds: dict[type[Any], float] = {}
    ours = None
    for solver in task.solvers:
        try:
            seconds[solver], answer = best_time(task, solver)
        except NotImplementedError:
            print(f"{'-':>13}", end="")
            continue
        ours = answer if ours is None else ours
        if not np.allclose(answer, ours, rtol=task.tolerance, atol=0):
            sys.exit(f"\n{solver.name} and breadth disagree")
        print(f"{1000 * seconds[solver]:13.2f}", end="", flush=True)
    fastest = min(seconds[peer] for peer in task.solvers[2:] if peer in seconds)
    print(f"{fastest / seconds[task.solvers[0]]:12.1f}x")


def time_tiny_calls() -> None:
    grid = breadth.Grid.generate("kruskal:9x9")
    calls: dict[str, Callable[[], object]] = {
        "steps": functools.partial(grid.steps, (0, 0), (8, 8)),
        "path": functools.partial(grid.path, (0, 0), (8, 8)),
        "distances": functools.partial(grid.distances, (0, 0)),
    }
    if grid.steps((0, 0), (8, 8), verify=True) != grid.distances((0, 0), verify=True)[8, 8]:
        sys.exit("breadth disagrees with itself")
    print("\nOne call on a 9 x 9 maze that is already made, in microseconds")
    for name, call in calls.items():
        print(f"{name:32}{min(timeit.repeat(call, number=1000, repeat=20)) * 1000:13.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096, help="of the large masks; half for costs")
    parser.add_argument("--cube", type=int, default=160, help="the side of the volumes")
    parser.add_argument("--filter", default="", help="only the tasks whose names match this")
    parser.add_argument("--pairs", type=int, default=1000, help="on the small ones")
    arguments = parser.parse_args()
    print(", ".join(f"{peer.name} {importlib.metadata.version(peer.name)}" for peer in PEERS))
    print("\nMilliseconds from an array to the answer, and breadth over its fastest peer")
    names = [solver.name for solver in SOLVERS]
    print(" " * 32 + "".join(f"{name:>13}" for name in [*names, "faster by"]))
    for task in tasks(arguments.side, arguments.pairs, arguments.cube):
        if re.search(arguments.filter, task.name):
            compare(task)
    time_tiny_calls()


if __name__ == "__main__":
    main()
