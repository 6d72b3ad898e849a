"""What must hold for the program however it was installed."""

import contextlib
import json
import socket
import subprocess
import urllib.request

from PySide6.QtGui import QImage

from genium_desk.cli import CALLS
from genium_desk.desk.desk import Desk
from genium_desk.desk.json_commands import submit_json
from tests.games import demo_script

SMALL_MONITORS = ((1366, 768), (960, 540))


def run(program, *arguments, folder, env):
    command = list(map(str, (*program, *arguments)))
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def dealt_show(folder):
    with Desk.open(folder / "игра.genium", create=True) as desk:
        submit_json(desk, demo_script())
        submit_json(desk, {"do": "deal"})
        return desk.path


def check_calls_load(program, folder, env):
    for call in CALLS:
        assert f"genium-desk {call}" in run(program, call, "--help", folder=folder, env=env)


def check_draws(program, folder, env):
    """The doctor finds the fonts and the translations, and the painter its theme."""
    show = dealt_show(folder)
    assert json.loads(run(program, "state", show, folder=folder, env=env))["phase"] == "betting"
    assert "Загружены: Inter" in run(program, "doctor", "--lang", "ru", folder=folder, env=env)
    run(program, "render", show, "--out", "air.png", "--size", "640x360", folder=folder, env=env)
    assert colours(QImage(str(folder / "air.png"))) > 200


def check_demo_goes_on_air(studio):
    """The booth takes a key, its output process draws, and the links serve the overlay."""
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    studio.start_booth("--demo", "--remote", port)
    studio.wait_for(lambda: colours(studio.grab("AIR")) > 200, "the slate")
    slate = studio.still("AIR")
    assert len(studio.outputs()) == 1
    studio.press("space")
    studio.wait_for(lambda: studio.grab("AIR") != slate, "the first deal on air")

    def fetch(route):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        address = f"http://127.0.0.1:{port}{route}"
        with contextlib.suppress(OSError), direct.open(address, timeout=10) as reply:
            return reply.read().decode()

    assert "<script" in studio.wait_for(lambda: fetch("/overlay"), "the overlay page")
    studio.wait_for(lambda: json.loads(fetch("/api/frame"))["hand"] == 1, "the frame of hand 1")
    assert "Traceback" not in studio.logs()


def colours(image):
    spots = ((x, y) for x in range(0, image.width(), 5) for y in range(0, image.height(), 5))
    return len({image.pixel(x, y) for x, y in spots})
