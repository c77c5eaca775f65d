"""Where the lab finds the checkout and the tools that `make lab` installs."""

from pathlib import Path

LAB = Path(__file__).resolve().parent
CHECKOUT = LAB.parents[1]
TOOLS = CHECKOUT / ".tools"
COLLECTIONS = TOOLS / "collections"
PLAYBOOKS = COLLECTIONS / "ansible_collections/ocp_upgrade/checks/playbooks"
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
