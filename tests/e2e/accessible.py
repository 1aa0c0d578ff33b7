"""Reads the editor's controls over AT-SPI, as a screen reader does.

pyatspi asks for each property of each control in turn, which takes seconds for one window. This
asks for all at once, and remembers who has which children.
"""

import os
from collections import defaultdict, namedtuple

import dbus

ROOT = "/org/a11y/atspi/accessible/root"
ROLES = {
    7: "check box",
    11: "combo box",
    27: "image",
    29: "label",
    43: "push button",
    51: "slider",
    52: "spin button",
    61: "text",
    79: "entry",
}
MENU_ITEM_ROLES = (8, 35, 45)
STATES = {"checked": 4, "focused": 12, "pressed": 20, "sensitive": 24, "visible": 30}
WINDOW_COORDINATES = 1
# While it plays, a busy machine answers late.
REPLY_SECONDS = 30

Box = namedtuple("Box", "x y width height")
# A control can go at any time, and then raises this.
Gone = dbus.DBusException


def name_states(words):
    return {name for name, bit in STATES.items() if words[0] >> bit & 1}


def is_visible(item):
    return item[9][0] >> STATES["visible"] & 1


def mark_families(items):
    """For each control with children, something that nearly always changes when they do."""
    members = defaultdict(set)
    for path, item in items.items():
        members[item[2][1]].add((path, item[3]))
    return {path: (item[4], members[path]) for path, item in items.items() if item[4]}


class Node:
    """A control. Its name and role are those that it had when it was listed."""

    def __init__(self, program, item, parent):
        self.program, self.parent = program, parent
        self.path, self.name = item[0][1], str(item[6])
        self.role = "menu item" if item[7] in MENU_ITEM_ROLES else ROLES.get(item[7], int(item[7]))

    def call(self, interface, method, signature="", *arguments):
        return self.program.call(
            self.path, f"org.a11y.atspi.{interface}", method, signature, *arguments
        )

    def read(self, interface, name):
        return self.program.call(
            self.path, dbus.PROPERTIES_IFACE, "Get", "ss", f"org.a11y.atspi.{interface}", name
        )

    def states(self):
        return name_states(self.call("Accessible", "GetState"))

    def box(self):
        return Box(*map(int, self.call("Component", "GetExtents", "u", WINDOW_COORDINATES)))

    def text(self):
        return str(self.call("Text", "GetText", "ii", 0, self.read("Text", "CharacterCount")))

    def value(self):
        return float(self.read("Value", "CurrentValue"))

    def set_value(self, value):
        arguments = "org.a11y.atspi.Value", "CurrentValue", float(value)
        self.program.call(self.path, dbus.PROPERTIES_IFACE, "Set", "ssv", *arguments)

    def activate(self):
        self.call("Action", "DoAction", "i", 0)


class Program:
    """The editor that was started last."""

    def __init__(self):
        # A test's second try may have a new desktop, which dbus.SessionBus() would not notice.
        session = dbus.bus.BusConnection(os.environ["DBUS_SESSION_BUS_ADDRESS"])
        address = session.call_blocking(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", ()
        )
        session.close()
        self.bus = dbus.bus.BusConnection(address)
        self.name = None
        self.items, self.marks, self.children = {}, {}, {}

    def call(self, path, interface, method, signature="", *arguments, name=None):
        return self.bus.call_blocking(
            name or self.name, path, interface, method, signature, arguments, REPLY_SECONDS
        )

    def connect(self):
        """Gives whether the editor has registered."""
        accessible = "org.a11y.atspi.Accessible"
        for name, _ in self.call(ROOT, accessible, "GetChildren", name="org.a11y.atspi.Registry"):
            try:
                title = self.call(
                    ROOT, dbus.PROPERTIES_IFACE, "Get", "ss", accessible, "Name", name=name
                )
            except Gone:
                continue
            if "muster" in title.lower():
                self.name = name
        return self.name is not None

    def wait_until_idle(self):
        """It answers once it has dealt with the input before."""
        try:
            self.call(ROOT, "org.a11y.atspi.Accessible", "GetState")
        except Gone:
            pass

    def list_children(self, paths):
        """All questions go out before the first answer is awaited."""
        children = {path: [] for path in paths}
        calls = [
            self.bus.call_async(
                self.name,
                path,
                "org.a11y.atspi.Accessible",
                "GetChildren",
                "",
                (),
                lambda found, path=path: children[path].extend(child for _, child in found),
                lambda error: None,
                REPLY_SECONDS,
                require_main_loop=False,
            )
            for path in paths
        ]
        for call in calls:
            call.block()
        return children

    def read_items(self):
        items = self.call("/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems")
        self.items = {item[0][1]: item for item in items}
        self.marks = mark_families(self.items)

    def read_children(self, paths):
        found = self.list_children([ROOT, *paths])
        self.children |= found

        # GTK lists a control only once someone has asked its parent for it.
        unlisted = [path for paths in found.values() for path in paths if path not in self.items]
        if unlisted:
            while unlisted:
                self.children |= (found := self.list_children(unlisted))
                unlisted = [path for paths in found.values() for path in paths]
            self.read_items()

    def walk(self, parent=None):
        """The visible controls of the topmost window as they were last read, in order."""
        if parent and parent.path not in self.marks:
            return
        paths = self.children.get(parent.path if parent else ROOT, [])
        items = [item for item in map(self.items.get, paths) if item and is_visible(item)]
        for item in items if parent else items[-1:]:
            node = Node(self, item, parent)
            if parent:
                yield node
            yield from self.walk(node)

    def count_windows(self):
        """As they were last read."""
        items = map(self.items.get, self.children.get(ROOT, []))
        return sum(1 for item in items if item and is_visible(item))

    def is_attached(self, node):
        """Whether each of its ancestors still has the next among its children."""
        links = {}
        while node.parent:
            links[node.parent.path], node = node.path, node.parent
        return all(links[path] in found for path, found in self.list_children(links).items())

    def list_nodes(self):
        self.read_items()
        self.read_children(self.marks)
        return list(self.walk())

    def search(self, is_wanted):
        """The first such control. Asking every parent is slow, so those that changed go first.

        No mark shows that a new control took the place of a hidden one. Hence a find is
        confirmed, and all parents are asked before there is said to be none."""
        old = self.marks
        self.read_items()
        unchanged = {path for path, mark in self.marks.items() if old.get(path) == mark}
        self.read_children(self.marks.keys() - unchanged)
        node = next(filter(is_wanted, self.walk()), None)
        if node and self.is_attached(node):
            return node
        self.read_children(unchanged)
        return next(filter(is_wanted, self.walk()), None)
