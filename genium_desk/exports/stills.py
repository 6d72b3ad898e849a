"""A transparent still for each step."""

import errno
import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize
from PySide6.QtGui import QImage, QImageWriter

from genium_desk.broadcast.stage import Stage
from genium_desk.exports.context import ExportContext
from genium_desk.exports.names import still_name
from genium_desk.exports.staging import Staging, flush
from genium_desk.frames import Countdown, Picture
from genium_desk.show.state import State
from genium_desk.show.views import frame_for


def stage_for(context: ExportContext) -> Stage:
    size, layout = QSize(*context.options.size), context.options.layout
    return Stage(size, context.look, background="transparent", layout=layout, ticking=True)


def picture_of(context: ExportContext, state: State, countdown: Countdown | None = None) -> Picture:
    if context.options.view == "hole_cards":
        frame = frame_for(state).model_copy(update={"seats": frame_for(state, "insider").seats})
    else:
        frame = frame_for(state, context.options.view)
    return Picture(frame=frame, language=context.options.language, countdown=countdown)


def write(context: ExportContext, staging: Staging, folder: Path) -> None:
    stage = stage_for(context)
    for step in context.steps():
        stage.show(picture_of(context, step.after), 0.0, animate=False)
        label = context.timing.label(step.row)
        name = still_name(label, step.after.hand_number, step.number, context.options)
        staging.need_room()
        draft = staging.draft(folder / name)
        draft.write_bytes(_png(stage.image()))
        flush(draft)


def _png(image: QImage) -> bytes:
    target = QBuffer()
    target.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(target, QByteArray(b"png"))
    writer.setCompression(25)  # several times faster than the default, and little larger
    if not writer.write(image):
        raise OSError(errno.ENOMEM, os.strerror(errno.ENOMEM))
    return bytes(target.data().data())
