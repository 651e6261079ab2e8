"""Put a helper's real source on the page."""

import inspect
from collections.abc import Callable


def source(*functions: Callable[..., object]) -> None:
    """Display the source of functions, highlighted, exactly as it is installed."""
    from IPython.display import display

    code = "\n\n".join(inspect.getsource(function) for function in functions)
    display({"text/markdown": f"```python\n{code}```", "text/plain": code}, raw=True)
