"""Spaces whose states are strings."""

from __future__ import annotations

import itertools
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, Self, Unpack

from breadth import _call, _core
from breadth._call import FilePath, Limits
from breadth._space import Space


def _as_rule(rule: object) -> tuple[str, str]:
    sides = tuple(rule) if isinstance(rule, Iterable) and not isinstance(rule, str) else ()
    if len(sides) != 2:
        raise ValueError(f"a rule is a (left, right) pair of strings, not {reprlib.repr(rule)}")
    return sides


class Rules(Space):
    """Strings under rewriting rules. A step replaces one occurrence of a left side by its right.

    both_ways: the rules also apply from right to left.
    variables: each of these letters stands for any string. A rule that has one matches the whole
        string, so that with "x", ("Mx", "Mxx") doubles what follows the M. Give "" if a rule's
        letter looks like a variable but is none.

    >>> Rules([("ab", "ba")]).path("aab", "baa")
    ['aab', 'aba', 'baa']
    """

    _empty_words: tuple[str, ...] = ()  # as its file writes the empty string

    def __init__(
        self,
        rules: Iterable[tuple[str, str]] | Mapping[str, str],
        *,
        both_ways: bool = False,
        variables: str | None = None,
        **limits: Unpack[Limits],
    ) -> None:
        self._rules = tuple(map(_as_rule, rules.items() if isinstance(rules, Mapping) else rules))
        self._both_ways, self._variables = both_ways, variables
        self._make(_call.call(**limits))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        format: str | None = None,
        encoding: str | None = None,
        both_ways: bool = False,
        variables: str | None = None,
        **limits: Unpack[Limits],
    ) -> Self:
        """Read any rule file that the command does, with its start and goal if it has them."""
        how = {"format": format, "encoding": encoding}
        name, call = _call.file_to_read(path), _call.call(**limits)
        rules, relations, empty_words, start, goal = _core.rules_read(name, how, call)
        # Each relation is listed again at the end, from right to left.
        if both_ways := both_ways or 0 < len(rules) == 2 * relations:
            rules = rules[: len(rules) - relations]
        if format and variables is None:
            variables = ""
        space = cls(rules, both_ways=both_ways, variables=variables, **limits)
        space.start, space.goal, space._empty_words = start, goal, tuple(empty_words)
        return space

    @property
    def rules(self) -> tuple[tuple[str, str], ...]:
        """The (left, right) pairs."""
        return self._rules

    def _states(self, states: Any) -> tuple[str, ...]:
        return tuple("" if end in self._empty_words else end for end in super()._states(states))

    def _make(self, call: _core.Call) -> None:
        sides = tuple(itertools.chain.from_iterable(self._rules))
        self._handle = _core.space_from_rules(sides, self._variables, self._both_ways, call)

    def __repr__(self) -> str:
        both_ways = ", both_ways=True" if self._both_ways else ""
        variables = f", variables={self._variables!r}" if self._variables else ""
        return f"Rules({reprlib.repr(list(self._rules))}{both_ways}{variables})"


class Words(Space):
    """Word ladders. A step changes one letter and gives a listed word; a start need not be one.

    >>> Words(["cold", "cord", "card", "ward"]).steps("cold", "ward")
    3
    """

    def __init__(
        self, words: Iterable[str], *, ignore_case: bool = False, **limits: Unpack[Limits]
    ) -> None:
        if isinstance(words, str):
            raise ValueError("words is one string: split it, or for a file use Words.read")
        self._words, self._ignore_case = tuple(words), ignore_case
        self._make(_call.call(**limits))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        format: str | None = None,
        encoding: str | None = None,
        ignore_case: bool = False,
        **limits: Unpack[Limits],
    ) -> Self:
        """Read any word list that the command does, with its start and goal if it has them."""
        how = {"format": format, "encoding": encoding}
        words, start, goal = _core.words_read(_call.file_to_read(path), how, _call.call(**limits))
        space = cls(words, ignore_case=ignore_case, **limits)
        space.start, space.goal = start, goal
        return space

    @property
    def words(self) -> tuple[str, ...]:
        """The words, as they were given."""
        return self._words

    def _make(self, call: _core.Call) -> None:
        self._handle = _core.space_from_words(self._words, self._ignore_case, call)

    def __repr__(self) -> str:
        return f"<Words: {len(self._words)}, {reprlib.repr(list(self._words[:7]))}>"
