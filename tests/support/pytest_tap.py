#!/usr/bin/python3
"""Runs pytest and reports each case in TAP, so that Meson counts cases and not files."""

import os
import shutil
import sys
import tempfile
from typing import TextIO

import pytest


class TapReporter:
    def __init__(self, output: TextIO) -> None:
        self.output = output
        self.count = 0
        self.results: list[pytest.TestReport] = []

    def emit(self, passed: bool, description: str) -> None:
        self.count += 1
        print("ok" if passed else "not ok", self.count, description, file=self.output, flush=True)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.results.append(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        """A case has up to three reports: its set-up, its call and its teardown."""
        if any(str(report.outcome) == "rerun" for report in self.results):
            print(f"# {nodeid} is tried once more", file=self.output, flush=True)
            self.results.clear()
            return
        passed = not any(report.failed for report in self.results)
        skipped = passed and any(report.skipped for report in self.results)
        self.emit(passed, nodeid.replace("#", "") + (" # SKIP" if skipped else ""))
        self.results.clear()


def main() -> int:
    # Only TAP may reach standard output; pytest's own report goes to standard error.
    reporter = TapReporter(os.fdopen(os.dup(1), "w"))
    os.dup2(2, 1)
    # In pytest's shared folder, each run would delete the files of others, and several at once.
    folder = tempfile.mkdtemp(prefix="muster-")
    options = ["-q", "-rs", "-p", "no:cacheprovider", f"--basetemp={folder}"]
    # On a busy machine, a synthetic click or key is now and then lost. Nothing else gets a second
    # try.
    if any("/e2e/" in argument for argument in sys.argv[1:]):
        options += ["--reruns=1", "--only-rerun=timed out waiting for"]
    status = pytest.main([*options, *sys.argv[1:]], [reporter])
    if status == pytest.ExitCode.OK:
        shutil.rmtree(folder, ignore_errors=True)
    else:
        print(f"The files of these tests are kept in {folder}", file=sys.stderr)
    print(f"1..{reporter.count}", file=reporter.output, flush=True)
    return int(status)


if __name__ == "__main__":
    sys.exit(main())
