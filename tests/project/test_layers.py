"""Folders use only those before them, and no two classes call each other."""

import graphlib
import json
import re
import subprocess
from pathlib import Path

SOURCES = Path(__file__).parents[2] / "src"
INCLUDE = re.compile(r'#include "([^"]+)"')
# A model makes its elements, and they read through it.
ONE_CLASS = {"muster-element": "muster-model"}


def list_folders():
    """In the order of the build files."""
    for top in re.findall(r"subdir\('(\w+)'\)", (SOURCES / "meson.build").read_text()):
        inner = re.search(
            r"_folders = \[(.*?)\]", (SOURCES / top / "meson.build").read_text(), re.S
        )
        for name in re.findall(r"'(\w+)'", inner[1]) if inner else []:
            yield SOURCES / top / name
        yield SOURCES / top


def test_includes_point_down():
    rank = {folder: position for position, folder in enumerate(list_folders())}
    headers = {path.name: path for path in SOURCES.rglob("*.h")}
    upward = [
        f"{path.relative_to(SOURCES)} includes {name}"
        for path in SOURCES.rglob("*.[ch]")
        for name in INCLUDE.findall(path.read_text())
        if name in headers and rank[headers[name].parent] > rank[path.parent]
    ]
    assert upward == []


def class_of(source):
    """A class may span several files, each of which includes its header first."""
    if source.parent.name == "cli" or "starter" in source.name:
        return source.parent.name
    header = next(name for name in INCLUDE.findall(source.read_text()) if name != "config.h")
    name = header.removesuffix(".h").removesuffix("-private")
    if source.name == "main.c":
        return "main"
    return ONE_CLASS.get(name, name)


def list_symbols(paths):
    """Gives each with its file and whether it is defined there. Starting nm is its main cost."""
    command = ["nm", "--extern-only", "--print-file-name", *paths]
    for line in subprocess.check_output(command, text=True).splitlines():
        *_, kind, symbol = line.split()
        if symbol.startswith("muster_"):
            yield line.rpartition(":")[0], symbol, kind != "U"


def test_no_classes_call_each_other(build_dir):
    classes = {}
    for entry in json.loads((build_dir / "compile_commands.json").read_text()):
        source = (build_dir / entry["file"]).resolve()
        if source.is_relative_to(SOURCES.resolve()) or "starter" in source.name:
            classes[str(build_dir / entry["output"])] = class_of(source)
    owners, needs = {}, {name: set() for name in classes.values()}
    for compiled, symbol, is_defined in list_symbols(classes):
        if is_defined:
            owners[symbol] = classes[compiled]
        else:
            needs[classes[compiled]].add(symbol)
    assert len(owners) > 500
    graph = {name: {owners[symbol] for symbol in needs[name]} - {name} for name in needs}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > 100


def test_no_state_hides_in_object_data():
    hiding = re.compile(r"g_object_(set|get|steal)_q?data")
    assert [path.name for path in SOURCES.rglob("*.c") if hiding.search(path.read_text())] == []
