"""Markdown to HTML, with code coloured and formulas set in MathML, which browsers draw unaided."""

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def to_html(markdown: str) -> str:
    """Render Markdown as Jupyter reads it: with tables, HTML and $formulas$."""
    return _parser.render(markdown)


def code(source: str) -> str:
    """Render Python source."""
    return f"<pre><code>{_color(source, 'python', '')}</code></pre>"


def _color(source: str, language: str, _attributes: str) -> str:
    """Colour Python. The empty answer leaves another language as plain text."""
    if language != "python":
        return ""
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))


def _formula(latex: str, options: dict) -> str:
    """Convert one formula."""
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    if "\\" in mathml:  # the converter passes on a command that it does not know
        raise ValueError(f"the formula ${latex}$ uses a command that cannot be set in MathML.")
    return mathml


_parser = (
    MarkdownIt("commonmark", {"highlight": _color})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, double_inline=True, renderer=_formula)
)
