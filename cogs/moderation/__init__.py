"""`/dicemod` and `/forgetme`."""
