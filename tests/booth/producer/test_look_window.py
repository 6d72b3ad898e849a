import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from genium_desk.booth.producer.look_window import LookWindow
from genium_desk.desk.json_commands import submit_json
from tests.remote.rig import until


@pytest.fixture
def window(qtbot, desk):
    made = LookWindow(desk, None)
    qtbot.addWidget(made)
    made.show()
    return made


def test_a_bad_theme_gets_a_message_and_the_last_good_one_stays(desk, window, tmp_path):
    window.themes["daylight"].click()
    until(lambda: not window.busy)
    assert desk.look.theme.name == "daylight"
    (tmp_path / "bad.toml").write_text('[colours]\ntext = "white"\n', encoding="utf-8")
    window.set_theme(tmp_path / "bad.toml")
    until(lambda: not window.busy)
    assert "colours.text" in window.message.text()
    assert desk.look.theme.name == "daylight"
    assert [name for name, button in window.themes.items() if button.isChecked()] == ["daylight"]


def test_a_photo_is_copied_into_the_show_and_a_bad_one_is_not(desk, window, tmp_path):
    photo = QImage(60, 80, QImage.Format.Format_RGB32)
    photo.fill(Qt.red)
    photo.save(str(tmp_path / "photo.png"))
    window.set_photo(2, tmp_path / "photo.png")
    until(lambda: not window.busy)
    kept = desk.look
    assert list(kept.photos) == [desk.air.picture().frame.seats[1].person]
    (tmp_path / "notes.png").write_text("no picture", encoding="utf-8")
    window.set_photo(2, tmp_path / "notes.png")
    until(lambda: not window.busy)
    assert "notes.png" in window.message.text()
    assert desk.look == kept
    window.rows[2].no_photo.click()
    until(lambda: not window.busy)
    assert not desk.look.assets
    assert window.message.isHidden()


def test_a_short_name_ends_the_warning_and_is_one_step(qtbot, desk, window):
    submit_json(desk, {"do": "rename", "seat": 3, "name": "W" * 40})
    row, steps = window.rows[3], desk.report()["step"]
    assert row.warning.isVisible()
    qtbot.keyClicks(row.fields["short"], "Will")
    assert not row.warning.isVisible()
    submit_json(desk, {"do": "deal"})
    assert desk.state.players[2].short == ""
    for _ in range(2):
        qtbot.keyClick(row.fields["short"], Qt.Key_Return)
    assert (desk.state.players[2].short, desk.report()["step"]) == ("Will", steps + 2)
    submit_json(desk, {"do": "undo"})
    assert row.fields["short"].text() == ""
