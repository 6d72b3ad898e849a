"""Undo, amend and the takes: changing which steps are in force."""
