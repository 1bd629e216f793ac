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

GridHandle = NewType("GridHandle", object)
SpaceHandle = NewType("SpaceHandle", object)

# threads, max_memory, timeout, warn
Call: TypeAlias = tuple[int, int, float, Callable[[str], None]]
# handle, shape, starts, goals. Cells are packed as two 64-bit numbers each.
HeldGrid: TypeAlias = tuple[GridHandle, tuple[int, int], bytes | None, bytes | None]
# bits, cols, starts, goals
GridState: TypeAlias = tuple[bytes, int, bytes | None, bytes | None]
# packed cells, or a mask
GridEnds: TypeAlias = bytes | GridHandle
# max_steps, moves
GridQuery: TypeAlias = tuple[int, int]
# max_steps, max_length, checkpoint, checkpoint_every
SpaceQuery: TypeAlias = tuple[int, int, bytes | None, float]
Texts: TypeAlias = tuple[str, ...]
Reading: TypeAlias = Mapping[str, object]

def grid_from_array(cells: NDArray[Any], ignored_bits: int, call: Call, /) -> HeldGrid: ...
def grid_to_bits(grid: GridHandle, /) -> bytes: ...
def grid_from_bits(bits: bytes, cols: int, call: Call, /) -> HeldGrid: ...
def grid_generate(spec: str, seed: int, call: Call, /) -> HeldGrid: ...
def grid_read(path: bytes, how: Reading, call: Call, /) -> HeldGrid: ...
def grid_read_cases(path: bytes, how: Reading, call: Call, /) -> list[GridState]: ...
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
def puzzle_scramble(puzzle: SpaceHandle, moves: str, call: Call, /) -> str: ...
def rules_read(
    path: bytes, how: Reading, call: Call, /
) -> tuple[list[tuple[str, str]], str | None, str | None]: ...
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
