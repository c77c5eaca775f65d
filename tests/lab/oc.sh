#!/bin/sh
# The hosts' oc. A run starts it some twenty times, and none lives long enough to need its garbage collected.
export GOGC=off GOMAXPROCS=1
# oc leaves this command to the kubectl inside it. The kubectl of 1.17 starts in a third of the time.
if [ "$1 $2" = "get --raw" ] && [ -e /etc/lab-shortcuts ]; then
    exec /opt/kube/bin/kubectl "$@"
fi
exec /opt/kube/bin/oc "$@"
