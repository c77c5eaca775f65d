# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Packs module_utils/ into the zip file that the module private_probes imports on each host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import fnmatch
import io
import os
import zipfile

from ._bridge import PLUGINS


def probe_archive():
    # type: () -> str
    content, root = io.BytesIO(), os.path.join(PLUGINS, "module_utils")
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, _folders, names in os.walk(root):
            package = "preflight" + folder.partition(root)[2]
            for name in set(fnmatch.filter(names, "*.py")) - {"__init__.py"}:
                with open(os.path.join(folder, name), "rb") as source:
                    archive.writestr(package + "/" + name, source.read())
            archive.writestr(package + "/__init__.py", "")
    return base64.b64encode(content.getvalue()).decode("ascii")
