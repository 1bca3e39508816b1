#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace arena::plugin {

// Where a library is in the memory of this process. It has no segments if it is not loaded.
struct LoadedObject {
  std::uintptr_t base = 0;
  std::span<const ElfW(Phdr)> segments{};
  std::size_t thread_local_module = 0;

  bool holds(std::uintptr_t address) const;
  // Returns its global and static variables, which is all memory that is writable after loading.
  std::vector<std::span<char>> variables() const;
  // Returns those of the calling thread.
  std::span<char> thread_local_variables() const;
};

// These two do not allocate. A library can be found as soon as its constructors start to run.
LoadedObject object_loaded_from(std::string_view path);
LoadedObject the_loader();

LoadedObject object_holding(std::uintptr_t address);

// Returns the rest of the page in which those bytes end.
std::string_view margin_after(std::span<char> bytes);

}  // namespace arena::plugin
