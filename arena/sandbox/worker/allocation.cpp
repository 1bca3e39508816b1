// The program's definitions of these functions take the place of the C library's, for bots too.
#include "sandbox/worker/allocation.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>

namespace {

volatile bool refused = false;
int dirt = 0;

void* noted(void* block, std::size_t size) {
  if (block == nullptr && size > 0) refused = true;
  return block;
}

// Not all of a large block: a bot may allocate much more than it touches, and pays for the time.
void* dirtied(void* block, std::size_t size) {
  if (block != nullptr && dirt != 0) std::memset(block, dirt, std::min<std::size_t>(size, 1 << 16));
  return noted(block, size);
}

}  // namespace

void arena::sandbox::dirty_new_memory(int byte) { dirt = byte; }
bool arena::sandbox::allocation_was_refused() { return refused; }

extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names for its allocator
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
// NOLINTEND(bugprone-reserved-identifier)

void* malloc(std::size_t size) noexcept { return dirtied(__libc_malloc(size), size); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  return noted(__libc_calloc(count, size), size);
}

void* realloc(void* block, std::size_t size) noexcept {
  return noted(__libc_realloc(block, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return dirtied(__libc_memalign(alignment, size), size);
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return aligned_alloc(alignment, size);
}

void* mmap(void* address, std::size_t size, int access, int flags, int file,
           off_t offset) noexcept {
  const long mapped = syscall(SYS_mmap, address, size, access, flags, file, offset);
  if (mapped == -1 && errno == ENOMEM) refused = true;
  return reinterpret_cast<void*>(mapped);  // NOLINT(performance-no-int-to-ptr)
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* found = aligned_alloc(alignment, size);
  if (found == nullptr) return ENOMEM;
  *block = found;
  return 0;
}
}
