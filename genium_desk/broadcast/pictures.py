"""Decoding a user's picture. It runs as `genium-desk picture`, whose exit status is the verdict."""

import faulthandler
import sys

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

NOT_A_PICTURE, TOO_MANY_PIXELS = 3, 4
MEGAPIXELS = 60
_FORMATS = {b"png", b"jpeg", b"jpg", b"webp", b"bmp", b"svg"}
_LARGEST = {"logo": QSize(2400, 1200), "background": QSize(3840, 3840), "photo": QSize(1400, 1400)}
_RASTERS = (b"\x89PNG", b"\xff\xd8", b"RIFF", b"BM")
"""Their pixels bound the work. Nothing bounds a drawing's."""
_DRAWING_SECONDS = 2.5
_DRAWING_BYTES = 450 * 2**20


def _limit_this_process() -> None:
    faulthandler.dump_traceback_later(_DRAWING_SECONDS, exit=True)  # it needs no GIL
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_DRAWING_BYTES, _DRAWING_BYTES))


def decoded(data: bytes, role: str) -> bytes:
    """The picture upright, no larger than a 4K output can use, as PNG or JPEG."""
    if not data.startswith(_RASTERS):
        _limit_this_process()
    source = QBuffer()
    source.setData(QByteArray(data))
    source.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    kind, largest = bytes(reader.format().data()), _LARGEST[role]
    # The decoder would fill the missing part of a half-copied JPEG with grey.
    cut_short = kind in (b"jpeg", b"jpg") and data.rfind(b"\xff\xd9") < data.find(b"\xff\xda")
    if kind not in _FORMATS or cut_short:
        raise SystemExit(NOT_A_PICTURE)
    size = reader.size()
    if size.width() * size.height() > MEGAPIXELS * 1_000_000:
        raise SystemExit(TOO_MANY_PIXELS)
    if kind == b"svg" or size.boundedTo(largest) != size:
        fitted = size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    image = reader.read()
    faulthandler.cancel_dump_traceback_later()
    if image.isNull():
        raise SystemExit(NOT_A_PICTURE)
    return _encoded(image, lossless=image.hasAlphaChannel() or (role != "photo" and kind == b"png"))


def _encoded(image: QImage, *, lossless: bool) -> bytes:
    target = QBuffer()
    target.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(target, QByteArray(b"png" if lossless else b"jpeg"))
    if not lossless:
        writer.setQuality(92)
    writer.write(image)
    return bytes(target.data().data())
