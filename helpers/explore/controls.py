"""The usual ipywidgets controls, with whole labels."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from helpers.explore._parts.upload import Upload

WHOLE_LABEL = {"description_width": "initial"}


def slider(label: str, value: float, low: float, high: float, step: float = 1, **more: Any) -> Any:
    """Make a slider: of whole numbers if all four numbers are `int`, otherwise of fractions."""
    whole = all(isinstance(number, int) for number in (value, low, high, step))
    kind = widgets.IntSlider if whole else widgets.FloatSlider
    return kind(value, min=low, max=high, step=step, description=label, style=WHOLE_LABEL, **more)


def steps(label: str, options: Iterable[Any], value: Any) -> widgets.SelectionSlider:
    """Make a slider over a list of values, or of (text, value) pairs."""
    return widgets.SelectionSlider(
        options=list(options), value=value, description=label, style=WHOLE_LABEL
    )


def choice(label: str, options: Iterable[Any], value: Any = None) -> widgets.Dropdown:
    """Make a menu of values, or of (text, value) pairs. It starts at `value`, or at the first."""
    start = {} if value is None else {"value": value}
    return widgets.Dropdown(options=list(options), description=label, style=WHOLE_LABEL, **start)


def checkbox(label: str, value: bool = False) -> widgets.Checkbox:
    """Make a box to tick."""
    return widgets.Checkbox(value, description=label, indent=False)


def upload(label: str, accept: str = "") -> Upload:
    """Make a button that uploads one file. Its value is empty until then."""
    return Upload(description=label, accept=accept)


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    """Make a button, to go among an explorer's extras."""
    made = widgets.Button(description=label)
    made.on_click(lambda _: action())
    return made


def play(control: widgets.IntSlider, interval: int = 700) -> widgets.Play:
    """Make the Play and Stop buttons of a slider, to go among an explorer's extras."""
    return _Player(control, interval)


class _Player(widgets.Play):
    """Play, tied to its slider in the browser, so that it keeps time on a slow connection."""

    def __init__(self, control: widgets.IntSlider, interval: int) -> None:
        super().__init__(min=control.min, max=control.max, interval=interval, show_repeat=False)
        widgets.dlink((control, "max"), (self, "max"))
        self.link = widgets.jslink((control, "value"), (self, "value"))

    def close(self) -> None:
        self.link.close()
        super().close()


def positions(control: Any) -> list[Any]:
    """List the values that a control can take. Pads give a few, and uploads and text none."""
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        count = int((control.max - control.min) / control.step + 1e-9)
        return [min(control.min + n * control.step, control.max) for n in range(count + 1)]
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [False, True]
    if hasattr(control, "options"):
        values = [item[1] if isinstance(item, tuple) else item for item in control.options]
        return [(v,) for v in values] if isinstance(control, widgets.SelectMultiple) else values
    return control.examples() if hasattr(control, "examples") else []
