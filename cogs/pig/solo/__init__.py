"""Solo Pig."""
