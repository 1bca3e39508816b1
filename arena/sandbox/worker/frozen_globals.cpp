#include "sandbox/worker/frozen_globals.hpp"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>
#include <string_view>

#include "sandbox/worker/descriptors.hpp"
#include "sandbox/worker/last_words.hpp"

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

int freeze_if_bot(dl_phdr_info* object, std::size_t /*size*/, void* /*unused*/) {
  if (object->dlpi_name != std::string_view(bot_path)) return 0;
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (!freeze(segment, object->dlpi_addr)) return 0;
  }
  return 1;
}

}  // namespace

void freeze_globals() {
  if (dl_iterate_phdr(freeze_if_bot, nullptr) == 0) {
    die(Cause::gave_up, ARENA_FAILED, "it cannot share a worker");
  }
}

}  // namespace arena::sandbox
