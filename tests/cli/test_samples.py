# SPDX-License-Identifier: GPL-3.0-or-later
"""Other people's models, against the poses that were computed for them."""

import csv
import itertools
import math
import shutil

import pytest
from g3d import find_box, read_meshes

N_FRAMES = 20


@pytest.fixture(scope="module")
def samples(test_data):
    return test_data / "corpus/models"


def test_poses(cli, samples, tmp_path):
    with open(samples / "poses.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    wrong, approximate = [], []
    for (model, index, name), poses in itertools.groupby(
        rows, lambda row: (row["model"], row["clip"], row["name"])
    ):
        clip = [f"--clip={index or name}"] if index or name else []
        out = tmp_path / "out.g3d"
        result = cli("convert", "--json", samples / model, out, f"--frames={N_FRAMES}", *clip).json
        meshes = read_meshes(out)
        if result["warning"]:
            approximate.append(name)
            continue
        for pose in poses:
            box = [float(pose[f"{end}_{axis}"]) for end in ("min", "max") for axis in "xyz"]
            found = find_box(meshes, round(float(pose["at"]) * N_FRAMES))
            error = max(abs(a - b) for a, b in zip(box, found)) / math.dist(box[:3], box[3:])
            triangles = sum(len(mesh.indices) for mesh in meshes) // 3
            duration = float(pose["duration"])
            speed = 100 / duration if duration else 0
            if (
                error > 0.002
                or triangles != int(pose["triangles"])
                or abs(result["anim_speed"] - speed) > 0.51
            ):
                wrong.append((model, name, pose["at"], error, triangles, result["anim_speed"]))
    assert not wrong
    assert all("Spline" in name for name in approximate)


def test_every_sample_cut_short(capped, samples, tmp_path):
    """The reading process may break down, but the program itself reads or refuses."""
    copy = shutil.copytree(samples, tmp_path / "samples", copy_function=shutil.copyfile)
    models = [path for path in copy.rglob("*") if path.suffix in (".glb", ".gltf", ".fbx", ".obj")]
    assert len(models) >= 8
    for model in models:
        whole = model.read_bytes()
        for step in range(100):
            model.write_bytes(whole[: len(whole) * step // 100])
            result = capped("convert", "--dry-run", model, tmp_path / "out.g3d", status=None)
            assert result.returncode == 0 or (result.returncode == 1 and ": " in result.stderr)
