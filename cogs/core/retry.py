"""How long to wait before trying something again."""


def retry_delay(failures: int, longest: float = 10) -> float:
    """Return the seconds to wait after that many failures in a row: 2, 4, 8, up to ``longest``."""
    return min(2.0 ** min(failures, 20), longest)
