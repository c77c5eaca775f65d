# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes the files that follow from the probes' own. With --check, only names those that are out of date."""

import subprocess
import sys
from pathlib import Path

from . import api_index, overloads, schema
from .declarations import API_INDEX, SOURCE

_HEAD = """\
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generated`. Do not edit.
"""


def _tidy(path: Path, text: str) -> str:
    for command in (["check", "--select", "I", "--fix"], ["format"]):
        ruff = [str(Path(sys.executable).with_name("ruff")), *command, "--quiet", "--stdin-filename", str(path)]
        text = subprocess.run(ruff, input=text, stdout=subprocess.PIPE, text=True, check=True, cwd=SOURCE).stdout
    return text


def main(check: bool) -> None:
    python = {
        API_INDEX: api_index.module(),
        SOURCE / "plugins/plugin_utils/snapshot/_answer_types.py": overloads.module(),
    }
    files = {path: _tidy(path, _HEAD + text) for path, text in python.items()} | {schema.PATH: schema.updated()}
    for path, text in files.items():
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path.relative_to(SOURCE)} is out of date. Run `make generated`.")


main(check="--check" in sys.argv)
