"""Puts posed sprites on the device's pixels, over the output's background."""

import re

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from genium_desk.broadcast import keying
from genium_desk.broadcast.backdrop import backdrop
from genium_desk.broadcast.canvas import art
from genium_desk.broadcast.geometry import SHEET
from genium_desk.broadcast.motion import Pose, Sprite
from genium_desk.broadcast.render_context import RenderContext, blank
from genium_desk.text import Problem
from genium_desk.theme import Look

BACKGROUNDS = ("theme", "transparent", "fill", "key")
_Mode = QPainter.CompositionMode
_MIRROR = QTransform.fromScale(-1, 1)

Placed = tuple[QRect, Pose]


class Compositor:
    def __init__(self, size: QSize, look: Look, background: str, *, mirrored: bool) -> None:
        self.key = background if re.fullmatch("#[0-9a-fA-F]{6}", background) else None
        if not self.key and background not in BACKGROUNDS:
            raise Problem("air.bad_background", given=background)
        self.bounds = QRect(0, 0, max(1, size.width()), max(1, size.height()))
        scale = min(self.bounds.width() / SHEET.w, self.bounds.height() / SHEET.h)
        w, h = max(1, round(SHEET.w * scale)), max(1, round(SHEET.h * scale))
        self.sheet = QRect((self.bounds.width() - w) // 2, (self.bounds.height() - h) // 2, w, h)
        self.context = RenderContext(look, scale, self.key)
        self.background = background
        self._mirrored = mirrored
        self._backdrop: QImage | None = None

    def rect(self, pose: Pose) -> QRect:
        """The device pixels that a pose covers."""
        context, sprite = self.context, pose.layers[-1][0]
        w, h = context.extent(sprite.w, sprite.h, sprite.bleed)
        margin = context.margin(sprite.bleed)
        x, y = round(pose.x * context.scale) - margin, round(pose.y * context.scale) - margin
        wide, tall = max(1, round(w * pose.wide * pose.shown)), max(1, round(h * pose.tall))
        x += round(w * (1 - pose.wide) / 2)
        if self._mirrored:
            x = self.sheet.width() - x - wide
        return QRect(self.sheet.x() + x, self.sheet.y() + y + (h - tall) // 2, wide, tall)

    def paint(self, painter: QPainter, region: QRegion, placed: list[Placed]) -> None:
        placed = [each for each in placed if region.intersects(each[0])]
        painter.save()
        painter.setClipRegion(region, Qt.ClipOperation.IntersectClip)
        if self.key or self.background == "key":
            self._paint_keyed(painter, region, placed)
        else:
            self._paint_background(painter, region)
            painter.setClipRect(self.sheet, Qt.ClipOperation.IntersectClip)
            self._paint_sprites(painter, placed)
        painter.restore()

    def _paint_background(self, painter: QPainter, region: QRegion) -> None:
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        if self.background == "transparent":
            painter.fillRect(self.bounds, Qt.GlobalColor.transparent)
        elif self.background == "fill" or self.sheet != self.bounds:
            painter.fillRect(self.bounds, Qt.GlobalColor.black)
        if self.background == "theme":
            if self._backdrop is None:
                drawn = self._facing(self.context.drawn(art(backdrop), SHEET.w, SHEET.h, 0))
                drawn.reinterpretAsFormat(QImage.Format.Format_RGB32)
                self._backdrop = drawn
            whole = QRect(0, 0, self.sheet.width(), self.sheet.height())
            painter.drawImage(self.sheet.topLeft(), self._backdrop, whole)
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)

    def _paint_keyed(self, painter: QPainter, region: QRegion, placed: list[Placed]) -> None:
        painter.fillRect(self.bounds, self.key or "#000000")
        for area in _rects(region & self.sheet):
            inside = [each for each in placed if area.intersects(each[0])]
            covered = QRect()
            for rect, _ in inside:
                covered |= rect & area
            if covered.isEmpty():
                continue
            layer = blank(covered.width(), covered.height())
            with QPainter(layer) as layer_painter:
                layer_painter.translate(-covered.topLeft())
                self._paint_sprites(layer_painter, inside)
            if self.key:
                keying.paint_chroma(painter, covered.topLeft(), layer, self.key)
            else:
                keying.paint_key(painter, covered.topLeft(), layer)

    def _paint_sprites(self, painter: QPainter, placed: list[Placed]) -> None:
        for rect, pose in placed:
            opacity = round(pose.opacity) if self.key else pose.opacity
            if not opacity:
                continue
            image = self._blended(pose)
            painter.setOpacity(opacity)
            if pose.wide < 1 or pose.tall < 1:
                painter.drawImage(rect.topLeft(), image.scaled(rect.size()))
            else:
                x = image.width() - rect.width() if self._mirrored else 0
                painter.drawImage(rect.x(), rect.y(), image, x, 0, rect.width(), rect.height())

    def _blended(self, pose: Pose) -> QImage:
        """Shares are added up, so a dissolving plate never turns see-through."""
        layers = [(self.image(sprite), share) for sprite, share in pose.layers if share > 0]
        if len(layers) == 1:
            return layers[0][0]
        blend, total = layers[0][0].copy(), layers[0][1]
        with QPainter(blend) as painter:
            painter.setCompositionMode(_Mode.CompositionMode_Source)
            for image, share in layers[1:]:
                total += share
                painter.setOpacity(share / total)
                painter.drawImage(0, 0, image)
        return blend

    def image(self, sprite: Sprite) -> QImage:
        if sprite.image is None:
            draw = self.context.kept if sprite.scenery else self.context.drawn
            sprite.image = self._facing(draw(sprite.art, sprite.w, sprite.h, sprite.bleed))
        return sprite.image

    def _facing(self, image: QImage) -> QImage:
        return image.transformed(_MIRROR) if self._mirrored else image


def _rects(region: QRegion) -> list[QRect]:
    rects: list[QRect] = list(region)  # type: ignore[call-overload]
    return rects if len(rects) <= 24 else [region.boundingRect()]
