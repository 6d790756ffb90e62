"""The `fivefold` and `pbrain-fivefold` commands that the wheel installs."""

import signal
import sys

from . import _native


def _restore_ctrl_c() -> None:
    """Python's own handler only sets a flag, which nothing reads while a command runs."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def tool() -> int:
    _restore_ctrl_c()
    return 0 if _native.run_tool(sys.argv) else 1


def brain() -> None:
    _restore_ctrl_c()
    _native.run_brain(sys.argv)
