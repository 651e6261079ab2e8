"""What an assignment's own cells call. nbgrader takes the value of a test cell as its marks."""

import dataclasses
import sys
from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython import display

from helpers import exercises
from helpers.exercises import recording
from helpers.exercises.exercise import Exercise, Function, Generator
from helpers.exercises.feedback import WORDS
from helpers.exercises.marking import Verdict, mark
from helpers.exercises.message import GREEN, ORANGE, Message
from helpers.exercises.values import plain

# What it tries, its marks, a recording with its inputs, and the code of the tasks that it calls.
Part = tuple[str, float, str, str]

HIDDEN_INPUTS = 20  # in each part
FOR_FEEDBACK = "nearest_marks"  # in an output's metadata: it gives no hidden input away


class NotReady(Exception):
    """A cell was run before the functions that it uses were written."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this alone


def needs(*functions: Any) -> None:
    """Stop a cell that would call a blank or endless function, and warn of a wrong one."""
    for function in functions:
        verdict = exercises.examine(function)
        if verdict.status == "not attempted" or verdict.trials[-1][1].stopped:
            raise NotReady(f"This cell uses {function.__name__}. Finish that task first.")
        if verdict.passes < len(verdict.trials):
            heading = f"{function.__name__} does not pass its check yet"
            display.display(Message(heading, ORANGE, ["So this cell's results may be wrong."]))


def draw(
    name: str, parts: dict[Generator, float], key: int, calls: Sequence[str] = ()
) -> list[Part]:
    """Record hidden inputs for each part of a task. A generator's docstring names its part.

    `calls` names the earlier tasks that this one builds on. Their solutions may use only numpy.
    """
    models = "\n".join(exercises.find(task).solution_source for task in calls)
    exercise = dataclasses.replace(exercises.find(name), mistakes=(), hints=())
    visible = {repr(plain(case.arguments)) for case in exercise.cases}
    drawn = []
    for generate, worth in parts.items():
        cases = exercise.drawn(generate, key)
        cases = [case for case in cases if repr(plain(case.arguments)) not in visible]
        if len(cases) < HIDDEN_INPUTS:
            raise ValueError(
                f"{generate.__name__} makes only {len(cases)} inputs that {name} allows and its "
                f"visible check does not use. It must make {HIDDEN_INPUTS}."
            )
        label = (generate.__doc__ or generate.__name__).strip()
        drawn.append((label, worth, recording.record(exercise, cases[:HIDDEN_INPUTS]), models))
    return drawn


def award(name: str, hidden: list[Part] | None = None) -> float | None:
    """Give the marks of each part that is right throughout. A student's copy has no parts."""
    function = sys._getframe(1).f_globals.get(name)
    if hidden is None:
        state = WORDS[exercises.examine(function).status] if callable(function) else "not defined"
        # nbgrader's Validate counts anything on stderr as a failure, and Run All goes on.
        stream = sys.stdout if state == WORDS["passed"] else sys.stderr
        print(f"{name}, on the visible inputs: {state}", file=stream)
        return None
    earned, possible, lines = 0.0, 0.0, []
    for label, worth, recorded, models in hidden:
        verdict = (
            _fairly(recording.replay(recorded), function, models) if callable(function) else None
        )
        gained = worth if verdict and verdict.status == "passed" else 0
        earned, possible = earned + gained, possible + worth
        lines.append(f"{gained:g} of {worth:g}. {label} {_reason(verdict)}")
    heading = f"{name}: {earned:g} of {possible:g} marks"
    message = Message(heading, GREEN if earned == possible else ORANGE, lines)
    display.display(message, metadata={FOR_FEEDBACK: True})
    return earned


def _fairly(exercise: Exercise, function: Function, models: str) -> Verdict:
    """Try a function with right answers to the earlier tasks, so that no slip is charged twice."""
    if models:
        stand_ins: dict[str, Any] = {}
        exec(models, {"np": np}, stand_ins)
        with patch.dict(getattr(function, "__globals__", {}), stand_ins):
            verdict = mark(exercise, function)
        if verdict.status == "passed":
            return verdict
    return mark(exercise, function)  # it may rely on the form of the student's own results


def _reason(verdict: Verdict | None) -> str:
    """Say why a part lost its marks, in words that hold nothing of its inputs."""
    if verdict is None:
        return "No function of this name was defined."
    if verdict.borrowed:
        return f"The task says from scratch, but the function uses {verdict.borrowed}."
    if verdict.status != "failed":
        return "" if verdict.status == "passed" else "Not attempted."
    if verdict.trials[-1][1].stopped:
        return "The function had to be stopped."
    return f"Right on {verdict.passes} of {len(verdict.trials)} hidden inputs."
