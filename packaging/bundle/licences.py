"""Collects the licence of everything that goes into the bundle, and fails if one is missing."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_FILE = re.compile(
    r"\.dist-info/(licenses/|sboms/.*\.spdx$|LICEN[CS]E|COPYING|NOTICE)", re.I
)
# Qt's wheels name their licence, and do not carry its text.
_QT_TEXTS = sorted((Path(__file__).parent / "qt-licences").iterdir())
_QT_PARTS = ("pyside6_addons", "pyside6_essentials", "shiboken6")
_PREFACE = """\
Genium Desk is built with the parts listed below. Each folder here holds one part's licence.

Qt and PySide6 are used unchanged, under the GNU LGPL version 3. They are separate libraries in
this bundle, and may be replaced by other builds of the same version. Their source is at
https://download.qt.io/official_releases/ (qt/ and QtForPython/).

FFmpeg is the build that comes with Qt Multimedia. It is under the GNU LGPL version 2.1 or later, is
used unchanged under version 3, and may be replaced likewise. Its source is at https://ffmpeg.org/.

"""


class Part(NamedTuple):
    name: str
    version: str
    texts: list[Path]


def write(folder: Path, sources: Iterable[str], root: Path) -> None:
    """`sources` are the files that the bundle is made of."""
    files = {Path(source) for source in sources}
    font = Part("Inter", "(font)", [root / "resources" / "fonts" / "OFL.txt"])
    ffmpeg = Part("FFmpeg", "(in Qt Multimedia)", _QT_TEXTS)
    parts = [_python(), font, ffmpeg, *_distributions(files), *_system_libraries(files)]
    shutil.rmtree(folder, ignore_errors=True)
    for part in parts:
        if not part.texts:
            raise SystemExit(f"No licence text was found for {part.name}.")
        (folder / part.name).mkdir(parents=True)
        for number, text in enumerate(part.texts, 1):
            taken = (folder / part.name / text.name).exists()
            shutil.copy(
                text, folder / part.name / (f"{number}-{text.name}" if taken else text.name)
            )
    index = "".join(f"{part.name} {part.version}\n" for part in parts)
    (folder / "README.txt").write_text(_PREFACE + index, "utf-8")


def _python() -> Part:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()]
    return Part("Python", platform.python_version(), texts[:1])


def _distributions(files: set[Path]) -> Iterator[Part]:
    found = {d.name.lower().replace("-", "_"): d for d in metadata.distributions()}
    for name, distribution in sorted(found.items()):
        own = [Path(str(file.locate())) for file in distribution.files or ()]
        # PyInstaller's own part is the executable's loader.
        if name != "genium_desk" and (name == "pyinstaller" or not files.isdisjoint(own)):
            texts = [file for file in own if _LICENCE_FILE.search(file.as_posix())]
            if not texts and "\n" in "".join(distribution.metadata.get_all("License", [])):
                texts = [file for file in own if file.name == "METADATA"]  # the text is in there
            yield Part(name, distribution.version, texts + (_QT_TEXTS if name in _QT_PARTS else []))


def _system_libraries(files: set[Path]) -> Iterator[Part]:
    """On Windows and macOS, Python's own licence covers the libraries that come with it."""
    if sys.platform != "linux":
        return
    ours = (sys.prefix, sysconfig.get_path("stdlib"))
    libraries = [
        file
        for file in files
        if ".so" in file.suffixes
        and not file.name.startswith("libpython")
        and not any(map(file.is_relative_to, ours))
    ]
    if not shutil.which("dpkg-query"):
        raise SystemExit("Build on Debian or Ubuntu: the libraries' licences are found with dpkg.")
    # A package may list its file under /lib or under /usr/lib.
    patterns = [f"*/{file.parent.name}/{file.resolve().name}" for file in libraries]
    owners = {line.partition(": ")[0] for line in _dpkg("--search", *patterns)}
    for line in _dpkg("--show", "--showformat=${Package} ${Version}\n", *sorted(owners)):
        name, version = line.split()
        text = Path("/usr/share/doc", name, "copyright")
        cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text.read_text("utf-8"))
        yield Part(name, version, [text, *filter(Path.exists, map(Path, sorted(set(cited))))])


def _dpkg(*arguments: str) -> list[str]:
    return subprocess.check_output(["dpkg-query", *arguments], encoding="utf-8").splitlines()
