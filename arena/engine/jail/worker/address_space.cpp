#include "engine/jail/worker/address_space.hpp"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <random>

#include "base/error.hpp"
#include "engine/jail/launch_request.hpp"

namespace arena::jail {
namespace {

constexpr std::uintptr_t stack_guard = 64 * kibibyte;

char* stack_bottom = nullptr;
std::size_t stack_size = 0;

// Returns the address, or -1. It bypasses our own mmap, which would record a failure as the bot's.
long reserve(std::size_t size) {
  return syscall(SYS_mmap, nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

// Moves later mappings down. The kernel puts a mapping into the highest gap that fits, so the gaps
// above the padding must be filled too.
void shift_mappings(std::size_t padding) {
  const long floor = reserve(padding);
  if (floor == -1) return;
  for (std::size_t size = mebibyte; size >= 16 * kibibyte; size /= 4) {
    while (reserve(size) > floor) continue;
  }
}

// Moves later heap blocks up. The allocator keeps a free list for each small size. Each list is
// emptied and then gets one block from beyond the padding, in an order that depends on `seed`.
void shift_heap(std::size_t padding, std::uint32_t seed) {
  const void* old_end = sbrk(static_cast<std::intptr_t>(padding));
  if (sbrk(0) == old_end) return;
  const auto take_new_block = [&](std::size_t size) {
    for (;;) {
      void* volatile block = std::malloc(size);  // NOLINT(clang-analyzer-unix.Malloc): on purpose
      if (block == nullptr || block >= old_end) return block;
    }
  };
  std::array<std::size_t, 64> steps{};
  std::iota(steps.begin(), steps.end(), 1);
  std::shuffle(steps.begin(), steps.end(), std::minstd_rand(seed));
  take_new_block(2 * kibibyte);
  for (const auto step : steps) std::free(take_new_block(16 * step + 8));
}

}  // namespace

// The step sizes have a bit set in each hex digit, so that every part of an address changes.
void shift_addresses(const FakeEnvironment& fake_environment) {
  const auto shift = fake_environment.variant_of(HiddenInput::addresses);
  if (shift == 0) return;
  const std::size_t steps = 1 + shift % 61;
  shift_mappings(steps * 0x115000);  // a prime number of pages changes any remainder
  shift_heap(steps * 0x111110, shift);
}

void map_bot_stack(const FakeEnvironment& fake_environment) {
  // The stack is far from all other memory, so that even a huge local array ends in unmapped
  // memory.
  const std::uintptr_t shift = fake_environment.variant_of(HiddenInput::addresses);
  const std::uintptr_t preferred = bot_stack_area + shift * 0x1'1111'1000 % fixed_area_size;
  void* mapping = mmap(reinterpret_cast<void*>(preferred),  // NOLINT(performance-no-int-to-ptr)
                       bot_stack_mapping, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED || mprotect(mapping, stack_guard, PROT_NONE) != 0) {
    throw_system_error("make a bot's stack (see ulimit -v)");
  }
  stack_bottom = static_cast<char*>(mapping) + stack_guard;
  // A mapping starts on a page, so this changes the digits of an address within the page.
  stack_size = bot_stack_mapping - stack_guard - shift * 0x1110 % getpagesize();
}

std::span<char> bot_stack() { return {stack_bottom, stack_size}; }

void run_on_bot_stack(void (*work)()) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = {stack_bottom, 0, stack_size};
  makecontext(&context, work, 0);
  setcontext(&context);
  _exit(1);
}

bool overflows_bot_stack(std::uintptr_t address, std::uintptr_t stack_pointer) {
  // The depth is signed, because a huge local array takes the stack pointer below address 0.
  const auto depth_of = [](std::uintptr_t place) {
    return static_cast<std::intptr_t>(reinterpret_cast<std::uintptr_t>(stack_bottom) - place);
  };
  // A function may use a little memory below the stack pointer.
  return depth_of(address) > 0 && depth_of(address + stack_guard) <= depth_of(stack_pointer);
}

}  // namespace arena::jail
