#include "engine/jail/forbidden_calls.hpp"

#include <seccomp.h>

#include <algorithm>

namespace arena::jail {
namespace {

constexpr const char* no_writing =
    "A bot cannot write files. Print instead, and read that with `arena match --log`.";
constexpr const char* alone = "A bot is alone in its process. Do all of its work there.";
constexpr const char* no_network = "A bot has no network. Do all of its work in its own code.";

// The filter allows the harmless uses of calls such as mmap and close. A call that this processor
// lacks has a negative number.
const ForbiddenCalls groups[] = {
    {{SCMP_SYS(open), SCMP_SYS(openat), SCMP_SYS(creat), SCMP_SYS(write), SCMP_SYS(writev),
      SCMP_SYS(pwrite64)},
     "write to the file",
     no_writing},
    {{SCMP_SYS(unlink), SCMP_SYS(unlinkat), SCMP_SYS(rmdir)}, "delete the file", no_writing},
    {{SCMP_SYS(rename), SCMP_SYS(renameat), SCMP_SYS(renameat2), SCMP_SYS(chmod), SCMP_SYS(fchmod),
      SCMP_SYS(fchmodat), SCMP_SYS(chown), SCMP_SYS(fchown), SCMP_SYS(fchownat), SCMP_SYS(truncate),
      SCMP_SYS(link), SCMP_SYS(linkat), SCMP_SYS(symlink), SCMP_SYS(symlinkat)},
     "change the file",
     no_writing},
    {{SCMP_SYS(mkdir), SCMP_SYS(mkdirat)}, "make the folder", no_writing},
    {{SCMP_SYS(chdir), SCMP_SYS(fchdir)},
     "enter the folder",
     "A bot stays in its own folder. Open its files by their paths from there."},
    {{SCMP_SYS(memfd_create)}, "make a file in memory", no_writing},
    {{SCMP_SYS(execve), SCMP_SYS(execveat)}, "run the program", alone},
    {{SCMP_SYS(clone), SCMP_SYS(fork), SCMP_SYS(vfork)}, "start a process", alone},
    {{SCMP_SYS(pipe), SCMP_SYS(pipe2)}, "make a pipe to another process", alone},
    {{SCMP_SYS(kill), SCMP_SYS(tkill), SCMP_SYS(tgkill), SCMP_SYS(pidfd_open),
      SCMP_SYS(pidfd_getfd), SCMP_SYS(pidfd_send_signal), SCMP_SYS(rt_sigqueueinfo),
      SCMP_SYS(rt_tgsigqueueinfo)},
     "signal another process",
     alone},
    {{SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev)},
     "trace or read another process",
     alone},
    {{SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(clock_nanosleep),
      SCMP_SYS(clock_settime), SCMP_SYS(clock_adjtime)},
     "reach a clock that is not its own",
     alone},
    {{SCMP_SYS(mmap), SCMP_SYS(futex), SCMP_SYS(shmget), SCMP_SYS(shmat), SCMP_SYS(semget),
      SCMP_SYS(semop), SCMP_SYS(msgget), SCMP_SYS(msgsnd), SCMP_SYS(msgrcv), SCMP_SYS(mq_open),
      SCMP_SYS(keyctl), SCMP_SYS(add_key)},
     "share memory with another process",
     alone},
    {{SCMP_SYS(socket), SCMP_SYS(socketpair)}, "open a socket", no_network},
    {{SCMP_SYS(connect), SCMP_SYS(bind), SCMP_SYS(listen), SCMP_SYS(accept), SCMP_SYS(accept4),
      SCMP_SYS(sendto), SCMP_SYS(sendmsg), SCMP_SYS(recvfrom), SCMP_SYS(recvmsg)},
     "use the network",
     no_network},
    {{SCMP_SYS(alarm), SCMP_SYS(setitimer), SCMP_SYS(timer_create), SCMP_SYS(timerfd_create)},
     "set a timer",
     "Read a clock in the search instead, or ask the arena how much time is left."},
    {{SCMP_SYS(setrlimit), SCMP_SYS(prlimit64), SCMP_SYS(setpriority), SCMP_SYS(sched_setaffinity),
      SCMP_SYS(sched_setparam), SCMP_SYS(sched_setscheduler)},
     "change its own limits",
     "The organiser sets those. Keep within them."},
    {{SCMP_SYS(close), SCMP_SYS(close_range), SCMP_SYS(dup2), SCMP_SYS(dup3), SCMP_SYS(fcntl)},
     "close or change one of the arena's descriptors",
     "Leave alone the descriptors that the bot has not opened."},
    {{SCMP_SYS(bpf), SCMP_SYS(chroot), SCMP_SYS(init_module), SCMP_SYS(io_uring_setup),
      SCMP_SYS(mknod), SCMP_SYS(mknodat), SCMP_SYS(mount), SCMP_SYS(open_by_handle_at),
      SCMP_SYS(perf_event_open), SCMP_SYS(prctl), SCMP_SYS(reboot), SCMP_SYS(seccomp),
      SCMP_SYS(setns), SCMP_SYS(setpgid), SCMP_SYS(setsid), SCMP_SYS(setuid), SCMP_SYS(unshare),
      SCMP_SYS(userfaultfd)},
     nullptr,
     "A bot may compute, allocate memory, read clocks and its own files, and print. Take the rest "
     "out."},
};

}  // namespace

const ForbiddenCalls* forbidden_group_of(int call) {
  for (const auto& group : groups) {
    if (call >= 0 && std::ranges::count(group.numbers, call) > 0) return &group;
  }
  return nullptr;
}

}  // namespace arena::jail
