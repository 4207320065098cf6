"""The edits that are on their way to Discord, which may apply them in any order."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

_LONGEST_WAIT_SECONDS = 1  # A press must still be answered within Discord's three.


@dataclass(eq=False)
class Edit:
    """One request to edit a message."""

    version: int
    background_task: asyncio.Task[object] | None
    """The task that sends it, unless it is the response to a press."""
    is_overtaken: bool = False
    """Whether another version was on its way at the same time, and so may have landed later."""


class EditsInFlight:
    """Tells whether an edit that Discord confirmed is what the message now shows."""

    def __init__(self) -> None:
        self._edits: dict[int, list[Edit]] = {}

    @property
    def message_ids(self) -> list[int]:
        """The messages to which an edit is on its way."""
        return list(self._edits)

    def __contains__(self, message_id: int | None) -> bool:
        return message_id in self._edits

    @contextlib.contextmanager
    def sending(self, message_id: int, version: int, *, is_response: bool) -> Iterator[Edit]:
        """Mark the time in which a version of a message is on its way to Discord."""
        edit = Edit(version, None if is_response else asyncio.current_task())
        others = self._edits.setdefault(message_id, [])
        for other in others:
            if other.version != version:
                other.is_overtaken = edit.is_overtaken = True
        others.append(edit)
        try:
            yield edit
        finally:
            others.remove(edit)
            if not others:
                del self._edits[message_id]

    async def wait_for_background_edit(self, message_id: int) -> None:
        """Wait a moment for an edit of our own, which could otherwise undo a newer response."""
        tasks = [edit.background_task for edit in self._edits[message_id] if edit.background_task]
        if tasks:
            await asyncio.wait(tasks, timeout=_LONGEST_WAIT_SECONDS)
