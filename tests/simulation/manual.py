"""The manual's examples, for tests that run them."""

import re

from tests.lab.paths import CHECKOUT


def page(name):
    return (CHECKOUT / "docs" / name).read_text()


def examples(name, language=""):
    """The fenced blocks of one language."""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page(name), re.MULTILINE | re.DOTALL)
    return [text for marked, text in blocks if marked == language]
