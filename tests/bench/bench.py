"""Measures Muster beside its peers, in one run. build-aux/bench starts it."""

import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

import gltf
import ogre
from driver import Desktop

BUILD = Path(os.environ["MUSTER_BUILD_DIR"])
CLI = BUILD / "src/cli/muster-cli"
MEGAPACK = Path("/usr/share/games/megaglest/techs/megapack")
WORKER = "factions/tech/units/worker/worker.xml"
RUNS = 11


def run_once(command):
    """Gives milliseconds and peak megabytes."""
    start = time.perf_counter()
    result = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    # A check that finds problems has done its work too.
    assert result.returncode in (0, 1), result.stderr
    return (time.perf_counter() - start) * 1000, int(result.stderr.split()[-1]) / 1024


def time_to_exit(command):
    """Starts the program itself, as the start of /usr/bin/time would blur a ratio of short runs."""
    start = time.perf_counter()
    assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode in (0, 1)
    return [(time.perf_counter() - start) * 1000]


def alternate(first, second, measure=run_once, count=RUNS):
    """The medians of both, which take turns so that a busy moment hits them alike."""
    runs = [(measure(first), measure(second)) for _ in range(count + 1)][1:]
    return [[statistics.median(values) for values in zip(*side)] for side in zip(*runs)]


def report(name, ours, theirs, *limits):
    cells = [
        f"{a:.1f} / {b:.1f} {unit} = {a / b:.3f} "
        f"(at most {limit:.3f}: {'holds' if a / b <= limit else 'MISSED'})"
        for a, b, unit, limit in zip(ours, theirs, ("ms", "MB"), limits)
    ]
    print(f"{name}: {'; '.join(cells)}", flush=True)


def make_paths(folder, n_waypoints, n_agents):
    """Each agent has a path of its own that wanders about one square."""
    path, chance = folder / f"paths-{n_waypoints}-{n_agents}.xml", random.Random(1)
    lines = ["<waypoints>"]
    for p in range(n_agents):
        x, z, heading = (
            chance.uniform(0, 1600),
            chance.uniform(0, 1000),
            chance.uniform(0, math.tau),
        )
        lines.append(
            f'\t<path name="path_{p}">\n\t\t<agent name="agent_{p}" curwaypoint="node_{p}_0" />'
        )
        for n in range(n_waypoints // n_agents):
            heading += chance.uniform(-0.7, 0.7)
            x, z = min(max(x + 8 * math.cos(heading), 0), 1600), min(
                max(z + 8 * math.sin(heading), 0), 1000
            )
            lines.append(
                f'\t\t<node name="node_{p}_{n}">\n'
                f'\t\t\t<position x="{x:.3f}" y="0.000" z="{z:.3f}" />'
            )
            lines.append(
                f'\t\t\t<waypoint speed="{chance.uniform(1, 5):.2f}">\n'
                '\t\t\t\t<wait duration="0.0" />\n\t\t\t</waypoint>\n\t\t</node>'
            )
        lines.append("\t</path>")
    path.write_text("\n".join(lines) + "\n</waypoints>\n")
    return path


def make_tree(folder, name, factions, copies):
    """XML files are copied, and all others are links. No two factions share a path."""
    tree = folder / name
    if tree.exists():
        return tree

    def copy(source, destination):
        (shutil.copyfile if source.endswith(".xml") else os.symlink)(source, destination)

    shutil.copytree(MEGAPACK, tree, copy_function=copy, ignore=shutil.ignore_patterns("factions"))
    (tree / "megapack.xml").rename(tree / f"{name}.xml")
    for faction in factions:
        for number in range(copies):
            twin = tree / "factions" / f"{faction}{number or ''}"
            shutil.copytree(MEGAPACK / "factions" / faction, twin, copy_function=copy)
            (twin / f"{faction}.xml").rename(twin / f"{twin.name}.xml")
    return tree


def frames(arguments):
    return [
        float(
            subprocess.run(
                [BUILD / "tests/bench/frames", *arguments], capture_output=True, check=True
            ).stdout
        )
    ]


def time_to_verdict(command):
    """The engine lingers for seconds after its last line, which is no part of its work."""
    start = time.perf_counter()
    with subprocess.Popen(
        ["/usr/bin/time", "-f", "%M", "stdbuf", "-oL", *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout:
            if b"Finished Validation" in line or line.startswith(
                (b"Files: ", b"Fought: ", b"Each time is ")
            ):
                verdict = time.perf_counter()
    return (verdict - start) * 1000, int(line) / 1024


def beside_the_validator(command):
    os.environ.update(SDL_AUDIODRIVER="dummy", ALSOFT_DRIVERS="null")
    engine = [
        "unshare",
        "-rn",
        "/usr/games/megaglest",
        "--validate-techtrees=megapack",
        "--headless-server-mode=lan,vps,exit",
    ]
    return alternate(command, engine, time_to_verdict)


def matchups(folder):
    report("matchups", *beside_the_validator([BUILD / "tests/bench/matchups", MEGAPACK]), 1)


def planning(folder):
    """The romans have the most items of megapack, and the norsemen the most fighters."""
    factions = [MEGAPACK / "factions" / name for name in ("romans", "norsemen")]
    report("earliest times", *beside_the_validator([CLI, "tech", factions[0]]), 1)
    grid = [BUILD / "tests/bench/matchups", MEGAPACK, *factions]
    report("grid of armies", *beside_the_validator(grid), 1)


def battles(folder):
    for names in (("archer", "guard"), ("swordman", "swordman"), ("catapult", "horseman")):
        units = [MEGAPACK / f"factions/tech/units/{name}/{name}.xml" for name in names]
        sides = [[CLI, "battle", *units, f"--a-count={n}", f"--b-count={n}"] for n in (100, 10)]
        report(f"100 {names[0]} against 100 {names[1]}", *alternate(*sides), 25)


def converting(folder):
    """A scan of 45,000 triangles is far above a unit's usual size."""
    grid = [(x, math.sin(x * z), z) for x in range(151) for z in range(151)]
    corners = [
        151 * x + z + k for x in range(150) for z in range(150) for k in (0, 1, 151, 1, 152, 151)
    ]
    large = gltf.knight()
    rows = {"POSITION": large.add_rows(grid), "TEXCOORD_0": large.add_rows([p[::2] for p in grid])}
    large.add_box((1, 1, 1), 0, rows, {"indices": large.add_rows(corners, "H")}, parent=0)
    paths = [gltf.knight().write(folder / "small.glb"), large.write(folder / "large.glb")]
    if "MUSTER_TEST_DATA" in os.environ:
        samples = Path(os.environ["MUSTER_TEST_DATA"], "corpus/models")
        paths += [samples / "Fox.glb", samples / "character-soldier.glb"]

    def run_anew(command):
        """A file that is there already would not be written."""
        shutil.rmtree(folder / "baked", ignore_errors=True)
        result = run_once(command)
        assert command[0] != CLI or command[3].exists()
        return result

    for path in paths:
        clip = "--clip=walk" if "soldier" in path.name else "--clip=Walk"
        ours = [CLI, "convert", path, folder / "baked/walk.g3d", clip, "--height=2"]
        report(f"convert {path.name}", *alternate(ours, ["assimp", "info", path], run_anew), 3)


def check(folder):
    command = [CLI, "check", MEGAPACK]
    floor = [BUILD / "tests/bench/floor", MEGAPACK]
    report("check", *alternate(command, floor, time_to_exit, 31), 1.8)
    report("check, against the validator's verdict", *beside_the_validator(command), 1, 1)


def time_to_text(side):
    """Until the file's content shows as dark pixels, at the place where this program puts it."""
    command, left = side
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not has_text(left):
        assert time.perf_counter() - start < 30
        time.sleep(0.005)
    elapsed = (time.perf_counter() - start) * 1000
    time.sleep(2)
    memory = (
        int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    )
    process.kill()
    process.wait()
    time.sleep(0.5)
    assert not has_text(left)
    return elapsed, memory


def has_text(left):
    """Reads rows of the screen straight from Xvfb's frame buffer."""
    with open(Path(os.environ["HOME"]) / "Xvfb_screen0", "rb") as screen:
        pixels = b""
        for row in range(260, 420, 4):
            screen.seek(((row - 900) * 1400 + left) * 4, os.SEEK_END)
            pixels += screen.read(160 * 4)[1::4]
    return (
        sum(value > 220 for value in pixels) > len(pixels) / 2
        and sum(value < 150 for value in pixels) > 40
    )


def start(folder):
    """Muster's form is at the right of the screen, and the editor's text in the middle."""
    muster = [BUILD / "src/app/muster", MEGAPACK / WORKER], 1030
    editor = ["gnome-text-editor", "--standalone", MEGAPACK / WORKER], 500
    report("start", *alternate(muster, editor, time_to_text), 0.8, 1.25)


def tree(folder):
    factions = os.listdir(MEGAPACK / "factions")
    large, plain = make_tree(folder, "tenfold", factions, 10), make_tree(
        folder, "single", factions, 1
    )
    report("tree", *alternate([CLI, "check", large], [CLI, "check", plain]), 12, 12)


def edit(folder):
    large = make_tree(folder, "tenfold", os.listdir(MEGAPACK / "factions"), 10)
    small = make_tree(folder, "lone", ["tech"], 1)
    report("edit", *alternate(["edit", large / WORKER], ["edit", small / WORKER], frames, 3), 2)


def longest_stalls(unit):
    output = subprocess.run([BUILD / "tests/bench/stalls", unit], capture_output=True, check=True)
    return [float(word) for word in output.stdout.split()]


def stall(folder):
    large = make_tree(folder, "tenfold", os.listdir(MEGAPACK / "factions"), 10)
    small = make_tree(folder, "lone", ["tech"], 1)
    ours, theirs = alternate(large / WORKER, small / WORKER, longest_stalls, 3)
    report("stall, opening", ours[:1], theirs[:1], 2)
    report("stall, refocusing", ours[1:], theirs[1:], 2)


def set_value(folder):
    path = make_paths(folder, 100_000, 1000)
    ours = [CLI, "set", path, "--node", "node_500_50", "position/@x+=1"]
    theirs = [
        "xmlstarlet",
        "ed",
        "-L",
        "-u",
        "//node[@name='node_500_50']/position/@x",
        "-v",
        "7",
        shutil.copy(path, folder / "theirs.xml"),
    ]
    report("set", *alternate(ours, theirs), 1 / 6, 1 / 3)


def simulate(folder):
    large, small = make_paths(folder, 100_000, 1000), make_paths(folder, 10_000, 100)
    report(
        "simulate",
        *alternate([CLI, "simulate", "--json", large], [CLI, "simulate", "--json", small]),
        12,
        12,
    )


def conflicts(folder):
    large, small = make_paths(folder, 100_000, 1000), make_paths(folder, 10_000, 100)
    alone, search = [CLI, "simulate", "--json"], [CLI, "simulate", "--json", "--clearance", "1"]
    report("conflicts", *alternate([*search, large], [*alone, large]), 3)
    report("conflicts, tenfold", *alternate([*search, large], [*search, small]), 15)


def make_unit(folder, skills, commands):
    """A unit with skills of these names, and a command that names each of the others."""
    path = folder / f"unit-{len(skills)}.xml"
    skill = (
        '<skill><type value="move"/><name value="{}"/><ep-cost value="0"/><speed value="100"/>'
        '<anim-speed value="100"/><animation path="a.g3d"/><sound enabled="false"/></skill>\n'
    )
    command = (
        '<command><type value="move"/><name value="c{}"/><image path="a.bmp"/>'
        '<unit-requirements/><upgrade-requirements/><move-skill value="{}"/></command>\n'
    )
    path.write_text(
        f"<unit><parameters/><skills>{''.join(map(skill.format, skills))}</skills><commands>"
        f"{''.join(command.format(*pair) for pair in enumerate(commands))}</commands></unit>"
    )
    return path


def make_cues(folder, count):
    """Each agent waits for the one before it, which gives its cue at its second waypoint."""
    path = folder / f"cues-{count}.xml"
    paths = (
        f'<path name="p{i}"><agent name="a{i}" curwaypoint="s{i}"/>'
        f'<node name="s{i}"><waypoint speed="1">'
        + (f'<waitstate agent="a{i - 1}" state="go" level="1"/>' if i else "")
        + f'</waypoint></node><node name="e{i}"><position x="0.1"/><waypoint speed="1"/></node>'
        "</path>\n"
        for i in range(count)
    )
    cues = (f"[Cue {i + 1}]\nAgent=a{i}\nState=go\nLevel=1\nWaypoint=e{i}\n" for i in range(count))
    path.write_text(f"<waypoints>{''.join(paths)}</waypoints>")
    path.with_suffix(".muster").write_text("[Muster]\nVersion=1\n" + "".join(cues))
    return path


def growth(folder):
    def names(stem, count):
        return [f"{stem}_{i}" for i in range(count)]

    def on_unit(command, skills, commands):
        return [CLI, command, make_unit(folder, skills, commands)]

    def duplicate(count):
        return [BUILD / "tests/bench/duplicate", str(count)]

    jobs = {
        "duplicate and paste": (10_000, duplicate),
        "unknown skills": (500, lambda n: on_unit("check", names("skill", n), names("skil", n))),
        "many skills": (8000, lambda n: on_unit("check", names("skill", n), [])),
        "skills of one name": (5000, lambda n: on_unit("check", ["skill"] * n, [])),
        "timing": (8000, lambda n: on_unit("timing", names("skill", n), names("skill", n))),
        "simulate with cues": (4000, lambda n: [CLI, "simulate", make_cues(folder, n)]),
        "check with cues": (4000, lambda n: [CLI, "check", make_cues(folder, n)]),
    }
    for name, (size, make) in jobs.items():
        report(f"growth, {name}", *alternate(make(size), make(size // 10), count=5), 15, 15)


def copying(folder):
    """Each unit requires the one before it, so every file has names to be looked up."""

    def make(count):
        tree = folder / f"copying-{count}" / "mod"
        subprocess.run([CLI, "new", "tree", tree], check=True)
        units = tree / "factions/people/units"
        text = (units / "recruit/recruit.xml").read_text()
        for number in range(1, count):
            unit = shutil.copytree(units / "recruit", units / f"unit{number}")
            needs = f"unit{number - 1}" if number > 1 else "recruit"
            (unit / "recruit.xml").rename(unit / f"{unit.name}.xml").write_text(
                text.replace(
                    "<unit-requirements/>",
                    f'<unit-requirements><unit name="{needs}"/></unit-requirements>',
                )
            )
        return tree

    def copy(tree):
        figures = run_once(
            [CLI, "new", "faction", tree, "copy", "--from", tree / "factions/people"]
        )
        shutil.rmtree(tree / "factions/copy")
        return figures

    report("copying a faction", *alternate(make(300), make(30), copy, count=5), 15, 15)


def pan(folder):
    for count, limit in ((10_000, 1 / 4), (100_000, 1 / 15)):
        path = make_paths(folder, count, 1000)
        report(f"pan {count}", *alternate(["pan", path], ["plain", path], frames, 3), limit)


def make_terrain(folder):
    """Hills of 100,000 triangles under all of the square that the paths wander in."""

    def corner(column, row):
        return column * 6.4, 20 * math.sin(column / 9) * math.cos(row / 7), row * 5.0

    steps = (0, 0), (0, 1), (1, 1), (1, 0)
    faces = [[corner(c + i, r + k) for i, k in steps] for c in range(250) for r in range(200)]
    (folder / "hills.mesh").write_bytes(ogre.mesh({ogre.PLAIN: faces}))
    (folder / "hills.scene").write_text(
        '<scene><nodes><node><entity meshFile="hills.mesh"/></node></nodes></scene>'
    )


def place_in_hills(bare):
    make_terrain(bare.parent)
    (bare.parent / "placed.muster").write_text("[Muster]\nVersion=1\nScene=hills.scene\n")
    return shutil.copy(bare, bare.parent / "placed.xml")


def scene(folder):
    for count, n_agents in ((500, 10), (10_000, 1000)):
        bare = make_paths(folder, count, n_agents)
        placed = place_in_hills(bare)
        report(f"scene {count}", *alternate(["pan", placed], ["pan", bare], frames, 5), 1.5)


def legs(folder):
    command = [BUILD / "tests/bench/legs", place_in_hills(make_paths(folder, 10_100, 100))]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(RUNS + 1)][1:]
    checking, loading = map(statistics.median, zip(*runs))
    report("legs", [checking], [loading], 3)


def drag(folder):
    large, small = make_paths(folder, 100_000, 100), make_paths(folder, 1000, 100)
    report("drag", *alternate(["drag", large], ["drag", small], frames, 3), 2)
    placed = place_in_hills(make_paths(folder, 10_100, 100))
    report("drag in a scene", *alternate(["drag", placed], ["drag", small], frames, 3), 2)


def preview(folder):
    _, unit, skill = max(
        (
            (path.parent / animation.get("path")).stat().st_size,
            path,
            skill.find("name").get("value"),
        )
        for path in MEGAPACK.glob("factions/*/units/*/*.xml")
        if path.stem == path.parent.name
        for skill in ElementTree.parse(path).iterfind("skills/skill")
        for animation in skill.findall("animation")[:1]
    )
    os.environ["SKILL"] = skill
    report(
        f"preview ({unit.stem}, {skill})", *alternate(["model", unit], ["empty", unit], frames), 2
    )


def frames_of_skill(arguments):
    mode, unit, skill, first_frame = arguments
    os.environ.update(SKILL=skill, FIRST_FRAME=str(first_frame))
    return frames([mode, unit])


def particles(folder):
    """The frames are those around the first impact, which have the most particles."""
    archmage = "factions/magic/units/archmage/archmage.xml"
    bare = make_tree(folder, "bare", ["magic"], 1) / archmage
    text = bare.read_text().replace('<particle value="true"', '<particle value="false"')
    bare.unlink()
    bare.write_text(text)
    sides = [("model", unit, "ice_nova_skill", 54) for unit in (MEGAPACK / archmage, bare)]
    report("ice nova", *alternate(*sides, frames_of_skill, 5), 2)

    blacksmith = MEGAPACK / "factions/tech/units/blacksmith/blacksmith.xml"
    sides = [("back", blacksmith, "upgrade_skill", 40 * seconds + 20) for seconds in (60, 1)]
    report("scrub back", *alternate(*sides, frames_of_skill, 5), 3)
    del os.environ["FIRST_FRAME"]


def harvest(folder):
    """The stage plays ten minutes of a harvest."""
    worker = MEGAPACK / "factions/tech/units/worker/worker.xml"
    sides = [(mode, worker, "mine", 100) for mode in ("replay", "model")]
    report("replay a harvest", *alternate(*sides, frames_of_skill, 5), 2)
    sides = [("back", worker, "mine", 40 * seconds + 20) for seconds in (599, 1)]
    report("scrub a harvest", *alternate(*sides, frames_of_skill, 5), 3)
    del os.environ["FIRST_FRAME"]


ROWS = [
    check,
    start,
    tree,
    edit,
    stall,
    set_value,
    simulate,
    conflicts,
    growth,
    copying,
    pan,
    scene,
    legs,
    drag,
    preview,
    particles,
    harvest,
    matchups,
    planning,
    converting,
    battles,
]


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        os.environ.update(
            GSETTINGS_BACKEND="memory", GTK_A11Y="none", MUSTER_DATA_DIR=str(BUILD / "data")
        )
        desktop = Desktop(Path(name), f"-fbdir {name}")
        try:
            for row in ROWS:
                if row.__name__ in sys.argv or len(sys.argv) == 1:
                    row(Path(name))
        finally:
            desktop.close()


if __name__ == "__main__":
    main()
