"""Recognise an exercise's known mistakes by what a function does."""

from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.running import Outcome, Trials, run
from helpers.exercises.values import same


def known_mistake(exercise: Exercise, trials: Trials) -> str | None:
    """Name the known mistake that behaves on every input as the learner's function does."""
    untied = [(case, outcome) for case, outcome in trials if len(case.answers) == 1]
    if not all(outcome.answers(case) for case, outcome in untied):
        trials = untied  # the same mistake, written another way, may settle a tie differently
    for mistake in exercise.mistakes:
        if _explains(exercise, mistake.function, trials):
            return mistake.diagnosis
    return None


def _explains(exercise: Exercise, mistake: Function, trials: Trials) -> bool:
    """Say whether a mistake agrees with every outcome, and gives some wrong one exactly."""
    evidence = False
    for case, theirs in trials:
        known = run(exercise, mistake, case.arguments)
        if theirs.answers(case) and known.answers(case):
            continue
        if _identical(theirs, known):
            evidence = True
        elif not (theirs.error and known.error):  # one mistake can raise in several ways
            return False
    return evidence


def _identical(a: Outcome, b: Outcome) -> bool:
    """Say whether two calls returned the same value or raised the same error."""
    return same(a.value, b.value) and repr(a.error) == repr(b.error)
