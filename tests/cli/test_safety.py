"""Each fault is really caused, and the bytes are checked afterwards."""

import os
import resource
import struct
import subprocess

import pytest
from snapshots import snapshot

DECLARATION = '<?xml version="1.0" standalone="no"?>'
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 30).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.replace("CC0", "€ ä CC0").encode("cp1252"),
    "latin-1": lambda text: text.replace("CC0", "ä CC0")
    .replace("standalone", 'encoding="ISO-8859-1" standalone')
    .encode("latin-1"),
    "single-quotes": lambda text: text.replace('"', "'").encode(),
    "one-line": lambda text: text.replace("\n", " ").strip().encode(),
    "doctype": lambda text: text.replace(DECLARATION, DECLARATION + "\n<!DOCTYPE unit>").encode(),
    "cdata": lambda text: text.replace("<speed ", '<![CDATA[<speed value="1"/>]]><speed ').encode(),
    "references": lambda text: text.replace('"100"', '"&#49;&#x30;0"').encode(),
    "comments": lambda text: text.replace(
        "<speed ", '<!-- <speed value="1"/> --> <speed '
    ).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_a_file(cli, guard, form):
    text, timing = guard.read_text(), cli("timing", "--json", guard).json
    guard.write_bytes(FORMS[form](text))
    assert cli("check", "--json", guard).json["problems"] == []
    assert cli("timing", "--json", guard).json == timing
    cli("set", guard, "--skill", "move_skill", "speed=240")
    assert guard.read_bytes() == FORMS[form](text.replace('"220"', '"240"'))


@pytest.mark.parametrize(
    "mark, encoding", [(b"", "utf-16-le"), (b"", "utf-16-be"), (b"\xef\xbb\xbf", "cp1252")]
)
def test_odd_encodings_keep_their_bytes(cli, guard, mark, encoding):
    text = guard.read_text().replace(DECLARATION, "<!-- € -->")
    guard.write_bytes(mark + text.encode(encoding))
    cli("set", guard, "--skill", "move_skill", "speed=240")
    assert guard.read_bytes() == mark + text.replace('"220"', '"240"').encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_opens_and_says_why_not(cli, guard, encoding):
    text = "\ufeff" + guard.read_text()
    guard.write_bytes(text.encode(encoding))
    assert [p["code"] for p in cli("check", "--json", guard, status=1).json["problems"]] == [
        "encoding"
    ]
    cli("set", guard, "--skill", "move_skill", "speed=240")
    assert guard.read_bytes() == text.replace('"220"', '"240"').encode(encoding)


def test_character_outside_the_encoding(cli, patrol):
    odd = patrol.rename(patrol.with_name("wächter eins.XML"))
    odd.write_bytes(odd.read_bytes().replace(b"An example", b"\xe4"))
    cli("rename", odd, "--node", "well", "☃")
    assert "\t☃\t" in cli("get", odd, "--node", "☃", "@name").stdout and b"\xe4" in odd.read_bytes()


def test_keeps_mode_and_link(cli, patrol):
    link = patrol.with_name("link.xml")
    link.symlink_to(patrol.name)
    patrol.chmod(0o640)
    cli("set", link, "--node", "well", "position/@y=7")
    assert link.is_symlink() and 'y="7"' in patrol.read_text()
    assert patrol.stat().st_mode & 0o777 == 0o640


def test_read_only_file_stops_all(cli, outpost, guard):
    before = {path: path.read_bytes() for path in outpost.rglob("*.xml")}
    guard.chmod(0o444)
    assert "read-only" in cli("set", outpost, "--type", "move", "speed=1", status=1).stderr
    assert {path: path.read_bytes() for path in outpost.rglob("*.xml")} == before


def test_size_limit_stops_all(cli, outpost, guard):
    before = snapshot(outpost)
    limit = (guard.parent.parent / "worker/worker.xml").stat().st_size - 9
    error = cli(
        "set",
        outpost,
        "--type",
        "move",
        "speed=111",
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    ).stderr
    assert "worker.xml" in error and "too large" in error
    assert snapshot(outpost) == before


def test_full_disk(build_dir, patrol, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=4k none {disk}"
    if subprocess.run(["unshare", "-rm", "sh", "-c", mount]).returncode != 0:
        pytest.skip("no small file system can be mounted here")
    edit = f"{build_dir}/src/cli/muster-cli set {disk}/patrol.xml --node well position/@y=7"
    compare = f"cmp {patrol} {disk}/patrol.xml"
    script = f"{mount} && cp {patrol} {disk} && ! {edit} && {compare} && ls -A {disk}"
    result = subprocess.run(["unshare", "-rm", "sh", "-c", script], capture_output=True, text=True)
    assert result.stdout == "patrol.xml\n" and "No space left" in result.stderr


def test_damaged_settings_are_left_alone(cli, patrol):
    for text in ("[Muster]\nVersion=9\n[Cue 1]\nAgent=sentry\n", "Agent=sentry\x01"):
        patrol.with_suffix(".muster").write_text(text)
        assert cli("simulate", "--json", patrol).json["warnings"]
        cli("rename", patrol, "--agent", "sentry", "watch")
        cli("rename", patrol, "--agent", "watch", "sentry")
        assert patrol.with_suffix(".muster").read_text() == text


def test_entities_are_never_expanded(cli, patrol, tmp_path):
    os.mkfifo(tmp_path / "trap")
    laughs = "".join(f'<!ENTITY a{i + 1} "{f"&a{i};" * 10}">' for i in range(12))
    doctype = f'<!DOCTYPE waypoints SYSTEM "{tmp_path}/trap" [<!ENTITY a0 "ha">{laughs}]>'
    patrol.write_text(doctype + patrol.read_text().replace('"well"', '"&a12;"'))
    cli("check", patrol)
    assert "\t&a12;\t" in cli("get", patrol, "--xpath", "//node", "@name").stdout


def test_odd_files_hang_nothing(cli, outpost, guard):
    units = guard.parent.parent
    (units / "loop").symlink_to("loop")
    (outpost.parent / "round").symlink_to(outpost.parent)
    (units / "pipe").mkdir()
    os.mkfifo(units / "pipe/pipe.xml")
    (guard.parent / "icon.png").unlink()
    (guard.parent / "icon.png").symlink_to("/dev/zero")
    codes = {p["code"] for p in cli("check", "--json", outpost.parent, status=1).json["problems"]}
    assert codes == {"unreadable-file", "missing-file"}


def test_limits(capped, patrol, guard):
    os.truncate(patrol, 257 << 20)
    assert "256" in capped("check", patrol, status=2).stderr
    patrol.write_text("<waypoints>" + "<a>" * 1001 + "</a>" * 1001 + "</waypoints>")
    result = capped("check", patrol, status=None)
    assert result.returncode != 0 and "1000" in (result.stdout + result.stderr).replace(",", "")
    with open(guard.parent / "models/walking.g3d", "r+b") as model:
        model.seek(71)
        model.write(struct.pack("<2I", 0xFFFFFFFF, 0xFFFFFFFF))
    assert "[bad-file]" in capped("check", "--strict", guard, status=1).stdout


HUGE = {
    "elements": (lambda: "<a/>" * 7_999_000, ["check"]),
    "comments": (lambda: ("<!--" + "x" * 993 + "-->") * 250_000, ["check"]),
    "one-comment": (lambda: "<!--" + "x" * 250_000_000 + "-->", ["check"]),
    "xpath": (
        lambda: '<path name="p">'
        + "".join(
            f'<node name="n{i}">\n<position x="{i}" y="0" z="0"/>\n'
            '<waypoint speed="1">\n<wait duration="0"/>\n</waypoint>\n</node>\n'
            for i in range(600_000)
        )
        + "</path>",
        ["get", "--xpath", "//node[@name='n7']", "@name"],
    ),
}


@pytest.mark.parametrize("kind", HUGE)
def test_huge_file_works_or_is_refused(capped, patrol, kind):
    make, (command, *options) = HUGE[kind]
    patrol.write_text(f"<waypoints>{make()}</waypoints>")
    result = capped(command, patrol, *options, status=None)
    patrol.unlink()
    assert result.returncode == 0 or (result.returncode in (1, 2) and "memory" in result.stderr)


def test_rename_changes_only_the_name_in_the_settings(cli, patrol):
    text = (
        "# mine\r\n[Muster]\r\nVersion = 1\r\n\r\n[Cue 1]\r\nAgent = sentry\r\nState=a\r\n"
        "[Cue 1]\r\nLevel =1\r\nTime= 2\r\n[Costume 1]\r\nAgent=sentry\r\nUnit=sentry.xml"
    )
    settings = patrol.with_suffix(".muster")
    settings.write_bytes(text.encode())
    cli("rename", patrol, "--agent", "sentry", "watch")
    assert settings.read_bytes() == text.replace("sentry\r", "watch\r").encode()


@pytest.mark.parametrize("name", ["a\ufffe", "\uffff", "a\x01"])
def test_rename_refuses_what_xml_cannot_hold(cli, patrol, name):
    before = patrol.read_bytes()
    assert cli("rename", patrol, "--node", "well", name, status=None).returncode != 0
    assert patrol.read_bytes() == before


def test_number_too_large_for_the_engine(cli, guard):
    before = guard.read_text()
    assert cli("set", guard, "--skill", "move_skill", "speed=99999999999", status=None).returncode
    assert guard.read_text() == before
    guard.write_text(before.replace('"220"', '"99999999999"'))
    assert [p["code"] for p in cli("check", "--json", guard).json["problems"]] == ["overflow"]


def test_linked_unit_files_are_edited_once(cli, guard):
    twin = guard.parent.with_name("twin")
    twin.mkdir()
    (twin / "twin.xml").symlink_to(guard)
    before = guard.read_text()
    cli("set", guard.parents[2], "--xpath", "//skill[speed/@value='220']", "speed+=1")
    assert guard.read_text() == before.replace('"220"', '"221"')
    assert (twin / "twin.xml").is_symlink()
