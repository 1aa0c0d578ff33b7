"""Fails, interrupts and kills a save at each of its system calls in turn, with strace."""

import math
import os
import re
import shutil
import subprocess
from collections import Counter

import pytest
from snapshots import snapshot, without_hidden

IS_QUICK = "MUSTER_QUICK" in os.environ
# These concern the process, and not its files.
NOT_OF_FILES = re.compile("m(map|unmap|protect|advise|remap)|brk|futex|rt_sig|exit|get|clo(ck|ne)")
CHANGING = re.compile("rename|unlink|rmdir|link|symlink|mkdir|write|fsync")
# The first two are hit at every call. The others add only their changes to the disk.
COMMANDS = {
    "delete": "delete mod/factions/people --force --unit recruit",
    "set-one": "set mod/factions/people/units/recruit --kind unit max-hp*=2",
    "rename": "rename mod/factions/people --unit recruit scout",
    "set": "set mod --kind unit max-hp*=2",
    "new": "new unit mod/factions/people scout --from mod/factions/people/units/recruit",
    "pack": "pack mod mod/mod.zip",
}


class Bench:
    """Runs commands on fresh copies of a small tree.

    One of its units borrows from the other, and lies outside the tree behind a link."""

    def __init__(self, build_dir, home):
        self.home, self.work, self.original = home, home / "work", home / "original"
        self.cli = os.environ.get("MUSTER_PLAIN_CLI", build_dir / "src/cli/muster-cli")
        self.preload = build_dir / "tests/disk/libone-processor.so"
        self.environment = os.environ | {
            "HOME": str(home),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_CACHE_HOME": str(home / "cache"),
            "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0",
        }
        self.work.mkdir()
        units = self.work / "mod/factions/people/units"
        self.run(self.cli, "new", "tree", "mod")
        # Each file adds to the calls that are hit, so most of the starter goes.
        for unit in ("town_hall", "villager", "recruit"):
            self.run(self.cli, "delete", "--force", units.parent, "--unit", unit)
        for resource in ("stone", "wood"):
            self.run(self.cli, "delete", "--force", "mod", "--resource", resource)
        for unit in ("guest", "recruit"):
            self.run(self.cli, "new", "unit", units.parent, unit)
        (units / "guest").rename(self.work / "guest")
        (units / "guest").symlink_to("../../../../guest")
        guest = self.work / "guest/guest.xml"
        guest.write_text(
            guest.read_text().replace(
                "<unit-requirements/>",
                '<unit-requirements><unit name="recruit"/></unit-requirements>',
            )
        )
        assert "recruit" in guest.read_text()
        (units.parent / "banner.png").symlink_to("units/recruit/images/icon.png")
        self.work.rename(self.original)
        self.old = snapshot(self.original)

    def reset(self, source=None):
        for folder in (self.home / "data", self.home / "journal"):
            shutil.rmtree(folder, ignore_errors=True)
        if source or snapshot(self.work) != self.old:
            shutil.rmtree(self.work, ignore_errors=True)
            shutil.copytree(source or self.original, self.work, symlinks=True)
        for name in ("files", "info"):
            (self.home / "data/Trash" / name).mkdir(parents=True)

    def run(self, *command):
        return subprocess.run(
            command, cwd=self.work, env=self.environment, capture_output=True, text=True
        )

    def trace(self, command, *options):
        strace = ["strace", "-o", self.home / "trace", "-E", f"LD_PRELOAD={self.preload}"]
        result = self.run(*strace, *options, *command)
        result.lines = (self.home / "trace").read_text(errors="replace").splitlines()
        return result

    def list_calls(self, command, start="rt_sigaction(SIGINT"):
        """Runs it unharmed, and gives each call from the start of the save on, with its number."""
        result, counts, calls = self.trace(command), Counter(), None
        assert result.returncode == 0, result.stderr
        for line in result.lines:
            name = line.partition("(")[0]
            counts[name] += 1
            if calls is None and start in line:
                calls = []
            if calls is not None and name.isidentifier() and not NOT_OF_FILES.match(name):
                calls.append((name, counts[name]))
        return calls

    def inject(self, command, call, fault):
        # Decoding the thousands of other calls would take much of the time.
        name, number = call
        return self.trace(command, f"--trace={name}", f"--inject={name}:{fault}:when={number}")

    def settle(self):
        assert "unfinished-save" not in self.run(self.cli, "check", "--fix", "mod").stdout
        return snapshot(self.work)


def sample(calls):
    """A quick run takes up to a dozen calls, spread over the save and with its last among them."""
    return calls[:: -math.ceil(len(calls) / 12)] if IS_QUICK else calls


def list_changing(calls):
    return [call for call in calls if CHANGING.match(call[0])]


@pytest.fixture
def bench(build_dir, tmp_path):
    return Bench(build_dir, tmp_path)


@pytest.mark.parametrize("fault", ["error=ENOSPC", "signal=INT", "signal=KILL"])
@pytest.mark.parametrize("name", COMMANDS)
def test_the_tree_is_wholly_old_or_wholly_new(bench, name, fault):
    command = [bench.cli, *COMMANDS[name].split()]
    bench.reset()
    calls, new, outcomes = bench.list_calls(command), snapshot(bench.work), Counter()
    assert new != bench.old and new == without_hidden(new)
    for call in sample(calls if name in list(COMMANDS)[:2] else list_changing(calls)):
        bench.reset()
        result = bench.inject(command, call, fault)
        found = snapshot(bench.work)
        if fault != "signal=KILL":
            wanted = new if result.returncode == 0 else bench.old
            assert without_hidden(found) == wanted, (call, result.stderr)
            assert found == wanted or "left over" in result.stderr, (call, result.stderr)
        elif found not in (bench.old, new):
            report = bench.run(bench.cli, "check", "mod")
            assert report.returncode == 1 and "[unfinished-save]" in report.stdout, call
        settled = bench.settle() if found not in (bench.old, new) else found
        assert settled in (bench.old, new), call
        if name == "delete" and settled == new:
            assert list(bench.home.glob("data/Trash/files/*/recruit.xml")), call
        outcomes[settled == new] += 1
    assert outcomes[False] > (0 if IS_QUICK else 1) and outcomes[True] > 0


@pytest.mark.parametrize("fault", ["error=EIO", "signal=KILL"])
def test_taking_back_can_be_cut_short_too(bench, fault):
    command, killed = [bench.cli, *COMMANDS["rename"].split()], bench.home / "killed"
    bench.reset()
    renames = [call for call in bench.list_calls(command) if call[0].startswith("rename")]
    bench.reset()
    # The last two renames mark the records of the two folders as done.
    bench.inject(command, renames[-2], "signal=KILL")
    assert (bench.work / "mod/factions/people/units/scout/scout.xml").exists()
    shutil.copytree(bench.work, killed, symlinks=True)
    settling = [bench.cli, "check", "--fix", "--no-assets", "mod"]
    calls = bench.list_calls(settling, start=".muster-save-")
    assert snapshot(bench.work) == bench.old
    for call in sample(list_changing(calls)):
        bench.reset(killed)
        bench.inject(settling, call, fault)
        assert bench.settle() == bench.old, call


def test_a_new_tree_is_whole_or_absent(bench):
    command = [bench.cli, "new", "tree", "copy", "--from", "mod"]
    bench.reset()
    calls, new = bench.list_calls(command), snapshot(bench.work)
    for call in sample(list_changing(calls)):
        bench.reset()
        bench.inject(command, call, "signal=KILL")
        assert without_hidden(snapshot(bench.work)) in (bench.old, new), call
        bench.run(*command)
        assert snapshot(bench.work) == new, call


def test_the_journal_has_the_work_until_the_save_stands(bench, build_dir):
    recover = [build_dir / "tests/disk/save-once", bench.work / "mod", bench.home / "journal"]
    command = [*recover, "recruit", "scout"]
    bench.reset()
    calls, new = bench.list_calls(command), snapshot(bench.work)
    # The journal's thread is woken by writes too, and their number varies from run to run.
    for call in sample([call for call in list_changing(calls) if call[0] != "write"]):
        bench.reset()
        assert bench.inject(command, call, "signal=KILL").returncode != 0
        result = bench.run(*recover)
        assert result.returncode == 0, (call, result.stderr)
        assert snapshot(bench.work) == new, call
        assert list((bench.home / "journal").iterdir()) == [], call
