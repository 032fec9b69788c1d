"""A program of its own, which clears up after chase however that ends: its input closes even at a SIGKILL.

Each line is the id of the solver's process that runs now, or empty. The arguments are folders to remove.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress


def main() -> None:
    running = ""
    for line in sys.stdin:
        running = line.strip()
    if running:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(int(running), signal.SIGTERM)
            else:
                os.killpg(int(running), signal.SIGKILL)
    for folder in sys.argv[1:]:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main()
