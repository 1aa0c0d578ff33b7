"""Drives the real window: finds controls by their accessible names, and acts with xdotool."""

import math
import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

from accessible import Gone, Program
from activity import wait_for_rest
from PIL import ImageGrab
from pixels import count_pixels, measure_change

APP_ID = "io.github.muster_editor.Muster"
A11Y_SERVICE = Path("/usr/share/dbus-1/services/org.a11y.Bus.service")
TIMEOUT = int(os.environ.get("MUSTER_TIMEOUT", 60))
# This is longer than a frame, so an editor that rests for so long has none left to draw.
REST_SECONDS = 0.03
# A search entry and the file chooser read what was typed only after a pause of 0.15 s.
TYPING_PAUSE_SECONDS = 0.2
# An editor that plays never rests, and is given this long to take in an action.
PATIENCE_SECONDS = 0.8
# A 3D view redraws itself in full quality 0.2 s after things have come to rest.
REFINING_SECONDS = 0.25
# GTK counts clicks that are no farther apart than this as one multiple click. It goes by when the
# editor gets round to them, so on a busy machine its usual 0.4 s can run out in the first click.
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PIXELS = 1.2, 5


def wait_for(condition, what="a condition"):
    deadline = (start := time.monotonic()) + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        # Asking takes time from the editor, so a long wait asks less often.
        time.sleep(min(0.02 + (time.monotonic() - start) / 4, 0.5))
    return result


def get_menu_log():
    """The file that lists each menu item that a test has chosen."""
    return Path(os.environ["MUSTER_BUILD_DIR"], "meson-logs/menu-items.txt")


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], capture_output=True, text=True
    ).stdout.strip()


@contextmanager
def held(key):
    if key:
        xdotool("keydown", key)
    yield
    if key:
        xdotool("keyup", key)


def avoid_tooltips():
    """GTK 4.8 puts the tooltip of a control behind a new dialog off the screen, with a critical."""
    xdotool("mousemove", 0, 0)


def configure_bus(folder):
    """The bus starts only the service for accessibility. A document portal would mount a folder,
    and the file choosers of all other desktops would warn that they cannot read it."""
    services = folder / "services"
    services.mkdir()
    (services / A11Y_SERVICE.name).symlink_to(A11Y_SERVICE)
    (folder / "bus.conf").write_text(
        f"""<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
        <limit name="auth_timeout">240000</limit><limit name="service_start_timeout">120000</limit>
        <servicedir>{services}</servicedir><policy context="default">
        <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
        </policy></busconfig>"""
    )
    return folder / "bus.conf"


class Desktop:
    """A display, a window manager and a session bus of our own."""

    def __init__(self, folder, server_options=""):
        self.processes = []
        (folder / "run").mkdir(mode=0o700)
        # Warnings are fatal for the editor, but not for the tools that drive it.
        for name in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "XAUTHORITY", "G_DEBUG"):
            os.environ.pop(name, None)
        os.environ.update(HOME=str(folder), XDG_RUNTIME_DIR=str(folder / "run"))
        os.environ["DISPLAY"] = (
            ":"
            + self.start(
                f"Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset {server_options}"
            )
            .readline()
            .strip()
        )
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = (
            self.start(
                f"dbus-daemon --config-file={configure_bus(folder)} --nofork --print-address"
            )
            .readline()
            .strip()
        )
        self.start("openbox")
        wait_for(lambda: xdotool("get_num_desktops"), "the window manager")

    def start(self, command):
        self.processes.append(
            subprocess.Popen(
                command.split(),
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        return self.processes[-1].stdout

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()


def launch(home, paths, animated=False, **environment):
    """Starts the editor with warnings fatal. MUSTER_COMMAND may say how."""
    cache = Path(os.environ["MUSTER_BUILD_DIR"], "tests/e2e/cache")
    cache.mkdir(parents=True, exist_ok=True)
    settings = home / ".config/gtk-4.0/settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(
        f"[Settings]\ngtk-enable-animations={int(animated)}\n"
        f"gtk-double-click-time={round(DOUBLE_CLICK_SECONDS * 1000)}\n"
        "gtk-cursor-blink=0\ngtk-font-name=Cantarell 11\n"
    )
    folders = {f"XDG_{kind}_HOME": "" for kind in ("CONFIG", "DATA", "STATE")}
    defaults = {
        "HOME": str(home),
        "XDG_CACHE_HOME": os.environ["HOME"] + "/cache",
        # All runs share these, since compiling shaders and listing plug-ins takes seconds.
        "MESA_SHADER_CACHE_DIR": str(cache),
        "GST_REGISTRY": str(cache / "gstreamer.bin"),
        # Without a GPU, GTK's usual renderer takes twice as long. The 3D views still use OpenGL.
        "GSK_RENDERER": "cairo",
        "G_DEBUG": "fatal-warnings",
        "GSETTINGS_BACKEND": "keyfile",
        "GTK_USE_PORTAL": "0",
        # Noting the stack of each allocation would be a quarter of the time.
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=64",
    }
    command = os.environ.get("MUSTER_COMMAND", os.environ["MUSTER_BUILD_DIR"] + "/src/app/muster")
    with open(home / "log", "w") as log:
        return subprocess.Popen(
            [*shlex.split(command), *paths],
            env=os.environ | folders | defaults | environment,
            stdout=log,
            stderr=log,
        )


class App:
    """One run of the editor."""

    def __init__(self, desktop, home, *paths, **environment):
        xdotool("mousemove", 0, 0)
        self.desktop, self.home, self.log = desktop, home, home / "log"
        self.place, self.last_click = (0, 0), ((0, 0), 0)
        self.process = launch(home, paths, **environment)
        self.window = wait_for(
            lambda: self.is_alive() and xdotool("search", "--onlyvisible", "--name", "Muster$"),
            "the window",
        )
        self.program = Program()
        wait_for(lambda: self.is_alive() and self.program.connect(), "its controls")

    def is_alive(self):
        assert self.process.poll() is None, self.log.read_text()
        return True

    def nodes(self):
        """The controls of the topmost window."""
        self.is_alive()
        try:
            return self.program.list_nodes()
        except Gone:
            return []

    def search(self, is_wanted):
        self.is_alive()
        try:
            return self.program.search(is_wanted)
        except Gone:
            return None

    def lookup(self, name, role=None):
        """A * in the name stands for anything."""
        pattern = re.compile(".*".join(map(re.escape, name.split("*"))), re.DOTALL)

        def is_wanted(node):
            # Some buttons are named twice, as in "_Open Open".
            twice = "_" not in name and node.name.replace("_", "") == f"{name} {name}"
            matches = twice or pattern.fullmatch(node.name)
            return matches and role in (None, node.role) and self.is_placed(node)

        return self.search(is_wanted)

    def is_placed(self, node):
        try:
            return node.box().width > 0
        except Gone:
            return False

    def find(self, name, role=None):
        return wait_for(lambda: self.lookup(name, role), f"“{name}”")

    def box(self, node):
        return node.box()

    def text(self, name):
        return self.find(name, "text").text()

    def point(self, node, x=None, y=None):
        """Moves the pointer to a place in the control, or else to its middle."""
        box, border = self.box(node), 5
        x, y = box.width / 2 if x is None else x, box.height / 2 if y is None else y
        self.place = round(box.x + x + border), round(box.y + y + border)
        xdotool("getactivewindow", "mousemove", "--window", "%1", *self.place)

    def leave(self):
        """After a menu, GTK 4.8 misses the click of a pointer that has jumped in a single move."""
        xdotool("getactivewindow", "mousemove", "--window", "%1", 7, 7)
        self.settle()

    def approach(self, node, x=None, y=None):
        self.leave()
        self.point(node, x, y)

    @contextmanager
    def pressing(self, button):
        """Keeps GTK from counting a press together with the last one at the same place."""
        place, moment = self.last_click
        if button == 1 and math.dist(place, self.place) < 2 * DOUBLE_CLICK_PIXELS:
            time.sleep(max(moment + DOUBLE_CLICK_SECONDS - time.monotonic(), 0))
        yield
        self.settle()
        if button == 1:
            self.last_click = self.place, time.monotonic()

    @contextmanager
    def paused(self):
        """On a busy machine, a frame drawn between two clicks could outlast a double click."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def click(self, target, role=None, x=None, y=None, count=1, button=1, holding=None):
        self.leave()
        node = self.find(target, role) if isinstance(target, str) else target
        if self.program.count_windows() > 1 and xdotool("getactivewindow") in ("", self.window):
            self.wait_for_dialog()
            self.leave()
        self.point(node, x, y)
        with self.pressing(button), held(holding), self.paused() if count > 1 else nullcontext():
            xdotool("click", "--repeat", count, "--delay", 60 if count > 1 else 0, button)
        if count > 1 and button == 1:
            time.sleep(DOUBLE_CLICK_SECONDS)  # Until GTK has stopped counting.

    def drag(self, node, start, end, button=1, holding=None, last_key=None):
        self.approach(node, *start)
        with self.pressing(button):
            xdotool("mousedown", button)
        with held(holding):
            for share in (0.3, 0.6, 1, 1):
                self.point(node, *(a + (b - a) * share for a, b in zip(start, end)))
                self.settle()
            if last_key:
                self.keys(last_key)
            xdotool("mouseup", button)
        self.settle()

    def drag_handle(self, name, dx, dy):
        """Drags relative to the stage, since the handle itself moves."""
        view = self.find("3D Preview")
        handle, box = self.box(self.find(name)), self.box(view)
        x, y = handle.x + handle.width / 2 - box.x, handle.y + handle.height / 2 - box.y
        self.drag(view, (x, y), (x + dx, y + dy))

    def settle(self, *others, rest=REST_SECONDS):
        """Waits until the editor, its desktop and any other processes have done their work."""
        processes = [self.process, *self.desktop.processes, *others]
        patience = rest + PATIENCE_SECONDS
        if "MUSTER_COMMAND" in os.environ:
            time.sleep(patience)  # The process may be only a launcher, which always rests.
        else:
            wait_for_rest([process.pid for process in processes], rest, patience)
        self.is_alive()
        self.program.wait_until_idle()

    def wait_for_timers(self):
        """The editor puts off work for up to a second, which may move what is to be clicked."""
        assert wait_for_rest([self.process.pid], 1.1, TIMEOUT), "the editor never came to rest"

    def press(self, key):
        xdotool("key", "--delay", 0, key)

    def keys(self, *keys):
        for key in keys:
            self.press(key)
            self.settle()

    def type(self, text):
        # For a letter that no key has, xdotool changes the keymap, and GTK must keep up with that.
        xdotool("type", "--delay", 1 if text.isascii() else 15, "--", text.replace("\n", "\r"))
        self.settle(rest=REST_SECONDS if text.endswith("\n") else TYPING_PAUSE_SECONDS)

    def fill(self, name, text):
        self.click(name, "entry" if name.startswith("Search") else "text")
        self.keys("ctrl+a")
        self.type(text)

    def activate(self, item):
        """Picks from the open menu by the item's action, as popovers report places wrongly."""
        wait_for(
            lambda: self.search(lambda node: (node.name, node.role) == (item, "menu item")), item
        ).activate()
        self.settle()
        with open(get_menu_log(), "a") as log:
            print(item, file=log)

    def choose(self, button, *items):
        self.click(button, "push button")
        for item in items:
            if item.endswith("…"):
                avoid_tooltips()
            self.activate(item)
        # A click on the same button while its menu is still closing would not open it again.
        wait_for(
            lambda: not self.search(lambda node: node.role == "menu item"), "the menu to close"
        )

    def choose_at(self, target, item, x=None, y=None):
        """Picks from the context menu of a control, or of the label with this text."""
        self.click(target, "label", x, y, button=3)
        self.activate(item)

    def is_on(self, name):
        return bool(self.find(name, "push button").states() & {"pressed", "checked"})

    def wait_until_gone(self, name, role=None):
        wait_for(lambda: not self.lookup(name, role), f"“{name}” to go")

    def wait_for_text(self, name, text):
        wait_for(lambda: self.text(name) == text, f"“{text}” in “{name}”")

    def look(self, node):
        """A picture of the control, once it has stopped changing."""
        pictures = [None]

        def is_steady():
            if len(pictures) > 1 and (node is None or node.name == "3D Preview"):
                time.sleep(REFINING_SECONDS)
            self.settle()
            pictures.append(self.screenshot(node))
            return pictures[-1] == pictures[-2]

        wait_for(is_steady, "a steady picture")
        return pictures[-1]

    def count(self, node, is_wanted):
        """How many of the control's pixels have such a color."""
        return count_pixels(self.screenshot(node), is_wanted)

    def wait_for_picture(self, node, picture, what):
        """Waits until the control looks like this again, but for a focus ring or a pointer."""
        wait_for(lambda: measure_change(picture, self.screenshot(node)) < 0.001, what)

    @contextmanager
    def changing(self, node, share):
        """Checks that more than this share of the control is redrawn in a clearly other color.

        The edges do not count, where a focus ring or a scroll bar may come and go."""
        before = self.look(node)
        yield
        wait_for(lambda: measure_change(before, self.screenshot(node)) > share, "another picture")

    def pick(self, button, name):
        self.click(button, "push button")
        self.find("Names")
        self.settle()
        self.type(name)
        self.keys("Return")

    def wait_for_dialog(self):
        """Its controls are listed before it is on the screen and has the keyboard."""
        wait_for(lambda: xdotool("getactivewindow") not in ("", self.window), "the dialog")
        self.settle()

    def choose_file(self, path):
        wait_for(
            lambda: xdotool("getactivewindow") != self.window
            and self.lookup("Cancel", "push button"),
            "the file chooser",
        )
        self.settle(rest=TYPING_PAUSE_SECONDS)
        self.keys("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.keys("Return")

    def answer(self, label):
        avoid_tooltips()
        self.find(label, "push button").activate()
        self.settle()

    def wait_for_title(self, title):
        wait_for(
            lambda: self.is_alive()
            and xdotool("getactivewindow", "getwindowname") == f"{title} – Muster",
            title,
        )
        self.window = xdotool("getactivewindow")

    def save(self, name):
        self.wait_for_title(f"• {name}")
        self.keys("ctrl+s")
        self.wait_for_title(name)

    def wait_for_journal(self, text):
        """Waits until unsaved work with this text in it would survive a kill."""

        def has_text():
            try:
                entries = self.home.glob(".local/state/muster/recovery/*.journal")
                return any(text.encode() in entry.read_bytes() for entry in entries)
            except FileNotFoundError:
                return False

        wait_for(has_text, f"“{text}” in the journal")
        # The entries for other files and for folders may still be on their way to the disk.
        wait_for_rest([self.process.pid], REST_SECONDS, TIMEOUT)

    def screenshot(self, node=None, margin=0):
        """Of the control, or else of the screen."""
        screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        if not node:
            return screen
        place = dict(
            line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.window).split()
        )
        x, y, box = int(place["X"]), int(place["Y"]), node.box()
        left, top = x + box.x, y + box.y
        right, bottom = left + box.width + margin, top + box.height + margin
        return screen.crop((left + 5 - margin, top + 5 - margin, right, bottom))

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        status = self.process.wait(TIMEOUT)
        log = Path(self.log).read_text()
        assert status in (0, -signal.SIGTERM, -signal.SIGKILL), log
        assert "Sanitizer" not in log and "runtime error" not in log, log
