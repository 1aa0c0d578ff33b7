# SPDX-License-Identifier: GPL-3.0-or-later
"""What the game really plays: where it looks for trees and files, and what spoils a match."""

import re
import shutil
from collections import Counter

import pytest
from snapshots import snapshot

SETTLERS = "factions/settlers"
RECRUIT = "factions/people/units/recruit"
SPARK = (
    '<p><texture value="true" path="{}" luminance="true"/><primitive value="quad"/>'
    '<offset x="0" y="0" z="0"/><direction x="0" y="1" z="0"/><radius value="1"/>'
    '<color red="1" green="1" blue="1" alpha="1"/><size value="1"/><size-no-energy value="1"/>'
    '<color-no-energy red="1" green="1" blue="1" alpha="0"/><speed value="1"/><gravity value="0"/>'
    '<emission-rate value="1"/><energy-max value="9"/><energy-var value="0"/>'
    '<relative value="true"/><fixed value="false"/></p>'
)

pytestmark = pytest.mark.usefixtures("own_home")


def replace(path, before, after):
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after, 1))


def list_faults(cli, tree, *options):
    """Errors and warnings, each as its stage or severity and its code."""
    problems = cli("check", "--json", tree, *options, status=None).json["problems"]
    faults = [problem for problem in problems if problem["severity"] != "note"]
    return [f"{fault.get('stage', 'warning')} {fault['code']}" for fault in faults]


def add_particles(unit, texture):
    (unit / "spark.xml").write_text(SPARK.format(texture))
    particles = '<particles value="true"><particle-file path="spark.xml"/></particles>'
    replace(unit / f"{unit.name}.xml", "</skill>", f"{particles}</skill>")


@pytest.fixture
def lender(cli, mods):
    cli("new", "tree", mods / "techs/lender")
    return mods / "techs/lender"


@pytest.fixture
def borrower(cli, lender):
    tree = lender.with_name("borrower")
    cli("new", "tree", tree)
    shutil.rmtree(tree / "factions/people")
    (tree / "factions/people").mkdir()
    (tree / "factions/people/people.xml").write_text('<link><techtree name="lender"/></link>')
    return tree


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The folder of the trees that come with the game."""
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "share"))
    (tmp_path / "share/games/megaglest/techs").mkdir(parents=True)
    return tmp_path / "share/games/megaglest/techs"


def test_an_installed_tree_comes_first(cli, lender, borrower, installed, tmp_path):
    assert list_faults(cli, lender) == list_faults(cli, borrower) == []
    shutil.copytree(lender, installed / "lender")
    assert list_faults(cli, lender) == ["warning hidden-tree"]
    assert list_faults(cli, installed / "lender") == []
    assert list_faults(cli, shutil.copytree(lender, tmp_path / "checkout/lender")) == []
    (installed / "lender/factions/people").rename(installed / "lender/factions/others")
    assert list_faults(cli, borrower) == ["load broken-link"]


def test_a_copy_has_its_own_title(cli, lender):
    (lender / "lang").mkdir()
    (lender / "lang/lender_german.lng").write_bytes(b"A=\xe4\r\nTechTreeName=Leiher\r\n")
    cli("new", "tree", lender.with_name("my_mod"), "--from", lender)
    title = lender.with_name("my_mod") / "lang/my_mod_german.lng"
    assert title.read_bytes() == b"A=\xe4\r\nTechTreeName=My Mod\r\n"


def test_variables_in_a_linked_faction(cli, lender, borrower):
    (lender / "commondata").mkdir()
    shutil.copy(lender / RECRUIT / "images/icon.png", lender / "commondata")
    replace(lender / RECRUIT / "recruit.xml", "images/icon.png", "$COMMONDATAPATH/icon.png")
    assert list_faults(cli, borrower) == []
    add_particles(lender / RECRUIT, "$COMMONDATAPATH/icon.png")
    replace(
        lender / RECRUIT / "recruit.xml", "images/cancel.png", "{TECHTREEPATH}commondata/icon.png"
    )
    assert list_faults(cli, lender) == []
    assert list_faults(cli, borrower) == ["load missing-file"] * 2
    shutil.copytree(lender / "commondata", borrower / "commondata")
    assert list_faults(cli, borrower) == []


@pytest.mark.parametrize(
    "start, cause", [("{TECHTREEPATH}", "still empty"), ("~/.megaglest/techs/lender", "slash")]
)
def test_a_variable_that_misleads(cli, lender, start, cause):
    before = snapshot(lender)
    replace(lender / "resources/gold/gold.xml", "images/", f"{start}/resources/gold/images/")
    assert cause in cli("check", lender, status=1).stdout
    cli("check", "--fix", lender)
    assert snapshot(lender) == before


def test_a_path_out_of_every_tree_is_copied_in(cli, lender, borrower, tmp_path):
    art = shutil.copytree(lender / RECRUIT, tmp_path / "art")
    (art / "models/dying.g3d").rename(art / "models/fall.g3d")
    (art / "images/icon.png").rename(art / "images/spark.png")
    unit, way = lender / RECRUIT / "recruit.xml", "../" * 7 + "art"
    replace(unit, "models/dying.g3d", f"{way}/models/fall.g3d")
    replace(unit, "images/icon.png", "../../../../../borrower/resources/gold/images/icon.png")
    add_particles(unit.parent, f"{way}/images/spark.png")
    assert list_faults(cli, lender) == ["warning outside-path"] * 2
    cli("check", "--strict", "--fix", lender)
    shutil.rmtree(art)
    cli("check", "--strict", lender)
    assert '"models/fall.g3d"' in unit.read_text()


def test_a_shared_particle_file_stays_right_for_all(cli, lender, tmp_path):
    shutil.copy(lender / RECRUIT / "images/icon.png", tmp_path / "spark.png")
    add_particles(lender / RECRUIT, "../" * 7 + "spark.png")
    scout = shutil.copytree(lender / RECRUIT, (lender / RECRUIT).with_name("scout"))
    (scout / "recruit.xml").rename(scout / "scout.xml")
    replace(scout / "scout.xml", "spark.xml", "../recruit/spark.xml")
    cli("check", "--strict", "--fix", lender)
    (tmp_path / "spark.png").unlink()
    cli("check", "--strict", lender)


@pytest.mark.parametrize(
    "file, before, after, fault",
    [
        ("units/hall/hall.xml", 'amount="1000"', 'amount="0"', "unstored-resource"),
        ("settlers.xml", '"hall"', '"cart"', "loses-at-once unstored-resource"),
        (
            "units/hall/hall.xml",
            "<properties/>",
            "<properties><wall/></properties>",
            "loses-at-once",
        ),
        (
            "units/cart/cart.xml",
            r"(?s)<units-carried>.*</units-carried>",
            "<units-carried/>",
            "useless-transport",
        ),
        (
            "units/cart/cart.xml",
            '(?s)<command>\\s*<type value="unload".*?</command>',
            "",
            "useless-transport",
        ),
    ],
)
def test_what_spoils_a_match(cli, outpost, file, before, after, fault):
    cli("check", "--strict", outpost)
    path = outpost / SETTLERS / file
    path.write_text(re.sub(before, after, path.read_text(), count=1))
    assert sorted(list_faults(cli, outpost)) == [f"warning {code}" for code in fault.split()]


def test_a_tag_that_no_unit_has(cli, lender):
    upgrade = lender / "factions/people/upgrades/training/training.xml"
    replace(upgrade, '<unit name="recruit"/>', '<tag name="soldier"/>')
    assert list_faults(cli, lender) == ["warning unknown-tag"]
    replace(
        lender / RECRUIT / "recruit.xml",
        "<levels/>",
        '<levels/><tags><tag value="soldier"/></tags>',
    )
    assert list_faults(cli, lender) == []


@pytest.mark.parametrize(
    "unit, before, after, stage",
    [
        ("worker", 'max-load value="10"', 'max-load value="x"', "warning"),
        ("worker", '<hits-per-unit value="2"/>', "", "warning"),
        ("worker", '<start-sound enabled="false"', '<start-sound enabled="no"', "warning"),
        ("guard", '<attack-skill value="attack_skill', '<attack-skill value="x', "warning"),
        ("guard", '<stop-skill value="stop_skill', '<stop-skill value="x', "load"),
        ("worker", '<repair-skill value="repair_skill', '<repair-skill value="x', "load"),
        ("hall", 'upgrade name="steel', 'upgrade name="x', "load"),
        ("guard", '<name value="stop"', '<name value="stop" tip="A tip"', "load"),
        ("guard", "<light ", "<levels><rank/></levels><light ", "load"),
    ],
)
def test_commands_in_gae_0_3_2(cli, outpost, unit, before, after, stage):
    path = outpost / SETTLERS / f"units/{unit}/{unit}.xml"
    known = list_faults(cli, path, "--engine", "gae-0.3.2")
    replace(path, before, after)
    faults = list_faults(cli, path, "--engine", "gae-0.3.2")
    assert [fault.split()[0] for fault in (Counter(faults) - Counter(known)).elements()] == [stage]


def test_a_loading_screen_counts_where_it_is_read(cli, outpost):
    screen = '<loading-screen><background-image path="{}"/></loading-screen>'
    replace(outpost / "outpost.xml", "</tech-tree>", screen.format("none.png") + "</tech-tree>")
    assert list_faults(cli, outpost) == ["load missing-file"]
    replace(outpost / SETTLERS / "settlers.xml", "<music", screen.format("cancel.png") + "<music")
    assert list_faults(cli, outpost) == ["warning missing-file"]


@pytest.mark.parametrize(
    "before, after, is_safe",
    [
        ('upgrade name="steel"', 'upgrade name="Steel "', True),
        ('max-hp value="3000"', 'max-hp value="3000.0"', True),
        ("<sight ", "<sihgt ", True),
        ("models/rising", "models\\Rising", True),
        ('upgrade name="steel"', 'upgrade name="steel2"', False),
        ('max-hp value="3000"', 'max-hp value="3000.4"', False),
        ("<resources-stored>", "<resources-stored><note/>", False),
        ('<sight value="10"/>', "", False),
        ('<sight value="10"/>', '<sight value="10"/><sight value="12"/>', False),
        ("models/rising", "models/rising2", False),
    ],
)
def test_fix_never_changes_the_meaning(cli, outpost, before, after, is_safe):
    hall = outpost / SETTLERS / "units/hall/hall.xml"
    whole = hall.read_text()
    replace(hall, before, after)
    broken = hall.read_text()
    listed = cli("check", "--fix", "--dry-run", outpost, status=None).stdout.count(": fixed: ")
    result = cli("check", "--fix", "--json", outpost, status=None).json
    assert hall.read_text() == (whole if is_safe else broken)
    assert listed == result["fixed"] == len(result["fixes"]) == int(is_safe)
    assert all(fix["file"] == str(hall) and fix["fix"] for fix in result["fixes"])


def test_a_dead_skill_is_reported_once(cli, lender):
    unit = lender / RECRUIT / "recruit.xml"
    replace(unit, '<speed value="200"', '<speed value="0"')
    unit.write_text(
        re.sub(r'(?s)<command>\s*<type value="(move|attack)".*?</command>', "", unit.read_text())
    )
    assert [p["code"] for p in cli("check", "--json", unit).json["problems"]] == [
        "unused-skill"
    ] * 2


def test_messages_say_what_happens(cli, lender):
    add_particles(lender / RECRUIT, "images/icon.png")
    replace(lender / RECRUIT / "spark.xml", 'energy-max value="9"', 'energy-max value="0"')
    replace(lender / RECRUIT / "recruit.xml", "<levels/>", '<burn-height value="2"/>')
    words = cli("check", lender, status=1).stdout
    assert "so the effect is not drawn as meant" in words
    assert "The game ignores <burn-height>. It counts only together with <target-height>" in words
    assert "needs <levels>. The engine will refuse to load this" in words


@pytest.mark.parametrize("path", ["images/icon.png", "models/*.g3d"])
@pytest.mark.parametrize("slip", [str.capitalize, lambda name: name[1:]])
def test_the_file_that_a_slip_means_is_not_unused(cli, lender, path, slip):
    meant = min((lender / RECRUIT).glob(path))
    unit = lender / RECRUIT / "recruit.xml"
    unit.write_text(unit.read_text().replace(meant.name, slip(meant.name)))
    (lender / RECRUIT / "spare.wav").write_text("")
    problems = cli("check", "--json", lender, status=1).json["problems"]
    (unused,) = [problem["message"] for problem in problems if problem["code"] == "unused-file"]
    assert "spare.wav" in unused


def test_gae_is_said_to_follow_no_link(cli, lender):
    borrower = lender.with_name("borrower")
    cli("new", "tree", borrower)
    shutil.rmtree(borrower / "factions/people/units")
    (borrower / "factions/people/people.xml").write_text('<link><techtree name="lender"/></link>')
    faults = list_faults(cli, borrower, "--engine", "gae")
    assert [fault for fault in faults if fault.startswith("load")] == ["load broken-link"]


def test_a_missing_model_is_said_to_get_a_placeholder(cli, outpost, guard):
    replace(guard, "models/walking.g3d", "models/none.g3d")
    assert "is not found. The game draws a placeholder" in cli("check", outpost).stdout
