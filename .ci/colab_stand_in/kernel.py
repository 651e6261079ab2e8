"""Start a kernel that, like Colab's, has imported much before the first cell can run pip."""

import importlib
import os
import sys
from types import ModuleType, SimpleNamespace

from ipykernel.kernelapp import IPKernelApp

IMPORTED = ["chardet", "ipywidgets", "matplotlib.pyplot", "pandas", "PIL.Image", "requests"]
VIEW = "application/vnd.jupyter.widget-view+json"


def mark(message):
    """Mark an output that holds a widget. Colab shows no custom widget in one without the mark."""
    if VIEW in message["content"].get("data", {}):
        message["content"]["metadata"][VIEW] = {"colab": {"custom_widget_manager": {"url": "-"}}}
    return message


os.chdir(os.environ["FILES_PANEL"])
app = IPKernelApp.instance()
app.initialize()
for name in IMPORTED:
    importlib.import_module(name)
output = sys.modules["google.colab.output"] = ModuleType("google.colab.output")
output.enable_custom_widget_manager = lambda: app.shell.display_pub.register_hook(mark)
output._widgets = SimpleNamespace(_installed_url="-")
app.start()
