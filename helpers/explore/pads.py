"""Controls for the mouse or a finger: points on the picture itself, and a pad to draw on."""

from collections.abc import Sequence
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.explore.panel import static


class ClickPad(anywidget.AnyWidget):
    """Points that the reader places by clicking on the picture, dragging, or with the arrow keys.

    The value is a list of rows, in the data's own units. A click adds a row until there are
    `most`, and then moves the nearest. A new row starts as `blank`, and a click changes only the
    two columns on show.
    """

    _esm = static("picture.js", "click_pad.js")
    description = traitlets.Unicode().tag(sync=True)
    value: Any = traitlets.List().tag(sync=True)
    most = traitlets.Int(1).tag(sync=True)
    blank: Any = traitlets.List([0.0, 0.0]).tag(sync=True)
    view: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str, rows: ArrayLike = (), **traits: Any) -> None:
        start = np.atleast_2d(np.asarray(rows, dtype=float))
        super().__init__(description=label, value=start.tolist() if start.size else [], **traits)

    @traitlets.validate("value")
    def _as_floats(self, proposal: Any) -> list[list[float]]:
        return [[float(number) for number in row] for row in proposal.value]

    def attach(self, ax: Axes, columns: Sequence[int] = (0, 1)) -> None:
        """Take clicks on these axes of a `Stage`. Call it again whenever their view changes."""
        ax.apply_aspect()
        box = ax.get_position()
        self.view = {
            "box": [float(edge) for edge in (box.x0, box.x1, 1 - box.y0, 1 - box.y1)],
            "limits": [float(limit) for limit in (*ax.get_xlim(), *ax.get_ylim())],
            "columns": [int(column) for column in columns],
        }

    def examples(self) -> list[Any]:
        """List values as if from clicks near the corners and in the middle."""
        left, right, bottom, top = self.view["limits"]
        values = []
        for across, up in [(0.05, 0.05), (0.95, 0.05), (0.4, 0.6), (0.05, 0.95), (0.95, 0.95)]:
            row = np.array(self.value[-1] if self.value else self.blank)
            row[self.view["columns"]] = left + across * (right - left), bottom + up * (top - bottom)
            values.append([*self.value[: self.most - 1], row.tolist()])
        return values
