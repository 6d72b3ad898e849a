"""Listens to an audio input on a thread of its own, so that a busy booth loses no sample."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, QThread, QTimer
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSource, QMediaDevices

from genium_desk.ltc.live import LiveReader
from genium_desk.ltc.settings import Source
from genium_desk.qt_guard import guarded
from genium_desk.text import Problem
from genium_desk.timecode import SECOND, Heard

# No multiple of a driver's usual period, so that some reading comes just after its piece.
_POLL_MS = 47
_BUFFER_SECONDS = 0.25
_DEAD_AFTER = 3 * SECOND


def find_input(source: Source) -> QAudioDevice | None:
    """Never another in its place: a microphone might hear some other timecode."""
    inputs = QMediaDevices.audioInputs()
    same = [each for each in inputs if id_of(each) == source.device]
    alike = [each for each in inputs if each.description() == source.name]
    return same[0] if same else alike[0] if len(alike) == 1 else None


def id_of(device: QAudioDevice) -> str:
    return bytes(device.id().data()).decode("utf-8", "replace")


@guarded
class Listener(QThread):
    """It ends by itself when the input stops giving sound, will not open, or its time is up."""

    def __init__(
        self, source: Source, steady: Callable[[], int], seconds: float = math.inf
    ) -> None:
        super().__init__()
        if (device := find_input(source)) is None:
            raise Problem("ltc.no_input", name=source.name)
        self._device, self._format = device, device.preferredFormat()
        self._format.setSampleFormat(QAudioFormat.SampleFormat.Float)
        if source.channel > (channels := self._format.channelCount()):
            raise Problem("ltc.no_channel", channel=source.channel, n=channels)
        self._channel, self._steady = source.channel - 1, steady
        self._until = steady() + seconds * SECOND
        self._reader = LiveReader(self._format.sampleRate())
        self.sounding = False
        """Whether samples have come, if only silent ones."""
        self.peak = 0.0
        """Of the last piece; 1 is full scale."""

    @property
    def heard(self) -> Heard | None:
        return self._reader.heard

    def stop(self) -> None:
        self.quit()
        self.wait()

    def run(self) -> None:
        audio = QAudioSource(self._device, self._format)
        audio.setBufferSize(self._format.bytesForDuration(round(_BUFFER_SECONDS * SECOND)))
        if (stream := audio.start()) is None:
            return
        channels, last_sound = self._format.channelCount(), self._steady()

        def read() -> None:
            nonlocal last_sound
            data = stream.readAll().data() if stream.isOpen() else b""
            now = self._steady()
            if data:
                last_sound, self.sounding = now, True
                samples = np.nan_to_num(np.frombuffer(data, np.float32)[self._channel :: channels])
                self.peak = float(np.abs(samples).max())
                self._reader.feed(samples, now)
            if now > min(last_sound + _DEAD_AFTER, self._until):
                self.quit()

        timer = QTimer(interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(read, Qt.ConnectionType.DirectConnection)
        timer.start()
        try:
            self.exec()
        finally:
            timer.stop()
            audio.stop()
