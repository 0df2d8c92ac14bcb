"""Run a command, and write its wall time and peak memory to a file.

Linux counts a parent's memory in its child's peak, so this small process stands between them.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start
    with open(report, "w") as file:
        print(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), file=file)
    code = os.waitstatus_to_exitcode(status)
    sys.exit(f"killed by signal {-code}" if code < 0 else code)
