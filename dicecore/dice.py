"""A game's dice, all drawn from one secret seed.

Stored games are replayed from this stream, so it must never change.
"""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Iterator

from . import RuleError

__all__ = ["FACES", "new_seed", "seal", "stream"]

FACES = (1, 2, 3, 4, 5, 6)

_SEED_BYTES = 32
_UNBIASED_BELOW = 252  # The largest multiple of six that fits in a byte.


def new_seed() -> bytes:
    """Return 32 bytes from the operating system's secure source."""
    return secrets.token_bytes(_SEED_BYTES)


def seal(seed: bytes) -> str:
    """Return the seal of ``seed``: the first 32 hex digits of its SHA-256 hash.

    Showing it before a game proves afterwards that the seed was not changed, and reveals no dice.
    """
    _check_seed(seed)
    return hashlib.sha256(seed).hexdigest()[:32]


def stream(seed: bytes) -> Iterator[int]:
    """Return the endless dice of ``seed``, in the order in which they are thrown.

    >>> list(itertools.islice(stream(bytes(range(32))), 5))
    [4, 1, 2, 6, 5]
    """
    _check_seed(seed)
    return (
        byte % 6 + 1
        for block in itertools.count()
        for byte in hmac.digest(seed, block.to_bytes(8, "big"), "sha256")
        if byte < _UNBIASED_BELOW
    )


def _check_seed(seed: bytes) -> None:
    if not isinstance(seed, bytes) or len(seed) != _SEED_BYTES:
        raise RuleError(f"A seed is {_SEED_BYTES} bytes.")
