from tests.control.libltc import needs_libltc
from tests.control.recorder import Recorder
from tests.loudspeakers import needs_loudspeakers

FRAME = 1 / 25


@needs_libltc
@needs_loudspeakers
def test_the_booth_follows_a_real_input(tmp_path):
    def locked(told):
        return "✓ LTC locked" in told["status"] and abs(told["error"]) < FRAME

    with Recorder(tmp_path) as recorder:
        recorder.until(lambda told: "⚠ LTC lost" in told["status"])
        recorder.roll("25", "03:00:00:00")
        assert recorder.until(locked)["banner"] == ""
        ((level, text),) = recorder.ask("check")["check"]
        assert (level, text[:15]) == ("GOOD", "Timecode 03:00:")

        recorder.pull()
        told = recorder.until(lambda told: "⚠ LTC running on" in told["status"])
        assert abs(told["error"]) < FRAME
        assert recorder.ask("check")["check"][0][0] == "WARNING"

        recorder.plug()
        recorder.roll("30", "17:00:00:00")
        told = recorder.until(
            lambda told: "LTC 30" in told["status"] and abs(told["error"]) < FRAME
        )
        assert "30 frames a second, but the show is at 25" in told["banner"]
