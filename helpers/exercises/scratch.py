"""Notice an answer that leans on a ready-made library, under whatever name it was imported.

Two things are looked at, since each misses something: which code runs during a call, and which
objects the function can reach. Compiled code, such as scipy's k-d tree, runs unseen.
"""

import dis
import functools
import gc
import inspect
import sys
from collections.abc import Iterator
from types import CellType, CodeType, FrameType
from typing import Any

from helpers import _learner
from helpers.exercises.exercise import Function

READY_MADE = {"helpers": "`helpers`", "sklearn": "scikit-learn", "scipy": "scipy"}
HOLDERS = (dict, list, tuple, set, CellType, functools.partial)


class Watched:
    """A function that, once called, knows which library it has `borrowed` from, if any."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.borrowed = next(filter(None, map(_library, _within_reach(function))), None)

    def __call__(self, *arguments: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(self._see)
        try:
            return self.function(*arguments)
        finally:
            sys.setprofile(before)

    def _see(self, frame: FrameType, event: str, value: Any) -> None:
        """Note whose code starts to run, and where any value that is returned comes from."""
        if event == "call":
            library = _library(frame.f_globals.get("__name__"))
        else:
            library = _library(_home(value))
        if library and not self.borrowed and not _is_incidental(frame):
            self.borrowed = library


def _library(module: Any) -> str | None:
    """Name the ready-made library that a module's name belongs to."""
    return READY_MADE.get(module.partition(".")[0]) if isinstance(module, str) else None


def _home(value: Any) -> Any:
    """Name the module that a value is, or comes from."""
    if inspect.ismodule(value):
        return value.__name__
    return getattr(value if callable(value) else type(value), "__module__", None)


def _is_incidental(frame: FrameType | None) -> bool:
    """Say whether code runs only as part of an import, or of the guard around every call."""
    while frame and frame.f_code is not Watched.__call__.__code__:
        if frame.f_globals.get("__name__") in (_learner.__name__, "importlib._bootstrap"):
            return True
        frame = frame.f_back
    return False


def _within_reach(function: Function) -> Iterator[Any]:
    """Name the modules behind all that a function refers to, through its helpers and containers."""
    values: list[Any] = [function]
    seen = set()
    for value in values:
        if id(value) in seen:
            continue
        seen.add(id(value))
        yield _home(value)
        if inspect.isfunction(value):
            if _learner.is_own(value.__code__.co_filename):
                values += [value.__defaults__, value.__kwdefaults__, value.__closure__]
                for step in _steps(value.__code__):
                    if step.opname == "IMPORT_NAME":
                        yield step.argval
                    elif step.opname == "LOAD_GLOBAL":
                        values.append(value.__globals__.get(step.argval))
        elif isinstance(value, HOLDERS) or _home(value) == "__main__":
            values += gc.get_referents(value)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """Give the instructions of some code, and of the functions defined inside it."""
    for step in dis.get_instructions(code):
        yield from _steps(step.argval) if inspect.iscode(step.argval) else [step]
