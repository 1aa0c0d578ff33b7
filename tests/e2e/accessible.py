"""Reads the editor's controls over AT-SPI, as a screen reader does.

pyatspi asks for each property of each control in turn, which takes seconds for one window. This
asks for all at once.
"""

from collections import namedtuple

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
        address = dbus.SessionBus().call_blocking(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", ()
        )
        self.bus = dbus.bus.BusConnection(address)
        self.name = None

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

    def list_items(self):
        items = self.call("/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems")
        return {item[0][1]: item for item in items}

    def list_nodes(self):
        """The visible controls of the topmost window, in order."""
        items = self.list_items()
        children = self.list_children([ROOT, *(path for path, item in items.items() if item[4])])

        # GTK lists a control only once someone has asked its parent for it.
        unlisted = [path for paths in children.values() for path in paths if path not in items]
        if unlisted:
            while unlisted:
                children |= (found := self.list_children(unlisted))
                unlisted = [path for paths in found.values() for path in paths]
            items = self.list_items()

        def list_visible(path):
            known = [items[child] for child in children.get(path, []) if child in items]
            return [item for item in known if "visible" in name_states(item[9])]

        def walk(parent):
            for item in list_visible(parent.path):
                yield (node := Node(self, item, parent))
                yield from walk(node)

        return [node for item in list_visible(ROOT)[-1:] for node in walk(Node(self, item, None))]
