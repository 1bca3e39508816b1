// The launcher program. The workers are its forks. Only the host starts it.
#include <dlfcn.h>
#include <malloc.h>

#include "engine/jail/clean_process.hpp"
#include "engine/jail/worker/launch.hpp"
#include "engine/jail/worker/output.hpp"

namespace arena::jail {
namespace {

// Loads the libraries that a bot may need. The last four are parts of the C runtime before glibc
// 2.34.
void preload_runtimes() {
  for (const char* name : {"libm.so.6", "libmvec.so.1", "libstdc++.so.6", "libgcc_s.so.1",
                           "libpthread.so.0", "libdl.so.2", "librt.so.1", "libutil.so.1"}) {
    dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  }
}

void launch_until_the_host_ends() {
  preload_runtimes();
  buffer_output();
  const auto filter = build_syscall_filter(/*has_broker=*/false);
  // Building the filter left many free blocks, which each worker would otherwise have to merge.
  malloc_trim(0);
  for (;;) {
    LaunchRequest request;
    std::vector<Descriptor> descriptors;
    if (!receive_with_descriptors(host_socket, request, descriptors) ||
        !handle_request(request, std::move(descriptors), filter)) {
      return;
    }
  }
}

}  // namespace
}  // namespace arena::jail

// An exception that gets here ends the launcher, which the host reports.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main() { arena::jail::launch_until_the_host_ends(); }
