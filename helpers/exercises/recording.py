"""An exercise without its code: what the solution and each known mistake give on every input.

That is enough to check an answer and to name its mistake, so it is what an assignment hands out.
"""

from typing import Any

import numpy as np

from helpers.exercises.exercise import Case, Exercise, Function, Mistake
from helpers.exercises.running import run
from helpers.exercises.values import plain

KEPT = ("title", "hints", "moral", "from_scratch")


def record(exercise: Exercise, cases: list[Case] | None = None) -> str:
    """Write an exercise as plain values, with its own cases or with others."""
    if exercise.observe:
        raise ValueError(f"{exercise.name} cannot be handed out without its `observe` function.")
    cases = cases or exercise.cases
    mistakes = []
    for mistake in exercise.mistakes:
        outcomes = [run(exercise, mistake.function, case.arguments) for case in cases]
        results = [(each.value, each.error and repr(each.error)) for each in outcomes]
        mistakes.append((mistake.diagnosis, results, mistake.function is exercise.faulty))
    fields = {name: getattr(exercise, name) for name in KEPT}
    pairs = [(case.arguments, case.answers) for case in cases]
    return _written((exercise.name, exercise.starter_source, exercise.bug, fields, pairs, mistakes))


def replay(recording: str) -> Exercise:
    """Make an exercise from a recording. Its `solution` is only the starter."""
    namespace: dict[str, Any] = {"array": np.array, "nan": np.nan, "inf": np.inf}
    name, starter, bug, fields, pairs, results = eval(recording, namespace)
    exec(starter, namespace)
    cases = [Case(arguments, plain(answers)) for arguments, answers in pairs]
    faulty, mistakes = namespace[name] if bug else None, []
    for diagnosis, outcomes, planted in results:
        mistakes.append(Mistake(diagnosis, _from_memory(cases, outcomes)))
        faulty = mistakes[-1].function if planted else faulty
    ties = [(case.arguments, case.answers) for case in cases if len(case.answers) > 1]
    exercise = Exercise(
        solution=namespace[name],
        faulty=faulty,
        inputs=(),
        ties=ties,
        mistakes=mistakes,
        withheld=True,
        **fields,
    )
    # An exercise works these out from its solution, unless it has them already.
    vars(exercise).update(cases=cases, starter_source=starter, solution_source=starter)
    return exercise


class _RecordedError(Exception):
    """Looks like the error that a mistake raised when it was recorded."""

    def __repr__(self) -> str:
        return self.args[0]


def _from_memory(cases: list[Case], outcomes: list[tuple[Any, str | None]]) -> Function:
    """Make a function that repeats what a mistake did on each case."""

    def mistake(*arguments: Any) -> Any:
        value, error = memory[repr(plain(arguments))]
        if error:
            raise _RecordedError(error)
        return value

    memory = {repr(plain(case.arguments)): each for case, each in zip(cases, outcomes, strict=True)}
    return mistake


def _written(value: Any) -> str:
    """Write a value as Python, with nothing rounded or left out."""
    if isinstance(value, np.ndarray):
        return f"array({_written(value.tolist())},'{value.dtype}').reshape({value.shape})"
    if isinstance(value, dict):
        return "{" + ",".join(f"{_written(k)}:{_written(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        items = "".join(f"{_written(item)}," for item in value)
        return f"[{items}]" if type(value) is list else f"({items})"
    if isinstance(value, np.generic):
        return repr(value.item())
    if isinstance(value, set) and value:
        return f"set({_written(list(value))})"
    if isinstance(value, int | float | str | set | None):
        return repr(value)
    raise ValueError(
        f"A {type(value).__name__} cannot be recorded. Keep an exercise's inputs and answers to "
        "numbers, text, arrays, lists, tuples, sets and dictionaries."
    )
