"""Unpacks conda-forge's packages for Windows: `python conda_packages.py FOLDER CACHE SPEC...`"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def unpack(folder: Path, cache: Path, specs: list[str]) -> None:
    gateway = rattler.Gateway(cache_dir=cache / "index")
    records = await rattler.solve(["conda-forge"], specs, gateway, ["win-64", "noarch"])
    windows = rattler.Subdir("win-64")
    await rattler.install(records, folder, cache, platform=windows, show_progress=False)


if __name__ == "__main__":
    asyncio.run(unpack(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
    os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
