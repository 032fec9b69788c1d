"""A separate program that kills the solver and removes its folders when chase ends, even by SIGKILL.

It waits for its standard input to close. Each line there is the process id of the solver that is running,
or empty if none is. The arguments are the folders to remove.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress


def main() -> None:
    """Wait until chase ends, then kill the program under test and remove the folders named in argv."""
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
