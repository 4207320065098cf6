"""What a game is, and who asked for what, in plain values. None of it does I/O."""
