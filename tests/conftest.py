"""Fixtures that all Python tests share."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build_dir():
    return Path(os.environ["MUSTER_BUILD_DIR"])


@pytest.fixture(scope="session")
def examples():
    return Path(os.environ["MUSTER_DATA_DIR"]) / "examples"


@pytest.fixture(scope="session")
def game_data():
    folder = Path("/usr/share/games/megaglest")
    if not (folder / "techs").is_dir():
        pytest.skip("megaglest-data is not installed")
    return folder


@pytest.fixture(scope="session")
def test_data():
    folder = os.environ.get("MUSTER_TEST_DATA")
    if not folder or not Path(folder, "corpus").is_dir():
        pytest.skip("MUSTER_TEST_DATA does not name the test data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def measured():
    """The tables and files that were measured in the real engines."""
    return Path(__file__).parent / "engine"


@pytest.fixture(scope="session")
def cli(build_dir):
    """Runs muster-cli, checks its exit status, and gives its result. --json is parsed as .json."""

    def run(*arguments, status=0, program=build_dir / "src/cli/muster-cli", **options):
        result = subprocess.run(
            [program, *arguments], capture_output=True, text=True, timeout=120, **options
        )
        assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr
        assert status is None or result.returncode == status, result.stdout + result.stderr
        result.json = json.loads(result.stdout) if "--json" in arguments else None
        return result

    return run


@pytest.fixture
def capped(cli, build_dir):
    """Runs a muster-cli without sanitizers in 1 GB of memory."""
    program = os.environ.get("MUSTER_PLAIN_CLI", build_dir / "src/cli/muster-cli")
    if b"__asan_init" in open(shutil.which(program), "rb").read():
        pytest.skip("MUSTER_PLAIN_CLI does not name a build without sanitizers")
    return lambda *arguments, status: cli(
        *arguments,
        status=status,
        program=program,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    """For the trash, the cache and the mod folder."""
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def mods(tmp_path):
    """The game's folder in a test's home, which is all that the Flatpak can see."""
    (tmp_path / ".megaglest").mkdir()
    return tmp_path / ".megaglest"


@pytest.fixture
def outpost(examples, mods):
    return Path(shutil.copytree(examples / "outpost", mods / "outpost"))


@pytest.fixture
def guard(outpost):
    return outpost / "factions/settlers/units/guard/guard.xml"


@pytest.fixture
def patrol(examples, mods):
    return Path(shutil.copy(examples / "patrol.xml", mods))


@pytest.fixture
def fort(examples, patrol):
    """The patrol with its scene."""
    shutil.copy(examples / "patrol.muster", patrol.parent)
    shutil.copytree(examples / "patrol", patrol.with_suffix(""))
    return patrol


@pytest.fixture
def quarry(examples, mods):
    shutil.copy(examples / "quarry.muster", mods)
    shutil.copytree(examples / "quarry", mods / "quarry")
    return Path(shutil.copy(examples / "quarry.xml", mods))


@pytest.fixture
def megapack(game_data, mods):
    """A copy whose XML files are real and writable, and whose other files are links."""

    def copy(source, destination):
        # A sandbox could not follow the links.
        is_copied = source.endswith(".xml") or "MUSTER_COMMAND" in os.environ
        (shutil.copyfile if is_copied else os.symlink)(source, destination)

    return Path(
        shutil.copytree(game_data / "techs/megapack", mods / "techs/megapack", copy_function=copy)
    )


@pytest.fixture
def debian_techs(game_data, mods):
    """A copy with Debian's links: between units, and both ways between megapack and magitech."""
    shutil.copytree(game_data / "techs", mods / "techs", symlinks=True)
    for link in (mods / "techs").rglob("*"):
        if link.is_symlink() and not link.exists():
            source = game_data / link.relative_to(mods)
            link.unlink()
            link.symlink_to(source.resolve())
    return mods / "techs"


@pytest.fixture(scope="session")
def locales(tmp_path_factory):
    """Gives the environment for a locale such as de_DE, which need not be installed."""
    folder = tmp_path_factory.mktemp("locales")

    def make(name):
        if not (folder / f"{name}.UTF-8").exists():
            subprocess.run(
                ["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"], check=True
            )
        return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8"}

    return make
