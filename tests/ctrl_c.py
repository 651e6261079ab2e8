"""Start a `nearest` command as a terminal would, and press Ctrl-C in it, on any system."""

import signal
import subprocess
import sys

# A job in the background inherits deafness to Ctrl-C, which one at a terminal does not have.
if sys.platform == "win32":
    LISTEN = "import ctypes; ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)"
else:
    LISTEN = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
# Windows sends Ctrl-C to a whole console, and only from within it.
PRESS = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def start(arguments, **options):
    program = [sys.executable, "-c", f"{LISTEN}; from helpers import cli; cli.main()"]
    own_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen([*program, *arguments], creationflags=own_console, **options)


def press(process):
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", PRESS, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)
