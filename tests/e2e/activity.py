"""Tells from /proc when processes have nothing left to do."""

import os
import time

POLL_SECONDS = 0.015


def read_threads(pids):
    """How often each thread has left a processor, or None if any of them is awake."""
    counts = []
    try:
        for pid in pids:
            for task in os.listdir(f"/proc/{pid}/task"):
                with open(f"/proc/{pid}/task/{task}/status", "rb", buffering=0) as file:
                    status = file.read()
                if b"\nState:\tS" not in status:
                    return None
                counts.append(status.partition(b"voluntary_ctxt_switches")[2])
    except (FileNotFoundError, ProcessLookupError):
        return None
    return counts


def wait_for_rest(pids, seconds, patience):
    """Gives whether no thread woke for `seconds` on end, before the `patience` ran out.

    A thread that waits for a processor or for the disk is awake, so load only delays this."""
    start = since = time.monotonic()
    before = None
    while (now := time.monotonic()) < start + patience:
        threads = read_threads(pids)
        if not threads or threads != before:
            before, since = threads, time.monotonic()
        elif now >= since + seconds:
            return True
        time.sleep(POLL_SECONDS)
    return False
