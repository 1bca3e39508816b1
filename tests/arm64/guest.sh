#!/usr/bin/env bash
# guest.sh FUNCTION [ARGUMENT] runs one of these functions. run.sh starts it in the emulated machine,
# where /shared is a folder of the real one.
set -euo pipefail
readonly build=build/arm64/build here=$PWD/tests/arm64

run_tests() {
  "$build/tests/arena_tests" --gtest_filter="$1" --gtest_color=no | tee /tmp/tests.log
  # GoogleTest also succeeds if the filter matches nothing.
  grep -q '^\[ *OK \]' /tmp/tests.log
}

as_a_user() {
  setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/tmp/nobody "$@"
}

# play_a_source FOLDER unpacks the tarball there, and keeps the compiler's files there too.
play_a_source() {
  mkdir "$1"
  tar -C "$1" --strip-components=1 --no-same-owner -xf /shared/packages/*.tar.gz
  TMPDIR=$1 XDG_CACHE_HOME=$1 "$1/bin/arena" match "$here/entries/signed_char.c" fixed --game rps --games 2
}

try_packages() {
  packaging/package.sh deb "$build" /shared/packages
  packaging/package.sh tarball "$build" /shared/packages
  dpkg --install /shared/packages/*.deb
  install -d -o nobody /tmp/nobody
  as_a_user arena doctor
  as_a_user "$here/contests.sh" play arena /tmp/nobody/ARM64
  cp -r /tmp/nobody/ARM64 /shared
  diff /shared/{x86-64,ARM64}/outcomes.txt
  echo "The digests and the verdicts are those of x86-64."
  cp -r /shared/x86-64 /tmp
  "$here/contests.sh" read arena /tmp/x86-64
  play_a_source /tmp/unpacked
  # WSL shows the drives of Windows through 9p, as QEMU shows this folder.
  play_a_source /shared/unpacked
}

play_without_landlock() {
  mount -t securityfs security /sys/kernel/security
  grep -v landlock /sys/kernel/security/lsm
  play_a_source /tmp/unpacked
}

uname -srm
"$@"
