"""Exact shortest paths by parallel breadth-first search.

    Grid      flat grids and volumes, with or without costs: paths and distance fields
    Rules     strings under rewriting rules
    Words     word ladders
    Puzzle    permutation puzzles

>>> Grid([[1, 1, 1], [0, 0, 1], [1, 1, 1]]).steps((0, 0), (2, 0))
6

Searches release the GIL, use every core, and give the same answer on any number of them.
"""

from breadth._call import InputWarning, Limits
from breadth._core import VERSION
from breadth._grid import Grid, Tortuosity
from breadth._grid_options import GridOptions, MazeOptions
from breadth._puzzle import Puzzle
from breadth._scenario import Scenario, read_scenario
from breadth._space import Space, SpaceOptions
from breadth._strings import Rules, Words

__version__ = VERSION
__all__ = [
    "Grid",
    "GridOptions",
    "InputWarning",
    "Limits",
    "MazeOptions",
    "Puzzle",
    "Rules",
    "Scenario",
    "Space",
    "SpaceOptions",
    "Tortuosity",
    "Words",
    "read_scenario",
]

# So that pickles and tracebacks name the package, wherever in it a class is defined.
for _name in __all__:
    globals()[_name].__module__ = __name__
