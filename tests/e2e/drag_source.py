"""Stands in for a file manager: a small window from which the named files can be dragged."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
label = Gtk.Label(label="Files", width_request=100, height_request=100)
label.add_controller(Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY))
Gtk.Window(title="Drag source", child=label, decorated=False).present()
GLib.MainLoop().run()
