#!/bin/sh
# Behaves as OpenShift's excluders do: each pattern sits on the exclude= line with a space on both sides.
set -fu

patterns="@PATTERNS@"
config=/etc/dnf/dnf.conf
[ ! -f /etc/yum.conf ] || config=/etc/yum.conf

excluded() {
    grep -F 'exclude=' "$config" | grep -qF " $1 "
}

case "${1:-}" in
exclude | disable)
    grep -q '^exclude=' "$config" || sed -i '/^installonly_limit=/a exclude=' "$config"
    for pattern in $patterns; do
        excluded "$pattern" || sed -i "s/^exclude=/& $pattern /" "$config"
    done
    ;;
unexclude | enable)
    for pattern in $patterns; do
        sed -i "/^exclude=/s/ $(echo "$pattern" | sed 's/[*.]/\\&/g') //" "$config"
    done
    ;;
status)
    for pattern in $patterns; do
        excluded "$pattern" || { echo "unexclude -- At least one package not excluded" >&2; exit 1; }
    done
    echo "exclude -- All packages excluded" >&2
    ;;
*)
    echo "Usage: $0 exclude|unexclude|status" >&2
    exit 1
    ;;
esac
