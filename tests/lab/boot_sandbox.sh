#!/bin/sh
# The first process of a sandbox. Prints its id, then lives until its input closes.
set -eu
folder=$1 tools=$2 standins=$3 gateway=$4 internet=$5

# Through the outer /proc, a process in here can learn the id by which the tests know it.
mkdir "$folder/outer-proc"
mount --bind /proc "$folder/outer-proc"
read -r pid _ </proc/self/stat
mount -t proc proc /proc

# What every host sees as /opt.
for tool in kube python2.7; do
    mkdir -p "$folder/opt/$tool"
    mount --bind "$tools/$tool" "$folder/opt/$tool"
done
cp "${0%/*}/oc.sh" "$folder/opt/oc"
mkdir --mode=777 "$folder/opt/bytecode"
cp "${0%/*}/bytecode_cache.py" "$folder/opt/bytecode"
packages=$folder/opt/python2.7/lib/python2.7/site-packages
mount --mkdir -t tmpfs compiled "$folder/compiled"
mkdir "$folder/compiled/upper" "$folder/compiled/work"
layers="lowerdir=$standins:$packages,upperdir=$folder/compiled/upper,workdir=$folder/compiled/work"
mount -t overlay overlay -o "$layers" "$packages"

ip -batch - <<END
link set lo up
link add bridge0 address 02:00:00:00:00:01 up type bridge
address add $gateway dev bridge0
address add $internet dev bridge0
END

echo "$pid"
cat >/dev/null
