"""Our verdict on seeded sets of objects, against what origin's own drain and storage migration did with them."""

import pytest

from tests.conformance.origin.object_records import RECORDS, our_verdict, read_records
from tests.conformance.origin.object_sets import STOCK, STRICT


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_gate_blocks_what_origin_refused_and_nothing_else(path):
    theirs, ours = {}, {}
    for record in read_records(path):
        is_blocked, items = our_verdict(record)
        names_objects = record["trial"] in (STOCK, STRICT)
        theirs[record["set"]] = bool(record["refused"]), names_objects and sorted(record["refused"])
        ours[record["set"]] = is_blocked, names_objects and items
    assert ours == theirs
