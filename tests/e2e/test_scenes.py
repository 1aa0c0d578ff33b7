"""Markers, the scene and the 3D view, in the real window."""

import difflib
import re
from xml.etree import ElementTree

import pytest
from driver import wait_for
from PIL import Image
from pixels import count_pixels, find_bounds, find_pixels, is_orange, measure_change

HANDLE = (143, 240, 163)
# From the middle of its pixels down to its waypoint.
HANDLE_DROP = 28


def is_alert(pixel):
    return pixel[0] > 200 > 6 * pixel[1]


def is_cloth(pixel):
    """The courier's orange, in any light."""
    return pixel[0] > 50 and 3 * pixel[1] > pixel[0] > 1.8 * pixel[1] > 4 * pixel[2]


def locate(app, view, name):
    """Selects a waypoint, and finds it by its handle."""
    app.click(name, "label")
    pixels = wait_for(lambda: find_pixels(app.look(view), HANDLE.__eq__), "the handle")
    xs, ys = zip(*pixels)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2 + HANDLE_DROP


def in_3d(app):
    app.click("3D", "push button")
    return app.find("3D Preview")


def open_scene_dialog(app):
    app.choose("View", "Scene and Meshes…")
    app.wait_for_dialog()


def test_a_marked_waypoint_goes_onto_the_ramp(start, tmp_path, examples):
    app = start()
    app.click("Patrol", "label")
    app.wait_for_title("patrol.xml")
    view = in_3d(app)
    foot, top = locate(app, view, "gatehouse"), locate(app, view, "north_tower")
    x, y = locate(app, view, "road")

    app.choose("Add", "Marker")
    app.find("Names")
    app.settle()
    app.type("torch")
    app.keys("Return")
    app.wait_for_text("Entity", "torch.mesh")

    app.drag(view, (x, y), (x + 40, y), last_key="Escape")
    assert app.text("X") == "-18.0"
    app.drag(view, (x, y), ((foot[0] + top[0]) // 2, (foot[1] + top[1]) // 2))
    x, y = locate(app, view, "road")
    app.drag(view, (x, y - 30), (x, y - 70))
    height = float(app.text("Y"))
    assert height > 3.5
    app.keys("shift+Page_Up", "Page_Down", "period", "comma")
    app.wait_for_text("Name", "road")
    assert float(app.text("Y")) == pytest.approx(height + 0.9)
    app.keys("g")
    app.save("patrol.xml")

    saved = tmp_path / ".local/share/muster/examples/patrol.xml"
    lines = [path.read_text().splitlines() for path in (examples / "patrol.xml", saved)]
    old, new, marker = [line for line in difflib.ndiff(*lines) if line[0] in "+-"]
    assert old == '- \t\t\t<position x="-18.0" y="0.0" z="14.0" />'
    assert marker == '+ \t\t\t<entity meshFile="torch.mesh" />'
    x, y, z = map(float, re.findall(r'"(.*?)"', new))
    # The ramp rises by 3 m from (-14, 6) to (-12, -9).
    assert y == pytest.approx(3 * ((x + 14) * 2 - (z - 6) * 15) / 229, abs=0.002)
    assert 1 < y < 2
    assert saved.with_suffix(".muster").read_bytes() == (examples / "patrol.muster").read_bytes()


def test_selecting_and_looking_around(start, fort):
    with fort.with_suffix(".muster").open("a") as sidecar:
        sidecar.write("[Body 1]\nAgent=sentry\nRadius=6\n[Body 2]\nAgent=courier\nRadius=1\n")
        # Marks of legs that are too near a wall would hide the handles.
        sidecar.write("[Walker 1]\nPath=wall\nRadius=0.3\n[Walker 2]\nPath=delivery\nRadius=0.3\n")
    app = start(fort)
    view = in_3d(app)
    well, store = locate(app, view, "well"), locate(app, view, "storehouse")
    app.click(view, x=well[0], y=well[1])
    app.wait_for_text("Name", "well")
    app.click(view, x=store[0], y=store[1], holding="shift")
    app.find("Editing 2 at once")
    app.click(view, x=(well[0] + store[0]) / 2, y=(well[1] + store[1]) / 2)
    app.wait_for_text("Name", "delivery")

    x, y = find_pixels(app.look(view), is_alert)[0]
    app.click(view, x=x + 2, y=y + 6)
    app.wait_for_text("Name", "sentry")
    app.keys("Escape")

    app.wait_for_timers()
    whole = app.look(view)

    def has_moved(before, right, down, spread):
        """Judges by how far the two alerts have come at least, and how far apart they are."""
        after = find_bounds(app.look(view), is_alert)
        is_apart = after[2] - after[0] >= spread * (before[2] - before[0])
        return after[0] >= before[0] + right and after[1] >= before[1] + down and is_apart

    for move, *least in (
        (lambda: app.drag(view, (30, 30), (90, 60), button=3), 45, 20, 0.9),
        (lambda: app.drag(view, (30, 30), (90, 60), button=2), 45, 20, 0.9),
        (lambda: app.keys("ctrl+Left"), 30, -2, 0.9),
        (lambda: app.keys("plus"), 0, 0, 1.1),
    ):
        before = find_bounds(app.look(view), is_alert)
        move()
        wait_for(lambda: has_moved(before, *least), f"a move by {least}")
    app.click("Fit All", "push button")
    app.wait_for_picture(view, whole, "the first view again")
    app.click(view, x=well[0], y=well[1], button=3)
    app.activate("Fit Selection")
    wait_for(
        lambda: app.count(view, HANDLE.__eq__) and app.count(view, is_orange) > 3000,
        "the well from near by",
    )
    assert app.count(view, is_alert) == 0
    app.keys("Left", "Home")
    # Only the selected waypoint, with its arrow, looks other than it did.
    wait_for(lambda: measure_change(whole, app.screenshot(view)) < 0.02, "the whole scene")


def test_following_a_dressed_agent(start, fort):
    app = start(fort)
    view = in_3d(app)
    app.click("courier", "label")
    app.click("Follow the Selected Agent", "push button")
    app.click("Template", "label", button=5, count=9)
    with app.changing(view, share=0.002):
        app.pick("Dressed As", "banner")
    app.click("Radius", "label", button=5, count=9)
    # The banner is 2.6 m high.
    app.wait_for_text("Scale of the Body", "0.692")
    fitted = app.count(view, is_cloth)
    app.fill("Scale of the Body", "0.5\n")
    wait_for(lambda: app.count(view, is_cloth) < 0.85 * fitted, "a smaller banner")
    broad = app.count(view, is_cloth)
    app.click("Quarter Turn Left", "push button")
    app.wait_for_text("Turn of the Body", "270")
    wait_for(lambda: app.count(view, is_cloth) < 0.7 * broad, "the banner from its edge")
    app.click("Quarter Turn Right", "push button")
    app.wait_for_text("Turn of the Body", "0")
    app.fill("Turn of the Body", "90\n")
    app.keys("ctrl+1", "End")

    # At the far end of its path, it is still in the middle of the view.
    picture = app.look(view)
    x, y = picture.width // 2, picture.height // 2
    assert find_pixels(picture.crop((x - 8, y, x + 8, y + 30)), is_cloth)
    app.save("patrol.xml")
    assert "Mesh=banner.mesh\nScale=0.5\nTurn=90\n" in fort.with_suffix(".muster").read_text()


def test_an_undressed_agent_is_a_person(start, fort):
    app = start(fort)
    view = in_3d(app)
    app.click("courier", "label")
    app.click("Follow the Selected Agent", "push button")
    picture = app.look(view)
    x, y = picture.width // 2, picture.height // 2
    # The camera aims 1 m above the feet, which is at the bottom of the vest.
    vest = picture.crop((x - 20, y - 40, x + 20, y))
    legs = picture.crop((x - 20, y + 25, x + 20, y + 65))
    assert count_pixels(vest, is_cloth) > 1000
    assert count_pixels(legs, lambda pixel: max(pixel) < 1.15 * min(pixel)) > 800
    app.click("storehouse", "label")
    app.click(view, x=x + 8, y=y - 66)
    app.wait_for_text("Name", "courier")


def test_following_the_agent_of_a_waypoint(start, fort):
    def count_vest(is_wanted):
        picture = app.look(view)
        x, y = picture.width // 2, picture.height // 2
        return count_pixels(picture.crop((x - 20, y - 40, x + 20, y)), is_wanted)

    app = start(fort)
    view = in_3d(app)
    # The courier is the last of the agents, and the only one on the well's path.
    app.click("well", "label")
    app.click("Follow the Selected Agent", "push button")
    wait_for(lambda: count_vest(is_cloth) > 1000, "the courier's vest")
    app.click("battlement", "label")
    wait_for(lambda: count_vest(lambda pixel: pixel[2] > 2 * pixel[0]) > 1000, "the sentry's vest")


def test_a_locked_path_is_faded(start, patrol):
    def is_full_orange(pixel):
        return is_orange(pixel) and pixel[2] < 5

    app = start(patrol)
    view = in_3d(app)
    bright = wait_for(lambda: app.count(view, is_full_orange), "the courier's path")
    app.click("Lock*delivery*", "push button")
    wait_for(lambda: app.count(view, is_full_orange) < bright / 4, "a faded path")


def test_a_scene_has_the_colors_of_its_materials(start, fort):
    def is_purple(pixel):
        return min(pixel[0], pixel[2]) > pixel[1] + 60

    app = start(fort)
    view = in_3d(app)
    assert app.count(view, is_purple) == 0
    script = fort.with_suffix("") / "fort.material"
    script.write_text(re.sub(r"(?s)(Fort/Roof.*?diffuse) [^\n]*", r"\1 1 0 1", script.read_text()))
    wait_for(lambda: 1000 < app.count(view, is_purple) < 15000, "purple roofs, and nothing else")


def test_a_leg_inside_a_wall_is_striped(start, fort):
    def is_yellow(pixel):
        return pixel[0] > 200 and pixel[1] > 180 and pixel[2] < 60

    app = start(fort)
    view = in_3d(app)
    # The way to the barracks is behind a house, and others lie on ramps.
    assert app.count(view, is_yellow) == 0
    app.click("storehouse", "label")
    app.fill("Z", "-7\n")
    wait_for(lambda: app.count(view, is_yellow) > 15, "stripes through the granary's roof")


def follow_unit(start, unit, folder):
    path = folder / "walk.xml"
    path.write_text(
        '<waypoints><path name="lane"><agent name="walker" curwaypoint="goal">'
        '<startpos x="0" y="0" z="0"/></agent><node name="goal">'
        '<position x="0" y="0" z="20"/><waypoint speed="2"/></node></path></waypoints>'
    )
    path.with_suffix(".muster").write_text(
        f"[Muster]\nVersion=1\n[Costume 1]\nAgent=walker\nUnit={unit}\n"
    )
    app = start(unit, path)
    view = in_3d(app)
    app.click("Follow the Selected Agent", "push button")
    app.click("goal", "label")
    return app, view


def look_after(app, view, steps):
    app.click("Timeline", "image", x=300, y=8)
    app.keys("Home", *["Right"] * steps)
    return app.look(view)


def test_a_stride_follows_the_distance(start, guard, tmp_path):
    app, view = follow_unit(start, guard, tmp_path)
    fast = look_after(app, view, 3)
    app.fill("Speed", "1\n")
    assert look_after(app, view, 3) != fast
    assert measure_change(fast, look_after(app, view, 6)) < 0.0002


def test_a_model_with_no_stride_has_that_of_the_game(start, guard, tmp_path):
    # A striking guard keeps its feet still.
    text = guard.read_text().replace("walking.g3d", "striking.g3d")

    def look_with(speed, anim_speed):
        changed = text.replace('<speed value="220"', f'<speed value="{speed}"')
        guard.write_text(changed.replace('-speed value="140"', f'-speed value="{anim_speed}"'))
        app, view = follow_unit(start, guard, tmp_path)
        picture = look_after(app, view, 4)
        app.stop()
        return picture

    # A cell takes 20 frames at a speed of 210, and 40 at 102. An animation takes 40 at 100.
    two_cells = look_with(210, 100)
    assert measure_change(two_cells, look_with(102, 50)) < 0.0002
    assert measure_change(two_cells, look_with(102, 100)) > 0.001


def test_choosing_a_scene(start, fort):
    fort.with_suffix(".muster").unlink()
    scene = fort.with_suffix("").joinpath("fort.scene").rename(fort.with_name("fort.scene"))
    app = start(fort)
    canvas = app.find("Canvas")
    app.click("well", "label")
    app.choose("Edit", "Drop to Ground")
    app.find("There is no ground yet*")

    open_scene_dialog(app)
    app.click("Choose a Scene", "push button")
    app.choose_file(scene)
    app.find("Nodes: 13, triangles: 0, *: 8")
    app.click("Add a Mesh Folder", "push button")
    app.choose_file(fort.with_suffix(""))
    app.find("Nodes: 13, triangles: 3*, *: 0")
    app.keys("Escape")
    app.save("patrol.xml")
    assert "Scene=fort.scene\nMeshFolders=patrol;\n" in fort.with_suffix(".muster").read_text()

    before, text = app.look(canvas), scene.read_text()
    with app.changing(canvas, share=0.0002):
        scene.write_text(text.replace("old_well", "well").replace("-3.2", "-6"))
    app.find("The name “well” is taken in the scene*")
    scene.write_text(text)
    wait_for(lambda: measure_change(before, app.screenshot(canvas)) == 0, "the well to move back")

    open_scene_dialog(app)
    app.click("Remove: patrol", "push button")
    app.click("Use No Scene", "push button")
    app.keys("Escape")
    app.save("patrol.xml")
    assert fort.with_suffix(".muster").read_text() == "[Muster]\nVersion=1\n"


def test_the_scenes_row_chooses_one_too(start, fort):
    fort.with_suffix(".muster").unlink()
    app = start(fort)
    open_scene_dialog(app)
    app.click("None", "label")
    app.choose_file(fort.with_suffix("") / "fort.scene")
    app.find("Nodes: 13, triangles: 3*, *: 0")


def test_the_parts_of_a_marker(start, prefer, fort):
    prefer(show_profile="false")
    app = start(fort)
    app.click("battlement", "label")
    app.choose("Add a Field", "Rotation")
    app.choose("Add a Field", "Light")
    app.fill("Heading", "90\n")
    app.click("Remove: Light", "push button")
    app.keys("ctrl+t")
    app.wait_for_dialog()
    app.keys("Tab", "Tab", "Tab", "ctrl+a")
    app.type("90\n")
    app.wait_for_text("Heading", "180")
    app.save("patrol.xml")
    node = ElementTree.parse(fort).find(".//node[@name='battlement']")
    assert [child.tag for child in node] == ["position", "rotation", "waypoint"]
    assert node[1].attrib == {"qw": "0", "qx": "0", "qy": "-1", "qz": "0"}


def test_snapping_to_the_scene_and_marking_there(start, fort):
    app = start(fort)
    view = in_3d(app)
    well, gatehouse = locate(app, view, "well"), locate(app, view, "gatehouse")
    # The west ramp's node is where the gatehouse is.
    near = gatehouse[0] - 3, gatehouse[1] + 2
    app.drag(view, well, near)
    app.wait_for_text("X", "-14.0")
    app.keys("ctrl+z")
    app.choose("View", "Snap to the Scene’s Nodes")
    app.drag(view, well, near)
    assert -15 < float(app.text("X")) < -14

    app.click(view, x=near[0], y=near[1], button=3)
    app.activate("Add a Marker")
    app.find("Names")
    app.keys("Escape")
    app.wait_for_text("Entity", "banner.mesh")


def test_the_backdrop_lies_on_the_ground(start, fort):
    Image.new("RGB", (100, 100), "magenta").save(fort.with_name("plan.png"))
    with fort.with_suffix(".muster").open("a") as sidecar:
        sidecar.write("[Backdrop]\nFile=plan.png\nScale=0.1\nX=0\nZ=0\nOpacity=1\n")
    app = start(fort)
    view = in_3d(app)
    wait_for(lambda: app.count(view, (255, 0, 255).__eq__) > 3000, "the backdrop")


def test_a_new_file_opens_on_the_canvas(start, fort):
    app = start(fort)
    app.click("3D", "push button")
    app.wait_until_gone("Canvas")
    app.keys("ctrl+n")
    app.find("Canvas")
    app.keys("ctrl+w")
    app.find("3D Preview")
