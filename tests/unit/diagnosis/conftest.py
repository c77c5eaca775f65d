import json

import pytest

from plugins.plugin_utils.glue._bridge import Refusal
from plugins.plugin_utils.glue._diagnose import diagnose
from tests.unit.diagnosis.support import SCHEMA


@pytest.fixture
def ask(tmp_path):
    """ask(log) gives the service's reply to a log's text or bytes."""

    def reply(content, has_cluster=False, **settings):
        log = tmp_path / "upgrade.log"
        log.write_bytes(content if isinstance(content, bytes) else content.encode())
        settings = {"log": str(log), "report_dir": str(tmp_path), **settings}
        try:
            return {"answer": diagnose(settings, has_cluster)}
        except Refusal as refusal:
            return {"refusal": refusal.line}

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
