"""Backups that hosts already have. tests/integration/test_backup.py takes real ones."""

import hashlib
import io
import json
import struct
import tarfile

from tests.lab.contents import File

OWN = "/var/lib/ocp-upgrade-backup/20260101-000000"


def own_backup(release, has_etcd=True, hours_old=0, folder=OWN):
    """A stand-in for what the backup playbook leaves on a host."""
    files = {"config.tar.gz": {"bytes": 4, "sha256": hashlib.sha256(b"data").hexdigest()}}
    manifest = {"schema": 1, "release": release, "etcd": {"keys": 1} if has_etcd else None, "files": files}
    return {f"{folder}/manifest.json": File(json.dumps(manifest), 0o600, hours_old), f"{folder}/config.tar.gz": "data"}


def snapshot():
    """The header, the length and the hash of a snapshot of etcd."""
    database = struct.pack("<16xIII28xQ", 0xED0CDAED, 2, 4096, 4).ljust(4 * 4096, b"\0")
    return database + hashlib.sha256(database).digest()


def tarball(files, compression="gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def configuration():
    return tarball({"etc/origin/master/master-config.yaml": b"kind: MasterConfig\n"})
