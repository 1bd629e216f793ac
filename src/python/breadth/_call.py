"""What every call into the library shares: its limits, its warnings and its files."""

from __future__ import annotations

import errno
import operator
import os
import sys
import warnings
from types import FrameType
from typing import TypeAlias, TypedDict

from breadth import _core

NO_LIMIT = 2**64 - 1

FilePath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class InputWarning(UserWarning):
    """A notice that leaves the answer certain, such as that a start is on a wall."""


class Limits(TypedDict, total=False):
    """Keywords that say how a call may use the machine.

    threads: at most this many. The default is every CPU, or OMP_NUM_THREADS.
    max_memory: bytes that the call may hold before it raises MemoryError.
    timeout: seconds before it raises TimeoutError.
    """

    threads: int | None
    max_memory: int | None
    timeout: float | None


def warn(message: str) -> None:
    """Warn in the name of the nearest caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)


def count(name: str, value: float | None, least: int, default: int) -> int:
    """Check a whole number that is a limit. One too large for the library is no limit."""
    if value is None:
        return default
    if value == float("inf"):
        return NO_LIMIT
    try:
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        whole = operator.index(whole)  # type: ignore[arg-type]
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None
    if whole < least:
        raise ValueError(f"{name} must be at least {least}, not {whole}")
    return min(whole, NO_LIMIT)


def seconds(name: str, value: float | None, default: float) -> float:
    if value is None:
        return default
    if not value >= 0:
        raise ValueError(f"{name} must be a number of seconds, not {value!r}")
    # To the library 0 is a default, and here it is no time at all.
    return max(min(value, 1e9), 1e-9)


def call(
    threads: int | None = None,
    max_memory: int | None = None,
    timeout: float | None = None,
    **unknown: object,
) -> _core.Call:
    if unknown:
        raise TypeError(f"unexpected keyword argument {next(iter(unknown))!r}")
    return (
        min(count("threads", threads, 1, 0), _core.BREADTH_MAX_THREADS),
        count("max_memory", max_memory, 1, 0),
        seconds("timeout", timeout, 0),
        warn,
    )


def _name_for_library(path: FilePath) -> bytes:
    name = os.fsencode(path)
    return b"./-" if name == b"-" else name  # which it would take for a standard stream


def _os_error(code: int, path: FilePath) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


def file_to_read(path: FilePath) -> bytes:
    """Raise what open() would, without opening what may be a pipe."""
    os.stat(path)
    if os.path.isdir(path):
        raise _os_error(errno.EISDIR, path)
    if not os.access(path, os.R_OK):
        raise _os_error(errno.EACCES, path)
    return _name_for_library(path)


def file_to_write(path: FilePath) -> bytes:
    os.stat(os.path.dirname(path) or ".")
    if os.path.isdir(path):
        raise _os_error(errno.EISDIR, path)
    return _name_for_library(path)
