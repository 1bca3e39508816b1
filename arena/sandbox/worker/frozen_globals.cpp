#include "sandbox/worker/frozen_globals.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/worker/last_words.hpp"
#include "sandbox/worker/loaded_object.hpp"

namespace arena::sandbox {
namespace {

bool freeze(const ElfW(Phdr) & segment, std::uintptr_t base) {
  if (segment.p_type == PT_TLS) return false;
  if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) return true;
  const std::uintptr_t start = base + segment.p_vaddr;
  const std::uintptr_t lead = start % getpagesize();
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
  return mprotect(reinterpret_cast<void*>(start - lead), lead + segment.p_memsz, PROT_READ) == 0;
}

}  // namespace

void freeze_globals() {
  const auto bot = loaded_bot();
  if (!std::ranges::all_of(bot.segments,
                           [&](const auto& part) { return freeze(part, bot.base); })) {
    die(Cause::gave_up, ARENA_FAILED, "it cannot share a worker");
  }
}

}  // namespace arena::sandbox
