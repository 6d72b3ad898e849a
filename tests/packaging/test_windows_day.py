"""The dress rehearsal on the program that `test_windows.py` has left installed."""

from tests.packaging.wine_studio import WineStudio
from tests.test_dress_rehearsal import rehearse


def test_a_taping_day_on_windows(tmp_path, qapp):
    rehearse(WineStudio, tmp_path)
