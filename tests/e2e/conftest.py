import pytest
from driver import APP_ID, App, Desktop
from square import Square


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("desktop"))
    yield desktop
    desktop.close()


@pytest.fixture
def start(desktop, request, tmp_path):
    """Starts the editor, and afterwards checks that it ends cleanly."""
    apps, failures = [], request.session.testsfailed

    def start(*paths, **environment):
        apps.append(App(desktop, tmp_path, *paths, **environment))
        return apps[-1]

    yield start
    for app in apps:
        if app.process.poll() is None and request.session.testsfailed > failures:
            app.screenshot().save(tmp_path / "shot.png")
        app.stop()


@pytest.fixture
def prefer(tmp_path):
    """Stores preferences for the next start."""

    def store(**values):
        path = tmp_path / ".config/glib-2.0/settings/keyfile"
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = [f"{key.replace('_', '-')}={value}\n" for key, value in values.items()]
        path.write_text(f"[{APP_ID.replace('.', '/')}]\n{''.join(lines)}")

    return store


@pytest.fixture
def square(start, mods):
    return Square(start, mods / "square.xml")
