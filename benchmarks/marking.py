"""Time nbgrader on a model-written class for assignment 1, and check its marks.

uv run python -m benchmarks.marking [STUDENTS]
"""

import sys
import tempfile
import time
from pathlib import Path

from helpers.classroom import homework
from tests.classroom import homework_class as school

ASSIGNMENT = "1_knn"


def main(students: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        homework.write(course := Path(folder), seed=1)
        school.nbgrader(course, "generate_assignment", ASSIGNMENT)
        right = school.solved(course, ASSIGNMENT), 14
        half_right = school.solved(course, ASSIGNMENT, **school.HALF_RIGHT), 11
        untouched = school.read(course, "release", ASSIGNMENT), 0
        every_ten = [right, half_right] * 4 + [right, untouched]
        expected = {}
        for number in range(students):
            notebook, expected[f"student-{number}"] = every_ten[number % 10]
            school.hand_in(course, f"student-{number}", ASSIGNMENT, notebook)

        for command in "autograde", "generate_feedback":
            started = time.perf_counter()
            school.nbgrader(course, command, ASSIGNMENT)
            print(f"{command}: {time.perf_counter() - started:.0f} s for {students} students")
        if school.exported(course, ASSIGNMENT) != expected:
            sys.exit("The marks are not those expected.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
