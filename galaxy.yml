---
namespace: ocp_upgrade
name: checks
version: 1.2.0
readme: README.md
description: Read-only pre-flight checks that stop an OpenShift 3.x upgrade before it can fail half-way
authors:
  - The ocp_upgrade.checks maintainers
license:
  - GPL-3.0-or-later
tags:
  - infrastructure
  - openshift
  - upgrade
  - preflight
# Galaxy requires this field. The project has no public home yet.
repository: https://example.com/ocp_upgrade/checks
build_ignore:
  - .*
  - Makefile
  - dist
  - packaging
  - pyproject.toml
  - tests
  - "*/__pycache__"
  - "*.pyc"
