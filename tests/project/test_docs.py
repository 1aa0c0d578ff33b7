"""The manual holds together, its commands work, and the man page and completion are current."""

import json
import re
import subprocess
import textwrap
from pathlib import Path

TOP = Path(__file__).parents[2]
DOCS = TOP / "docs"


def find_options(text):
    return set(re.findall(r"--[a-z][a-z-]*", text)) - {"--help-all"}


def test_links_lead_somewhere():
    for page in [*TOP.glob("*.md"), *DOCS.glob("*.md")]:
        for link in re.findall(r'(?:\]\(|src=")([^):"]+)[)"]', page.read_text()):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {link}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in anchors, f"{page.name}: {link}"


def test_every_picture_is_taken_shown_and_in_help():
    def find(pattern, *paths):
        return {name for path in paths for name in re.findall(pattern, path.read_text())}

    files = {path.stem for path in DOCS.rglob("*.png")}
    assert files == find(r'shoot\(app, "(.*?)"', TOP / "tests/e2e/test_manual.py")
    assert files == find(r"\(pictures/(.*?)\.png\)", *DOCS.glob("*.md"))
    assert files == find(r"docs/pictures/(.*?)\.png", TOP / "ui/muster.gresource.xml.in")


def test_the_checks_of_the_page_on_ci(outpost, build_dir, tmp_path):
    page = (DOCS / "ci.md").read_text()
    strict, report = re.findall(r"^    (build/src/cli/muster-cli .*)", page, re.M)
    (tmp_path / "build").symlink_to(build_dir.resolve())
    (tmp_path / "techs").mkdir()
    tree = outpost.rename(tmp_path / "techs/my_tree")
    (tree / "outpost.xml").rename(tree / "my_tree.xml")

    def run(command):
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)

    assert run(strict).returncode == 0
    cart = tree / "factions/settlers/units/cart/cart.xml"
    cart.write_text(
        cart.read_text().replace('move-skill value="move_skill"', 'move-skill value="walk"', 1)
    )
    result = run(strict)
    assert result.returncode == 1 and textwrap.indent(result.stdout, "    ") in page
    assert run(report).returncode == 1
    shown = re.search(r'\{"files".*?\}\]\}', page, re.S)[0]
    assert json.loads((tmp_path / "report.json").read_text()) == json.loads(shown)


def test_the_build_of_the_page_on_ci_asks_for_no_library_of_the_window(tmp_path):
    options = re.search(r"meson setup (.*) build muster", (DOCS / "ci.md").read_text())[1]
    subprocess.run(["meson", "setup", *options.split(), tmp_path, TOP], check=True)
    found = json.loads((tmp_path / "meson-info/intro-dependencies.json").read_text())
    names = {library["name"] for library in found}
    assert "libxml-2.0" in names
    assert not names & {"gtk4", "libadwaita-1", "gtksourceview-5", "epoxy", "gstreamer-1.0"}
    assert "src/cli/muster-cli" in (tmp_path / "build.ninja").read_text()


def test_every_option_is_completed_and_described(cli):
    def complete(*words):
        typed = f"COMP_WORDS=(muster-cli {' '.join(words)}); COMP_CWORD={len(words)}"
        script = f"source data/muster-cli.bash; {typed}; _muster_cli; echo ${{COMPREPLY[@]}}"
        return set(subprocess.check_output(["bash", "-c", script], cwd=TOP, text=True).split())

    commands = re.findall(r"^  (\w+)", cli("--help").stdout, re.M)
    assert complete("''") == {*commands, "--help", "--version"}
    man = (TOP / "data/muster-cli.1").read_text().replace("\\-", "-")
    known = set()
    for command in commands:
        options = find_options(cli(command, "--help").stdout)
        assert complete(command, "--") == options, command
        assert f"\n\\fB{command}\\fR" in man
        known |= options
    assert find_options(man) == known | {"--version"}
    described = (DOCS / "cli.md").read_text()
    assert known <= find_options(described + described.replace("--a-", "--b-"))
