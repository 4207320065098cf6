"""What a time zone is called on screen."""

import re
from datetime import tzinfo


def zone_name(zone: tzinfo) -> str:
    """Return a zone's name, but `UTC-8` for `Etc/GMT+8`, whose sign would mislead anyone."""
    if fixed := re.fullmatch(r"Etc/GMT([+-]\d+)", str(zone)):
        return f"UTC{-int(fixed[1]):+d}"
    return str(zone)
