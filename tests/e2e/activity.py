"""Tells from /proc when processes have nothing left to do."""

import re
import time
from pathlib import Path

SIGNS = re.compile(rb"^(?:State|\w+_ctxt_switches):\s+(\w+)", re.MULTILINE)
POLL_SECONDS = 0.01


def read_threads(pids):
    """The state of each thread, and how often it has left a processor."""
    try:
        tasks = [task for pid in pids for task in Path(f"/proc/{pid}/task").iterdir()]
        return [SIGNS.findall((task / "status").read_bytes()) for task in tasks]
    except (FileNotFoundError, ProcessLookupError):
        return []


def wait_for_rest(pids, seconds, patience):
    """Gives whether no thread woke for `seconds` on end, before the `patience` ran out.

    A thread that waits for a processor or for the disk is awake, so load only delays this."""
    start = since = time.monotonic()
    before = None
    while (now := time.monotonic()) < start + patience:
        threads = read_threads(pids)
        if not threads or threads != before or any(state != b"S" for state, *_ in threads):
            before, since = threads, time.monotonic()
        elif now >= since + seconds:
            return True
        time.sleep(POLL_SECONDS)
    return False
