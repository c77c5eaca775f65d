"""Real rpms, repositories and rpm databases, built once and cached by content."""

from __future__ import annotations

import fcntl
import gzip
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_SOURCE = Path(__file__).resolve()
# Keyed by this file too, so that a change to a recipe cannot meet stale results.
CACHE = _SOURCE.parents[2] / ".tools" / "cache" / f"rpms-{hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:8]}"

_SPEC = """\
%global _rpmdir {folder}
%global _rpmfilename {filename}
%global _binary_payload w1.gzdio
%global __os_install_post %nil
%global __spec_clean_cmd /bin/true
Name: {rpm.name}
Version: {rpm.version}
Release: {rpm.release}
{epoch}
Summary: A package of the test lab
License: GPL-3.0-or-later
AutoReqProv: no
%description
A package of the test lab.
{install}
%files
{files}
"""


@dataclass(frozen=True)
class Rpm:
    name: str
    version: str
    release: str = "1.el7"
    arch: str = "noarch"
    files: tuple[tuple[str, str, int], ...] = ()  # path, text, mode
    epoch: int = 0

    @property
    def filename(self) -> str:
        return f"{self.name}-{self.version}-{self.release}.{self.arch}.rpm"


def build(rpms: Iterable[Rpm]) -> list[Path]:
    """Return each rpm's file, in the order given."""
    paths = [(rpm, CACHE / "packages" / _digest(rpm) / rpm.filename) for rpm in rpms]
    with _locked("packages"):
        missing = {rpm: path for rpm, path in paths if not path.exists()}
        for arch in {rpm.arch for rpm in missing}:
            _build_together({rpm: path for rpm, path in missing.items() if rpm.arch == arch}, arch)
    return [path for _, path in paths]


def repository(rpms: Iterable[Rpm]) -> Path:
    """Return a repository's folder. It is shared: copy it before changing it."""
    content = sorted(set(rpms), key=repr)

    def fill(folder: Path) -> None:
        for path in build(content):
            os.link(path, folder / path.name)
        _run("createrepo_c", "--database", "--workers=1", folder)

    return _cached("repository", content, fill)


def large_repository(rpms: Iterable[Rpm], filler: int = 30000) -> Path:
    """Like repository, with as many more packages in the metadata. Those have no files."""
    content = sorted(set(rpms), key=repr)

    def fill(folder: Path) -> None:
        shutil.copytree(repository(content), folder, dirs_exist_ok=True)
        repodata = folder / "repodata"
        for kind, entry in _FILLER_ENTRIES.items():
            real = gzip.decompress(next(repodata.glob(f"*{kind}.xml.gz")).read_bytes()).decode()
            real = re.sub(r'packages="\d+"', f'packages="{len(content) + filler}"', real, count=1)
            head, _, closing_tag = real.rpartition("</")
            generated = "".join(entry.format(**_filler_fields(number)) for number in range(filler))
            document = folder / f"{kind}.xml"
            document.write_text(f"{head}{generated}</{closing_tag}")
            _run("modifyrepo_c", f"--mdtype={kind}", "--compress-type=gz", document, repodata)
            document.unlink()
        _run("sqliterepo_c", "--force", "--compress-type=gz", folder)

    return _cached("large", (content, filler), fill)


def rpmdb(rpms: Iterable[Rpm]) -> Path:
    """Return a folder to copy to a host's /var/lib/rpm. The rpms' files are not unpacked."""
    content = sorted(set(rpms), key=repr)

    def fill(folder: Path) -> None:
        _run("rpmdb", "--dbpath", folder, "--initdb")
        if content:
            options = ["--force-debian", "--justdb", "--nodeps", "--ignorearch", "--force"]
            _run("rpm", "--dbpath", folder, "--install", *options, *build(content))

    return _cached("rpmdb", content, fill)


def _build_together(paths: dict[Rpm, Path], arch: str) -> None:
    with tempfile.TemporaryDirectory(dir=CACHE) as top:
        folders = {rpm: Path(top, _digest(rpm)) for rpm in paths}
        specs = [_write_spec(rpm, folder) for rpm, folder in folders.items()]
        _run("rpmbuild", "-bb", "--nodeps", "--target", arch, "--define", f"_topdir {top}", *specs)
        for rpm, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            (folders[rpm] / rpm.filename).rename(path)


def _write_spec(rpm: Rpm, folder: Path) -> Path:
    folder.mkdir()
    for path, text, _ in rpm.files:
        source = folder / "root" / path.lstrip("/")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(text)
    spec = folder / "package.spec"
    spec.write_text(
        _SPEC.format(
            rpm=rpm,
            folder=folder,
            filename=rpm.filename,
            epoch=f"Epoch: {rpm.epoch}" if rpm.epoch else "",
            install=f"%install\ncp -a {folder}/root/. %{{buildroot}}" if rpm.files else "",
            files="\n".join(f"%attr({mode:o}, root, root) {path}" for path, _, mode in rpm.files),
        )
    )
    return spec


_FILLER_ENTRIES = {
    "primary": """<package type="rpm"><name>{name}</name><arch>noarch</arch>{version}
<checksum type="sha256" pkgid="YES">{checksum}</checksum><summary>Filler {name}</summary>
<description>Gives the repository its size: {checksum}.</description><packager/><url/><time file="1" build="1"/>
<size package="1" installed="1" archive="1"/><location href="{checksum}.rpm"/>
<format><rpm:license>MIT</rpm:license><rpm:sourcerpm>{name}.src.rpm</rpm:sourcerpm>
<rpm:header-range start="1" end="2"/><rpm:provides><rpm:entry name="{name}"/><rpm:entry name="lib{name}.so"/>
</rpm:provides><rpm:requires>{requires}</rpm:requires><file>/usr/bin/{name}</file></format></package>
""",
    "filelists": """<package pkgid="{checksum}" name="{name}" arch="noarch">{version}
<file>/usr/bin/{name}</file><file>/usr/share/{name}/{checksum}</file></package>
""",
    "other": """<package pkgid="{checksum}" name="{name}" arch="noarch">{version}
<changelog author="The lab" date="1">Rebuilt as {checksum}</changelog></package>
""",
}


def _filler_fields(number: int) -> dict[str, str]:
    package, revision = divmod(number, 6)  # RHEL keeps every build that it ever shipped.
    return {
        "name": f"filler{package}",
        "version": f'<version epoch="0" ver="1.{revision}" rel="1.el7"/>',
        "checksum": hashlib.sha256(str(number).encode()).hexdigest(),
        "requires": "".join(f'<rpm:entry name="libfiller{package // step}.so"/>' for step in (2, 3, 5, 7, 11)),
    }


def _cached(kind: str, key: object, fill: Callable[[Path], None]) -> Path:
    folder = CACHE / f"{kind}-{_digest(key)}"
    with _locked(folder.name):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as parent:
                unfinished = Path(parent, kind)
                unfinished.mkdir()
                fill(unfinished)
                unfinished.rename(folder)
    return folder


@contextmanager
def _locked(name: str) -> Iterator[None]:
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


def _run(*command: str | Path) -> None:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{result.stderr}")
