// Makes a process, and all that it starts, see a system that lacks something.
#pragma once

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>

#include <algorithm>
#include <ostream>

#include "support/process.hpp"

namespace arena::test {

inline void without_landlock() {
  for (const int call : {SCMP_SYS(landlock_create_ruleset), SCMP_SYS(landlock_add_rule),
                         SCMP_SYS(landlock_restrict_self)}) {
    make_fail(call, ENOSYS);
  }
}

inline void without_seccomp_notifications() {
  constexpr auto flag = SECCOMP_FILTER_FLAG_NEW_LISTENER;
  make_fail(SCMP_SYS(seccomp), EINVAL, {{1, SCMP_CMP_MASKED_EQ, flag, flag}});
}

inline void without_namespaces() {
  make_fail(SCMP_SYS(clone3), ENOSYS);
  for (const int call : {SCMP_SYS(unshare), SCMP_SYS(mount)}) make_fail(call, EPERM);
  for (const scmp_datum_t flag : {CLONE_NEWUSER, CLONE_NEWNS}) {
    make_fail(SCMP_SYS(clone), EPERM, {{0, SCMP_CMP_MASKED_EQ, flag, flag}});
  }
}

// As on RHEL 8.
inline void on_an_old_kernel() {
  without_landlock();
  without_seccomp_notifications();
  constexpr scmp_datum_t get_syscall_info = 0x420e;
  make_fail(SCMP_SYS(ptrace), EIO, {{0, SCMP_CMP_EQ, get_syscall_info, 0}});
}

// Root keeps the capabilities that Docker's manual lists as its default.
inline void in_a_container_without_landlock() {
  constexpr std::array kept = {
      CAP_AUDIT_WRITE, CAP_CHOWN,   CAP_DAC_OVERRIDE,     CAP_FOWNER,    CAP_FSETID,
      CAP_KILL,        CAP_MKNOD,   CAP_NET_BIND_SERVICE, CAP_NET_RAW,   CAP_SETFCAP,
      CAP_SETGID,      CAP_SETPCAP, CAP_SETUID,           CAP_SYS_CHROOT};
  for (int capability = 0; capability < 64; ++capability) {
    if (std::ranges::count(kept, capability) == 0) prctl(PR_CAPBSET_DROP, capability);
  }
  without_landlock();
  without_namespaces();
}

inline void without_any_guard() {
  on_an_old_kernel();
  without_namespaces();
}

// It does not inside a container or a chroot.
inline bool bubblewrap_works(const std::function<void()>& before_exec = {}) {
  return run({.words = {"bwrap", "--unshare-user-try", "--unshare-pid", "--ro-bind", "/", "/",
                        "--proc", "/proc", "true"},
              .folder = "/",
              .before_exec = before_exec})
             .status == 0;
}

struct System {
  const char* name;
  void (*enter)();
};

inline std::ostream& operator<<(std::ostream& stream, const System& system) {
  return stream << system.name;
}

}  // namespace arena::test
