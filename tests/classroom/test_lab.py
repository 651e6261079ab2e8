import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from nbformat import v4
from nbformat.sign import NotebookNotary

from helpers import cli, datasets
from helpers.classroom import chapters, lab

FIRST = "00_start_here.ipynb"
OFFLINE = [
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",  # repeats a default, which must not be an error
]
CONTROLS = {"text/plain": "Run this cell", chapters.WIDGET_VIEW: {"model_id": "1"}}
EXPLORER = v4.new_code_cell("explore.knn()", outputs=[v4.new_output("display_data", CONTROLS)])
SAVED_EXPLORER = json.dumps(
    {"type": "notebook", "content": v4.new_notebook(cells=[EXPLORER])}
).encode()


@pytest.fixture(autouse=True)
def own_jupyter_folders(tmp_path, monkeypatch):
    for name in "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR":
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "my-course", ""),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000", "my-course", "--port 9000"),
        ("--port 9000 mine", "mine", "--port 9000"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
        ("--ServerApp.ip localhost", "my-course", "--ServerApp.ip localhost"),
    ],
)
def test_the_folder_is_told_from_the_options(typed, folder, options):
    assert lab.split_arguments(typed.split()) == (Path(folder), options.split())


def test_two_folders_are_refused():
    with pytest.raises(SystemExit, match="one folder"):
        cli.main(["lab", "my", "course"])


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(SystemExit, match="is a file"):
        cli.main(["lab", str(tmp_path / "notes")])


def test_an_edited_copy_is_kept_and_a_deleted_one_comes_back(tmp_path):
    folder = tmp_path / "deep" / "课程"
    assert lab.copy_course(folder) == []
    assert NotebookNotary().check_signature(chapters.read(folder / FIRST))
    (folder / FIRST).write_bytes(b"my answers")
    (folder / "glossary.md").unlink()
    assert lab.copy_course(folder) == [FIRST]
    assert (folder / FIRST).read_bytes() == b"my answers"
    expected = {path.name for path in chapters.find()} | {"glossary.md"}
    assert {path.name for path in folder.iterdir()} == expected


def ask(url, **request):
    """Ask the server, which prints its address a moment before it starts to listen."""
    for _ in range(100):
        try:
            return json.load(
                build_opener(ProxyHandler({})).open(Request(url, **request), timeout=30)
            )
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    pytest.fail(f"nothing listens at {url}")


def test_jupyterlab_opens_on_the_first_chapter_with_a_token_and_this_kernel(tmp_path):
    stray_kernel = tmp_path / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json"
    stray_kernel.parent.mkdir(parents=True)
    stray_kernel.write_text('{"argv": ["another-python"], "display_name": "Stray"}', "utf-8")
    command = [sys.executable, "-c", "from helpers import cli; cli.main()", "lab", "--no-browser"]
    with subprocess.Popen(
        [*command, "--ip", "127.0.0.1", "--port", "0", *OFFLINE],
        cwd=tmp_path,
        env=os.environ | {"JUPYTER_PREFER_ENV_PATH": "0"},
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            link = r"(http://127\.0\.0\.1:\d+)(\S+)(\?token=\w+)"
            found = next(filter(None, (re.search(link, line) for line in server.stderr)))
            address, page, token = found.groups()
            assert page == f"/lab/tree/{FIRST}"
            assert ask(f"{address}/api/contents/{FIRST}{token}")["writable"]
            kernels = ask(f"{address}/api/kernelspecs{token}")["kernelspecs"]
            assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
            ask(f"{address}/api/contents/mine.ipynb{token}", method="PUT", data=SAVED_EXPLORER)
            with pytest.raises(HTTPError, match="403"):
                ask(f"{address}/api/contents")
        finally:
            server.terminate()
    [cell] = chapters.read(tmp_path / "my-course" / "mine.ipynb").cells
    assert cell.outputs[0].data == {"text/plain": "Run this cell"}


def test_a_failed_fetch_ends_in_a_plain_message(monkeypatch):
    def fail():
        raise OSError("digits.zip could not be downloaded.")

    monkeypatch.setattr(datasets, "fetch", fail)
    with pytest.raises(SystemExit, match=r"^nearest fetch: digits\.zip could not be downloaded\.$"):
        cli.main(["fetch"])
