"""What a running cluster's files and API objects hold, to compare before and after the installer's run."""

import json
import os

_NOT_THE_INSTALLERS = ("/tmp/", "/root/.ansible", "/root/.local/", "/run/", "/usr/libexec/stand_ins", "/var/lib/lab/")
_NOT_THE_INSTALLERS += ("/var/cache/", "/var/lib/rpm/", "/var/lib/etcd/member/", "/var/log/", "/root/.kube/cache/")
_BOOKKEEPING = ("resourceVersion", "uid", "creationTimestamp", "selfLink", "generation", "managedFields")


def state_of(live):
    state = {"api": _objects(live)}
    for host in live.cluster.hosts:
        root = live.root_of(host.name)
        paths = [path for path in live.file_hashes(host.name) if not path.startswith(_NOT_THE_INSTALLERS)]
        contents = {path: _content(root / path[1:]) for path in paths}
        state[host.name] = {path: content for path, content in contents.items() if content is not None}
    return state


def differences(before, after):
    """By host, or "api", and by path: what was there before and afterwards. None stands for nothing."""
    return {
        place: {
            name: {"before": before[place].get(name), "after": after[place].get(name)}
            for name in sorted(before[place].keys() | after[place].keys())
            if before[place].get(name) != after[place].get(name)
        }
        for place in before
    }


def _content(path):
    if path.is_symlink():
        return f"a link to {os.readlink(path)}"
    return path.read_bytes()[:300_000].decode(errors="replace") if path.is_file() else None


def _objects(live):
    kinds = set(live.oc("api-resources", "--verbs=list", "-o", "name").output.split())
    kinds = sorted(kind for kind in kinds if not kind.startswith(("events", "componentstatuses", "endpoints", "lease")))
    listing = live.oc("get", ",".join(kinds), "--all-namespaces", "-o", "json").checked()
    objects = {}
    for item in json.JSONDecoder().raw_decode(listing[listing.index("{") :])[0]["items"]:
        metadata = item["metadata"] = {key: each for key, each in item["metadata"].items() if key not in _BOOKKEEPING}
        objects["/".join(filter(None, [item["kind"], metadata.get("namespace"), metadata["name"]]))] = item
    return objects
