"""Run a learner's function on one input, and record everything that it did."""

import contextlib
import copy
import io
import linecache
import statistics
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from helpers.exercises.exercise import Arguments, Case, Exercise, Function
from helpers.exercises.values import plain, same

# A call is endless only when it passes both limits, so that a slow import is no fault.
PATIENCE_SECONDS = 2.0
PATIENCE_LINES = 1000


class Endless(BaseException):
    """Stops a function that runs on and on; `except Exception` does not catch it."""


@dataclass
class Outcome:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    place: str = ""  # the learner's line that raised the error
    printed: str = ""
    changed: dict[str, Any] = field(default_factory=dict)  # arguments, as the call left them

    def answers(self, case: Case) -> bool:
        """Say whether the call returned a right answer."""
        return self.error is None and any(same(self.value, right) for right in case.answers)

    def passes(self, case: Case) -> bool:
        """Say whether the call returned a right answer and left its arguments alone."""
        return self.answers(case) and not self.changed


Trials = list[tuple[Case, Outcome]]


def run_all(exercise: Exercise, function: Function) -> Trials:
    """Try a function on every case, or until one call has to be stopped."""
    trials = []
    for case in exercise.cases:
        outcome = run(exercise, function, case.arguments)
        trials.append((case, outcome))
        if isinstance(outcome.error, Endless | RecursionError):
            break
    return trials


def run(exercise: Exercise, function: Function, arguments: Arguments) -> Outcome:
    """Call a function on a copy of the arguments."""
    outcome, copies = Outcome(), copy.deepcopy(arguments)
    namespace = getattr(function, "__globals__", None)  # shared by all of a notebook's cells
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            with _time_limit(namespace):
                outcome.value = plain(exercise.call(function, copies))
        except (Exception, Endless, SystemExit) as error:
            outcome.error, outcome.place = error, _place(error, namespace)
    outcome.printed = printed.getvalue()
    for name, before, after in zip(exercise.parameters, arguments, copies, strict=True):
        if plain(before) != plain(after):
            outcome.changed[name] = plain(after)
    return outcome


@contextlib.contextmanager
def _time_limit(namespace: dict[str, Any] | None) -> Iterator[None]:
    """Raise Endless in the learner's own code once it has run for too long."""
    deadline, lines = time.monotonic() + PATIENCE_SECONDS, 0

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        if frame.f_globals is not namespace:
            return None
        lines += 1
        if lines > PATIENCE_LINES and time.monotonic() > deadline:
            raise Endless
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)  # unlike a signal, this works on every system and in every thread
    try:
        yield
    finally:
        sys.settrace(previous)


def _place(error: BaseException, namespace: dict[str, Any] | None) -> str:
    """Quote the last of the learner's own lines on the way to an error."""
    steps = traceback.walk_tb(error.__traceback__)
    own = [(frame.f_code, number) for frame, number in steps if frame.f_globals is namespace]
    if not own:
        return ""
    # Python's stack can run out on any line; the one to blame is the one that repeats.
    code, number = statistics.mode(own) if isinstance(error, RecursionError) else own[-1]
    line = linecache.getline(code.co_filename, number).strip()
    function = code.co_qualname.split(".<locals>.<")[0]
    return f"line {number} of its cell, in {function}:\n    {line}".rstrip()
