"""nbgrader reads this file when it is run in this folder."""

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, Execute

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.CourseDirectory.course_id = "nearest"  # the course's name in the exchange
c.Execute.timeout = 60  # seconds for one cell

# What students are given: blanks as in the chapters, checks with no solutions, and no rubrics.
c.GenerateAssignment.preprocessors = [
    "helpers.classroom.homework.releasing.RecordExercises",
    *GenerateAssignment.preprocessors.default(),
]
c.ClearSolutions.code_stub = {"python": "...  # your code here"}
c.ClearSolutions.text_stub = "*Double-click here, and write your answer.*"
c.ClearMarkScheme.enforce_metadata = False  # a rubric is in its question's cell

# Marking.
c.KernelManager.transport_encryption = "auto"  # the hidden tests reach the kernel through a port
c.Autograde.pre_convert_hook = "helpers.classroom.homework.collecting.mend_name"
c.Autograde.sanitize_preprocessors = [
    "helpers.classroom.homework.collecting.RestoreRelease",
    *Autograde.sanitize_preprocessors.default(),
]
c.Autograde.autograde_preprocessors = [
    "helpers.classroom.homework.collecting.ExecuteApart" if step is Execute else step
    for step in Autograde.autograde_preprocessors.default()
]
# In a notebook, exit() ends the kernel a moment later, when some other cell would get the blame.
c.ExecuteApart.extra_arguments = ["--IPKernelApp.exec_lines=from sys import exit, exit as quit"]

# Feedback. Left to itself, nbgrader shows the hidden tests and the rubrics there, and keeps
# an old page after its marks have changed.
c.GenerateFeedback.force = True
c.GenerateFeedback.preprocessors = [
    "helpers.classroom.homework.releasing.ClearHiddenOutputs",
    ClearHiddenTests,
    ClearMarkScheme,
    *GenerateFeedback.preprocessors.default(),
]
