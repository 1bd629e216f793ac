from collections.abc import Callable, Mapping
from typing import Any, NewType, TypeAlias

from numpy.typing import NDArray

VERSION: str
BREADTH_MAX_THREADS: int
PATH: int
ALL_PATHS: int
MOVES: int
LEVELS: int
DISTANCES: int
NEAREST: int
DIRECTIONS: int
EDGES: int
CLASSES: int
LAST_LEVEL: int
TORTUOSITY: int

GridHandle = NewType("GridHandle", object)
SpaceHandle = NewType("SpaceHandle", object)

# threads, max_memory, timeout, warn
Call: TypeAlias = tuple[int, int, float, Callable[[str], None]]
Shape: TypeAlias = tuple[int, ...]
# resolution, x, y, yaw, rows, cols
Frame: TypeAlias = tuple[float, float, float, float, int, int]
# starts, goals, frame, cell size. Cells are packed as two 64-bit numbers each.
Marks: TypeAlias = tuple[bytes | None, bytes | None, Frame | None, tuple[float, float] | None]
# packed cells, packed boxes, or a mask
GridEnds: TypeAlias = bytes | tuple[bytes] | GridHandle
# max_steps, moves, euclidean, spacing, max_cost, axis
GridQuery: TypeAlias = tuple[int, int, bool, tuple[float, ...], float, int]
# charge, zero
CostRule: TypeAlias = tuple[int, int]
# max_steps, max_length, checkpoint, checkpoint_every, spill, symmetry
SpaceQuery: TypeAlias = tuple[int, int, bytes | None, float, bytes | None, bool]
Texts: TypeAlias = tuple[str, ...]
Reading: TypeAlias = Mapping[str, object]

def grid_shape(grid: GridHandle, /) -> Shape: ...
def grid_from_array(
    cells: NDArray[Any], rule: CostRule | None, kind_or_ignored_bits: int, call: Call, /
) -> GridHandle: ...
def grid_to_bytes(grid: GridHandle, as_costs: bool, /) -> bytes: ...
def grid_from_bits(bits: bytes, layer_rows: int, cols: int, call: Call, /) -> GridHandle: ...
def grid_generate(spec: str, seed: int, call: Call, /) -> GridHandle: ...
def grid_inflate(
    grid: GridHandle, radius: float, spacing: tuple[float, ...], call: Call, /
) -> GridHandle: ...
def grid_read(path: bytes, how: Reading, call: Call, /) -> tuple[GridHandle, Marks]: ...
def grid_read_cases(
    path: bytes, how: Reading, call: Call, /
) -> list[tuple[bytes, Shape, Marks]]: ...
def scenario_read(
    path: bytes, call: Call, /
) -> tuple[Shape, bytes | None, bytes | None, bytes | None]: ...
def frame_convert(frame: Frame, pairs: bytes, to_cells: bool, /) -> bytearray: ...
def grid_write(grid: GridHandle, path: bytes, drawn: bool, call: Call, /) -> None: ...
def grid_search(
    grid: GridHandle,
    starts: GridEnds,
    goals: GridEnds | None,
    want: int,
    out: NDArray[Any] | None,
    query: GridQuery,
    verify: bool,
    call: Call,
    /,
) -> Any: ...
def grid_search_many(
    grid: GridHandle,
    starts: bytes,
    goals: bytes | None,
    out: NDArray[Any],
    query: GridQuery,
    call: Call,
    /,
) -> None: ...
def space_from_rules(
    sides: Texts, variables: str | None, both_ways: bool, call: Call, /
) -> SpaceHandle: ...
def space_from_words(words: Texts, ignore_case: bool, call: Call, /) -> SpaceHandle: ...
def space_from_moves(
    names: Texts, places: bytes, solved: bytes, metric: str | None, call: Call, /
) -> SpaceHandle: ...
def puzzle_generate(spec: str, call: Call, /) -> SpaceHandle: ...
def puzzle_read(path: bytes, metric: str | None, how: Reading, call: Call, /) -> SpaceHandle: ...
def puzzle_only(puzzle: SpaceHandle, moves: str, call: Call, /) -> SpaceHandle: ...
def puzzle_scramble(puzzle: SpaceHandle, moves: str, call: Call, /) -> str: ...
def rules_read(
    path: bytes, how: Reading, call: Call, /
) -> tuple[list[tuple[str, str]], int, str, str | None, str | None]: ...
def words_read(
    path: bytes, how: Reading, call: Call, /
) -> tuple[list[str], str | None, str | None]: ...
def space_search(
    space: SpaceHandle,
    starts: Texts,
    goals: Texts,
    want: int,
    most: int,
    query: SpaceQuery,
    verify: bool,
    call: Call,
    /,
) -> Any: ...
def space_search_many(
    space: SpaceHandle, ends: Texts, query: SpaceQuery, call: Call, /
) -> bytearray: ...
