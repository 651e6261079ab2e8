"""Where the chapters and the data are, in a clone and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent

NOTEBOOKS = _COURSE / "notebooks"
DATA = _COURSE / "data"
