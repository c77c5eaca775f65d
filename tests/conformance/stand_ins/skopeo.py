"""skopeo inspect."""

import json

from . import registries
from .state import Refusal, options, rpm_version


def main(arguments):
    if not rpm_version("skopeo"):
        raise Refusal("skopeo: command not found")
    words, flags = options(arguments, with_values=("--creds",))
    print(json.dumps({"Name": registries.find(words[-1].removeprefix("docker://"), flags.get("--creds"))}))
