# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The fields for which a custom check says what to look up: packages, files, services and API objects."""

import re
from typing import Any, Callable, Dict, Mapping

from ...basics._errors import BadInput
from ...basics._finding import cannot_tell
from ...model._api import api_read
from ...model._requests import HostProbe
from ...model._upgrade import Host, Upgrade
from ...model.packages import _repositories as repos
from ...model.packages._offers import Spec
from ...snapshot._answers import failed, known, not_in_snapshot
from ...snapshot._settings import nearest, words
from ._view import Field

_QUERY_KEYS = ("kind", "namespace", "selector")
_UNIT = re.compile(r"\w[\w:.\\-]*(@[\w:.\\-]+)?", re.ASCII)
_API_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")


def _packages(check_id: str, given: Any) -> Field[Host]:
    names = words("custom_checks: packages", given)

    def read(host: Host) -> Dict[str, Any]:
        found, packages = repos.offers(host, *names), {}
        for name in names:
            installed = [build.version for build in found.builds(Spec(name)) if build.repo is None]
            available = [build.version for build in found.seen_by_query(Spec(name))]
            packages[name] = {"installed": installed[-1] if installed else None, "available": available}
        return packages

    return Field(read, [repos.packages_probe(lambda host: names)])


def _files(check_id: str, given: Any) -> Field[Host]:
    paths = given if isinstance(given, list) else [given]
    for path in [path for path in paths if not (isinstance(path, str) and path.startswith("/"))]:
        raise BadInput(f"{check_id} lists {path} under files. Give an absolute path on the hosts.")

    def described(host: Host, path: str) -> Dict[str, Any]:
        ages = host.answer("file_ages")
        if path not in ages:
            raise not_in_snapshot("the age of " + path)
        age = known(ages[path])
        file = age["newest"]
        hours, size = (round(file["age_seconds"] / 3600, 2), file["bytes"]) if file else (None, None)
        return {"exists": age["exists"], "age_hours": hours, "bytes": size}

    probe = HostProbe("file_ages", lambda host: {"paths": paths})
    return Field(lambda host: {path: described(host, path) for path in paths}, [probe])


def _services(check_id: str, given: Any) -> Field[Host]:
    units = list(words("custom_checks: services", given))
    for unit in [unit for unit in units if not _UNIT.fullmatch(unit)]:
        raise BadInput(f"{check_id} lists {unit} under services, which is not the name of a systemd unit.")

    def read(host: Host) -> Dict[str, str]:
        states = host.answer("services")
        for unit in [unit for unit in units if unit not in states]:
            raise not_in_snapshot("the state of " + unit)
        return {unit: states[unit] for unit in units}

    return Field(read, [HostProbe("services", lambda host: {"units": units})])


def _objects(check_id: str, given: Any) -> Field[Upgrade]:
    if not isinstance(given, dict) or not all(isinstance(query, dict) for query in given.values()):
        raise BadInput(f"The objects of {check_id} must be a dictionary, such as {{routes: {{kind: routes}}}}.")
    queries = {name: _query(f"The objects {name} of {check_id}", query) for name, query in given.items()}

    def counted(upgrade: Upgrade, name: str) -> int:
        number = upgrade.api("object_counts").get(queries[name])
        if number is None:
            raise not_in_snapshot("the count of " + name, cluster_wide=True)
        if failed(number):
            summary = f"The objects {name} of {check_id} cannot be counted: {number['error']['message']}"
            raise cannot_tell(summary, "Try the same with `oc get`, and correct the check.", cluster_wide=True)
        return number

    read = api_read("object_counts", lambda upgrade: list(queries.values()))
    return Field(lambda upgrade: {name: counted(upgrade, name) for name in queries}, delegated=[read])


def _query(owner: str, query: Mapping[str, Any]) -> str:
    for key in [key for key in query if key not in _QUERY_KEYS]:
        raise BadInput(f"{owner} have the unknown key {key}.{nearest(str(key), _QUERY_KEYS)}")
    kind, namespace, selector = (query.get(key) or "" for key in _QUERY_KEYS)
    if not _API_NAME.fullmatch(str(kind).lower()):
        raise BadInput(f"{owner} need one kind, as for `oc get`: such as pods.")
    if namespace and not _API_NAME.fullmatch(str(namespace)):
        raise BadInput(f"{owner} name the namespace {namespace}, which cannot be one. Leave it out to count in all.")
    if not isinstance(selector, str):
        raise BadInput(f"{owner} need their selector as text, such as app=shop,tier=web.")
    return f"{str(kind).lower()}|{namespace}|{selector}"


Lookup = Callable[[str, Any], Field[Any]]

# Each key is both the custom check's key and the name of its field.
OF_THE_CLUSTER: Dict[str, Lookup] = {"objects": _objects}
OF_A_HOST: Dict[str, Lookup] = {"packages": _packages, "files": _files, "services": _services}
