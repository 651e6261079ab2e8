"""A command that is stopped part-way, by a full disk or by Ctrl-C, leaves nothing half made."""

import subprocess
import sys
import time

import psutil
import pytest
from nbformat import v4, write

from tests import ctrl_c

LIMIT = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))\n"
NEAREST = "from helpers import cli; cli.main()"
SMALL_SITE = """
from helpers.classroom import site
site._read = lambda _: {}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in "JUPYTER_DATA_DIR", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def chapter(source):
    cells = [v4.new_markdown_cell("words " * 20_000), v4.new_code_cell(source)]
    write(v4.new_notebook(cells=cells), "mine.ipynb")


@pytest.mark.parametrize(
    ("command", "limit", "first"),
    [
        ("refresh mine.ipynb", 100_000, ""),
        ("lab --no-browser", 4096, ""),
        ("worksheet", 12_000, ""),  # room for the sheet, but not for its key
        ("site", 4096, SMALL_SITE),
    ],
)
def test_a_full_disk_ends_in_one_line_and_changes_nothing(folder, command, limit, first):
    pytest.importorskip("resource", reason="only Unix can limit the size of a file")
    chapter("1 + 1")
    before = files_in(folder)
    program = [sys.executable, "-B", "-c", first + LIMIT.format(limit) + NEAREST]
    ended = subprocess.run([*program, *command.split()], capture_output=True, text=True, timeout=60)
    line, *others = ended.stderr.splitlines()
    assert others == [], ended.stderr
    assert line.startswith(f"nearest {command.split()[0]}: ") and line.endswith("File too large.")
    assert ended.returncode == 1
    assert files_in(folder) == before


def test_ctrl_c_ends_in_one_line_and_stops_the_kernel(folder):
    started = folder.parent / "started"
    chapter(f"import os, time; open({str(started)!r}, 'w').write(str(os.getpid())); time.sleep(99)")
    before = files_in(folder)
    with ctrl_c.start(["refresh", "mine.ipynb"], stderr=subprocess.PIPE, text=True) as command:
        while command.poll() is None and not (started.exists() and started.read_text()):
            time.sleep(0.05)
        ctrl_c.press(command)
        assert command.communicate(timeout=30)[1] == "nearest refresh: interrupted.\n"
    assert command.returncode == 130
    assert files_in(folder) == before
    assert not psutil.pid_exists(int(started.read_text()))
