"""A whole taping day, by the guide, with everything going wrong once.

With GENIUM_DESK_PROGRAM set it drives a bundle. Screenshots stay in the test's folder, in `shots`.
"""

import json
import signal
import time

import pytest

from genium_desk.text import Words
from tests.crew import Crew, share_unlike
from tests.games import demo_script
from tests.remote.browser import Browser, needs_chromium
from tests.remote.rig import free_port
from tests.shared import SHARED
from tests.studio import Studio, needs_studio, program

pytestmark = [needs_studio, needs_chromium]
ru = Words("ru")
NAMES = ["Анна", "Борис", "Вера", "Глеб", "Дарья", "Константин Преображенский", "Жанна", "Зоя"]


@pytest.fixture
def browser(qapp):
    browser = Browser()
    yield browser
    browser.close()


def writers_sheet(folder):
    """A real one where there is one, or else the demo's questions as a Russian Excel saves them."""
    real = SHARED / "questions" / "ru_colour_marked.xlsx"
    if real.exists():
        return real
    rows = ([q["topic"], q["text"], *q["options"], q["correct"]] for q in demo_script()["rundown"])
    lines = ["Тема;Вопрос;A;B;C;D;Ответ", *(";".join(row) for row in rows)]
    (folder / "sheet.csv").write_text("\r\n".join(lines), "utf-8-sig")
    return folder / "sheet.csv"


def stacks(crew):
    return [seat.stack for seat in crew.state.seats]


def seat_players(crew):
    crew.look("start")
    crew.press("n")
    time.sleep(1)
    crew.studio.type("Выпуск 12\r" + "\r".join(NAMES))
    crew.look("new-show")
    crew.press("ctrl+enter")
    crew.find_show()
    assert [player.name for player in crew.state.players] == NAMES


def import_questions(crew, sheet):
    crew.wait_for_window("Выпуск 12")
    crew.press("f2 1")
    crew.wait_for_window(ru("rundown.title"))
    crew.press("ctrl+o")
    crew.wait_for_window(ru("rundown.import"))
    crew.type_latin(f"{sheet}\r")
    crew.wait_for_window(ru("rundown.title"))
    crew.wait_for_log("Read a table")
    crew.look("import")
    crew.press("ctrl+enter")
    crew.wait_for_log("Stored an import")
    assert crew.record.rundown.hands
    crew.look("rundown")
    crew.press("esc")
    crew.wait_for_window("Выпуск 12")


def correct_a_bet_six_actions_later(crew):
    crew.play("space")
    crew.play("150 enter f c f f c", 6)
    crew.press("e 6 200 enter")
    crew.look("correction")
    crew.play("enter")
    assert stacks(crew) == [975, 950, 800, 1000, 800, 1000, 1000, 800]
    crew.see_game_on_air("corrected")


def throw_out_a_question(crew):
    crew.play("f f")
    crew.ask()
    crew.log_cards(right={5})
    crew.press("j 2 enter")
    crew.studio.type("Подсказка из зала")
    crew.look("jury")
    crew.play("enter")
    assert crew.state.slot(1).dropped
    crew.finish_hand(right={3})
    crew.see_game_on_air("payout")
    crew.play("enter")
    assert stacks(crew) == [975, 950, 1475, 1000, 800, 1000, 1000, 800]


def retake_a_raise(crew):
    crew.play("space")
    crew.play("300 enter c", 2)
    crew.press("e 2 r")
    crew.studio.type("Микрофон в кадре")
    crew.play("enter")
    assert (crew.record.timeline.position.take, crew.state.table.to_act) == (2, 4)
    crew.see_game_on_air("retake")


def pull_the_monitor(crew):
    studio, before = crew.studio, crew.studio.grab("DESK")
    studio.pull()
    studio.wait_for(lambda: share_unlike(studio.grab("DESK"), before) > 0.02, "the banner")
    crew.play("a enter")
    studio.grab("DESK").save(str(crew.shots / "pulled.png"))
    studio.plug()
    crew.see_game_on_air("plugged")


def kill_the_booth(crew):
    studio = crew.studio
    crew.play("a enter f")
    crew.see_game_on_air("all-in")
    picture, (output,) = studio.still(), studio.outputs()
    studio.booth.kill()
    studio.booth.wait()
    studio.start_booth()
    assert studio.grab("AIR") == picture
    crew.look("offer")
    crew.press("enter")
    crew.wait_for_window("Выпуск 12")
    crew.play("f f f f a enter")
    assert studio.outputs() == [output]


def export_everything(crew, folder):
    crew.press("f2 6")
    crew.wait_for_window(ru("export.title"))
    time.sleep(0.5)
    crew.look("export")
    crew.press("esc")
    export = ("export", crew.show, "--format", "all", "--size", "320x180", "--out", folder)
    crew.studio.tool(*program(), *export)
    kinds = {path.suffix for path in folder.rglob("*")}
    assert kinds >= {".edl", ".xml", ".txt", ".otio", ".csv", ".xlsx", ".pdf", ".jsonl", ".png"}
    played = json.loads(crew.studio.tool(*program(), "play", next(folder.glob("*.jsonl"))))
    assert played["seats"] == crew.record.report()["seats"]


def test_a_taping_day(tmp_path, browser):
    port = free_port()
    with Studio(tmp_path, monitors=((1366, 768), (1280, 720))) as studio:
        crew = Crew(studio)
        studio.start_booth("--remote", port)
        seat_players(crew)
        import_questions(crew, writers_sheet(tmp_path))
        overlay = browser.open(f"http://127.0.0.1:{port}/overlay")
        correct_a_bet_six_actions_later(crew)
        overlay.wait("body", "675")
        throw_out_a_question(crew)
        retake_a_raise(crew)
        pull_the_monitor(crew)
        kill_the_booth(crew)
        assert crew.state.contenders == [3, 4, 5]
        overlay.wait("body", "2\u00a0825")
        (crew.shots / "overlay.png").write_bytes(overlay.screenshot())
        crew.finish_hand(right={5})
        crew.see_game_on_air("side-pots")
        crew.play("enter")
        assert stacks(crew) == [975, 925, 675, 200, 2425, 1000, 1000, 800]

        crew.play("space")
        crew.play("a enter a enter a enter a enter a enter a enter a enter a enter")
        crew.finish_hand(right={5})
        crew.play("enter")
        assert (crew.state.phase, crew.state.seat(5).stack) == ("over", 8000)
        crew.see_game_on_air("winner")
        export_everything(crew, tmp_path / "hand-off")
        assert crew.verify()["ok"]
        studio.booth.send_signal(signal.SIGTERM)
        assert studio.booth.wait(20) == 0
        studio.wait_for(lambda: not studio.outputs(), "the output to go")
        assert "Traceback" not in studio.logs()
