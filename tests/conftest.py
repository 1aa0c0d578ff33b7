"""Fixtures that all Python tests share."""

import os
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
