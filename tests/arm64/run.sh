#!/usr/bin/env bash
# run.sh ARENA [FILTER] tests the cross-compiled build on an emulated ARM64 machine, and compares it
# with ARENA, which is a program for this machine. With a GoogleTest filter, it runs only those tests.
set -euo pipefail
reference=$(readlink -f "$1")
cd "$(dirname "$(readlink -f "$0")")/../.."
readonly work=$PWD/build/arm64 here=$PWD/tests/arm64
readonly root=$work/root shared=$work/shared
PATH+=:/usr/sbin

# The emulator is about 30 times slower. So this leaves out long tests of what every processor does
# alike, such as quotas and busy machines.
readonly usual_tests=(
  '*/ZooBot.*' 'Jail.*' 'Faults.*' 'Overrun.*' 'InEachCall/Hang.*' 'Sharing.WorksWithin39*'
  '*/SharingMemory.*' '*/CompilerGuard.HoldsTheCompilerItself/*'
  '*/Containment.*/'{Started,OrdinaryUser,StartedInAContainer,OrdinaryUserOnAnOldKernel}
)

make_disk() {
  [[ $work/disk.img -nt $root.apt/unpacked ]] && return 0
  rm -f "$work/disk.new"
  mke2fs -q -t ext4 -O ^has_journal -d "$root" "$work/disk.new" 8G >/dev/null
  mv "$work/disk.new" "$work/disk.img"
}

# Debian's kernel has its drivers in modules, so it needs these files to reach the disk.
make_initrd() {
  local folder=$work/initrd version
  version=$(basename "$root"/lib/modules/*)
  [[ -f $root/lib/modules/$version/modules.dep ]] || depmod -b "$root" "$version"
  rm -rf "$folder"
  mkdir -p "$folder"/{dev,modules,root}
  cp "$root/bin/busybox" "$folder"
  cp "$here/init.sh" "$folder/init"
  modprobe -C /dev/null -d "$root" -S "$version" --show-depends \
    -a virtio_mmio virtio_blk crc32c_generic ext4 9pnet_virtio 9p |
    awk '$1 == "insmod" && !seen[$2]++ { print 100 + NR, $2 }' |
    while read -r number module; do cp "$module" "$folder/modules/$number"; done
  (cd "$folder" && find . | cpio --quiet -o -H newc >"$work/initrd.img")
}

# The tests and `cmake --install` know the paths of the source and of the build, so those are kept.
share_project() {
  rm -rf "$shared"
  mkdir "$shared"
  tar -cPf "$shared/project.tar" --exclude='*.[oa]' --exclude='*.gch' \
    "$PWD"/{CHANGELOG.md,LICENSE,README.md,docs,examples,packaging,sdk,tests} "$work/build"
}

# boot STEPS [KERNEL_FLAG] runs that function of guest.sh.
boot() {
  printf 'cd %q && tests/arm64/guest.sh %s\n' "$PWD" "$1" >"$shared/command"
  rm -f "$shared/passed"
  # With -icount, each instruction takes a nanosecond on the guest's clock. So the time limits hold
  # as they are, however slow or busy this machine is.
  qemu-system-aarch64 -machine virt -cpu cortex-a72 -accel tcg -icount shift=0 -m 4G \
    -nodefaults -nic none -display none -serial stdio -no-reboot \
    -kernel "$root"/boot/vmlinuz-* -initrd "$work/initrd.img" \
    -append "quiet panic=-1 mitigations=off init_on_alloc=0 ${2-}" \
    -drive "if=none,id=disk,format=raw,snapshot=on,file=${work//,/,,}/disk.img" \
    -device virtio-blk-device,drive=disk \
    -fsdev "local,id=shared,security_model=none,path=${shared//,/,,}" \
    -device virtio-9p-device,fsdev=shared,mount_tag=shared </dev/null
  [[ -f $shared/passed ]]
}

make_initrd
make_disk
share_project
if (($# > 1)); then
  boot "run_tests ${2@Q}"
  exit
fi

failed=()
"$here/contests.sh" play "$reference" "$shared/x86-64"
boot try_packages || failed+=("the packages")
"$here/contests.sh" read "$reference" "$shared/ARM64" || failed+=("reading ARM64's results")
boot play_without_landlock lsm=yama || failed+=("playing without Landlock")
filter=$(IFS=: && echo "${usual_tests[*]}")
boot "run_tests ${filter@Q}" || failed+=("the tests")
if ((${#failed[@]} > 0)); then
  printf 'Failed on ARM64: %s\n' "${failed[@]}" >&2
  exit 1
fi
mkdir -p build/packages
cp "$shared"/packages/* build/packages
echo "ARM64 passed. Its packages are in build/packages."
