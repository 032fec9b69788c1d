"""Runs a command, then writes its status, seconds and peak bytes to standard error.

A child's peak memory starts at its parent's, so the parent has to be as small as this.
"""

import os
import sys
import time

began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print("", os.waitstatus_to_exitcode(status), time.perf_counter() - began, peak, file=sys.stderr)
