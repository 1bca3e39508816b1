#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace arena::plugin {

// A library as it lies in this process. It has no segments if it is not loaded.
struct LoadedObject {
  std::uintptr_t base = 0;
  std::span<const ElfW(Phdr)> segments{};
  std::size_t thread_local_module = 0;

  bool holds(std::uintptr_t address) const;
  // Its global and static variables: all that stays writable once it is loaded.
  std::vector<std::span<char>> variables() const;
  // This thread's.
  std::span<char> thread_local_variables() const;
};

// Found from the moment that its constructors run. These two allocate nothing.
LoadedObject object_loaded_from(std::string_view path);
LoadedObject the_loader();

bool is_in_a_library(std::uintptr_t address);

// The rest of the page in which those bytes end.
std::string_view margin_after(std::span<char> bytes);

}  // namespace arena::plugin
