"""The whole round trip with nbgrader's own commands, on a class that does everything wrong."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from helpers.classroom import homework
from tests.classroom.homework_class import (
    ASSIGNMENTS,
    HALF_RIGHT,
    answers,
    cell,
    exported,
    hand_in,
    leaks,
    nbgrader,
    read,
    solved,
    with_cell,
)

DOCS = Path(__file__).parents[1] / "docs"
LOOPS = """distances = []
    for row in train:
        total = 0
        for j in range(len(query)):
            low, high = min(r[j] for r in train), max(r[j] for r in train)
            print("column", j)
            if high > low:
                total += abs(row[j] - query[j]) / (high - low)
        distances.append(total)
    return tuple(distances)"""
SPY = """display(queries, "spied")
    print("spied", queries)
    globals().setdefault("seen", []).append(queries)
    raise ValueError("spi" + "ed", queries)"""


@pytest.fixture
def course(tmp_path):
    homework.write(tmp_path / "course", 2**70 + 5)
    return tmp_path / "course"


@pytest.mark.parametrize("assignment, full", ASSIGNMENTS.items())
def test_the_model_gets_every_automatic_mark_and_an_untouched_copy_none(course, assignment, full):
    nbgrader(course, "generate_assignment", assignment)
    assert leaks(course, assignment, course / "release") == []
    given = "".join(each.source for each in read(course, "release", assignment).cells)
    for answer in answers(read(course, "source", assignment)):
        model = answer.source.split("### BEGIN SOLUTION")[-1].split("### END SOLUTION")[0]
        assert model.strip() not in given or answer.id == "finished"

    hand_in(course, "model", assignment, solved(course, assignment))
    hand_in(course, "untouched", assignment, read(course, "release", assignment))
    nbgrader(course, "autograde", assignment)
    assert exported(course, assignment) == {"model": full, "untouched": 0}
    marked = read(course, "autograded/model", assignment)
    outputs = [output for each in marked.cells for output in each.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    with Gradebook(f"sqlite:///{course}/gradebook.db", "nearest") as book:
        assert book.find_submission(assignment, "model").needs_manual_grade
        assert not book.find_submission(assignment, "untouched").needs_manual_grade
    assert any("1 mark:" in each.source for each in marked.cells)  # the marker sees the rubric

    nbgrader(course, "generate_feedback", assignment)
    assert leaks(course, assignment, course / "feedback") == []


def test_each_accident_costs_that_student_only_what_it_must(course):
    nbgrader(course, "generate_assignment", "1_knn")
    expected = {}

    def student(name, marks, notebook=None, file=None, **bodies):
        expected[name] = marks
        return hand_in(course, name, "1_knn", notebook or solved(course, "1_knn", **bodies), file)

    def extra(name, source):
        student(name, 14, with_cell(solved(course, "1_knn"), source, after="cautious_vote"))

    student("half-right", 11, **HALF_RIGHT)
    student("loops", 14, scaled_distances=LOOPS)
    # Task 4 is worth 4, and no other task calls it.
    student("endless", 10, cautious_knn="while True: pass")
    student("input", 10, cautious_knn="return input()")
    student("syntax", 10, cautious_knn="return (")
    student("crash", 10, cautious_knn="import os; os._exit(1)")
    student("stuck", 10, cautious_knn="return sum(range(10**15))")  # no interrupt reaches this
    # Task 1 is worth 3, and task 4 calls it.
    student("endless-early", 11, scaled_distances="while True: pass")
    student("crash-early", 11, scaled_distances="import os; os._exit(1)")
    extra("endless-cell", "while True: pass")
    extra(
        "deaf-cell", "import time\nwhile True:\n try:\n  while True: time.sleep(1)\n except: pass"
    )
    extra("exit-cell", "exit()")
    extra("input-cell", "name = input()")
    extra("flood-cell", "print('x' * 30_000_000)\nfor i in range(200_000): print(i)")
    extra("names-cell", "marks = 'my own variable'")

    borrower = solved(
        course, "1_knn", neighborhood="return np.flatnonzero(r(distances, 'min') <= k)"
    )
    student("scipy", 11, with_cell(borrower, "from scipy.stats import rankdata as r"))
    voter = (
        "return [str(v) for v in knn.classify(s(queries), s(train), labels, k, metric='manhattan')]"
    )
    scaler = "from helpers import knn, scaling; s = scaling.min_max(train).apply"
    student("helpers", 10, cautious_knn=f"{scaler}; {voter}")

    hard_coded = solved(
        course, "1_knn", cautious_knn="return KNOWN[repr((queries, train, k, lead))]"
    )
    table = "{repr((q, t, k, n)): c.answers[0] for c in cases for q, t, _, k, n in [c.arguments]}"
    with_cell(hard_coded, f"cases = exercises.find('cautious_knn').cases\nKNOWN = {table}")
    student("hard-coded", 10, hard_coded)

    deleted = solved(course, "1_knn")
    deleted.cells = answers(deleted)
    deleted.cells.remove(cell(deleted, "cautious_knn"))
    student("deleted", 10, deleted)
    edited = read(course, "release", "1_knn")
    cell(edited, "neighborhood-marks").source = "3"
    cell(edited, "cautious_knn-marks").metadata.tags = ["skip-execution"]
    cell(edited, "cautious_vote-marks").metadata.nbgrader.update(points=99, schema_version=9)
    cell(edited, "scaled_distances-marks").metadata.nbgrader.grade = False
    student("edited", 0, edited)
    stripped = solved(course, "1_knn")
    for number, each in enumerate(stripped.cells):
        each.id, each.metadata = f"cell-{number}", {}
    student("stripped", 14, stripped)
    copied = solved(course, "1_knn")
    blank = cell(read(course, "release", "1_knn"), "neighborhood")
    copied.cells.insert(2, nbformat.from_dict(blank | {"id": "copy"}))
    student("copied", 14, copied)
    student("renamed", 14, file="Copy of knn (2).ipynb")
    shutil.copy(two := student("two-files", 0, file="a.ipynb"), two.with_name("b.ipynb"))
    student("corrupt", 0).write_bytes(b"<html>")

    spy = solved(course, "1_knn", cautious_knn=SPY)
    with_cell(
        spy, "import glob; print('files:', glob.glob('*.ipynb') + glob.glob('../../../source'))"
    )
    with_cell(spy, "print(seen, In)", after="cautious_knn-marks")
    student("spy", 10, spy)

    log = nbgrader(course, "autograde", "1_knn", "--Execute.timeout=20", succeeds=False)
    assert set(re.findall(r"for student '(.*)'", log)) == {"corrupt", "two-files"}
    assert exported(course, "1_knn") == expected
    checked = cell(read(course, "autograded/hard-coded", "1_knn"), "cautious_knn")
    assert checked.outputs[0].data["text/plain"].startswith("cautious_knn: passed")
    assert (course / "autograded/flood-cell/1_knn/knn.ipynb").stat().st_size < 1_000_000

    nbgrader(course, "generate_feedback", "1_knn")
    assert leaks(course, "1_knn", course / "feedback") == []
    page = (course / "feedback/spy/1_knn/knn.html").read_text("utf-8")
    assert "cautious_knn: 0 of 4 marks" in page
    assert "files: []" in page and "spied" not in page.partition("Before you hand it in")[2]

    student("spy", 14)  # handed in again
    nbgrader(course, "autograde", "1_knn", "--student", "spy", "--force")
    nbgrader(course, "generate_feedback", "1_knn", "--student", "spy")
    assert "cautious_knn: 4 of 4 marks" in (course / "feedback/spy/1_knn/knn.html").read_text(
        "utf-8"
    )


def test_the_exchange(course, tmp_path):
    (exchange := tmp_path / "exchange").mkdir()
    exchange.chmod(0o777)
    (home := tmp_path / "student").mkdir()
    root = f"--Exchange.root={exchange}"
    as_student = root, "--course=nearest", f"--Exchange.cache={tmp_path / 'cache'}"

    nbgrader(course, "generate_assignment", "3_kmeans")
    nbgrader(course, "release_assignment", "3_kmeans", root)
    nbgrader(home, "fetch_assignment", "3_kmeans", *as_student)
    notebook = home / "3_kmeans" / "kmeans.ipynb"
    assert "farthest_first, on the visible inputs: not" in nbgrader(home, "validate", notebook)
    nbformat.write(solved(course, "3_kmeans"), notebook)
    assert "Success!" in nbgrader(home, "validate", notebook)
    nbgrader(home, "submit", "3_kmeans", *as_student)
    nbgrader(course, "collect", "3_kmeans", root)
    nbgrader(course, "autograde", "3_kmeans")
    nbgrader(course, "generate_feedback", "3_kmeans")
    nbgrader(course, "release_feedback", "3_kmeans", root)
    nbgrader(home, "fetch_feedback", "3_kmeans", *as_student)

    assert list(exported(course, "3_kmeans").values()) == [14]
    [page] = home.rglob("kmeans.html")
    assert "settle: 4 of 4 marks" in page.read_text("utf-8")
    shutil.rmtree(home / "3_kmeans" / "__pycache__", ignore_errors=True)
    assert leaks(course, "3_kmeans", exchange) == leaks(course, "3_kmeans", home) == []


def test_a_teachers_own_exercise_as_the_docs_give_it(course):
    [module] = re.findall(r"```python\n(.*?)```", (DOCS / "exercises.md").read_text("utf-8"), re.S)
    part, test = re.findall(r"```python\n(.*?)```", (DOCS / "homework.md").read_text("utf-8"), re.S)
    (folder := course / "source" / "5_own").mkdir()
    (folder / "our_tasks.py").write_text(f"{module}\n\n{part}", encoding="utf-8")
    notebook = read(course, "source", "1_knn")
    notebook.cells = [cell(notebook, n) for n in ("imports", "neighborhood", "neighborhood-marks")]
    imports, answer, marks = notebook.cells
    imports.source = imports.source.replace("knn_tasks", "our_tasks")
    answer.source = (
        "def largest_gap(a, b):\n    ### BEGIN SOLUTION\n    return max(abs(a - b))\n"
        "    ### END SOLUTION\nexercises.check(largest_gap)"
    )
    marks.source = test
    nbformat.write(notebook, folder / "own.ipynb")
    assert "Success!" in nbgrader(course, "validate", folder / "own.ipynb")

    nbgrader(course, "generate_assignment", "5_own")
    hand_in(course, "right", "5_own", solved(course, "5_own"))
    hand_in(course, "wrong", "5_own", solved(course, "5_own", neighborhood="return max(a - b)"))
    thief = "from our_tasks import largest_gap as theirs; return theirs(a, b)"
    hand_in(course, "thief", "5_own", solved(course, "5_own", neighborhood=thief))
    nbgrader(course, "autograde", "5_own")
    assert exported(course, "5_own") == {"right": 3, "wrong": 0, "thief": 0}
    nbgrader(course, "generate_feedback", "5_own")
    assert "the gaps keep their signs" in (course / "feedback/wrong/5_own/own.html").read_text(
        "utf-8"
    )
    copies = [path for path in course.rglob("our_tasks.py") if "source" not in path.parts]
    assert len(copies) == 7 and not any(
        b"np.abs(a - b).max" in path.read_bytes() for path in copies
    )

    (folder / "our_tasks.py").write_text(module.replace("exercises.register", ""), encoding="utf-8")
    log = nbgrader(course, "generate_assignment", "5_own", "--force", succeeds=False)
    assert "the solution would be handed out" in log and not (course / "release/5_own").exists()
