#include "sandbox/worker/loaded_object.hpp"

#include <sys/auxv.h>

#include <algorithm>
#include <string_view>

#include "sandbox/worker/descriptors.hpp"

namespace arena::sandbox {
namespace {

LoadedObject find_object(bool (*is_wanted)(const dl_phdr_info&)) {
  struct Search {
    decltype(is_wanted) test;
    LoadedObject found{};
  } search{is_wanted};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
        auto& [test, found] = *static_cast<Search*>(data);
        if (!test(*object)) return 0;
        found = {object->dlpi_addr, {object->dlpi_phdr, object->dlpi_phnum}};
        return 1;
      },
      &search);
  return search.found;
}

}  // namespace

bool LoadedObject::holds(std::uintptr_t address) const {
  return std::ranges::any_of(segments, [&](const auto& segment) {
    return segment.p_type == PT_LOAD && address - base - segment.p_vaddr < segment.p_memsz;
  });
}

LoadedObject loaded_bot() {
  return find_object(
      [](const dl_phdr_info& object) { return object.dlpi_name == std::string_view(bot_path); });
}

LoadedObject the_loader() {
  return find_object(
      [](const dl_phdr_info& object) { return object.dlpi_addr == getauxval(AT_BASE); });
}

}  // namespace arena::sandbox
