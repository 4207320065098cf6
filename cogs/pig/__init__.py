"""Pig, in its three kinds: `solo`, `duel` and `table`. What they share is here, with `/pig`."""
