"""What the game allows an editor to do with the questions."""
