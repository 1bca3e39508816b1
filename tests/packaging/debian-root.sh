#!/usr/bin/env bash
# Gives the tests a fresh Debian of any release. It needs root.
#
#   debian-root.sh make CACHE SUITE [PACKAGE...]   prints the LAYERS of a root with those packages
#   debian-root.sh run LAYERS DESK COMMAND...      runs a command there, with DESK as /desk
#
# The layers are kept in CACHE, and never change. What a command changes goes to DESK/.root.
set -euo pipefail
shopt -s inherit_errexit
umask 022
PATH=/usr/sbin:/usr/bin:/sbin:/bin

make_base() {
  rm -rf "$2.part"
  # In a namespace of its own, so that no mount outlives it.
  unshare --mount debootstrap --variant=minbase "$1" "$2.part"
  rm "$2.part"/var/cache/apt/archives/*.deb
  echo force-unsafe-io >"$2.part/etc/dpkg/dpkg.cfg.d/tests"
  # The root reaches Debian's mirror as this machine does.
  apt-config dump Acquire::http Acquire::Check-Valid-Until Acquire::Check-Date \
    >"$2.part/etc/apt/apt.conf.d/tests"
  mv "$2.part" "$2"
}

make_layer() {
  local base=$1 layer=$2
  shift 2
  rm -rf "$layer.part"
  mkdir "$layer.part"
  "$0" run "$base" "$layer.part" env DEBIAN_FRONTEND=noninteractive sh -ec \
    "apt-get update -qq; apt-get install -qq --no-install-recommends $*; apt-get clean"
  mv "$layer.part/.root/changes" "$layer"
  rm -rf "$layer.part"
}

make_root() {
  local suite=$2 folder layer
  mkdir -p "$1"
  folder=$(readlink -f "$1")/$suite
  shift 2
  exec 9>"$folder.lock"
  flock 9
  # Debian moves on, and testing most of all.
  if [[ -d $folder/base && $(find "$folder/base" -maxdepth 0 -ctime +30) ]]; then
    rm -rf "$folder"
  fi
  [[ -d $folder/base ]] || make_base "$suite" "$folder/base" >&2
  if (($# > 0)); then
    layer=$folder/$(tr ' ' _ <<<"$*")
    [[ -d $layer ]] || make_layer "$folder/base" "$layer" "$@" >&2
    printf '%s:' "$layer"
  fi
  echo "$folder/base"
}

# The command is process 1, as it is in a container.
enter() {
  local layers=$1 desk=$2 root=$2/.root/whole
  shift 2
  mkdir -p "$desk"/.root/{changes,work,whole}
  mount -t overlay overlay "$root" \
    -o "lowerdir=$layers,upperdir=$desk/.root/changes,workdir=$desk/.root/work"
  mkdir -p "$root/desk"
  mount --bind "$desk" "$root/desk"
  mount -t proc proc "$root/proc"
  mount --rbind /sys "$root/sys"
  mount --rbind /dev "$root/dev"
  cp /etc/resolv.conf "$root/etc"
  # Not chroot, inside which the kernel refuses user namespaces.
  cd "$root"
  pivot_root . mnt
  umount --lazy /mnt
  cd /desk
  exec env -i HOME=/root PATH="$PATH" "$@"
}

case $1 in
  make) make_root "${@:2}" ;;
  run) exec unshare --mount --pid --kill-child "$0" enter "${@:2}" ;;
  enter) enter "${@:2}" ;;
esac
