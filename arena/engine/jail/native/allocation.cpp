// The program's definitions of these functions take the place of the C library's, for bots too.
#include "engine/jail/native/allocation.hpp"

#include <malloc.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/quantity.hpp"
#include "engine/jail/native/last_words.hpp"
#include "engine/jail/native/load_heap.hpp"

extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names for its allocator
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);
// NOLINTEND(bugprone-reserved-identifier)
}

namespace {

using arena::kibibyte;
using arena::mebibyte;
using namespace arena::jail;

volatile std::size_t refused = 0;
// A bot may allocate much more than it touches, and new pages are slow. So only the start of a huge
// block is filled, and once this much new memory has been, only that of any large one.
std::size_t new_memory_left = 256 * mebibyte;
// A ring of bits, of which the lowest says whether the next block skips a place.
std::uint32_t skips = 0;

void* noted(void* block, std::size_t size) {
  if (block == nullptr && size > 0) refused = size;
  return block;
}

void* dirtied(void* block, std::size_t kept = 0) {
  if (block == nullptr || dirt == 0) return block;
  auto* start = static_cast<char*>(block) + kept;
  auto size = std::min(std::max(malloc_usable_size(block), kept) - kept, 32 * mebibyte);
  constexpr std::size_t small = 64 * kibibyte;
  if (size > small && start[size / 2] == 0) {
    size = std::clamp(new_memory_left, small, size);
    new_memory_left -= std::min(new_memory_left, size);
  }
  std::memset(start, dirt, size);
  return block;
}

// A block that skips its place leaves it to the next one, and so the two change order.
template <class Allocate>
void* placed(std::size_t size, Allocate allocate) {
  void* block = allocate();
  skips = std::rotr(skips, 1);
  if ((skips & 1) != 0 && size <= mebibyte) {
    if (void* further = allocate()) std::free(std::exchange(block, further));
  }
  return noted(block, size);
}

void* allocate_for(const void* caller, std::size_t size) {
  if (allocates_from_load_heap(caller)) return take_from_load_heap(size, 1);
  return dirtied(placed(size, [&] { return __libc_malloc(size); }));
}

template <std::size_t size>
[[gnu::noinline]] void fill_stack() {
  std::array<char, size> below;
  std::memset(below.data(), dirt, below.size());
  asm volatile("" : : "r"(below.data()) : "memory");
}

}  // namespace

std::size_t arena::jail::refused_allocation() { return refused; }

void arena::jail::fake_allocation(const FakeEnvironment& fake_environment) {
  const auto fill = fake_environment.shift_of(Source::unset_memory);
  if (fill != 0) dirt = static_cast<int>(1 + fill * 37 % 255);
  // Between them, the first two rings swap any two blocks that are allocated in a row.
  const auto order = fake_environment.shift_of(Source::addresses);
  const std::array<std::uint32_t, 4> rings = {0x55555555, 0xAAAAAAAA, order * 0x9E3779B9,
                                              order * 0x85EBCA6B};
  if (order != 0) skips = rings[(order - 1) % rings.size()];
}

void arena::jail::fill_stack_with_dirt() {
  // What lies deeper is seldom written over, so once is enough for it.
  static bool is_first = true;
  if (std::exchange(is_first, false)) fill_stack<512 * kibibyte>();
  fill_stack<8 * kibibyte>();
}

extern "C" {

void* malloc(std::size_t size) noexcept { return allocate_for(__builtin_return_address(0), size); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  std::size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  if (allocates_from_load_heap(__builtin_return_address(0))) return take_from_load_heap(total, 1);
  return placed(total, [&] { return __libc_calloc(count, size); });
}

void* realloc(void* block, std::size_t size) noexcept {
  if (block == nullptr) return allocate_for(__builtin_return_address(0), size);
  if (is_in_load_heap(block)) {
    void* moved = size > 0 ? malloc(size) : nullptr;
    if (moved != nullptr) std::memcpy(moved, block, std::min(size, size_in_load_heap(block)));
    return moved;
  }
  const std::size_t kept = dirt != 0 ? malloc_usable_size(block) : 0;
  return dirtied(noted(__libc_realloc(block, size), size), kept);
}

void free(void* block) noexcept {
  if (is_in_load_heap(block)) {
    return_to_load_heap(block);
  } else {
    __libc_free(block);
  }
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  if (is_load_heap_open()) return take_from_load_heap(size, alignment);
  return dirtied(placed(size, [&] { return __libc_memalign(alignment, size); }));
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return aligned_alloc(alignment, size);
}

void* mmap(void* address, std::size_t size, int access, int flags, int file,
           off_t offset) noexcept {
  // All lanes would find the same memory at a chosen address.
  if (is_load_heap_open() || (is_shared_worker && address != nullptr)) refuse_to_share();
  const long mapped = syscall(SYS_mmap, address, size, access, flags, file, offset);
  if (mapped == -1 && errno == ENOMEM) refused = size;
  return reinterpret_cast<void*>(mapped);  // NOLINT(performance-no-int-to-ptr)
}

void* mmap64(void* address, std::size_t size, int access, int flags, int file,
             off_t offset) noexcept {
  return mmap(address, size, access, flags, file, offset);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* found = aligned_alloc(alignment, size);
  if (found == nullptr) return ENOMEM;
  *block = found;
  return 0;
}
}
