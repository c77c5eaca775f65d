"""What RHEL 7 and OpenShift have, and the lab lacks. These run on the hosts, and know nothing of the case."""
