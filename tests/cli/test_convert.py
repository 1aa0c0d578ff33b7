# SPDX-License-Identifier: GPL-3.0-or-later
"""convert, on small models that the tests make."""

import math
import struct
import zlib

import pytest
from g3d import find_box, read_meshes
from gltf import GREY, RED, Model, about_x, knight, png
from PIL import Image

IDENTITY = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)


@pytest.fixture
def bake(cli, tmp_path):
    def run(model, *options):
        source = model.write(tmp_path / "art/Model.glb")
        run.result = cli("convert", "--json", source, tmp_path / "out.g3d", *options).json
        return read_meshes(tmp_path / "out.g3d")

    return run


@pytest.fixture
def refusal(cli, tmp_path):
    def run(source, *options, status=1):
        message = cli("convert", source, tmp_path / "out/x.g3d", *options, status=status).stderr
        assert not (tmp_path / "out").exists()
        return message

    return run


def near(*numbers):
    return pytest.approx(numbers, abs=0.01)


def plain_box(**more):
    model = Model()
    return model, model.add_box((2, 2, 2), model.add_material("Plain", (1, 0.5, 0, 1)), **more)


def read_alphas(path):
    """Gives the opacity of the first pixel of each row of an RGBA PNG."""
    data = path.read_bytes()
    width, height, _, kind = struct.unpack_from(">IIBB", data, 16)
    assert kind == 6
    rows, alphas = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :]), [0]
    for y in range(height):
        row = rows[y * (4 * width + 1) :]
        above = {2: alphas[-1], 3: alphas[-1] // 2, 4: alphas[-1]}.get(row[0], 0)
        alphas.append((row[4] + above) % 256)
    return alphas[1:]


def test_the_list(cli, tmp_path):
    result = cli("convert", "--json", "--list", knight().write(tmp_path / "k.glb")).json
    clips = [(clip["name"], clip["anim_speed"]) for clip in result["clips"]]
    assert clips == [("Idle", 50), ("Walk", 100), ("Attack", 200), ("Death", 80)]
    assert {part["name"] for part in result["parts"]} == {"Body", "Sword"}


def test_a_loop_does_not_repeat_its_first_frame(bake):
    meshes = bake(knight(), "--clip=Walk", "--frames=4", "--hide=Sword")
    assert [find_box(meshes, frame)[2] for frame in range(4)] == near(-10, 15, 40, 65)


def test_a_death_is_sampled_to_its_end(bake):
    meshes = bake(knight(), "--clip=3", "--frames=3", "--once", "--hide=Sword")
    assert find_box(meshes, 2) == near(-15, -10, -80, 15, 10, 0)


def test_all_clips_share_one_scale_and_a_walk_is_held(bake):
    walk = bake(knight(), "--clip=Walk", "--frames=4", "--height=2", "--hide=Sword")
    assert [find_box(walk, frame)[2] for frame in range(4)] == near(*[-0.25] * 4)
    assert [find_box(walk, frame)[4] for frame in range(4)] == near(2, 2.1, 2.2, 2.1)
    death = bake(knight(), "--clip=Death", "--frames=2", "--once", "--height=2", "--hide=Sword")
    assert find_box(death, 1)[2] == pytest.approx(-2, abs=0.01)


def test_a_quarter_turn(bake):
    model, _ = plain_box(translation=(0, 0, 5))
    assert find_box(bake(model, "--turn=90"), 0) == near(4, 0, -1, 6, 2, 1)


def test_a_skin(bake):
    model = Model()
    hip = model.add_node(name="Hip")
    neck = model.add_node(name="Neck", parent=hip)
    joints = model.add_rows([(y, 0, 0, 0) for _ in range(2) for y in (0, 0, 1, 1)], "H")
    weights = {"JOINTS_0": joints, "WEIGHTS_0": model.add_rows([(1, 0, 0, 0)] * 8)}
    skin = model.add(
        "skins", joints=[hip, neck], inverseBindMatrices=model.add_rows([IDENTITY] * 2)
    )
    model.add_box((2, 2, 2), model.add_material("Skin"), weights, skin=skin)
    model.add_clip("Stretch", neck, "translation", [0, 1], [(0, 0, 0), (0, 4, 0)])
    assert find_box(bake(model, "--frames=2"), 1) == near(-1, 0, -1, 1, 4, 1)


def test_a_morph_target(bake):
    model = Model()
    target = {"targets": [{"POSITION": model.add_rows([(6, 0, 0)] * 8)}]}
    box = model.add_box((2, 2, 2), model.add_material("Soft"), primitive=target, name="Box")
    model.add_clip("Slide", box, "weights", [0, 1], [0, 1])
    assert find_box(bake(model, "--frames=2"), 1) == near(2, 0, -1, 4, 2, 1)


def test_steps_stay_steps(bake):
    model, box = plain_box(name="Box")
    model.add_clip("Hop", box, "translation", [0, 0.6, 1], [(0, y, 0) for y in (0, 5, 0)], "STEP")
    meshes = bake(model, "--frames=4")
    assert [find_box(meshes, frame)[1] for frame in range(4)] == near(0, 0, 0, 5)


def test_a_spline_is_right_or_called_approximate(bake):
    model, box = plain_box(name="Box")
    keys = [(0, y, 0) for y in (0, 0, 0, 0, 8, 0)]
    model.add_clip("Ease", box, "translation", [0, 1], keys, "CUBICSPLINE")
    height = find_box(bake(model, "--frames=4"), 1)[1]
    assert height == pytest.approx(2 if bake.result["warning"] else 1.25)


@pytest.mark.parametrize("mirror", [1, -1])
def test_faces_and_normals_look_outwards(bake, mirror):
    (mesh,) = bake(plain_box(scale=(mirror, 1, 1), rotation=about_x(0))[0])
    for corner in range(0, len(mesh.indices), 3):
        a, b, c = (mesh.positions[0][index] for index in mesh.indices[corner : corner + 3])
        u, v = ([q - p for p, q in zip(a, other)] for other in (b, c))
        face = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
        outwards, normal = (a[0], a[1] - 1, a[2]), mesh.normals[0][mesh.indices[corner]]
        assert sum(p * q for p, q in zip(face, outwards)) > 0
        assert sum(p * q for p, q in zip(normal, outwards)) > 0
        assert math.hypot(*normal) == pytest.approx(1)


def test_the_texture_is_upright_and_replaces_no_other_file(bake, tmp_path):
    (tmp_path / "model.png").write_text("mine")
    (body,) = bake(knight(), "--hide=Sword")
    assert (tmp_path / "model.png").read_text() == "mine"
    assert (tmp_path / body.texture).read_bytes() == png([[RED] * 4] * 2 + [[GREY] * 4] * 2)
    assert all((uv[1] > 0.5) == (point[1] > 0) for point, uv in zip(body.positions[0], body.uvs))
    bake(knight(), "--hide=Sword")
    assert bake.result["changed"] == []


@pytest.mark.parametrize("team, alphas", [("#c81e1e", [0, 0, 255, 255]), ("Armor", None)])
def test_the_team_color(bake, tmp_path, team, alphas):
    meshes = bake(knight(), f"--team={team}")
    (body,) = (mesh for mesh in meshes if mesh.has_team_color)
    found = read_alphas(tmp_path / body.texture)
    assert [255 * (alpha == 255) for alpha in found] == (alphas or [0] * 4)


def test_an_obj_as_windows_saves_it(cli, tmp_path):
    (tmp_path / "Maps").mkdir()
    (tmp_path / "Maps/Wall Face.PNG").write_bytes(png([[RED]]))
    (tmp_path / "wall.mtl").write_bytes(b"newmtl m\r\nmap_Kd .\\maps\\wall face.png\r\n")
    lines = ["mtllib wall.mtl", "v 0 0 0", "v 1 0 0", "v 1 1 0", "v 0 1 0", "vt 0 0", "usemtl m"]
    (tmp_path / "Wall.OBJ").write_text("\r\n".join([*lines, "f 1/1 2/1 3/1 4/1"]))
    cli("convert", tmp_path / "Wall.OBJ", tmp_path / "out/wall.g3d")
    (mesh,) = read_meshes(tmp_path / "out/wall.g3d")
    assert (len(mesh.indices), mesh.texture) == (6, "wall_face.png")


def test_a_missing_texture_is_named(refusal, tmp_path):
    model = Model()
    model.add_box((1, 1, 1), model.add_material("Lost", image="skin.png"))
    assert "“skin.png”: It is missing" in refusal(model.write(tmp_path / "m.glb"))


def test_a_copied_texture_is_whole(cli, refusal, tmp_path):
    model = Model()
    model.add_box((1, 1, 1), model.add_material("Skin", image="skin.png"))
    source, skin = model.write(tmp_path / "art/m.glb"), tmp_path / "art/skin.png"
    Image.effect_noise((32, 32), 80).convert("RGB").save(skin)
    whole = skin.read_bytes()
    for damaged in (whole[:-200], whole[:200] + bytes(8) + whole[208:]):
        skin.write_bytes(damaged)
        assert "“skin.png”: It cannot be decoded" in refusal(source)
    skin.write_bytes(whole)
    cli("convert", source, tmp_path / "m.g3d")
    assert (tmp_path / "skin.png").read_bytes() == whole


def test_compression_is_named(refusal, tmp_path):
    model = knight()
    model.json["extensionsUsed"] = model.json["extensionsRequired"] = ["EXT_meshopt_compression"]
    assert "It is compressed" in refusal(model.write(tmp_path / "m.glb"))


def test_a_number_that_is_none(refusal, tmp_path):
    model, _ = plain_box()
    model.data = struct.pack("<f", math.nan) + model.data[4:]
    assert "It is damaged" in refusal(model.write(tmp_path / "m.glb"))


def test_a_file_beyond_the_limit(refusal, tmp_path):
    with open(tmp_path / "huge.fbx", "wb") as file:
        file.truncate(257 << 20)
    assert "limit of 256 MB" in refusal(tmp_path / "huge.fbx")


def test_a_model_that_is_cut_short(refusal, tmp_path):
    whole = knight().write(tmp_path / "m.glb").read_bytes()
    for length in range(10, len(whole), len(whole) // 8 + 1):
        (tmp_path / "m.glb").write_bytes(whole[:length])
        message = refusal(tmp_path / "m.glb")
        assert "damaged" in message or "cut short" in message


@pytest.mark.parametrize(
    "option, words",
    [
        ("--clip=Fly", "has no clip “Fly”"),
        ("--frames=0", "from 1 to 1000"),
        ("--height=0", "above 0"),
        ("--turn=left", "number of degrees"),
        ("--hide=Hat", "has no part “Hat”"),
        ("--team=red", "one of the model’s materials"),
    ],
)
def test_misuse(refusal, tmp_path, option, words):
    assert words in refusal(knight().write(tmp_path / "m.glb"), option, status=2)
