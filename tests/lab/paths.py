"""Where the lab finds the checkout and the tools that `make lab` installs."""

from pathlib import Path

LAB = Path(__file__).resolve().parent
CHECKOUT = LAB.parents[1]
TOOLS = CHECKOUT / ".tools"
COLLECTIONS = TOOLS / "collections"
PLAYBOOKS = COLLECTIONS / "ansible_collections/ocp_upgrade/checks/playbooks"
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


# Starts a script that imports from module_utils. Python 2.7 needs an __init__.py in each folder, or this.
MODULE_UTILS_BY_HAND = f"""
import os, sys, types
for folder, _folders, _files in os.walk({str(CHECKOUT / "plugins/module_utils")!r}):
    name = folder[{len(str(CHECKOUT / "plugins/"))} + 1 :].replace("/", ".")
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__path__ = [folder]
"""
