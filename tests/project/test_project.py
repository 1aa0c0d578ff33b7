"""The files around the programs: generated ones are current, and the desktop's are valid."""

import json
import os
import re
import subprocess
from pathlib import Path

TOP = Path(__file__).parents[2]
APP_ID = "io.github.muster_editor.Muster"


def run(*command, **options):
    return subprocess.run(
        command, capture_output=True, text=True, check=True, cwd=TOP, **options
    ).stdout


def test_reference_is_current(build_dir):
    assert (TOP / "docs/reference.md").read_text() == run(
        build_dir / "tests/project/make-reference"
    )


def test_every_file_with_strings_is_listed():
    marked = re.compile(r'\b(N?_|ngettext) ?\(\s*"|translatable="yes"')
    files = [*TOP.glob("src/**/*.[ch]"), *TOP.glob("ui/**/*.ui")]
    wanted = {str(path.relative_to(TOP)) for path in files if marked.search(path.read_text())}
    assert wanted - set((TOP / "po/POTFILES").read_text().split()) == set()


def test_translations_keep_their_format_strings(tmp_path):
    for language in (TOP / "po/LINGUAS").read_text().split():
        run("msgfmt", "--check-format", "-o", tmp_path / "out.mo", f"po/{language}.po")
    assert (tmp_path / "out.mo").exists()


def test_desktop_file(build_dir):
    assert run("desktop-file-validate", build_dir / f"data/{APP_ID}.desktop") == ""


def test_metainfo(build_dir):
    report = subprocess.run(
        ["appstreamcli", "validate", "--no-net", build_dir / f"data/{APP_ID}.metainfo.xml"],
        capture_output=True,
        text=True,
    )
    assert report.returncode == 0, report.stdout


def test_mime_type_takes_only_waypoint_files(tmp_path, patrol, guard):
    (tmp_path / "mime/packages").mkdir(parents=True)
    (tmp_path / "mime/packages/app.xml").write_bytes((TOP / "data/app.mime.xml").read_bytes())
    run("update-mime-database", tmp_path / "mime")

    def guess(path, name):
        copy = tmp_path / name
        copy.write_bytes(path.read_bytes())
        return run(
            "gio",
            "info",
            "-a",
            "standard::content-type",
            copy,
            env=os.environ | {"XDG_DATA_HOME": str(tmp_path)},
        ).split()[-1]

    assert (
        guess(patrol, "first.waypoints")
        == guess(patrol, "second")
        == "application/x-digital-spaces-waypoints+xml"
    )
    assert guess(guard, "unit.xml") == "application/xml"


def test_sandbox_is_tight():
    permissions = json.loads((TOP / f"flatpak/{APP_ID}.json").read_text())["finish-args"]
    assert [p for p in permissions if "filesystem" in p or "network" in p] == [
        "--filesystem=~/.megaglest:create",
        "--filesystem=~/.var/app/org.megaglest.MegaGlest/.megaglest",
        "--filesystem=host-os:ro",
    ]


def test_completion():
    typed = "COMP_WORDS=(muster-cli set --dr); COMP_CWORD=2"
    script = f"source data/muster-cli.bash; {typed}; _muster_cli; echo ${{COMPREPLY[@]}}"
    assert run("bash", "-c", script) == "--dry-run\n"
