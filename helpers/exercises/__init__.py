"""Coding exercises that name the learner's mistake: check, hint, solution and progress."""

from helpers.exercises.contents import catalogue, find, register
from helpers.exercises.exercise import Exercise
from helpers.exercises.marking import Verdict
from helpers.exercises.notebook import check, examine, hint, progress, solution

__all__ = [
    "Exercise",
    "Verdict",
    "catalogue",
    "check",
    "examine",
    "find",
    "hint",
    "progress",
    "register",
    "solution",
]
