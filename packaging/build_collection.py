# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Builds the collection's tarball with ansible-galaxy, from a copy of the source that has the tarball's own README."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tarball_readme import SOURCE, readme


def main(destination: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "source")
        # galaxy.yml leaves these out too. They are large.
        shutil.copytree(SOURCE, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "tests"))
        (copy / "README.md").write_text(readme("collection"))
        galaxy = Path(sys.executable).with_name("ansible-galaxy")
        subprocess.run([galaxy, "collection", "build", "--force", "--output-path", destination, copy], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
