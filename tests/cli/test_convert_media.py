"""Sounds and images: `convert`, and the fixes of `check` that convert."""

import os
import struct

import pytest
from g3d import read_meshes
from PIL import Image
from snapshots import snapshot
from sounds import FORMATS, RATE, add_metadata, measure_error, read_sound, write_tone

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def make_flag(size=(16, 8)):
    """Red over blue, so that a flip shows."""
    image = Image.new("RGBA", size, RED)
    image.paste(BLUE, (0, size[1] // 2, *size))
    return image


def pixels_of(path):
    return list(Image.open(path).convert("RGBA").getdata())


def problems_of(cli, path, *options):
    problems = cli("check", "--json", *options, path, status=None).json["problems"]
    return [problem for problem in problems if problem["code"] != "unused-file"]


def replace(path, before, after):
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after))


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize("kind", FORMATS)
def test_a_sound_becomes_plain_pcm(cli, tmp_path, kind, channels):
    source = write_tone(tmp_path / "tone", kind, channels)
    cli("convert", source, tmp_path / "out.wav")
    info, samples = read_sound(tmp_path / "out.wav")
    assert (info.format, info.rate, info.channels) == (FORMATS["wav"], RATE, channels)
    assert (tmp_path / "out.wav").read_bytes()[36:40] == b"data"
    assert measure_error(samples) < (0.05 if kind in ("mp3", "opus", "vorbis", "ulaw") else 1e-4)


def test_a_wav_from_a_pipe_is_whole(cli, tmp_path):
    plain = write_tone(tmp_path / "plain.wav", "wav").read_bytes()
    (tmp_path / "piped.wav").write_bytes(plain[:40] + b"\xff" * 4 + plain[44:])
    cli("convert", tmp_path / "piped.wav", tmp_path / "out.wav")
    assert (tmp_path / "out.wav").read_bytes() == plain


def test_metadata_is_left_out(cli, tmp_path):
    plain = write_tone(tmp_path / "plain.wav", "wav")
    cli("convert", add_metadata(write_tone(tmp_path / "tagged.wav", "wav")), tmp_path / "out.wav")
    assert (tmp_path / "out.wav").read_bytes() == plain.read_bytes()


def test_ogg_is_the_same_each_time(cli, tmp_path):
    source = write_tone(tmp_path / "tone.flac", "flac", channels=6)
    cli("convert", source, tmp_path / "out.ogg")
    info, samples = read_sound(tmp_path / "out.ogg")
    assert (info.format, info.channels) == (FORMATS["vorbis"], 1)
    assert measure_error(samples) < 0.03
    assert cli("convert", "--json", source, tmp_path / "out.ogg").json["changed"] == []


@pytest.mark.parametrize("suffix", ["png", "bmp", "tga"])
@pytest.mark.parametrize("source", ["a.gif", "a.tiff", "a.tga", "a.bmp", "a.png"])
def test_an_image_keeps_its_pixels(cli, tmp_path, source, suffix):
    make_flag((15, 8)).convert("RGB").save(tmp_path / source)
    cli("convert", tmp_path / source, tmp_path / f"out.{suffix}")
    assert pixels_of(tmp_path / f"out.{suffix}") == list(make_flag((15, 8)).getdata())


def test_an_icon_is_the_middle_square(cli, tmp_path):
    wide = Image.new("RGBA", (600, 200), BLUE)
    wide.paste(RED, (200, 0, 400, 200))
    wide.save(tmp_path / "wide.png")
    cli("convert", "--icon", tmp_path / "wide.png", tmp_path / "icon.bmp")
    assert pixels_of(tmp_path / "icon.bmp") == [RED] * 64 * 64


def test_gae_gets_powers_of_two(cli, tmp_path):
    make_flag((100, 30)).save(tmp_path / "odd.png")
    cli("convert", "--engine", "gae", tmp_path / "odd.png", tmp_path / "out.png")
    assert Image.open(tmp_path / "out.png").size == (128, 32)


def test_a_photograph_is_turned_upright(cli, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    make_flag((32, 16)).convert("RGB").save(tmp_path / "photo.jpg", exif=exif)
    cli("convert", tmp_path / "photo.jpg", tmp_path / "out.png")
    assert Image.open(tmp_path / "out.png").size == (16, 32)


@pytest.mark.parametrize("name", ["a.flac", "a.mp3", "a.wav", "a.png", "a.jpg", "a.bmp", "a.tga"])
@pytest.mark.parametrize("share", [0, 0.6])
def test_a_damaged_file_is_refused_with_its_cause(cli, tmp_path, name, share):
    is_sound = name[2:] in FORMATS
    source, out = tmp_path / name, tmp_path / ("out.wav" if is_sound else "out.png")
    if is_sound:
        write_tone(source, name[2:])
    else:
        Image.effect_noise((64, 64), 80).convert("RGB").save(source)
    os.truncate(source, int(source.stat().st_size * share))
    assert "cannot be decoded" in cli("convert", source, out, status=1).stderr
    assert not out.exists()


@pytest.mark.parametrize(
    "name, kind",
    [("a.mp3", "mp3"), ("a.flac", "flac"), ("a.ogg", "opus"), ("a.wav", "mp3"), ("a.wav", "float")],
)
def test_a_sound_is_fixed_beside_its_original(cli, guard, outpost, name, kind):
    original = write_tone(guard.parents[2] / "sounds" / name, kind)
    before = original.read_bytes()
    replace(guard, "clash.wav", name)
    assert [problem["code"] for problem in problems_of(cli, guard)] == ["bad-file"]
    assert "fixed: Convert to WAV" in cli("check", "--fix", outpost).stdout
    new_name = "a_2.wav" if name == "a.wav" else "a.wav"
    assert f'"../../sounds/{new_name}"' in guard.read_text()
    assert measure_error(read_sound(original.with_name(new_name))[1]) < 0.05
    assert original.read_bytes() == before and problems_of(cli, outpost) == []


@pytest.mark.parametrize(
    "name, mode, options",
    [
        ("a.bmp", "RGBA", {}),
        ("a.bmp", "P", {}),
        ("a.bmp", "RGB", {"format": "png"}),
        ("a.tga", "RGB", {"format": "png"}),
        ("a.tga", "RGB", {"rle": True}),
        ("a.tga", "RGB", {"orientation": 1}),
        ("a.tga", "RGB", {"id_section": b"note"}),
        ("a.tga", "P", {}),
        ("a.gif", "RGB", {}),
    ],
)
def test_all_users_of_an_image_get_one_copy(cli, guard, outpost, name, mode, options):
    make_flag().convert("RGB").convert(mode).save(guard.with_name(name), **options)
    replace(guard, "icon.png", name)
    assert cli("check", "--fix", "--json", outpost).json["fixed"] == 4
    assert guard.read_text().count('"a.png"') == 4
    assert pixels_of(guard.with_name("a.png")) == list(make_flag().getdata())
    assert problems_of(cli, outpost) == []


def test_a_models_texture_is_fixed(cli, guard, outpost):
    models = guard.parent / "models"
    make_flag((100, 30)).save(models / "palette.png")
    before = snapshot(models)
    assert len(problems_of(cli, guard, "--engine", "gae")) == 4
    assert cli("check", "--fix", "--json", "--engine", "gae", outpost).json["fixed"] == 4
    assert Image.open(models / "palette_2.png").size == (128, 32)
    assert {mesh.texture for mesh in read_meshes(models / "dying.g3d")} == {"palette_2.png"}
    after = snapshot(models)
    del after["palette_2.png"]
    assert before == {
        name: data.replace(b"palette_2.png", b"palette.png\0\0") for name, data in after.items()
    }


@pytest.mark.parametrize("version, flags", [(2, "3B64sx"), (3, "I64s")])
def test_an_old_models_texture_is_fixed(cli, guard, version, flags):
    def make_model(texture):
        values = (1, 0, 0, texture) if version == 2 else (0, texture)
        header = struct.pack("<3sB7I" + flags, b"G3D", version, 1, 1, 1, 1, 0, 1, 3, *values)
        return header + bytes(3 * 4 + 3 * 4 + 2 * 4 + 3 * 4)

    model = guard.parent / "models/dying.g3d"
    model.write_bytes(make_model(b"skin.tga"))
    make_flag().save(model.with_name("skin.tga"), rle=True)
    cli("check", "--fix", "--engine", "megaglest", guard, status=None)
    assert model.read_bytes() == make_model(b"skin.png")


def test_another_trees_file_is_converted_into_this_one(cli, guard, outpost):
    cli("new", "tree", outpost.with_name("other"))
    write_tone(outpost.with_name("other") / "far.flac", "flac")
    before = snapshot(outpost.with_name("other"))
    replace(guard, "../../sounds/clash.wav", "../../../../../other/far.flac")
    cli("check", "--fix", outpost)
    assert '"sounds/far.wav"' in guard.read_text()
    assert snapshot(outpost.with_name("other")) == before


def test_a_particle_files_texture_is_fixed(cli, guard, outpost):
    slinger = guard.parents[1] / "slinger"
    make_flag().save(slinger / "effects/spark.bmp")
    cli("check", "--fix", outpost)
    assert pixels_of(slinger / "effects/spark.png") == list(make_flag().getdata())
    assert problems_of(cli, outpost) == []


def test_what_is_lost_gets_no_fix(cli, guard, outpost):
    make_flag().convert("RGB").save(guard.with_name("cut.bmp"))
    os.truncate(guard.with_name("cut.bmp"), 100)
    replace(guard, "icon.png", "cut.bmp")
    (guard.parents[2] / "sounds/fall.wav").write_bytes(b"")
    (guard.parent / "models/dying.g3d").write_bytes(b"G3D" + struct.pack("<BI", 9, 0))
    before = snapshot(outpost)
    assert cli("check", "--fix", "--json", outpost, status=1).json["fixed"] == 0
    assert snapshot(outpost) == before


def test_the_message_says_what_to_do_with_a_source(cli, guard):
    guard.with_name("run.glb").write_bytes(b"glTF")
    write_tone(guard.with_name("hit.mp3"), "mp3")
    replace(guard, "models/walking.g3d", "run.glb")
    replace(guard, "../../sounds/clash.wav", "hit.mp3")
    model, sound = problems_of(cli, guard)
    assert model["code"] == sound["code"] == "bad-file"
    assert "Import it" in model["message"] and "Convert it" in sound["message"]
