#!/busybox sh
# shellcheck shell=dash
# The emulated machine's first program. It mounts the disk, and runs the command that run.sh has left
# in the shared folder.
set -e
for module in /modules/*; do /busybox insmod "$module"; done
/busybox mount -t devtmpfs dev /dev
/busybox mount -t ext4 /dev/vda /root
/busybox mkdir -p /root/shared
/busybox mount -t 9p -o trans=virtio,msize=512000 shared /root/shared
/busybox mount -t proc proc /root/proc
/busybox mount -t sysfs sys /root/sys
/busybox mount --move /dev /root/dev
/busybox mkdir /root/dev/pts
/busybox mount -t devpts pts /root/dev/pts
/busybox ln -s /proc/self/fd /root/dev/fd
/busybox chmod 1777 /root/tmp
export HOME=/root PATH=/usr/bin:/usr/sbin
exec /busybox switch_root /root /bin/bash -c '
  busybox ip link set lo up
  ldconfig
  tar -xPmf /shared/project.tar && bash /shared/command 2>&1 && touch /shared/passed
  busybox poweroff -fn'
