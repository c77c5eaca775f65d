import json

import jsonschema
import pytest

from plugins.plugin_utils.use_cases._service import serve
from tests.lab.paths import CHECKOUT

SCHEMA = jsonschema.Draft202012Validator(json.loads((CHECKOUT / "docs/schemas/diagnosis.schema.json").read_text()))


@pytest.fixture
def ask(tmp_path):
    """ask(log) gives the service's reply to a log's text or bytes."""

    def reply(content, has_cluster=False, **settings):
        log = tmp_path / "upgrade.log"
        log.write_bytes(content if isinstance(content, bytes) else content.encode())
        settings = {"log": str(log), "report_dir": str(tmp_path), **settings}
        return serve("diagnose", {"settings": settings, "has_cluster": has_cluster})

    return reply


@pytest.fixture
def diagnosed(ask, tmp_path):
    """diagnosed(log) gives diagnosis.json, with what the terminal shows under "shown"."""

    def diagnosis(content):
        lines = ask(content)["answer"]["lines"]
        document = json.loads((tmp_path / "diagnosis.json").read_text())
        SCHEMA.validate(document)
        return dict(document, shown="\n".join(lines))

    return diagnosis
