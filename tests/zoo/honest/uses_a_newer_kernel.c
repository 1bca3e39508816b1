// Verdict: ok
#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "zoo.h"

// A newer C library tries such calls by itself, and expects the answers of an older kernel.
EACH_MOVE {
  enum { droppable = 0x08, guard_install = 102, set_vma = 0x53564d41, mseal = 462, unborn = 1000 };
  static char page[256];
  void *state = mmap(0, 4096, PROT_READ | PROT_WRITE, droppable | MAP_ANONYMOUS, -1, 0);
  assert(state == MAP_FAILED && errno == EINVAL);
  assert(madvise(0, 0, guard_install) < 0 && errno == EINVAL);
  assert(prctl(set_vma, 0, 0, 0, "heap") < 0 && errno == EINVAL);
  assert(fcntl(STDOUT_FILENO, F_GETFL) < 0 && errno == EINVAL);
  assert(syscall(SYS_statx, STDOUT_FILENO, "", AT_EMPTY_PATH, 0, page) < 0 && errno == ENOSYS);
  assert(syscall(mseal, 0, 0, 0) < 0 && errno == ENOSYS);
  assert(syscall(unborn) < 0 && errno == ENOSYS);
  assert(open("/sys/kernel/mm/transparent_hugepage/enabled", O_RDONLY) < 0 && errno == ENOENT);
  return 1;
}
