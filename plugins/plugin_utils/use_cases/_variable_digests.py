# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lets a later run see that a variable has changed, without the snapshot holding its value.

The digests are keyed, and the key stays on the controller, so that no reader of a snapshot can test passwords.
"""

import contextlib
import functools
import hmac
import os
from typing import Any, Dict, Mapping

from ..snapshot._host_table import packed
from . import _storage as storage

_KEY_FILE = "~/.ansible/preflight.key"


def keyed(by_host: Mapping[str, Mapping[str, str]], given_key: Any = None) -> Dict[str, Any]:
    key = str(given_key).encode("utf-8", "replace") if given_key else _own_key()

    @functools.lru_cache(maxsize=None)
    def digest(name: str, plain_digest: str) -> str:
        """Digest a value together with its variable's name, so that equal passwords do not show as equal."""
        message = f"{name}={plain_digest}".encode("utf-8", "replace")
        return plain_digest and hmac.new(key, message, "sha256").hexdigest()[:12]

    table = packed({host: {name: digest(name, each) for name, each in own.items()} for host, own in by_host.items()})
    return dict(table, key_id=digest("", "key"))


def _own_key() -> bytes:
    path, key = storage.path_of(_KEY_FILE), os.urandom(32).hex()
    # The key is then used for this run alone, and a comparison with this run says so.
    with contextlib.suppress(OSError):
        if not path.exists():
            path.parent.mkdir(mode=0o700, exist_ok=True)
            storage.write_private(path, key)
        return path.read_bytes()
    return key.encode("ascii")
