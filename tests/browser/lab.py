"""Real Jupyter on the loopback address, driven through a browser. The benchmark uses it too."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import nbformat

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIREFOX = os.environ.get("NEAREST_FIREFOX")  # its path, to use it in place of Chromium
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
PICTURE = ".nearest-picture img"
SAVED_PICTURE = ".jp-RenderedImage img"


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


@contextlib.contextmanager
def launch_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if FIREFOX:
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


class Lab:
    """A JupyterLab server that keeps all its files, settings included, in one folder."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "notebooks"
        self.root.mkdir()
        for name, settings in SETTINGS.items():
            file = folder / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(settings), encoding="utf-8")

    def __enter__(self):
        places = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        command = [
            *(sys.executable, "-m", "jupyterlab", str(self.root)),
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
            "--expose-app-in-browser",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        environment = os.environ | {name: str(self.folder / to) for name, to in places.items()}
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        for _ in range(600):
            log = (self.folder / "log").read_text(encoding="utf-8", errors="replace")
            if "Use Control-C" in log:
                [file] = (self.folder / "runtime").glob("jpserver-*.json")
                self.server = json.loads(file.read_text(encoding="utf-8"))
                return self
            if self.process.poll() is not None:
                break
            time.sleep(0.1)
        self.process.kill()
        raise RuntimeError(f"JupyterLab did not start:\n{log}")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def write(self, name, sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.root / name)

    def open(self, page, name, kernel=True):
        """Open a notebook in an empty workspace, with the file browser beside it."""
        workspace = f"w{time.monotonic_ns()}"
        page.goto(f"{self.server['url']}lab/workspaces/{workspace}?token={self.server['token']}")
        page.wait_for_function("window.jupyterapp !== undefined")
        page.evaluate(
            """async ([path, kernel]) => {
                await jupyterapp.restored;
                const panel = await jupyterapp.commands.execute(
                    "docmanager:open", { path, factory: "Notebook" });
                await panel.context.ready;
                if (kernel) await panel.sessionContext.ready;
            }""",
            [name, kernel],
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return Notebook(page)


class Notebook:
    """The notebook that is open in a page."""

    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run(self, source, index=0):
        """Put code in a cell, run it, and return the cell."""
        self.page.evaluate(
            """([source, index]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.activeCell.model.sharedModel.setSource(source);
            }""",
            [source, index],
        )
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Cell").nth(index)

    def ask(self, expression):
        """Evaluate an expression in the kernel, and return its repr."""
        answer = self.page.evaluate(
            """async (expression) => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const request = { code: "", silent: true, user_expressions: { expression } };
                return (await kernel.requestExecute(request).done).content.user_expressions;
            }""",
            expression,
        )["expression"]
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]
