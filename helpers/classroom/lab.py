"""Give the reader their own copy of the course, and open it in JupyterLab."""

import os
from pathlib import Path

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from helpers.classroom import chapters
from helpers.paths import NOTEBOOKS

DEFAULT_FOLDER = Path("my-course")


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options: in `--port 9000`, 9000 is no folder."""
    flags = {*LabApp.flags, *serverapp.flags}
    folders, options = [], []
    value_expected = False
    for argument in arguments:
        is_option = argument.startswith("-")
        if is_option or value_expected:
            options.append(argument)
        else:
            folders.append(argument)
        value_expected = is_option and "=" not in argument and argument.lstrip("-") not in flags
    if len(folders) > 1:
        raise ValueError(f"expected one folder, but got {folders}. Quote a name that has spaces.")
    return Path(folders[0]) if folders else DEFAULT_FOLDER, options


def copy_course(folder: Path, source: Path = NOTEBOOKS) -> list[str]:
    """Copy the files that the folder lacks; name those it has that differ from the course's."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give a folder to hold your copy of the chapters.")
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for original in [*chapters.find(source), *source.glob("*.md")]:
        copy = folder / original.name
        if not copy.exists():
            copy.write_bytes(original.read_bytes())
            if copy.suffix == ".ipynb":  # JupyterLab strips the styles from untrusted outputs
                NotebookNotary().sign(chapters.read(copy))
        elif copy.read_bytes() != original.read_bytes():
            kept.append(copy.name)
    return kept


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in the folder, on the first chapter, until it is stopped."""
    # Otherwise a "python3" kernel in the home folder could take this environment's place.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    defaults = {
        "--LabApp.default_url": f"/lab/tree/{chapters.find()[0].name}",
        "--LabApp.extension_manager": "readonly",  # the usual one asks PyPI about updates
        "--ContentsManager.pre_save_hook": f"{__name__}.before_saving",
    }
    given = {option.partition("=")[0] for option in options}
    settings = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    LabApp.launch_instance([str(folder.resolve()), "--allow-root", *settings, *options])


def before_saving(model: dict, **_: object) -> None:
    """Save a reader's explorers as the course's are saved, unless they keep widget state."""
    if model.get("type") == "notebook" and "widgets" not in model["content"]["metadata"]:
        chapters.drop_widget_ids(model["content"])
