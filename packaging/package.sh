#!/usr/bin/env bash
# package.sh deb|tarball BUILD OUT writes that package of a finished build into the folder OUT, and
# prints its path. It needs Debian, whose records say under which licence each library comes.
set -euo pipefail
shopt -s inherit_errexit
umask 022

if [[ $# != 3 || ! $1 =~ ^(deb|tarball)$ ]]; then
  echo "Usage: $0 deb|tarball BUILD OUT" >&2
  exit 2
fi
if ! command -v dpkg-query >/dev/null; then
  echo "Packages are made on Debian. Elsewhere, use: cmake --install $2 --prefix FOLDER" >&2
  exit 3
fi

mkdir -p "$3"
here=$(dirname "$(readlink -f "$0")")
build=$(readlink -f "$2")
out=$(readlink -f "$3")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# Debian's packages whose headers are compiled into the program. Boost asks for no notice.
readonly header_libraries=(libcli11-dev libeigen3-dev libfmt-dev nlohmann-json3-dev)
# These stay the machine's own, because bots are compiled against them.
readonly runtimes='^(libc|libm|libgcc_s|libstdc\+\+)\.so'

is_elf() { cmp -s -n 4 "$1" <(printf '\177ELF'); }

# The programs and libraries of the installation in this folder.
binaries() {
  local file
  for file in bin/* lib/arena/* lib/arena/{games,bots}/*; do
    if [[ -f $file ]] && is_elf "$file"; then echo "$file"; fi
  done
}

# Installs, and goes there.
install_into() {
  # Not all of the build, which would overwrite the manifest of an earlier `sudo cmake --install`.
  DESTDIR='' cmake --install "$build/packaging" --prefix "$1" >/dev/null
  cd "$1"
  # `arena doctor` looks up a source line in the probe, and Python bots the fields of these games.
  binaries | grep -Ev '/(probe|games/(cycles|harvest|poker))\.so' |
    xargs strip --strip-unneeded --remove-section=.comment
  mkdir share/doc/arena/third-party
  credit "${header_libraries[@]}"
}

# Copies these packages' licences, and says where their sources are.
credit() {
  local package folder=share/doc/arena/third-party
  for package in "$@"; do
    dpkg-query -W -f '${Package} is built from ${source:Package} ${source:Version}.\n' "$package" |
      cat - <(printf "Its source is in Debian's archive, and on snapshot.debian.org.\n\n") \
        "/usr/share/doc/${package%:*}/copyright" >"$folder/${package%:*}.txt"
  done
}

# Debian 12 records a library under /lib or under /usr/lib, which are one folder.
owner_of() {
  local path
  path=$(readlink -f "$1")
  { dpkg-query -S "$path" 2>/dev/null || dpkg-query -S "${path#/usr}"; } | sed -n '1s/: .*//p'
}

# arena-http uses the machine's own libcurl, which knows where that machine keeps its certificates.
# It gets no RPATH either, or that libcurl would load our older copies of zlib and nettle.
users_of_bundle() { binaries | grep -v /arena-http; }

bundle_libraries() {
  local needed name path file
  needed=$(users_of_bundle | xargs ldd | awk '$2 == "=>" { print $1, $3 }' |
    sort -u | grep -Ev "$runtimes")
  mkdir lib/arena/third-party
  while read -r name path; do
    cp "$path" "lib/arena/third-party/$name"
    credit "$(owner_of "$path")"
  done <<<"$needed"
  # The older RPATH, which also serves the libraries that a program loads. The worker loads them by
  # descriptor, so they cannot tell where they lie.
  for file in $(users_of_bundle | grep -v '\.so$') lib/arena/python-worker.so; do
    patchelf --force-rpath --set-rpath \
      "\$ORIGIN/$(realpath --relative-to="${file%/*}" lib/arena/third-party)" "$file"
  done
}

make_tarball() {
  local name
  name=arena-$version-linux-$(uname -m)
  install_into "$stage/$name"
  bundle_libraries
  # The texts to which Debian's notices only refer.
  cp -r /usr/share/common-licenses share/doc/arena/third-party/
  tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
  echo "$out/$name.tar.gz"
}

# Not with CPack, which takes lib/arena for a folder of public libraries and adds calls of ldconfig.
make_deb() {
  local maintainer="${DEBFULLNAME:-The arena authors} <${DEBEMAIL:-arena@packages.invalid}>"
  local root=$stage/debian/arena files deb
  install_into "$root/usr"
  cat <(echo "Maintainer: $maintainer") "$here/control" >"$stage/debian/control"
  printf 'arena (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date -R -r "$build/bin/arena")" >"$stage/debian/changelog"

  mv share/zsh/site-functions share/zsh/vendor-completions
  mv share/doc/arena/LICENSE share/doc/arena/copyright
  ln -s copyright share/doc/arena/LICENSE
  cp "$stage/debian/changelog" share/doc/arena/
  gzip -9n share/doc/arena/changelog share/man/man1/arena.1
  install -D -m 644 "$here/lintian-overrides" share/lintian/overrides/arena
  mapfile -t files < <(binaries)

  mkdir "$root/DEBIAN"
  (cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
  cd "$stage"
  dpkg-shlibdeps --warnings=0 "${files[@]/#/$root/usr/}"
  dpkg-gencontrol -P"$root"
  deb=$out/arena_${version}_$(dpkg --print-architecture).deb
  dpkg-deb --root-owner-group -z1 --build "$root" "$deb" >/dev/null
  echo "$deb"
}

"make_$1"
