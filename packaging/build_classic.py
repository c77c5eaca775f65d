# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Builds the classic bundle, for Ansible 2.3 to 2.9, from the collection's own source.

Those releases have no collections, so the bundle is a role with plugin folders, and playbooks beside it. Nothing is
rewritten but names.
"""

import ast
import re
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any, Dict, List

import yaml
from tarball_readme import SOURCE, VERSION, readme

PACKAGE = "ocp_upgrade_checks"
PLUGIN_FOLDERS = ("action_plugins", "filter_plugins", "library")

_LOADER = """\
# Generated. Ansible loads each plugin as a lone file, so this one brings in the package that holds the code.
import imp
import os
import sys

if "{package}" not in sys.modules:
    imp.load_package("{package}", os.path.join(os.path.dirname(os.path.realpath(__file__)), os.pardir, "{package}"))

from {package}.{module} import {name}
"""


def classic_names(text: str) -> str:
    """Without namespaces, an action needs a prefix. Filters and playbooks keep their bare names."""
    actions = "|".join(path.stem for path in (SOURCE / "plugins/modules").glob("*.py"))
    text = re.sub(rf"\bocp_upgrade\.checks\.({actions})\b", r"preflight_\1", text)
    # wrap_var moved in 2.4, but every release up to 2.9 also has it in ansible.template.
    return text.replace("ansible.builtin.", "").replace("ansible.utils.unsafe_proxy", "ansible.template")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def add_package(role: Path) -> None:
    """All the code, whole and with its relative imports."""
    package = role / PACKAGE
    for folder in ("action", "filter", "module_utils", "plugin_utils"):
        shutil.copytree(SOURCE / "plugins" / folder, package / folder, ignore=shutil.ignore_patterns("*.pyc", "__py*"))
    for path in list(package.rglob("*.py")):
        write(path, classic_names(path.read_text()))
    for directory in list(package.glob("**/")):
        write(directory / "__init__.py", "")
    for kind, name in (("action", "ActionModule"), ("filter", "FilterModule")):
        for path in (SOURCE / "plugins" / kind).glob("*.py"):
            loader = _LOADER.format(package=PACKAGE, module=f"{kind}.{path.stem}", name=name)
            write(role / f"{kind}_plugins" / f"preflight_{path.name}", loader)


def add_modules(role: Path) -> None:
    for path in (SOURCE / "plugins/modules").glob("*.py"):
        write(role / "library" / f"preflight_{path.name}", classic_names(with_fragment_inlined(path.read_text())))


def documentation_of(source: str) -> str:
    assignments = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Assign))
    return next(ast.literal_eval(each.value) for each in assignments if ast.unparse(each.targets[0]) == "DOCUMENTATION")


def with_fragment_inlined(module: str) -> str:
    original = documentation_of(module)
    page = yaml.safe_load(original)
    for name in page.pop("extends_documentation_fragment", []):
        path = SOURCE / "plugins/doc_fragments" / f"{name.rpartition('.')[2]}.py"
        fragment = yaml.safe_load(documentation_of(path.read_text()))
        page = {**page, **fragment, "options": {**fragment["options"], **page.get("options", {})}}
    page["module"] = "preflight_" + page["module"]
    return module.replace(original, "\n" + yaml.safe_dump(page, sort_keys=False))


def flattened(tasks: List[Dict[str, Any]], folder: Path) -> List[Dict[str, Any]]:
    """Ansible 2.3 has no import_tasks, and later releases complain about its include."""
    flat = []
    for task in tasks:
        imported = task.get("ansible.builtin.import_tasks")
        flat += tasks_of(folder / imported) if imported else [task]
    return flat


def tasks_of(path: Path) -> List[Dict[str, Any]]:
    return flattened(yaml.safe_load(path.read_text()), path.parent)


def write_yaml(path: Path, document: Any) -> None:
    write(path, "---\n" + classic_names(yaml.safe_dump(document, sort_keys=False, width=120)))


def assemble(bundle: Path) -> None:
    role = bundle / "roles/preflight"
    add_package(role)
    add_modules(role)
    write_yaml(role / "tasks/main.yml", tasks_of(SOURCE / "roles/preflight/tasks/main.yml"))
    write_yaml(role / "meta/main.yml", yaml.safe_load((SOURCE / "roles/preflight/meta/main.yml").read_text()))
    for path in (SOURCE / "playbooks").glob("*.yml"):
        plays = yaml.safe_load(path.read_text().replace("/../docs/", "/docs/"))
        write_yaml(bundle / path.name, [dict(play, tasks=flattened(play["tasks"], path.parent)) for play in plays])
    # Ansible looks for plugins beside each playbook that it loads, an imported one too.
    for folder in PLUGIN_FOLDERS:
        (bundle / folder).symlink_to(Path("roles/preflight", folder))
    shutil.copytree(SOURCE / "docs", bundle / "docs")
    write(bundle / "README.md", readme("classic"))
    for name in ("CHANGELOG.md", "COPYING", "packaging/env.sh"):
        shutil.copy(SOURCE / name, bundle)


def owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def main(destination: Path) -> None:
    name = "ocp_upgrade-checks-classic-" + VERSION
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(destination / f"{name}.tar.gz", "w:gz") as archive:
        assemble(Path(scratch, name))
        archive.add(Path(scratch, name), name, filter=owned_by_root)
    print(f"Created the classic bundle at {destination / name}.tar.gz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
