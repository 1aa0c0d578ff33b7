# SPDX-License-Identifier: GPL-3.0-or-later
"""Exporting a site as an animated glTF file on the command line."""

import bisect
import json
import math
import struct
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import pytest


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        magic, version, size, length, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, size, length % 4, kind) == (b"glTF", 2, len(data), 0, b"JSON")
        text, self.buffer = data[20:][:length], data[28:][length:]
        self.json = json.loads(text)
        assert [] not in self.json.values()
        self.names = [node["name"] for node in self.json.get("nodes", [])]
        assert self.json["scenes"][0].get("nodes", []) == list(range(len(self.names)))

    def read(self, number):
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        form = {5125: "I", 5126: "f"}[accessor["componentType"]]
        form *= {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start, length = view["byteOffset"], view["byteLength"]
        rows = list(struct.iter_unpack("<" + form, self.buffer[start:][:length]))
        assert len(rows) == accessor["count"]
        return rows

    def corners(self, name):
        """Gives the vertices of the node's mesh, in the order in which they are drawn."""
        mesh = self.json["meshes"][self.json["nodes"][self.names.index(name)]["mesh"]]
        corners = []
        for primitive in mesh["primitives"]:
            vertices = self.read(primitive["attributes"]["POSITION"])
            corners += [vertices[index] for (index,) in self.read(primitive["indices"])]
        return corners

    def track(self, name, path="translation"):
        [animation] = self.json["animations"]
        target = {"node": self.names.index(name), "path": path}
        [channel] = [each for each in animation["channels"] if each["target"] == target]
        sampler = animation["samplers"][channel["sampler"]]
        times = [time for (time,) in self.read(sampler["input"])]
        assert times == sorted(set(times)) and times[0] == 0
        assert self.json["accessors"][sampler["input"]]["max"] == pytest.approx([times[-1]])
        return times, self.read(sampler["output"]), sampler["interpolation"]

    def sample(self, name, time, path="translation"):
        times, values, interpolation = self.track(name, path)
        key = bisect.bisect_right(times, time) - 1
        if interpolation == "STEP" or key + 1 == len(times):
            return values[key]
        share = (time - times[key]) / (times[key + 1] - times[key])
        return tuple(a + (b - a) * share for a, b in zip(values[key], values[key + 1]))


@pytest.fixture
def export(cli, tmp_path):
    def run(site, *options):
        cli("export", site, tmp_path / "out.glb", *options)
        return Glb(tmp_path / "out.glb")

    return run


def places(site):
    return {
        node.get("name"): tuple(float(node.find("position").get(axis, 0)) for axis in "xyz")
        for node in ElementTree.parse(site).iterfind("path/node")
    }


def lane(folder, *agents, at_ten=""):
    """The agents go east from the origin, and speed up after 10 m."""
    (folder / "lane.xml").write_text(
        '<waypoints><path name="lane">'
        + "".join(f'<agent name={quoteattr(name)} curwaypoint="a"/>' for name in agents)
        + '<node name="a"><position x="0"/><waypoint speed="1"/></node>'
        + f'<node name="b"><position x="10"/><waypoint speed="1">{at_ten}</waypoint></node>'
        + '<node name="c"><position x="40"/><waypoint speed="8"/></node>'
        + "</path></waypoints>"
    )
    return folder / "lane.xml"


@pytest.mark.parametrize("name", ["patrol.xml", "quarry.xml"])
def test_agents_keep_the_timetable(cli, export, examples, name):
    site = examples / name
    glb, at = export(site, "--until", "200"), places(site)
    result = cli("simulate", "--json", site, "--until", "200", status=None).json
    assert len(result["agents"]) >= 3
    for agent, summary in zip(result["agents"], result["summary"]["agents"], strict=True):
        _, keys, _ = glb.track(agent["name"])
        assert sum(map(math.dist, keys, keys[1:])) == pytest.approx(summary["distance"], abs=0.01)
        # An agent has arrived once it is within its tolerance of 0.5 m.
        for event in agent["events"]:
            position = glb.sample(agent["name"], event["time"])
            assert position == pytest.approx(at[event["node"]], abs=0.501)


def test_an_agent_speeds_up_between_waypoints_and_faces_its_way(cli, export, tmp_path):
    site = lane(tmp_path, "truck", at_ten='<wait duration="2"/>')
    glb = export(site)
    for time in (4, 11, 12.5, 13, 14, 15, 16, 17, 18, 60):
        [agent] = cli("simulate", "--json", site, "--until", str(time)).json["summary"]["agents"]
        assert glb.sample("truck", time) == pytest.approx((agent["distance"], 0, 0), abs=0.01)
    half = math.sqrt(0.5)
    assert glb.sample("truck", 4, "rotation") == pytest.approx((0, half, 0, half))


@pytest.mark.parametrize("until", [0, 4.5])
def test_the_animation_ends_when_it_is_told_to(export, tmp_path, until):
    times, values, _ = export(lane(tmp_path, "truck"), "--until", str(until)).track("truck")
    assert (times[-1], values[-1]) == (until, (until, 0, 0))


def test_a_blocked_agent_stands_until_its_cue(export, tmp_path):
    site = lane(tmp_path, "truck", at_ten='<waitstate agent="truck" state="go" level="1"/>')
    assert export(site).sample("truck", 1000) == (10, 0, 0)
    site.with_suffix(".muster").write_text(
        "[Muster]\nVersion=1\n[Cue 1]\nAgent=truck\nState=go\nLevel=1\nTime=30\n"
    )
    glb = export(site)
    assert [glb.sample("truck", time)[0] for time in (11, 30, 1000)] == [10, 10, 40]


def test_the_scene_the_paths_and_the_markers_are_there(export, fort):
    glb, at = export(fort), places(fort)
    ends = ["road", "gate", "gate", "well", "well", "storehouse"]
    assert glb.corners("delivery (path)") == [at[name] for name in ends]
    assert at["east_tower"] in glb.corners("wall (path)")
    [scene] = [name for name in glb.names if name.endswith("fort.scene (scene)")]
    xs, ys, _ = zip(*glb.corners(scene))
    assert min(xs) < -18 and max(xs) > 15 and max(ys) >= 4
    banner = glb.json["nodes"][glb.names.index("banner.mesh (marker)")]
    assert banner["translation"] == pytest.approx([17.2, 4, -8.5])
    assert max(y for _, y, _ in glb.corners("sentry")) == pytest.approx(1.8, abs=0.1)


def test_a_missing_scene_is_told(cli, fort, tmp_path):
    (fort.with_suffix("") / "fort.scene").unlink()
    assert "fort.scene" in cli("export", fort, tmp_path / "out.glb").stderr
    assert "sentry" in Glb(tmp_path / "out.glb").names


def test_odd_names_are_kept(export, tmp_path):
    names = ['say "hi"', "back\\slash", "Tür 🚚 <&>", "two\nlines", "lane"]
    glb = export(lane(tmp_path, *names))
    assert glb.names == names + ["lane (path)"]
    assert all(glb.sample(name, 5) == pytest.approx((5, 0, 0)) for name in names)


def test_a_site_without_agents_has_no_animation(export, tmp_path):
    site = lane(tmp_path)
    glb = export(site)
    assert glb.names == ["lane (path)"] and "animations" not in glb.json
    site.write_text("<waypoints/>")
    glb = export(site)
    assert glb.names == [] and "buffers" not in glb.json


def test_only_a_whole_export_replaces_a_file(cli, tmp_path):
    site, out = lane(tmp_path, "truck"), tmp_path / "out.glb"
    out.write_text("old")
    cli("export", site, out, "--dry-run")
    cli("export", site, out, "--until", "-1", status=2)
    cli("export", site, site, status=2)
    site.with_suffix(".muster").write_text("[Muster]\nVersion=99\n")
    cli("export", site, out, status=1)
    assert out.read_text() == "old"
    site.with_suffix(".muster").unlink()
    assert cli("export", "--json", site, out).json["bytes"] == out.stat().st_size
    assert "truck" in Glb(out).names


def test_an_export_never_replaces_the_scene(cli, tmp_path):
    site, scene = lane(tmp_path, "truck"), tmp_path / "scene.glb"
    cli("export", site, scene)
    before = scene.read_bytes()
    site.with_suffix(".muster").write_text("[Muster]\nVersion=1\nScene=scene.glb\n")
    assert "scene.glb" in cli("export", site, scene, status=1).stderr
    assert scene.read_bytes() == before
