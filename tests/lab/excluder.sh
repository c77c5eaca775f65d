#!/bin/sh
# Behaves as origin's excluders do. Each pattern has a space on both sides, and every line that holds "exclude=" counts,
# even a comment. Only where no line does, one is added behind installonly_limit=.
set -fu

PACKAGE_LIST="@PATTERNS@"
config=/etc/dnf/dnf.conf
[ ! -f /etc/yum.conf ] || config=/etc/yum.conf

excluded() {
    grep -F 'exclude=' "$config" | grep -qF " $1 "
}

case "${1:-}" in
exclude | disable)
    grep -qF 'exclude=' "$config" || sed -i '/installonly_limit=/a exclude=' "$config"
    for pattern in $PACKAGE_LIST; do
        excluded "$pattern" || sed -i "s/exclude=/& $pattern /" "$config"
    done
    ;;
unexclude | enable)
    for pattern in $PACKAGE_LIST; do
        ! excluded "$pattern" || sed -i "s/ $(echo "$pattern" | sed 's/[*]/\\&/g') //" "$config"
    done
    ;;
status)
    for pattern in $PACKAGE_LIST; do
        excluded "$pattern" || { echo "unexclude -- At least one package not excluded" >&2; exit 1; }
    done
    echo "exclude -- All packages excluded" >&2
    ;;
*)
    echo "Usage: $0 exclude|unexclude|status" >&2
    exit 1
    ;;
esac
