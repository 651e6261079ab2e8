"""Two facts that are read from a function's compiled code, since no call can show them."""

import dis
import inspect
from types import CodeType
from typing import Any

from helpers.exercises.exercise import Exercise, Function


def is_untouched(exercise: Exercise, function: Function) -> bool:
    """Say whether a function is empty or still the starter, comments and layout aside."""
    if not inspect.isfunction(function):
        return False
    starters = (exercise.starter_source, f"{exercise.header} ...")
    return _steps(function.__code__) in [_steps(_compiled(source)) for source in starters]


def outside_arrays(function: Function) -> list[str]:
    """Name the notebook's own arrays that a function reads, where it may mean a parameter."""
    if not inspect.isfunction(function):
        return []
    names = [name for action, name in _steps(function.__code__) if action == "LOAD_GLOBAL"]
    return [name for name in names if hasattr(function.__globals__.get(name), "__array__")]


def _compiled(source: str) -> CodeType:
    """Return the code of the one function that a source defines."""
    return next(filter(inspect.iscode, compile(source, "<starter>", "exec").co_consts))


def _steps(code: CodeType) -> list[tuple[str, Any]]:
    """List what some code does, without the details that depend on the cell around it."""
    steps = []
    for step in dis.get_instructions(code):
        if inspect.iscode(step.argval):
            steps += _steps(step.argval)
        elif step.opname not in ("NOP", "PUSH_NULL"):
            detail = None if step.opcode in dis.hasjrel else step.argval
            steps.append((step.opname.replace("METHOD", "ATTR"), detail))
    return steps
