#include "engine/jail/worker/load_heap.hpp"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/quantity.hpp"
#include "engine/jail/worker/address_space.hpp"
#include "engine/plugin/loaded_object.hpp"

namespace arena::jail {
namespace {

// This is far from all other memory, so that the heap can grow in one piece.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
char* const heap_start = reinterpret_cast<char*>(load_heap_area);
constexpr std::size_t growth = 64 * kibibyte;
// Each block has a header, whose last bytes hold the block's size.
constexpr std::size_t header = alignof(std::max_align_t);

bool is_open = false;
plugin::LoadedObject dynamic_loader;
std::size_t heap_used = 0;
std::size_t mapped = 0;

std::size_t rounded_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

// Bypasses our own mmap, which treats any mapping during loading as the bot's.
bool map_up_to(std::size_t size) {
  if (size <= mapped) return true;
  const auto more = rounded_up(size - mapped, growth);
  if (syscall(SYS_mmap, heap_start + mapped, more, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == -1) {
    return false;
  }
  mapped += more;
  return true;
}

}  // namespace

void open_load_heap() {
  dynamic_loader = plugin::the_loader();
  is_open = true;
}

std::span<char> close_load_heap() {
  is_open = false;
  return {heap_start, heap_used};
}

bool is_load_heap_open() { return is_open; }

bool allocates_from_load_heap(const void* caller) {
  return is_open && !dynamic_loader.holds(reinterpret_cast<std::uintptr_t>(caller));
}

void* allocate_in_load_heap(std::size_t size, std::size_t alignment) {
  if (std::max(size, alignment) > fixed_area_size) return nullptr;
  const auto offset = rounded_up(heap_used + header, std::max(alignment, header));
  size = rounded_up(std::max<std::size_t>(size, 1), header);
  if (!map_up_to(offset + size)) return nullptr;
  heap_used = offset + size;
  std::memcpy(heap_start + offset - sizeof size, &size, sizeof size);
  return heap_start + offset;
}

bool is_in_load_heap(const void* block) {
  return reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(heap_start) <
         heap_used;
}

std::size_t size_in_load_heap(const void* block) {
  std::size_t size = 0;
  std::memcpy(&size, static_cast<const char*>(block) - sizeof size, sizeof size);
  return size;
}

// Only the last block is reused. That is enough for a loop that creates a temporary object.
void free_in_load_heap(void* block) {
  const auto size = header + size_in_load_heap(block);
  char* const first = static_cast<char*>(block) - header;
  if (!is_open || first + size != heap_start + heap_used) return;
  std::memset(first, 0, size);
  heap_used -= size;
}

}  // namespace arena::jail
