"""Steps for nbgrader that let an accident in a submission cost as little as it can."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader import utils
from nbgrader.preprocessors import Execute, NbGraderPreprocessor

from helpers import _files
from helpers.classroom.homework.releasing import RECORDED, release_folder

NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
MISSING = "# This cell was missing from the submission."
MOST_RESTARTS = 5
MOST_OUTPUT = 2_000_000  # characters from one cell


def mend_name(notebooks: list[str], **_: str) -> None:
    """Give a lone notebook, such as `knn (1).ipynb`, the name that it was handed out with."""
    given = Path(notebooks[0])
    expected = [path.name for path in Path("release", given.parent.name).glob("*.ipynb")]
    if len(expected) == len(list(given.parent.glob("*.ipynb"))) == 1:
        notebooks[0] = str(given.rename(given.with_name(expected[0])))


class RestoreRelease(NbGraderPreprocessor):
    """Take only the text of the student's answers and own cells, and the rest from the release.

    That undoes deleted, moved and copied cells, and tags that would have a test skipped.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        release, about = release_folder(self, resources), resources["nbgrader"]
        self._restore_recordings(release, about)
        restored = nbformat.read(release / f"{about['notebook']}.ipynb", as_version=4)
        ours = {_name(cell): cell for cell in restored.cells if _is_nbgraders(cell)}
        theirs = {_name(cell): cell for cell in nb.cells}  # of copies, the last counts
        restored.cells = following = []
        after: dict[str, list[NotebookNode]] = {}
        for cell in nb.cells:
            if _name(cell) in ours and theirs[_name(cell)] is cell:
                following = after[_name(cell)] = []
            else:
                following.append(_filled(NEW_CELL[cell.cell_type](), cell))
        cells = list(restored.cells)
        for name, cell in ours.items():
            if name not in theirs:
                self.log.warning("%s: putting back the missing cell %s", about["student"], name)
            if utils.is_solution(cell):
                _filled(cell, theirs.get(name) or v4.new_raw_cell(MISSING))
            cells += [cell, *after.get(name, [])]
        restored.cells = cells
        return restored, resources

    def _restore_recordings(self, release: Path, about: dict[str, str]) -> None:
        """nbgrader has copied the teacher's modules, solutions and all, beside the submission."""
        course = self.parent.parent.coursedir
        folder = course.format_path(course.autograded_directory, about["student"], release.name)
        for path in release.rglob("*.py"):
            if (content := path.read_bytes()).startswith(RECORDED.encode()):
                copy = folder / path.relative_to(release)
                copy.unlink(missing_ok=True)
                _files.write(copy, content)


def _is_nbgraders(cell: NotebookNode) -> bool:
    return "grade_id" in cell.metadata.get("nbgrader", {})


def _name(cell: NotebookNode) -> str:
    """Name a cell by its id if an editor has dropped nbgrader's name. Ours are the same."""
    return cell.metadata.nbgrader.grade_id if _is_nbgraders(cell) else cell.get("id", "")


def _filled(cell: NotebookNode, typed: NotebookNode) -> NotebookNode:
    """Put a student's text, with any pictures pasted into it, in a cell."""
    cell.source = typed.source
    if "attachments" in typed and cell.cell_type == "markdown":
        cell.attachments = typed.attachments
    return cell


class ExecuteApart(Execute):
    """Run in a folder away from the course, and start again without a cell that ends the kernel."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.fatal: list[int] = []
        while True:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                notebooks = shutil.ignore_patterns("*.ipynb")  # these hold the hidden tests
                source = resources["metadata"]["path"]
                shutil.copytree(source, folder, ignore=notebooks, dirs_exist_ok=True)
                try:
                    return super().preprocess(nb, {"metadata": {"path": folder}})[0], resources
                except (DeadKernelError, CellTimeoutError):
                    if len(self.fatal) == MOST_RESTARTS:
                        raise
                    self.log.warning("The kernel died or hung. Starting again without that cell.")
                    self.fatal.append(self.index)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        self.index, self.room = index, MOST_OUTPUT
        if index not in self.fatal:
            return super().preprocess_cell(cell, resources, index)
        cell.outputs = [_error("The kernel died or hung here, so the cell was left out.")]
        return cell, resources

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], *place: Any) -> Any:
        """Keep a cell's output until there is too much of it."""
        if self.room < 0:
            return None
        self.room -= len(str(msg["content"]))
        if self.room < 0:
            return outs.append(_error("There was too much output, so the rest was left out."))
        return super().output(outs, msg, *place)


def _error(text: str) -> NotebookNode:
    """Make an error output. Without one, nbgrader gives a test cell full marks."""
    return v4.new_output("error", ename="Stopped", evalue=text, traceback=[text])
