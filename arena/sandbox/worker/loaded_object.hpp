#pragma once

#include <link.h>

#include <cstdint>
#include <span>

namespace arena::sandbox {

// A library as it lies in this process. It has no segments if it is not loaded.
struct LoadedObject {
  std::uintptr_t base = 0;
  std::span<const ElfW(Phdr)> segments{};

  bool holds(std::uintptr_t address) const;
};

// Found from the moment that its constructors run.
LoadedObject loaded_bot();
LoadedObject the_loader();

}  // namespace arena::sandbox
