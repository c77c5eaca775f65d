"""Stand-ins for the tools that a repair calls. Unlike those in recorded.py, they change what they then report."""

from tests.lab.contents import File

STOPPED = "/var/lib/lab/stopped"
STARTERS = "/var/lib/lab/starters"  # A script for each unit that has a real process.
JOURNAL = "/var/lib/lab/restarted"

# As systemd 219 does, it gives a masked unit a LoadError.
_SYSTEMCTL = f"""\
verb=$1 status=0; shift
for unit; do
  case $unit in -*) continue ;; esac
  link=/etc/systemd/system/$unit.service state=active
  [ -e {STOPPED}/$unit ] && state=inactive
  [ -L $link ] && masked=yes || masked=
  case $verb in
    is-active) echo $state; [ $state = active ] || status=3 ;;
    is-enabled) [ $masked ] && echo masked && status=1 || echo enabled ;;
    show) [ $masked ] && printf 'LoadState=masked\\nLoadError=org.freedesktop.DBus.Error.UnitMasked\\n' ||
      echo LoadState=loaded; echo ActiveState=$state ;;
    unmask) [ -z $masked ] || rm $link ;;
    start|restart) [ $masked ] && echo "Unit is masked." >&2 && exit 1
      [ -e {STOPPED}/$unit ] && [ -e {STARTERS}/$unit ] && sh {STARTERS}/$unit
      rm -f {STOPPED}/$unit; [ $verb = start ] || {{ mkdir -p /var/lib/lab; echo $unit >> {JOURNAL}; }} ;;
  esac
done
exit $status
"""
_HOSTNAMECTL = '[ "$1" = set-hostname ] && hostname "$2" && echo "$2" > /etc/hostname\n'
_SUBSCRIPTION_MANAGER = r"""file=/etc/yum.repos.d/redhat.repo
case $2 in
  --list-enabled) awk -F '[][]' '/^\[/ {id = $2} /^enabled = 1/ {print "Repo ID:   " id}' $file ;;
  --enable=*) sed -i "/^\[${2#*=}\]/,/^enabled/s/^enabled.*/enabled = 1/" $file ;;
  --disable=*) sed -i "/^\[${2#*=}\]/,/^enabled/s/^enabled.*/enabled = 0/" $file ;;
esac
"""


def give_system_tools(host):
    tools = {"systemctl": _SYSTEMCTL, "hostnamectl": _HOSTNAMECTL, "subscription-manager": _SUBSCRIPTION_MANAGER}
    host.files |= {f"/usr/bin/{name}": File(f"#!/bin/sh\n{text}", 0o755) for name, text in tools.items()}


def stop(host, *units):
    give_system_tools(host)
    host.files |= {f"{STOPPED}/{unit}": "" for unit in units}
