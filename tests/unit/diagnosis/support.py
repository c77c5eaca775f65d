"""Logs to diagnose, and the way to diagnose them."""

import json
from pathlib import Path

import jsonschema

from tests.lab.paths import CHECKOUT

SCHEMA = jsonschema.Draft202012Validator(json.loads((CHECKOUT / "docs/schemas/diagnosis.schema.json").read_text()))
LOGS = Path(__file__).parent / "logs"
RECAP = "\nPLAY RECAP ***\n"


def recorded(name):
    return (LOGS / f"{name}.log").read_text()


def play(name="Upgrade"):
    return f"\nPLAY [{name}] ***\n"


def task(name, *results):
    return f"\nTASK [{name}] ***\n" + "".join(f"{result}\n" for result in results)


def fatal(host="node1", **result):
    return f"fatal: [{host}]: FAILED! => {json.dumps(result)}"


def recap(rescues_counted=False, **failed):
    more = " skipped=0 rescued=0 ignored=0" if rescues_counted else ""
    rows = (f"{host}  : ok=1 changed=0 unreachable=0 failed={number}{more}\n" for host, number in failed.items())
    return RECAP + "".join(rows)


def under_log_path(text, process):
    return "".join(f"2019-01-31 02:00:00,123 p={process} u=root |  {line}\n" for line in text.split("\n") if line)
