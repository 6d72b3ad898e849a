"""What the audience sees: the game after hold, delay and the producer's choices."""
