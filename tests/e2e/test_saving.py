"""A save is all or nothing, and changes no other tree unasked."""

import os
import shutil
import signal

import pytest
from driver import wait_for
from snapshots import snapshot
from test_authoring import give_name, go_to, values

FACTION = "factions/settlers"


@pytest.fixture
def other(outpost):
    """A second tree, whose faction is a link to that of the first."""
    tree = shutil.copytree(outpost, outpost.with_name("other"))
    (tree / "outpost.xml").rename(tree / "other.xml")
    shutil.rmtree(tree / FACTION)
    (tree / FACTION).symlink_to(outpost / FACTION)
    return tree


def test_save_writes_the_whole_tab(start, outpost, guard, cli):
    app = start(guard)
    go_to(app, "Attack and Armor", "outpost.xml")
    app.fill("Attack Type", "sharp\n")
    go_to(app, "cart", "• cart.xml")
    app.save("cart.xml")
    assert values(guard, ".//attack-type", "value") == ["sharp"]
    cli("check", outpost)


def test_an_obstacle_stops_the_whole_save(start, outpost, guard):
    app = start(guard)
    app.choose_at("cart", "Rename…")
    give_name(app, "wagon")
    app.wait_for_title("• guard.xml")
    (guard.parents[1] / "wagon").mkdir()
    before = snapshot(outpost)
    app.keys("ctrl+s")
    app.find("*File exists. All files are as they were before.")
    assert snapshot(outpost) == before


def test_a_killed_save_is_taken_back_and_recovered(start, outpost, guard, cli, monkeypatch):
    """strace kills the editor as it moves the unit's folder, after the texts."""
    units = guard.parents[1]
    command = os.environ.get("MUSTER_COMMAND", os.environ["MUSTER_BUILD_DIR"] + "/src/app/muster")
    before = snapshot(outpost)
    with monkeypatch.context() as patch:
        patch.setenv(
            "MUSTER_COMMAND",
            f"strace -o /dev/null -P {units}/cart -e inject=/^rename:signal=KILL {command}",
        )
        app = start(guard)
    app.choose_at("cart", "Rename…")
    give_name(app, "wagon")
    app.wait_for_title("• guard.xml")
    app.press("ctrl+s")
    assert (
        app.process.wait(20) == -signal.SIGKILL and "wagon" in (units / "hall/hall.xml").read_text()
    )

    app = start()
    app.find("Recover Unsaved Work?")
    assert snapshot(outpost) == before
    app.answer("Recover")
    app.find("wagon", "label")
    app.keys("ctrl+s")
    wait_for((units / "wagon/wagon.xml").exists, "the save")
    app.settle()
    cli("check", "--strict", outpost)


def test_a_copy_is_recovered_without_its_original(start, outpost, guard, tmp_path):
    app = start(guard)
    app.choose_at("guard", "Duplicate…")
    give_name(app, "sentry")
    app.wait_for_title("• sentry.xml")
    app.fill("Speed", "77\n")
    app.wait_for_journal('<speed value="77"/>')
    app.stop(signal.SIGKILL)
    icon = (guard.parent / "icon.png").rename(tmp_path / "icon.png").read_bytes()

    app = start()
    app.answer("Recover")
    app.find("sentry", "label")
    app.keys("ctrl+s")
    copy = guard.parent.with_name("sentry")
    wait_for(copy.exists, "the save")
    assert (copy / "icon.png").read_bytes() == icon and '"77"' in (copy / "sentry.xml").read_text()
    wait_for(
        lambda: not list(tmp_path.glob(".local/state/muster/recovery/*.journal")),
        "an empty journal",
    )
    # All of one tree's work came back in one tab, so closing that leaves none.
    app.keys("ctrl+w")
    app.wait_until_gone("sentry", "label")


def test_quit_goes_on_after_put_it_back(start, guard):
    app = start(guard)
    app.fill("Speed", "77\n")
    guard.unlink()
    app.wait_for_dialog()
    app.answer("Decide Later")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+q")
    app.answer("Save")
    app.find("Put It Back", "push button")
    app.wait_for_dialog()
    app.find("No Longer on Disk")
    app.find("Put It Back", "push button").activate()
    assert app.process.wait(20) == 0 and '"77"' in guard.read_text()


def test_a_hard_link_is_another_file(start, outpost, guard):
    twin = shutil.copytree(outpost, outpost.with_name("v2"), copy_function=os.link)
    before = guard.read_text()
    app = start(guard, twin / guard.relative_to(outpost))
    app.find("*v2*", "label")
    app.fill("Speed", "77\n")
    app.save("guard.xml")
    assert guard.read_text() == before
    assert '"77"' in (twin / guard.relative_to(outpost)).read_text()


def test_the_save_offers_a_private_copy(start, outpost, other, guard, cli):
    before, own = snapshot(outpost), other / guard.relative_to(outpost)
    app = start(own)
    app.fill("Speed", "77\n")
    app.keys("ctrl+s")
    app.find("*guard.xml, of the tech tree “outpost”")
    app.answer("Cancel")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+s")
    app.wait_for_dialog()
    app.answer("Make a Private Copy")
    app.wait_for_title("guard.xml")
    assert snapshot(outpost) == before and '"77"' in own.read_text()
    cli("check", other)
    app.keys("ctrl+z")
    app.wait_for_title("• guard.xml")
    app.wait_for_text("Speed", "77")
    app.keys("ctrl+z")
    app.wait_for_text("Speed", "250")


def test_the_notice_offers_both_choices(start, outpost, other, guard):
    app = start(other / guard.relative_to(outpost))
    app.find("This file belongs to the tech tree “outpost”.")
    app.click("Make a Private Copy", "push button")
    app.wait_for_title("• guard.xml")
    app.wait_until_gone("This file belongs*")
    app.keys("ctrl+z")
    app.wait_for_title("guard.xml")
    app.keys("ctrl+shift+z")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+z")
    app.wait_for_title("guard.xml")
    app.click("Edit the Original", "push button")
    app.wait_until_gone("This file belongs*")
    app.fill("Speed", "77\n")
    app.save("guard.xml")
    assert '"77"' in guard.read_text() and (other / FACTION).is_symlink()


def test_the_owner_is_told_who_shares_and_who_breaks(start, outpost, other, guard):
    app = start(guard)
    app.fill("Speed", "77\n")
    app.save("guard.xml")
    app.find("“other” shares the edited file*")
    go_to(app, "Attack and Armor", "outpost.xml")
    app.fill("Attack Type", "sharp\n")
    before = snapshot(outpost)
    app.keys("ctrl+s")
    app.find("This would break the tech tree “other”*")
    assert snapshot(outpost) == before
    app.answer("Save Anyway")
    app.wait_for_title("outpost.xml")
    assert values(guard, ".//attack-type", "value") == ["sharp"]
