"""Reads theme files and photos into a look. Nothing gets in that was not decoded and bounded."""

import hashlib
import os
import re
import subprocess
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from genium_desk.broadcast import pictures
from genium_desk.broadcast.fonts import font_family
from genium_desk.broadcast.headless import ensure_gui
from genium_desk.paths import own_command
from genium_desk.sound_set import SoundSet
from genium_desk.text import Problem, one_line, tr
from genium_desk.theme import LEAST_CONTRAST, Look, Theme, bundled_themes

_THEME_KILOBYTES = 64
_FILE_MEGABYTES = 30
_MOST_DOTS = 200
_EXPECTED = {
    "name": "theme.want_name",
    "title": "theme.want_title",
    "subtitle": "theme.want_title",
    "pattern": "theme.want_pattern",
    "corners": "theme.want_corners",
    "colours": "theme.want_colour",
}


def load_theme(name_or_path: str | Path, onto: Look) -> Look:
    """`onto` with another theme: a bundled one by its name, or a file. The photos stay."""
    ensure_gui()
    path = bundled_themes().get(str(name_or_path), Path(name_or_path))
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise Problem("theme.no_theme", file=str(path), names=", ".join(bundled_themes()))
    theme = _read_theme(path)
    assets = dict(onto.assets)
    named: dict[str, object] = {
        "title": one_line(theme.title),
        "subtitle": one_line(theme.subtitle),
    }
    for role, file in (("logo", theme.logo), ("background", theme.background)):
        named[role] = _add(assets, _picture(_beside(path, file), role)) if file else None
    named["font"] = tuple(_add(assets, _font(_beside(path, file))) for file in theme.font if file)
    return _pruned(theme.model_copy(update=named), onto.photos, assets, onto.sounds)


def with_photo(look: Look, person: str, path: str | Path | None) -> Look:
    """`look` with this player's photo set, or taken away."""
    photos, assets = dict(look.photos), dict(look.assets)
    if path is None:
        photos.pop(person, None)
    else:
        ensure_gui()
        photos[person] = _add(assets, _picture(Path(path), "photo"))
    return _pruned(look.theme, photos, assets, look.sounds)


def sponsor_picture(path: Path) -> tuple[str, bytes]:
    """Its name as an asset, and its bytes."""
    assets: dict[str, bytes] = {}
    name = _add(assets, _picture(path, "logo"))
    return name, assets[name]


def _read_theme(path: Path) -> Theme:
    if path.stat().st_size > _THEME_KILOBYTES * 1024:
        raise Problem("theme.theme_too_big", file=path.name, limit=_THEME_KILOBYTES)
    try:
        text = _decoded(_bytes(path))
        for number, each in enumerate(text.split("\n"), 1):
            if each.count(".") > _MOST_DOTS:  # the parser's time grows with their square
                raise Problem("theme.bad_line", file=path.name, line=str(number))
        fields: dict[str, Any] = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        if line:
            raise Problem("theme.bad_line", file=path.name, line=line[1]) from error
        raise Problem("theme.not_toml", file=path.name) from error
    if not fields:
        raise Problem("theme.empty", file=path.name)
    if "colors" in fields and "colours" not in fields:
        fields["colours"] = fields.pop("colors")
    if isinstance(fields.get("font"), str):
        fields["font"] = [fields["font"]]
    try:
        theme = Theme.model_validate({"name": path.stem[:60]} | fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            raise Problem("theme.unknown_key", file=path.name, key=key) from error
        expected = _EXPECTED.get(str(fault["loc"][0]), "theme.want_file")
        raise Problem(expected, file=path.name, key=key) from error
    for ink, ratio in theme.colours.unreadable().items():
        found, least = (_decimal(value) for value in (ratio, LEAST_CONTRAST))
        raise Problem("theme.low_contrast", file=path.name, key=ink, found=found, least=least)
    return theme


def _decimal(value: float) -> str:
    return f"{int(value * 10) / 10}".replace(".", "," if tr.language == "ru" else ".")


def _decoded(data: bytes) -> str:
    """Notepad saves UTF-8 with or without a mark, UTF-16, or the Russian code page."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        text = data.decode("utf-16")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1251")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def _beside(theme_file: Path, name: str) -> Path:
    return theme_file.parent / name.replace("\\", "/")


def _bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Problem("theme.no_file", file=str(path))
        if path.stat().st_size > _FILE_MEGABYTES * 1024 * 1024:
            raise Problem("theme.file_too_big", file=path.name, limit=_FILE_MEGABYTES)
        return path.read_bytes()
    except OSError as error:
        raise Problem("theme.unreadable", file=str(path), cause=error.strerror) from error


def _font(path: Path) -> bytes:
    data = _bytes(path)
    if not font_family(hashlib.sha256(data).hexdigest(), data):
        raise Problem("theme.not_font", file=path.name)
    return data


def _picture(path: Path, role: str) -> bytes:
    """Decoded in a process of its own: a small drawing can ask for hours or gigabytes."""
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    command = own_command("picture", role)
    done = subprocess.run(
        command, input=_bytes(path), capture_output=True, creationflags=flags, check=False
    )
    if done.returncode == 0:
        return done.stdout
    if done.returncode == pictures.NOT_A_PICTURE:
        raise Problem("theme.not_picture", file=path.name)
    if done.returncode == pictures.TOO_MANY_PIXELS:
        raise Problem("theme.too_many_pixels", file=path.name, limit=pictures.MEGAPIXELS)
    raise Problem("theme.too_intricate", file=path.name)


def _add(assets: dict[str, bytes], data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()
    assets[name] = data
    return name


def _pruned(
    theme: Theme, photos: Mapping[str, str], assets: Mapping[str, bytes], sounds: SoundSet
) -> Look:
    used = theme.asset_names() | set(photos.values()) | sounds.asset_names()
    return Look(
        theme, dict(photos), {name: data for name, data in assets.items() if name in used}, sounds
    )
