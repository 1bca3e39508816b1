#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder. The arena is installed from
# the zip. Only a compiler or Python that the image lacks comes from apt.
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin
readonly source=/autograder/source

install_languages() {
  local package test missing=()
  while read -r package test; do
    [[ -z $package ]] || bash -c "${test:-false}" &>/dev/null || missing+=("$package")
  done < <(tr -d '\r' <"$source/packages.txt")
  ((${#missing[@]} > 0)) || return 0
  apt-get update -qq || true
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" ||
    echo "setup.sh: ${missing[*]} could not be installed. Bots that need those get no mark." >&2
}

# The system keeps the libraries that it has, and gets only those that it lacks.
install_libraries() {
  local library known
  known=$(ldconfig --print-cache)
  for library in /arena/libraries/*; do
    [[ $known == *$'\t'"${library##*/} ("* ]] || cp "$library" /usr/local/lib/
  done
  ldconfig
}

# For a system whose C library is older than the arena needs. The arena's programs and a copy of
# Python then start with the loader from the zip, which gets a list of libraries of its own. Each new
# path is as long as the one that it replaces, so nothing else in the files moves.
use_own_loader() {
  local loader=ld-linux-x86-64.so.2
  LC_ALL=C sed 's|/etc/ld\.so\.cache|/arena/libs.list|g' "/arena/libraries/$loader" >"/arena/$loader"
  chmod +x "/arena/$loader"
  ldconfig -X -f /dev/null -C /arena/libs.list /arena/libraries
  if command -v python3 >/dev/null; then cp "$(command -v python3)" /arena/bin/python3; fi
  LC_ALL=C sed -i "0,\\|/lib64/$loader|s||/arena/$loader|" \
    /arena/bin/* /arena/lib/arena/arena-{worker,compile,unpack}
}

install_languages
rm -rf /arena
cp -r "$source/arena" /arena
chmod +x /arena/bin/arena /arena/lib/arena/arena-*
install_libraries
/arena/bin/arena --version 2>/dev/null || use_own_loader
export PATH=/arena/bin:$PATH XDG_CACHE_HOME=/arena/cache
# This fails the build if bots cannot play here, and its output says why.
arena doctor
# This fills the cache with what all submissions share: the house bots, and the reference games.
arena mark /arena/lib/arena/bots/random.so --config "$source/contest/arena.toml" >/dev/null
