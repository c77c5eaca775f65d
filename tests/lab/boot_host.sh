#!/bin/sh
# The first process of a host. Prints its id once the host is up.
set -eu
sandbox=$1 disk=$2 link=$3 address=$4 gateway=$5 hostname=$6 services=$7

read -r pid _ <"$sandbox/outer-proc/self/stat"

# /proc is still the sandbox's, so process 1 is where the bridge is.
ip -batch - <<END
link set lo up
link add eth0 type veth peer name $link netns /proc/1/ns/net
address add $address dev eth0
link set eth0 up
route add default via $gateway
END
nsenter --net=/proc/1/ns/net ip link set "$link" master bridge0 group 1 up

mount -t overlay overlay -o "lowerdir=/,upperdir=$disk/upper,workdir=$disk/work" "$disk/root"
cd "$disk/root"
mount --rbind /dev dev
mount --rbind "$sandbox/opt" opt
mount -t sysfs -o ro sysfs sys
mount -t proc proc proc
mount --bind run/meminfo proc/meminfo
pivot_root . mnt
umount --lazy /mnt
echo "$hostname" >/proc/sys/kernel/hostname

case $services in *sshd*) /usr/sbin/sshd ;; esac
case $services in *etcd*)
    (
        set -a
        . /etc/etcd/etcd.conf
        GOGC=400 GOMAXPROCS=1
        exec /opt/kube/bin/etcd --enable-v2 >/dev/null 2>&1
    ) &
    ;;
esac

trap exit TERM
sleep infinity &
echo "$pid"
wait
