"""Counts the single cases in Meson's test log, where Meson itself counts programs."""

import json
import re
import sys
from pathlib import Path


def main(log: Path) -> int:
    passed = failed = skipped = 0
    for line in log.read_text().splitlines():
        program = json.loads(line)
        cases = re.findall(r"^(?:not )?ok\b.*", program["stdout"], re.MULTILINE)
        failures = sum(case.startswith("not") for case in cases)
        skips = sum("# SKIP" in case for case in cases)
        succeeded = program["result"] in ("OK", "SKIP") and program["returncode"] == 0
        # A program that aborts reports no failed case, and one that has no cases is one itself.
        failed += failures or not succeeded
        skipped += skips
        passed += len(cases) - failures - skips if cases else succeeded
    if skipped:
        print(f"{skipped} skipped")
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
