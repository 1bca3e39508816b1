#!/usr/bin/env bash
# make_root.sh ROOT PACKAGE... unpacks Debian's ARM64 packages, and all that they need, into ROOT.
# The cross compiler finds its libraries there, and the emulated machine boots from it.
# No ARM64 program runs, so this needs no root, and changes nothing outside ROOT and ROOT.apt.
set -euo pipefail
umask 022
readonly root=$1 state=$1.apt
shift
[[ ! -f $state/unpacked || $(<"$state/unpacked") != "$*" ]] || exit 0

# It uses this machine's sources, so the libraries are of the cross compiler's release.
arm64_apt() {
  apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$state" \
    -o Dir::State::status=/dev/null -o Dir::Cache="$state" -o Debug::NoLocking=true \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

# Also writes dpkg's records, which packaging/package.sh reads and `dpkg --install` checks.
unpack() {
  local records=$root/var/lib/dpkg name file
  name=$(dpkg-deb --field "$1" Package)
  [[ $(dpkg-deb --field "$1" Multi-Arch) != same ]] || name+=:arm64
  dpkg-deb --fsys-tarfile "$1" |
    tar -C "$root" -xv --keep-directory-symlink --no-same-owner --quoting-style=literal |
    sed 's,^\./$,/.,; s,^\.,,; s,/$,,' >"$records/info/$name.list"
  dpkg-deb --control "$1" "$state/control"
  for file in "$state"/control/{shlibs,symbols}; do
    [[ ! -f $file ]] || cp "$file" "$records/info/$name.${file##*/}"
  done
  printf 'Status: install ok installed\n%s\n\n' "$(<"$state/control/control")" >>"$records/status"
  rm -r "$state/control"
}

echo "Unpacking Debian for ARM64 into $root"
rm -rf "$root" "$state"
mkdir -p "$state"/{lists,archives}/partial "$root"/usr/{bin,lib,sbin} \
  "$root"/var/lib/dpkg/{info,updates}
ln -s usr/{bin,lib,sbin} "$root"
echo 1 >"$root/var/lib/dpkg/info/format"
arm64_apt update
arm64_apt install --download-only --no-install-recommends '?essential?architecture(arm64)' "$@"
for package in "$state"/archives/*.deb; do unpack "$package"; done

# An absolute link would lead the cross compiler to this machine's own libraries.
find "$root/usr/lib" -lname '/*' -printf '%p\0%l\0' |
  while read -r -d '' link && read -r -d '' target; do ln -sfnr "$root$target" "$link"; done

# What the packages' own scripts would have done.
ln -s gcc "$root/usr/bin/cc"
ln -s g++ "$root/usr/bin/c++"
ln -s mawk "$root/usr/bin/awk"
cp "$root/usr/share/base-passwd/passwd.master" "$root/etc/passwd"
cp "$root/usr/share/base-passwd/group.master" "$root/etc/group"

rm -r "$state"/{lists,archives}
echo "$*" >"$state/unpacked"
