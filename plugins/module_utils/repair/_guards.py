# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What must be true of a host before the repair or its undo changes anything there."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import fnmatch
import glob
import hashlib
import os
import re

from ._checked_state import API_POD, DIGEST_KEYS, OPENSHIFT_RPMS, RPM_QUERY, keyed_digest, queried_rpms
from ._machine import Refused, content_of, text_of
from ._yum_conf import config_in_force, main_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable  # noqa: F401

    from ._machine import Machine  # noqa: F401


def refuse_another_machine(checked):
    # type: (dict[str, Any]) -> None
    """Refuse a host other than the checked one. Clones of a virtual machine share a machine-id, but not a UUID."""
    marks = text_of("/etc/machine-id").lower().split() + text_of("/sys/class/dmi/id/product_uuid").lower().split()
    if not checked["machine"] or not set(checked["machine"]).issubset(marks):
        raise Refused("This is not the machine that was checked, or it has no machine-id. Run the checks again.")


def refuse_another_version(checked, machine):
    # type: (dict[str, Any], Machine) -> None
    if checked["rpms"] is None or checked["image_tags"] is None:
        raise Refused("The checks could not read this host's version of OpenShift. Run them again.")
    now = queried_rpms(machine.ask(*(RPM_QUERY + OPENSHIFT_RPMS))[1])
    moved = [
        "the rpm %s was %s, and is %s" % (name, checked["rpms"].get(name, "absent"), now.get(name, "absent"))
        for name in OPENSHIFT_RPMS
        if now.get(name) != checked["rpms"].get(name)
    ]
    for name, tag in sorted(checked["image_tags"].items()):
        text = text_of("/etc/origin/node/pods/apiserver.yaml" if name == API_POD else "/etc/sysconfig/" + name)
        if not re.search(r"""(?m)^[^#\n]*[=:][ \t"']*%s(?![\w.-])""" % re.escape(tag), text):
            moved.append("%s no longer runs the image %s" % (name, tag))
    if moved:
        raise Refused("OpenShift's version has moved since the checks: %s. Nothing was changed here." % moved[0])


def is_as_checked(content, digest):
    # type: (bytes | None, str | None) -> bool
    if content is None or digest is None:
        return content is None and digest is None
    keys = [content_of(path) for pattern in DIGEST_KEYS for path in glob.glob(pattern) if os.path.isfile(path)]
    keyed = [keyed_digest(content, key) for key in keys if key]
    # A snapshot of format 2 holds plain checksums, of the files that have no secret.
    return digest in keyed + [hashlib.sha256(content).hexdigest()[:16]]


def open_to_update(rpms, patterns):
    # type: (Iterable[str], list[str]) -> list[str]
    """Return those of OpenShift's installed rpms that none of yum's excludes covers."""
    own = sorted(set(rpms).intersection(OPENSHIFT_RPMS))
    return [name for name in own if not any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)]


def refuse_to_expose(checked, removed):
    # type: (dict[str, Any], str | None) -> None
    """Refuse a step that would let yum update OpenShift, as an excluder may have been lifted since the checks.

    ``removed`` is the exclude that the step takes away.
    """
    patterns = [each for each in main_option(config_in_force(), "exclude") if each != removed]
    exposed = open_to_update(checked["rpms"], patterns)
    if exposed:
        raise Refused("Nothing excludes %s, so `yum update` could then upgrade it. Run the checks again." % exposed[0])
