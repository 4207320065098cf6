"""The real bot in a simulated channel. Run it with `make demo`."""
