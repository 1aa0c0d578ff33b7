"""The files of a tree that have no form, and steps that create files."""

import signal

import pytest

FILES = [
    "outpost.xml",
    "resources/wood/wood.xml",
    "factions/settlers/settlers.xml",
    "factions/settlers/upgrades/steel/steel.xml",
    "factions/settlers/units/hall/smoke.xml",
]


def open_by_its_problem(start, outpost, path):
    """Leaves the cursor before a stray letter that breaks the file."""
    path.write_bytes(b"x" + path.read_bytes())
    app = start(outpost)
    app.click("Problems*", "label")
    app.click(f"*Will not load · {path.name}*", "label")
    app.wait_for_title(path.name)
    return app


@pytest.mark.parametrize("name", FILES)
def test_mend_a_file_in_the_source_pane(start, outpost, name):
    path = outpost / name
    before = path.read_bytes()
    app = open_by_its_problem(start, outpost, path)
    app.keys("Delete")
    app.save(path.name)
    assert path.read_bytes() == before
    app.keys("ctrl+z")
    app.save(path.name)
    assert path.read_bytes() == b"x" + before


def test_the_problems_of_other_files_stay_listed(start, outpost):
    first, second = outpost / FILES[1], outpost / FILES[2]
    second.write_bytes(b"x" + second.read_bytes())
    app = open_by_its_problem(start, outpost, first)
    app.keys("Delete", "ctrl+2")
    app.click(f"*Will not load · {second.name}*", "label")
    app.wait_for_title(f"• {second.name}")


@pytest.mark.parametrize("name", FILES[-2:])
def test_recover_a_file_that_is_no_unit(start, outpost, name):
    path = outpost / name
    before = path.read_bytes()
    app = open_by_its_problem(start, outpost, path)
    app.keys("Delete")
    app.wait_for_journal(path.name)
    app.stop(signal.SIGKILL)
    app = start()
    app.answer("Recover")
    app.save(path.name)
    assert path.read_bytes() == before


def copy_attack_to_the_worker(start, units):
    app = start(units / "archer/archer.xml")
    app.click("attack_skill", "label")
    app.choose("More", "Copy to Another Unit…")
    app.wait_for_dialog()
    app.pick("Choose a Unit*", "tech/worker")
    app.answer("Copy")
    app.wait_for_title("• worker.xml")
    return app


def test_copied_particle_files_wait_for_the_save(start, megapack):
    units = megapack / "factions/tech/units"
    before = set((units / "worker").iterdir())
    app = copy_attack_to_the_worker(start, units)
    app.keys("ctrl+z")
    app.wait_for_title("worker.xml")
    app.keys("ctrl+shift+z", "ctrl+4")
    app.choose_at("Create factions/tech/units/worker/*", "Revert")
    app.wait_until_gone("Create *")
    app.keys("ctrl+z")
    app.find("Create factions/tech/units/worker/*")
    app.stop()
    assert set((units / "worker").iterdir()) == before

    app = start()
    app.answer("Recover")
    app.wait_for_title("• worker.xml")
    app.keys("ctrl+4")
    app.find("Create factions/tech/units/worker/*")
    app.keys("ctrl+alt+s")
    app.wait_for_title("worker.xml")
    (copy,) = set((units / "worker").iterdir()) - before
    assert f'"{copy.name}"' in (units / "worker/worker.xml").read_text()


@pytest.mark.parametrize("command", ["produce_pike", "produce_recruit"])
def test_a_command_is_renamed_with_its_unit_if_ticked(start, cli, tmp_path, command):
    cli("new", "tree", tmp_path / "mod")
    units = tmp_path / "mod/factions/people/units"
    app = start(units / "recruit/recruit.xml")
    app.click("recruit", "label")
    app.keys("F2")
    app.wait_for_dialog()
    box = app.find("Rename the command “produce_recruit” too")
    app.type("pike")
    if command == "produce_recruit":
        app.click(box)
    app.answer("Rename")
    app.wait_for_title("• pike.xml")
    app.save("pike.xml")
    assert f'"{command}"' in (units / "town_hall/town_hall.xml").read_text()


def test_a_checkout_takes_the_name_of_its_folder(start, cli, tmp_path):
    cli("new", "tree", tmp_path / "mod")
    tree = (tmp_path / "mod").rename(tmp_path / "checkout")
    app = start(tree)
    app.find("3D Preview")
    app.keys("ctrl+2")
    app.click("Rename to “checkout.xml”")
    app.wait_for_title("• checkout.xml")
    app.save("checkout.xml")
    assert [path.name for path in tree.glob("*.xml")] == ["checkout.xml"]
