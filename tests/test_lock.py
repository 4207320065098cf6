"""constraints.txt, which pip would let fall behind the requirements without a word."""

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.known import ROOT


def lines_of(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith(("#", "-r "))]


def test_the_lock_pins_every_requirement_within_its_range():
    pins = {}
    for pin in map(Requirement, lines_of("constraints.txt")):  # A line for an index would raise.
        (specifier,) = pin.specifier
        assert specifier.operator == "=="
        pins[pin.name] = specifier.version
    for line in lines_of("requirements.txt") + lines_of("requirements-dev.txt"):
        wanted = Requirement(line)
        version = pins.get(canonicalize_name(wanted.name))
        assert version, f"{wanted.name} is not pinned. Run `make lock`."
        assert version in wanted.specifier, f"{line} is pinned at {version}. Run `make lock`."
