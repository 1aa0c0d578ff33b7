# SPDX-License-Identifier: GPL-3.0-or-later
"""Importing routes from tables, GPX files and SVG drawings on the command line."""

import math
from xml.etree import ElementTree

import pytest

CLEAN = "name,x,y,z,speed,wait\nTür,1.5,0,-2,2,0\nb,1234.25,1,4,3,0.5\n"


@pytest.fixture
def imported(cli, tmp_path):
    def run(content, *options, status=0):
        route, site = tmp_path / "route.csv", tmp_path / "site.xml"
        site.unlink(missing_ok=True)
        route.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = cli("import", site, route, "--path", "way", *options, status=status)
        assert site.exists() == (status == 0)
        return site.read_text() if status == 0 else result.stderr

    return run


def positions(text):
    places = ElementTree.fromstring(text.encode()).iterfind("path/node/position")
    return [tuple(float(place.get(axis)) for axis in "xyz") for place in places]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "Survey, north side\n\n" + CLEAN.replace("\n", "\n,,,,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("1234.25", '"1,234.25"'),
        'Wait (s); Z; Y; X [m]; Note; Speed; NAME\n;-2;0;1,5;"a;b";2;Tür\n0,5;4;1;1.234,25;;3;b',
    ],
)
def test_import_as_spreadsheets_save(imported, content):
    assert imported(content) == imported(CLEAN)


@pytest.mark.parametrize(
    "content, point",
    [("1,2", (1, 0, 2)), ("1,2,3", (1, 2, 3)), ("x,y\n1,2", (1, 0, 2)), ("1,5;2", (1.5, 0, 2))],
)
def test_import_axes(imported, content, point):
    assert positions(imported(content)) == [point]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("x,z\n1,2\n3,four", "Row 3: “four” is not a number"),
        ("x,z\n1,2\n\n3,", "Row 4: the coordinate in column 2 is missing"),
        ("x,z\n1,5,2,5", "Row 2: it has more cells"),
        ("x\tz\n1,234\t2", "Row 2: “1,234” is ambiguous"),
        ("x,z,wait\n1,2,-1", "Row 2: the wait “-1” is negative"),
        ("x (ft),z\n1,2", "is not in metres"),
        ("x,z\nnan,2", "Row 2"),
        ("name,x,z\na,1,2\nb,5,4\nTotal,6,6", "Row 4: “Total” adds up"),
        ("x,z\n", "no rows"),
    ],
)
def test_import_names_the_bad_row(imported, content, cause):
    assert cause in imported(content, status=1)


def test_import_adds_to_a_path(cli, patrol, tmp_path):
    (tmp_path / "more.csv").write_text("name,x,z\nwell,1,2\n<&>,3,4\n")
    result = cli("import", "--json", patrol, tmp_path / "more.csv", "--path", "delivery").json
    assert (result["added"], result["renamed"]) == (2, 1)
    nodes = ElementTree.parse(patrol).iterfind("path[2]/node")
    assert [node.get("name") for node in nodes][-3:] == ["storehouse", "well_2", "<&>"]
    cli("check", patrol)


def import_positions(cli, tmp_path, text, *options):
    (tmp_path / "route.csv").write_text(text)
    cli("import", tmp_path / "new.xml", tmp_path / "route.csv", "--path", "p", *options)
    positions = ElementTree.parse(tmp_path / "new.xml").iter("position")
    (tmp_path / "new.xml").unlink()
    return [tuple(position.get(axis) for axis in "xyz") for position in positions]


def test_a_survey_needs_its_height_named(cli, tmp_path):
    survey = "X,Y,Z\n1,0,5\n4,30,6\n"
    (tmp_path / "route.csv").write_text(survey)
    arguments = ("import", tmp_path / "new.xml", tmp_path / "route.csv", "--path", "p")
    assert "--up" in cli(*arguments, status=1).stderr
    assert "--up" in cli(*arguments, "--up", "x", status=2).stderr
    assert not (tmp_path / "new.xml").exists()
    (tmp_path / "route.csv").write_text("X,Y,Z\n500100,6100200,31\n500190,6100201,32\n")
    assert "--up" in cli(*arguments, status=1).stderr
    assert import_positions(cli, tmp_path, survey, "--up", "z") == [
        ("1.0", "5.0", "0.0"),
        ("4.0", "6.0", "-30.0"),
    ]
    assert import_positions(cli, tmp_path, survey, "--up", "y")[1] == ("4.0", "30.0", "6.0")
    assert import_positions(cli, tmp_path, "x,y\n1,2\n", "--up", "z") == [("1.0", "0.0", "-2.0")]


@pytest.mark.parametrize("head", ["# x,y", "#x_m,y_m", "// X (m),Y (m)", "# from a drone, 2 rows"])
def test_a_header_may_be_a_comment(cli, tmp_path, head):
    assert import_positions(cli, tmp_path, f"{head}\n0,0\n4,1.5\n")[1] == ("4.0", "0.0", "1.5")


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site.xml"


@pytest.fixture
def add(cli, site, tmp_path):
    """Imports into the same file each time, and gives the remarks or else the error."""

    def run(content, *options, status=0):
        (tmp_path / "route").write_text(content)
        arguments = ("import", site, tmp_path / "route", "--path", "way", *options)
        if status != 0:
            return cli(*arguments, status=status).stderr
        return " ".join(cli(*arguments, "--json").json["remarks"])

    return run


def near(points, margin=0.002):
    return [pytest.approx(point, abs=margin) for point in points]


@pytest.mark.parametrize(
    "content",
    [
        "x y z\n1.5 0 -2\n100 200 300.25\n",
        "# X (m)  Y (m)  Z (m)\r\n   1.5    0   -2  \r\n 100.0  200  300.25\r\n",
        "1.5 0 -2\n100 200 300.25",
        "1,5 0 -2\n100,0 200 300,25",
        "x|y|z\n1,5|0|-2\n100|200|300,25\n",
        "Haul road, 30 ft wide, dd/mm/yyyy\nx,y,z\n1.5,0,-2\n100,200,300.25\n",
    ],
)
def test_other_separators_and_titles(imported, content):
    assert positions(imported(content)) == [(1.5, 0, -2), (100, 200, 300.25)]


@pytest.mark.parametrize(
    "content, options",
    [
        ("Easting,Northing,Elevation\n500100,6100200,31\n500130.5,6100240,32", ()),
        ("Point;N;E;Z;Code\n1;6100200;500100;31;a\n2;6.100.240,0;500.130,5;32;b", ()),
        ("X,Y,Z\n500100,6100200,31\n500130.5,6100240,32", ("--up", "z")),
        ("500100 6100200 31\n500130.5 6100240 32", ("--up", "z")),
        (
            "1,6100200,500100,31,N,E\n2,6100240,500130.5,32,N,E",
            ("--columns", "name,northing,easting,height,-,-"),
        ),
    ],
)
def test_a_survey_has_north_up_and_starts_at_the_origin(imported, content, options):
    assert positions(imported(content, *options)) == [(0, 31, 0), (30.5, 32, -40)]


@pytest.mark.parametrize(
    "content, options, metres",
    [
        ("X (ft),Z [ft]\n1000,2000", (), 0.3048),
        ("x_mm,z_mm\n1000,2000", (), 0.001),
        ("x (US survey feet),z (US survey feet)\n1000,2000", (), 1200 / 3937),
        ("Units: feet\nx,z\n1000,2000", ("--units", "ft"), 0.3048),
        ("Units: feet\nx (m),z (m)\n1000,2000", (), 1),
        ("x (m),z (m)\n1000,2000", ("--units", "ft"), 1),
    ],
)
def test_units(imported, content, options, metres):
    assert positions(imported(content, *options)) == near([(1000 * metres, 0, 2000 * metres)], 1e-5)


def test_units_of_speeds_and_waits(imported):
    text = imported("x,z,Speed (km/h),wait_min\n0,0,36,1.5")
    assert 'speed="10.0"' in text and 'duration="90.0"' in text


@pytest.mark.parametrize(
    "content, options",
    [
        ("lat,lon\n-33.5,-70.25\n-33.51,-70.24", ()),
        ("Länge;Breite\n-70,25;-33,5\n-70,24;-33,51", ()),
        ("X,Y\n-70.25,-33.5\n-70.24,-33.51", ("--units", "deg")),
        ("lat,lon\n33.5 S,70.25 W\nS33.51°,W70.24°", ()),
        ("lat,lon\n-33° 30',-70° 15'\n33°30′36″S,70°14.4'W", ()),
        ("33°30'00\"S 70°15'00\"W\n33°30'36\"S 70°14'24\"W", ("--columns", "lat,lon")),
        ("Latitude,N/S,Longitude,E/W\n33.5,S,70.25,W\n33.51,S,70.24,W", ()),
    ],
)
def test_latitudes_and_longitudes(add, site, content, options):
    assert "latitude -33.500000 and longitude -70.250000" in add(content, *options)
    # On WGS 84, a degree measures 92,912 m to the east there, and 110,914 m to the south.
    assert positions(site.read_text()) == near([(0, 0, 0), (929.12, 0, 1109.14)], 0.1)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("#DIV/0!,1,2\n3,4,5", "Row 1: “#DIV/0!” is not a number"),
        ("Point ID x y code\n1 10 20 5", "Row 2: it has not as many cells"),
        ("Units: feet\nx,z\n1,2", "“Units: feet” is not in metres"),
        ("# All lengths in mm\n1,2", "says “in mm”"),
        ("NAD83 / Texas Central (ftUS)\nE,N\n1,2", "“(ftUS)” is not in metres"),
        ("x,z,Unit\n1,2,ft", "“Unit: ft” is not in metres"),
        ("47.376887,8.541694\n47.377912,8.542755", "look like degrees"),
        ("47.376887,8.541694,400\n47.377912,8.541694,410", "look like degrees"),
        ("47.376,8.541\n47.377,8.543", "look like degrees"),
        ("x,z\n8.541694,47.376887\n8.542755,47.377912", "look like degrees"),
        ("east,north\n8.541694,47.376887\n8.542755,47.377912", "look like degrees"),
        ("lat,lon\n8.5 E,47.3 N", "Row 2: “47.3 N” is in the wrong column"),
        ("lat,lon\n47°75'N,8°E", "is not an angle"),
        ("lat,lon\n-47.3 S,8 E", "is not an angle"),
        ("lat,ns,lon,ew\n1,S,2,W\n1,,2,W", "Row 3: column 2 does not name the hemisphere"),
        ("lat,lon\n151.2,-33.8", "Are they swapped"),
        ("lat,lon\n47,8\n0,0", "Point 2 lies"),
        ("E,N\n500100,6100200\n0,0", "Point 2 lies 6121 km from the first"),
        ("E,N\n0,0\n500100,6100200", "Point 2 lies 6121 km from the first"),
        ('<gpx>\n<wpt lat="47,5" lon="8"/></gpx>', "Line 2: “47,5” is not a number"),
        ('<gpx><trk><trkseg><trkpt lat="47" lon="8"/>', "Line 1"),
        ("<gpx><trk/></gpx>", "no points"),
        ("<kml/>", "neither GPX nor SVG"),
        ('<svg><path d="M0 0 L5 5 L7"/></svg>', "cannot be read at “L7”"),
        ('<svg><path style="transform:scale(2)" d="M0 0H5"/></svg>', "plain SVG"),
        ('<svg><path transform="scale(2)" transform-origin="5 5" d="M0 0H5"/></svg>', "plain SVG"),
        ('<svg><rect width="1" height="1"/></svg>', "Turn its shapes into paths"),
    ],
)
def test_what_would_be_misread_is_refused(add, tmp_path, content, cause):
    assert cause in add(content, status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["route"]


@pytest.mark.parametrize(
    "content, remark",
    [
        ("x,y\n500100,6100200", "Its y runs down the canvas"),
        ("x,y,height\n6100200,500100,31", "Its x is taken as east"),
        ("x,y,z\n0,0,100\n300,100,101", "Its y is taken as the height"),
        ("1,10,20\n2,11,40\n3,12,60", "only numbers the rows"),
        ("x;z\n1.234;2.345", "decimals, and not thousands"),
        ("lat,lon,speed\n47,8,36", "metres a second"),
        ("x,z\n0,0\n300000,0", "Point 2 lies 300 km from the first"),
    ],
)
def test_a_reading_that_is_only_likely_is_told(add, content, remark):
    assert remark in add(content)


@pytest.mark.parametrize(
    "content", [CLEAN, "5.1234,0,0\n5.2345,0,90", "x (m),z (m)\n8.5416,47.3768\n8.5427,47.3779"]
)
def test_a_plain_route_needs_no_remark(add, content):
    assert add(content) == ""


def test_a_second_survey_lines_up(add, site):
    add("E,N\n500100.25,6100200")
    add("Northing (km),Easting (km)\n6100.25,500.3")
    add("x,z\n7,8")
    assert positions(site.read_text()) == [(0.25, 0, 0), (200, 0, -50), (7, 0, 8)]
    before = site.read_text(), site.with_suffix(".muster").read_text()
    assert "swapped" in add("E,N\n6100200,500100", status=1)
    assert (site.read_text(), site.with_suffix(".muster").read_text()) == before
    assert "does not line up" in add("lat,lon\n47,8")


def test_a_track_lines_up_with_a_table(add, site):
    add("lat,lon\n47,8")
    add('<gpx><wpt lat="47.001" lon="8"/></gpx>')
    assert positions(site.read_text()) == near([(0, 0, 0), (0, 0, -111.171)])


def test_an_origin_that_cannot_be_kept_stops_the_import(add, site):
    add("x,z\n1,2")
    before = site.read_text()
    site.with_suffix(".muster").write_text("[Muster]\nVersion=99\n")
    add("E,N\n500100,6100200", status=1)
    assert site.read_text() == before
    assert site.with_suffix(".muster").read_text() == "[Muster]\nVersion=99\n"


def track_point(steps, time=None, more=""):
    """Each step is 111.171 m to the north."""
    more += f"<time>{time}</time>" if time else ""
    return f'<trkpt lat="{47 + steps / 1000}" lon="8">{more}</trkpt>'


def test_the_times_of_a_track_give_speeds_and_waits(add, site):
    first = track_point(0, "2024-05-01T10:00:00Z", "<name><![CDATA[A & B]]></name>")
    first += track_point(1, "2024-05-01T12:01:40+02:00", "<ele>400</ele>")
    second = track_point(1, "2024-05-01T10:02:10.5Z") + track_point(2, "2024-05-01T10:02:20.5Z")
    remarks = add(
        f'<gpx><wpt lat="1" lon="1"/><trk><trkseg>{first}</trkseg><trkseg>{second}</trkseg></trk>'
        f"<trk><trkseg>{track_point(3)}</trkseg></trk></gpx>"
    )
    assert all(words in remarks for words in ("<wpt>", "segments", "height", "roughly", "2 lines"))
    assert positions(site.read_text()) == near([(0, 400, -111.171 * n) for n in (0, 1, 1, 2, 3)])
    paths = ElementTree.parse(site).findall("path")
    assert [len(path) for path in paths] == [4, 1]
    assert paths[0][0].get("name") == "A & B"
    speeds = [float(waypoint.get("speed")) for waypoint in paths[0].iter("waypoint")]
    assert speeds == [1.112, 1.112, 11.117, 11.117]
    assert paths[0][1].find("waypoint/wait").get("duration") == "30.5"


@pytest.mark.parametrize("time", ["01.05.2024 10:01", "2024-05-01T09:00:00Z"])
def test_a_time_that_gives_no_speed_is_told(add, time):
    points = track_point(0, "2024-05-01T10:00:00Z") + track_point(1, time)
    assert "gives no speed: 1" in add(f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")


def test_a_planned_route_follows_its_road(imported):
    text = imported(
        '<gpx><rte><rtept lat="47" lon="8"><extensions><gpxx:RoutePointExtension>'
        '<gpxx:rpt lat="47.002" lon="8"/></gpxx:RoutePointExtension></extensions></rtept>'
        '<rtept lat="47.001" lon="8"/></rte></gpx>'
    )
    assert positions(text) == near([(0, 0, -111.171 * n) for n in (0, 2, 1)])


def plan(text):
    return [(x, z) for x, _, z in positions(text)]


@pytest.mark.parametrize(
    "content",
    [
        '<svg><path d="M10,20 L40,20 40,25"/></svg>',
        '<svg><path d="m1e1 20h30v.5e1"/></svg>',
        '<svg><polyline points="10,20 40,20 40,25"/></svg>',
        '<svg><g transform="translate(10,20)">'
        '<path transform="scale(5)" d="m0 0 6 0 0 1"/></g></svg>',
        '<svg><path transform="rotate(90 10 20)" d="M10 20v-30h5"/></svg>',
        '<svg><path transform="matrix(1 0 0 -1 0 20)" d="M10 0l30-0 0-5"/></svg>',
        '<svg transform="scale(5)"><path d="M2 4H8V5"/></svg>',
        '<svg><defs><marker><path d="M0 0H1"/></marker></defs><path d="M10 20H40V25"/>'
        '<g style="display:none"><path d="M0 0H1"/></g></svg>',
        "<svg><style><![CDATA[ .st0,#old{display:none;} .st1{fill:none} ]]></style>"
        '<g class="st1 st0"><path d="M0 0H1"/></g><path id="old" d="M0 0H1"/>'
        '<path class="st1" d="M10 20H40V25"/></svg>',
    ],
)
def test_drawings(imported, content):
    assert plan(imported(content)) == near([(10, 20), (40, 20), (40, 25)])


@pytest.mark.parametrize(
    "data",
    [
        "M10 0A10 10 0 0 1-10 0",
        "m10 0a10 10 0 01-20 0",
        "m10 0c0 5.523-4.477 10-10 10s-10-4.477-10-10",
    ],
)
def test_curves_become_short_legs(imported, data):
    points = plan(imported(f'<svg><path d="{data}"/></svg>'))
    assert (points[0], points[-1]) == ((10, 0), (-10, 0))
    assert all(z >= 0 and math.hypot(x, z) == pytest.approx(10, abs=0.01) for x, z in points)
    assert sum(map(math.dist, points, points[1:])) == pytest.approx(10 * math.pi, rel=0.005)


def test_a_drawing_tells_its_scale_and_what_it_leaves_out(add, site):
    remarks = add(
        '<svg width="100mm" height="50mm" viewBox="0 0 1000 500"><circle r="1"/>'
        '<path d="m10 10h10v10z m10 0h20"/></svg>',
        "--units",
        "0.5",
    )
    assert all(words in remarks for words in ("as 0.5 m", "0.1 mm", "left out: 1", "2 lines"))
    assert plan(site.read_text()) == [(5, 5), (10, 5), (10, 10), (5, 5), (10, 5), (20, 5)]
