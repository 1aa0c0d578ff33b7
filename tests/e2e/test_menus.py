"""Runs after the other tests of the window, and reads which menu items they have chosen."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import get_menu_log

TOP = Path(__file__).parents[2]


def test_every_menu_item_is_driven():
    if not get_menu_log().exists():
        pytest.skip("no other test of the window has run")
    labels = {
        item.find("attribute[@name='label']").text.replace("_", "")
        for path in TOP.glob("ui/**/*.ui")
        for item in ElementTree.parse(path).iterfind("menu//item")
    }
    assert len(labels) > 50
    assert labels - set(get_menu_log().read_text().splitlines()) == set()
