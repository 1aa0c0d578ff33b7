"""A save that was cut short, together with whatever else has happened since."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from snapshots import snapshot, without_hidden

SAMPLE = Path(__file__).parents[1] / "formats/save-1"
OLD = {"a.txt": b"a", "my b": True, "my b/b.txt": b"b", "e.txt": b"e", "f.txt": b"f"}

pytestmark = pytest.mark.usefixtures("own_home")


@pytest.fixture
def folder(patrol):
    """The sample's save has made all its renames here."""
    files = {"a.txt": "new a", "c/b.txt": "b", "d.txt": "new d"}
    files |= {f".muster-save-1.{number}.old": text for number, text in zip("145", "aef")}
    files[".muster-save-1.moving-in"] = SAMPLE.read_text()
    (patrol.parent / "c").mkdir()
    for name, text in files.items():
        (patrol.parent / name).write_text(text)
    return patrol.parent


def others(folder):
    return {name: value for name, value in snapshot(folder).items() if name != "patrol.xml"}


def test_only_a_command_that_writes_takes_it_back(cli, folder, patrol):
    before = snapshot(folder)
    problems = cli("check", "--json", patrol, status=1).json["problems"]
    assert [p["code"] for p in problems if p["severity"] == "error"] == ["unfinished-save"]
    cli("check", "--fix", "--dry-run", patrol, status=1)
    assert snapshot(folder) == before
    assert "taken back" in cli("check", "--fix", patrol).stderr
    assert others(folder) == OLD


def test_one_that_stands_is_cleaned_up(cli, folder, patrol, tmp_path):
    (folder / ".muster-save-1.moving-in").rename(folder / ".muster-save-1.done")
    new = without_hidden(others(folder))
    cli("set", patrol, "--node", "well", "position/@y=7")
    assert others(folder) == new
    assert (tmp_path / ".local/share/Trash/files/e.txt").read_text() == "e"
    info = (tmp_path / ".local/share/Trash/info/e.txt.trashinfo").read_text()
    assert f"Path={folder}/e.txt" in info


def test_later_work_is_kept(cli, folder, patrol):
    for name in ("a.txt", "d.txt", "e.txt"):
        (folder / name).write_text("later")
    assert "muster-rescued-1/a.txt" in cli("check", "--fix", patrol).stderr
    assert others(folder) == OLD | {
        "a.txt": b"later",
        "d.txt": b"later",
        "e.txt": b"later",
        "muster-rescued-1": True,
        "muster-rescued-1/a.txt": b"a",
        "muster-rescued-1/e.txt": b"e",
    }


def test_a_checkout_since_leaves_no_duplicates(cli, folder, patrol):
    (folder / "a.txt").write_text("a")
    shutil.copytree(folder / "c", folder / "my b")
    cli("check", "--fix", patrol)
    assert others(folder) == OLD


@pytest.mark.parametrize("path", ["../e.txt", "out/e.txt"])
def test_a_record_reaches_nothing_outside_its_folder(cli, folder, patrol, path):
    (folder / "out").symlink_to("..")
    record = folder / ".muster-save-1.moving-in"
    record.write_text(record.read_text().replace("From=e.txt", f"From={path}"))
    assert "cannot be taken back" in cli("check", "--fix", patrol, status=2).stderr
    assert not (folder.parent / "e.txt").exists()


def test_a_newer_record_is_left_alone(cli, folder, patrol):
    record = folder / ".muster-save-1.moving-in"
    record.write_text(record.read_text().replace("Version=1", "Version=2"))
    before = snapshot(folder)
    assert "newer" in cli("set", patrol, "--node", "well", "position/@y=7", status=2).stderr
    assert snapshot(folder) == before


def test_what_cannot_be_deleted_is_named(cli, build_dir, outpost, tmp_path):
    units = outpost / "factions/settlers/units"
    (tmp_path / ".local").write_text("")
    (units / "cart/models").chmod(0o555)
    # Root would pass over the missing permission.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [build_dir / "src/cli/muster-cli", "delete", units.parent, "--force", "--unit=cart"]
    result = subprocess.run([*powerless, *command], capture_output=True, text=True)
    assert result.returncode == 0 and "left over" in result.stderr, result.stderr
    assert "as they were" not in result.stderr and not (units / "cart").exists()
    assert "[unfinished-save]" in cli("check", "--strict", outpost).stdout
