"""The searches that rules, words and puzzles share."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from breadth import _call, _core
from breadth._call import NO_LIMIT, FilePath, Limits

State: TypeAlias = str | Iterable[int]
End: TypeAlias = State | Iterable[State] | None


class SpaceOptions(Limits, total=False):
    """Keywords of a space's searches, besides those of Limits.

    max_steps: look no further than this. By default there is no limit, and rules may never end.
    max_length: for rules, ignore strings of more letters.
    checkpoint: for rules and puzzles, a folder in which to save the search when it is stopped,
        and every checkpoint_every seconds (600). The same call carries on from there.
    spill: for rules and puzzles, a folder for the states that do not fit in max_memory.
    symmetry: False leaves a puzzle's symmetries unused. They change no answer.
    """

    max_steps: int | None
    max_length: int | None
    checkpoint: FilePath | None
    checkpoint_every: float | None
    spill: FilePath | None
    symmetry: bool


def _settings(
    max_steps: int | None = None,
    max_length: int | None = None,
    checkpoint: FilePath | None = None,
    checkpoint_every: float | None = None,
    spill: FilePath | None = None,
    symmetry: bool = True,
    **limits: Any,
) -> tuple[_core.SpaceQuery, _core.Call]:
    query = (
        _call.count("max_steps", max_steps, 0, NO_LIMIT),
        _call.count("max_length", max_length, 0, NO_LIMIT),
        None if checkpoint is None else os.fsencode(checkpoint),
        _call.seconds("checkpoint_every", checkpoint_every, 600),
        None if spill is None else os.fsencode(spill),
        symmetry,
    )
    return query, _call.call(**limits)


class Space:
    """States and the steps between them: the base of Rules, Words and Puzzle.

    A start or a goal is a state, or several of which the nearest counts. They default to the
    attributes `start` and `goal`. Searches take the keywords of SpaceOptions, and `verify=True`
    checks an answer against a plain search.
    """

    _handle: _core.SpaceHandle
    start: str | None = None
    goal: str | None = None

    def steps(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[SpaceOptions],
    ) -> int | None:
        """The fewest steps from start to goal, or None if there is no path within the limits."""
        steps: int | None = self._search(0, start, goal, verify, options)
        return steps

    def path(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[SpaceOptions],
    ) -> list[str] | None:
        """The states of a shortest path, ends included; or None."""
        path: list[str] | None = self._search(_core.PATH, start, goal, verify, options)
        return path

    def moves(
        self,
        start: End = None,
        goal: End = None,
        *,
        verify: bool = False,
        **options: Unpack[SpaceOptions],
    ) -> list[str] | None:
        """The moves along that path, or None.

        A puzzle's have their names. Otherwise they are RULE@POSITION or LETTER@POSITION, from 1.
        """
        moves: list[str] | None = self._search(_core.MOVES, start, goal, verify, options)
        return moves

    def all_paths(
        self,
        start: End = None,
        goal: End = None,
        *,
        limit: int | None = None,
        verify: bool = False,
        **options: Unpack[SpaceOptions],
    ) -> list[list[str]]:
        """Every shortest path, or the first `limit` of them."""
        most = _call.count("limit", limit, 0, NO_LIMIT)
        return self._search(_core.ALL_PATHS, start, goal, verify, options, most) or []

    def levels(
        self, start: End = None, *, verify: bool = False, **options: Unpack[SpaceOptions]
    ) -> NDArray[np.int64]:
        """How many states lie at each distance from the start."""
        return np.frombuffer(self._explore(_core.LEVELS, start, verify, options), np.int64)

    def distances(
        self, start: End = None, *, verify: bool = False, **options: Unpack[SpaceOptions]
    ) -> dict[str, int]:
        """Each state in reach and its steps from the start, nearest first."""
        return dict(self._explore(_core.DISTANCES, start, verify, options))

    def states(
        self,
        start: End = None,
        *,
        level: int,
        verify: bool = False,
        **options: Unpack[SpaceOptions],
    ) -> list[str]:
        """The states at one distance from the start, or with -1 the farthest within the limits.

        No other level is held, so this needs about as much memory as levels().
        """
        if level != -1:
            level = _call.count("level, unless it is -1,", level, 0, 0)
            limit = _call.count("max_steps", options.get("max_steps"), 0, NO_LIMIT)
            options["max_steps"] = min(level, limit)
        last = self._explore(_core.LAST_LEVEL, start, verify, options)
        return [state for state, steps in last if level in (-1, steps)]

    def edges(
        self, start: End = None, *, verify: bool = False, **options: Unpack[SpaceOptions]
    ) -> list[tuple[str, str]]:
        """Each step between two states in reach, as networkx.DiGraph takes them."""
        edges: list[tuple[str, str]] = self._explore(_core.EDGES, start, verify, options)
        return edges

    def steps_many(
        self, starts: Iterable[State], goals: Iterable[State], **options: Unpack[SpaceOptions]
    ) -> NDArray[np.int64]:
        """The steps from each start to the goal of the same index, or -1, found side by side."""
        if options.get("checkpoint") is not None:
            raise ValueError("a checkpoint holds one search, so steps_many cannot have one")
        first, last = self._states(starts), self._states(goals)
        if len(first) != len(last):
            raise ValueError(f"there are {len(first)} starts but {len(last)} goals")
        ends = tuple(itertools.chain.from_iterable(zip(first, last, strict=True)))
        steps = _core.space_search_many(self._handle, ends, *_settings(**options))
        return np.frombuffer(steps, np.int64)

    def _search(
        self,
        want: int,
        start: End,
        goal: End,
        verify: bool,
        options: SpaceOptions,
        most: int = NO_LIMIT,
    ) -> Any:
        starts, goals = self._ends(start, self.start, "start"), self._ends(goal, self.goal, "goal")
        query, call = _settings(**options)
        return _core.space_search(self._handle, starts, goals, want, most, query, verify, call)

    def _explore(self, want: int, start: End, verify: bool, options: SpaceOptions) -> Any:
        starts = self._ends(start, self.start, "start")
        query, call = _settings(**options)
        return _core.space_search(self._handle, starts, (), want, NO_LIMIT, query, verify, call)

    def _ends(self, end: End, default: str | None, role: str) -> tuple[str, ...]:
        given = default if end is None else end
        if given is None or not (states := self._states(given)):
            raise ValueError(f"a {role} is needed")
        return states

    def _states(self, states: Any) -> tuple[str, ...]:
        """One state or several, as the library spells them. It refuses what is no string."""
        if isinstance(states, str | bytes) or not isinstance(states, Iterable):
            states = [states]
        return tuple(states)

    def _make(self, call: _core.Call) -> None:
        """Set the handle from the other attributes, which are all that a pickle holds."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_handle"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make(_call.call())
