"""Recognise an exercise's known mistakes by what a function does."""

from helpers.exercises.exercise import Case, Exercise, Function
from helpers.exercises.running import Outcome, Trials, run
from helpers.exercises.values import leaves, same


def known_mistake(exercise: Exercise, trials: Trials) -> str | None:
    """Name the known mistake that behaves as the learner's function does."""
    untied = [(case, outcome) for case, outcome in trials if len(case.answers) == 1]
    if not all(outcome.answers(case) for case, outcome in untied):
        trials = untied  # the same mistake, written another way, may settle a tie differently
    for mistake in exercise.mistakes:
        if _explains_all(exercise, mistake.function, trials):
            return f"Likely mistake: {mistake.diagnosis}"
    for mistake in exercise.mistakes:
        if _explains_the_first(exercise, mistake.function, trials):
            return f"Likely mistake: {mistake.diagnosis} There may be a second mistake as well."
    return None


def _explains_all(exercise: Exercise, mistake: Function, trials: Trials) -> bool:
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


def _explains_the_first(exercise: Exercise, mistake: Function, trials: Trials) -> bool:
    """Say whether a mistake gives the first wrong answer, and one too detailed to be chance."""
    wrong = [(case, theirs) for case, theirs in trials if not theirs.answers(case)]
    return _gives(exercise, mistake, *wrong[0]) and any(
        _has_many_digits(theirs) and _gives(exercise, mistake, case, theirs)
        for case, theirs in wrong
    )


def _gives(exercise: Exercise, mistake: Function, case: Case, theirs: Outcome) -> bool:
    """Say whether a mistake has the learner's outcome on one input."""
    return _identical(theirs, run(exercise, mistake, case.arguments))


def _has_many_digits(outcome: Outcome) -> bool:
    """Say whether an answer holds a number that two different methods would hardly share."""
    floats = [leaf for leaf in leaves(outcome.value) if isinstance(leaf, float)]
    return any(abs(number - round(number, 3)) > 1e-5 for number in floats)


def _identical(a: Outcome, b: Outcome) -> bool:
    """Say whether two calls returned the same value or raised the same error."""
    return same(a.value, b.value) and repr(a.error) == repr(b.error)
