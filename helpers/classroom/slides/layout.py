"""Divide a notebook's cells into slides, and turn each cell into what the page shows."""

from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.classroom.saving import WIDGET_VIEW
from helpers.classroom.slides.files import Files

HEADINGS = ["h1", "h2", "h3", "h4"]


@dataclass(frozen=True)
class Part:
    """One cell on a slide. A fragment, and what follows it, waits for a key press."""

    html: str
    outputs: list[dict]
    is_prose: bool
    is_fragment: bool


@dataclass(frozen=True)
class Slide:
    """A slide's cells. One that has no heading of its own repeats that of its section."""

    section: str
    parts: list[Part] = field(default_factory=list)


def slides(notebook: NotebookNode, source: Path, files: Files) -> list[Slide]:
    """Follow the cells' slide types.

    With none set, a slide starts at each heading or picture, and ends after each output.
    """
    is_marked = any(_slide_type(cell) in ("slide", "subslide") for cell in notebook.cells)
    found: list[Slide] = []
    section, is_full = "", True
    for cell in notebook.cells:
        kind = _slide_type(cell)
        has_failed = any(output.output_type == "error" for output in cell.get("outputs", []))
        is_full = is_full or kind in ("slide", "subslide")
        if cell.cell_type == "raw" or not cell.source.strip():
            continue
        if kind in ("skip", "notes") and not has_failed:
            continue
        is_prose = cell.cell_type == "markdown"
        body = prose(cell.source, source, files, cell.get("attachments")) if is_prose else None
        headings = body.find_all(HEADINGS) if body else []
        has_heading = bool(body and headings and body.find(True) is headings[0])
        has_picture = any("image/png" in out.get("data", {}) for out in cell.get("outputs", []))
        if is_full or (not is_marked and (has_heading or has_picture)):
            found.append(Slide("" if has_heading else section))
        is_exercise = "exercise" in cell.metadata.get("tags", [])  # the room needs no verdict
        outputs = [] if is_exercise and not has_failed else cell.get("outputs", [])
        html = str(body) if is_prose else _code(cell, has_failed)
        found[-1].parts.append(Part(html, [*map(_bundle, outputs)], is_prose, kind == "fragment"))
        section = headings[-1].get_text() if headings else section
        is_full = bool(outputs) and not is_marked
    return found


def prose(text: str, source: Path, files: Files, attachments: dict | None = None) -> BeautifulSoup:
    """Render Markdown as Jupyter does, and serve the files that it shows or links to."""
    renderer = IPythonRenderer(escape=False, attachments=attachments)
    body = BeautifulSoup(MarkdownWithMath(renderer).render(text), "html.parser")
    for pilcrow in body.select("a.anchor-link"):
        pilcrow.decompose()
    for selector, attribute in ("a[href]", "href"), ("[src]", "src"):
        for tag in body.select(selector):
            tag[attribute] = files.link(str(tag[attribute]), source)
    return body


def _slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type")


def _code(cell: NotebookNode, has_failed: bool) -> str:
    """Colour a cell's code, unless it is folded in JupyterLab or a widget needs the room."""
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    has_widget = any(WIDGET_VIEW in output.get("data", {}) for output in cell.outputs)
    if (is_folded or has_widget) and not has_failed:
        return ""
    return highlight(cell.source, PythonLexer(), HtmlFormatter())


def _bundle(output: NotebookNode) -> dict:
    """Put an output in the form that JupyterLab's renderers take."""
    if output.output_type == "stream":
        data = {f"application/vnd.jupyter.{output.name}": output.text}
    elif output.output_type == "error":
        data = {"application/vnd.jupyter.stderr": f"{output.ename}: {output.evalue}"}
    else:
        data = output.data
    return {"data": data, "metadata": output.get("metadata", {}), "trusted": True}
