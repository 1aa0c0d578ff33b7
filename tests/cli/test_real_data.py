"""The checker against the real engine's verdicts, and edits on other people's files."""

import re
import shutil

import pytest


def load_errors(result):
    return [problem for problem in result.json["problems"] if problem.get("stage") == "load"]


def unescape(text):
    return text.encode("latin-1").decode("unicode_escape").encode("latin-1")


def read_table(path):
    return [row.split("\t") for row in path.read_text("latin-1").splitlines()[1:]]


def list_disagreements(cli, rows, folder, *options, tree=None):
    """Checks the changed file, or else the whole `tree`."""
    disagreements = []
    for name, file, before, after, verdict, *_ in rows:
        path = folder / file
        original = path.read_bytes()
        if name == "utf16":
            path.write_bytes(original.decode().encode("utf-16"))
        else:
            assert original.count(unescape(before)) == 1
            path.write_bytes(original.replace(unescape(before), unescape(after)))
        errors = load_errors(cli("check", "--json", *options, tree or path, status=None))
        if bool(errors) != (verdict == "refuses"):
            disagreements.append((name, verdict, errors))
        path.write_bytes(original)
    return disagreements


@pytest.mark.parametrize("table, count", [("verdicts.tsv", 91), ("slips.tsv", 200)])
def test_agrees_with_megaglest(cli, measured, megapack, table, count):
    rows = read_table(measured / table)
    assert len(rows) == count and list_disagreements(cli, rows, megapack.parent.parent) == []


@pytest.mark.parametrize("table, count", [("tree-slips.tsv", 199), ("reported.tsv", 16)])
def test_agrees_with_megaglest_on_whole_trees(cli, measured, megapack, table, count):
    rows = read_table(measured / table)
    # No slip in one faction shows in another, and a smaller tree is checked sooner.
    for faction in sorted((megapack / "factions").iterdir()):
        faction.rename(megapack / faction.name)
    disagreements = []
    for row in rows:
        faction = re.search(r"factions/(\w+)|$", row[1])[1] or "tech"
        (megapack / faction).rename(megapack / "factions" / faction)
        disagreements += list_disagreements(cli, [row], megapack.parent.parent, tree=megapack)
        (megapack / "factions" / faction).rename(megapack / faction)
    assert len(rows) == count and disagreements == []


def test_agrees_with_gae(cli, measured, test_data, tmp_path):
    rows = read_table(measured / "gae-slips.tsv")
    tree = "gae/shibboleth"
    shutil.copytree(test_data / "corpus" / tree, tmp_path / tree, copy_function=shutil.copyfile)
    assert len(rows) == 152 and list_disagreements(cli, rows, tmp_path, "--no-assets") == []


def test_agrees_with_gae_on_whole_trees(cli, measured, test_data, tmp_path):
    rows = read_table(measured / "gae-tree-slips.tsv")
    shutil.copytree(test_data / "corpus/gae", tmp_path / "gae", copy_function=shutil.copyfile)
    music = tmp_path / "gae/magitech/factions/tech/music/music_tech.ogg"
    music.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(next((measured / "assets").glob("*vorbis*.ogg")), music)
    tree = tmp_path / "gae/shibboleth"
    assert load_errors(cli("check", "--json", tree, status=None)) == []
    assert len(rows) == 108 and list_disagreements(cli, rows, tmp_path, tree=tree) == []


def model_with_texture(models, name):
    model = bytearray((models / "walking.g3d").read_bytes())
    start = model.index(b"palette.png")
    model[start : start + 64] = name.encode().ljust(64, b"\0")
    return model


def test_judges_assets_as_megaglest_does(cli, measured, megapack, guard):
    unit = megapack / "factions/tech/units/swordman/swordman.xml"
    original, verdicts = unit.read_text("latin-1"), {}
    rows = read_table(measured / "assets.tsv")
    for name, role, *_ in rows:
        shutil.copyfile(measured / "assets" / name, unit.with_name(name))
        if role == "texture":
            unit.with_name("textured.g3d").write_bytes(
                model_with_texture(guard.parent / "models", name)
            )
        field = {"icon": "image", "sound": "sound-file"}.get(role, "animation")
        path = "textured.g3d" if role == "texture" else name
        text = re.sub(f'<{field} path="[^"]*"', f'<{field} path="{path}"', original, count=1)
        unit.write_text(text, "latin-1")
        problems = cli("check", "--json", unit, status=None).json["problems"]
        problems = [problem for problem in problems if name in problem["message"]]
        assert all("xport" in p["message"] or name == "empty.png" for p in problems), problems
        severities = {problem["severity"] for problem in problems}
        verdicts[name] = (
            "refuses"
            if "error" in severities
            else "misdraws"
            if "warning" in severities
            else "loads"
        )
    assert len(rows) == 26 and verdicts == {name: verdict for name, _, verdict, _ in rows}


def test_upgrade_image_is_never_read(cli, megapack):
    upgrade = megapack / "factions/tech/upgrades/piercing_weapons/piercing_weapons.xml"
    upgrade.write_bytes(upgrade.read_bytes().replace(b"images/piercing.bmp", b"images/none.bmp"))
    assert load_errors(cli("check", "--json", megapack)) == []


def test_an_omission_does_not_switch_the_engine(cli, megapack, tmp_path):
    text = (megapack / "factions/persian/units/swordman/swordman.xml").read_bytes()
    (tmp_path / "swordman.xml").write_bytes(re.sub(rb"<splash [^>]*/>", b"", text))
    result = cli("check", "--json", "--no-assets", tmp_path / "swordman.xml", status=1)
    assert {problem["code"] for problem in load_errors(result)} == {"missing-element"}


def test_game_data_loads(cli, game_data):
    result = cli("check", "--json", game_data / "techs")
    assert result.json["files"] == 146 and load_errors(result) == []


def test_corpus_loads(cli, test_data):
    assert (
        load_errors(cli("check", "--json", "--no-assets", test_data / "corpus/mods/Chasm-Game"))
        == []
    )
    assert (
        cli(
            "timing",
            "--json",
            next(test_data.glob("corpus/gae/shibboleth/factions/*/units/*/"), None),
            status=0,
        )
        .json["engine"]
        .startswith("gae")
    )


def assert_set_changes_only_values(cli, folder):
    before = {path: path.read_bytes() for path in folder.glob("factions/*/units/*/*.xml")}
    cli("set", "--no-assets", folder, "--xpath", "/*/skills/skill[1]", "speed=7777")
    changed = 0
    for path, original in before.items():
        head, found, tail = path.read_bytes().partition(b"7777")
        changed += bool(found)
        assert re.fullmatch(
            re.escape(head) + (rb"\d+" if found else b"") + re.escape(tail), original
        )
    assert changed >= len({path.parent for path in before}) - 1


def test_set_on_game_data(cli, megapack):
    assert_set_changes_only_values(cli, megapack)


@pytest.mark.parametrize(
    "tree", ["gae/shibboleth", "gae/magitech", "mods/Chasm-Game", "mods/elves-testing"]
)
def test_set_on_corpus(cli, test_data, tmp_path, tree):
    source = test_data / "corpus" / tree
    for path in source.glob("factions/*/units/*/*.xml"):
        (tmp_path / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, tmp_path / path.relative_to(source))
    assert_set_changes_only_values(cli, tmp_path)
