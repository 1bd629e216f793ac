"""Permutation puzzles."""

from __future__ import annotations

import numbers
import os
import reprlib
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from breadth import _call, _core
from breadth._call import FilePath, Limits
from breadth._space import End, Space, SpaceOptions

Metric: TypeAlias = Literal["powers", "quarter", "given"] | None


class _Moves(NamedTuple):
    names: tuple[str, ...]
    places: bytes
    solved: bytes
    metric: Metric


class _File(NamedTuple):
    name: str
    content: bytes
    metric: Metric
    how: dict[str, str | None]


def _as_numbers(items: object, dimensions: int, demand: str) -> NDArray[np.uint32]:
    try:
        array = np.asarray(items)
    except ValueError:
        raise ValueError(demand) from None
    if array.ndim != dimensions or array.dtype.kind not in "iu":
        raise ValueError(demand)
    if not np.array_equal(narrow := array.astype(np.uint32), array):
        raise ValueError(demand)
    return narrow


class Puzzle(Space):
    """A permutation puzzle, or the Cayley graph of a group.

    Each move lists places from 0, and takes a state to `[state[place] for place in move]`. Moves
    that are not named by a mapping are M1, M2 and so on. For twisted pieces, read a .tws file.

    solved: the piece in each place, by default 1, 2, 3 and so on. Equal numbers are identical.
    metric: a step is a move or its inverse ("quarter", the default), any power of a move
        ("powers", the default for a .tws file), or a move only as written ("given").

    A state is a string such as "3,1,2", and may be given as a sequence of numbers. Both ends of a
    search default to the solved state.

    >>> Puzzle.generate("pancake:4").moves([3, 1, 2, 4])
    ['F3', 'F2']
    """

    _source: _Moves | _File | str  # what makes it again from a pickle
    _only: str | None = None

    def __init__(
        self,
        moves: Mapping[str, Sequence[int]] | Iterable[Sequence[int]],
        *,
        solved: Sequence[int] | None = None,
        metric: Metric = None,
        **limits: Unpack[Limits],
    ) -> None:
        if not isinstance(moves, Mapping):
            moves = {f"M{number}": move for number, move in enumerate(moves, 1)}
        places = _as_numbers(
            list(moves.values()), 2, "moves must each list the same places, from 0"
        )
        pieces = range(1, places.shape[1] + 1) if solved is None else solved
        numbered = _as_numbers(pieces, 1, "solved must list a number from 0 for each place")
        self._source = _Moves(tuple(moves), places.tobytes(), numbered.tobytes(), metric)
        self._make(_call.call(**limits))
        self.start = self.goal = self.solved

    @classmethod
    def generate(cls, spec: str, **limits: Unpack[Limits]) -> Self:
        """Make "pancake:N", "burnt:N" or "sliding:ROWSxCOLS"."""
        return cls._of(_core.puzzle_generate(spec, _call.call(**limits)), spec)

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        metric: Metric = None,
        format: str | None = None,
        encoding: str | None = None,
        **limits: Unpack[Limits],
    ) -> Self:
        """Read generators in cycle notation, or a KSolve or twsearch .tws file."""
        how = {"format": format, "encoding": encoding}
        handle = _core.puzzle_read(_call.file_to_read(path), metric, how, _call.call(**limits))
        file = Path(os.fsdecode(path))
        content = file.read_bytes() if file.is_file() else b""  # a pipe cannot be read again
        return cls._of(handle, _File(file.name, content, metric, how))

    @classmethod
    def _of(cls, handle: _core.SpaceHandle, source: _File | str) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._handle, puzzle._source = handle, source
        puzzle.start = puzzle.goal = puzzle.solved
        return puzzle

    @property
    def solved(self) -> str:
        """The solved state."""
        return self.scramble("")

    def scramble(self, moves: str | Iterable[str]) -> str:
        """The state to which moves such as "R U2 F'" lead from the solved one."""
        text = moves if isinstance(moves, str) else " ".join(moves)
        return _core.puzzle_scramble(self._handle, text, _call.call())

    @property
    def symmetries(self) -> float:
        """How many symmetries the puzzle has, mirrors included. Past 2**53 it is rounded."""
        order: float = self._explore(_core.CLASSES, None, False, {"max_steps": 0})[1]
        return int(order) if order < 2**53 else order

    def classes(
        self, start: End = None, *, verify: bool = False, **options: Unpack[SpaceOptions]
    ) -> NDArray[np.int64]:
        """How many classes of states, under those symmetries, lie at each distance."""
        return np.frombuffer(self._explore(_core.CLASSES, start, verify, options)[0], np.int64)

    def only(self, moves: str | Iterable[str], **limits: Unpack[Limits]) -> Self:
        """The puzzle with just these moves, such as "R,U" or ["R", "U"]."""
        names = moves if isinstance(moves, str) else ",".join(moves)
        handle = _core.puzzle_only(self._handle, names, _call.call(**limits))
        puzzle = self.__new__(type(self))
        vars(puzzle).update(vars(self), _handle=handle, _only=names)
        return puzzle

    def _states(self, states: Any) -> tuple[str, ...]:
        items: tuple[Any, ...] = super()._states(states)
        if items and isinstance(items[0], numbers.Integral):
            items = (items,)
        return tuple(
            ",".join(map(str, item))
            if isinstance(item, Iterable) and not isinstance(item, str | bytes)
            else item
            for item in items
        )

    def _make(self, call: _core.Call) -> None:
        source = self._source
        if isinstance(source, _Moves):
            self._handle = _core.space_from_moves(*source, call)
        elif isinstance(source, _File):
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder, source.name)).write_bytes(source.content)
                self._handle = _core.puzzle_read(bytes(file), source.metric, source.how, call)
        else:
            self._handle = _core.puzzle_generate(source, call)
        if self._only is not None:
            self._handle = _core.puzzle_only(self._handle, self._only, call)

    def __repr__(self) -> str:
        return self._describe() + ("" if self._only is None else f".only({self._only!r})")

    def _describe(self) -> str:
        source = self._source
        if isinstance(source, str):
            return f"Puzzle.generate({source!r})"
        if isinstance(source, _File):
            return f"<Puzzle from {source.name}>"
        return f"<Puzzle of {len(source.solved) // 4} pieces, {reprlib.repr(list(source.names))}>"
