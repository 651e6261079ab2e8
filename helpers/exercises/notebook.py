"""The calls that a learner makes in a notebook, and what they remember between cells."""

from collections import Counter

from helpers.exercises.contents import catalogue, find
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.feedback import WORDS, feedback
from helpers.exercises.marking import Verdict, mark
from helpers.exercises.message import BLUE, GREEN, GREY, Code, Message

_last_checked: dict[str, Function] = {}
_hints_shown: Counter[str] = Counter()


def check(function: Function) -> None:
    """Try your function on several inputs; show a pass, or what went wrong and why."""
    verdict = examine(function)
    _last_checked[verdict.exercise.name] = function
    _show(feedback(verdict))


def examine(function: Function) -> Verdict:
    """Check a function against the exercise of the same name, and return the verdict."""
    if not callable(function):
        raise ValueError(
            f"Expected a function, but got a value of type {type(function).__name__}. Give the "
            "function's name with no quotes or brackets, as in exercises.check(euclidean)."
        )
    return mark(_exercise(function), function)


def hint(name: str | Function) -> None:
    """Show one more hint each time that it is called; after the last, offer the solution."""
    exercise = _exercise(name)
    total = len(exercise.hints)
    shown = _hints_shown[exercise.name] = min(_hints_shown[exercise.name] + 1, total)
    hints = [f"{number}. {text}" for number, text in enumerate(exercise.hints[:shown], 1)]
    onward = "Run this cell again for the next hint."
    if shown == total:
        onward = f'For the worked solution, run `exercises.solution("{exercise.name}")`.'
    _show(Message(f"{exercise.name}: hint {shown} of {total}", BLUE, [*hints, onward]))


def solution(name: str | Function) -> None:
    """Show an exercise's worked solution."""
    exercise = _exercise(name)
    blocks = [Code(exercise.solution_source), exercise.moral]
    _show(Message(f"{exercise.name}: one solution", BLUE, blocks))


def progress(chapter: int) -> None:
    """Show which of a chapter's exercises pass so far."""
    states = {exercise.name: _state(exercise) for exercise in catalogue(chapter)}
    passed, width = list(states.values()).count("passed"), max(map(len, states))
    table = Code("\n".join(f"{name:<{width}}  {state}" for name, state in states.items()))
    heading = f"Chapter {chapter}: {passed} of {len(states)} exercises pass"
    _show(Message(heading, GREEN if passed == len(states) else GREY, [table]))


def _state(exercise: Exercise) -> str:
    """Check again the function last given for an exercise: what it calls may have changed."""
    if exercise.name not in _last_checked:
        return "not checked yet: run its cell"
    return WORDS[mark(exercise, _last_checked[exercise.name]).status]


def _exercise(name: str | Function) -> Exercise:
    """Find an exercise from its name or from the learner's function."""
    return find(getattr(name, "__name__", str(name)))


def _show(message: Message) -> None:
    """Display a message; outside a notebook, IPython prints it."""
    from IPython.display import display

    display(message)
