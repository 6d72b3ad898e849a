"""Wraps the Windows bundle in its installer, with NSIS on Windows or on Linux."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

from environments import ROOT, SetupError, say

SETUP = ROOT / "dist" / "genium-desk-setup.exe"


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SetupError("The installer is made with NSIS 3. Get it at https://nsis.sourceforge.io/.")


def build(bundle: Path) -> int:
    """`bundle` lies in the dist/ of the checkout that built it."""
    values = {
        "BUNDLE": bundle,
        "ICON": bundle.parents[1] / "build" / "genium-desk" / "genium-desk.ico",
        "VERSION": runpy.run_path(str(ROOT / "genium_desk" / "__init__.py"))["__version__"],
        "SETUP": SETUP,
    }
    SETUP.parent.mkdir(exist_ok=True)
    say(f"Packing {SETUP}.")
    defines = [f"-D{name}={value}" for name, value in values.items()]
    recipe = ROOT / "packaging" / "windows" / "installer.nsi"
    command = [makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, str(recipe)]
    return subprocess.call(command, env=os.environ | {"LC_ALL": "C.UTF-8"})
