"""The checker against the real engine's verdicts, and edits on other people's files."""

import re
import shutil

import pytest


def load_errors(result):
    return [problem for problem in result.json["problems"] if problem.get("stage") == "load"]


def unescape(text):
    return text.encode("latin-1").decode("unicode_escape").encode("latin-1")


@pytest.mark.parametrize("table, count", [("verdicts.tsv", 91), ("slips.tsv", 200)])
def test_agrees_with_the_engine(cli, test_data, megapack, table, count):
    rows = (test_data / "engine" / table).read_text("latin-1").splitlines()[1:]
    disagreements = []
    for name, file, before, after, verdict, *_ in (row.split("\t") for row in rows):
        path = megapack.parent.parent / file
        original = path.read_bytes()
        if name == "utf16":
            path.write_bytes(original.decode().encode("utf-16"))
        else:
            assert original.count(unescape(before)) == 1
            path.write_bytes(original.replace(unescape(before), unescape(after)))
        errors = load_errors(cli("check", "--json", path, status=None))
        if bool(errors) != (verdict == "refuses"):
            disagreements.append((name, verdict, errors))
        path.write_bytes(original)
    assert len(rows) >= count and disagreements == []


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
