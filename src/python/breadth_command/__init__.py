"""Starts the breadth command, which is beside this file.

It is a package of its own so that the command need not wait for NumPy to load.
"""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and a program that it starts would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "breadth"), ["breadth", *sys.argv[1:]])
