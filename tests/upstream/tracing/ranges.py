"""The build ranges that the collection declares, by topic and name."""

import importlib
import re
from collections.abc import Iterator
from pathlib import Path

from plugins.plugin_utils.releases._versions import Builds

PACKAGE = "plugins.plugin_utils.releases"
FOLDER = Path(__file__).parents[3].joinpath(*PACKAGE.split("."))

_DEFINITION = re.compile(r"^(?:class )?([A-Z_]\w*)(?:[:(]| =)", re.MULTILINE)


def declared_ranges() -> dict[str, dict[str, Builds]]:
    """Names read as in the source: ``CHECKS_IMAGES``, ``Refuses.DNSMASQ_OFF``, ``TOOLS[clock][ntp]``."""
    found = []
    for path in sorted(FOLDER.glob("_*.py")):
        module = importlib.import_module(f"{PACKAGE}.{path.stem}")
        for name in _DEFINITION.findall(path.read_text()):
            found += [(path.stem[1:], *each) for each in named_ranges(name, getattr(module, name))]
    topics: dict[str, dict[str, Builds]] = {}
    seen = set()
    # A table may repeat a range that has a name of its own.
    for topic, name, builds in sorted(found, key=lambda each: "[" in each[1]):
        if builds not in seen:
            seen.add(builds)
            topics.setdefault(topic, {})[name] = builds
    return topics


def named_ranges(name: str, value: object) -> Iterator[tuple[str, Builds]]:
    if isinstance(value, Builds):
        yield name, value
    elif isinstance(value, type):
        for key, member in vars(value).items():
            if key.isupper():
                yield from named_ranges(f"{name}.{key}", member)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from named_ranges(f"{name}[{_label(key)}]", member)
    elif isinstance(value, tuple | list):
        # A row goes by its first value that is no range.
        labels = [_label(member) for member in value if not isinstance(member, Builds)]
        for member in value:
            is_row = isinstance(member, Builds) and labels
            yield from named_ranges(f"{name}[{labels[0]}]" if is_row else name, member)


def _label(value: object) -> str:
    if isinstance(value, tuple) and value:
        return ".".join(map(str, value)) if isinstance(value[0], int) else _label(value[0])
    return str(value)
