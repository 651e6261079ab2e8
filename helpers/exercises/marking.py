"""Decide whether a function passes an exercise and, if not, why not."""

import dis
import inspect
from dataclasses import dataclass
from types import CodeType
from typing import Any, Literal

import numpy as np

from helpers.exercises import errors, symptoms
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.exercises.recognising import known_mistake
from helpers.exercises.running import Endless, Outcome, Trials, run, run_all

Status = Literal["passed", "not attempted", "failed"]


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check: `.status` and, after a failure, perhaps a `.diagnosis`."""

    exercise: Exercise
    status: Status
    diagnosis: str | None = None
    failure: tuple[Case, Outcome] | None = None  # on the smallest input that fails
    passes: int = 0  # how many of the inputs it got right

    def __repr__(self) -> str:
        return f"<Verdict on {self.exercise.name}: {self.status}>"


def mark(exercise: Exercise, function: Function) -> Verdict:
    """Try a function on all of an exercise's inputs."""
    trials = run_all(exercise, function)
    failures = [(case, outcome) for case, outcome in trials if not outcome.passes(case)]
    passes = len(trials) - len(failures)
    if not failures:
        return Verdict(exercise, "passed", passes=passes)
    # The run ends at a call that had to be stopped, so nothing else can be judged.
    failure = failures[-1] if _was_stopped(failures[-1][1]) else failures[0]
    if _is_untouched(exercise, function):
        return Verdict(exercise, "not attempted", None, failure, passes)
    diagnosis = _wrong_header(exercise, function) or _diagnose(exercise, function, failure, trials)
    return Verdict(exercise, "failed", diagnosis, failure, passes)


def _diagnose(
    exercise: Exercise, function: Function, failure: tuple[Case, Outcome], trials: Trials
) -> str | None:
    """Give the most particular explanation that the evidence supports."""
    case, outcome = failure
    if outcome.error and _was_stopped(outcome):
        return errors.meaning(outcome.error)
    if outcome.answers(case):
        return symptoms.input_modified(outcome)
    if not outcome.error and outcome.value in (None, ...):
        return symptoms.nothing_returned(outcome, trials)
    if mistake := known_mistake(exercise, trials):
        return f"Likely mistake: {mistake}"
    if outcome.error:
        return errors.meaning(outcome.error)
    if outcome.changed:
        return symptoms.input_modified(outcome)
    return _list_for_array(exercise, function) or symptoms.symptom(case, outcome, trials)


def _was_stopped(outcome: Outcome) -> bool:
    """Say whether a call would never have finished."""
    return isinstance(outcome.error, Endless | RecursionError)


def _wrong_header(exercise: Exercise, function: Function) -> str | None:
    """Notice a function that cannot take the exercise's arguments."""
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except TypeError:
        return f"The parameters have changed. The first line must be `{exercise.header}`"
    return None


def _list_for_array(exercise: Exercise, function: Function) -> str | None:
    """Notice a function that would pass if the list that it is given were an array."""
    for at, name in enumerate(exercise.parameters):
        if isinstance(exercise.cases[0].arguments[at], list) and all(
            run(exercise, function, _with_array(case, at)).passes(case) for case in exercise.cases
        ):
            return (
                f"Your method is right for an array, but `{name}` is a list, and `==` compares "
                f"a list as a whole. Begin with `{name} = np.array({name})`."
            )
    return None


def _with_array(case: Case, at: int) -> tuple[Any, ...]:
    """Return a case's arguments, with one of them made an array."""
    return (*case.arguments[:at], np.array(case.arguments[at]), *case.arguments[at + 1 :])


def _is_untouched(exercise: Exercise, function: Function) -> bool:
    """Say whether a function is empty or still the starter, comments and layout aside."""
    if not inspect.isfunction(function):
        return False
    starters = (exercise.starter_source, f"{exercise.header} ...")
    return _steps(function.__code__) in [_steps(_compiled(source)) for source in starters]


def _compiled(source: str) -> CodeType:
    """Return the code of the one function that a source defines."""
    return next(filter(inspect.iscode, compile(source, "<starter>", "exec").co_consts))


def _steps(code: CodeType) -> list[Any]:
    """List what some code does, without the details that depend on the cell around it."""
    steps = []
    for step in dis.get_instructions(code):
        if inspect.iscode(step.argval):
            steps.append(_steps(step.argval))
        elif step.opname not in ("NOP", "PUSH_NULL"):
            detail = None if step.opcode in dis.hasjrel else step.argval
            steps.append([step.opname.replace("METHOD", "ATTR"), detail])
    return steps
