// The program's definitions of these functions take the place of the C library's, for bots too.
#include "sandbox/worker/allocation.hpp"

#include <cerrno>
#include <cstddef>

namespace {

volatile bool refused = false;

void* noted(void* block, std::size_t size) {
  if (block == nullptr && size > 0) refused = true;
  return block;
}

}  // namespace

bool arena::sandbox::allocation_was_refused() { return refused; }

extern "C" {

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names for its allocator
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
// NOLINTEND(bugprone-reserved-identifier)

void* malloc(std::size_t size) noexcept { return noted(__libc_malloc(size), size); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  return noted(__libc_calloc(count, size), size);
}

void* realloc(void* block, std::size_t size) noexcept {
  return noted(__libc_realloc(block, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return noted(__libc_memalign(alignment, size), size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* found = aligned_alloc(alignment, size);
  if (found == nullptr) return ENOMEM;
  *block = found;
  return 0;
}
}
