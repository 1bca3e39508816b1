// These definitions replace the C library's allocation functions in the whole worker, including the
// bot.
#include "engine/jail/worker/allocation.hpp"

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
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/files.hpp"
#include "engine/jail/worker/load_heap.hpp"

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
// A bot may allocate much more than it uses, and touching new pages is slow. So only the start of a
// huge block is filled. Once this much new memory has been filled, the same goes for every large
// block.
std::size_t new_memory_left = 256 * mebibyte;
// A bit pattern that rotates with each allocation. If its lowest bit is set, the block is moved.
std::uint32_t reorder_bits = 0;

void* record_failure(void* block, std::size_t size) {
  if (block == nullptr && size > 0) refused = size;
  return block;
}

// Fills a block with `fill_byte`, except for its first `kept` bytes.
void* with_fill(void* block, std::size_t kept = 0) {
  if (block == nullptr || !fill_byte) return block;
  auto* start = static_cast<char*>(block) + kept;
  auto size = std::min(std::max(malloc_usable_size(block), kept) - kept, 32 * mebibyte);
  constexpr std::size_t small = 64 * kibibyte;
  if (size > small && start[size / 2] == 0) {
    size = std::clamp(new_memory_left, small, size);
    new_memory_left -= std::min(new_memory_left, size);
  }
  std::memset(start, *fill_byte, size);
  return block;
}

// Sometimes allocates twice and frees the first block. The next allocation then gets that address,
// so the two blocks are in the opposite order.
template <class Allocate>
void* allocate_reordered(std::size_t size, Allocate allocate) {
  void* block = allocate();
  reorder_bits = std::rotr(reorder_bits, 1);
  if ((reorder_bits & 1) != 0 && size <= mebibyte) {
    if (void* further = allocate()) std::free(std::exchange(block, further));
  }
  return record_failure(block, size);
}

void* allocate_for(const void* caller, std::size_t size) {
  if (allocates_from_load_heap(caller)) return allocate_in_load_heap(size, 1);
  return with_fill(allocate_reordered(size, [&] { return __libc_malloc(size); }));
}

template <std::size_t size>
[[gnu::noinline]] void fill_stack() {
  std::array<char, size> below;
  std::memset(below.data(), fill_byte.value_or(0), below.size());
  asm volatile("" : : "r"(below.data()) : "memory");
}

}  // namespace

std::size_t arena::jail::refused_allocation() { return refused; }

void arena::jail::fake_allocation(const FakeEnvironment& fake_environment) {
  const auto fill = fake_environment.variant_of(HiddenInput::unset_memory);
  // Reused memory is seldom zero, so some environments try that.
  if (fill != 0) fill_byte = fill % 4 == 3 ? 0 : static_cast<int>(1 + fill * 37 % 255);
  // Together, the first two patterns swap any two blocks that are allocated one after the other.
  const auto order = fake_environment.variant_of(HiddenInput::addresses);
  const std::array<std::uint32_t, 4> patterns = {0x55555555, 0xAAAAAAAA, order * 0x9E3779B9,
                                                 order * 0x85EBCA6B};
  if (order != 0) reorder_bits = patterns[(order - 1) % patterns.size()];
}

void arena::jail::fill_unused_stack() {
  // The deeper part of the stack is seldom overwritten, so it is filled only once.
  static bool is_first = true;
  if (std::exchange(is_first, false)) fill_stack<512 * kibibyte>();
  fill_stack<8 * kibibyte>();
}

extern "C" {

void* malloc(std::size_t size) noexcept { return allocate_for(__builtin_return_address(0), size); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  std::size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  if (allocates_from_load_heap(__builtin_return_address(0))) return allocate_in_load_heap(total, 1);
  return allocate_reordered(total, [&] { return __libc_calloc(count, size); });
}

void* realloc(void* block, std::size_t size) noexcept {
  if (block == nullptr) return allocate_for(__builtin_return_address(0), size);
  if (is_in_load_heap(block)) {
    void* moved = size > 0 ? malloc(size) : nullptr;
    if (moved != nullptr) std::memcpy(moved, block, std::min(size, size_in_load_heap(block)));
    return moved;
  }
  const std::size_t kept = fill_byte ? malloc_usable_size(block) : 0;
  return with_fill(record_failure(__libc_realloc(block, size), size), kept);
}

void free(void* block) noexcept {
  if (is_in_load_heap(block)) {
    free_in_load_heap(block);
  } else {
    __libc_free(block);
  }
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  if (is_load_heap_open()) return allocate_in_load_heap(size, alignment);
  return with_fill(allocate_reordered(size, [&] { return __libc_memalign(alignment, size); }));
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return aligned_alloc(alignment, size);
}

void* mmap(void* address, std::size_t size, int access, int flags, int file,
           off_t offset) noexcept {
  // At an address that the bot chooses, all lanes would see the same memory.
  if (is_load_heap_open() || (is_shared_worker && address != nullptr)) abandon_sharing();
  if (const auto mapped = map_open_file(address, size, access, flags, file, offset)) return *mapped;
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
