"""Living in a Python process: limits, signals, threads, forks and references."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from breadth import Grid, Rules

ENDLESS = Rules([("a", "ab"), ("a", "ba"), ("b", "bb"), ("b", "ca"), ("c", "ac")])
WIDE = Grid.generate("rooms:2001x2001")


def test_running_out_is_an_exception_that_names_its_keyword() -> None:
    with pytest.raises(TimeoutError, match=r"timeout\b"):
        ENDLESS.levels("a", timeout=0.02)
    with pytest.raises(MemoryError, match="max_memory"):
        ENDLESS.levels("a", max_memory=4 << 20)
    with pytest.raises(MemoryError, match="max_memory"):
        WIDE.steps_many([(0, 0)] * 5, [(2000, 2000)] * 5, max_memory=1000)
    with pytest.raises(TimeoutError):
        WIDE.steps_many([(0, 0)] * 5, [(2000, 2000)] * 5, timeout=0)


@pytest.mark.parametrize(
    "search",
    [
        lambda: ENDLESS.levels("a", timeout=60),
        lambda: WIDE.steps_many(np.zeros((10**5, 2), int), np.full((10**5, 2), 2000), timeout=60),
    ],
    ids=["one", "many"],
)
def test_ctrl_c_interrupts(search: Callable[[], object]) -> None:
    """The timer can fire only if the search has released the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def reach(grid: Grid) -> int:
    return int(grid.levels((0, 0), threads=2).sum())


def test_threads_share_a_grid() -> None:
    maze = Grid.generate("braid:201x201")
    goals = [(row, 200) for row in range(0, 201, 2)]
    with ThreadPoolExecutor(4) as pool:
        steps = list(pool.map(lambda goal: maze.steps((0, 0), goal), goals))
    assert steps == maze.distances((0, 0))[::2, 200].tolist()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_a_threaded_search_can_search() -> None:
    reached = reach(WIDE)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(reach, [WIDE]).get(60) == reached
    assert reach(WIDE) == reached


def test_calls_leave_no_objects_behind() -> None:
    def use() -> None:
        grid = Grid(np.ones((3, 3)))
        grid.path((0, 0), np.eye(3, dtype=bool))
        grid.nearest([(0, 0)])
        grid.tables([(0, 0)])
        rules = Rules({"ab": "ba"})
        rules.all_paths("aabb", "bbaa")
        rules.distances("aabb")
        with pytest.raises(ValueError, match="string"):
            rules.steps("ab", [1])

    def blocks_after(uses: int) -> int:
        for _ in range(uses):
            use()
        gc.collect()
        return sys.getallocatedblocks()

    settled = blocks_after(100)
    assert blocks_after(200) - settled < 100
