#!/bin/sh
# Install those of the lab's Debian packages that this machine lacks.
set -eu

packages="chromium createrepo-c dnf dnf-plugins-core docker-registry firefox-esr iproute2 openssh-client openssh-server
poppler-utils procps python3-dnf python3-yaml rpm skopeo sudo time"

missing=
for package in $packages; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=sudo
[ "$(id -u)" != 0 ] || sudo=
$sudo apt-get update
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $missing
