#!/bin/sh
# The hosts' oc. Only the proxy lives long enough to need its garbage collected.
[ "$1" = proxy ] || export GOGC=off GOMAXPROCS=1
# oc leaves these commands to the kubectl inside it. The kubectl of 1.17 starts in a third of the time.
if { [ "$1" = proxy ] || [ "$1 $2" = "get --raw" ]; } && [ -e /etc/lab-shortcuts ]; then
    exec /opt/kube/bin/kubectl "$@"
fi
exec /opt/kube/bin/oc "$@"
