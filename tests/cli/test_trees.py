"""Every file of a tree: checks, values, and making, renaming and deleting."""

import re
import shutil
from pathlib import Path

import pytest
from snapshots import snapshot

ENGINES = ["megaglest", "gae", "gae-0.3.2"]


pytestmark = pytest.mark.usefixtures("own_home")


@pytest.fixture
def tech(megapack):
    return megapack / "factions/tech"


def problems_of(cli, *arguments):
    return cli("check", "--json", *arguments, status=None).json["problems"]


def errors_of(cli, *arguments):
    return [p["message"] for p in problems_of(cli, *arguments) if p["severity"] == "error"]


def replace(path, before, after):
    assert before.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(before.encode(), after.encode(), 1))


@pytest.mark.parametrize(
    "file, before, after, code, severity",
    [
        (
            "resources/food/food.xml",
            'interval value="30"',
            'interval value="0"',
            "division-by-zero",
            "play",
        ),
        (
            "factions/tech/tech.xml",
            "<music",
            '<healthbar><visible value=""/></healthbar><music',
            "bad-value",
            "load",
        ),
        (
            "resources/gold/gold.xml",
            'number value="1"',
            'number value="7"',
            "no-first-resource",
            "load",
        ),
        (
            "factions/tech/units/swordman/swordman.xml",
            '"wood"',
            '"gold"',
            "listed-twice",
            "warning",
        ),
        (
            "factions/tech/upgrades/piercing_weapons/piercing_weapons.xml",
            '"wood"',
            '"gold"',
            "listed-twice",
            "warning",
        ),
        (
            "factions/tech/units/barracks/barracks.xml",
            "<upgrade-requirements",
            '<upgrade-requirements><upgrade name="training_field"/></upgrade-requirements><x',
            "unmeetable-requirement",
            "warning",
        ),
        (
            "factions/tech/units/archer/particle_proj.xml",
            'primitive value="',
            'primitive value="x',
            "bad-value",
            "play",
        ),
        ("factions/tech/units/archer/particle_proj.xml", 'red="', 'red="7', "bad-value", "load"),
        (
            "factions/tech/units/archer/archer.xml",
            "archer_dying.g3d",
            "archer_walking.g3d",
            "unused-file",
            "note",
        ),
    ],
)
def test_one_fault_is_named(cli, megapack, file, before, after, code, severity):
    def list_kinds():
        return [(p["code"], p.get("stage", p["severity"])) for p in problems_of(cli, megapack)]

    known = list_kinds().count((code, severity))
    replace(megapack / file, before, after)
    assert list_kinds().count((code, severity)) > known


def test_the_layout(cli, megapack):
    (megapack / "resources/notes.txt").write_text("")
    (megapack / "factions/tech/units/notes.txt").write_text("")
    assert ["notes.txt" in message for message in errors_of(cli, megapack)] == [True]


def test_fix_cures_every_kind_of_file(cli, megapack, tech):
    cli("check", "--fix", megapack)
    before = snapshot(megapack)
    replace(tech / "units/archer/archer.xml", "images/archer.bmp", "images/Archer.bmp")
    replace(tech / "units/archer/particle_proj.xml", "<gravity", "<gravty")
    replace(tech / "upgrades/piercing_weapons/piercing_weapons.xml", '"horseman"', '"horse_man"')
    broken = snapshot(megapack)
    assert "+\t<gravity" in cli("check", "--fix", "--dry-run", megapack).stdout
    assert snapshot(megapack) == broken
    result = cli("check", "--fix", "--json", megapack).json
    assert (result["files"], result["fixed"], len(result["changed"])) == (146, 3, 3)
    assert snapshot(megapack) == before


def test_get_and_set_by_kind(cli, megapack, tech):
    def get(path, kind, key):
        matches = cli("get", "--json", path, "--kind", kind, key).json["matches"]
        return {match["name"]: match["values"][key] for match in matches}

    cli("set", tech, "--kind", "unit", "max-hp*=1.1")
    assert get(tech, "unit", "max-hp")["archer"] == "770"
    cli("set", tech / "upgrades/piercing_weapons", "--kind", "upgrade", "attack-strength=25")
    assert get(tech, "upgrade", "attack-strenght")["piercing_weapons"] == "25"
    cli("set", tech / "units/archer", "--kind", "particles", "trajectory/speed+=1")
    assert get(tech / "units/archer", "particles", "trajectory/speed") == {"particle_proj": "21"}
    assert get(megapack, "resource", "type/interval")["food"] == "30"
    assert get(megapack, "faction", "music")["tech"] == "true"
    cli("set", megapack, "--kind", "tech", "armor-types/armor-type=flesh")
    assert get(tech, "unit", "armor-type")["cow"] == "flesh"

    cli("get", megapack, "--xpath", "//trajectory", "speed", status=1)
    cli("get", megapack, "--kind", "particles", "--xpath", "//trajectory", "speed")
    cli("get", megapack, "--kind", "thing", "speed", status=2)
    before = snapshot(megapack)
    cli("set", tech, "--kind", "upgrade", "effects/unit=nobody", status=1)
    cli("set", tech, "--kind", "particles", "color/@red=2", status=1)
    assert snapshot(megapack) == before


@pytest.mark.parametrize("engine", ENGINES)
def test_new_things_load(cli, tmp_path, engine):
    tree = tmp_path / "mine"
    cli("new", "tree", tree)
    for arguments in [
        ("faction", tree, "elves"),
        ("unit", tree / "factions/elves", "scout"),
        ("upgrade", tree / "factions/elves", "bows"),
    ]:
        cli("new", "--engine", engine, *arguments)
    cli("new", "tree", tmp_path / "yours", "--from", tree)
    problems = problems_of(cli, "--engine", engine, tmp_path / "yours")
    faults = [(Path(p["file"]).name, p["code"]) for p in problems if p["severity"] != "note"]
    assert faults == []
    assert "unused-file" not in {problem["code"] for problem in problems}


@pytest.mark.parametrize("name", ["guard", "Guard2", "a b", "a/b", "..", ".x", "", "é", "x" * 300])
def test_bad_names_are_refused(cli, outpost, name):
    before, faction = snapshot(outpost), outpost / "factions/settlers"
    assert "name" in cli("new", "unit", faction, name, status=1).stderr
    assert "name" in cli("rename", faction, "--unit", "cart", name, status=1).stderr
    assert snapshot(outpost) == before


def test_duplicates_bring_their_assets(cli, megapack, tech, tmp_path):
    cli("new", "unit", tech, "fire_archer", "--from", tech / "units/archer", "--produced")
    assert '"produce_fire_archer"' in (tech / "units/barracks/barracks.xml").read_text()
    cli("new", "unit", megapack / "factions/magic", "tower", "--from", tech / "units/defense_tower")
    cli("new", "faction", megapack, "greeks", "--from", megapack / "factions/romans")
    assert errors_of(cli, megapack) == []

    other = tmp_path / "other"
    cli("new", "tree", other)
    cli("new", "unit", other / "factions/people", "worker", "--from", tech / "units/worker")
    cli("new", "faction", other, "egypt", "--from", megapack / "factions/egypt")
    shutil.rmtree(megapack)
    assert not any(path.is_symlink() for path in other.rglob("*"))
    assert errors_of(cli, other) == []
    assert "missing-texture" not in {problem["code"] for problem in problems_of(cli, other)}


def list_things(faction):
    for kind in ("unit", "upgrade"):
        for folder in sorted(faction.glob(f"{kind}s/*/")):
            yield f"--{kind}", folder.name


def test_renaming_follows_paths_links_and_translations(cli, debian_techs, mods):
    tree, magitech = debian_techs / "megapack", snapshot(debian_techs / "magitech")
    (mods / "scenarios/raid").mkdir(parents=True)
    (mods / "scenarios/raid/raid.xml").write_text(
        "<scenario><tech-tree value='megapack'/>\ncreateUnit('archer', 0)</scenario>"
    )

    result = cli("rename", "--json", tree / "factions/romans", "--unit", "archer", "bowman").json
    assert [(use["line"], use["text"]) for use in result["elsewhere"] if "raid" in use["file"]] == [
        (2, "createUnit('archer', 0)</scenario>")
    ]
    cli("rename", tree / "factions/norsemen", "--unit", "cow", "ox")
    for option, old in [
        ("faction", "indian"),
        ("resource", "gold"),
        ("attack-type", "arrow"),
        ("armor-type", "organic"),
    ]:
        cli("rename", tree, "--force", f"--{option}", old, f"new_{old}")
    keys = (tree / "lang/megapack_german.lng").read_text()
    assert (
        all(key in keys for key in ("Name_archer=", "Name_bowman=", "Name_new_gold="))
        and "Name_gold=" not in keys
    )
    assert errors_of(cli, tree) == []
    assert all(path.exists() for path in tree.rglob("*"))
    assert snapshot(mods / "techs/magitech") == magitech


def test_uses(cli, megapack, tech):
    uses = cli("uses", "--json", tech, "--unit", "horseman").json["uses"]
    lines = [open(use["file"], "rb").read().splitlines()[use["line"] - 1] for use in uses]
    assert all(
        b"horseman" in line and line[use["column"] - 1] == ord("<")
        for line, use in zip(lines, uses)
    )
    assert len(uses) == sum(
        len(re.findall(rb'(unit|building) name="horseman"|/horseman/', path.read_bytes()))
        for path in tech.rglob("*.xml")
        if path.stem != "horseman"
    )
    assert "attack_skill" in cli("uses", tech, "--file", "units/archer/particle_proj.xml").stdout
    assert (
        "stop_skill"
        in cli(
            "uses", megapack, "--file", next((tech / "units/archer/models").glob("texture*"))
        ).stdout
    )
    cli("uses", megapack, "--resource", "marble", status=1)


def test_deleting_keeps_the_tree_loading(cli, megapack, tech, tmp_path):
    before = snapshot(megapack)
    assert "barracks.xml" in cli("delete", tech, "--unit", "archer", status=1).stderr
    assert "# Delete" in cli("delete", tech, "--unit", "archer", "--force", "--dry-run").stdout
    assert snapshot(megapack) == before
    for option, name in [
        ("--unit", "archer"),
        ("--unit", "blacksmith"),
        ("--unit", "castle"),
        ("--upgrade", "stables"),
    ]:
        cli("delete", tech, option, name, "--force")
        assert (tmp_path / ".local/share/Trash/files" / name / f"{name}.xml").exists()
    assert "produce_archer" not in (tech / "units/barracks/barracks.xml").read_text()
    assert errors_of(cli, megapack) == []


def test_a_borrowed_file_moves_to_its_borrower(cli, outpost, guard):
    units = guard.parents[1]
    replace(guard, "models/walking.g3d", "../cart/models/walking.g3d")
    (units / "hall/icon.png").unlink()
    (units / "hall/icon.png").symlink_to("../cart/icon.png")
    model = (units / "cart/models/walking.g3d").read_bytes()
    cli("delete", units.parent, "--unit", "cart", "--force")
    assert (guard.parent / "from_cart/models/walking.g3d").read_bytes() == model
    assert {problem["severity"] for problem in problems_of(cli, outpost)} <= {"note"}


def test_without_a_trash_only_force_deletes(cli, outpost, tmp_path):
    faction = outpost / "factions/settlers"
    cli("new", "unit", faction, "spare")
    (tmp_path / ".local").write_text("")
    assert "--force" in cli("delete", faction, "--unit", "spare", status=1).stderr
    assert (faction / "units/spare").exists()
    cli("delete", faction, "--unit", "spare", "--force")
    assert not (faction / "units/spare").exists()


def test_a_folder_of_another_name_is_noted(cli, outpost):
    def find_layout_problems(tree):
        problems = cli("check", "--json", tree).json["problems"]
        return [(p["severity"], p["message"][:35]) for p in problems if p["code"] == "tree-layout"]

    assert find_layout_problems(outpost) == []
    assert find_layout_problems(outpost.rename(outpost.with_name("checkout"))) == [
        ("note", "The engine looks for “checkout.xml”")
    ]
