"""The Pig & Poker bot. It installs as `pigpoker`, so it imports itself relatively."""

__version__ = "4.0.0"
