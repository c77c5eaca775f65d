# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the playbooks must know of each host, to tell that it is still as it was checked."""

from typing import Any, Dict, Iterable

from ....module_utils.repair._checked_state import OPENSHIFT_RPMS
from ...judge._commands import oc_on, platform_of
from ...model._upgrade import Upgrade
from ...snapshot._answers import failed, if_known


def checked_state(upgrade: Upgrade, host: str, paths: Iterable[str]) -> Dict[str, Any]:
    """``paths`` are the files that the repair edits there. The repair refuses a host of which a part is not known."""
    platform, identity = platform_of(upgrade, host), if_known(lambda: upgrade.host(host).answer("node_identity"))
    if platform is None:
        return {"machine": []}
    marks = [platform["machine_id"], identity and identity["dmi"]["product_uuid"]]
    rpms, tags, files = platform["rpms"], platform["image_tags"], platform.get("editable_files", {})
    return {
        "machine": [mark.lower() for mark in marks if mark and isinstance(mark, str)],
        "rpms": None if failed(rpms) else {name: rpms[name] for name in OPENSHIFT_RPMS if name in rpms},
        "image_tags": None if failed(tags) else tags,
        "files": {path: files[path].get("checksum", "") for path in paths if path in files},
        **({"oc": oc_on(upgrade, host)} if platform.get("oc") else {}),
    }
