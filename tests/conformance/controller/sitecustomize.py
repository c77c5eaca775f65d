"""The installer's filters need pkg_resources. Ansible's own import of it fails half-way where paramiko is missing."""

import pkg_resources  # noqa: F401
