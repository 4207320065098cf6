"""Sentences that are written in English now, and translated once their reader is known."""


def translatable(english: str) -> str:
    """Return ``english`` unchanged, and mark it to be collected into the catalogues."""
    return english


class Text:
    """A sentence with the values for its ``{placeholders}``, not yet in any reader's language.

    A sentence that depends on a number also has a ``plural``, and that number as ``n``::

        Text("Wait {n} minute.", "Wait {n} minutes.", n=3)
    """

    def __init__(self, english: str, plural: str | None = None, /, **values: object) -> None:
        self.english = english
        self.plural = plural
        self.values = values
