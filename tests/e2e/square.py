# SPDX-License-Identifier: GPL-3.0-or-later
"""The simplest site for tests of the canvas."""

from xml.etree import ElementTree

from pixels import count_pixels

NODES = {"a": (0, 0), "b": (10, 0), "c": (10, 10), "d": (0, 10)}


class Square:
    """An open file with one path round a square, and what is saved of it."""

    def __init__(self, start, path, span=10):
        """The span is the metres that the canvas fits into its height."""
        nodes = "".join(
            f'<node name="{name}"><position x="{x}" y="0" z="{z}"/>'
            f'<waypoint speed="{x + 1}"/></node>'
            for name, (x, z) in NODES.items()
        )
        agent = '<agent name="walker" curwaypoint="a"><startpos x="5" y="0" z="5"/></agent>'
        path.write_text(f'<waypoints><path name="square">{agent}{nodes}</path></waypoints>')
        self.path, self.app, self.span = path, start(path), span
        self.canvas = self.app.find("Canvas")

    def at(self, x, z):
        box = self.app.box(self.canvas)
        scale = (box.height - 112) / self.span
        return box.width / 2 + (x - 5) * scale, box.height / 2 + (z - 5) * scale

    def count_around(self, x, z, is_wanted):
        """How many pixels have such a color, within half a metre of this place."""
        area = *self.at(x - 0.5, z - 0.5), *self.at(x + 0.5, z + 0.5)
        return count_pixels(self.app.screenshot(self.canvas).crop(area), is_wanted)

    def click(self, x, z, **options):
        self.app.click(self.canvas, None, *self.at(x, z), **options)

    def drag(self, start, end, **options):
        self.app.drag(self.canvas, self.at(*start), self.at(*end), **options)

    def save(self):
        self.app.save(self.path.name)
        return ElementTree.parse(self.path)

    def points(self, axes="xz"):
        places = self.save().iterfind("path/node/position")
        return [tuple(round(float(place.get(axis)), 1) for axis in axes) for place in places]

    def settings(self):
        self.app.save(self.path.name)
        return self.path.with_suffix(".muster").read_text()

    def rough_points(self):
        return [(round(x), round(z)) for x, z in self.points()]

    def names(self):
        paths = self.save().iterfind("path")
        return [" ".join(node.get("name") for node in path.iterfind("node")) for path in paths]
