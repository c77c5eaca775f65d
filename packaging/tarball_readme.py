# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A tarball's README: the checkout's, with its own commands in place of those that need the Makefile."""

import re
from pathlib import Path

import yaml

SOURCE = Path(__file__).resolve().parents[1]
VERSION = yaml.safe_load((SOURCE / "galaxy.yml").read_text())["version"]

_FOR_A_CHECKOUT = re.compile(r"<!-- checkout -->\n.*?<!-- /checkout -->\n", re.DOTALL)


def readme(form: str) -> str:
    commands = (SOURCE / f"packaging/readme/{form}.md").read_text().replace("$version", VERSION)
    opening, *rest = _FOR_A_CHECKOUT.split((SOURCE / "README.md").read_text())
    return opening + commands + "".join(rest)
