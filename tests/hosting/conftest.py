import pytest

from skirmish.tui.hosting.guest_app import GuestApp


@pytest.fixture
def guest_apps(monkeypatch):
    apps, serve = [], GuestApp.serve
    monkeypatch.setattr(GuestApp, "serve", lambda app: apps.append(app) or serve(app))
    return apps


@pytest.fixture
def guest_screens(monkeypatch):
    """The name of each kind of screen that a guest has been shown."""
    opened, push = set(), GuestApp.push_screen

    def noted(app, screen, *more, **options):
        opened.add(type(screen).__name__)
        return push(app, screen, *more, **options)

    monkeypatch.setattr(GuestApp, "push_screen", noted)
    return opened
