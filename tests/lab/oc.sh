#!/bin/sh
# The hosts' oc. A run starts it some twenty times, and none lives long enough to need its garbage collected.
export GOGC=off GOMAXPROCS=1
exec /opt/kube/bin/oc "$@"
