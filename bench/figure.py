"""One measurement, and the target that it must meet."""

from typing import NamedTuple


class Figure(NamedTuple):
    """A number to report."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        """Whether it has a target and falls short of it."""
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        targets = [f"{side} {bound:.3g}" for side, bound in bounds.items() if bound is not None]
        verdict = f"{'MISSED' if self.missed else 'ok'} ({', '.join(targets)})" if targets else ""
        number = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"  {self.name:<52}{number:>8} {self.unit:<10}{verdict}".rstrip()
